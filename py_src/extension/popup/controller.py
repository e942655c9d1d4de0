"""The popup's state. Each change of the note is copied to the clipboard."""

from browser.lang import Object, RegExp
from browser.tasks import Promise
from browser.ui import performance, window
from browser.webext import Tab
from extension.clip_response import (
    ClipResponse,
    create_note_export,
    format_overrides,
    format_page_link,
)
from extension.clip_service import ClipRequest, clip_tab
from extension.dom import get_element
from extension.drafts import Draft, NoteLocation, discard_draft, save_draft
from extension.export.clipboard import write_clipboard
from extension.export.destination import NoteExport, is_directory_error, rename_export
from extension.export.directory_handle import restore_directory_permission
from extension.export.file import format_save_result, request_save
from extension.i18n import (
    format_count,
    get_message,
    join_status_parts,
)
from extension.messaging import send_message
from extension.popup.note_details import apply_tags, resolve_location, show_details, toggle_details
from extension.popup.view import (
    restore_focus,
    select_source,
    set_again_visible,
    set_edited_state,
    show_error,
    show_modes,
    show_note,
    show_status,
    show_template,
)
from extension.settings import save_setting, update_template
from extension.stats import record_clip_event
from extension.tasks import sleep_ms, spawn_task, wait_for_next_frame
from extension.token_count import format_token_estimate
from interop.lang import substitute
from templates.front_matter import strip_front_matter
from text.words import count_words

LINK_TARGET = RegExp(r"\]\([^()\s]*\)", "g")


class PopupController:
    def __init__(self, tab: Tab, view: str) -> None:
        self.tab = tab
        self.view = view
        self.response: ClipResponse = {}
        self.note = ""  # The response's note, or the user's edit of it.
        self.mode = "auto"  # Until a clip reports whether there is a selection.
        self.location: NoteLocation = {}
        self.template_id = ""  # Until the user selects a template, the triggers do.
        self.force = False
        self.is_copied = False
        self.is_draft_lost = False
        self.is_saving = False
        self.request_count = 0

    async def run_clip(self, mode: str, force: bool, is_counted: bool) -> None:
        self.request_count += 1
        request_id = self.request_count
        request: ClipRequest = {"mode": mode, "force": force, "template_id": self.template_id}
        response = await clip_tab(self.tab, request)
        if request_id != self.request_count:  # A later request or edit superseded this one.
            return
        self.response, self.force = response, force
        self.mode = mode if response["clip"] is None else response["mode"]
        self.note = "" if response["error_code"] else response["note"]
        error_code = response["error_code"] or ("" if await self.copy_note() else "copy")
        if is_counted:
            spawn_task(record_clip_event(self.tab.incognito, "popup", response["mode"], error_code))
        if not error_code:
            await wait_for_next_frame()  # "Copied" does not wait for the note to be laid out.
            performance.mark("copied")  # For bench/gestures.py.
        if request_id == self.request_count:
            self.render(False)

    async def restore_draft(self, draft: Draft) -> None:
        self.response, self.force, self.note = draft["response"], draft["force"], draft["note"]
        self.mode, self.location = self.response["mode"], draft["location"]
        self.template_id = self.response["template"]["id"]
        set_edited_state(True)
        if await self.copy_note():
            show_status("done", get_message("copied"), get_message("draft_restored"))
        self.render(False)

    async def retry_clip(self) -> None:
        await self.run_clip(self.mode, self.force, True)

    async def set_toggle(self, name: str, is_on: bool) -> None:
        template = self.response["template"]
        if name == "front_matter":
            await save_setting(name, is_on)
        else:
            template_id = get_element("template").value if template is None else template["id"]
            await update_template(template_id, {name: is_on})
        await self.run_clip(self.mode, self.force, False)

    async def set_template(self, template_id: str) -> None:
        self.template_id = template_id
        await self.run_clip(self.mode, self.force, False)

    def render(self, takes_focus: bool) -> None:
        show_modes(self.response)
        if self.response["template"] is not None:
            show_template(self.response["settings"]["templates"], self.response["template"])
        if self.response["error_code"]:
            show_error(self.response["error_code"], self.response["error_subject"] or "")
        else:
            show_details(self.response, self.note, self.location)
            view = self.view if self.is_copied else "source"
            show_note(self.note, self.response["clip"], view)
        restore_focus(takes_focus)
        if not self.response["error_code"] and not self.is_copied:
            select_source(self.note)

    async def set_view(self, view: str) -> None:
        self.view = view
        show_note(self.note, self.response["clip"], view)
        await save_setting("view", view)

    async def edit_note(self, note: str) -> None:
        self.request_count += 1  # A pending clip must not replace the edit.
        self.note = note
        set_edited_state(self.is_edited())
        show_details(self.response, note, self.location)
        was_draft_lost = self.is_draft_lost
        await Promise.all([self.store_draft(), self.copy_edit()])
        if self.is_draft_lost != was_draft_lost:
            self.show_copy_status()

    def toggle_details(self) -> None:
        if toggle_details():
            show_details(self.response, self.note, self.location)
            get_element("note-name").focus()

    async def edit_location(self, location: NoteLocation) -> None:
        self.request_count += 1
        self.location = {**self.location, **location}
        set_edited_state(True)
        await self.store_draft()

    async def edit_tags(self, typed_tags: str) -> None:
        note = apply_tags(self.note, typed_tags)
        show_note(note, self.response["clip"], self.view)
        await self.edit_note(note)

    async def store_draft(self) -> None:
        if self.is_edited():
            is_stored = await save_draft(
                self.tab, self.note, self.location, self.force, self.response
            )
            self.is_draft_lost = not is_stored
        else:
            self.is_draft_lost = False
            await discard_draft(self.tab.id)

    async def copy_edit(self) -> None:
        await sleep_ms(0)  # Chrome runs no copy command inside another editing command.
        await self.copy_note()

    async def revert_edit(self) -> None:
        self.location = {}
        await self.edit_note(self.response["note"])
        self.render(True)

    def is_edited(self) -> bool:
        return self.note != self.response["note"] or len(Object.keys(self.location)) > 0

    async def copy_note(self) -> bool:
        self.is_copied = await write_clipboard(self.note)
        self.show_copy_status()
        if not self.is_copied:
            select_source(self.note)
        return self.is_copied

    def show_copy_status(self) -> None:
        is_partial = self.response["is_loading"] and not self.is_edited()
        if not self.is_copied:
            show_status("warning", get_message("copy_manually"), "")
        elif self.is_draft_lost:
            show_status("warning", get_message("draft_not_stored"), "")
        elif is_partial:
            show_status("warning", get_message("copied_while_loading"), "")
        else:
            show_status("done", get_message("copied"), self.format_size())
        set_again_visible(self.is_copied and is_partial)

    def on_clipboard_change(self, text: str) -> None:
        if self.is_copied and text != self.note:
            show_status("warning", get_message("clipboard_replaced"), "")

    def format_size(self) -> str:
        words = self.response["clip"]["words"]
        if self.is_edited():
            words = count_words(substitute(strip_front_matter(self.note), LINK_TARGET, "]"))
        return join_status_parts(
            [
                format_count("words", words),
                format_token_estimate(self.note),
                format_overrides(self.response),
            ]
        )

    def create_export(self, on_conflict: str) -> NoteExport:
        name, path = resolve_location(self.response, self.note, self.location)
        note_export = rename_export(create_note_export(self.response, on_conflict), name, path)
        return {**note_export, "note": self.note}

    async def save_note(self, on_conflict: str) -> None:
        if self.is_saving:
            return
        self.is_saving = True
        try:
            await self.write_note(on_conflict)
        finally:
            self.is_saving = False

    async def write_note(self, on_conflict: str) -> None:
        if self.response["settings"]["output_directory"]:
            await restore_directory_permission()
        result = await request_save(self.tab, self.create_export(on_conflict))
        is_copied = is_directory_error(result) and await self.copy_note()
        severity = "warning" if result["error_code"] else "done"
        details = get_message("note_is_copied") if is_copied else ""
        show_status(severity, format_save_result(result), details)
        get_element("conflict").hidden = result["error_code"] != "already_saved"
        if not get_element("conflict").hidden or on_conflict:
            get_element("save" if on_conflict else "keep-both").focus()

    async def request_save_click(self, mode: str) -> None:
        """Show the note that a shortcut could not save, since the directory needs a click."""
        await self.run_clip(mode, True, False)
        if self.is_copied:
            show_status("warning", get_message("click_to_save"), "")

    async def copy_link(self) -> None:
        is_copied = await write_clipboard(format_page_link(self.tab, self.response))
        get_element("error-detail").textContent = get_message(
            "copied_link" if is_copied else "failed_copy"
        )

    async def send_to_obsidian(self) -> None:
        """Delegate to the background, since the popup closes when the handoff tab opens."""
        if not await self.copy_note():
            return
        details = {"tab": self.tab, "note_export": self.create_export("")}
        if await send_message("obsidian", details):
            window.close()
        else:
            show_status("warning", get_message("failed_obsidian"), "")
