"""The compiled default note, file name and preview chunking functions, in both browsers."""

import json
import random
import re
import unicodedata
from datetime import date
from pathlib import Path

import cmarkgfm
import lxml.html
import pytest
import yaml

from tools.bundle import bundle_entry

FUZZ_FRAGMENTS = [
    *"\"'\\:#[]{}*_`<>|&!%$~.- \t\n\x00\x7f\x85\xa0\u200b\u2028\ufeffяé😀",
    "{{content}}",
    "---",
]
FIELDS = {"title": "Tides", "author": "", "source": "https://example.com/a_b", "content": "Text"}


@pytest.fixture(scope="module")
def probe(browser_session, server, tmp_path_factory):
    script = tmp_path_factory.mktemp("probe") / "probe.js"
    bundle_entry(Path(__file__).parent / "compiled" / "probe.py", script)
    server.add_page("/probe.js", script.read_bytes())
    page = browser_session.visit(server.add_page("/probe.html", "<script src='probe.js'></script>"))

    def call_each(name, calls):
        return page.evaluate(f"{json.dumps(calls)}.map((values) => window.probe.{name}(...values))")

    return call_each


def generate_fuzz_strings(count, max_length):
    rng = random.Random(7)
    return [
        "".join(rng.choices(FUZZ_FRAGMENTS, k=rng.randint(1, max_length))) for _ in range(count)
    ]


def test_any_title_stays_text_in_the_front_matter_and_the_heading(probe):
    titles = [f"a{text}z" for text in generate_fuzz_strings(300, 8)]
    fields = [{**FIELDS, "title": title, "published": "2026-03-14"} for title in titles]
    for title, note in zip(
        titles, probe("renderDefaultNote", [[item] for item in fields]), strict=True
    ):
        _, front_matter, body = re.split(r"(?m)^---\n", note)
        printable = re.sub("[\x00\x7f\x85\u2028]", " ", title)
        expected = {
            "title": printable,
            "source": FIELDS["source"],
            "published": date(2026, 3, 14),
            "created": date.today(),
        }
        assert yaml.safe_load(front_matter) == expected
        heading, text = lxml.html.fragments_fromstring(cmarkgfm.markdown_to_html(body))
        assert (heading.text.split(), len(heading), text.text) == (printable.split(), 0, "Text")


def test_file_name_is_sanitized_and_truncated(probe):
    names = {
        "Ёжик в Тумане": "Ёжик в Тумане",
        "e\u0301te\u0301": "été",
        'a\\b/c:d*e?f"g<h>i|j#k^l[m]n%o': "a b c d e f g h i j k l m n o",
        "soft\xadly\u200b\x00\tspaced\xa0\u3000out": "softly spaced out",
        " ~.hidden. . ": "hidden",
        "con": "con_",
        "LPT1.notes": "LPT1_.notes",
        "Console": "Console",
        "слово " * 40: " ".join(["слово"] * 16),
        "😀" * 50: "😀" * 45,
        "???": "example.com",
    }
    fields = [[{"title": title, "domain": "example.com"}] for title in names]
    assert probe("renderFileName", [*fields, [{"title": ""}]]) == [*names.values(), "clip"]


def test_any_title_gives_a_portable_file_name(probe):
    for name in probe(
        "renderFileName", [[{"title": title}] for title in generate_fuzz_strings(300, 300)]
    ):
        assert 0 < len(name.encode()) <= 180 and name == name.strip(". ~")
        assert not set(name) & set('\\/:*?"<>|#^[]%\xa0')
        assert not any(unicodedata.category(character)[0] == "C" for character in name)


@pytest.mark.parametrize(
    ("opening", "line", "tag"),
    [
        ("", "Row {}\n\n", "p"),
        ("| a |\n| - |\n", "| Row {} |\n", "td"),
        ("```\n", "Row {}\n\n", "pre"),
    ],
)
def test_preview_chunks_keep_all_text_and_block_types(probe, opening, line, tag):
    [chunks] = probe("splitChunks", [[opening + "".join(line.format(n) for n in range(9000))]])
    html = "".join(cmarkgfm.github_flavored_markdown_to_html(chunk) for chunk in chunks)
    rendered = " ".join(item.text_content() for item in lxml.html.fromstring(html).iter(tag))
    assert len(chunks) > 2
    assert re.findall(r"Row (\d+)", rendered) == [str(n) for n in range(9000)]
