"""The commands "Copy as quotation" and "Copy as link"."""

import re
from urllib.parse import unquote

from tests.extension.markers import chrome_only
from tests.extension.site import CLIPBOARD_SENTINEL, TITLE
from tools.e2e.browser_driver import BLANK_TEMPLATE

PASSAGE = """<div style="height: 4000px"></div><meta name="author" content="Ann Lee">
<div id="passage"><p>The <b>ebb</b> (at dawn) was slow.</p><p>Then it turned.</p></div>"""


def test_quotation_has_an_attribution_whose_link_scrolls_to_it(browser, site):
    browser.store_settings({"front_matter": False})
    url = site.add_article("ebb", "Ebb", PASSAGE)
    browser.visit(url).select("#passage")
    browser.clip_by_menu("#passage b", 1)
    quotation = browser.wait_for_clipboard("ebb")
    link = re.search(r"\]\((.*)\)", quotation)[1]
    assert link.startswith(f"{url}#:~:text=")
    assert [line.rstrip() for line in quotation.splitlines()] == [
        *["> The **ebb** (at dawn) was slow.", ">", "> Then it turned.", ">"],
        f"> — Ann Lee, [Ebb]({link})",
    ]
    browser.visit(link).wait_until(
        "scrollY > 3000 && $('#passage').getBoundingClientRect().top < innerHeight"
    )


@chrome_only
def test_quotation_needs_a_selection_and_can_be_appended_in_obsidian(browser, site):
    fields = {"id": "quotation", "body": "{{selection}}", "behavior": "append-daily"}
    browser.store_settings({"quotation_template": BLANK_TEMPLATE | fields, "silent": True})
    browser.assign_shortcut("quote", "Alt+Q")
    page = browser.visit(site.article_url)
    browser.press("alt+q")
    page.wait_for_text(".toast .message", "Select the text to quote first.")
    assert browser.display.get_clipboard() == CLIPBOARD_SENTINEL
    page.select("#knot")
    browser.press("alt+q")
    action, content = unquote(browser.wait_for_obsidian_uri()).split("&content=")
    assert action == "obsidian://daily?append=true&silent=true"
    assert "Knot along the tideline" in content and content == browser.display.get_clipboard()
    browser.assign_shortcut("quote", "")


def test_link_is_copied_with_and_without_an_article(browser, site):
    browser.assign_shortcut("link", "Alt+U")
    browser.visit(site.article_url + "?utm_source=mail")
    browser.press("alt+u")
    assert browser.wait_for_clipboard(TITLE) == f"[{TITLE}]({site.article_url})"
    browser.visit(site.feed_url)
    browser.open_popup().click("#copy-link")
    assert re.fullmatch(rf"\[.+\]\({site.feed_url}\)", browser.wait_for_clipboard("feed"))
    browser.close_popup()
    browser.assign_shortcut("link", "")


def test_bare_selection_with_the_headline_has_the_title_once(browser, site):
    browser.store_settings({"front_matter": False})
    browser.visit(site.article_url).select("article")
    browser.press("alt+k")
    note = browser.wait_for_clipboard("Curlew")
    assert note.startswith(f"# {TITLE}\n\n") and note.count(TITLE) == 1
