"""A field after knap has run: the template's own text, with a placeholder for each output.

Page values never enter that text, so they are neither parsed nor mistaken for the template's
commas, slashes and line breaks.
"""

from collections.abc import Callable
from typing import TypedDict

from browser.lang import RegExp
from interop.lang import find_all, has_any, substitute

PLACEHOLDER = RegExp(r"\ufdd0(\d+)\ufdd1", "g")
SOLE_PLACEHOLDER = RegExp(r"^\s*\ufdd0(\d+)\ufdd1\s*$")


class Output(TypedDict):
    name: str  # See `get_output_name`.
    text: str  # A list's items are joined by commas.
    items: list[str] | None  # Only of a list.
    markdown: str | None  # None for page text.
    is_page_url: bool
    is_formatted_date: bool


def create_placeholder(index: int) -> str:
    return f"\ufdd0{index}\ufdd1"


def has_placeholder(text: str) -> bool:
    return "\ufdd0" in text


def fill_placeholders(text: str, outputs: list[Output], convert: Callable[[Output], str]) -> str:
    return substitute(text, PLACEHOLDER, lambda _, index: convert(outputs[int(index)]))


def get_sole_output(text: str, outputs: list[Output]) -> Output | None:
    found = SOLE_PLACEHOLDER.exec(text)
    return None if found is None else outputs[int(found[1])]


def has_only_empty_outputs(text: str, outputs: list[Output]) -> bool:
    return has_placeholder(text) and not has_any(
        find_all(text, PLACEHOLDER), lambda found: outputs[int(found[1:-1])]["text"]
    )
