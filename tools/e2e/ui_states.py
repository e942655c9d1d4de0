"""Visits every UI state, for the screenshots and the accessibility test."""

import json
import shutil
from collections.abc import Iterator

from tools.browsers.server import PageServer
from tools.bundle import ROOT
from tools.e2e.chromium import ChromiumDriver
from tools.e2e.page_driver import PageDriver
from tools.e2e.pages import (
    FEED,
    LOADING_SHELL,
    PDF,
    RICH_ARTICLE,
    TOO_LARGE,
    render_article,
    serve_stalled_article,
)
from tools.e2e.review_states import visit_review_states

type UiStates = Iterator[tuple[str, PageDriver]]

STATS_URL = "https://stats.example.com"  # Consent is never given, so nothing is sent.
SAMPLE_DIRECTORY = ROOT / "tools" / "sample"
IMPORTED_TEMPLATE = {
    "name": "Recipe",
    "path": "Kitchen",
    "triggers": ["schema:@Recipe"],
    "properties": [{"name": "tags", "type": "multitext", "value": "recipes, {{domain}}"}],
    "noteContentFormat": '{{"a summary"}}\n{{schema:recipeIngredient|list}}\n{{content}}',
}
BREAK_ENGINE = "chrome.scripting.executeScript = async () => [{result: null}]"
BREAK_CLIPBOARD = "document.execCommand = () => false"
# Reinserts the toast when it closes after three seconds.
HOLD_TOAST = """new MutationObserver((changes, observer) => {
  const host = changes.flatMap((change) => [...change.removedNodes])[0];
  if (!host) return;
  observer.disconnect();
  document.documentElement.append(host);
  host.shadowRoot.querySelector(".toast").showPopover();
}).observe(document.documentElement, {childList: true})"""


def visit_all_screens(browser: ChromiumDriver, server: PageServer) -> UiStates:
    """Yield each state's name and document. Needs a new installation built with STATS_URL."""
    server.add_directory(SAMPLE_DIRECTORY)
    yield "welcome", browser.page
    for visit in (
        visit_popup_note_states,
        visit_popup_error_states,
        visit_overlay_states,
        visit_review_states,
        visit_options_states,
        visit_template_states,
        visit_tabs_states,
    ):
        yield from visit(browser, server)
        browser.close_popup()


def visit_popup_note_states(browser: ChromiumDriver, server: PageServer) -> UiStates:
    page = browser.visit(f"{server.origin}/index.html")
    popup = browser.open_popup()
    yield "popup", popup
    popup.evaluate("$('#preview').scrollTo(0, 9999)")
    yield "popup-scrolled", popup
    popup.click("#report-link")
    popup.wait_until("!$('#report').hidden")
    yield "popup-report", popup
    popup.click("#report-back")
    popup.click("#view-source")
    popup.wait_until("!$('#source').hidden")
    yield "popup-source", popup
    popup.fill("#source", "# My own words\n")
    popup.wait_until("!$('#revert').hidden")
    yield "popup-edited", popup
    browser.close_popup()
    yield "popup-draft", browser.open_popup()
    popup.click("#revert")
    popup.click("#view-preview")
    popup.click("#save")
    popup.wait_for_text("#status", ".md")
    yield "popup-saved", popup
    popup.evaluate(BREAK_CLIPBOARD)
    popup.click("#copy")
    popup.wait_until("!$('#source').hidden")
    yield "popup-not-copied", popup
    popup.evaluate(BREAK_ENGINE)
    popup.click("#mode-page")
    popup.wait_until("!$('#error').hidden")
    yield "popup-error", popup
    browser.close_popup()
    page.select("table")
    yield "popup-selection", browser.open_popup()
    browser.close_popup()
    browser.visit(server.add_page("/rich.html", RICH_ARTICLE))
    browser.open_popup().wait_until("$('#preview math')")
    popup.evaluate("$('#preview').scrollTo(0, 110)")
    yield "popup-math", popup
    browser.close_popup()
    with serve_stalled_article("A slow page") as html:
        browser.create_tab(server.add_page("/slow.html", html))
        page.wait_until("$('#lead')")
        yield "popup-loading", browser.open_popup()


def visit_popup_error_states(browser: ChromiumDriver, server: PageServer) -> UiStates:
    for name, url in {
        "no-article": server.add_page("/feed.html", FEED),
        "loading-shell": server.add_page("/shell.html", LOADING_SHELL),
        "too-large": server.add_page("/sand.html", TOO_LARGE),
        "pdf": server.add_page("/paper.pdf", PDF),
        "protected": "chrome://version",
    }.items():
        browser.visit(url)
        yield f"popup-{name}", browser.open_popup()
        browser.close_popup()
    browser.visit(server.add_page("/blank.html", "<!doctype html><title>Blank</title>"))
    browser.open_popup().click("#mode-page")
    browser.popup.wait_until("$('#error').dataset.code == 'empty'")
    yield "popup-empty", browser.popup
    browser.close_popup()
    browser.configure_extension(fileAccess=False)
    browser.visit((SAMPLE_DIRECTORY / "index.html").as_uri())
    yield "popup-file", browser.open_popup()


def visit_overlay_states(browser: ChromiumDriver, server: PageServer) -> UiStates:
    page = browser.visit(f"{server.origin}/index.html")
    page.evaluate(HOLD_TOAST)
    browser.press("alt+k")
    page.wait_until("$('.toast .message')?.textContent")
    yield "toast", page
    browser.visit(f"{server.origin}/index.html")
    browser.press("alt+l")
    page.wait_until("$('.backdrop')")
    page.hover("figcaption")
    browser.press("Up", "space", "Left", "space")
    page.wait_until("$('.added')")
    yield "picker", page
    browser.press("Return")
    yield "popup-element", browser.wait_for_popup()
    browser.close_popup()
    browser.visit(f"{server.origin}/feed.html")
    browser.press("alt+k")
    page.wait_until("$('.toast .message')?.textContent")
    yield "toast-no-article", page


def visit_options_states(browser: ChromiumDriver, _server: PageServer) -> UiStates:
    page = browser.visit("/pages/options.html")
    page.wait_until("$('#sample').textContent && $('#shortcuts dt')")
    yield "options", page
    page.fill("#folder", "Clips/Web")
    page.wait_until("!$('#folder-permission').hidden")
    page.fill("#template-body", "# {{titel}}\n\n{{content}}")
    page.wait_until("$('.invalid')")
    page.fill("#vault_folder", "Inbox/What next?")
    page.wait_until("$('#vault_folder-message').textContent")
    yield "options-invalid", page
    yield "obsidian", browser.visit("/pages/obsidian.html")


def visit_template_states(browser: ChromiumDriver, server: PageServer) -> UiStates:
    page = browser.visit("/pages/options.html")
    page.click("#template-import")
    page.fill("#import-text", json.dumps(IMPORTED_TEMPLATE))
    page.click("#import-pasted")
    page.wait_until("$('#import-results p')")
    vault = browser.home / "Vault"
    shutil.rmtree(vault, ignore_errors=True)
    vault.mkdir()
    yield "options-imported", page
    browser.choose_output_directory(vault)
    yield "options-directory", page
    browser.visit(f"{server.origin}/index.html")
    browser.stop_background()
    browser.press("alt+j")
    popup = browser.wait_for_popup()
    popup.wait_until("$('#status').dataset.severity == 'warning'")
    yield "popup-click-to-save", popup
    popup.click("#save")
    popup.wait_for_text("#status", ".md")
    popup.click("#show-details")
    popup.click("#save")
    popup.wait_until("!$('#conflict').hidden")
    yield "popup-already-saved", popup
    shutil.rmtree(vault)
    popup.click("#replace")
    popup.wait_until("$('#details').textContent")
    yield "popup-not-saved", popup
    browser.close_popup()
    browser.store_templates({"body": "{{selector:p:nope()}}"}, {"name": "Recipe"})
    yield "popup-template-error", browser.open_popup()
    browser.close_popup()
    browser.background.evaluate("chrome.storage.local.remove(['templates', 'output_directory'])")


def visit_tabs_states(browser: ChromiumDriver, server: PageServer) -> UiStates:
    page = browser.visit(f"{server.origin}/index.html")
    browser.open_tab(
        server.add_page("/estuary.html", render_article("Field notes from the estuary"))
    )
    for url in (f"{server.origin}/feed.html", "chrome://version"):
        browser.open_tab(url)
    browser.open_tab(server.add_page("/marsh.html", render_article("A year on the salt marsh")))
    browser.open_tab(f"{server.origin}/index.html")
    browser.open_tabs_page()
    page.wait_until("!$('#permission').hidden")
    yield "tabs-permission", page
    page.click("#allow")
    browser.answer_prompt(True)
    page.wait_until("$('#rows li') && document.hasFocus()")
    yield "tabs", page
    page.click("#copy")
    page.wait_for_text("#summary", "≈")
    yield "tabs-done", page
    page.click("#rows .report:not([hidden])")
    page.wait_until("$('#report-url')")
    yield "tabs-report", page
