"""The variables that a page declares in <meta>, <link> and JSON-LD, and CSS selector lookups."""

from typing import Any

from browser.lang import RegExp
from dom.access import guard_if_form
from dom.structured_data import StructuredData, decode_entities, get_meta
from interop.lang import find_first, has_any
from templates.lookup import look_up_schema, to_items, unwrap_matches
from templates.page.html import serialize_element
from templates.triggers import SCHEMA_TRIGGER
from templates.values import format_value, list_strings, map_strings
from text.urls import resolve_url

ATTRIBUTE_SUFFIX = RegExp(r"^(.+)\?([^\s\"'\])]+)$")
OLD_ATTRIBUTE_SUFFIX = RegExp(r"^(.+):([\w-]+)$")  # Of early Obsidian Web Clipper templates.


def read_schema(data: StructuredData, reference: str) -> Any:
    return map_strings(look_up_schema(data.json_ld_objects, reference), decode_entities)


def matches_schema_trigger(data: StructuredData, trigger: str) -> bool:
    found = SCHEMA_TRIGGER.exec(trigger)
    if found is None:
        return False
    expected = found[2]
    items = [format_value(item) for item in to_items(read_schema(data, found[1]))]
    return has_any(items, lambda item: item != "" if expected is None else item == expected)


def read_declared_text(data: StructuredData, meta_names: list[str], schema_path: str) -> str:
    candidates = [get_meta(data, name) for name in meta_names]
    candidates = [*candidates, *list_strings(read_schema(data, schema_path))]
    return find_first(candidates, lambda text: text != "") or ""


def read_favicon(document: Any) -> str:
    link = document.querySelector("link[rel~=icon i][href]")
    return resolve_url("/favicon.ico" if link is None else link.href, document.baseURI)


def read_meta(document: Any, attribute: str, name: str) -> Any:
    metas = [
        meta
        for meta in document.querySelectorAll(f"meta[{attribute}][content]")
        if meta.getAttribute(attribute).strip().lower() == name.lower()
    ]
    return unwrap_matches([meta.content.strip() for meta in metas])


def is_valid_selector(document: Any, selector: str) -> bool:
    try:
        document.createDocumentFragment().querySelector(selector)
    except Exception:
        return False
    return True


def read_selector(document: Any, reference: str, is_html: bool) -> Any:
    """`reference` is `CSS` or `CSS?attribute`. Return None if the CSS is invalid."""
    selector, attribute = reference.replace('\\"', '"').strip(), ""
    suffix = ATTRIBUTE_SUFFIX.exec(selector)
    if suffix is None and not is_valid_selector(document, selector):
        suffix = OLD_ATTRIBUTE_SUFFIX.exec(selector)
    if suffix is not None:
        selector, attribute = suffix[1], suffix[2]
    if not is_valid_selector(document, selector):
        return None

    def read_element(element: Any) -> str:
        if attribute:
            return guard_if_form(element).getAttribute(attribute) or ""
        if is_html:
            return serialize_element(document, element)
        return guard_if_form(element).textContent.strip()

    return unwrap_matches([read_element(item) for item in document.querySelectorAll(selector)])
