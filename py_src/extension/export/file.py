"""Saves a note. It runs in the background, since a file dialog would close the popup."""

from browser.build import BROWSER
from browser.lang import URL
from browser.ui import Blob, document, location, navigator, window
from browser.webext import DownloadItem, Tab, chrome
from extension.export.destination import (
    NoteExport,
    SaveResult,
    create_save_error,
    create_save_success,
    get_daily_location,
)
from extension.export.directory import save_in_directory
from extension.export.offscreen_tasks import dispatch_offscreen_task
from extension.i18n import format_message
from extension.injection import call_in_page
from extension.messaging import send_message
from extension.settings import load_settings
from extension.stats import record_export_event
from extension.tasks import sleep_ms, spawn_task
from templates.model import is_daily, is_insertion
from text.file_name import join_safe_path

DOWNLOADS_PERMISSION = {"permissions": ["downloads"]}
DOWNLOAD_POLL_MS = 15


def format_save_result(result: SaveResult) -> str:
    error_code = result["error_code"]
    key = f"failed_{error_code}" if error_code else result["message_key"]
    return format_message(key, [result["path"]])


async def request_save(tab: Tab, note_export: NoteExport) -> SaveResult:
    """Call `save_file` in the background."""
    result: SaveResult | None = await send_message("save", {"tab": tab, "note_export": note_export})
    return create_save_error("save") if result is None else result


async def save_file(tab: Tab, note_export: NoteExport) -> SaveResult:
    settings = await load_settings()
    result: SaveResult
    if BROWSER == "chrome" and settings["output_directory"]:
        if is_daily(note_export["behavior"]):
            note_export["path"], note_export["name"] = get_daily_location(settings["daily_path"])
        result = await navigator.locks.request("directory", lambda: save_in_directory(note_export))
    else:
        result = await download_note(tab, note_export, settings["folder"])
    if not result["error_code"]:
        spawn_task(record_export_event(tab.incognito, "file"))
    return result


async def download_note(tab: Tab, note_export: NoteExport, subdirectory: str) -> SaveResult:
    name = f"{note_export['name']}.md"
    result: SaveResult
    try:
        if await chrome.permissions.contains(DOWNLOADS_PERMISSION):
            path = join_safe_path(f"{subdirectory}/{note_export['path']}", name)
            # Firefox gives concurrent downloads of one name the same file.
            result = await navigator.locks.request(
                "downloads_api", lambda: save_with_downloads_api(tab, path, note_export)
            )
        else:
            result = await save_with_link(tab, name, note_export["note"])
    except Exception:
        return create_save_error("save")
    if is_insertion(note_export["behavior"]):  # A download cannot add to a file.
        result["message_key"] += "_separately"
    return result


async def save_with_downloads_api(tab: Tab, path: str, note_export: NoteExport) -> SaveResult:
    options = {
        "url": await dispatch_offscreen_task(
            {"type": "create_url", "markdown": note_export["note"]}
        ),
        "filename": path,
        "conflictAction": "overwrite" if note_export["behavior"] == "overwrite" else "uniquify",
        # Firefox would read the Blob URL only after its file dialog, when it may be revoked.
        "saveAs": False,
    }
    if BROWSER == "firefox":
        options["incognito"] = tab.incognito
    item = await wait_for_download(await chrome.downloads.download(options))
    if BROWSER == "chrome" and tab.incognito:  # Its downloads API has no private mode.
        await chrome.downloads.erase({"id": item.id})
    if item.state != "complete":
        return create_save_error("save_cancelled" if item.error == "USER_CANCELED" else "save")
    return create_save_success("saved_as", get_display_path(item.filename, path))


async def wait_for_download(download_id: int) -> DownloadItem:
    """Poll, because API calls keep the background alive while a save dialog is open."""
    while True:
        items = await chrome.downloads.search({"id": download_id})
        if items[0].state != "in_progress":
            return items[0]
        await sleep_ms(DOWNLOAD_POLL_MS)


def get_display_path(absolute_path: str, requested_path: str) -> str:
    """Return the requested directory and the real name, unless the file is in another one."""
    path = absolute_path.replace("\\", "/")
    relative_path = requested_path[: requested_path.rfind("/") + 1] + path[path.rfind("/") + 1 :]
    return relative_path if path.endswith("/" + relative_path) else absolute_path


async def save_with_link(tab: Tab, name: str, note: str) -> SaveResult:
    task = {"type": "download", "markdown": note, "name": name}
    # A download from the background would be listed outside the private session.
    is_requested = await (
        call_in_page(tab, download_in_page, task)
        if tab.incognito
        else dispatch_offscreen_task(task)
    )
    return (
        create_save_success("download_requested", name)
        if is_requested
        else create_save_error("save")
    )


def download_in_page(task: dict[str, str]) -> bool:
    """Return False in a sandboxed document, where the browser blocks downloads."""
    if window.origin == "null" and location.protocol != "file:":
        return False
    link = document.createElementNS("http://www.w3.org/1999/xhtml", "a")
    link.href = URL.createObjectURL(Blob([task["markdown"]], {"type": "text/markdown"}))
    link.download = task["name"]
    link.click()
    URL.revokeObjectURL(link.href)
    return True
