"""Reports a command's result in a toast or, where none can be injected, in the toolbar badge."""

from typing import TypedDict

from browser.lang import globalThis
from browser.tasks import Promise
from browser.webext import Tab, chrome
from extension.errors import format_error, get_recovery_actions
from extension.i18n import get_message
from extension.injection import call_in_page, inject_script


class Command(TypedDict):
    trigger: str  # "popup", "shortcut" or "menu".
    action: str  # "copy", "save", "obsidian", "quote", "link", "pick" or "review".
    mode: str


class Notification(TypedDict, total=False):
    message: str
    is_error: bool  # An error toast stays until it is dismissed.
    recovery_actions: list[str]
    # These are sent back with the chosen action, since the background may have been terminated.
    command: Command
    error_code: str


async def notify_error(tab: Tab, command: Command, error_code: str, subject: str = "") -> None:
    notification: Notification = {
        "message": format_error(error_code, subject),
        "is_error": True,
        "recovery_actions": get_recovery_actions(error_code),
        "command": command,
        "error_code": error_code,
    }
    await show_notification(tab, notification)


def show_toast_in_page(notification: Notification) -> object:
    return globalThis.CleanWebClipperToast(notification)


async def show_notification(tab: Tab, notification: Notification) -> None:
    is_injected = await inject_script(tab, "toast.js") == ""
    if is_injected and await call_in_page(tab, show_toast_in_page, notification):
        await clear_badge(tab)
    else:
        await set_badge(tab, "!" if notification["is_error"] else "✓", notification["message"])


async def clear_badge(tab: Tab) -> None:
    await set_badge(tab, "", get_message("clip_to_markdown"))


async def set_badge(tab: Tab, badge: str, tooltip: str) -> None:
    await Promise.all(
        [
            chrome.action.setBadgeText({"tabId": tab.id, "text": badge}),
            chrome.action.setTitle({"tabId": tab.id, "title": tooltip}),
        ]
    )
