"""Variables, filters, property types, and the errors of a template."""

from datetime import date

import pytest

from tests.templates.samples import create_property, one_worker

pytestmark = one_worker
PAGE = {
    "selector:li": ["*a*", "b, c"],
    "selector:h2": "One",
    "selection": "First **line**\n\nSecond",
    "highlights": [{"text": "*a*", "timestamp": "T1"}, {"text": "b", "timestamp": "T2"}],
}


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        (
            "{{url}} {{domain}} {{words}} {{noteName}}",
            "https://www.example.com/a_b example.com 2 Tides",
        ),
        ("{{date}} {{created}} {{published|date:'D.MM.YY'}}", "TODAY TODAY 14.03.26"),
        ("{% if author %}By {{author|upper}}{% else %}Anonymous{% endif %}", "By SURVEY TEAM"),
        ('{{description ?? "*none*"}} {{title ?? site}}', "*none* Tides"),
        ("{{content}} {{content|blockquote}}", "Low **water**. > Low **water**."),
        ('{{content|replace:"Low":"High"}}', "High **water**."),
        ("{{content|strip_md}}", "Low water."),
        ("{{selector:li|list}}", "- \\*a\\*\n- b, c"),
        ("{% for item in selector:h2 %}({{item}}){% endfor %}", "(One)"),
        (
            "{{selector:h2|wikilink}} {{url|link:title}}",
            "[[One]] [Tides](https://www.example.com/a_b)",
        ),
        ("{{highlights}}", "\\*a\\*\n\nb"),
        ("{{highlights|map: item => item.text|list}}", "- \\*a\\*\n- b"),
        (
            "{% for item in highlights %}{{item.text}} {{item.timestamp}};{% endfor %}",
            "\\*a\\* T1;\nb T2;",
        ),
    ],
)
def test_body_renders(render, body, expected):
    result = render({"body": body}, page=PAGE)
    assert result["errors"] == []
    assert result["note"] == expected.replace("TODAY", str(date.today())) + "\n"


@pytest.mark.parametrize(
    ("property_type", "value", "expected"),
    [
        ("text", "12", ' "12"'),
        ("text", "", ""),
        ("number", "1,234.5 stars", " 1234.5"),
        ("number", "12k", ' "12k"'),
        ("checkbox", "Yes", " true"),
        ("checkbox", "", " false"),
        ("date", "March 14, 2026", " 2026-03-14"),
        ("date", "2026-02-31", ' "2026-02-31"'),
        ("datetime", "2026-03-14T23:30:00-05:00", " 2026-03-14T23:30:00-05:00"),
        ("multitext", "a, b", '\n  - "a"\n  - "b"'),
        ("multitext", ["a, b", "c"], '\n  - "a, b"\n  - "c"'),
    ],
)
def test_property_has_its_type_or_stays_a_string(render, property_type, value, expected):
    template = {"properties": [create_property("key", "{{selector:p}}", property_type)]}
    assert render(template, page={"selector:p": value})["note"] == f"---\nkey:{expected}\n---\n"


@pytest.mark.parametrize(
    ("template", "expected"),
    [
        ({"body": "a\n{{titel}}"}, ["body", 2, "unknown_variable", ["titel", "title"]]),
        ({"path": "{{title|uper}}"}, ["path", 1, "unknown_filter", ["uper", "upper"]]),
        ({"body": "{% if title %}a"}, ["body", 1, "unclosed", ["{% endif %}"]]),
        ({"note_name": "{{title"}, ["note_name", 1, "unclosed", ["}}"]]),
        ({"path": "a/../.."}, ["path", 0, "outside_directory", []]),
        (
            {"properties": [create_property("a", "1"), create_property("a", "2")]},
            ["property:a", 0, "repeated_property", []],
        ),
    ],
)
def test_error_names_its_field_and_line(render, template, expected):
    assert [list(diagnostic.values()) for diagnostic in render(template)["errors"]] == [expected]


def test_nested_loops_end_at_the_limit(render):
    body = "{% for a in selector:li %}" * 5 + "{{a}}" + "{% endfor %}" * 5
    result = render({"body": body}, page={"selector:li": list("abcdefghij" * 5)})
    assert [diagnostic["code"] for diagnostic in result["errors"]] == ["limit"]


def test_prompt_and_transcript_are_empty_with_a_warning(render):
    result = render({"body": 'a{{"a summary"|blockquote}}\nb{{transcript}}'})
    assert (result["note"], result["errors"]) == ("a\nb\n", [])
    assert [(item["line"], item["code"]) for item in result["warnings"]] == [
        (1, "prompt"),
        (2, "unsupported"),
    ]


def test_content_is_optional_and_never_parsed(render):
    content = "{{title}} {% if %} $& $1\n\n\n---"
    assert render({"body": "{{content}}"}, {"content": content})["note"] == content + "\n"
    assert [render({"body": body})["uses_content"] for body in ["{{content}}", "{{url}}"]] == [
        True,
        False,
    ]


def test_date_format_may_add_directories_to_the_path(render):
    assert render({"path": '{{published|date:"YYYY/MM"}}/{{url}}'})["path"] == (
        "2026/03/https www.example.com a_b"
    )


@pytest.mark.parametrize(("author", "attribution"), [("A_ B", "A\\_ B, "), ("", "")])
def test_default_quotation_quotes_every_line(call, render, author, attribution):
    note = render(call("get_quotation_template"), {"author": author}, PAGE)["note"]
    assert [line.rstrip() for line in note.splitlines()] == [
        *["> First **line**", ">", "> Second", ">"],
        f"> — {attribution}[Tides](https://www.example.com/a_b)",
    ]


@pytest.mark.parametrize(
    ("reference", "expected"),
    [
        ("name", ["Soup", "Ann"]),
        ("@Recipe:name", "Soup"),
        ("@Recipe:author.name", "Ann"),
        ("@Recipe:steps[0].text", "Boil"),
        ("@Recipe:steps[*].text", ["Boil", "Serve"]),
        ("@Movie:name", ""),
        ("constructor", ""),
    ],
)
def test_schema_lookup(call, reference, expected):
    steps = [{"text": "Boil"}, {"text": "Serve"}]
    objects = [
        {"@type": ["Recipe"], "name": "Soup", "author": {"@id": "#ann"}, "steps": steps},
        {"@type": "Person", "@id": "#ann", "name": "Ann"},
    ]
    assert call("look_up_schema", objects, reference) == expected


@pytest.mark.parametrize(
    ("url", "schemas", "expected"),
    [
        ("https://example.com/a/1", ["schema:@Recipe"], "regex"),
        ("https://example.com/a/b", ["schema:@Recipe"], "prefix"),
        ("https://example.org/", ["schema:@Recipe"], "schema"),
        ("https://example.org/", [], "default"),
    ],
)
def test_url_triggers_precede_schema_triggers_in_list_order(call, url, schemas, expected):
    triggers = {
        "default": [],
        "schema": ["schema:@Recipe"],
        "regex": [r"/\d$/"],
        "prefix": ["https://example.com/a"],
    }
    templates = [{"id": name, "triggers": items} for name, items in triggers.items()]
    assert call("select_template", templates, url, schemas)["id"] == expected
