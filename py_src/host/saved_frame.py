"""Load a saved page into an iframe, and make it look as if it had its original URL."""

from typing import Any, cast

from browser.lang import URL, Object, Promise, RegExp, globalThis
from dom.access import create_unclobbered_proxy
from interop.lang import substitute

NO_SOURCE = "about:blank"
SHOW_COMMENT = 128
MAX_LEADING_COMMENTS = 5
# Written by a browser's "Save page as", and by SingleFile.
SAVED_FROM = RegExp(r"saved from url=\(\d+\)(\S+)|SingleFile\s+url: (\S+)")
# The page's own policy could block its saved styles and the <base> that is added below.
POLICY_TAG = RegExp(r"<meta\s[^<>]*http-equiv\s*=\s*[\"']?content-security-policy[^<>]*>", "gi")
FRAME_STYLE = "position: fixed; inset: 0; width: 100%; height: 100%; border: 0; visibility: hidden"
# An image that was not saved gets the layout of an ordinary one, not of a broken-image icon.
IMAGE_PLACEHOLDER_CSS = """:where(img) { display: inline-block; content: url("data:image/svg+xml,\
<svg xmlns='http://www.w3.org/2000/svg' width='640' height='480'/>") }"""


def add_policy(document: Any, sources: str) -> None:
    """Spare the requests for resources that cannot have been saved. It outlasts document.open."""
    meta = document.createElement("meta")
    meta.httpEquiv = "Content-Security-Policy"
    meta.content = f"style-src {sources} data: 'unsafe-inline'; img-src {sources} data:"
    document.head.appendChild(meta)


async def load_saved_page(frame: Any, html: str, resource_sources: str) -> None:
    frame.style.cssText = FRAME_STYLE
    globalThis.document.body.appendChild(frame)
    document = create_unclobbered_proxy(frame.contentDocument)
    add_policy(document, resource_sources)
    loaded: Promise[object] = Promise(lambda resolve: frame.addEventListener("load", resolve))
    document.open()
    document.write(substitute(html, POLICY_TAG, ""))
    document.close()
    await loaded
    frame.contentWindow.stop()  # Cancels a <meta> refresh.
    sheet = globalThis.Reflect.construct(frame.contentWindow.CSSStyleSheet, [])
    sheet.replaceSync(IMAGE_PLACEHOLDER_CSS)
    document.adoptedStyleSheets.push(sheet)


def find_saved_from_url(document: Any) -> str:
    walker = document.createTreeWalker(document.getRootNode(), SHOW_COMMENT)
    for _ in range(MAX_LEADING_COMMENTS):
        comment = walker.nextNode()
        match = None if comment is None else SAVED_FROM.exec(comment.data)
        if match is not None:
            return match[1] or match[2]
    return ""


def read_attribute(document: Any, selector: str, name: str) -> str:
    element = document.querySelector(selector)
    return "" if element is None else cast(str, element.getAttribute(name))


def select_source(document: Any, description: Any) -> str:
    candidates = [
        description["base_url"],
        description["location"],
        find_saved_from_url(document),
        read_attribute(document, "link[rel~=canonical i][href]", "href"),
        read_attribute(document, "meta[property='og:url'][content]", "content"),
    ]
    for candidate in candidates:
        text: str = (candidate or "").strip()
        url = URL.parse(f"https:{text}" if text.startswith("//") else text)
        if url is not None and url.protocol in ("http:", "https:"):
            return url.href
    return cast(str, description["file_url"] or NO_SOURCE)


def resolve_or_base_url(reference: str, base_url: str) -> str:
    url = URL.parse(reference, base_url)
    return base_url if url is None else url.href


def rebase_frames(native_document: Any, source: str) -> None:
    """Give `native_document` the URL `source`, and its frames the URLs that follow from it."""
    document = create_unclobbered_proxy(native_document)
    base_url = resolve_or_base_url(read_attribute(document, "base[href]", "href"), source)
    base = document.createElement("base")
    base.href = base_url
    (document.head or document.documentElement).prepend(base)
    # Every frame has its own prototypes, so this affects one document, in this world only.
    Object.defineProperty(Object.getPrototypeOf(native_document), "URL", {"value": source})
    for frame in list(document.querySelectorAll("iframe, frame")):
        if frame.contentDocument:
            url = resolve_or_base_url(frame.getAttribute("src") or "", base_url)
            rebase_frames(frame.contentDocument, base_url if url.startswith("about:") else url)


def has_relative_urls(document: Any, options: Any) -> bool:
    selectors = [
        "a[href]:not([href*=':'], [href^='#'])" if options["links"] else ":not(*)",
        "img[src]:not([src*=':'])" if options["images"] else ":not(*)",
    ]
    return document.querySelector(",".join(selectors)) is not None
