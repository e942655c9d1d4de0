"""Chrome's offscreen document. It runs the service worker's DOM tasks and closes when idle."""

from browser.lang import Map
from browser.tasks import clearTimeout, setTimeout
from browser.ui import window
from browser.webext import Sender
from extension.export.offscreen_tasks import run_offscreen_task
from extension.messaging import register_handlers

IDLE_TIMEOUT_MS = 30_000


def start_idle_timer() -> int:
    return setTimeout(lambda: window.close(), IDLE_TIMEOUT_MS)


async def on_task_message(task: dict[str, str], _sender: Sender) -> object:
    global timer
    clearTimeout(timer)
    timer = start_idle_timer()
    return await run_offscreen_task(task)


timer = start_idle_timer()
register_handlers(Map([("offscreen_task", on_task_message)]))
