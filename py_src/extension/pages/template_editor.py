"""Saves the template in the form as it is typed. An invalid one undoes the whole edit."""

from collections.abc import Awaitable, Callable

from browser.ui import Element, Event, navigator
from extension.dom import add_listener, get_element
from extension.i18n import format_message, get_message
from extension.pages.template_check import TemplateCheck, check_template
from extension.pages.template_form import (
    add_property_row,
    read_template,
    remove_property_row,
    show_form_message,
    show_template,
)
from extension.settings import update_template
from extension.tasks import spawn_task
from extension.template_service import describe_diagnostic
from templates.exchange import export_template
from templates.model import DEFAULT_TEMPLATE, Template
from templates.render_request import RenderResult


def is_same_template(left: Template, right: Template) -> bool:
    return left["id"] == right["id"] and export_template(left) == export_template(right)


class TemplateEditor:
    def __init__(self, on_sample: Callable[[RenderResult], object]) -> None:
        self.on_sample = on_sample
        self.stored: Template = {**DEFAULT_TEMPLATE, "id": ""}  # The shown template, as stored.
        self.committed = self.stored  # The same before the current edit.
        self.is_editing = False
        self.last_check: Awaitable[None] | None = None
        self.edit_count = 0
        self.pending_count = 0
        add_listener("template-form", "input", lambda event: self.on_input(event))
        add_listener("template-form", "focusout", lambda _: self.end_edit())
        add_listener("template-properties", "click", lambda event: self.on_row_click(event.target))
        add_listener(
            "add-property",
            "click",
            lambda _: add_property_row({"name": "", "type": "text", "value": ""}).focus(),
        )

    def show_stored_template(self, template: Template, discards_edit: bool) -> None:
        is_busy = self.is_editing or self.pending_count > 0
        if discards_edit or not (is_busy or is_same_template(template, self.stored)):
            self.stored = self.committed = template
            self.is_editing = False
            show_template(template)
            self.last_check = self.check_stored_template(template)
            spawn_task(self.last_check)

    async def check_stored_template(self, template: Template) -> None:
        check = await check_template(template)
        if template is self.stored and self.pending_count == 0 and not self.is_editing:
            warnings = check["sample"]["warnings"]
            field = check["invalid_field"] or (warnings[0]["field"] if len(warnings) > 0 else "")
            message = check["error_message"] or (field and describe_diagnostic(warnings[0]))
            show_form_message(field, message, check["invalid_field"])
            self.on_sample(check["sample"])

    def end_edit(self) -> None:
        self.is_editing = False

    async def on_input(self, event: Event) -> None:
        await self.queue_edit(event.target.id[len("template-") :] or "properties")

    async def on_row_click(self, target: Element) -> None:
        if target.localName == "button" and target.parentElement is not None:
            remove_property_row(target.parentElement)
            get_element("add-property").focus()
            await self.queue_edit("properties")

    async def queue_edit(self, field: str) -> None:
        """Edits are checked one at a time, and one that a later edit has replaced is skipped."""
        template, starts_edit = read_template(self.stored["id"]), not self.is_editing
        self.is_editing = True
        self.edit_count += 1
        self.pending_count += 1
        edit_number = self.edit_count

        async def apply_if_current() -> None:
            if starts_edit:
                self.committed = self.stored
            if edit_number == self.edit_count or not self.is_editing:
                await self.apply_edit(template, field, await check_template(template))

        try:
            await navigator.locks.request("template_editor", apply_if_current)
        finally:
            self.pending_count -= 1

    async def apply_edit(self, template: Template, field: str, check: TemplateCheck) -> None:
        if template["id"] != self.stored["id"]:  # Another template is shown by now.
            if not check["invalid_field"]:
                await update_template(template["id"], template)
        elif check["invalid_field"]:
            await self.store_template(self.committed)  # A valid prefix may have been saved.
            message = format_message("not_saved", [check["error_message"]])
            show_form_message(field, message, check["invalid_field"])
        else:
            await self.store_template(template)
            show_form_message(field, get_message("saved"), "")
            self.on_sample(check["sample"])

    async def store_template(self, template: Template) -> None:
        if not is_same_template(template, self.stored):
            self.stored = template
            await update_template(template["id"], template)
