"""Saving notes as files."""

import pytest

from tests.extension.keyboard import KEY_M, KEY_S, use_russian_layout
from tests.extension.markers import chrome_only
from tests.extension.site import CLIPBOARD_SENTINEL, TITLE
from tests.extension.toasts import watch_toasts
from tools.e2e.browser_driver import DOWNLOADS
from tools.e2e.pages import PROSE


def test_popup_and_shortcut_save_identical_files_without_overwriting(browser, site):
    browser.visit(site.article_url)
    browser.stop_background()
    browser.press("alt+j")
    assert browser.wait_for_file(f"{TITLE}.md") == site.note.encode()
    assert browser.display.get_clipboard() == CLIPBOARD_SENTINEL
    popup = browser.open_popup()
    browser.press("ctrl+s")
    # Without the downloads permission the browser confirms nothing.
    assert popup.wait_for_text("#status", ".md") == f"Asked the browser to download {TITLE}.md"
    second = f"{TITLE} (1).md" if browser.name == "chrome" else f"{TITLE}(1).md"
    assert browser.wait_for_file(second) == site.note.encode()


def test_title_with_reserved_characters_gives_a_portable_file_name(browser, site):
    browser.visit(site.add_article("awkward", "..Что такое C#? 50% «правды»: a/b\u200b [1]."))
    popup = browser.open_popup()
    popup.click("#view-source")
    popup.fill("#source", "Правка\n")
    popup.click("#save")
    assert browser.wait_for_file("Что такое C 50 «правды» a b 1.md") == "Правка\n".encode()


def test_subdirectory_is_used_only_with_the_downloads_permission(install, site):
    browser = install()
    url = site.add_article("marsh", "Marsh")
    page = browser.visit("/pages/options.html")
    page.fill("#folder", " /Clips\\Web./ ")
    page.fill("#template-note_name", "{{domain}} {{ title }}.md")
    page.wait_for_text("#sample-path", f"Downloads/example.com {TITLE}.md")
    page.click("#allow-folder")
    browser.answer_prompt(False)
    browser.visit(url)
    browser.press("alt+j")
    note = browser.wait_for_file("127.0.0.1 Marsh.md")
    assert PROSE.encode() in note
    browser.visit("/pages/options.html").click("#allow-folder")
    browser.answer_prompt(True)
    page.wait_for_text("#sample-path", f"Downloads/Clips/Web/example.com {TITLE}.md")
    browser.visit(url)
    browser.press("alt+j")
    assert browser.wait_for_file("Clips/Web/127.0.0.1 Marsh.md") == note
    browser.press("alt+j")
    separator = " " if browser.name == "chrome" else ""
    assert browser.wait_for_file(f"Clips/Web/127.0.0.1 Marsh{separator}(1).md") == note


def test_shortcuts_work_in_a_russian_layout(browser, site):
    browser.visit(site.add_article("layout", "Раскладка"))
    with use_russian_layout(browser.display):
        browser.display.run_xdotool("key", f"alt+{KEY_M}")
        browser.wait_for_popup()
        browser.display.run_xdotool("key", f"ctrl+{KEY_S}")
        assert (
            browser.wait_for_file("Раскладка.md")
            == browser.wait_for_clipboard("Раскладка").encode()
        )


@pytest.mark.parametrize("directory", ["", "Clips/"])
def test_saved_message_has_the_name_that_the_browser_chose(browser, site, directory):
    browser.grant_permissions(DOWNLOADS)
    browser.store_settings({"folder": directory})
    (browser.download_directory / directory).mkdir(exist_ok=True)
    (browser.download_directory / directory / f"{TITLE}.md").write_text("Mine")
    browser.visit(site.article_url)
    popup = browser.open_popup()
    popup.click("#save")
    path = popup.wait_for_text("#status", "Saved ").removeprefix("Saved ")
    assert path.startswith(directory + TITLE) and path.endswith("(1).md")
    assert (browser.download_directory / path).read_text() == site.note


def test_unavailable_directory_is_reported(browser, site):
    browser.grant_permissions(DOWNLOADS)
    browser.store_settings({"folder": "Clips"})
    (browser.download_directory / "Clips").write_text("A file has the directory's name.")
    page = browser.visit(site.article_url)
    browser.press("alt+j")
    assert page.wait_for_text(".toast .message", ".").startswith("Could not save the file.")


@chrome_only
def test_cancelled_save_dialog_is_reported(browser, site):
    browser.grant_permissions(DOWNLOADS)
    browser.enable_save_dialog()
    page = browser.visit(site.article_url)
    get_toast = watch_toasts(page)
    browser.press("alt+j")
    browser.answer_save_dialog(False)
    assert get_toast().startswith("Saving was cancelled.")


def test_save_from_a_private_window_stays_out_of_the_public_download_list(install, site):
    browser = install()
    browser.visit(site.feed_url)
    browser.grant_permissions(DOWNLOADS)
    browser.open_private_window(site.add_article("private", "Private"))
    browser.store_settings({"folder": "Clips"})
    browser.press("alt+j")
    browser.page.wait_for_text(".toast", "Saved Clips/Private.md")
    browser.background.evaluate("chrome.permissions.remove({permissions: ['downloads']})")
    browser.press("alt+j")
    if browser.name == "chrome":  # It asks where to save each download of a private window.
        browser.answer_save_dialog(True)
    assert browser.wait_for_file("Private.md") == browser.wait_for_file("Clips/Private.md")
    browser.close_private_window()
    assert "Private.md" not in browser.list_public_downloads()
