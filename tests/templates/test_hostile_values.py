"""Seeded property tests: no page value becomes YAML, Markdown, template or path syntax."""

import re
import unicodedata

import cmarkgfm
import lxml.html
import pytest
import yaml
from cmarkgfm.cmark import Options

from tests.templates.samples import CLIP, create_property, generate_hostile_values, one_worker

pytestmark = one_worker
PROPERTY_TYPES = ["text", "multitext", "number", "checkbox", "date", "datetime"]
TEXT_FILTERS = [
    *["", "|lower", "|trim", "|capitalize", '|replace:"a":"b"', "|slice:0,9", "|unescape"],
    *['|split:","|first', '|split:"-"|join:" "', "|strip_tags", "|strip_md", "|decode_uri"],
    *["|safe_name", '|date:"YYYY"', '|split:","|unique'],
]
# Each body, and the elements that it may produce beside paragraphs.
MARKDOWN_BODIES = {
    "# {{selector:p}}": "h1",
    "- a {{selector:p}}": "ul li",
    "> {{selector:p}}": "blockquote",
    "[a {{selector:p}}](https://example.com/)": "a",
    "[a](https://example.com/?q={{selector:p}})": "a",
    "{{selector:p}}{{selector:p}}": "",
    "| a |\n| - |\n| {{selector:p}} |": "table thead tbody tr th td",
    '<div title="{{selector:p}}">{{selector:p}}</div>': "div",
    "{{selector:p|blockquote}}": "blockquote",
    "{{selector:p|callout}}": "blockquote",
    '{{"Text"|callout:("info", title)}}': "blockquote",
    "{{selector:p|list}}": "ul li",
    '{{selector:p|split:","|list}}': "ul li",
    "{{selector:p|wikilink}}": "",
    '{{selector:p|split:","|wikilink|join}}': "",
    "{{url|link:title}}": "a",
    "{{selector:p|bold}}": "strong",
    "{% set text = selector:p %}{{text}}": "",
    '{% for part in selector:p|split:"," %}\n- a {{part}}\n{% endfor %}': "ul li",
}
VALID_TAG = re.compile(r"(?!\d+$)[\w-]+(/[\w-]+)*")


def parse_markdown(markdown):
    html = cmarkgfm.github_flavored_markdown_to_html(markdown, Options.CMARK_OPT_UNSAFE)
    return lxml.html.fragment_fromstring(html, create_parent="main")


def list_words(text):
    return re.sub("[\x00\x7f\x85\u2028\ufeff]", " ", text).split()


def render_value(render, template, value):
    result = render(template, {"title": value}, {"selector:p": value})
    assert result["errors"] == [], value
    return result


def test_front_matter_is_valid_yaml_for_every_type_and_filter(render):
    filters = [*TEXT_FILTERS, "|wikilink", '|split:","|wikilink|join', "|list"]
    properties = [
        create_property(f"{property_type}{index}", f"{{{{selector:p{name}}}}}", property_type)
        for property_type in PROPERTY_TYPES
        for index, name in enumerate(filters)
    ]
    properties.append(create_property("tags", "web, {{title}}, a/{{title}}", "multitext"))
    for value in generate_hostile_values(40, 1):
        note = render_value(render, {"properties": properties, "body": "Body"}, value)["note"]
        _, front_matter, body = re.split(r"(?m)^---\n", note)
        parsed = yaml.safe_load(front_matter)
        assert (list(parsed), body) == ([item["name"] for item in properties], "\nBody\n"), value
        assert list_words((parsed["text0"] or "").replace("\u2060", "")) == list_words(value)
        assert all(isinstance(item, str) for item in parsed["multitext0"] or []), value
        assert not any(isinstance(item, dict) for item in parsed.values()), value
        assert all(VALID_TAG.fullmatch(tag) for tag in parsed["tags"]), value


def test_page_text_in_the_body_reads_back_unchanged(render):
    for value in generate_hostile_values(300, 2):
        note = render_value(render, {"body": "{{selector:p}}\n\n# {{title}}"}, value)["note"]
        *paragraphs, heading = parse_markdown(note)
        text = " ".join(paragraph.text_content() for paragraph in paragraphs)
        assert list_words(text) == list_words(heading.text_content()) == list_words(value), note


@pytest.mark.parametrize(
    ("body", "tags"),
    [*MARKDOWN_BODIES.items(), *((f"{{{{selector:p{name}}}}}", "") for name in TEXT_FILTERS)],
)
def test_page_text_adds_no_element(render, body, tags):
    for value in generate_hostile_values(100, 3):
        note = render_value(render, {"body": body}, value)["note"]
        elements = list(parse_markdown(note).iterdescendants())
        assert {element.tag for element in elements} <= {"p", "wbr", *tags.split()}, (value, note)
        links = [element.get("href") for element in elements if element.tag == "a"]
        assert all("example.com/" in link for link in links), (value, note)


def test_no_value_adds_a_directory_or_leaves_one(render):
    path = 'Clips/a{{title}}/{{selector:p|decode_uri}}/{{title|date:"YYYY"}}'
    for value in ["%2e%2e%2f%2e%2e", "C:\\x", *generate_hostile_values(200, 4)]:
        result = render_value(render, {"path": path, "note_name": "{{title}}"}, value)
        segments = result["path"].split("/")
        assert segments[0] == "Clips" and len(segments) <= 4, value
        for name in [*segments, result["name"]]:
            assert 0 < len(name.encode()) <= 180 and name == name.strip(". ~"), value
            assert not set(name) & set('\\/:*?"<>|'), value
            assert not any(unicodedata.category(character)[0] == "C" for character in name), value


def test_default_note_equals_the_rendered_default_template(call):
    for value in ["", *(f"a{text}z" for text in generate_hostile_values(100, 5))]:
        clip = CLIP | {"title": value, "author": value}
        assert call("render_default_note", clip) == call("render", {}, clip, {}, True)["note"]
