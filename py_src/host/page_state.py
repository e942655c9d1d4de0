"""What the package polls to decide that a live page has finished rendering."""

from typing import Any

from browser.lang import Math
from dom.access import TEXT_NODE
from host.shadow_roots import get_inner_root

ZERO, NINE = 48, 57


def read_page_text(document: Any) -> str:
    """Return the visible text of `document`, its shadow roots and its same-origin frames."""
    texts: list[str] = []
    roots = [document]
    while len(roots) > 0:
        root = roots.pop()
        for child in list(root.childNodes):
            texts.append(child.data if child.nodeType == TEXT_NODE else child.innerText or "")
        for element in list(root.querySelectorAll("*")):
            inner_root = get_inner_root(element)
            if inner_root:
                roots.append(inner_root)
    return "\n".join(texts)


def hash_text(text: str) -> int:
    """All digits hash alike, so that a page with a clock or a counter can be stable."""
    value = 0
    for index in range(len(text)):
        code = ord(text[index])
        value = (Math.imul(value, 31) + (ZERO if ZERO <= code <= NINE else code)) | 0
    return value


def find_missing_selector(document: Any, options: Any) -> str | None:
    for name in ("wait_for", "selector"):
        selector: str | None = options[name]
        if selector and document.querySelector(selector) is None:
            return selector
    return None
