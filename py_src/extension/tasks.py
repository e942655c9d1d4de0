"""Helpers for asynchronous tasks and timers."""

from collections.abc import Awaitable

from browser.lang import console
from browser.tasks import Promise, requestAnimationFrame, setTimeout


def spawn_task(task: Awaitable[object]) -> None:
    """Run `task` without awaiting it, and log its rejection."""
    Promise.resolve(task).catch(console.warn)


def sleep_ms(milliseconds: float) -> Promise[None]:
    return Promise(lambda resolve: setTimeout(lambda: resolve(None), milliseconds))


async def wait_for_next_frame() -> None:
    """Return after the next frame has been painted."""
    frame: Promise[None] = Promise(lambda resolve: requestAnimationFrame(lambda _: resolve(None)))
    await frame
    await sleep_ms(0)
