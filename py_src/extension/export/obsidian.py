"""Opens an obsidian:// URI from a handoff tab, so that the user's tab is never navigated.

Obsidian sends no response, so the caller copies the note first.
"""

from browser.build import BROWSER
from browser.lang import encodeURIComponent
from browser.tasks import Promise
from browser.webext import Tab, chrome
from extension.browser_tabs import activate_tab, find_tab
from extension.errors import format_error
from extension.export.destination import NoteExport
from extension.i18n import get_message
from extension.notifications import show_notification
from extension.settings import Settings, load_settings
from extension.stats import record_export_event
from extension.tasks import sleep_ms, spawn_task
from interop.lang import to_well_formed
from templates.model import is_daily
from text.file_name import join_safe_path

MAX_URI_LENGTH = 2_000  # Windows silently drops a longer URI.
MAX_URI_LENGTH_ON_LINUX = 30_000  # There Obsidian is often denied the clipboard.
ERROR_PAGE_POLL_MS = 50
ERROR_PAGE_TIMEOUT_MS = 3_000

# The URI and its source tab. In the handoff page's URL, the note would enter the history.
pending_handoffs: list[tuple[str, Tab]] = []


async def send_to_obsidian(tab: Tab, note_export: NoteExport) -> bool:
    settings, platform = await Promise.all([load_settings(), chrome.runtime.getPlatformInfo()])
    max_length = MAX_URI_LENGTH_ON_LINUX if platform["os"] == "linux" else MAX_URI_LENGTH
    pending_handoffs.append((build_obsidian_uri(note_export, settings, max_length), tab))
    try:
        await chrome.tabs.create(
            {"url": f"/pages/obsidian.html?tab={tab.id}", "index": tab.index + 1}
        )
    except Exception:
        pending_handoffs.pop()
        return False
    spawn_task(record_export_event(tab.incognito, "obsidian"))
    return True


def take_pending_uri(handoff_tab: Tab) -> str:
    """Return "" for a reloaded or restored handoff page, which must not repeat the export."""
    if len(pending_handoffs) == 0:
        return ""
    uri, source_tab = pending_handoffs.pop()
    if BROWSER == "firefox":
        spawn_task(report_missing_handler(handoff_tab, source_tab))
    return uri


async def report_missing_handler(handoff_tab: Tab, source_tab: Tab) -> None:
    """Without a handler, Firefox replaces the handoff page with an error page of hidden URL."""
    for _ in range(ERROR_PAGE_TIMEOUT_MS // ERROR_PAGE_POLL_MS):
        await sleep_ms(ERROR_PAGE_POLL_MS)
        tab = await find_tab(handoff_tab.id)
        if tab is None:
            return
        if tab.url is None:
            await activate_tab(source_tab.id)
            await chrome.tabs.remove(tab.id)
            await show_notification(
                source_tab, {"message": format_error("obsidian"), "is_error": True}
            )
            return


def format_action(note_export: NoteExport, vault_directory: str) -> str:
    """Return the URI's action with the parameters that select the note and how it is written."""
    flag = note_export["behavior"].split("-")[0]
    if is_daily(note_export["behavior"]):
        return f"daily?{flag}=true"
    path = join_safe_path(f"{vault_directory}/{note_export['path']}", note_export["name"])
    # A bare name goes to the vault's default directory.
    key = "name" if path == note_export["name"] else "file"
    return f"new?{key}={encode_parameter(path)}" + ("" if flag == "create" else f"&{flag}=true")


def build_obsidian_uri(note_export: NoteExport, settings: Settings, max_length: int) -> str:
    note = note_export["note"]
    uri = "obsidian://" + format_action(note_export, settings["vault_folder"])
    if settings["vault"] != "":
        uri += "&vault=" + encode_parameter(settings["vault"])
    if settings["silent"]:
        uri += "&silent=true"
    uri_with_content = f"{uri}&content={encode_parameter(note[:max_length])}"
    if len(uri_with_content) <= max_length:
        return uri_with_content
    return f"{uri}&clipboard=true&content=" + encode_parameter(get_message("obsidian_paste_here"))


def encode_parameter(value: str) -> str:
    return encodeURIComponent(to_well_formed(value))
