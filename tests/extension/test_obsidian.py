"""Export to Obsidian. A mock handler receives the URI; Obsidian is not run."""

from urllib.parse import unquote

from tests.extension.markers import firefox_only
from tests.extension.site import CLIPBOARD_SENTINEL, TITLE
from tools.e2e.pages import PROSE

COUNT_TABS = "(await chrome.tabs.query({})).length"


def parse_obsidian_uri(uri):
    base, _, query = uri.partition("?")
    assert base == "obsidian://new" and "+" not in query
    return {key: unquote(value) for key, value in (pair.split("=") for pair in query.split("&"))}


def test_short_note_is_sent_in_the_obsidian_uri_and_copied(browser, site):
    page = browser.visit(site.article_url)
    browser.open_popup()
    browser.display.set_clipboard(CLIPBOARD_SENTINEL)
    browser.press("ctrl+Return")
    assert parse_obsidian_uri(browser.wait_for_obsidian_uri()) == {
        "name": TITLE,
        "content": site.note,
    }
    assert browser.display.get_clipboard() == site.note
    browser.switch_to_tab("/pages/obsidian.html")
    page.click("#close")
    browser.switch_to_tab(site.article_url)
    page.wait_until("document.hasFocus()")


def test_obsidian_shortcut_works_once_assigned(browser, site):
    browser.assign_shortcut("obsidian", "Alt+U")
    browser.visit(site.article_url)
    browser.press("alt+u")
    assert parse_obsidian_uri(browser.wait_for_obsidian_uri()) == {
        "name": TITLE,
        "content": site.note,
    }
    assert browser.display.get_clipboard() == site.note


def test_long_note_is_sent_by_clipboard_to_the_configured_vault_and_directory(browser, site):
    browser.store_settings({"vault": "Мой склад & co", "vault_folder": "[Inbox]/C# notes/"})
    browser.visit(
        site.add_article("long", "Long & slow", "".join(f"<p>{n}: {PROSE}</p>" for n in range(200)))
    )
    browser.open_popup().click("#obsidian")
    assert parse_obsidian_uri(browser.wait_for_obsidian_uri()) == {
        "file": "[Inbox]/C# notes/Long & slow",
        "vault": "Мой склад & co",
        "clipboard": "true",
        "content": "The note is on your clipboard: paste it here.",
    }
    assert len(browser.wait_for_clipboard("Long & slow")) > 30_000


def test_source_tab_is_not_navigated_and_the_handoff_tab_closes_on_return(browser, site):
    script = "<script>onbeforeunload = () => { document.title = 'unloading' }</script>"
    url = site.add_article("form", "Form", script)
    page = browser.visit(url)
    browser.open_popup().click("#obsidian")
    browser.wait_for_obsidian_uri()
    assert browser.background.evaluate(COUNT_TABS) == 2
    browser.switch_to_tab("/pages/obsidian.html")
    page.wait_until("document.hasFocus()")
    browser.press("ctrl+l")  # The tab loses focus, as it does to a prompt or to Obsidian.
    page.wait_until("!document.hasFocus()")
    page.click("h1")
    browser.background.wait_until(f"{COUNT_TABS} == 1")
    browser.switch_to_tab(url)
    assert page.evaluate("document.title") == "Form"


@firefox_only
def test_missing_handler_is_reported_on_the_unchanged_page(browser, site):
    browser.unregister_uri_handler()
    page = browser.visit(site.article_url)
    browser.open_popup().click("#obsidian")
    page.wait_for_text(".toast", "Could not open Obsidian.\nThe note is on your clipboard.")
    assert page.evaluate("document.URL") == site.article_url
    assert browser.display.get_clipboard() == site.note
    assert browser.background.evaluate(COUNT_TABS) == 1
