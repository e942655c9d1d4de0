"""The option `template`, which runs the extension's renderer."""

import json

import pytest

from clean_web_clipper import OptionError, clip_html, clip_url
from tests.package.pages import FIRST_WORDS, LINK, SHOP, TITLE, create_article, run_command
from tests.templates.samples import create_property

pytestmark = pytest.mark.xdist_group("package-api")


@pytest.fixture
def write_template(tmp_path):
    def write_template(body, **fields):
        path = tmp_path / "template.json"
        path.write_text(json.dumps({"noteContentFormat": body, **fields}))
        return path

    return write_template


def test_command_writes_the_note_under_the_name_and_path_of_the_template(write_template, tmp_path):
    (page := tmp_path / "page.html").write_text(create_article('<p id="x"><b>A</b> <i>b</i></p>'))
    template = write_template(
        "{{selectorHtml:#x|markdown}}",
        noteNameFormat="On {{selector:#x i}}",
        path="Clips/{{domain}}",
        properties=[create_property("url", "{{url}}")],
    )
    options = ["--template", template, "--base-url", "https://example.com/a"]
    result = run_command(page, *options, "--output-directory", tmp_path)
    note = tmp_path / "Clips" / "example.com" / "On b.md"
    assert (result.returncode, result.stdout) == (0, f"{note}\n")
    assert note.read_text() == '---\nurl: "https://example.com/a"\n---\n\n**A** *b*\n'


def test_live_page_is_rendered_with_the_switches_of_the_template(write_template, server):
    template = write_template("{{selector:h1}}: {{content}}", links=False)
    result = clip_url(server.add_page("/templated.html", create_article(LINK)), template=template)
    assert result.markdown.startswith(f"{TITLE}: {FIRST_WORDS}") and "](" not in result.markdown


def test_only_a_template_with_content_needs_an_article(write_template):
    assert clip_html(SHOP, template=write_template("{{content}}")).status == "no_article"
    result = clip_html(SHOP, "https://example.com/", template=write_template("{{url}}"))
    assert (result.status, result.markdown) == ("ok", "https://example.com/\n")


def test_invalid_template_is_an_option_error(write_template, tmp_path):
    with pytest.raises(OptionError, match="Body, line 2: “titel” is not a variable"):
        clip_html(SHOP, template=write_template("\n{{titel}}"))
    with pytest.raises(OptionError, match="cannot read the template"):
        clip_html(SHOP, template=tmp_path / "absent.json")


def test_runaway_pattern_fails_only_its_input(write_template):
    template = write_template('{{selector:#x|replace:"/(a+)+b/":""}}Done')
    result = clip_html(create_article(f"<p id=x>{'a' * 50}</p>"), template=template)
    assert result.status == "error" and "took too long" in result.error
    assert clip_html(create_article(), template=template).markdown == "Done\n"
