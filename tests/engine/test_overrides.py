"""The user's include and exclude choices, and the list of blocks that Review shows."""

import pytest

BOXES = """<div class="promo"><p id="offer">Subscribe to our newsletter</p>
<button>Subscribe</button></div>
<div id="method">
<p id="first">Each flock is counted twice, by <i>two observers</i> who stand apart.</p>
<p id="second">The lower of the two figures is the one that goes into the seasonal record.</p>
</div>"""
TOGGLE = """(() => {{
    const blocks = engine.review(document, {{}});
    const block = blocks.find(block => block.target.textContent.includes({text!r}));
    const option = block.disposition === "kept" ? "exclude_nodes" : "include_nodes";
    return engine.clip(document, {{[option]: [block.target]}}).content;
}})()"""


def test_included_block_is_converted_in_page_order(clip_html):
    assert "Subscribe" not in clip_html(BOXES).content
    result = clip_html(BOXES, include_selectors=["#offer"])
    assert "correction.\n\nSubscribe to our newsletter\n\nEach flock" in result.content
    assert result.override_count == 1


def test_excluded_box_changes_nothing_else(clip_html):
    lines = clip_html(BOXES).content.split("\n\n")
    expected = [line for line in lines if not line.startswith(("Each flock", "The lower"))]
    assert clip_html(BOXES, exclude_selectors=["#method"]).content.split("\n\n") == expected


def test_innermost_match_decides(clip_html):
    result = clip_html(BOXES, exclude_selectors=["#method", "i"], include_selectors=["#first"])
    assert "Each flock is counted twice, by who stand apart." in result.content
    assert "The lower" not in result.content


def test_node_override_takes_precedence_over_selector(clip_html):
    assert (
        "The lower"
        in clip_html(BOXES, exclude_selectors=["#second"], include_nodes="#second").content
    )


def test_selector_without_a_match_is_ignored(clip_html):
    result = clip_html(BOXES, exclude_selectors=[".absent"])
    assert (result.content, result.override_count) == (clip_html(BOXES).content, 0)


@pytest.mark.parametrize(
    ("selector", "expected"), [("footer", "Privacy Terms"), ("footer a + a", "Terms")]
)
def test_part_of_a_skipped_landmark_can_be_included(clip_html, selector, expected):
    html = "<p>Counts follow.</p>"
    result = clip_html(html, include_selectors=[selector])
    assert result.content.startswith(clip_html(html).content)
    assert result.get_text("p:last-child").endswith(expected)


def test_included_box_keeps_its_hidden_text_out(clip_html):
    result = clip_html(
        '<div id="box"><p>Shown.</p><p hidden>Draft.</p></div>', include_selectors=["#box"]
    )
    assert "Shown." in result.content and "Draft" not in result.content


def test_footnotes_are_renumbered_after_an_exclusion(clip_html):
    html = """<p id="a">The wall is old.<sup><a href="#n1">1</a></sup></p>
        <p>It leaks in two places.<sup><a href="#n2">2</a></sup></p>
        <ol><li id="n1">See the charter.</li><li id="n2">Since the flood.</li></ol>"""
    content = clip_html(html, exclude_selectors=["#a"]).content
    assert "two places.[^1]" in content and "[^1]: Since the flood." in content


def test_invalid_selector_is_an_error_that_names_it(clip_html):
    with pytest.raises(RuntimeError, match=r"Invalid CSS selector: p\[\["):
        clip_html(BOXES, include_selectors=["p[["])


def test_review_block_of_bare_text_toggles_only_that_text(clip_html, call_engine):
    html = "<div>Bare words stand first in this box.<p>A paragraph stands second in it.</p></div>"
    expected = clip_html(html).content.replace("Bare words stand first in this box.\n\n", "")
    assert call_engine(TOGGLE.format(text="Bare words")) == expected


def test_review_lists_each_visible_block_with_its_rule(clip_html, call_engine):
    clip_html(BOXES + "<p hidden>Draft.</p>")
    rows = call_engine(
        "engine.review(document).map(b => [b.target.textContent.slice(0, 9), b.disposition,"
        " b.rule_id])"
    )
    assert rows[:2] == [["Home Blog", "excluded", "site_landmark"], ["Field not", "moved", "title"]]
    assert ["Each floc", "kept", ""] in rows
    assert all((rule_id == "") == (disposition == "kept") for _, disposition, rule_id in rows)
    assert "Draft." not in [text for text, _, _ in rows]
