"""Starts the picker in a tab."""

from browser.lang import globalThis
from browser.ui import document
from browser.webext import Tab
from extension.injection import call_in_page, inject_script


def start_picker_in_page(trigger: str) -> str:
    if document.contentType == "application/pdf":
        return "pdf"
    globalThis.CleanWebClipperPicker(trigger)
    return ""


async def start_picker(tab: Tab, trigger: str) -> str:
    """Return "" once the picker is running, or an error code."""
    error_code: str | None = await inject_script(tab, "picker.js")
    if not error_code:
        error_code = await call_in_page(tab, start_picker_in_page, trigger)
    return "error" if error_code is None else error_code


def get_picker_closing_in_page(_argument: None) -> object:
    return globalThis.CleanWebClipperPickerClosing


async def wait_for_picker_to_close(tab: Tab) -> None:
    await call_in_page(tab, get_picker_closing_in_page, None)
