"""Opens the popup on the active tab and connects its controls."""

from typing import Any, cast

from browser.tasks import Promise
from browser.ui import Event, document, window
from browser.webext import chrome
from extension.clip_service import create_error_response
from extension.dom import add_listener, get_element, get_query_parameter
from extension.drafts import find_draft, load_drafts
from extension.export.clipboard import add_user_copy_listener
from extension.notifications import clear_badge
from extension.popup.controller import PopupController
from extension.popup.recovery_actions import (
    force_clip,
    open_file_access_setting,
    open_picker,
    open_report,
    open_review,
    open_tabs_page,
)
from extension.popup.view import (
    TOGGLES,
    make_save_primary,
    restore_focus,
    show_modes,
    show_settings,
)
from extension.popup_launcher import reset_popup
from extension.settings import load_settings
from extension.tasks import spawn_task


async def open_popup() -> None:
    active_tabs = chrome.tabs.query({"active": True, "currentWindow": True})
    tabs, settings, drafts = await Promise.all([active_tabs, load_settings(), load_drafts(None)])
    controller = PopupController(tabs[0], settings["view"])
    # `launch_popup` sets these after a pick, or for the toast's report button.
    mode, reported_error = get_query_parameter("mode"), get_query_parameter("report")
    draft = find_draft(drafts, controller.tab)
    if reported_error:
        controller.response, controller.mode = create_error_response(reported_error, mode), mode
        show_modes(controller.response)
        open_report(controller)
    elif get_query_parameter("save"):
        controller.template_id = get_query_parameter("template")
        make_save_primary()
        spawn_task(controller.request_save_click(mode))
    elif draft is not None and not mode:
        spawn_task(controller.restore_draft(draft))
    else:
        spawn_task(controller.run_clip(mode or "auto", False, not mode))
    show_settings(settings)
    connect_controls(controller)
    spawn_task(clear_badge(controller.tab))
    if mode:
        await reset_popup(controller.tab)


def connect_controls(controller: PopupController) -> None:
    add_listener(
        "modes", "change", lambda event: controller.run_clip(event.target.value, False, True)
    )
    add_listener("views", "change", lambda event: controller.set_view(event.target.value))
    for name in TOGGLES:
        add_listener(
            name,
            "change",
            lambda event: controller.set_toggle(event.target.id, event.target.checked),
        )
    add_listener("source", "input", lambda event: controller.edit_note(event.target.value))
    add_listener("revert", "click", lambda _: controller.revert_edit())
    add_listener("copy", "click", lambda _: controller.copy_note())
    connect_save_button(controller, "save", "")
    connect_save_button(controller, "replace", "replace")
    connect_save_button(controller, "keep-both", "keep_both")
    add_listener("template", "change", lambda event: controller.set_template(event.target.value))
    add_listener("show-details", "click", lambda _: controller.toggle_details())
    add_listener(
        "note-name", "input", lambda event: controller.edit_location({"name": event.target.value})
    )
    add_listener(
        "note-path", "input", lambda event: controller.edit_location({"path": event.target.value})
    )
    add_listener("note-tags", "input", lambda event: controller.edit_tags(event.target.value))
    add_listener("copy-link", "click", lambda _: controller.copy_link())
    add_listener("recovery-options", "click", lambda _: chrome.runtime.openOptionsPage())
    add_listener("obsidian", "click", lambda _: controller.send_to_obsidian())
    add_listener("again", "click", lambda _: controller.retry_clip())
    add_listener("recovery-retry", "click", lambda _: controller.retry_clip())
    add_listener("recovery-anyway", "click", lambda _: force_clip(controller))
    add_listener("recovery-allow_files", "click", lambda _: open_file_access_setting())
    add_listener("recovery-report", "click", lambda _: open_report(controller))
    add_listener("recovery-pick", "click", lambda _: open_picker(controller))
    add_listener("pick", "click", lambda _: open_picker(controller))
    add_listener("review", "click", lambda _: open_review(controller))
    add_listener("tabs", "click", lambda _: open_tabs_page(controller.tab))
    add_listener("options", "click", lambda _: chrome.runtime.openOptionsPage())
    add_listener("report-link", "click", lambda _: open_report(controller))
    add_user_copy_listener(lambda text: controller.on_clipboard_change(text))
    document.addEventListener("keydown", on_key)
    # Firefox drops a focus that was set before it showed the popup.
    window.addEventListener("focus", lambda _: restore_focus(False))


def is_repeated(event: Event) -> bool:
    """Return whether `event` comes from a held key, or from the second click of a double click."""
    return bool(cast(Any, event).repeat or cast(Any, event).detail > 1)


def connect_save_button(controller: PopupController, button_id: str, on_conflict: str) -> None:
    was_clicked = False

    def on_click(event: Event) -> None:
        nonlocal was_clicked
        # Chromium also counts a click on the same point of a popup that has since closed.
        if not (was_clicked and is_repeated(event)):
            was_clicked = True
            spawn_task(controller.save_note(on_conflict))

    def on_button_key(event: Event) -> None:
        if event.key == "Enter" and is_repeated(event):  # Each repetition would fire a click.
            event.preventDefault()

    add_listener(button_id, "click", on_click)
    add_listener(button_id, "keydown", on_button_key)


def on_key(event: Event) -> None:
    """Match by `event.code`, which does not depend on the keyboard layout."""
    if (event.ctrlKey or event.metaKey) and event.code in ["KeyS", "Enter", "NumpadEnter"]:
        event.preventDefault()
        if not get_element("note").hidden and not is_repeated(event):
            get_element("save" if event.code == "KeyS" else "obsidian").click()
