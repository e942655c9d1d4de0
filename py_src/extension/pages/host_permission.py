"""The optional host permission for all sites, which only the tabs page needs."""

from collections.abc import Callable

from browser.webext import chrome
from extension.dom import add_listener, get_element
from extension.i18n import get_message

ALL_SITES_PERMISSION = {"origins": ["<all_urls>"]}


def add_permission_listener(listener: Callable[[], object]) -> None:
    chrome.permissions.onAdded.addListener(listener)
    chrome.permissions.onRemoved.addListener(listener)


async def connect_host_permission() -> None:
    add_listener("revoke", "click", lambda _: chrome.permissions.remove(ALL_SITES_PERMISSION))
    add_permission_listener(render_access_state)
    await render_access_state()


async def render_access_state() -> None:
    is_granted = await chrome.permissions.contains(ALL_SITES_PERMISSION)
    get_element("access-state").textContent = get_message(
        "access_granted" if is_granted else "access_absent"
    )
    get_element("revoke").hidden = not is_granted
