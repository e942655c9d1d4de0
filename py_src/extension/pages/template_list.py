"""The options page's list of templates: selecting, adding, ordering and deleting."""

from collections.abc import Callable, Mapping
from typing import Any, cast

from browser.lang import JSON, Object, globalThis
from extension.dom import add_listener, fill_select, get_element
from extension.i18n import format_message, get_message
from extension.pages.template_editor import TemplateEditor
from extension.settings import DEFAULTS, Settings, load_settings, update_settings
from extension.template_service import get_template_name, list_template_options
from interop.lang import find_first
from templates.model import DEFAULT_TEMPLATE, QUOTATION_TEMPLATE, Template

BUILT_IN_TEMPLATES = [DEFAULT_TEMPLATE, QUOTATION_TEMPLATE]
TEMPLATE_KEYS = [*Object.keys(DEFAULT_TEMPLATE), "type", "value"]  # With those of a property.


def serialize_templates(value: object) -> str:
    """Return JSON with a fixed key order, since Chrome sorts the keys of stored objects."""
    return str(cast(Any, JSON).stringify(value, TEMPLATE_KEYS))


def assign_new_id(template: Template) -> Template:
    return {**template, "id": globalThis.crypto.randomUUID()}


def find_index(templates: list[Template], template_id: str) -> int:
    for index in range(len(templates)):
        if templates[index]["id"] == template_id:
            return index
    return -1


class TemplateList:
    def __init__(self, editor: TemplateEditor) -> None:
        self.editor = editor
        self.settings = DEFAULTS
        self.selected_id = ""
        self.undo_values: Mapping[str, object] = {}
        self.undo_id = ""
        self.changed_name = "templates"  # The setting that Undo restores.
        self.changed_json = ""  # Its value after the change.
        add_listener("template-list", "change", lambda event: self.select(event.target.value))
        add_listener("template-new", "click", lambda _: self.add_copy())
        add_listener("template-up", "click", lambda _: self.move_selected(-1))
        add_listener("template-down", "click", lambda _: self.move_selected(1))
        add_listener("template-delete", "click", lambda _: self.delete_selected())
        add_listener("reset", "click", lambda _: self.reset_selected())
        add_listener("undo", "click", lambda _: self.undo_change())
        add_listener("template-form", "input", lambda _: set_undo_visible(False))

    def get_selected(self) -> Template:
        templates = [*self.settings["templates"], self.settings["quotation_template"]]
        return templates[max(0, find_index(templates, self.selected_id))]

    def can_undo(self, settings: Mapping[str, object]) -> bool:
        """Undo writes a whole setting, so it would discard any later change of that setting."""
        return serialize_templates(settings[self.changed_name]) == self.changed_json

    def render(self, settings: Settings, discards_edit: bool) -> None:
        self.settings = settings
        if not self.can_undo(settings):
            set_undo_visible(False)
        templates, selected = settings["templates"], self.get_selected()
        self.selected_id = selected["id"]
        options = list_template_options([*templates, settings["quotation_template"]])
        if templates[0]["name"] != "":
            options[0] = options[0][0], format_message("template_is_default", [options[0][1]])
        fill_select(get_element("template-list"), options)
        get_element("template-list").value = selected["id"]
        index = find_index(templates, selected["id"])
        get_element("template-up").disabled = index < 1
        get_element("template-down").disabled = index < 0 or index == len(templates) - 1
        get_element("template-delete").disabled = index < 0 or len(templates) == 1
        get_element("reset").hidden = find_index(BUILT_IN_TEMPLATES, selected["id"]) < 0
        placeholder = get_template_name({**selected, "name": ""})
        get_element("template-name").setAttribute("placeholder", placeholder)
        self.editor.show_stored_template(selected, discards_edit)

    async def select(self, template_id: str) -> None:
        settings = await load_settings()
        self.selected_id = template_id
        self.render(settings, True)

    async def change_list(
        self, change: Callable[[list[Template]], list[Template]], selected_id: str
    ) -> None:
        set_undo_visible(False)
        await update_settings(lambda settings: {"templates": change(settings["templates"])})
        await self.select(selected_id)

    async def add_templates(self, added: list[Template]) -> None:
        added = [assign_new_id(template) for template in added]
        await self.change_list(lambda templates: [*templates, *added], added[-1]["id"])

    async def add_copy(self) -> None:
        name = get_message("template_new_name")
        await self.add_templates([{**self.get_selected(), "name": name, "triggers": []}])
        get_element("template-name").focus()
        get_element("template-name").select()

    async def move_selected(self, offset: int) -> None:
        def swap(templates: list[Template]) -> list[Template]:
            swapped, index = [*templates], find_index(templates, self.selected_id)
            if index >= 0 and 0 <= index + offset < len(templates):
                swapped[index] = templates[index + offset]
                swapped[index + offset] = templates[index]
            return swapped

        await self.change_list(swap, self.selected_id)
        if get_element("template-up" if offset < 0 else "template-down").disabled:
            get_element("template-list").focus()

    async def delete_selected(self) -> None:
        await self.replace_undoably(
            "templates",
            [item for item in self.settings["templates"] if item["id"] != self.selected_id],
        )

    async def reset_selected(self) -> None:
        original = find_first(BUILT_IN_TEMPLATES, lambda item: item["id"] == self.selected_id)
        if original is QUOTATION_TEMPLATE:
            await self.replace_undoably("quotation_template", original)
        else:
            templates = self.settings["templates"]
            await self.replace_undoably(
                "templates",
                [original if item["id"] == self.selected_id else item for item in templates],
            )

    async def replace_undoably(self, name: str, value: object) -> None:
        previous: Mapping[str, object] = self.settings
        self.undo_values, self.undo_id = {name: previous[name]}, self.selected_id
        self.changed_name, self.changed_json = name, serialize_templates(value)
        await update_settings(lambda _: {name: value})
        await self.select(self.undo_id)
        set_undo_visible(self.can_undo(self.settings))
        get_element("undo").focus()

    async def undo_change(self) -> None:
        set_undo_visible(False)
        get_element("template-list").focus()
        await update_settings(lambda settings: self.undo_values if self.can_undo(settings) else {})
        await self.select(self.undo_id)


def set_undo_visible(is_visible: bool) -> None:
    get_element("undo").hidden = not is_visible
