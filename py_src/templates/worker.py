"""The worker's side of extension/workers.py."""

from collections.abc import Callable
from typing import Any

from browser.lang import JSON, console, globalThis


def serve_requests(handle_request: Callable[[Any], Any]) -> None:
    async def on_message(event: Any) -> None:
        globalThis.postMessage("started")
        try:
            globalThis.postMessage({"value": await handle_request(JSON.parse(event.data))})
        except Exception as error:
            console.error(error)
            globalThis.postMessage(None)

    globalThis.onmessage = on_message
