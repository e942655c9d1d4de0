"""Converts the settings of format 1, which had one template, into format 2."""

from typing import Any

from browser.lang import Object, RegExp
from interop.lang import find_all, has_any, substitute
from templates.model import DEFAULT_TEMPLATE, Template
from templates.positions import list_positions
from templates.skeleton import PLACEHOLDER, create_placeholder
from templates.values import is_string
from templates.yaml_lines import find_body_start
from text.file_name import SEPARATORS, sanitize_directory

REPLACED_KEYS = ["template", "file_name", "links", "images"]
FIELD_NAMES = ["title", "source", "domain", "author", "published", "created", "content"]
FIELD = RegExp(r"\{\{(.*?)\}\}", "g")
KNAP_OPENING = RegExp(r"\{(?=[%#])", "g")  # Format 1 printed these literally.
DEFAULT_TEXT = """---
title: {{title}}
source: {{source}}
author: {{author}}
published: {{published}}
created: {{created}}
---

# {{title}}

{{content}}"""


def list_field_names(text: str) -> list[str]:
    return [field[2:-2].strip().lower() for field in find_all(text, FIELD)]


def is_valid_text(text: Any) -> bool:
    return is_string(text) and not has_any(
        list_field_names(text), lambda name: name not in FIELD_NAMES
    )


def convert_text(text: str, is_markdown: bool) -> str:
    """Format 1 escaped a field alike in every position, as the filter `plain` does."""
    names = list_field_names(text)
    lines = substitute(text, FIELD, create_placeholder(0)).split("\n")
    body_start = find_body_start(lines) if is_markdown else len(lines)
    positions = list_positions(lines[body_start:])
    names.reverse()
    positions.reverse()

    def format_field() -> str:
        position = positions.pop() if len(positions) == len(names) else None
        name = names.pop()
        is_plain = position is None or position.is_plain() or name in ["content", "source"]
        return "{{" + name + ("" if is_plain else "|plain") + "}}"

    escaped = substitute("\n".join(lines), KNAP_OPENING, '{{"{"}}')
    return substitute(escaped, PLACEHOLDER, format_field)


def convert_template(stored: Any) -> Template:
    template: Template = {
        **DEFAULT_TEMPLATE,
        "links": stored["links"] is not False,
        "images": stored["images"] is not False,
    }
    if is_valid_text(stored["file_name"]):
        template["note_name"] = convert_text(stored["file_name"], False)
    if is_valid_text(stored["template"]) and stored["template"].strip() != DEFAULT_TEXT:
        template["properties"], template["body"] = [], convert_text(stored["template"], True)
    return template


def migrate_settings(stored: Any) -> Any:
    migrated = Object.fromEntries(
        [(key, value) for key, value in Object.entries(stored) if key not in REPLACED_KEYS]
    )
    for key in ["folder", "vault_folder"]:
        if is_string(stored[key]):  # Format 1 replaced more characters in a directory's name.
            migrated[key] = sanitize_directory(stored[key], SEPARATORS)
    return {**migrated, "format": 2, "templates": [convert_template(stored)]}
