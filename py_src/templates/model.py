"""A template as the settings store it, and the two templates that a new installation has."""

from typing import Any, TypedDict

from browser.lang import JSON, Array, Object
from interop.lang import get_type_name, has_any

PROPERTY_TYPES = ["text", "multitext", "number", "checkbox", "date", "datetime"]
BEHAVIORS = [
    "create",
    "overwrite",
    "append-specific",
    "prepend-specific",
    "append-daily",
    "prepend-daily",
]


class Property(TypedDict):
    name: str
    type: str
    value: str


class Template(TypedDict):
    id: str
    name: str  # "" for a built-in template, whose displayed name is localised.
    note_name: str
    path: str
    properties: list[Property]
    body: str
    triggers: list[str]
    behavior: str
    links: bool
    images: bool
    omits_empty: bool  # Drop each line and property whose variables are all empty.


DEFAULT_TEMPLATE: Template = {
    "id": "default",
    "name": "",
    "note_name": "{{title}}",
    "path": "",
    "properties": [
        {"name": "title", "type": "text", "value": "{{title}}"},
        {"name": "source", "type": "text", "value": "{{source}}"},
        {"name": "author", "type": "text", "value": "{{author}}"},
        {"name": "published", "type": "date", "value": "{{published}}"},
        {"name": "created", "type": "date", "value": "{{created}}"},
    ],
    "body": "# {{title}}\n\n{{content}}",
    "triggers": [],
    "behavior": "create",
    "links": True,
    "images": True,
    "omits_empty": True,
}
QUOTATION_TEMPLATE: Template = {
    **DEFAULT_TEMPLATE,
    "id": "quotation",
    "note_name": "Quotations",
    "properties": [],
    "body": "{{selection|blockquote}}\n>\n"
    + "> — {% if author %}{{author}}, {% endif %}[{{title ?? domain}}]({{url}})",
}


def has_default_layout(template: Template) -> bool:
    """Return whether `render_default_note` gives what knap would give for `template`."""
    return serialize_layout(template) == serialize_layout(DEFAULT_TEMPLATE)


def serialize_layout(template: Template) -> str:
    # Chrome's storage sorts the keys of objects, so the properties are compared as arrays.
    properties = [[item["name"], item["type"], item["value"]] for item in template["properties"]]
    texts = [template["note_name"], template["path"], template["body"]]
    return str(JSON.stringify([texts, properties, template["omits_empty"]]))


def is_insertion(behavior: str) -> bool:
    """Return whether `behavior` adds to a note that may exist."""
    return behavior not in ["create", "overwrite"]


def is_daily(behavior: str) -> bool:
    return behavior.endswith("-daily")


def has_same_types(value: Any, example: Any) -> bool:
    """Return whether `value` has each field of the record `example`, with the same type."""
    return value is not None and not has_any(
        Object.keys(example),
        lambda key: (
            get_type_name(value[key]) != get_type_name(example[key])
            or Array.isArray(value[key]) != Array.isArray(example[key])
        ),
    )


def is_property(value: Any) -> bool:
    example = DEFAULT_TEMPLATE["properties"][0]
    return has_same_types(value, example) and value["type"] in PROPERTY_TYPES


def is_template(value: Any) -> bool:
    return (
        has_same_types(value, DEFAULT_TEMPLATE)
        and value["behavior"] in BEHAVIORS
        and not has_any(value["properties"], lambda item: not is_property(item))
        and not has_any(value["triggers"], lambda item: get_type_name(item) != "string")
    )
