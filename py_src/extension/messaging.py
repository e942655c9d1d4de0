"""Runtime messages between extension contexts: a type, its details and an optional response."""

from collections.abc import Awaitable, Callable, Mapping
from typing import Any

from browser.lang import Map
from browser.tasks import Promise
from browser.webext import Sender, chrome


async def send_message(message_type: str, details: Mapping[str, object]) -> Any:
    """Return the response, or None if the receiver failed or closed or the message is too large."""
    try:
        return await chrome.runtime.sendMessage({"type": message_type, "details": details})
    except Exception:
        return None


def register_handlers(handlers: Map[str, Callable[[Any, Sender], Awaitable[object]]]) -> None:
    def on_message(
        message: dict[str, Any], sender: Sender, send_response: Callable[[object], None]
    ) -> bool:
        handler = handlers.get(message["type"])
        if handler is None:
            return False
        Promise.resolve(handler(message["details"], sender)).then(send_response).catch(
            lambda _: send_response(None)
        )
        return True  # Keeps the channel open for the response.

    chrome.runtime.onMessage.addListener(on_message)
