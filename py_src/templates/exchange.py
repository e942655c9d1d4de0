"""Reads and writes the JSON templates of Obsidian Web Clipper."""

from typing import Any, TypedDict

from browser.lang import JSON, Array, RegExp, require
from interop.lang import get_type_name, substitute
from templates.diagnostics import PROPERTY_FIELD, Diagnostic, create_diagnostic
from templates.model import BEHAVIORS, DEFAULT_TEMPLATE, PROPERTY_TYPES, Property, Template
from templates.triggers import check_triggers
from templates.values import format_value, is_collection

BYTE_ORDER_MARK = RegExp(r"^\ufeff")
STRING = r'"(?:[^"\\]|\\.)*"'
COMMA_REPLACE = RegExp(
    f"(\\|\\s*replace:\\s*)((?:{STRING}\\s*,\\s*{STRING}\\s*,?\\s*)+)(?=\\||\\}}\\}}|%\\}})", "g"
)
COMMA_PAIR = RegExp(f"({STRING})\\s*,\\s*({STRING})", "g")
TEXT_FIELDS = [
    ("name", "name"),
    ("noteNameFormat", "note_name"),
    ("path", "path"),
    ("noteContentFormat", "body"),
]


class ParsedJson(TypedDict):
    value: Any
    errors: list[Diagnostic]


class ImportedTemplate(TypedDict):
    template: Template
    errors: list[Diagnostic]
    warnings: list[Diagnostic]


def parse_json_file(text: str) -> ParsedJson:
    """Unlike JSON.parse, this parser gives the position of every error, in every browser."""
    text = substitute(text, BYTE_ORDER_MARK, "")
    errors: list[Any] = []
    value = require("jsonc-parser/lib/esm/main.js").parse(
        text, errors, {"allowTrailingComma": True}
    )
    if len(errors) == 0:
        return {"value": value, "errors": []}
    line = len(text[: errors[0].offset].split("\n"))
    return {"value": None, "errors": [create_diagnostic("file", line, "json")]}


def rewrite_replace(source: str) -> str:
    """knap rejects `replace:"a","b"`, which older templates have for `replace:"a":"b"`."""
    return substitute(
        source, COMMA_REPLACE, lambda _, name, pairs: name + substitute(pairs, COMMA_PAIR, "$1:$2")
    )


def read_list(data: Any, key: str, errors: list[Diagnostic]) -> list[Any]:
    if data[key] is not None and not Array.isArray(data[key]):
        errors.append(create_diagnostic(key, 0, "not_a_list"))
        return []
    return data[key] or []


def import_property(data: Any, errors: list[Diagnostic]) -> Property:
    data = data if is_collection(data) else {}
    name, property_type = format_value(data["name"]), format_value(data["type"] or "text")
    if property_type not in PROPERTY_TYPES:
        choices = ", ".join(PROPERTY_TYPES)
        errors.append(create_diagnostic(PROPERTY_FIELD + name, 0, "choice", property_type, choices))
    value = data["value"]
    text = ", ".join(value) if Array.isArray(value) else format_value(value)
    unescaped = text.replace('\\"', '"').replace("\\n", "\n")
    return {"name": name, "type": property_type, "value": rewrite_replace(unescaped)}


def import_template(data: Any) -> ImportedTemplate:
    """Check the structure of `data`. Only rendering checks the template's own syntax."""
    template: Any = {**DEFAULT_TEMPLATE}
    errors: list[Diagnostic] = []
    if not is_collection(data) or data["noteContentFormat"] is None:
        errors.append(create_diagnostic("file", 0, "not_a_template"))
        return {"template": template, "errors": errors, "warnings": []}
    for key, field in TEXT_FIELDS:
        if data[key] is not None and get_type_name(data[key]) != "string":
            errors.append(create_diagnostic(field, 0, "not_a_string"))
        template[field] = rewrite_replace(format_value(data[key]))
    template["behavior"] = format_value(data["behavior"] or "create")
    if template["behavior"] not in BEHAVIORS:
        choices = ", ".join(BEHAVIORS)
        errors.append(create_diagnostic("behavior", 0, "choice", template["behavior"], choices))
    properties = read_list(data, "properties", errors)
    template["properties"] = [import_property(item, errors) for item in properties]
    triggers = [format_value(item).strip() for item in read_list(data, "triggers", errors)]
    template["triggers"] = [trigger for trigger in triggers if trigger != ""]
    template["links"] = data["links"] is not False
    template["images"] = data["images"] is not False
    template["omits_empty"] = data["omitEmpty"] is True
    vault = format_value(data["vault"])
    return {
        "template": template,
        "errors": [*errors, *check_triggers(template["triggers"])],
        "warnings": [create_diagnostic("template", 0, "vault", vault)] if vault else [],
    }


def import_template_text(text: str) -> ImportedTemplate:
    parsed = parse_json_file(text)
    if len(parsed["errors"]) > 0:
        return {"template": DEFAULT_TEMPLATE, "errors": parsed["errors"], "warnings": []}
    return import_template(parsed["value"])


def export_template(template: Template) -> str:
    """Obsidian Web Clipper ignores the last three keys."""
    properties = [
        {
            "name": item["name"],
            "value": item["value"].replace('"', '\\"').replace("\n", "\\n"),
            "type": item["type"],
        }
        for item in template["properties"]
    ]
    data = {
        "schemaVersion": "0.1.0",
        "name": template["name"],
        "behavior": template["behavior"],
        "noteContentFormat": template["body"],
        "properties": properties,
        "triggers": template["triggers"],
        "noteNameFormat": template["note_name"],
        "path": template["path"],
        "links": template["links"],
        "images": template["images"],
        "omitEmpty": template["omits_empty"],
    }
    return f"{JSON.stringify(data, None, 2)}\n"
