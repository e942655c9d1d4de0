"""Settings in storage.local, one key each, so that concurrent writers do not conflict."""

from collections.abc import Callable, Mapping
from typing import Any, TypedDict, cast

from browser.lang import Array, Object
from browser.ui import navigator
from browser.webext import chrome
from extension.validation import validate_setting
from interop.lang import get_type_name
from templates.migration import REPLACED_KEYS, migrate_settings
from templates.model import DEFAULT_TEMPLATE, QUOTATION_TEMPLATE, Template, is_template

SETTINGS_FORMAT = 2  # Stored with the values, so that a later release can migrate them.


class Settings(TypedDict):
    front_matter: bool
    view: str  # "preview" or "source".
    templates: list[Template]  # Never empty. The first applies where no trigger matches.
    quotation_template: Template
    folder: str
    output_directory: str  # Only its name, or "": the handle is in IndexedDB.
    daily_path: str
    vault: str
    vault_folder: str
    silent: bool
    statistics: bool  # Chrome only: in Firefox a permission is the switch.


DEFAULTS: Settings = {
    "front_matter": True,
    "view": "preview",
    "templates": [DEFAULT_TEMPLATE],
    "quotation_template": QUOTATION_TEMPLATE,
    "folder": "",
    "output_directory": "",
    "daily_path": "YYYY-MM-DD.md",
    "vault": "",
    "vault_folder": "",
    "silent": False,
    "statistics": False,
}


async def load_settings() -> Settings:
    return parse_settings(await chrome.storage.local.get(None).catch(lambda _: {}))


def parse_settings(stored: Any) -> Settings:
    """Return `stored` in the current format, with the default in place of each invalid value."""
    values = migrate_settings(stored) if stored["format"] == 1 else {**stored}
    if Array.isArray(values["templates"]):  # One damaged template must not discard the others.
        values["templates"] = [item for item in values["templates"] if is_template(item)]
    settings: dict[str, object] = {**DEFAULTS}
    for name in Object.keys(DEFAULTS):
        if is_valid_value(name, values[name]):
            settings[name] = values[name]
    return cast(Settings, settings)


def is_valid_value(name: str, value: Any) -> bool:
    """A stricter check belongs in the options page: here it would discard stored settings."""
    if name == "view":
        return value in ["preview", "source"]
    if name == "templates":
        return bool(Array.isArray(value) and len(value) > 0 and value.every(is_template))
    if name == "quotation_template":
        return is_template(value)
    if get_type_name(value) != get_type_name(cast(Any, DEFAULTS)[name]):
        return False
    return get_type_name(value) != "string" or validate_setting(name, value) == ""


async def write_settings(values: Mapping[str, object]) -> None:
    """The first write after an upgrade also stores the migrated settings."""
    stored = await chrome.storage.local.get(None)
    is_outdated = stored["format"] == 1
    migrated = migrate_settings(stored) if is_outdated else {}
    await chrome.storage.local.set({**migrated, **values, "format": SETTINGS_FORMAT})
    for key in REPLACED_KEYS if is_outdated else []:
        await chrome.storage.local.remove(key)


async def update_settings(get_changes: Callable[[Settings], Mapping[str, object]]) -> None:
    """Read and write under a lock, since all templates share one key."""

    async def read_and_write() -> None:
        await write_settings(get_changes(parse_settings(await chrome.storage.local.get(None))))

    await navigator.locks.request("settings", read_and_write)


async def save_setting(name: str, value: object) -> None:
    await update_settings(lambda _: {name: value})


async def update_template(template_id: str, changes: Mapping[str, object]) -> None:
    def apply_changes(template: Template) -> object:
        return {**template, **changes} if template["id"] == template_id else template

    await update_settings(
        lambda settings: (
            {"quotation_template": apply_changes(settings["quotation_template"])}
            if template_id == QUOTATION_TEMPLATE["id"]
            else {"templates": [apply_changes(item) for item in settings["templates"]]}
        )
    )


async def remove_setting(name: str) -> None:
    await navigator.locks.request("settings", lambda: chrome.storage.local.remove(name))


def add_settings_listener(listener: Callable[[], object]) -> None:
    chrome.storage.local.onChanged.addListener(lambda _: listener())
