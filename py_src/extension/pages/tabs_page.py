"""Opens the tabs page: the request for the host permission, or the list of tabs."""

from browser.lang import parseInt
from browser.ui import location
from browser.webext import chrome
from extension.clip_service import TABS_LAYOUT_ID
from extension.dom import add_listener, fill_select, get_element, get_query_parameter
from extension.i18n import get_message
from extension.pages.batch import BatchController
from extension.pages.host_permission import ALL_SITES_PERMISSION, add_permission_listener
from extension.settings import load_settings
from extension.template_service import list_template_options


async def open_tabs_page() -> None:
    add_permission_listener(lambda: reload_if_access_changed(is_allowed))
    is_allowed = await chrome.permissions.contains(ALL_SITES_PERMISSION)
    if is_allowed:
        await open_tab_list()
    else:
        add_listener("allow", "click", lambda _: request_access())
    get_element("batch" if is_allowed else "permission").hidden = False
    get_element("copy" if is_allowed else "allow").focus()


async def list_layouts() -> None:
    templates = (await load_settings())["templates"]
    layouts = [(TABS_LAYOUT_ID, get_message("tabs_layout_default"))]
    fill_select(get_element("layout"), [*layouts, *list_template_options(templates)])


async def open_tab_list() -> None:
    await list_layouts()
    window_id = parseInt(get_query_parameter("window"))
    tab_list = BatchController(window_id, await chrome.tabs.getCurrent()).tab_list
    await tab_list.refresh()
    checked_ids = get_query_parameter("checked")
    if checked_ids:
        tab_list.check_rows(lambda row: str(row.tab.id) in checked_ids.split(","))


async def request_access() -> None:
    if not await chrome.permissions.request(ALL_SITES_PERMISSION):
        get_element("declined").textContent = get_message("access_declined")


async def reload_if_access_changed(was_allowed: bool) -> None:
    if await chrome.permissions.contains(ALL_SITES_PERMISSION) != was_allowed:
        location.reload()
