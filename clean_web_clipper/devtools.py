"""Send DevTools protocol commands through a CDPSession of either Playwright API."""

from typing import Any

from clean_web_clipper.awaitables import await_if_needed
from clean_web_clipper.errors import InputError


async def send_command(session: Any, method: str, **parameters: object) -> Any:
    """Raise InputError if the command ran a script that threw."""
    response = await await_if_needed(session.send(method, parameters))
    if "exceptionDetails" in response:
        description = response["result"].get("description", "").partition("\n")[0]
        raise InputError(f"The engine failed: {description}")
    return response
