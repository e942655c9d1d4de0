"""What the picker has collected: blocks, and ranges of text that the pointer was dragged over."""

from typing import Any, cast

from browser.lang import Date, RegExp
from browser.ui import Element, Range, document
from dom.access import ELEMENT_NODE
from extension.overlay.blocks import compare_document_positions, find_block_at
from interop.lang import substitute, to_well_formed
from templates.page.visible_text import INLINE_BREAK, read_visible_text

START_TO_START, START_TO_END, END_TO_END = 0, 1, 2
LINE_BREAKS = RegExp(r" ?\n(?:[ \n]*\n)?", "g")


class Pick:
    def __init__(self, dom_range: Range, block: Element | None) -> None:
        self.dom_range = dom_range
        self.block = block  # None for a range of text.
        self.timestamp = Date().toISOString()


def create_block_pick(block: Element) -> Pick:
    dom_range = document.createRange()
    dom_range.selectNode(block)
    return Pick(dom_range, block)


def get_enclosing_element(dom_range: Range) -> Element:
    node = dom_range.commonAncestorContainer
    if node.nodeType == ELEMENT_NODE:
        return node
    return node.parentElement or node.getRootNode().host or document.body


def read_pick_text(pick: Pick) -> str:
    visible = read_visible_text(pick.block or get_enclosing_element(pick.dom_range), pick.dom_range)
    text = visible.text if pick.block else visible.text[max(0, visible.start) : max(0, visible.end)]
    return to_well_formed(substitute(text.replace(INLINE_BREAK, ""), LINE_BREAKS, "\n").strip())


def is_in_same_tree(first: Pick, second: Pick) -> bool:
    first_root = first.dom_range.startContainer.getRootNode()
    return first_root == second.dom_range.startContainer.getRootNode()


def compare_picks(first: Pick, second: Pick) -> int:
    """Order by start, and a longer pick before one that it contains."""
    if not is_in_same_tree(first, second):
        return compare_document_positions(
            first.block or first.dom_range.startContainer,
            second.block or second.dom_range.startContainer,
        )
    return first.dom_range.compareBoundaryPoints(
        START_TO_START, second.dom_range
    ) or second.dom_range.compareBoundaryPoints(END_TO_END, first.dom_range)


def merge_picks(picks: list[Pick]) -> list[Pick]:
    """Return `picks` in page order, with those that overlap joined, so that no text is repeated."""
    merged: list[Pick] = []
    for pick in cast(list[Pick], cast(Any, picks).toSorted(compare_picks)):
        previous = merged[-1] if len(merged) > 0 else None
        if (
            previous is None
            or not is_in_same_tree(previous, pick)
            or previous.dom_range.compareBoundaryPoints(START_TO_END, pick.dom_range) <= 0
        ):
            merged.append(pick)
        elif previous.dom_range.compareBoundaryPoints(END_TO_END, pick.dom_range) < 0:
            union = Pick(previous.dom_range.cloneRange(), None)
            union.dom_range.setEnd(pick.dom_range.endContainer, pick.dom_range.endOffset)
            union.timestamp = previous.timestamp
            merged[len(merged) - 1] = union
    return merged


def find_caret_at(x: float, y: float, backdrop: Element) -> Range | None:
    """Return a collapsed range at the page text nearest to the point, which `backdrop` covers."""
    block = find_block_at(x, y)
    roots = [root for root in [block.getRootNode(), block.shadowRoot] if root and root.host]
    backdrop.style.pointerEvents = "none"
    position = document.caretPositionFromPoint(x, y, {"shadowRoots": roots})
    backdrop.style.pointerEvents = ""
    # In a text field, the offset counts characters of the value, and no range can address those.
    if position is None or position.offsetNode.localName in ["input", "textarea"]:
        return None
    caret = document.createRange()
    caret.setStart(position.offsetNode, position.offset)
    caret.collapse(True)
    return caret


def create_text_pick(anchor: Range, focus: Range) -> Pick | None:
    """Return None if the carets `anchor` and `focus` are in different trees."""
    if anchor.startContainer.getRootNode() != focus.startContainer.getRootNode():
        return None
    is_forward = anchor.compareBoundaryPoints(START_TO_START, focus) <= 0
    dom_range, end = (anchor.cloneRange(), focus) if is_forward else (focus.cloneRange(), anchor)
    dom_range.setEnd(end.startContainer, end.startOffset)
    return Pick(dom_range, None)
