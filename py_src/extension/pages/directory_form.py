"""The options page's choice of an output directory."""

from browser.build import BROWSER
from browser.lang import globalThis
from extension.dom import add_listener, get_element
from extension.export.directory_handle import (
    choose_directory,
    forget_directory,
    has_lapsed_permission,
    restore_directory_permission,
)
from extension.i18n import format_message, get_message
from extension.settings import Settings


def connect_directory_form() -> None:
    if BROWSER == "chrome":  # Some browsers that are built on Chromium remove the API.
        get_element("directory").hidden = globalThis.showDirectoryPicker is None
        add_listener("choose-directory", "click", lambda _: choose_directory())
        add_listener("forget-directory", "click", lambda _: use_downloads())
        add_listener("allow-directory", "click", lambda _: request_permission())


async def request_permission() -> None:
    """Only in a tab does the browser offer a permission that does not lapse."""
    await restore_directory_permission()
    if not await has_lapsed_permission():
        get_element("choose-directory").focus()
        get_element("directory-permission").hidden = True


async def use_downloads() -> None:
    get_element("choose-directory").focus()
    await forget_directory()


async def render_directory_form(settings: Settings) -> None:
    name = settings["output_directory"]
    get_element("directory-state").textContent = (
        format_message("directory_chosen", [name]) if name else get_message("directory_absent")
    )
    get_element("forget-directory").hidden = name == ""
    get_element("folder-field").hidden = name != ""
    get_element("daily_path-field").hidden = name == ""
    get_element("directory-permission").hidden = name == "" or not await has_lapsed_permission()
