import pytest

from tests.extension.site import BODY, CLIPBOARD_SENTINEL, TITLE
from tools.browsers.processes import wait_until
from tools.e2e.page_driver import CLICK
from tools.e2e.pages import PROSE

COUNT_CLICKS = """["pointerdown", "mousedown", "mouseup", "click"].forEach((type) =>
  document.addEventListener(type, () => document.title = "clicked", true))"""


def wait_for_outline(page, selector):
    page.wait_until(f"""["top", "height", "left"].every((side) => Math.abs(
      $(".outline").getBoundingClientRect()[side] - $("{selector}").getBoundingClientRect()[side]
    ) < 1)""")


def start_picker(browser, url):
    page = browser.visit(url)
    browser.press("alt+l")
    page.wait_until("$('.backdrop')")
    return page


def get_body(note):
    return note.split(f"# {TITLE}\n\n")[1]


def test_click_copies_the_block_and_reopens_the_popup(browser, site):
    page = browser.visit(site.article_url)
    page.evaluate(COUNT_CLICKS)
    browser.open_popup().click("#pick")
    page.wait_until("$('.backdrop')")
    page.hover("#second a")
    wait_for_outline(page, "#second")
    assert page.get_text(".label") == "22 words"
    browser.stop_background()
    page.click("#second a")
    popup = browser.wait_for_popup()
    assert get_body(browser.wait_for_clipboard(TITLE)) == BODY.split("\n\n")[2] + "\n"
    assert page.evaluate("[document.title, document.URL, !!$('.backdrop')]") == [
        TITLE,
        site.article_url,
        False,
    ]
    assert popup.evaluate("$('#mode-element').checked")
    popup.click("#links")
    assert PROSE not in browser.wait_for_clipboard("The tide table gave")
    browser.close_popup()
    assert browser.open_popup().evaluate("$('#mode-article').checked")


def test_shift_click_adds_blocks_that_are_copied_whole_in_document_order(browser, site):
    page = start_picker(browser, site.article_url)
    for selector in ("footer", "#knot", "#dunlin", "#knot"):  # The second click takes it out.
        page.shift_click(selector)
    page.wait_for_text(".label", "2 blocks added")
    page.click("#lead")
    assert (
        get_body(browser.wait_for_clipboard(TITLE))
        == f"{PROSE}\n\n- Dunlin in the creek\n\nAll rights reserved\n"
    )
    browser.wait_for_popup()


def test_picker_is_operable_by_keyboard(browser, site):
    page = start_picker(browser, site.article_url)
    browser.press(*["Up"] * 6)
    wait_for_outline(page, "body")
    for keys, selector in [
        ("Left Down", "nav"),
        ("Right Down", "h1"),
        ("Right Right Right Right", "#birds"),
        ("Down Right", "#dunlin"),
        ("Up", "#birds"),
        ("Down", "#dunlin"),
        ("Left", "#curlew"),
        ("space", "#curlew"),
        ("Right", "#dunlin"),
        ("Right", "#knot"),
        ("Right", "#knot"),
    ]:
        browser.press(*keys.split())
        wait_for_outline(page, selector)
    browser.press("space", "Return")
    assert (
        get_body(browser.wait_for_clipboard(TITLE))
        == "- Curlew on the outer bank\n- Knot along the tideline\n"
    )
    browser.wait_for_popup()


def test_escape_leaves_the_page_and_clipboard_unchanged(browser, site):
    page = browser.visit(site.article_url)
    before = page.evaluate("document.documentElement.outerHTML")
    browser.press("alt+l", "alt+l")
    page.wait_until("$('.backdrop')")
    wait_until(
        lambda: browser.press("Escape") or not page.evaluate("!!$('.backdrop')"),
        "the picker to leave",
    )
    assert page.evaluate("document.documentElement.outerHTML") == before
    assert browser.display.get_clipboard() == CLIPBOARD_SENTINEL


@pytest.mark.parametrize(
    "inner",
    [
        "<div id='inner'><template shadowrootmode='open'><p>Deep inside words</p></template></div>",
        "<iframe id='inner' srcdoc='<p>Deep inside words</p>'></iframe>",
    ],
    ids=["shadow tree", "frame"],
)
def test_picker_copies_shadow_tree_and_frame_content(browser, site, inner):
    start_picker(browser, site.add_article("inner", TITLE, inner)).click("#inner")
    assert get_body(browser.wait_for_clipboard(TITLE)) == "Deep inside words\n"
    browser.wait_for_popup()


def test_wheel_scrolls_the_container_under_the_picker(browser, site):
    scroll_container = (
        f"<div id='box' style='height: 80px; overflow: auto'>{f'<p>{PROSE}</p>' * 9}</div>"
    )
    page = start_picker(browser, site.add_article("box", TITLE, scroll_container))
    page.hover("#box")
    browser.display.run_xdotool("click", 5)
    page.wait_until("$('#box').scrollTop > 0")
    assert page.evaluate("[scrollY, !!$('.backdrop')]") == [0, True]


def test_no_article_toast_starts_the_picker(browser, site):
    page = browser.visit(site.feed_url)
    browser.press("alt+k")
    page.click(".toast .pick")
    page.wait_until("$('.backdrop') && !$('.toast')")
    page.click("li:nth-child(3)")
    assert "Story 1" not in browser.wait_for_clipboard("Story 2 from along the coast")
    browser.wait_for_popup()


def test_enter_copies_only_the_added_blocks(browser, site):
    page = start_picker(browser, site.article_url)
    page.shift_click("#lead")
    page.shift_click("#knot")
    page.wait_for_text(".label", "2 blocks added")
    browser.display.run_xdotool("mousemove", 1100, 400)
    wait_for_outline(page, "body")
    browser.press("Return")
    assert get_body(browser.wait_for_clipboard(TITLE)) == f"{PROSE}\n\n- Knot along the tideline\n"
    browser.wait_for_popup()


def test_double_click_does_not_reach_the_page(browser, site):
    link = f"<p>See <a id='link' href='{site.feed_url}'>the latest stories</a>.</p>"
    url = site.add_article("double", TITLE, link)
    page = start_picker(browser, url)
    page.evaluate(COUNT_CLICKS)
    page.hover("#link")
    browser.display.run_xdotool(*CLICK, "sleep", "0.1", *CLICK)
    assert get_body(browser.wait_for_clipboard(TITLE)).startswith("See [the latest stories]")
    page.wait_until("!$('clean-web-clipper-ui')")
    assert page.evaluate("[document.title, document.URL]") == [TITLE, url]
    assert browser.wait_for_popup().evaluate("$('#mode-element').checked")


def test_outline_matches_the_block_on_a_zoomed_page(browser, site):
    page = start_picker(browser, site.add_article("zoom", TITLE, "<style>html{zoom:.8}</style>"))
    page.hover("#lead")
    wait_for_outline(page, "#lead")


def test_picker_started_from_the_address_bar_gets_the_keyboard(browser, site):
    page = browser.visit(site.article_url)
    browser.press("ctrl+l")
    page.wait_until("!document.hasFocus()")
    browser.press("alt+l")
    if browser.name == "chrome":  # It lets no extension take focus from the address bar.
        page.wait_for_text(".hints", "Esc")
        assert page.get_text(".hints") == "Escmove the keyboard to the page"
        browser.press("Escape")
    page.wait_until("document.hasFocus() && $('.backdrop')")
    assert "wider, narrower" in page.get_text(".hints")
    browser.press(*["Up"] * 6)
    wait_for_outline(page, "body")


def test_toggles_stay_available_when_they_empty_the_note(browser, site):
    image = "<img id='photo' src='/flats.jpg' width='400' height='200' style='display: block'>"
    start_picker(browser, site.add_article("photo", TITLE, image)).click("#photo")
    popup = browser.wait_for_popup()
    popup.click("#images")
    popup.wait_for_text("#error", "There is nothing here to clip.")
    browser.display.set_clipboard(CLIPBOARD_SENTINEL)
    popup.click("#images")
    assert "flats.jpg" in browser.wait_for_clipboard(TITLE)
