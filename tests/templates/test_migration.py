"""Settings of format 1. format_1.json holds what the code of version 1.0.0 made of them."""

import json
from datetime import date
from pathlib import Path

import pytest

from tests.templates.samples import CLIP, one_worker

pytestmark = one_worker
RECORDED = json.loads(Path(__file__).with_name("format_1.json").read_text(encoding="utf-8"))


@pytest.mark.parametrize("case", RECORDED["cases"])
def test_migrated_settings_give_the_notes_and_paths_of_version_1(call, case):
    settings = call("migrate_settings", case["stored"])
    [template] = settings["templates"]
    assert (settings["format"], template["links"]) == (2, case["stored"].get("links", True))
    for clip, expected in zip(RECORDED["clips"], case["expected"], strict=True):
        result = call("render", template, clip, {}, settings.get("front_matter", True))
        path = "/".join(filter(None, [settings.get("folder"), result["name"] + ".md"]))
        assert result["errors"] == []
        assert result["note"] == expected["note"].replace("TODAY", str(date.today()))
        assert path == expected["path"]


def test_default_note_is_that_of_version_1(call):
    for clip, expected in zip(RECORDED["clips"], RECORDED["cases"][0]["expected"], strict=True):
        note = expected["note"].replace("TODAY", str(date.today()))
        assert call("render_default_note", clip) == note


def test_domain_under_tags_becomes_a_valid_tag(call):
    stored = {"format": 1, "template": "---\ntags: [web, {{domain}}]\n---\n{{content}}"}
    [template] = call("migrate_settings", stored)["templates"]
    assert 'tags: ["web", "example-com"]\n' in call("render", template, CLIP, {}, True)["note"]


def test_template_that_version_1_ignored_becomes_the_default(call):
    migrated = call("migrate_settings", {"format": 1, "template": "{{oops}}", "vault": "Kept"})
    assert migrated == call("migrate_settings", {"format": 1, "vault": "Kept"})
    assert migrated["vault"] == "Kept"


@pytest.mark.parametrize(
    ("template", "note"),
    [
        ("{{content}}\n\n\n", "Text\n"),
        ("By {{author}}\n\n{{content}}", "Text\n"),
        ("[{{title}}]({{source}})\n{{content}}", "[Tides](https://example.com/a_b)\nText\n"),
        ("---\na:{{title}}\n---\n{{content}}", '---\na: "Tides"\n---\nText\n'),
        (
            "---\ntags: {{source}}\n---\n{{content}}",
            '---\ntags: "https-example-com-a_b"\n---\nText\n',
        ),
        (
            "---\ntags:\n  - a/{{source}}\nb:\n  - {{source}}\n---\n{{content}}",
            '---\ntags:\n  - "a/https-example-com-a_b"\nb:\n  - "https://example.com/a_b"\n---\nText\n',
        ),
        ("---\na: '[[{{title}}]]'\n---\n{{content}}", '---\na: "[[Tides]]"\n---\nText\n'),
        (
            "---\na:\n  - {{title}}\n  - {{author}}\n---\n{{content}}",
            '---\na:\n  - "Tides"\n---\nText\n',
        ),
    ],
)
def test_common_template_forms_render(call, template, note):
    [migrated] = call("migrate_settings", {"format": 1, "template": template})["templates"]
    clip = CLIP | {"source": "https://example.com/a_b", "author": "", "content": "Text"}
    assert call("render", migrated, clip, {}, True)["note"] == note
