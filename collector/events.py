"""Validate events, which have the format of Plausible's Events API."""

import json
import re
from collections.abc import Collection
from dataclasses import dataclass

CONSTANT_FIELDS = {"domain": "clean-web-clipper", "url": "app://localhost/"}
VERSION_PATTERN = re.compile(r"[0-9]{1,9}(\.[0-9]{1,9}){0,3}")  # As a manifest allows.
FIELD_CHOICES = {
    "browser": ("chrome", "firefox"),
    "trigger": ("popup", "shortcut", "menu", "tabs"),
    "mode": ("article", "selection", "page", "element"),
    "result": ("ok", "no_article", "too_large", "protected", "error"),
    "action": ("anyway", "pick", "report"),
    "to": ("file", "obsidian"),
}
EVENT_FIELDS = {
    "clip": ("browser", "trigger", "mode", "result"),
    "rescue": ("browser", "action"),
    "export": ("browser", "to"),
}


class InvalidEventError(ValueError):
    """The message names the invalid field and is returned to the client."""


@dataclass(frozen=True)
class Event:
    name: str
    version: str
    fields: dict[str, str]


def parse_event(body: bytes) -> Event:
    try:
        document = json.loads(body)
    except ValueError as error:
        raise InvalidEventError(f"the body is not JSON: {error}") from error
    event = validate_keys("the event", document, ("name", *CONSTANT_FIELDS, "props"))
    name = validate_choice("name", event["name"], EVENT_FIELDS)
    for key, constant in CONSTANT_FIELDS.items():
        validate_choice(key, event[key], (constant,))
    props = validate_keys("props", event["props"], ("version", *EVENT_FIELDS[name]))
    version = props["version"]
    if not isinstance(version, str) or not VERSION_PATTERN.fullmatch(version):
        raise InvalidEventError("version must be a string of up to four numbers, such as 1.2.0")
    fields = {
        key: validate_choice(key, props[key], FIELD_CHOICES[key]) for key in EVENT_FIELDS[name]
    }
    return Event(name, version, fields)


def validate_keys(label: str, value: object, keys: Collection[str]) -> dict[str, object]:
    if not isinstance(value, dict):
        raise InvalidEventError(f"{label} must be a JSON object")
    if unknown := [key for key in value if key not in keys]:
        raise InvalidEventError(f"unknown field in {label}: {unknown[0]!r}")
    if missing := [key for key in keys if key not in value]:
        raise InvalidEventError(f"missing field in {label}: {missing[0]!r}")
    return value


def validate_choice(label: str, value: object, allowed: Collection[str]) -> str:
    if not isinstance(value, str) or value not in allowed:
        raise InvalidEventError(f"{label} must be {' or '.join(allowed)}")
    return value
