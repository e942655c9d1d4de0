"""An edit of the note outlives the popup, until Revert, navigation or closing the tab."""

import json

import pytest

from tests.extension.site import CLIPBOARD_SENTINEL, TITLE
from tools.e2e.page_driver import CLICK

HAS_DRAFT = "Object.keys(await chrome.storage.session.get()).length > 0"


def edit_and_click_the_page(browser):
    popup = browser.open_popup()
    popup.click("#view-source")
    popup.click("#source")
    popup.wait_until("document.activeElement.id == 'source'")
    browser.press("ctrl+End", *"Mine")
    note = browser.wait_for_clipboard("Mine")
    browser.display.run_xdotool("mousemove", 14, 700, *CLICK)
    popup.wait_until_closed()
    return note


def test_draft_is_restored_in_its_own_tab_until_revert(browser, site):
    page = browser.visit(site.article_url)
    edited_note = edit_and_click_the_page(browser)
    page.evaluate("location.hash = 'birds'")  # An anchor is on the same page.
    browser.stop_background()
    popup = browser.open_popup()
    assert popup.evaluate("$('#source').value") == edited_note == site.note + "Mine"
    assert browser.display.get_clipboard() == edited_note
    assert "edit restored" in popup.get_text("#status")
    assert popup.evaluate("$('#links').matches(':disabled')")
    browser.close_popup()

    browser.open_tab(site.article_url)
    assert browser.open_popup().evaluate("$('#source').value") == site.note
    browser.close_popup()
    browser.press("ctrl+w")
    browser.switch_to_tab("#birds")
    page.wait_until("document.hasFocus()")

    browser.open_popup().click("#revert")
    popup.wait_until(f"!({HAS_DRAFT})")
    popup.wait_until(f"$('#source').value == {json.dumps(site.note)}")


@pytest.mark.parametrize(
    "script",
    ["location.href = '/feed.html'", "history.pushState(null, '', '/other')", None],
    ids=["navigation", "in-app navigation", "closed tab"],
)
def test_draft_is_discarded_with_its_page(browser, site, script):
    page = browser.visit(site.article_url)
    edit_and_click_the_page(browser)
    assert browser.background.evaluate(HAS_DRAFT)
    browser.stop_background()
    if script:
        page.evaluate(f"setTimeout(() => {script})")
    else:
        browser.visit(site.feed_url)
    browser.background.wait_until(f"!({HAS_DRAFT})")


def test_draft_is_restored_with_its_mode_on_a_page_without_an_article(browser, site):
    browser.visit(site.feed_url)
    popup = browser.open_popup()
    popup.click("#mode-page")
    popup.click("#view-source")
    popup.fill("#source", TITLE)
    browser.wait_for_clipboard(TITLE)
    browser.close_popup()
    browser.display.set_clipboard(CLIPBOARD_SENTINEL)
    assert browser.open_popup().evaluate("$('#mode-page').checked")
    assert browser.wait_for_clipboard(TITLE) == TITLE


def test_edit_that_cannot_be_stored_is_reported(browser, site):
    browser.visit(site.article_url)
    popup = browser.open_popup()
    popup.evaluate("(chrome.storage.session.set = () => Promise.reject(new Error()), true)")
    popup.click("#view-source")
    popup.fill("#source", "Mine")
    popup.wait_for_text("#status", "the edit will not be kept")
    assert browser.display.get_clipboard() == "Mine"
