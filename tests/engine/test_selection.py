"""Selections, picked elements and whole pages keep their structure and trim nothing."""

import pytest


def select_range(start, end):
    """A script that selects from `start` to `end`, each a (selector, offset in its first text)."""
    return f"""
        const text = selector => document.createTreeWalker(
            document.querySelector(selector), NodeFilter.SHOW_TEXT).nextNode();
        getSelection().setBaseAndExtent(
            text({start[0]!r}), {start[1]}, text({end[0]!r}), {end[1]})"""


STEPS = """<ol><li id="a">Wade out</li><li id="b">Count the <b>knots</b></li>
<li id="c">Walk back</li></ol>"""
TABLE = """<table><tr><th>Site<th>Birds<tr><td id="a">Wall<td>4<tr><td>Spit<td id="b">17
<tr><td>Creek<td>9</table>"""
CODE = """<pre><code class="language-py"><span>first()</span>
<span id="a">if low:</span>
    <span id="b">walk(out)</span></code></pre>"""
CITING = """<p id="a">The wall is old.<sup><a href="#fn1">1</a></sup><span id="b">
It leaks.</span></p><ol><li id="fn1">See the <i>charter</i>.</li></ol>"""


@pytest.mark.parametrize(
    ("html", "start", "end", "content"),
    [
        ('<p id="a">Low water at noon</p>', ("#a", 4), ("#a", 12), "water at"),
        (STEPS, ("#b", 6), ("#c", 4), "2. the **knots**\n3. Walk"),
        (STEPS, ("#c", 0), ("#c", 9), "Walk back"),
        (TABLE, ("#a", 0), ("#b", 2), "| | |\n| --- | --- |\n| Wall | 4 |\n| Spit | 17 |"),
        (CODE, ("#a", 0), ("#b", 4), "```py\nif low:\n    walk\n```"),
        (CITING, ("#a", 4), ("#b", 10), "wall is old.[^1] It leaks.\n\n[^1]: See the *charter*."),
        ('<p><a href="/t"><i id="a">tide table</i></a></p>', ("#a", 0), ("#a", 4), "*tide*"),
    ],
)
def test_selection_keeps_its_structure(clip_html, html, start, end, content):
    result = clip_html(html, setup=select_range(start, end), mode="selection")
    assert result.content == content
    assert result.title == "Field notes from the estuary"


def test_nothing_selected_is_no_article(clip_html):
    assert clip_html("<p>Mud.</p>", mode="selection").status == "no_article"


def test_selection_in_a_text_field_stays_text(clip_html):
    setup = """const field = document.querySelector("textarea");
        field.focus(); field.setSelectionRange(2, 17)"""
    result = clip_html(
        "<textarea>a *low*\ntide\n\n# x yes</textarea>", setup=setup, mode="selection"
    )
    assert result.content == "\\*low\\*  \ntide\n\n\\# x"


def test_picked_items_share_a_list(clip_html):
    assert (
        clip_html(STEPS, mode="element", elements="#a, #b").content
        == "1. Wade out\n2. Count the **knots**"
    )


def test_picked_menu_is_kept(clip_html):
    assert clip_html("", mode="element", elements="nav").get_text("p") == "Home Blog About"


def test_whole_page_keeps_all_that_is_visible(clip_html):
    text = clip_html("<p hidden>Draft.</p><button>Share</button>", mode="page").get_text()
    assert "Home Blog About" in text and "Share" in text and "Privacy Terms" in text
    assert "Draft" not in text


def test_selection_is_clipped_from_a_page_too_large_to_clip_whole(clip_html):
    setup = "document.body.insertAdjacentHTML('beforeend', '<!---->'.repeat(1_000_001));"
    html = '<p id="a">Low water</p>'
    assert clip_html(html, setup=setup).status == "too_large"
    assert (
        clip_html(html, setup=setup + select_range(("#a", 0), ("#a", 3)), mode="selection").content
        == "Low"
    )


FIGURE = """<p>See the <a href="/map">map</a>.<sup><a href="#n">1</a></sup></p>
<figure><img src="/wall.jpg" width="800" height="500"><figcaption>The wall.</figcaption></figure>
<ol><li id="n">It is out of date.</li></ol>"""


def test_links_off_keeps_their_text_and_the_footnotes(clip_html):
    content = clip_html(FIGURE, links=False).content
    assert "See the map.[^1]" in content and "[^1]: It is out of date." in content


def test_images_off_keeps_the_captions(clip_html):
    content = clip_html(FIGURE, images=False).content
    assert "The wall." in content and "wall.jpg" not in content


@pytest.mark.parametrize("name", ["parentNode", "nextSibling", "contains", "closest", "matches"])
def test_selection_in_a_form_with_a_field_named_like_a_member(clip_html, name):
    form = f'<form><input name="{name}"><b id="a">Low</b> <i id="b">water</i></form><p hidden>x</p>'
    result = clip_html(form, setup=select_range(("#a", 0), ("#b", 5)), mode="selection")
    assert result.content == "**Low** *water*"


def test_selection_in_a_link_of_a_drawing(clip_html):
    drawing = '<svg><text y="20"><a id="a" href="/x">Low water</a></text></svg>'
    assert (
        clip_html(drawing, setup=select_range(("#a", 0), ("#a", 3)), mode="selection").content
        == "Low"
    )


SPANNED_TABLE = """<table><tr><th>Site<th>Species<th>Count
<tr><td rowspan="2">North<td id="a">Dunlin<td>410<tr><td id="b">Knot<td>95
<tr><td>South<td>Curlew<td id="c">17</table>"""


@pytest.mark.parametrize(
    ("start", "expected_rows"),
    [
        ("#a", [["", "Dunlin", "410"], ["", "Knot", "95"], ["South", "Curlew", "17"]]),
        ("#b", [["", "Knot", "95"], ["South", "Curlew", "17"]]),
    ],
)
def test_selected_values_stay_in_their_columns(clip_html, start, expected_rows):
    result = clip_html(SPANNED_TABLE, setup=select_range((start, 0), ("#c", 2)), mode="selection")
    assert [
        [cell.text_content() for cell in row] for row in result.select("tbody tr")
    ] == expected_rows


ITEMS = '<li>Wade<li id="a">Count<li id="b" {}>Ring<li>Weigh<li id="c">Release'


@pytest.mark.parametrize(
    ("html", "content"),
    [
        (f"<ol reversed>{ITEMS.format('')}</ol>", "4. Count\n\n3) Ring"),
        (f"<ol start=7>{ITEMS.format('value=20')}</ol>", "8. Count\n\n20) Ring"),
        (f"<ol type=a>{ITEMS.format('')}</ol>", "- b. Count\n- c. Ring"),
    ],
)
def test_selected_items_keep_their_numbers(clip_html, html, content):
    assert (
        clip_html(html, setup=select_range(("#a", 0), ("#b", 4)), mode="selection").content
        == content
    )


def test_picked_items_that_are_not_adjacent_keep_their_numbers(clip_html):
    result = clip_html(f"<ol>{ITEMS.format('')}</ol>", mode="element", elements="#a, #c")
    assert result.content == "2. Count\n\n5) Release"


@pytest.mark.parametrize(
    "options",
    [
        {"mode": "element", "elements": "article"},
        {"mode": "element", "elements": "h1"},
        {"mode": "selection", "setup": select_range(("h1", 0), ("#a", 3))},
    ],
)
def test_headline_in_the_clipped_part_appears_once(clip_html, options):
    result = clip_html('<p id="a">Mud.</p>', **options)
    assert [h1.text_content() for h1 in result.select("h1, h2")] == ["Field notes from the estuary"]
    assert result.has_headline


def test_part_of_the_headline_stays_in_the_selection(clip_html):
    result = clip_html("", setup=select_range(("h1", 6), ("h1", 11)), mode="selection")
    assert "notes" in result.content and not result.has_headline


def test_masked_selection_shows_only_dots(clip_html):
    html = '<p id="a" style="-webkit-text-security: disc">k9f3a77c1</p>'
    assert (
        clip_html(html, setup=select_range(("#a", 0), ("#a", 9)), mode="selection").content
        == "••••••••"
    )


@pytest.mark.parametrize(
    ("text", "expected"),
    [("tide", 1), ("low tide", 2), ("count(birds);", 2), ("น้ำลงตอนเที่ยง", 2), ("—", 0)],
)
def test_selected_words_are_counted_without_relying_on_spaces(
    clip_html, call_engine, text, expected
):
    clip_html(f'<p id="a">{text}</p>', setup=select_range(("#a", 0), ("#a", len(text))))
    assert call_engine("engine.selectedWords(document)") == expected


@pytest.mark.parametrize(
    "html",
    [
        "<p><i class='pick'>Privacy</i> | <span class='pick'>Terms</span></p>",
        "<p><span><i class='pick'>Privacy</i>, </span><span><u class='pick'>Terms</u></span></p>",
    ],
    ids=["siblings", "adjacent parents"],
)
def test_picked_inline_elements_are_separated(clip_html, html):
    assert clip_html(html, mode="element", elements=".pick").get_text("p") == "Privacy Terms"
