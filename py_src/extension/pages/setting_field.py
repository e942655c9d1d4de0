"""One text field of the options page, synchronised with its stored setting."""

from typing import cast

from browser.ui import Element
from extension.dom import get_element
from extension.i18n import format_message, get_message
from extension.settings import DEFAULTS, remove_setting, save_setting
from extension.validation import validate_setting
from text.file_name import sanitize_directory


def show_message(element_id: str, text: str, is_error: bool) -> None:
    set_message(get_element(element_id), text, is_error)


def set_message(message: Element, text: str, is_error: bool) -> None:
    message.className = "message invalid" if is_error else "message"
    message.textContent = text


class SettingField:
    """Saves each valid value as it is typed. An invalid one undoes the whole edit."""

    def __init__(self, name: str) -> None:
        self.name = name
        self.element = get_element(name)
        self.default_value = cast(dict[str, str], DEFAULTS)[name]
        self.committed_value: str | None = None  # The setting before the current edit.
        self.is_editing = False
        self.element.addEventListener("input", lambda _: self.on_input())
        self.element.addEventListener("blur", lambda _: self.commit())

    def get_value(self) -> str:
        return self.element.value.strip() or self.default_value

    def show_stored_value(self, value: str) -> None:
        if not self.is_editing and value != self.committed_value:
            self.element.value = self.committed_value = value
            error_message = validate_setting(self.name, value)
            self.show_message(error_message, error_message != "")

    async def on_input(self) -> None:
        self.is_editing = True
        value = self.get_value()
        error_message = validate_setting(self.name, value)
        if error_message:
            await self.roll_back()  # A valid prefix of `value` may have been saved.
            self.show_message(format_message("not_saved", [error_message]), True)
        else:
            await save_setting(self.name, value)
            self.show_message(self.format_saved_message(value), False)

    async def roll_back(self) -> None:
        if self.committed_value is None or self.committed_value == self.default_value:
            await remove_setting(self.name)
        else:
            await save_setting(self.name, self.committed_value)

    def commit(self) -> None:
        if self.is_editing and not validate_setting(self.name, self.get_value()):
            self.committed_value = self.get_value()
        self.is_editing = False

    def format_saved_message(self, value: str) -> str:
        if self.name in ["folder", "vault_folder"] and sanitize_directory(value) != value:
            return format_message("saved_directory_as", [sanitize_directory(value)])
        return get_message("saved")

    def show_message(self, text: str, is_error: bool) -> None:
        self.element.setAttribute("aria-invalid", "true" if is_error else "false")
        show_message(f"{self.name}-message", text, is_error)
