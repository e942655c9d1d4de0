"""Lets one coroutine serve both of Playwright's APIs, the synchronous and the asynchronous."""

from collections.abc import Coroutine
from inspect import isawaitable
from typing import Any


async def await_if_needed(value: Any) -> Any:
    return await value if isawaitable(value) else value


def run_without_loop[T](coroutine: Coroutine[Any, Any, T]) -> T:
    """Run `coroutine`, which never suspends because it uses the synchronous API."""
    try:
        coroutine.send(None)
    except StopIteration as stop:
        result: T = stop.value
        return result
    coroutine.close()
    raise TypeError("expected an object of playwright.sync_api, not of playwright.async_api")
