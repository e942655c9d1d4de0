"""Follows paths such as `author[0].name` in JSON values, and looks up JSON-LD by type."""

from typing import Any

from browser.lang import JSON, Array, Map, Object, RegExp
from interop.lang import find_all, find_first, get_type_name

STEP = RegExp(r"\[(?:\d+|\*)\]|[^.[\]]+", "g")
TYPED_PATH = RegExp(r"^@(?!(?:type|id|graph|context)(?:$|[.[]))([^:.[]+)[:.]?(.*)$")


def to_items(value: Any) -> list[Any]:
    return [] if value is None else value if Array.isArray(value) else [value]


def unwrap_matches(found: list[Any]) -> Any:
    """No match is empty, and several matches are a list."""
    return "" if len(found) == 0 else found[0] if len(found) == 1 else found


def get_member(value: Any, key: str, objects: list[Any]) -> Any:
    """An object that has only an `@id` stands for the one of `objects` with that id."""
    if value is None or get_type_name(value) != "object":
        return None
    if not Object.hasOwn(value, key) and value["@id"] is not None:
        target = find_first(
            objects, lambda other: other["@id"] == value["@id"] and Object.hasOwn(other, key)
        )
        value = target or value
    return value[key] if Object.hasOwn(value, key) else None


def follow_step(value: Any, step: str, objects: list[Any]) -> Any:
    if step == "[*]":
        return to_items(value)
    if step.startswith("["):
        return to_items(value)[int(step[1:-1])]
    if not Array.isArray(value):
        return get_member(value, step, objects)
    if step == "length":
        return len(value)
    return value.flatMap(lambda item: to_items(get_member(item, step, objects)))


def follow_path(value: Any, path: str, objects: list[Any]) -> Any:
    for step in find_all(path, STEP):
        value = follow_step(value, step, objects)
    return value


def has_type(json_ld: Any, type_name: str) -> bool:
    """A type may also be written as a URL or with a prefix."""
    names = [str(name).replace(":", "/").split("/")[-1] for name in to_items(json_ld["@type"])]
    return type_name.lower() in [name.lower() for name in names]


def look_up_schema(objects: list[Any], reference: str) -> Any:
    """`reference` is `path`, `@Type:path` or `[index].path`. Equal matches count once."""
    typed = TYPED_PATH.exec(reference)
    path = reference if typed is None else typed[2]
    roots = [item for item in objects if typed is None or has_type(item, typed[1])]
    distinct: Map[str, Any] = Map()
    for root in [roots] if path.startswith("[") else roots:
        value = follow_path(root, path, objects)
        if len(to_items(value)) > 0:
            distinct.set(JSON.stringify(value), value)
    found = list(distinct.values())
    return unwrap_matches(found if len(found) == 1 else Array.prototype.flat.call(found))
