"""Resolves the renderer's requests from a page. The engine must be loaded beside it."""

from typing import Any

from api import ClipOptions, ClipResult
from browser.dom import DOMParser
from browser.lang import JSON, globalThis, require
from dom.access import create_unclobbered_proxy
from dom.selection import get_selected_ranges
from dom.structured_data import read_structured_data
from markdown.template import format_part
from templates.page.html import make_urls_absolute, serialize_ranges
from templates.page.metadata import (
    matches_schema_trigger,
    read_declared_text,
    read_favicon,
    read_meta,
    read_schema,
    read_selector,
)
from templates.page.passages import find_text_range
from templates.page.text_fragment import create_text_fragment_url
from templates.render_request import PageResponse
from text.url_sanitizer import sanitize_url
from text.urls import resolve_url

# The engine moves a document's headline out of the content, so it is given one to take.
PLACEHOLDER_HEADLINE = "Fragment of a page"


class PageReader:
    def __init__(self, document: Any, options: ClipOptions) -> None:
        """`options` are those of the clip that is being rendered."""
        self.native_document = document
        self.document = create_unclobbered_proxy(document)
        self.options = options
        self.data = read_structured_data(self.document)
        self.needs_math = False

    def resolve_request(self, request: str) -> PageResponse:
        request_type, text, option = JSON.parse(request)
        if request_type == "variable":
            value = self.read_variable(text)
            return {"diagnostic": ["selector", text]} if value is None else {"value": value}
        if request_type == "trigger":
            return {"value": matches_schema_trigger(self.data, text)}
        if request_type == "quotation_url":
            return {"value": self.create_fragment_url(get_selected_ranges(self.document)[0])}
        if request_type == "fragment_link":
            return {
                "value": [
                    self.create_fragment_url(self.find_range(item)) for item in JSON.parse(text)
                ]
            }
        if request_type == "markdown":
            return {"value": [self.convert_html(html) for html in JSON.parse(text)]}
        run = require("knap/html").htmlFilters[request_type]
        try:
            outputs = [run(html, option) for html in JSON.parse(text)]
        except Exception:
            return {"diagnostic": ["selector", option]}
        is_json = request_type == "html_to_json"
        return {"value": [JSON.parse(output) for output in outputs] if is_json else outputs}

    def read_variable(self, name: str) -> Any:
        prefix, reference = name.split(":")[0], name[name.find(":") + 1 :]
        document, data = self.document, self.data
        if prefix in ["selector", "selectorHtml"]:
            return read_selector(document, reference, prefix == "selectorHtml")
        if prefix == "schema":
            return read_schema(data, reference)
        if prefix == "meta":
            attribute = reference.split(":")[0]
            return read_meta(document, attribute, reference[len(attribute) + 1 :])
        if name == "site":
            return read_declared_text(data, ["og:site_name", "application-name"], "publisher.name")
        if name == "description":
            meta_names = ["description", "og:description", "twitter:description"]
            return read_declared_text(data, meta_names, "description")
        if name == "image":
            url = read_declared_text(data, ["og:image", "twitter:image"], "image.url")
            return resolve_url(url or read_declared_text(data, [], "image"), document.baseURI)
        if name == "favicon":
            return read_favicon(document)
        if name == "language":
            return document.documentElement.getAttribute("lang") or ""
        return self.read_content_variable(name)

    def read_content_variable(self, name: str) -> Any:
        if name == "fullHtml":
            return self.document.documentElement.outerHTML
        if name == "selectionHtml":
            return serialize_ranges(self.document, get_selected_ranges(self.document))
        if name == "contentHtml":
            return serialize_ranges(self.document, self.list_content_ranges())
        if name == "selection":
            return self.clip_selection()
        highlights = self.options["mode"] == "element" and globalThis.CleanWebClipperHighlights
        return highlights if highlights and len(highlights) > 0 else ""

    def clip(self, document: Any, options: ClipOptions) -> ClipResult:
        result: ClipResult = globalThis.CleanWebClipper.clip(document, options)
        self.needs_math = self.needs_math or result["needs_math"]
        return result

    def clip_selection(self) -> str:
        if len(get_selected_ranges(self.document)) == 0:
            return ""
        return format_part(self.clip(self.native_document, {**self.options, "mode": "selection"}))

    def create_range(self, first: Any, last: Any) -> Any:
        dom_range = self.document.createRange()
        dom_range.setStartBefore(first)
        dom_range.setEndAfter(last)
        return dom_range

    def get_range(self, item: Any) -> Any:
        return item if item.nodeType is None else self.create_range(item, item)

    def list_content_ranges(self) -> list[Any]:
        if self.options["mode"] == "selection":
            return get_selected_ranges(self.document)
        if self.options["mode"] == "element":
            return [self.get_range(item) for item in self.options["elements"]]
        blocks = globalThis.CleanWebClipper.review(self.native_document, self.options)
        return [
            self.create_range(block["target"], block["last_node"])
            for block in blocks
            if block["disposition"] == "kept" or block["rule_id"] == "footnote"
        ]

    def find_range(self, text: str) -> Any:
        """`text` is page text, or the Markdown of the selection."""
        if text != "" and text == self.clip_selection():
            return get_selected_ranges(self.document)[0]
        return find_text_range(self.document, text)

    def create_fragment_url(self, dom_range: Any) -> str:
        page_url = sanitize_url(self.document.URL)
        return page_url if dom_range is None else create_text_fragment_url(page_url, dom_range)

    def convert_html(self, html: str) -> str:
        if html.strip() == "":
            return ""
        # Outside a table, the parser drops the tags of rows and cells.
        is_table_part = html.lstrip()[:3].lower() in ["<tr", "<td", "<th", "<tb"]
        markup = f"<title>{PLACEHOLDER_HEADLINE}</title><h1>{PLACEHOLDER_HEADLINE}</h1>"
        markup += f"<table>{html}</table>" if is_table_part else html
        parsed: Any = DOMParser().parseFromString(markup, "text/html")
        view = create_unclobbered_proxy(parsed)
        make_urls_absolute(view.documentElement, self.document.baseURI)
        for declaration in list(view.querySelectorAll("meta,script[type$=json]")):
            declaration.remove()  # It could name another headline.
        clip_options = self.options
        options: ClipOptions = {
            "mode": "page",
            "links": clip_options["links"],
            "images": clip_options["images"],
        }
        return self.clip(parsed, options)["content"]
