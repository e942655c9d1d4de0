"""Saving into a directory that the user has chosen, which only Chrome can do."""

import shutil
from datetime import date

import pytest

from tests.extension.markers import chrome_only
from tests.extension.site import CLIPBOARD_SENTINEL, TITLE
from tools.browsers.processes import wait_until

pytestmark = chrome_only
FILL_DISK = """(FileSystemWritableFileStream.prototype.write = () =>
  Promise.reject(new DOMException("", "QuotaExceededError")), true)"""
# The save requests after a second click and a held Ctrl+S, then after two concurrent clicks.
COUNT_SAVES_AFTER_REPEATED_INPUT = """(async () => {
  const sendMessage = chrome.runtime.sendMessage.bind(chrome.runtime);
  const sleep = () => new Promise((resolve) => setTimeout(resolve, 150));
  let saveCount = 0;
  chrome.runtime.sendMessage = (message) => (saveCount++, sendMessage(message));
  $("#save").dispatchEvent(new MouseEvent("click", {detail: 2}));
  document.dispatchEvent(new KeyboardEvent("keydown", {code: "KeyS", ctrlKey: true, repeat: true}));
  await sleep();
  const repeatedCount = saveCount;
  $("#save").click();
  $("#save").click();
  do await sleep(); while (saveCount == repeatedCount);
  return [repeatedCount, saveCount];
})()"""


@pytest.fixture
def vault(browser, tmp_path):
    directory = tmp_path / "Vault"
    directory.mkdir()
    browser.choose_output_directory(directory)
    return directory


def save_in_popup(browser, expected_status):
    browser.close_popup()
    browser.open_popup()
    browser.press("ctrl+s")  # Clicks in two popups in quick succession can count as a double click.
    return browser.popup.wait_for_text("#status", expected_status)


def test_notes_are_created_recognised_and_appended(browser, site, vault):
    first, second, third = (vault / f"{TITLE}{suffix}.md" for suffix in ["", " (1)", " (2)"])
    first.write_text("Another note of that name")
    page = browser.open_tab(site.article_url)  # The options page keeps the permission alive.
    assert save_in_popup(browser, "Saved") == f"Saved {second.name}"
    assert second.read_text() == site.note
    second.write_text(site.note + "My remark")
    assert save_in_popup(browser, "Already") == f"Already saved as {second.name}"
    browser.popup.click("#keep-both")
    browser.popup.wait_for_text("#status", f"Saved {third.name}")
    assert second.read_text() == site.note + "My remark"
    browser.close_popup()
    browser.press("alt+j")
    page.wait_for_text(".toast", "Already saved")
    page.select("#lead")  # Replace must not save a selection that was made after the clip.
    page.click(".toast .replace")
    wait_until(lambda: second.read_text() == site.note, "the note to be replaced")
    assert first.read_text() == "Another note of that name"
    page.evaluate("getSelection().removeAllRanges()")

    properties = [{"name": "a", "type": "text", "value": "b"}]
    fields = {"body": "- {{title}}", "properties": properties, "path": "Log/{{published}}"}
    browser.store_templates(fields | {"behavior": "append-specific", "note_name": "Read"})
    log = vault / "Log" / "2026-03-14" / "Read.md"
    log.parent.mkdir(parents=True)
    log.write_bytes(b"---\nx: 1\n---\nCaf\xe9")
    assert save_in_popup(browser, "Added") == "Added to Log/2026-03-14/Read.md"
    assert log.read_bytes() == b"---\nx: 1\n---\nCaf\xe9\n\n- " + TITLE.encode() + b"\n"
    assert browser.popup.evaluate(COUNT_SAVES_AFTER_REPEATED_INPUT) == [0, 1]
    wait_until(lambda: log.read_bytes().count(TITLE.encode()) == 2, "the second entry")
    browser.store_templates(fields | {"behavior": "prepend-daily"})
    assert save_in_popup(browser, "Saved") == f"Saved {date.today()}.md"
    assert list(browser.download_directory.iterdir()) == []


def test_failed_save_says_why_and_leaves_the_note_on_the_clipboard(browser, site, vault):
    page = browser.visit(site.article_url)
    browser.stop_background()
    browser.press("alt+j")
    browser.wait_for_popup().wait_for_text("#status", "Copied, but not saved yet.")
    assert browser.display.get_clipboard() == site.note
    assert list(vault.iterdir()) == []
    browser.press("Return")
    browser.popup.wait_for_text("#status", f"Saved {TITLE}.md")
    (vault / f"{TITLE}.md").unlink()

    browser.background.evaluate(FILL_DISK)
    browser.display.set_clipboard(CLIPBOARD_SENTINEL)
    browser.popup.click("#save")
    browser.popup.wait_for_text("#status", "the disk is full")
    assert (browser.wait_for_clipboard(TITLE), list(vault.iterdir())) == (site.note, [])

    shutil.rmtree(vault)
    browser.display.set_clipboard(CLIPBOARD_SENTINEL)
    browser.press("ctrl+s")  # A second click this soon would count as a double click.
    browser.popup.wait_for_text("#status", "your folder is gone")
    assert browser.wait_for_clipboard(TITLE) == site.note
    assert not vault.exists() and list(browser.download_directory.iterdir()) == []
    assert page.get_text(".toast") == ""
