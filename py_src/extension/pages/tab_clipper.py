"""Clips a background tab, which may be suspended, closed or showing another page by then."""

from collections.abc import Awaitable, Callable

from browser.tasks import Promise
from browser.ui import location
from browser.webext import Tab, chrome
from extension.browser_tabs import activate_tab, find_tab
from extension.clip_response import ClipResponse
from extension.clip_service import clip_tab, create_error_response
from extension.injection import call_in_page
from extension.tasks import sleep_ms
from text.page_url import get_page_key

TAB_TIMEOUT_MS = 20_000  # A page that shows an alert never responds.
DOCUMENT_TIMEOUT_MS = 3_000  # A protected page never accepts the injection.
POLL_INTERVAL_MS = 50


def get_suspension(tab: Tab) -> str:
    """Return the error code "discarded" or "frozen", or "" if the tab is running."""
    return "discarded" if tab.discarded else "frozen" if tab.frozen else ""


async def clip_listed_tab(listed_tab: Tab, recovery_action: str, template_id: str) -> ClipResponse:
    """Clip the page that `listed_tab` describes, after `recovery_action` if it is not ""."""
    return await Promise.race(
        [clip_if_unchanged(listed_tab, recovery_action, template_id), fail_after_timeout()]
    )


async def clip_if_unchanged(
    listed_tab: Tab, recovery_action: str, template_id: str
) -> ClipResponse:
    if recovery_action in ["reload", "wake"]:
        await resume_tab(listed_tab.id)
    error_code = await check_tab(listed_tab)
    if not error_code:
        force = recovery_action == "anyway"
        response = await clip_tab(
            listed_tab, {"mode": "article", "force": force, "template_id": template_id}
        )
        error_code = await check_tab(listed_tab)  # It can navigate during the clip.
    return create_error_response(error_code, "article") if error_code else response


async def check_tab(listed_tab: Tab) -> str:
    tab = await find_tab(listed_tab.id)
    if tab is None:
        return "closed"
    is_same_page = get_page_key(tab.url) == get_page_key(listed_tab.url)
    return get_suspension(tab) if is_same_page else "navigated"


async def resume_tab(tab_id: int) -> None:
    tab = await find_tab(tab_id)
    if tab is not None and tab.discarded:
        await chrome.tabs.reload(tab_id)
        await poll_tab(tab_id, is_loaded, TAB_TIMEOUT_MS)
        # Firefox can report "complete" while a restored tab still holds about:blank.
        await poll_tab(tab_id, has_document, DOCUMENT_TIMEOUT_MS)
        await poll_tab(tab_id, is_loaded, TAB_TIMEOUT_MS)
    elif tab is not None and tab.frozen:
        # A frozen tab still holds typed text, which a reload would erase. Activation thaws it.
        own_tab = await chrome.tabs.getCurrent()
        await activate_tab(tab_id)
        await poll_tab(tab_id, is_running, TAB_TIMEOUT_MS)
        await activate_tab(own_tab.id)


async def poll_tab(
    tab_id: int, condition: Callable[[Tab], Awaitable[bool]], timeout_ms: int
) -> None:
    """Return once `condition` holds, the tab is closed or `timeout_ms` has passed."""
    for _ in range(timeout_ms // POLL_INTERVAL_MS):
        await sleep_ms(POLL_INTERVAL_MS)
        tab = await find_tab(tab_id)
        if tab is None or await condition(tab):
            return


async def is_running(tab: Tab) -> bool:
    return get_suspension(tab) == ""


async def is_loaded(tab: Tab) -> bool:
    return tab.status == "complete" and await is_running(tab)


async def has_document(tab: Tab) -> bool:
    return bool(await call_in_page(tab, has_url_in_page, None))


def has_url_in_page(_argument: None) -> bool:
    return bool(location.href != "about:blank")


async def fail_after_timeout() -> ClipResponse:
    await sleep_ms(TAB_TIMEOUT_MS)
    return create_error_response("timeout", "article")
