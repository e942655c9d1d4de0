"""Popup actions that open an overlay, the tabs page, a browser setting or the report panel."""

from browser.build import STATS_URL
from browser.ui import window
from browser.webext import Tab, chrome
from extension.picker_launcher import start_picker
from extension.popup.controller import PopupController
from extension.popup.view import restore_focus, show_error, show_panel
from extension.report_form import render_report_form
from extension.review_launcher import start_review
from extension.stats import record_rescue_event
from extension.tasks import spawn_task


async def record_rescue(controller: PopupController, action: str) -> None:
    await record_rescue_event(controller.tab.incognito, controller.response["error_code"], action)


async def force_clip(controller: PopupController) -> None:
    spawn_task(record_rescue(controller, "anyway"))
    await controller.run_clip("article", True, True)


async def open_picker(controller: PopupController) -> None:
    await record_rescue(controller, "pick")
    close_unless_failed(await start_picker(controller.tab, "popup"))


async def open_review(controller: PopupController) -> None:
    close_unless_failed(await start_review(controller.tab, "popup"))


def close_unless_failed(error_code: str) -> None:
    if error_code:
        show_error(error_code)
        restore_focus(False)
    else:
        window.close()


def open_report(controller: PopupController) -> None:
    response = controller.response
    show_panel("report")
    render_report_form(
        controller.tab,
        response["mode"],
        response["error_code"] or ("" if controller.is_copied else "copy"),
        lambda: window.close() if STATS_URL else controller.on_clipboard_change(""),
        lambda: controller.render(True),
    )


async def open_file_access_setting() -> None:
    await chrome.tabs.create({"url": f"chrome://extensions/?id={chrome.runtime.id}"})


async def open_tabs_page(tab: Tab) -> None:
    """Creating a tab clears the multi-selection, so its tab ids are passed in the URL."""
    highlighted = await chrome.tabs.query({"windowId": tab.windowId, "highlighted": True})
    ids = [str(highlighted_tab.id) for highlighted_tab in highlighted]
    checked_ids = ",".join(ids) if len(ids) > 1 else ""
    await chrome.tabs.create(
        {"url": f"/pages/tabs.html?window={tab.windowId}&checked={checked_ids}"}
    )
    window.close()
