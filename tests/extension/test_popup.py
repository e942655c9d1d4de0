import pytest

from py_src.text.tokens import estimate_tokens
from tests.extension.markers import chrome_only
from tests.extension.site import BODY, CLIPBOARD_SENTINEL, TITLE, WORD_COUNT
from tools.browsers.processes import wait_until
from tools.e2e.pages import (
    FEED,
    LOADING_ARTICLE,
    LOADING_SHELL,
    PROSE,
    TOO_LARGE,
    serve_stalled_article,
)
from tools.e2e.ui_states import BREAK_ENGINE

BREAK_CLIPBOARD = """(document.execCommand = () => false,
  navigator.clipboard.writeText = () => Promise.reject(new Error()))"""


def get_focused_id(page_driver):
    return page_driver.evaluate("document.activeElement.id")


def wait_for_clipboard(browser, text):
    wait_until(lambda: browser.display.get_clipboard() == text, f"the clipboard to hold {text!r}")


def test_popup_copies_the_note_and_shows_its_size_and_preview(browser, site):
    browser.visit(site.article_url)
    popup = browser.open_popup()
    assert browser.wait_for_clipboard(TITLE) == site.note
    tokens = estimate_tokens(site.note)
    assert popup.get_text("#status") == f"Copied · {WORD_COUNT} words · ≈ {tokens} tokens"
    assert popup.get_text("#preview h1") == TITLE
    assert popup.get_text("#preview .metadata") == "127.0.0.1 · Survey Team · 2026-03-14"
    assert popup.get_text("#preview .image-placeholder") == "Bare mud"
    assert get_focused_id(popup) == "copy"
    assert popup.evaluate("$('#mode-article').checked && $('#mode-selection').disabled")


def test_mode_change_updates_the_clipboard(browser, site):
    browser.visit(site.article_url).select("#birds")
    popup = browser.open_popup()
    assert popup.evaluate("$('#mode-selection').checked")
    birds = BODY[BODY.index("- Curlew") : BODY.index("\nThe next visit")]
    assert browser.wait_for_clipboard("Curlew") == f"{site.front_matter}# {TITLE}\n\n{birds}"
    popup.click("#mode-page")
    assert "All rights reserved" in browser.wait_for_clipboard("Shop window")
    popup.click("#mode-article")
    wait_for_clipboard(browser, site.note)


def test_toggles_and_view_persist_across_entry_points(browser, site):
    browser.visit(site.article_url)
    popup = browser.open_popup()
    for toggle in ("#links", "#images", "#front_matter"):
        popup.click(toggle)
    plain = BODY.replace("[tide table](https://example.com/tides)", "tide table")
    plain = plain.replace("![Bare mud](https://example.com/flats.jpg)\n\n", "")
    wait_for_clipboard(browser, plain)
    popup.click("#view-source")
    popup.wait_until("chrome.storage.local.get('view').then(({view}) => view == 'source')")
    browser.close_popup()
    browser.display.set_clipboard(CLIPBOARD_SENTINEL)
    browser.press("alt+k")
    assert browser.wait_for_clipboard(TITLE) == plain
    browser.open_popup()
    assert popup.evaluate("[$('#source').hidden, $('#source').value]") == [False, plain]
    assert not popup.evaluate("$('#toggles :checked')?.id")


def test_edit_is_copied_and_disables_modes_until_revert(browser, site):
    browser.visit(site.article_url)
    popup = browser.open_popup()
    popup.click("#view-source")
    popup.click("#source")
    popup.wait_until("document.activeElement.id == 'source'")
    browser.press("ctrl+End", "M", "i", "n", "e")
    wait_for_clipboard(browser, site.note + "Mine")
    assert popup.evaluate(
        "['#mode-page', '#links', '#pick'].every((id) => $(id).matches(':disabled'))"
    )
    popup.click("#view-preview")
    popup.wait_for_text("#preview", "Mine")
    popup.click("#revert")
    wait_for_clipboard(browser, site.note)
    popup.wait_until(
        "!$('#links').matches(':disabled') && !$('#preview').innerText.includes('Mine')"
    )


def test_tab_key_focuses_every_control_and_arrow_keys_switch_modes(browser, site):
    browser.visit(site.article_url)
    popup = browser.open_popup()

    def press_and_get_focus(key):
        before = get_focused_id(popup)
        browser.press(key)
        popup.wait_until(f"document.activeElement.id != '{before}'")
        assert popup.evaluate("getComputedStyle(document.activeElement).outlineStyle") == "solid"
        return get_focused_id(popup)

    forwards = ["save", "obsidian", "show-details", "report-link"]
    assert [press_and_get_focus("Tab") for _ in forwards] == forwards
    backwards = """show-details obsidian save copy review front_matter images links preview
        view-preview options tabs pick mode-article""".split()
    assert [press_and_get_focus("shift+Tab") for _ in backwards] == backwards
    assert press_and_get_focus("Right") == "mode-page"
    assert PROSE in browser.wait_for_clipboard("All rights reserved")
    assert get_focused_id(popup) == "mode-page"


def test_no_article_offers_clip_anyway(browser, site):
    browser.visit(site.feed_url)
    popup = browser.open_popup()
    assert popup.get_text("#error-title") == "No article on this page."
    assert popup.get_text("#recovery-actions").split("\n") == [
        "Clip anyway",
        "Pick an element",
        "Report this page",
    ]
    assert browser.display.get_clipboard() == CLIPBOARD_SENTINEL
    browser.press("Return")
    assert "[Story 19 from along the coast]" in browser.wait_for_clipboard("Story 0")
    popup.click("#links")  # A toggle keeps the `force` option.
    assert "- Story 19 from along the coast" in browser.wait_for_clipboard("- Story 0")


def test_too_large_offers_the_picker(browser, site):
    page = browser.visit(site.server.add_page("/sand.html", TOO_LARGE))
    popup = browser.open_popup()
    assert popup.get_text("#error-title") == "This page is too large to clip whole."
    assert browser.display.get_clipboard() == CLIPBOARD_SENTINEL
    browser.press("Return")
    page.wait_until("$('.backdrop')")
    page.click("#lead")
    assert browser.wait_for_clipboard(PROSE).endswith(f"\n\n{PROSE}\n")
    browser.wait_for_popup()


def test_loading_document_offers_clip_again(browser, site):
    with serve_stalled_article("A slow page") as html:
        browser.create_tab(site.server.add_page("/slow.html", html))
        browser.page.wait_until("$('#lead')")
        popup = browser.open_popup()
        assert popup.get_text("#status") == "Copied, but the page is still loading."
    browser.page.wait_until("document.readyState == 'complete'")
    popup.click("#again")
    assert PROSE in browser.wait_for_clipboard("late half")
    popup.wait_for_text("#status", "Copied · ")


def test_failed_clipboard_write_is_reported_and_selects_the_source(browser, site):
    browser.visit(site.article_url)
    popup = browser.open_popup()
    popup.evaluate(BREAK_CLIPBOARD)
    popup.click("#front_matter")
    popup.wait_for_text("#status", "Could not copy.")
    assert get_focused_id(popup) == "source"
    assert browser.display.get_clipboard() == site.note
    browser.press("ctrl+c")
    wait_for_clipboard(browser, BODY)


def test_engine_error_leaves_the_clipboard_unchanged_and_offers_retry(browser, site):
    browser.visit(site.article_url)
    popup = browser.open_popup()
    popup.evaluate(f"(window.working = chrome.scripting.executeScript, {BREAK_ENGINE})")
    popup.click("#mode-page")
    popup.wait_for_text("#error", "Could not clip this page.")
    assert browser.display.get_clipboard() == site.note
    popup.evaluate("chrome.scripting.executeScript = window.working")
    popup.click("#recovery-retry")
    assert PROSE in browser.wait_for_clipboard("All rights reserved")


def test_unreadable_storage_still_gives_a_note(browser, site):
    browser.visit(site.article_url)
    popup = browser.open_popup()
    popup.evaluate("(chrome.storage.local.get = () => Promise.reject(new Error()), true)")
    popup.click("#mode-page")
    assert browser.wait_for_clipboard("All rights reserved").startswith(site.front_matter)


def test_report_is_copied_as_edited_without_stats_url(browser, site):
    browser.visit(site.feed_url)
    popup = browser.open_popup()
    popup.click("#recovery-report")
    popup.wait_until(f"$('#report-url').value == '{site.feed_url}'")
    popup.fill("#report-url", " https://me:secret@example.com/feed ")
    browser.press("Return")
    version = popup.evaluate("chrome.runtime.getManifest().version")
    assert browser.wait_for_clipboard("url:") == (
        f"url: https://example.com/feed\nversion: {version}\nbrowser: {browser.name}\n"
        "mode: article\nresult: no_article\n"
    )


@pytest.mark.parametrize(
    ("body", "select", "expected"),
    [
        (
            "<textarea>first *draft* here</textarea>",
            "($('textarea').focus(), $('textarea').setSelectionRange(0, 13))",
            "first",
        ),
        (
            "<iframe srcdoc='<ul><li>framed one<li>framed two</ul>'></iframe>",
            "(frames[0].focus(), frames[0].document.execCommand('selectAll'))",
            "- framed one\n- framed two\n",
        ),
    ],
    ids=["text field", "frame"],
)
def test_popup_copies_a_selection_in_a_field_or_frame(browser, site, body, select, expected):
    browser.store_settings({"front_matter": False})
    browser.visit(site.add_article("parts", "Parts", body)).evaluate(select)
    assert browser.open_popup().evaluate("$('#mode-selection').checked")
    note = browser.wait_for_clipboard(expected)
    assert note.startswith(expected) and "here" not in note


@chrome_only
def test_file_url_without_access_offers_the_chrome_setting(browser, tmp_path):
    file = tmp_path / "page.html"
    file.write_text(f"<p>{PROSE}")
    browser.configure_extension(fileAccess=False)
    browser.visit(file.as_uri())
    popup = browser.open_popup()
    assert "Allow access to file URLs" in popup.get_text("#error")
    browser.press("Return")
    browser.switch_to_tab(f"chrome://extensions/?id={browser.extension_id}")


def test_loading_indicator_gives_a_retry_and_then_a_warning(browser, site):
    page = browser.visit(site.server.add_page("/shell.html", LOADING_SHELL))
    popup = browser.open_popup()
    assert popup.get_text("#error-title") == "This page is still loading."
    assert browser.display.get_clipboard() == CLIPBOARD_SENTINEL
    page.evaluate(f"$('body').innerHTML = {LOADING_ARTICLE!r}")
    browser.press("Return")
    popup.wait_for_text("#status", "Copied, but the page is still loading.")
    assert popup.get_text("#again") == "Clip again"


def test_status_stops_saying_copied_once_the_clipboard_is_replaced(browser, site):
    browser.visit(site.article_url)
    popup = browser.open_popup()
    popup.click("#report-link")
    popup.click("#report-send")
    report = browser.wait_for_clipboard("url:")
    popup.click("#report-back")
    assert popup.wait_for_text("#status", "no longer") == "The note is no longer on the clipboard."
    assert browser.display.get_clipboard() == report
    popup.click("#copy")
    popup.wait_for_text("#status", "Copied")
    popup.select("#preview h1")
    browser.press("ctrl+c")
    popup.wait_for_text("#status", "no longer")


def test_report_shows_a_readable_url_without_secrets(browser, site):
    path = "/%D0%BF%D1%80%D0%B8%D0%BB%D0%B8%D0%B2%20a%2Fb%E2%80%AE%D0"
    browser.visit(site.server.add_page(path, FEED) + "?access_token=1&page=2")
    popup = browser.open_popup()
    popup.click("#recovery-report")
    expected = f"{site.server.origin}/прилив%20a%2Fb%E2%80%AE%D0?page=2"
    popup.wait_until("$('#report-url').value")
    assert popup.evaluate("$('#report-url').value") == expected
    popup.fill("#report-url", expected + "&password=2")
    browser.press("Return")
    assert browser.wait_for_clipboard("url:").startswith(f"url: {expected}\n")
