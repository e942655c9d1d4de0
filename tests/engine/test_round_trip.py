"""Random text and inline markup must render back to the same text, with the same emphasis."""

import random
from html import escape

import lxml.html
import pytest

from rendered import collapse_whitespace, render_markdown

TAGS = ["em", "strong", "code", "del", "sup", "a"]
PIECES = [
    *"\\`*_{}[]()<>#+-.!|~&;:=$%^\"'/é” «»。—€😀",
    *"** __ ~~ == %% [[ ]] 1. 2) &lt; <b> <!-- [^1] ![ ]( http: a@b.c #tag ``` --- >".split(),
    *" tide | word |слово|潮| 42 ".split("|"),
]
CONTEXTS = {
    "p": "<p>{}</p>",
    "h2": "<h2>{}</h2>",
    "li": "<ul><li>{}</li></ul><hr>",
    "blockquote": "<blockquote>{}</blockquote><hr>",
    "td": "<table><tr><th>Site<th>Day<tr><td>{}</td><th>x</table>",
}


def generate_inline_markup(rng, tags, is_code=False):
    """Code has no breaks: they make it a code block."""
    if not tags or rng.random() < 0.4:
        text = escape("".join(rng.choices(PIECES, k=rng.randint(1, 4))))
        return text + "<br>x" * (rng.random() < 0.05 and not is_code)
    tag = rng.choice(tags)
    inner = [] if tag == "code" else [other for other in tags if other != tag]
    count = rng.randint(1, 3)
    content = "".join(generate_inline_markup(rng, inner, tag == "code") for _ in range(count))
    return f'<a href="/a">{content}</a>' if tag == "a" else f"<{tag}>{content}</{tag}>"


def list_marked_letters(element, marks=frozenset()):
    """Each letter with its marks. Punctuation may move out of a mark to pair its delimiter."""
    marks = marks | ({element.tag} & set(TAGS))
    found = [(char, marks) for char in element.text or "" if char.isalnum()]
    for child in element:
        found += list_marked_letters(child, marks)
        found += [(char, marks) for char in child.tail or "" if char.isalnum()]
    return found


@pytest.mark.parametrize("context", CONTEXTS)
def test_random_markup_survives_the_round_trip(context, clip_html):
    rng = random.Random(context)
    tags = [tag for tag in TAGS if (context, tag) != ("h2", "strong")]  # A heading is bold already.
    lines = [
        "".join(generate_inline_markup(rng, tags) for _ in range(rng.randint(1, 4)))
        for _ in range(600)
    ]
    pages = [lxml.html.fromstring(f"<p>{line.replace('<br>', ' ')}</p>") for line in lines]
    shown = [
        (line, page) for line, page in zip(lines, pages, strict=True) if page.text_content().strip()
    ]
    body = "".join(CONTEXTS[context].format(line) for line, _ in shown)
    result = clip_html(f"<html><title>Tides</title><body>{body}", mode="page")

    written = render_markdown(result.markdown.replace("<br>", " <br>")).cssselect(
        "td:first-child" if context == "td" else context
    )
    for (line, page), element in zip(shown, written, strict=False):
        assert collapse_whitespace(element.text_content()) == collapse_whitespace(
            page.text_content()
        ), line
        assert list_marked_letters(element) == list_marked_letters(page), line
    assert len(written) == len(shown)


@pytest.mark.parametrize(
    "line",
    ["---<br>tide", "<em>about 42 ~</em>", '<a href="/a"><code>x]:y</code></a>'],
)
def test_rare_neighbors_survive_the_round_trip(line, clip_html):
    result = clip_html(f"<html><title>Tides</title><body><p>{line}</p>", mode="page")
    page = lxml.html.fromstring(f"<p>{line.replace('<br>', ' ')}</p>")
    assert result.get_text("p") == page.text_content()
