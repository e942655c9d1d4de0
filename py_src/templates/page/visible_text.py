"""Reads the rendered text of a subtree, and locates a DOM range in it."""

from typing import Any, cast

from api import OWN_UI_TAG
from browser.lang import Map, RegExp
from browser.ui import Element, Range, window
from dom.access import ELEMENT_NODE, TEXT_NODE, guard_if_form
from interop.lang import create_word_set, substitute

BLOCK_BREAK = "\n"
INLINE_BREAK = "\x00"  # At an image, an inline block or a hidden element within a line.
COLLAPSIBLE_SPACE = RegExp(r"[ \t\r\n\f]+", "g")
TEXTLESS_TAGS = create_word_set(
    f"script style noscript iframe object video audio canvas img select textarea {OWN_UI_TAG}"
)


class VisibleText:
    def __init__(self) -> None:
        self.text = ""
        self.start = -1  # The range's offsets in `text`; -1 if it covers no visible text.
        self.end = -1


def guard_node(node: Element) -> Any:
    return guard_if_form(cast(Any, node))


def find_node_after(node: Element | None) -> Element | None:
    """Return the first node in document order that follows the subtree of `node`."""
    while node is not None and guard_node(node).nextSibling is None:
        node = guard_node(node).parentNode
    return None if node is None else cast(Element, guard_node(node).nextSibling)


def list_covered_texts(dom_range: Range) -> Map[Element, tuple[int, int]]:
    """Map each text node in `dom_range` to the offsets of its covered part."""
    first, last = dom_range.startContainer, dom_range.endContainer
    node: Element | None = first
    if first.nodeType != TEXT_NODE:
        node = guard_node(first).childNodes[dom_range.startOffset] or find_node_after(first)
    stop = guard_node(last).childNodes[dom_range.endOffset] or find_node_after(last)
    covered: Map[Element, tuple[int, int]] = Map()
    while node is not None and node != stop:
        if node.nodeType == TEXT_NODE:
            start = dom_range.startOffset if node == first else 0
            covered.set(node, (start, dom_range.endOffset if node == last else len(node.data)))
        node = guard_node(node).firstChild or find_node_after(node)
    return covered


def list_rendered_children(element: Any) -> list[Element]:
    assigned = element.assignedNodes() if element.localName == "slot" else []
    return list(assigned if len(assigned) > 0 else (element.shadowRoot or element).childNodes)


class TextReader:
    def __init__(self, dom_range: Range) -> None:
        self.covered = list_covered_texts(dom_range)
        self.result = VisibleText()
        self.ends_in_space = True

    def add_text(self, text: str, preserves_spaces: bool) -> None:
        if not preserves_spaces:
            text = substitute(text, COLLAPSIBLE_SPACE, " ")
            text = text[1:] if self.ends_in_space and text.startswith(" ") else text
        if text:
            self.result.text += text
            self.ends_in_space = text.endswith(" ") or text.endswith(BLOCK_BREAK)

    def add_text_node(self, node: Element, preserves_spaces: bool) -> None:
        start, end = self.covered.get(node) or (0, 0)
        self.add_text(node.data[:start], preserves_spaces)
        if start < end:
            self.result.start = (
                len(self.result.text) if self.result.start < 0 else self.result.start
            )
            self.add_text(node.data[start:end], preserves_spaces)
            self.result.end = len(self.result.text)
        self.add_text(node.data[max(start, end) :], preserves_spaces)

    def add_break(self, separator: str) -> None:
        self.result.text += separator
        self.ends_in_space = self.ends_in_space or separator == BLOCK_BREAK

    def read_subtree(self, root: Element) -> None:
        # An item is a node with its parent's style, or None with the break that closes an element.
        stack: list[tuple[Element | None, Any]] = [(root, None)]
        while len(stack) > 0:
            node, context = stack.pop()
            if node is None:
                self.add_break(context)
            elif guard_node(node).nodeType == TEXT_NODE:
                if context["is_visible"]:
                    self.add_text_node(node, context["preserves_spaces"])
            elif guard_node(node).nodeType == ELEMENT_NODE:
                self.open_element(node, stack)

    def open_element(self, node: Element, stack: list[tuple[Element | None, Any]]) -> None:
        element, style = guard_node(node), window.getComputedStyle(node)
        display: str = style.display
        is_inline = display.startswith("inline") or display in ["contents", "none", "ruby", "math"]
        has_text = display != "none" and not TEXTLESS_TAGS.has(element.localName)
        is_visible = style.visibility == "visible"
        is_plain = display == "inline" and has_text and is_visible and element.shadowRoot is None
        is_block = not is_inline or (element.localName == "br" and display != "none")
        separator = BLOCK_BREAK if is_block else "" if is_plain else INLINE_BREAK
        self.add_break(separator)
        stack.append((None, separator))
        context = {
            "is_visible": is_visible,
            "preserves_spaces": style.whiteSpaceCollapse != "collapse",
        }
        children = list_rendered_children(element) if has_text else []
        while len(children) > 0:
            stack.append((children.pop(), context))


def read_visible_text(root: Element, dom_range: Range) -> VisibleText:
    """Blocks are separated by BLOCK_BREAK, and `root` is an element that contains `dom_range`."""
    reader = TextReader(dom_range)
    reader.read_subtree(root)
    return reader.result
