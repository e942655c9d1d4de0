"""Stored site rules: where they apply, and their section of the options page."""

from tests.extension.markers import chrome_only
from tests.extension.review_pages import REMOVED, RESTORED, SITE_RULE, STORED_RULES, render_page
from tools.e2e.browser_driver import ALL_SITES


def test_options_page_lists_edits_deletes_and_restores_a_rule(browser):
    page = browser.visit("/pages/options.html")
    page.wait_for_text("#site-rules", "None yet.")
    browser.store_settings({"site_rules": [SITE_RULE]})
    page.wait_for_text(".site-rule h3", "127.0.0.1")
    page.fill(".site-rule .exclude", "div.method\np")  # A valid prefix is saved, then rolled back.
    page.wait_for_text(".site-rule .message", "Saved")
    browser.type_text("[[")
    page.wait_for_text(".site-rule .message", "Not saved. This is not a CSS selector: p[[")
    assert page.evaluate(STORED_RULES) == [SITE_RULE]
    page.fill(".site-rule .exclude", "div.method\n\n aside ")
    page.wait_for_text(".site-rule .message", "Saved")
    edited_rule = SITE_RULE | {"exclude_selectors": ["div.method", "aside"]}
    assert page.evaluate(STORED_RULES) == [edited_rule]
    for message, expected in [("Deleted", []), ("Saved", [edited_rule])]:
        page.click(".site-rule button")
        page.wait_for_text(".site-rule .message", message)
        assert page.evaluate(STORED_RULES) == expected

    other_rule = SITE_RULE | {"host": "example.com"}
    browser.store_settings({"site_rules": [other_rule, edited_rule]})
    page.wait_for_text("#site-rule-list", "example.com")
    page.evaluate("(chrome.storage.local.get = () => Promise.reject(new Error()), true)")
    page.click(".site-rule button")
    page.wait_until("$('.site-rule .message.invalid')")
    assert browser.background.evaluate(STORED_RULES) == [other_rule, edited_rule]


@chrome_only
def test_damaged_foreign_unmatched_and_invalid_selectors_are_ignored(browser, server):
    unusable = {"include_selectors": ["p[["], "exclude_selectors": [".absent"]}
    rules = [None, {"host": "127.0.0.1"}, SITE_RULE | {"host": "example.com"}, SITE_RULE | unusable]
    browser.store_settings({"site_rules": rules})
    browser.visit(server.add_page("/plain.html", render_page("A plain count")))
    assert "site rule" not in browser.open_popup().wait_for_text("#status", "Copied")
    assert RESTORED not in browser.wait_for_clipboard(REMOVED)


@chrome_only
def test_rule_applies_to_the_menu_and_the_tabs_page_but_not_to_a_selection(browser, server):
    browser.store_settings({"site_rules": [SITE_RULE]})
    browser.grant_permissions(ALL_SITES)
    page = browser.visit(server.add_page("/ruled.html", render_page("A ruled count")))
    browser.clip_by_menu("#lead")
    assert REMOVED not in browser.wait_for_clipboard(RESTORED)
    page.select(".method p")
    browser.press("alt+k")
    browser.wait_for_clipboard(REMOVED)
    browser.open_tabs_page().click("#copy")
    assert REMOVED not in browser.wait_for_clipboard(RESTORED)
    page.wait_for_text("#rows .result", "site rule applied")
