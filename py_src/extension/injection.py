"""Runs code in a tab's top frame without waiting for the page to load."""

from collections.abc import Callable
from typing import Any

from browser.build import BROWSER
from browser.lang import RegExp
from browser.webext import InjectionResult, Tab, chrome
from extension.tasks import sleep_ms

PDF_URL = RegExp(r"^[^?#]*\.pdf(?:[?#]|$)", "i")
NO_ACCESS_MESSAGE = "Cannot access contents"
RETRY_DELAYS_MS = [10, 40, 150, 400, 0]


async def inject_script(tab: Tab, script: str) -> str:
    """Return "" on success, or the error code if the browser denies access to `tab`."""
    rejection = ""
    for delay in RETRY_DELAYS_MS:
        try:
            result = await execute_script(tab, {"files": [f"/{script}"]})
            return "protected" if result is None else ""  # Firefox resolves on about: pages.
        except Exception as error:
            rejection = str(error)
        # Chrome can dispatch a command before the renderer has received the activeTab grant.
        if tab.url is None or NO_ACCESS_MESSAGE not in rejection:
            break
        await sleep_ms(delay)
    return await classify_injection_error(tab, rejection)


async def call_in_page(tab: Tab, page_function: Callable[[Any], object], argument: object) -> Any:
    """Return None on failure. `page_function` is serialised, so it cannot use module names."""
    try:
        result = await execute_script(tab, {"func": page_function, "args": [argument]})
    except Exception:
        return None
    return None if result is None else result.result


async def execute_script(tab: Tab, injection: dict[str, object]) -> InjectionResult | None:
    details = {**injection, "target": {"tabId": tab.id}, "injectImmediately": True}
    results = await chrome.scripting.executeScript(details)
    return results[0]


async def classify_injection_error(tab: Tab, rejection: str) -> str:
    if PDF_URL.test(tab.url or ""):
        return "pdf"
    if BROWSER == "firefox" or tab.url is not None or NO_ACCESS_MESSAGE not in rejection:
        return "protected"
    # Chrome omits `tab.url` both for a file without access and for a URL with credentials.
    return "no_access" if await chrome.extension.isAllowedFileSchemeAccess() else "file_access"
