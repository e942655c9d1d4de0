"""Visibility is read in batches that share cached colors; each element keeps its own result."""

import pytest

ROW_COUNT = 700  # More elements than one batch holds.
HIDING_STYLES = [
    "opacity: 0.01",
    "position: absolute; left: -9999px",
    "font-size: 1px",
    "color: #111",
    "background: #ccc",
    "clip-path: inset(100%)",
    "display: none",
]


@pytest.mark.parametrize("style", HIDING_STYLES)
def test_long_dark_page_omits_only_the_hidden_one_of_identical_elements(style, clip_html):
    rows = "".join(
        f"<p>Plot {n} was counted at dawn. <span class='k' style=''>Tag{n}x</span></p>"
        for n in range(ROW_COUNT)
    )
    page = f"""<html><style>body {{ background: #111; color: #eee }} article {{ color: #ccc }}
        p:nth-of-type(101n) span {{ {style} }}</style><body><article><h1>Plots</h1>{rows}"""

    markdown = clip_html(page, mode="page").markdown

    omitted = [n for n in range(ROW_COUNT) if f"Tag{n}x" not in markdown]
    assert omitted == list(range(100, ROW_COUNT, 101))
