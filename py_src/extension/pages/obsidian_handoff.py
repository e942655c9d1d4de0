"""Navigates to the obsidian:// URI, and closes the tab once the user is back in it."""

from browser.lang import parseInt
from browser.ui import document, location, window
from browser.webext import chrome
from extension.browser_tabs import activate_tab
from extension.dom import add_listener, get_element, get_query_parameter
from extension.messaging import send_message
from extension.tasks import sleep_ms

# The browser may follow its permission prompt with an application chooser.
CLOSE_DELAY_MS = 400


async def launch_obsidian() -> None:
    add_listener("close", "click", lambda _: close_tab())
    get_element("close").focus()
    uri = await send_message("obsidian_handoff", {})
    if uri:
        # A timer could cancel a prompt that is still opening. The prompt or Obsidian takes focus.
        window.addEventListener(
            "blur", lambda _: window.addEventListener("focus", close_if_focused)
        )
        location.href = uri


async def close_if_focused(_event: object) -> None:
    await sleep_ms(CLOSE_DELAY_MS)
    if document.hasFocus():
        await close_tab()


async def close_tab() -> None:
    own_tab = await chrome.tabs.getCurrent()
    await activate_tab(parseInt(get_query_parameter("tab")))
    await chrome.tabs.remove(own_tab.id)
