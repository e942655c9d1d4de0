"""Runs a user's templates and patterns in a worker, the only thread that can be terminated."""

from collections.abc import Callable
from typing import Any

from browser.lang import Map, Uint8Array, globalThis
from browser.tasks import Promise, clearTimeout, setTimeout
from browser.workers import Worker
from templates.render_request import get_timeout_ms

idle_workers: Map[str, Worker] = Map()  # By script.


def create_worker(script: str) -> Worker:
    # Firefox's extension process deadlocks if a worker is the first to use its random generator
    # while a page is being painted. This call initializes the generator on the main thread.
    globalThis.crypto.getRandomValues(Uint8Array(1))
    return Worker(f"/{script}")


def run_in_worker(script: str, request: str) -> Promise[Any]:
    """Resolve to {"value": …} or {"is_timeout": True}, or to None if the worker fails."""
    worker = idle_workers.get(script) or create_worker(script)
    idle_workers.delete(script)

    def start(resolve: Callable[[Any], None]) -> None:
        timer = 0

        def finish(response: Any) -> None:
            clearTimeout(timer)
            if response is None or response["is_timeout"] or idle_workers.has(script):
                worker.terminate()
            else:
                idle_workers.set(script, worker)
            resolve(response)

        def on_message(event: Any) -> None:
            nonlocal timer
            if event.data == "started":  # The worker's start-up time is not the template's.
                timer = setTimeout(lambda: finish({"is_timeout": True}), get_timeout_ms(request))
            else:
                finish(event.data)

        worker.onmessage = on_message
        worker.onerror = lambda _: finish(None)
        worker.postMessage(request)

    return Promise(start)
