"""Tells page text from Markdown while knap, which has only plain values, evaluates a template.

A string is page text unless it has a Markdown form here. Conditions, properties and names use the
string itself; the body uses its Markdown form, in which the page text is escaped.
"""

from collections.abc import Callable
from typing import Any

from browser.lang import JSON, Array, Map, Object, Set
from interop.lang import get_type_name, has_any


def is_string(value: object) -> bool:
    return get_type_name(value) == "string"


def is_collection(value: object) -> bool:
    return value is not None and get_type_name(value) == "object"


def parse_json(text: str) -> Any:
    """Return None if `text` is not JSON."""
    try:
        return JSON.parse(text)
    except Exception:
        return None


def list_strings(value: Any) -> list[str]:
    if is_collection(value):
        return list(Object.values(value).flatMap(list_strings))
    return [value] if is_string(value) else []


def map_strings(
    value: Any, convert: Callable[[str], str], convert_key: Callable[[str], str] | None = None
) -> Any:
    if Array.isArray(value):
        return [map_strings(item, convert, convert_key) for item in value]
    if is_collection(value):
        return Object.fromEntries(
            [
                (convert_key(key) if convert_key else key, map_strings(item, convert, convert_key))
                for key, item in Object.entries(value)
            ]
        )
    return convert(value) if is_string(value) else value


def format_value(value: Any) -> str:
    """Return `value` as knap passes it to a filter."""
    if value is None:
        return ""
    return str(JSON.stringify(value) if is_collection(value) else value)


class ValueTracker:
    def __init__(self) -> None:
        self.markdown_forms: Map[str, str] = Map()
        self.page_texts: Set[str] = Set()  # These stay text even if they equal some Markdown.
        self.formatted_dates: Set[str] = Set()  # Their slashes come from the template.

    def add_page_text(self, value: Any) -> None:
        for text in list_strings(value):
            self.page_texts.add(text)

    def add_markdown(self, value: Any, markdown: Any) -> None:
        """`markdown` is the Markdown form of `value`, and has the same structure."""
        texts, forms = list_strings(value), list_strings(markdown)
        if len(texts) == len(forms):
            for index in range(len(texts)):
                self.markdown_forms.set(texts[index], forms[index])

    def get_markdown(self, text: str) -> str | None:
        return None if self.page_texts.has(text) else self.markdown_forms.get(text)

    def has_markdown(self, value: Any) -> bool:
        return has_any(list_strings(value), lambda text: self.get_markdown(text))
