"""The entry point of page_host.js: what the Python package calls in a page, around the engine."""

from typing import Any

from browser.lang import globalThis
from dom.access import create_unclobbered_proxy
from host.page_state import find_missing_selector, hash_text, read_page_text
from host.saved_frame import (
    NO_SOURCE,
    has_relative_urls,
    load_saved_page,
    rebase_frames,
    select_source,
)
from host.shadow_roots import expose_closed_roots, queue_host_candidates, take_host_candidates
from templates.front_matter import get_front_matter, strip_front_matter
from text.file_name import choose_file_name
from text.tokens import estimate_tokens
from text.urls import get_host
from text.words import count_words

pending_html = ""
last_clip: object = None  # What template_host.js renders.
last_frame: Any = None  # Holds the saved page that a template may still read.


def find_invalid_selectors(selectors: list[str]) -> list[str]:
    invalid: list[str] = []
    fragment = create_unclobbered_proxy(globalThis.document).createDocumentFragment()
    for selector in selectors:
        try:
            fragment.querySelector(selector)
        except Exception:
            invalid.append(selector)
    return invalid


def find_document_error(document: Any) -> str:
    """Return why `document` is not a web page, or ""."""
    content_type: str = document.contentType
    if document.URL.startswith("chrome-error:"):
        return "The page redirected to a URL that failed to load."
    is_text = content_type.startswith("text/") or "xml" in content_type or "json" in content_type
    return "" if is_text else f"The content type is {content_type}, not a web page."


def read_page_state(options: Any) -> object:
    document = create_unclobbered_proxy(globalThis.document)
    text = read_page_text(document)
    return {
        "error": find_document_error(document),
        "is_parsed": document.readyState != "loading",
        "has_required_elements": find_missing_selector(document, options) is None,
        "text_hash": hash_text(text),
        "word_count": count_words(text),
    }


def edit_front_matter(result: Any, keeps_front_matter: bool) -> str:
    markdown: str = result["markdown"]
    if not keeps_front_matter:
        return strip_front_matter(markdown)
    if result["source"] == NO_SOURCE:
        body_start = len(get_front_matter(markdown))
        lines = markdown[:body_start].split("\n")
        kept_lines = [line for line in lines if not line.startswith("source:")]
        return "\n".join(kept_lines) + markdown[body_start:]
    return markdown


def clip_document(native_document: Any, options: Any) -> Any:
    """Return the engine's result with `tokens` and `file_name`, or a record with `error`."""
    global last_clip
    document = create_unclobbered_proxy(native_document)
    missing_selector = find_missing_selector(document, options)
    if missing_selector is not None:
        return {"error": f"No element matches the selector {missing_selector}"}
    if find_document_error(document):
        return {"error": find_document_error(document)}
    selector = options["selector"]
    text = options["template"]
    template = None if text is None else globalThis.CleanWebClipperTemplates.parse(text)
    engine_options = {
        "mode": "element" if selector else options["mode"],
        "elements": list(document.querySelectorAll(selector)) if selector else [],
        "include_selectors": options["include"],
        "exclude_selectors": options["exclude"],
        "links": options["links"] and (template is None or template["links"]),
        "images": options["images"] and (template is None or template["images"]),
        "force": options["force"],
        "explain": options["explain"],
    }
    result = globalThis.CleanWebClipper.clip(native_document, engine_options)
    last_clip = template and {
        "document": native_document,
        "options": engine_options,
        "template": template,
        "result": result,
    }
    result["markdown"] = edit_front_matter(result, options["front_matter"])
    if result["source"] == NO_SOURCE:
        result["source"] = ""
    result["tokens"] = estimate_tokens(result["markdown"])
    result["file_name"] = choose_file_name(result["title"], get_host(result["source"]))
    return result


def append_html(chunk: str) -> int:
    global pending_html
    pending_html += chunk
    return len(pending_html)


async def load_html(last_chunk: str, resource_sources: str) -> bool:
    """Load what `append_html` has received since the last call, followed by `last_chunk`."""
    global pending_html, last_frame
    if last_frame is not None:
        last_frame.remove()
    html = pending_html + last_chunk
    pending_html = ""
    last_frame = globalThis.document.createElement("iframe")
    await load_saved_page(last_frame, html, resource_sources)
    return True


def clip_saved_page(description: Any, options: Any) -> Any:
    """Clip the page that `load_html` loaded."""
    frame = last_frame
    try:
        document = create_unclobbered_proxy(frame.contentDocument)
        source = select_source(document, description)
        rebase_frames(frame.contentDocument, source)
        result = clip_document(frame.contentDocument, options)
        if (
            source == NO_SOURCE
            and result["status"] == "ok"
            and has_relative_urls(document, options)
        ):
            result["warning"] = "No base URL is known, so relative links and images are omitted."
        return result
    finally:
        if options["template"] is None:
            frame.remove()


globalThis.CleanWebClipperHost = {
    "findInvalidSelectors": find_invalid_selectors,
    "readPageState": read_page_state,
    "clipDocument": lambda options: clip_document(globalThis.document, options),
    "getLastClip": lambda: last_clip,
    "appendHtml": append_html,
    "loadHtml": load_html,
    "clipSavedPage": clip_saved_page,
    "queueHostCandidates": queue_host_candidates,
    "takeHostCandidates": take_host_candidates,
    "exposeClosedRoots": expose_closed_roots,
}
