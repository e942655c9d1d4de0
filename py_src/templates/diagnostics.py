"""Errors and warnings about a template, as data that the extension and the command localise."""

from collections.abc import Callable
from typing import TypedDict

PROPERTY_FIELD = "property:"  # Followed by the property's name.


class Diagnostic(TypedDict):
    field: str  # The suffix of a "field_" message key, or PROPERTY_FIELD and a name.
    line: int  # 0 if unknown.
    code: str  # The suffix of a "diagnostic_" message key.
    values: list[str]


def create_diagnostic(field: str, line: int, code: str, *values: str) -> Diagnostic:
    return {"field": field, "line": line, "code": code, "values": list(values)}


def format_diagnostic(
    diagnostic: Diagnostic, format_message: Callable[[str, list[str]], str]
) -> str:
    field = diagnostic["field"]
    label = (
        format_message("field_property", [field[len(PROPERTY_FIELD) :]])
        if field.startswith(PROPERTY_FIELD)
        else format_message("field_" + field, [])
    )
    if diagnostic["line"] > 0:
        label = format_message("field_line", [label, str(diagnostic["line"])])
    return f"{label}: {format_message('diagnostic_' + diagnostic['code'], diagnostic['values'])}"
