"""Import and export of Obsidian Web Clipper's JSON."""

import json

import pytest

from tests.templates.samples import create_property, one_worker

pytestmark = one_worker
FILE = {
    "schemaVersion": "0.1.0",
    "name": "Tide table",
    "behavior": "append-daily",
    "noteNameFormat": '{{title|replace:"Tides","Ebb"}}',
    "path": "Sea",
    "noteContentFormat": "{{content}}",
    "properties": [create_property("port", r"{{author|split:\" \"|first}}\nquay")],
    "triggers": ["https://example.com/tides"],
}


def test_imported_template_renders_and_survives_a_round_trip(call, render):
    template = call("import_file", json.dumps(FILE))["template"]
    result = render(template)
    assert (result["name"], result["path"], result["errors"]) == ("Ebb", "Sea", [])
    assert result["note"] == '---\nport: "Survey\\nquay"\n---\n\nLow **water**.\n'
    exported = call("export_template", template)
    assert (
        json.loads(exported).items() >= (FILE | {"noteNameFormat": template["note_name"]}).items()
    )
    assert call("import_file", exported)["template"] == template


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ('{\n"name": "a"\n"path": ""}', ("file", 3, "json")),
        ("[]", ("file", 0, "not_a_template")),
        (json.dumps(FILE | {"behavior": "merge"}), ("behavior", 0, "choice")),
        (json.dumps(FILE | {"path": 7}), ("path", 0, "not_a_string")),
        (json.dumps(FILE | {"triggers": ["a", "/(/"]}), ("triggers", 2, "regex_trigger")),
        (
            json.dumps(FILE | {"properties": [create_property("a", "", "x")]}),
            ("property:a", 0, "choice"),
        ),
    ],
)
def test_invalid_file_is_reported_by_field_and_line(call, text, expected):
    [diagnostic] = call("import_file", text)["errors"]
    assert (diagnostic["field"], diagnostic["line"], diagnostic["code"]) == expected
