"""Validates the text settings. Templates are validated by rendering them."""

from extension.i18n import get_message
from text.file_name import OUTSIDE_DIRECTORY

MAX_LENGTH = 10_000
PATH_SETTINGS = ["folder", "vault_folder", "daily_path"]


def validate_setting(setting_name: str, value: str) -> str:
    """Return a localised error message, or "" if `value` is valid."""
    if len(value) > MAX_LENGTH:
        return get_message("invalid_too_long")
    if setting_name in PATH_SETTINGS:
        if "{{" in value:
            return get_message("invalid_field_in_folder")
        return get_message("invalid_outside_folder") if OUTSIDE_DIRECTORY.test(value) else ""
    if setting_name == "vault" and ("/" in value or "\\" in value):
        return get_message("invalid_vault_path")
    return ""
