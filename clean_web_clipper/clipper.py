"""Clip many inputs concurrently in one browser, and contain each failure to its input."""

import asyncio
import os
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager, suppress

from playwright.async_api import Browser, BrowserContext, Error, Page, Playwright, async_playwright

from clean_web_clipper.browser import VIEWPORT, launch_chromium
from clean_web_clipper.engine import RawResult, create_result
from clean_web_clipper.errors import (
    BrowserError,
    InputError,
    OptionError,
    describe_playwright_error,
)
from clean_web_clipper.live_page import LivePage
from clean_web_clipper.offline_tab import (
    MAX_PAGES_PER_TAB,
    OfflineTab,
    create_offline_context,
)
from clean_web_clipper.options import ClipOptions, is_http_url, list_selectors
from clean_web_clipper.result import ClipResult, redact_url
from clean_web_clipper.saved_page import SavedPage

MAX_OFFLINE_TABS = min(os.process_cpu_count() or 1, 8)  # A saved page only needs CPU time.
MAX_LIVE_TABS = min(2 * MAX_OFFLINE_TABS, 8)


class Clipper:
    """The browser starts at the first clip, and again if it has exited."""

    def __init__(self) -> None:
        self.playwright: Playwright | None = None
        self.launch_task: asyncio.Task[tuple[Browser, BrowserContext]] | None = None
        self.idle_tabs: list[OfflineTab] = []
        self.closing_tasks: set[asyncio.Task[None]] = set()
        self.offline_slots = asyncio.Semaphore(MAX_OFFLINE_TABS)
        self.live_slots = asyncio.Semaphore(MAX_LIVE_TABS)

    async def close(self) -> None:
        if self.launch_task:
            await asyncio.gather(self.launch_task, return_exceptions=True)
        for task in self.closing_tasks:
            task.cancel()
        if self.playwright:
            await self.playwright.stop()  # Returns when the browser's processes have exited.

    async def validate_options(self, options: ClipOptions) -> None:
        if list_selectors(options) or options["template"] is not None:
            async with self.offline_slots, self._borrow_tab() as tab:
                await tab.world.validate_options(options)

    async def clip_url(self, url: str, options: ClipOptions) -> ClipResult:
        async def clip() -> RawResult:
            if not is_http_url(url):
                raise InputError("The input is not a valid http(s) URL.")
            browser, _ = await self._get_browser()
            # A context of its own, so that no cookie or popup affects another input.
            context = await browser.new_context(viewport=VIEWPORT, accept_downloads=False)
            try:
                page = await context.new_page()
                return await run_until_crash(page, LivePage(page, options).clip(url))
            finally:
                self._discard(context)

        async with self.live_slots:
            return await capture_failure(redact_url(url), clip(), options)

    async def clip_saved_page(
        self, name: str, read: Callable[[], SavedPage], base_url: str | None, options: ClipOptions
    ) -> ClipResult:
        async def clip() -> RawResult:
            saved_page = await asyncio.to_thread(read)
            async with self._borrow_tab() as tab, asyncio.timeout(2 * options["timeout"]):
                return await run_until_crash(tab.page, tab.clip(saved_page, base_url, options))

        async with self.offline_slots:
            return await capture_failure(name, clip(), options)

    async def _launch(self) -> tuple[Browser, BrowserContext]:
        self.playwright = self.playwright or await async_playwright().start()
        browser = await launch_chromium(self.playwright)
        return browser, await create_offline_context(browser)

    async def _get_browser(self) -> tuple[Browser, BrowserContext]:
        task = self.launch_task
        if not task or (task.done() and (task.exception() or not task.result()[0].is_connected())):
            task = self.launch_task = asyncio.create_task(self._launch())
        return await asyncio.shield(task)  # An interrupted launch could not be cleaned up.

    @asynccontextmanager
    async def _borrow_tab(self) -> AsyncIterator[OfflineTab]:
        """A tab is reused unless its clip raised, which may have left it crashed or hung."""
        _, context = await self._get_browser()
        self.idle_tabs = [tab for tab in self.idle_tabs if not tab.page.is_closed()]
        if is_new := not self.idle_tabs:
            tab = OfflineTab(await context.new_page())
            tab.page.on("crash", self._discard)
        else:
            tab = self.idle_tabs.pop()
        is_reusable = False
        try:
            if is_new:
                await tab.initialize()
            yield tab
            is_reusable = tab.page_count < MAX_PAGES_PER_TAB
        finally:
            if is_reusable:
                self.idle_tabs.append(tab)
            else:
                self._discard(tab.page)

    def _discard(self, target: Page | BrowserContext) -> None:
        """Close `target` in the background. Closing a page in mid-navigation can hang."""

        async def close() -> None:
            with suppress(Error):
                await target.close()

        task = asyncio.create_task(close())
        self.closing_tasks.add(task)
        task.add_done_callback(self.closing_tasks.discard)


async def run_until_crash[T](page: Page, operation: Awaitable[T]) -> T:
    """A CDP call to a crashed tab never returns, so the crash event cancels `operation`."""
    try:
        async with asyncio.timeout(None) as crash_scope:

            def handle_crash(page: Page) -> None:
                crash_scope.reschedule(0)

            page.once("crash", handle_crash)
            try:
                return await operation
            finally:
                with suppress(KeyError):
                    page.remove_listener("crash", handle_crash)
    except TimeoutError, Error, InputError:
        if crash_scope.when() is not None:
            raise InputError("The browser tab crashed.") from None
        raise


async def capture_failure(
    name: str, operation: Awaitable[RawResult], options: ClipOptions
) -> ClipResult:
    """Return the result of `operation`, or an error result if it fails."""
    try:
        return create_result(name, await operation, options)
    except InputError as error:
        return ClipResult(input=name, status=error.status, error=str(error))
    except TimeoutError:
        message = f"Timed out. The timeout is {options['timeout']:g} s."
    except Error as error:
        message = f"The browser failed: {describe_playwright_error(error)}"
    except BrowserError, OptionError:
        raise
    except Exception as error:
        message = f"Internal error: {error!r}"
    return ClipResult(input=name, status="error", error=message)
