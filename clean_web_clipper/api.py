"""The public functions.

Each returns a ClipResult, also for an input that fails: check its `status`. OptionError and
BrowserError are raised, because they would affect every input.
"""

import asyncio
import atexit
import os
from collections.abc import Awaitable, Callable
from functools import partial
from pathlib import Path
from threading import Lock, Thread
from typing import Unpack

from playwright import async_api, sync_api

from clean_web_clipper.awaitables import await_if_needed, run_without_loop
from clean_web_clipper.clipper import Clipper, capture_failure
from clean_web_clipper.engine import IsolatedWorld, RawResult
from clean_web_clipper.inputs import parse_saved_page, read_saved_file
from clean_web_clipper.options import ClipOptions, resolve_options, validate_base_url
from clean_web_clipper.result import ClipResult, redact_url
from clean_web_clipper.saved_page import SavedPage


class BackgroundClipper:
    """One browser for all calls of a process. It has a thread of its own, so that callers may
    use any thread, also one that runs an event loop."""

    def __init__(self) -> None:
        self.reset()
        atexit.register(self.close)
        if hasattr(os, "register_at_fork"):
            os.register_at_fork(after_in_child=self.reset)

    def reset(self) -> None:
        self.lock = Lock()
        self.clipper = Clipper()
        self.loop: asyncio.AbstractEventLoop | None = None

    def close(self) -> None:
        if self.loop:
            asyncio.run_coroutine_threadsafe(self.clipper.close(), self.loop).result()

    def run(
        self, options: ClipOptions, clip: Callable[[Clipper], Awaitable[ClipResult]]
    ) -> ClipResult:
        async def validate_and_clip() -> ClipResult:
            await self.clipper.validate_options(options)
            return await clip(self.clipper)

        with self.lock:
            if self.loop is None:
                self.loop = asyncio.new_event_loop()
                Thread(target=self.loop.run_forever, name=__package__, daemon=True).start()
        future = asyncio.run_coroutine_threadsafe(validate_and_clip(), self.loop)
        try:
            return future.result()
        finally:
            future.cancel()  # For KeyboardInterrupt.


background_clipper = BackgroundClipper()


def clip_url(url: str, **options: Unpack[ClipOptions]) -> ClipResult:
    """Load the http(s) `url` with its scripts, wait for its text, and clip it."""
    options = resolve_options(options)
    return background_clipper.run(options, lambda clipper: clipper.clip_url(url, options))


def clip_file(
    path: str | os.PathLike[str], base_url: str | None = None, **options: Unpack[ClipOptions]
) -> ClipResult:
    """Clip the saved HTML or MHTML file at `path`, with no scripts and no network."""
    read = partial(read_saved_file, Path(path).absolute())
    return clip_saved_page(os.fspath(path), read, base_url, options)


def clip_html(
    html: str | bytes, base_url: str | None = None, **options: Unpack[ClipOptions]
) -> ClipResult:
    """Clip `html` with no scripts and no network. Relative links resolve against `base_url`."""
    return clip_saved_page("<html>", partial(parse_saved_page, html), base_url, options)


def clip_saved_page(
    name: str, read: Callable[[], SavedPage], base_url: str | None, options: ClipOptions
) -> ClipResult:
    validate_base_url(base_url)
    options = resolve_options(options)
    return background_clipper.run(
        options, lambda clipper: clipper.clip_saved_page(name, read, base_url, options)
    )


def clip_page(page: sync_api.Page, **options: Unpack[ClipOptions]) -> ClipResult:
    """Clip a Playwright `page` of Chromium in its current state, without changing it."""
    if isinstance(page, async_api.Page):
        raise TypeError("page belongs to playwright.async_api: use clip_page_async")
    return run_without_loop(clip_open_page(page, options))


async def clip_page_async(page: async_api.Page, **options: Unpack[ClipOptions]) -> ClipResult:
    """`clip_page` for Playwright's asynchronous API."""
    return await clip_open_page(page, options)


async def clip_open_page(page: sync_api.Page | async_api.Page, options: ClipOptions) -> ClipResult:
    options = resolve_options(options)

    async def create_world(session: object) -> IsolatedWorld:
        world = await IsolatedWorld.create(session)
        await world.validate_options(options)
        return world

    async def clip() -> RawResult:
        session = await await_if_needed(page.context.new_cdp_session(page))  # type: ignore[arg-type]
        try:
            world = await create_world(session)
            if selector := options["wait_for"]:
                element = page.locator(f"css={selector}").first
                timeout_ms = 1000 * options["timeout"]
                await await_if_needed(element.wait_for(state="attached", timeout=timeout_ms))
                world = await create_world(session)  # The page may have navigated meanwhile.
            return await world.clip_document(options | {"wait_for": None})
        finally:
            await await_if_needed(session.detach())

    return await capture_failure(redact_url(page.url), clip(), options)
