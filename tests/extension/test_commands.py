"""Each entry point, triggered by real input and checked on the system clipboard."""

import re

import pytest

from tests.extension.markers import chrome_only
from tests.extension.site import BODY, CLIPBOARD_SENTINEL, TITLE
from tests.extension.toasts import watch_toasts
from tools.e2e.page_driver import CLICK
from tools.e2e.pages import PDF, PROSE, render_document


def click_toolbar_button(browser):
    browser.hover_toolbar_button()
    browser.display.run_xdotool(*CLICK)


GESTURES = {
    "toolbar": click_toolbar_button,
    "popup key": lambda browser: browser.press("alt+m"),
    "shortcut": lambda browser: browser.press("alt+k"),
    "menu": lambda browser: browser.clip_by_menu("#lead"),
}


@pytest.mark.parametrize("is_stopped", [False, True], ids=["running", "stopped"])
@pytest.mark.parametrize("gesture", GESTURES)
def test_every_entry_point_copies_the_same_note(browser, site, gesture, is_stopped):
    browser.visit(site.article_url)
    if is_stopped:
        browser.stop_background()
    GESTURES[gesture](browser)
    assert browser.wait_for_clipboard(TITLE) == site.note
    if gesture in ("toolbar", "popup key"):
        browser.wait_for_popup()


def test_shortcut_copies_a_selection_of_more_than_one_word(browser, site):
    page = browser.visit(site.article_url)
    page.select("#word")
    browser.press("alt+k")
    assert browser.wait_for_clipboard(TITLE) == site.note
    browser.display.set_clipboard(CLIPBOARD_SENTINEL)
    page.select("#lead")
    browser.press("alt+k")
    assert browser.wait_for_clipboard(PROSE) == f"{site.front_matter}# {TITLE}\n\n{PROSE}\n"


def test_menu_copies_a_single_selected_word(browser, site):
    browser.store_settings({"front_matter": False})
    browser.visit(site.article_url).select("#word")
    browser.clip_by_menu("#word")
    assert browser.wait_for_clipboard("both") == "both\n"


def clip_inaccessible_frame(browser, site, text, is_sandboxed):
    """Select all text in a frame that the engine cannot read, and clip it from the menu."""
    browser.store_settings({"front_matter": False})
    inner = site.server.add_page(
        "/inner.html",
        f"""<body style="margin: 0; font: 40px/150px monospace; overflow: hidden">{text}<script>
        onmessage = () => {{ focus(); getSelection().selectAllChildren(document.body);
                             parent.postMessage("", "*") }}</script>""",
    )
    source = inner if is_sandboxed else inner.replace("127.0.0.1", "localhost")
    sandbox = "sandbox='allow-scripts'" if is_sandboxed else ""
    frame = f"""<iframe src="{source}" {sandbox} width="500" height="150"></iframe>
      <script>onmessage = () => document.title = "selected"</script>"""
    page = browser.visit(site.add_article("outer", "Outer page", frame))
    page.evaluate("frames[0].postMessage('', '*')")
    page.wait_until("document.title == 'selected'")
    get_toast = watch_toasts(page)
    browser.clip_by_menu("iframe")
    return get_toast()


@pytest.mark.parametrize("is_sandboxed", [False, True], ids=["cross-origin", "sandbox"])
def test_menu_copies_a_selection_in_an_inaccessible_frame_as_text(browser, site, is_sandboxed):
    toast = clip_inaccessible_frame(browser, site, "*Tides* from afar", is_sandboxed)
    assert toast == "Copied selection · 3 words · no front matter"
    assert browser.wait_for_clipboard("afar") == "\\*Tides\\* from afar\n"


def test_long_selection_in_an_inaccessible_frame_is_whole_or_reported_truncated(browser, site):
    toast = clip_inaccessible_frame(browser, site, "mud " * 9000 + "THE END", False)
    is_truncated = "THE END" not in browser.wait_for_clipboard("mud mud")
    assert is_truncated == ("the end is missing" in toast) == (browser.name == "firefox")


def test_selection_keeps_its_structure_and_referenced_footnote(browser, site):
    browser.store_settings({"front_matter": False})
    body = """<pre><code class="language-python">skipped = 0\n<span id="from">depth = 3</span>
</code></pre><p>Counted<sup><a href="#fn1" role="doc-noteref">1</a></sup> by hand.</p>
      <table><tr><th>Bird<th>Count<tr><td>Knot<td id="to">40<tr><td>Dunlin<td>90</table>
      <section role="doc-endnotes"><ol><li id="fn1">Twice.</li></ol></section>"""
    page = browser.visit(site.add_article("structure", "Structure", body))
    page.evaluate("getSelection().setBaseAndExtent($('#from'), 0, $('#to'), 1)")
    browser.press("alt+k")
    note = browser.wait_for_clipboard("Knot")
    assert note.startswith("```python\ndepth = 3\n```\n\nCounted[^1] by hand.\n\n| Bird")
    assert re.search(r"\| Knot +\| 40 +\|\n\n\[\^1\]: Twice.\n$", note)


def test_article_in_a_same_origin_frame_is_clipped(browser, site):
    frame = f"<iframe src='{site.article_url}' width='900' height='600'></iframe>"
    browser.visit(site.server.add_page("/reader.html", render_document(TITLE, frame)))
    browser.press("alt+k")
    assert browser.wait_for_clipboard(TITLE).endswith(BODY)


def test_mathml_without_tex_loads_the_converter(browser, site):
    formula = "<math><mfrac><mi>a</mi><mi>b</mi></mfrac></math>"
    browser.visit(
        site.add_article("math", "Ratios", f"<p>The ratio {formula} stayed the same all day.</p>")
    )
    browser.press("alt+k")
    assert "The ratio $\\frac{a}{b}$ stayed" in browser.wait_for_clipboard("Ratios")


@pytest.mark.parametrize("kind", ["browser page", "pdf"])
def test_restricted_page_shows_the_reason(browser, site, kind):
    internal_url = {"chrome": "chrome://version", "firefox": "about:support"}[browser.name]
    reason = "This is a PDF." if kind == "pdf" else "The browser does not let extensions read this"
    browser.visit(site.server.add_page("/paper.pdf", PDF) if kind == "pdf" else internal_url)
    assert browser.open_popup().get_text("#error").startswith(reason)
    assert browser.display.get_clipboard() == CLIPBOARD_SENTINEL


def test_menu_and_shortcuts_work_after_a_browser_restart(browser, site):
    # Firefox restores this tab, and must not write its old field values to the settings.
    browser.visit("/pages/options.html").wait_until("$('#sample').textContent")
    browser.store_settings({"format": 1, "file_name": "Stored {{title}}"})
    browser.restart()
    for trigger in GESTURES.values():
        browser.display.set_clipboard(CLIPBOARD_SENTINEL)
        browser.visit(site.article_url)
        trigger(browser)
        assert browser.wait_for_clipboard(TITLE) == site.note
        browser.close_popup()
    browser.visit(site.article_url)
    browser.press("alt+j")
    assert browser.wait_for_file(f"Stored {TITLE}.md") == site.note.encode()
    browser.press("alt+l")
    browser.page.wait_until("$('.backdrop')")


def test_menu_keeps_the_paragraphs_of_a_cross_origin_selection(browser, site):
    paragraphs = "<p style='margin: 0'>The tide turns at noon.<p>So we leave early."
    clip_inaccessible_frame(browser, site, paragraphs, False)
    assert browser.wait_for_clipboard("early") == "The tide turns at noon.\n\nSo we leave early.\n"


@chrome_only
def test_url_with_credentials_is_named_as_a_cause_of_denied_access(browser, site):
    browser.visit(site.article_url.replace("//", "//user:password@"))
    assert "user name and password" in browser.open_popup().get_text("#error")
    assert browser.display.get_clipboard() == CLIPBOARD_SENTINEL


@pytest.mark.parametrize(
    "text", ["items.map(toRow).join(sep);", "น้ำขึ้นช้าลงทุกวัน"], ids=["code", "Thai"]
)
def test_shortcut_copies_a_selection_of_several_words_without_spaces(browser, site, text):
    browser.visit(site.add_article("unspaced", "Unspaced", f"<p id='text'>{text}</p>"))
    browser.page.select("#text")
    browser.press("alt+k")
    assert browser.wait_for_clipboard("Unspaced").endswith(f"# Unspaced\n\n{text}\n")
