"""Commands that run in the background: shortcuts, the menu, toast buttons and the picker."""

from browser.lang import URL, encodeURIComponent
from browser.webext import MenuClick, Tab, chrome
from extension.clip_response import (
    ClipResponse,
    create_note_export,
    format_overrides,
    format_page_link,
    get_doubt_count,
)
from extension.clip_service import TABS_LAYOUT_ID, ClipRequest, clip_tab
from extension.export.destination import is_directory_error
from extension.export.file import format_save_result, save_file
from extension.export.obsidian import send_to_obsidian
from extension.export.offscreen_tasks import dispatch_offscreen_task, ensure_offscreen_document
from extension.i18n import format_count, get_message, join_status_parts
from extension.notifications import Command, Notification, notify_error, show_notification
from extension.picker_launcher import start_picker, wait_for_picker_to_close
from extension.popup_launcher import launch_popup
from extension.review_launcher import start_review
from extension.stats import record_clip_event, record_rescue_event
from extension.tasks import spawn_task
from templates.model import QUOTATION_TEMPLATE, is_insertion


async def on_shortcut(action: str, tab: Tab | None) -> None:
    command: Command = {"trigger": "shortcut", "action": action, "mode": "auto"}
    await execute_command(await resolve_tab(tab), command, {})


async def on_menu(click: MenuClick, tab: Tab | None) -> None:
    selected_text = click.selectionText or ""
    mode = "selection" if selected_text.strip() else "article"
    action = "quote" if click.menuItemId == "quote" else "copy"
    command: Command = {"trigger": "menu", "action": action, "mode": mode}
    request: ClipRequest = {
        "menu_text": selected_text,
        "is_cross_origin": is_in_cross_origin_frame(click),
    }
    await execute_command(await resolve_tab(tab), command, request if selected_text.strip() else {})


async def resolve_tab(tab: Tab | None) -> Tab:
    """A command from a side panel or the developer tools has no `tab`, or one with the id -1."""
    if tab is not None and tab.id >= 0:
        return tab
    active = await chrome.tabs.query({"active": True, "lastFocusedWindow": True})
    return active[0]


def is_in_cross_origin_frame(click: MenuClick) -> bool:
    frame, page = URL.parse(click.frameUrl or ""), URL.parse(click.pageUrl)
    if frame is None or page is None:
        return False
    return frame.protocol != "about:" and frame.origin != page.origin


async def run_recovery_action(tab: Tab, action: str, command: Command, error_code: str) -> None:
    if action == "report":
        if not await launch_popup(tab, f"mode={command['mode']}&report={error_code}"):
            message = get_message("report_in_popup")
            await show_notification(tab, {"message": message, "is_error": True})
        return
    if action == "options":
        await chrome.runtime.openOptionsPage()
        return
    if action in ["replace", "keep_both"]:
        await execute_command(tab, command, {"force": True, "on_conflict": action})
        return
    spawn_task(record_rescue_event(tab.incognito, error_code, action))
    if action in ["pick", "review"]:
        command["action"] = action
    await execute_command(tab, command, {"force": action == "anyway"})


async def execute_command(tab: Tab, command: Command, request: ClipRequest) -> None:
    if command["action"] in ["pick", "review"]:
        start_overlay = start_picker if command["action"] == "pick" else start_review
        error_code = await start_overlay(tab, command["trigger"])
        if error_code:
            await notify_error(tab, command, error_code)
        return
    spawn_task(ensure_offscreen_document())  # Loads concurrently with the clip.
    if command["action"] == "link":
        await copy_link(tab, command)
        return
    request = {**request, "mode": command["mode"]}
    if command["action"] == "quote":
        request["mode"], request["template_id"] = "selection", QUOTATION_TEMPLATE["id"]
    response = await clip_tab(tab, request)
    headline = "" if response["error_code"] else await export_note(tab, command, request, response)
    error_code, is_picked = response["error_code"], response["mode"] == "element"
    spawn_task(record_clip_event(tab.incognito, command["trigger"], response["mode"], error_code))
    if is_picked:  # The second click of a double click would close the popup.
        await wait_for_picker_to_close(tab)
    if error_code == "directory_permission" and await launch_save_popup(tab, response):
        return
    if error_code == "already_saved":  # Replace clips again: "auto" would use a later selection.
        command = {**command, "mode": response["mode"]}
    if error_code:
        await notify_error(tab, command, error_code, response["error_subject"] or "")
    elif not is_picked or not await launch_popup(tab, "mode=element"):
        await show_notification(tab, create_success_notification(command, response, headline))


async def launch_save_popup(tab: Tab, response: ClipResponse) -> bool:
    """Only a click in one of the extension's pages can restore the directory's permission."""
    template_id = encodeURIComponent(response["template"]["id"])
    return await launch_popup(tab, f"mode={response['mode']}&template={template_id}&save=1")


async def copy_text(text: str) -> bool:
    return bool(await dispatch_offscreen_task({"type": "copy", "markdown": text}))


async def copy_link(tab: Tab, command: Command) -> None:
    response = await clip_tab(tab, {"mode": "article", "template_id": TABS_LAYOUT_ID})
    link = format_page_link(tab, response)
    if link and await copy_text(link):
        await show_notification(tab, {"message": get_message("copied_link"), "is_error": False})
    else:
        await notify_error(tab, command, "copy" if link else response["error_code"])


def get_destination(action: str, response: ClipResponse) -> str:
    """Return "save", "obsidian" or "copy". Quotations collect wherever a note can be added to."""
    if action != "quote":
        return action
    if not is_insertion(response["template"]["behavior"]):
        return "copy"
    return "save" if response["settings"]["output_directory"] else "obsidian"


async def export_note(
    tab: Tab, command: Command, request: ClipRequest, response: ClipResponse
) -> str:
    """Return the success message. On failure, set `response["error_code"]` instead."""
    action, note_export = (
        command["action"],
        create_note_export(response, request["on_conflict"] or ""),
    )
    destination = get_destination(action, response)
    copied_message = get_message(
        "copied_" + ("quotation" if action == "quote" else response["mode"])
    )
    if action != "save" and not await copy_text(response["note"]):
        response["error_code"] = "copy"
    elif destination == "obsidian" and not await send_to_obsidian(tab, note_export):
        response["error_code"] = "obsidian"
    elif destination == "save":
        result = await save_file(tab, note_export)
        response["error_code"], response["error_subject"] = result["error_code"], result["path"]
        if is_directory_error(result) and not await copy_text(response["note"]):
            response["error_code"] = "save"  # Its message makes no claim about the clipboard.
        return join_status_parts(
            ["" if action == "save" else copied_message, format_save_result(result)]
        )
    return copied_message


def create_success_notification(
    command: Command, response: ClipResponse, headline: str
) -> Notification:
    template, is_quotation = response["template"], command["action"] == "quote"
    doubt_count = get_doubt_count(response)
    parts = [
        headline,
        template["name"],
        format_count("words", response["clip"]["words"]),
        "" if template["links"] else get_message("no_links"),
        "" if template["images"] else get_message("no_images"),
        ""
        if response["settings"]["front_matter"] or is_quotation
        else get_message("no_front_matter"),
        format_overrides(response),
        format_count("doubts", doubt_count) if doubt_count > 0 else "",
        get_message("still_loading") if response["is_loading"] else "",
        get_message("selection_truncated") if response["is_truncated"] else "",
    ]
    return {
        "message": join_status_parts(parts),
        "is_error": response["is_loading"]
        or bool(response["is_truncated"])
        or response["site_rule_state"] == "not_saved",
        "recovery_actions": [
            *(["again"] if response["is_loading"] else []),
            *(["review"] if doubt_count > 0 else []),
        ],
        "command": command,
        "error_code": "",
    }
