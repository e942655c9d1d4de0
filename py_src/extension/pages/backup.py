"""Exports and imports the settings, templates and site rules as one versioned JSON file."""

from typing import Any

from browser.files import File
from browser.lang import JSON, Object
from extension.dom import add_listener, get_element
from extension.i18n import format_message, get_message
from extension.pages.json_files import connect_file_chooser, download_json
from extension.pages.setting_field import show_message
from extension.settings import (
    DEFAULTS,
    SETTINGS_FORMAT,
    is_valid_value,
    load_settings,
    update_settings,
)
from extension.site_rules import load_site_rules, replace_site_rules, validate_site_rules
from extension.template_service import describe_diagnostic
from templates.exchange import parse_json_file
from templates.values import is_collection

APPLICATION = "clean-web-clipper"
# Consent and access to a directory can be given only in this browser.
LOCAL_SETTINGS = ["statistics", "output_directory"]
SETTING_NAMES = [name for name in Object.keys(DEFAULTS) if name not in LOCAL_SETTINGS]


def select_settings(values: Any) -> Any:
    complete: Any = {**DEFAULTS, **values}
    return Object.fromEntries([(name, complete[name]) for name in SETTING_NAMES])


async def create_backup() -> object:
    return {
        "application": APPLICATION,
        "format": SETTINGS_FORMAT,
        "settings": select_settings(await load_settings()),
        "site_rules": await load_site_rules(),
    }


def validate_backup(backup: Any) -> str:
    """Return a localised error message, or "" if `backup` is valid."""
    if not is_collection(backup) or backup["application"] != APPLICATION:
        return get_message("backup_foreign")
    if backup["format"] > SETTINGS_FORMAT:
        return get_message("backup_newer")
    if backup["format"] != SETTINGS_FORMAT or not is_collection(backup["settings"]):
        return get_message("backup_foreign")
    settings = select_settings(backup["settings"])
    invalid_names = [name for name in SETTING_NAMES if not is_valid_value(name, settings[name])]
    if not validate_site_rules(backup["site_rules"]):
        invalid_names.append("site_rules")
    return format_message("backup_invalid", invalid_names[:1]) if len(invalid_names) > 0 else ""


async def store_backup(backup: Any) -> bool:
    try:
        await update_settings(lambda _: select_settings(backup["settings"]))
    except Exception:
        return False
    return await replace_site_rules(backup["site_rules"])


def connect_backup() -> None:
    previous_backup: object = None

    async def export_backup() -> None:
        text = JSON.stringify(await create_backup(), None, 2)
        download_json(f"{APPLICATION}-settings", f"{text}\n")

    async def import_backup(file: File) -> None:
        nonlocal previous_backup
        parsed = parse_json_file(await file.text())
        errors = [describe_diagnostic(diagnostic) for diagnostic in parsed["errors"]]
        error_message = "".join(errors) or validate_backup(parsed["value"])
        if not error_message:
            current_backup = await create_backup()
            if await store_backup(parsed["value"]):
                previous_backup = current_backup
                get_element("backup-undo").hidden = False
            else:
                await store_backup(current_backup)
                error_message = get_message("backup_not_stored")
        failure = f"{format_message('import_failed', [file.name])} {error_message}"
        text = failure if error_message else get_message("backup_imported")
        show_message("backup-message", text, error_message != "")

    async def undo_import() -> None:
        get_element("backup-undo").hidden = True
        get_element("backup-import").focus()
        is_stored = await store_backup(previous_backup)
        text = get_message("backup_restored" if is_stored else "backup_not_stored")
        show_message("backup-message", text, not is_stored)

    add_listener("backup-export", "click", lambda _: export_backup())
    add_listener("backup-undo", "click", lambda _: undo_import())
    connect_file_chooser("backup-import", lambda files: import_backup(files[0]))
