"""A reusable tab that clips saved pages, with no page scripts and no network."""

import asyncio
import re
from base64 import b64encode
from contextlib import suppress
from typing import Any

from playwright.async_api import Browser, BrowserContext, CDPSession, Error, Page, ProxySettings

from clean_web_clipper.browser import UNREACHABLE_URL, VIEWPORT
from clean_web_clipper.decoding import decode_text
from clean_web_clipper.engine import MATH_SCRIPT, IsolatedWorld, RawResult
from clean_web_clipper.options import ClipOptions
from clean_web_clipper.saved_page import VIRTUAL_URL, SavedPage

# A CSP does not stop preconnects, so all traffic goes to a proxy whose name never resolves.
OFFLINE_PROXY: ProxySettings = {"server": UNREACHABLE_URL, "bypass": "<-loopback>"}
# With scripts blocked by CSP and not disabled, <noscript> is parsed as it is for a visitor.
CONTENT_SECURITY_POLICY = (
    "default-src 'none'; style-src * data: 'unsafe-inline'; img-src * data:; frame-src 'self'"
)
CONTENT_TYPES = {"Document": "text/html; charset=utf-8", "Stylesheet": "text/css"}
MAX_IMAGE_BYTES = 50_000  # Images load only so that their size identifies icons and pixels.
CHUNK_LENGTH = 500_000  # The time that Playwright needs for a message is quadratic in its size.
# No page script runs, so only this attribute creates a shadow root.
SHADOW_ROOT_ATTRIBUTE = re.compile("shadowrootmode", re.IGNORECASE)
MAX_PAGES_PER_TAB = 100  # Bounds what the renderer and Playwright accumulate.


async def create_offline_context(browser: Browser) -> BrowserContext:
    return await browser.new_context(viewport=VIEWPORT, proxy=OFFLINE_PROXY, accept_downloads=False)


class OfflineTab:
    """Each page is written into a new iframe. That costs less than a navigation, and the
    engine stays loaded and optimised between pages."""

    session: CDPSession
    world: IsolatedWorld

    def __init__(self, page: Page) -> None:
        self.page = page
        self.page_count = 0
        self.has_shadow_roots = False
        self.saved_page: SavedPage | None = None

    async def initialize(self) -> None:
        self.session = await self.page.context.new_cdp_session(self.page)
        self.session.on("Fetch.requestPaused", self._handle_request)
        await self.session.send("Fetch.enable")
        await self.page.goto(VIRTUAL_URL, timeout=0)
        self.world = await IsolatedWorld.create(self.session)
        await self.world.inject_scripts(MATH_SCRIPT)

    async def clip(
        self, saved_page: SavedPage, base_url: str | None, options: ClipOptions
    ) -> RawResult:
        self.saved_page = saved_page
        self.page_count += 1
        description = {
            "base_url": base_url,
            "location": saved_page.location,
            "file_url": saved_page.file_url,
        }
        html = saved_page.html
        self.has_shadow_roots = bool(SHADOW_ROOT_ATTRIBUTE.search(html))
        offsets = range(0, len(html) + 1, CHUNK_LENGTH)
        *chunks, last_chunk = (html[offset : offset + CHUNK_LENGTH] for offset in offsets)
        for chunk in chunks:
            await self.world.call_host("appendHtml", chunk)
        await self.world.call_host("loadHtml", last_chunk, saved_page.resource_sources)
        if self.has_shadow_roots:
            await self.world.expose_closed_roots()
        await self.world.prepare_template(options)
        result: RawResult = await self.world.call_host("clipSavedPage", description, options)
        result = await self.world.apply_template(result, options)
        self.saved_page = None
        return result

    async def _handle_request(self, event: dict[str, Any]) -> None:
        url, resource_type = event["request"]["url"], event["resourceType"]
        if self.page_count == 0:
            body: bytes | None = b"<!doctype html><link rel=icon href=data:,><body>"
        else:
            body = await asyncio.to_thread(self._read_resource, url, resource_type)
        headers = {
            "Content-Type": CONTENT_TYPES.get(resource_type, get_image_type(body)),
            "Content-Security-Policy": CONTENT_SECURITY_POLICY,
            "Access-Control-Allow-Origin": "*",
            "Cache-Control": "no-store",  # The next page may use the same URL for another file.
        }
        response = {
            "requestId": event["requestId"],
            "responseCode": 204 if body is None else 200,
            "responseHeaders": [{"name": name, "value": value} for name, value in headers.items()],
            "body": b64encode(body or b"").decode(),
        }
        with suppress(Error):  # The frame or the tab is already closed.
            await self.session.send("Fetch.fulfillRequest", response)

    def _read_resource(self, url: str, resource_type: str) -> bytes | None:
        saved_page = self.saved_page
        if saved_page is None or saved_page.read_resource is None:
            return None
        try:
            body = saved_page.read_resource(url, resource_type)
        except OSError, ValueError:
            return None
        if body is None or (resource_type == "Image" and len(body) > MAX_IMAGE_BYTES):
            return None
        if resource_type != "Document":
            return body
        html = decode_text(body) or ""
        if SHADOW_ROOT_ATTRIBUTE.search(html):
            self.has_shadow_roots = True
        return html.encode()


def get_image_type(body: bytes | None) -> str:
    """The browser detects every image format from its content, except SVG."""
    return "image/svg+xml" if body and b"<svg" in body[:1024] else "image/png"
