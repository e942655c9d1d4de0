"""Recognizes the gaps that a style sheet, and no space character, puts between words."""

from browser.dom import Style
from browser.lang import RegExp, parseFloat
from dom.access import unwrap_proxy
from dom.computed_style import get_font_size, get_node_style
from dom.model import Node, Snapshot
from dom.node_types import BREAK, INLINE_CODE, KEYBOARD, SUBSCRIPT, SUPERSCRIPT, TEXT
from interop.lang import find_first
from text.words import LETTERS, WORD_END, WORD_START

DROP_CAP = RegExp(f"^[^0-9{LETTERS}]?[{LETTERS}]?[{LETTERS}]?$")
CLOSING_PUNCTUATION = RegExp(r"^[,.;:!?)\]»”’]")
MAX_NODES_TO_WORD = 4
MAX_DROP_CAP_OFFSET = 10  # In nodes.
MIN_DROP_CAP_SCALE = 1.2
MIN_GAP_PX = 3
AFFIXED_KINDS = [INLINE_CODE, SUBSCRIPT, SUPERSCRIPT]  # They may be a part of a word.


def is_drop_cap(snapshot: Snapshot, node: Node) -> bool:
    """A label such as "Q" or "Пн" is as short, but is neither floated nor enlarged."""
    start = snapshot.blocks[node.start_block].start
    if node.end - start > MAX_DROP_CAP_OFFSET:
        return False
    texts = [other.text for other in snapshot.nodes[start : node.end] if other.kind == TEXT]
    if not DROP_CAP.test("".join(texts).strip()):
        return False
    size = get_font_size(snapshot.nodes[node.end - 1].parent)
    is_large = size > MIN_DROP_CAP_SCALE * get_font_size(node.container)
    return is_large or get_node_style(node).cssFloat != "none"


def is_word_spacer(snapshot: Snapshot, node: Node, style: Style) -> bool:
    """An icon before punctuation is no space, so a word must follow the empty `node`."""
    following = find_first(
        snapshot.nodes[node.end : node.end + MAX_NODES_TO_WORD], lambda other: other.kind == TEXT
    )
    if following is None or not WORD_START.test(following.text):
        return False
    return style.display == "inline-block" and parseFloat(style.width) >= MIN_GAP_PX


def measure_trailing_margin(snapshot: Snapshot, node: Node) -> float:
    """An inline block with a fixed width has free space after its content, too."""
    style = get_node_style(node)
    gap = parseFloat(style.marginRight)
    if style.display == "inline-block":
        content = snapshot.document.createRange()
        content.selectNodeContents(unwrap_proxy(node.element))
        gap += node.element.getBoundingClientRect().right - content.getBoundingClientRect().right
        gap -= parseFloat(style.paddingRight) + parseFloat(style.borderRightWidth)
    return gap


def are_siblings_apart(snapshot: Snapshot, sibling: Node, node: Node, style: Style) -> bool:
    if sibling.kind == node.kind == KEYBOARD:
        return True
    gap = parseFloat(style.marginLeft) + measure_trailing_margin(snapshot, sibling)
    if sibling.kind == node.kind or not (
        sibling.kind in AFFIXED_KINDS or node.kind in AFFIXED_KINDS
    ):
        gap += parseFloat(style.paddingLeft) + parseFloat(get_node_style(sibling).paddingRight)
    return (
        gap >= MIN_GAP_PX
        and not is_drop_cap(snapshot, sibling)
        and not CLOSING_PUNCTUATION.test(node.element.textContent)
    )


def has_gap_before(snapshot: Snapshot, node: Node, style: Style) -> bool:
    """Return whether the inline `node` stands apart from the text that directly precedes it."""
    previous = snapshot.nodes[node.index - 1]
    if previous.kind != TEXT:
        return False
    sibling = previous.parent
    while sibling.kind < BREAK and sibling.parent is not node.parent and sibling is not node.parent:
        sibling = sibling.parent
    if sibling.parent is node.parent:
        is_opening = previous.text[-1] in "([«“"
        return not is_opening and are_siblings_apart(snapshot, sibling, node, style)
    is_word = WORD_END.test(previous.text[-2:]) and node.kind not in AFFIXED_KINDS
    is_badge = node.classes != "" and style.display.startswith("inline-")
    return (is_word or is_badge) and parseFloat(style.marginLeft) >= MIN_GAP_PX


def has_gap_after(snapshot: Snapshot, node: Node) -> bool:
    """Return whether the inline `node` stands apart from the word that directly follows it."""
    following: Node | None = snapshot.nodes[node.end]
    return (
        following is not None
        and following.kind == TEXT
        and following.start_block < node.end_block
        and node.kind not in AFFIXED_KINDS
        and WORD_START.test(following.text)
        and measure_trailing_margin(snapshot, node) >= MIN_GAP_PX
        and not is_drop_cap(snapshot, node)
    )
