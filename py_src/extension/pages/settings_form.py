"""Connects the options page's forms to the stored settings, and shows the samples."""

from typing import cast

from browser.webext import chrome
from extension.dom import add_listener, get_element
from extension.export.destination import get_daily_location
from extension.export.file import DOWNLOADS_PERMISSION
from extension.i18n import get_message
from extension.pages.directory_form import connect_directory_form, render_directory_form
from extension.pages.host_permission import add_permission_listener
from extension.pages.setting_field import SettingField
from extension.pages.template_editor import TemplateEditor
from extension.pages.template_list import TemplateList
from extension.pages.template_transfer import connect_template_transfer
from extension.settings import DEFAULTS, add_settings_listener, load_settings, save_setting
from templates.model import is_daily
from templates.render_request import RenderResult, create_result
from text.file_name import join_safe_path

FIELDS = ["folder", "daily_path", "vault", "vault_folder"]


class SettingsForm:
    def __init__(self) -> None:
        self.fields = [SettingField(name) for name in FIELDS]
        self.settings = DEFAULTS
        self.sample = create_result([])
        self.has_downloads_permission = False
        self.template_list = TemplateList(TemplateEditor(lambda sample: self.show_sample(sample)))

    async def render(self) -> None:
        self.has_downloads_permission = await chrome.permissions.contains(DOWNLOADS_PERMISSION)
        self.settings = await load_settings()
        for field in self.fields:
            field.show_stored_value(cast(dict[str, str], self.settings)[field.name])
        get_element("silent").checked = self.settings["silent"]
        self.template_list.render(self.settings, False)
        self.show_sample(self.sample)
        await render_directory_form(self.settings)

    def show_sample(self, sample: RenderResult) -> None:
        self.sample = sample
        settings, path, name = self.settings, sample["path"], sample["name"]
        directory = settings["output_directory"]
        if directory == "":
            path = f"{settings['folder']}/{path}"
        elif is_daily(self.template_list.get_selected()["behavior"]):
            path, name = get_daily_location(settings["daily_path"])
        is_flat = directory == "" and not self.has_downloads_permission
        file_path = join_safe_path("" if is_flat else path, f"{name}.md")
        get_element("sample").textContent = sample["note"]
        get_element("sample-path").textContent = (
            name and f"{directory or get_message('downloads')}/{file_path}"
        )
        get_element("folder-permission").hidden = not is_flat or path == "/"


async def connect_settings_form() -> None:
    form = SettingsForm()
    connect_template_transfer(form.template_list)
    connect_directory_form()
    add_listener("silent", "change", lambda event: save_setting("silent", event.target.checked))
    add_listener(
        "allow-folder", "click", lambda _: chrome.permissions.request(DOWNLOADS_PERMISSION)
    )
    add_permission_listener(lambda: form.render())
    add_settings_listener(lambda: form.render())
    try:
        await form.render()
        if form.template_list.editor.last_check is not None:
            await form.template_list.editor.last_check
    finally:  # The template and its sample would otherwise move the controls below them.
        get_element("settings").hidden = False
