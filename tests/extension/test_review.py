"""Review's overlay, by real clicks and keys."""

from tests.extension.markers import chrome_only
from tests.extension.review_pages import (
    CLOSING,
    REMOVED,
    RESTORED,
    SITE_RULE,
    STORED_RULES,
    get_body,
    open_review,
    point_at,
    render_page,
    wait_for_outline,
)
from tests.extension.site import CLIPBOARD_SENTINEL
from tests.extension.toasts import watch_toasts
from tools.e2e.pages import PROSE
from tools.e2e.review_states import REPORT_DOUBTS

REVIEWED_BODY = f"{PROSE}\n\n{RESTORED}\n\n{CLOSING}\n"
HOSTILE_STYLE = """<style>html { zoom: 1.25 } body { transform: translateX(10px) }
div, span, clean-web-clipper-ui { position: static !important; opacity: .9 !important }
clean-web-clipper-ui, [popover], label, input { display: none !important }
article { height: 260px; overflow: auto } p { pointer-events: none }</style>"""
STRICT_POLICY = {
    "Content-Security-Policy": "default-src 'none'; style-src 'self';"
    " require-trusted-types-for 'script'"
}


def visit_page(browser, server, name="first", extra=""):
    return browser.visit(server.add_page(f"/{name}.html", render_page(f"The {name} count", extra)))


def test_mouse_restores_and_removes_blocks_and_the_site_remembers_both(browser, server):
    page = visit_page(browser, server)
    html = page.evaluate("document.body.outerHTML")
    open_review(browser)
    assert RESTORED not in browser.wait_for_clipboard(REMOVED)
    point_at(page, ".offer")
    page.wait_for_text(".reason", "Left out: ")
    page.click(".offer")
    page.wait_for_text(".reason", "Kept: your choice")
    page.click(".method")  # Its centre lies between its two paragraphs.
    wait_for_outline(page, ".method p", "excluded")
    page.click(".remember")
    page.wait_for_text(".notice", "+ p.offer - div.method")
    get_toast = watch_toasts(page)
    page.click(".copy")
    assert get_body(browser.wait_for_clipboard(RESTORED)) == REVIEWED_BODY
    assert get_toast().endswith("as reviewed · remembered for this site")
    assert page.evaluate("document.body.outerHTML") == html
    assert browser.background.evaluate(STORED_RULES) == [SITE_RULE]

    get_toast = watch_toasts(visit_page(browser, server, "second"))
    browser.press("alt+k")
    assert get_body(browser.wait_for_clipboard("The second count")) == REVIEWED_BODY
    assert get_toast().endswith("words · site rule applied")
    browser.open_popup().wait_for_text("#status", "site rule applied")


def test_keyboard_alone_goes_from_the_toast_to_a_remembered_review(browser, server):
    page = visit_page(browser, server)
    browser.background.evaluate(REPORT_DOUBTS)
    browser.press("alt+k")
    page.wait_for_text(".toast", "2 paragraphs may be missing")
    browser.stop_background()
    browser.press("Tab", "Return")
    wait_for_outline(page, "#lead")
    browser.press("n")
    wait_for_outline(page, ".offer")
    browser.press("space", "Right", "Right", "Up")
    wait_for_outline(page, ".method")
    assert page.get_text(".reason") == "Kept: 2 · Left out: 0"
    browser.press("space", "Tab", "space", "Return")
    assert get_body(browser.wait_for_clipboard(RESTORED)) == REVIEWED_BODY
    assert browser.background.evaluate(STORED_RULES) == [SITE_RULE]


def test_toggling_twice_gives_the_original_bytes_and_escape_changes_nothing(browser, server):
    page = visit_page(browser, server)
    html = page.evaluate("document.documentElement.outerHTML")
    open_review(browser)
    original_note = browser.wait_for_clipboard(REMOVED)
    browser.display.set_clipboard(CLIPBOARD_SENTINEL)
    browser.press("Up", "space", "Return")
    page.wait_for_text(".notice", "Nothing is kept")
    browser.press("Escape")
    page.wait_until("!$('clean-web-clipper-ui')")
    assert page.evaluate("document.documentElement.outerHTML") == html
    assert browser.display.get_clipboard() == CLIPBOARD_SENTINEL

    open_review(browser)
    browser.display.set_clipboard(CLIPBOARD_SENTINEL)
    browser.press("Left", "space")
    page.wait_for_text(".notice", "This block cannot be changed")  # The title.
    # The article, which has kept and excluded blocks, is toggled twice around an inner choice.
    browser.press("Right", "space", "Up", "space", "space", "Down", "space", "Return")
    assert browser.wait_for_clipboard(REMOVED) == original_note


def test_choices_last_for_the_page_and_go_into_a_report_only_on_request(browser, server):
    page = visit_page(browser, server)
    open_review(browser).click(".offer")
    page.click("#lead + * + * + p")
    page.click(".remember")
    page.wait_for_text(".notice", "+ p.offer 1 change applies to this page only")
    page.click(".remember")
    browser.press("Return")
    note = browser.wait_for_clipboard(RESTORED)
    assert CLOSING not in note and browser.background.evaluate(STORED_RULES) == []
    browser.display.set_clipboard(CLIPBOARD_SENTINEL)
    popup = browser.open_popup()
    assert browser.wait_for_clipboard(RESTORED) == note
    popup.click("#report-link")
    popup.wait_until("$('#report-selectors')?.value == '+ p.offer'")
    popup.click("#report-send")
    assert browser.wait_for_clipboard("url: ").endswith("result: ok\n")
    popup.click("#report-attach")
    popup.fill("#report-selectors", "+ .offer")
    popup.click("#report-send")
    assert browser.wait_for_clipboard("selectors").endswith("result: ok\nselectors: + .offer\n")


def test_outlines_follow_blocks_under_hostile_css_strict_csp_zoom_and_scrolling(browser, server):
    style = HOSTILE_STYLE.removeprefix("<style>").removesuffix("</style>")
    server.add_page("/hostile.css", style, {"Content-Type": "text/css"})
    html = render_page("A hostile page") + "<link rel='stylesheet' href='/hostile.css'>"
    page = browser.visit(server.add_page("/hostile.html", html, STRICT_POLICY))
    assert page.evaluate("$('article').scrollHeight > $('article').clientHeight")
    open_review(browser)
    wait_for_outline(page, "#lead", "kept")
    assert page.evaluate("getComputedStyle($('.kept')).outlineStyle") == "solid"
    page.wait_until("""[...$(".outlines").children].every((outline) =>
      outline.getBoundingClientRect().bottom <= $("article").getBoundingClientRect().bottom + 1)""")
    page.hover("#lead")
    browser.display.run_xdotool("click", 5)
    page.wait_until("$('article').scrollTop > 0")
    page.click("article > p:last-child")
    wait_for_outline(page, "article > p:last-child", "excluded")
    browser.display.set_clipboard(CLIPBOARD_SENTINEL)
    page.click(".copy")
    assert CLOSING not in browser.wait_for_clipboard(REMOVED)


def test_blocks_in_shadow_trees_frames_and_bare_text_can_be_toggled(browser, server):
    texts = [f"The {n} party walked the outer bank and came back before the tide." for n in "ABCD"]
    extra = f"""<div id="host"><template shadowrootmode="open"><p>{texts[0]}</p></template></div>
<iframe width="600" height="50" srcdoc="<p>{texts[1]}</p>"></iframe>
<div><img src="/boat.png" width="300" height="20" alt="Boat"> <b id="bare">{texts[2]}</b>
<p>{texts[3]}</p></div>"""
    page = visit_page(browser, server, "nested", extra)
    open_review(browser)
    expected = browser.wait_for_clipboard(texts[3])
    assert all(text in expected for text in texts)
    browser.display.set_clipboard(CLIPBOARD_SENTINEL)
    page.click(".move")
    page.hover("#bare")  # Scroll first, since the outlines follow a frame later.
    for selector in ("#host", "iframe", "#bare"):
        page.click(selector)
    browser.press("Return")
    assert browser.wait_for_clipboard(texts[3]).endswith(f"{CLOSING}\n\n{texts[3]}\n")


def test_private_window_applies_a_site_rule_and_offers_to_store_none(install, server):
    browser = install()
    browser.store_settings({"site_rules": [SITE_RULE]})
    browser.open_private_window(server.add_page("/private.html", render_page("A private count")))
    try:
        page = open_review(browser)
        assert get_body(browser.wait_for_clipboard(RESTORED)) == REVIEWED_BODY
        assert page.evaluate("[!!$('.copy'), !!$('.remember')]") == [True, False]
    finally:
        browser.close_private_window()


@chrome_only
def test_restoring_one_of_several_blocks_narrows_the_selector_that_excluded_them(browser, server):
    browser.store_settings(
        {"site_rules": [SITE_RULE | {"exclude_selectors": [".method p, #lead"]}]}
    )
    visit_page(browser, server)
    point_at(open_review(browser), ".method p")
    browser.press("Up", "space", "Tab", "space", "Return")
    body = get_body(browser.wait_for_clipboard(REMOVED))
    assert PROSE not in body
    visit_page(browser, server, "second")
    browser.press("alt+k")
    assert get_body(browser.wait_for_clipboard("The second count")) == body


@chrome_only
def test_restoring_a_block_replaces_the_selector_that_excluded_it(browser, server):
    browser.store_settings({"site_rules": [SITE_RULE]})
    page = visit_page(browser, server)
    point_at(open_review(browser), ".method p")
    page.wait_for_text(".reason", "Left out: your rule for this site")
    browser.press("Up", "space", "Tab", "space", "Return")
    browser.wait_for_clipboard(REMOVED)
    assert browser.background.evaluate(STORED_RULES) == [
        SITE_RULE | {"include_selectors": ["p.offer", "div.method"], "exclude_selectors": []}
    ]


SELECTOR_CASES = [
    ('<div class="css-1x9k2qa Promo_card__a7Qx2 mt-4">{}</div>', 'div[class*="Promo_card__"]'),
    (
        '<div class="bdVaJa" id="post-1234" data-testid="teaser">{}</div>',
        'div[data-testid="teaser"]',
    ),
    ('<div id="walking-the-bank" class="tip"><h2>Walking the bank</h2>{}</div>', "div.tip"),
    ('<div class="extras">{}{}</div>', "div.extras > p:nth-of-type(2)"),
]


@chrome_only
def test_selectors_use_stable_names_and_no_page_text(browser, server):
    paragraph = "<p>Party {} walked the outer bank and came back well before the tide did.</p>"
    extra = "".join(
        html.format(paragraph.format(index), paragraph.format(index + 10))
        for index, (html, _) in enumerate(SELECTOR_CASES)
    )
    page = visit_page(browser, server, "names", extra)
    open_review(browser).click(".remember")
    page.hover(".method + p")
    browser.press(*"Right space Right space Right Up space Right Right space".split())
    page.wait_for_text(".notice", " ".join(f"- {selector}" for _, selector in SELECTOR_CASES))
