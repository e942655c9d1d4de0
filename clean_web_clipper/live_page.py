"""Load a URL, wait until its content has rendered, and clip it."""

import asyncio
from time import monotonic
from typing import Any

from playwright.async_api import Error, Page, Request, Response

from clean_web_clipper.engine import MIN_WORD_COUNT, DocumentReplacedError, IsolatedWorld, RawResult
from clean_web_clipper.errors import InputError, describe_playwright_error
from clean_web_clipper.options import ClipOptions

STABLE_SECONDS = 0.5
POLL_SECONDS = 0.1
CONTENT_REQUEST_TYPES = ("document", "fetch", "script", "stylesheet", "xhr")
MAX_REQUEST_WAIT_SECONDS = 3  # A request that takes longer is probably a long poll.
MAX_BODY_WAIT_SECONDS = 1
NAVIGATION_ERRORS = (
    "Cannot find context",
    "context was destroyed",
    "navigated or closed",
    "with given id",  # A node or an object of the previous document.
)


class LivePage:
    def __init__(self, page: Page, options: ClipOptions) -> None:
        self.page = page
        self.options = options
        self.world: IsolatedWorld | None = None
        self.load_error: str | None = None
        # Until when each request, which may bring more text, delays the clip.
        self.request_deadlines: dict[Request, float] = {}
        self.text_hash: int | None = None
        self.text_change_time = 0.0
        page.on("request", self._handle_request)
        page.on("response", self._handle_response)
        page.on("requestfinished", self._handle_request_end)
        page.on("requestfailed", self._handle_request_end)

    async def clip(self, url: str) -> RawResult:
        """`timeout` limits the wait for content, and then the conversion."""
        timeout = self.options["timeout"]
        self.session = await self.page.context.new_cdp_session(self.page)
        deadline = monotonic() + timeout
        async with asyncio.timeout(timeout):
            await self._navigate(url)
        async with asyncio.timeout(deadline - monotonic() + timeout):
            while True:
                try:
                    return await self._clip_when_ready(deadline)
                except DocumentReplacedError:
                    self.world = None
                except Error as error:
                    if not any(text in error.message for text in NAVIGATION_ERRORS):
                        raise
                    self.world = None

    async def _navigate(self, url: str) -> None:
        try:
            await self.page.goto(url, wait_until="domcontentloaded", timeout=0)
        except Error as error:
            cause = describe_playwright_error(error)
            if cause.startswith("Download is starting"):
                raise InputError("The URL is a download, not a web page.") from error
            if "interrupted by another navigation" not in cause:
                raise InputError(self.load_error or f"Cannot load the page: {cause}") from error

    async def _clip_when_ready(self, deadline: float) -> RawResult:
        incomplete_text_hash = None
        while True:
            if self.load_error:
                raise InputError(self.load_error)
            self.world = self.world or await IsolatedWorld.create(self.session)
            if monotonic() - self.text_change_time >= STABLE_SECONDS:
                await self.world.expose_closed_roots()  # Their text must settle too.
            state = await self.world.call_host("readPageState", self.options)
            now = monotonic()
            if state["text_hash"] != self.text_hash:
                self.text_hash, self.text_change_time = state["text_hash"], now
            is_stable = now - self.text_change_time >= STABLE_SECONDS
            if state["error"]:
                raise InputError(self.load_error or state["error"])
            if now >= deadline:
                if not state["is_parsed"]:
                    raise TimeoutError
                result = await self.world.clip_document(self.options)
                if not is_stable and "error" not in result:
                    result["warning"] = "The text had not settled at the timeout."
                return result
            if is_stable and self._is_ready(state, now) and self.text_hash != incomplete_text_hash:
                result = await self.world.clip_document(self.options)
                if self._is_complete(result):
                    return result
                incomplete_text_hash = self.text_hash
            await asyncio.sleep(POLL_SECONDS)

    def _is_ready(self, state: dict[str, Any], now: float) -> bool:
        is_fetching = any(now < deadline for deadline in self.request_deadlines.values())
        # A page that polls continuously is never idle, so requests delay a clip only so long.
        is_overdue = now - self.text_change_time >= MAX_REQUEST_WAIT_SECONDS
        return bool(
            state["is_parsed"]
            and state["has_required_elements"]
            and state["word_count"] >= MIN_WORD_COUNT
            and (is_overdue or not is_fetching)
        )

    def _is_complete(self, result: RawResult) -> bool:
        if "error" in result or result["is_loading"]:
            return False
        is_article = result["status"] == "ok" and self.options["selector"] is None
        return not is_article or result["words"] >= MIN_WORD_COUNT

    def _is_main_navigation(self, request: Request) -> bool:
        return request.is_navigation_request() and request.frame == self.page.main_frame

    def _handle_request(self, request: Request) -> None:
        self._set_request_deadline(request, MAX_REQUEST_WAIT_SECONDS)

    def _handle_response(self, response: Response) -> None:
        # A fetch whose body the page never reads is never reported as finished.
        if response.request.resource_type == "fetch":
            self._set_request_deadline(response.request, MAX_BODY_WAIT_SECONDS)
        if response.status >= 400 and self._is_main_navigation(response.request):
            self.load_error = f"The server responded with HTTP status {response.status}."

    def _handle_request_end(self, request: Request) -> None:
        self._set_request_deadline(request, POLL_SECONDS)  # For the page to render the response.

    def _set_request_deadline(self, request: Request, seconds: float) -> None:
        if request.resource_type in CONTENT_REQUEST_TYPES:
            self.request_deadlines[request] = monotonic() + seconds
