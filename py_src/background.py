"""The background script. It can be terminated when idle, so it adds its listeners at once."""

from typing import Any

from browser.lang import Map
from browser.webext import Sender, chrome
from extension.commands import execute_command, on_menu, on_shortcut, run_recovery_action
from extension.drafts import discard_draft, discard_draft_if_navigated
from extension.export.destination import SaveResult
from extension.export.file import save_file
from extension.export.obsidian import send_to_obsidian, take_pending_uri
from extension.i18n import get_message
from extension.messaging import register_handlers
from extension.review_launcher import remember_site_rule

MENU_CONTEXTS = ["page", "frame", "selection", "link", "editable", "image", "video", "audio"]


async def create_menu() -> None:
    await chrome.contextMenus.removeAll()
    item = {"id": "clip", "title": get_message("clip_to_markdown"), "contexts": MENU_CONTEXTS}
    chrome.contextMenus.create(item)
    item = {"id": "quote", "title": get_message("command_quote"), "contexts": ["selection"]}
    chrome.contextMenus.create(item)


async def on_installed(details: dict[str, str]) -> None:
    await create_menu()
    if details["reason"] == "install":
        await chrome.tabs.create({"url": "/pages/welcome.html"})


async def on_pick_message(details: dict[str, str], sender: Sender) -> None:
    await execute_command(
        sender.tab, {"trigger": details["trigger"], "action": "copy", "mode": "element"}, {}
    )


async def on_review_message(details: dict[str, Any], sender: Sender) -> None:
    site_rule_state = await remember_site_rule(sender.tab, details["site_rule"])
    await execute_command(
        sender.tab,
        {"trigger": details["trigger"], "action": "copy", "mode": "article"},
        {"force": True, "site_rule_state": site_rule_state},
    )


async def on_recovery_message(details: dict[str, Any], sender: Sender) -> None:
    await run_recovery_action(
        sender.tab, details["action"], details["command"], details["error_code"]
    )


async def on_save_message(details: dict[str, Any], _sender: Sender) -> SaveResult:
    return await save_file(details["tab"], details["note_export"])


async def on_obsidian_message(details: dict[str, Any], _sender: Sender) -> bool:
    return await send_to_obsidian(details["tab"], details["note_export"])


async def on_handoff_message(_details: object, sender: Sender) -> str:
    return take_pending_uri(sender.tab)


async def on_tab_updated(tab_id: int, change: dict[str, str]) -> None:
    if change["status"] or change["url"]:
        await discard_draft_if_navigated(tab_id)


chrome.runtime.onInstalled.addListener(on_installed)
chrome.runtime.onStartup.addListener(create_menu)  # Chrome persists menus only after a delay.
chrome.commands.onCommand.addListener(on_shortcut)
chrome.contextMenus.onClicked.addListener(on_menu)
chrome.tabs.onUpdated.addListener(on_tab_updated)
chrome.tabs.onRemoved.addListener(discard_draft)
chrome.tabs.onReplaced.addListener(lambda _, removed_id: discard_draft(removed_id))
register_handlers(
    Map(
        [
            ("picked", on_pick_message),
            ("reviewed", on_review_message),
            ("recovery_action", on_recovery_message),
            ("save", on_save_message),
            ("obsidian", on_obsidian_message),
            ("obsidian_handoff", on_handoff_message),
        ]
    )
)
