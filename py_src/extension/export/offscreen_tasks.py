"""Background tasks that need a DOM. Chrome's service worker runs them in an offscreen document."""

from typing import Any

from browser.build import BROWSER
from browser.lang import URL
from browser.tasks import setTimeout
from browser.ui import Blob, navigator, performance
from browser.webext import chrome
from extension.dom import create_element
from extension.export.clipboard import write_clipboard
from extension.messaging import send_message
from extension.tasks import sleep_ms
from extension.workers import run_in_worker

BLOB_LIFETIME_MS = 20_000
MAX_DOWNLOADS_PER_INTERVAL = 10  # Chrome silently drops a document's downloads beyond ten a second.
DOWNLOAD_INTERVAL_MS = 1_050

download_times: list[float] = []  # Has the same lifetime as the rate-limited document.


async def dispatch_offscreen_task(task: dict[str, str]) -> Any:
    """Return the result of `run_offscreen_task(task)`, or None on failure."""
    try:
        await ensure_offscreen_document()
        return await (
            send_message("offscreen_task", task)
            if BROWSER == "chrome"
            else run_offscreen_task(task)
        )
    except Exception:
        return None


async def ensure_offscreen_document() -> None:
    if BROWSER == "chrome":  # Creating a second document is an error, hence the lock.
        await navigator.locks.request("offscreen", create_offscreen_document)


async def create_offscreen_document() -> None:
    if BROWSER == "chrome":  # Removes calls that web-ext lint rejects from the Firefox build.
        existing = await chrome.runtime.getContexts({"contextTypes": ["OFFSCREEN_DOCUMENT"]})
        if len(existing) == 0:
            await chrome.offscreen.createDocument(
                {
                    "url": "pages/offscreen.html",
                    "reasons": ["CLIPBOARD", "BLOBS", "WORKERS"],
                    "justification": "Render the note, and copy it or save it as a file.",
                }
            )


async def run_offscreen_task(task: dict[str, str]) -> object:
    """Run `task["type"]`: "copy" returns True on success; "create_url" and "download" return
    the Blob URL of `task["markdown"]`, which is revoked after BLOB_LIFETIME_MS;
    "worker" returns the response of `task["script"]` to `task["request"]`."""
    if task["type"] == "worker":
        return await run_in_worker(task["script"], task["request"])
    if task["type"] == "copy":
        return await write_clipboard(task["markdown"])
    url = URL.createObjectURL(Blob([task["markdown"]], {"type": "text/markdown"}))
    setTimeout(lambda: URL.revokeObjectURL(url), BLOB_LIFETIME_MS)
    if task["type"] == "download":
        await navigator.locks.request("download", lambda: click_download_link(url, task["name"]))
    return url


async def click_download_link(url: str, name: str) -> None:
    if BROWSER == "chrome" and len(download_times) >= MAX_DOWNLOADS_PER_INTERVAL:
        await sleep_ms(
            download_times[len(download_times) - MAX_DOWNLOADS_PER_INTERVAL]
            + DOWNLOAD_INTERVAL_MS
            - performance.now()
        )
    link = create_element("a", "", [])
    link.href = url
    link.download = name
    link.click()
    download_times.append(performance.now())
