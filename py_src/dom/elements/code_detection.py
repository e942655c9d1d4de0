"""Recognizes a code block that has no <pre>."""

from browser.dom import Element
from dom.access import TEXT_NODE, get_computed_style
from dom.node_types import BREAK, CONTAINER, KIND_MASK
from dom.type_tables import TYPES_BY_TAG


def ends_line(element: Element) -> bool:
    following = element.nextSibling
    if following is not None and following.nodeType == TEXT_NODE:
        return following.data.strip() == ""
    if following is None:
        return True
    return (TYPES_BY_TAG.get(following.localName) or CONTAINER) & KIND_MASK >= BREAK


def is_code_block(code: Element, starts_line: bool) -> bool:
    """Return whether a <code> is broken or styled into lines of its own."""
    has_break = code.firstElementChild is not None and code.querySelector("br") is not None
    if has_break and starts_line and ends_line(code):
        return True
    has_newline = "\n" in code.textContent.strip()
    if not (has_break or has_newline or (starts_line and code.hasAttribute("class"))):
        return False
    style = get_computed_style(code)
    is_preformatted = has_newline and starts_line and style.whiteSpaceCollapse == "preserve"
    return is_preformatted or style.display == "block"
