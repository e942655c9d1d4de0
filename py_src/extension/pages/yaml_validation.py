"""Checks that a template's front matter is YAML. Only the options page bundles the parser."""

from browser.lang import Array, require
from extension.i18n import format_message
from interop.lang import get_type_name
from templates.yaml_lines import find_body_start


def validate_front_matter_yaml(note: str) -> str:
    """Return an error message for the front matter of the rendered `note`, or ""."""
    lines = note.split("\n")
    lines = lines[1 : max(1, find_body_start(lines) - 1)]
    # The parser reports an unclosed bracket on a later line, so find the longest valid prefix.
    valid_count = len(lines)
    while not is_yaml_mapping("\n".join(lines[:valid_count])):
        valid_count -= 1
    if valid_count == len(lines):
        return ""
    return format_message("invalid_yaml", [lines[valid_count].strip()])


def is_yaml_mapping(source: str) -> bool:
    """Also True for an empty `source`."""
    try:
        value = require("yaml").parse(source, {"logLevel": "error"})
    except Exception:
        return False
    return get_type_name(value) == "object" and not Array.isArray(value)
