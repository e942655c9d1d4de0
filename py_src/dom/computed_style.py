"""What computed style says about an element that is being converted."""

from browser.dom import Style
from browser.lang import parseFloat
from dom.access import get_computed_style, get_node_attribute
from dom.elements.css_layout import is_bold, is_monospace
from dom.model import Block, Node, Snapshot, get_text_nodes
from dom.native_calls import get_attribute_names
from dom.node_types import (
    BOLD,
    CONTAINER,
    IN_CODE,
    IN_CONTROL,
    IN_LINK,
    IN_TABLE,
    INLINE,
    INLINE_CODE,
    ITALIC,
    STRIKETHROUGH,
    SUBSCRIPT,
    SUPERSCRIPT,
)
from dom.visibility import VISIBLE, classify_visibility
from interop.lang import has_any
from text.words import ends_sentence

type NodeStyle = Style  # Opaque outside this package.

NO_SEPARATOR = 0
SPACE_SEPARATOR = 1
LINE_SEPARATOR = 2
MIN_RAISE_EM = 0.3
MAX_CODE_SPAN_LENGTH = 120
MIN_MARGIN_NOTE_OFFSET_PX = 100
MAX_STYLED_HEADING_LENGTH = 80
MIN_HEADING_SCALE = 1.24


def get_node_style(node: Node) -> NodeStyle:
    return node.style or get_computed_style(node.element)


def is_styled(node: Node) -> bool:
    return node.classes != "" or "style" in get_attribute_names(node)


def is_code_span(node: Node) -> bool:
    """Return whether a monospace `node` is code, and not prose or the "o" of Word's bullets."""
    text = node.element.textContent.strip()
    is_phrase = text != "o" and len(text) < MAX_CODE_SPAN_LENGTH
    return is_phrase and not is_monospace(get_node_style(node.container))


def is_struck(node: Node, style: NodeStyle) -> bool:
    return is_styled(node) and "line-through" in style.textDecorationLine


def get_baseline_shift(node: Node, style: NodeStyle) -> float:
    """Return a positive number for a superscript, a negative one for a subscript, or 0."""
    alignment = style.verticalAlign
    if alignment == "super" or alignment == "sub":
        return 1 if alignment == "super" else -1
    offset = parseFloat(alignment) if alignment.endswith("px") else 0
    offset = offset or (-parseFloat(style.top) if style.position == "relative" else 0)
    size = parseFloat(style.fontSize) if offset else 0
    return (
        offset
        if offset and abs(offset) >= MIN_RAISE_EM * size and size < get_font_size(node.parent)
        else 0
    )


def get_emphasis_kinds(node: Node, style: NodeStyle) -> list[int]:
    """Return the kinds of emphasis that `node` shows, which its tag may not tell."""
    kinds = [STRIKETHROUGH] if is_struck(node, style) else []
    # Google Docs wraps whole documents in a <b> of normal weight.
    if node.kind == BOLD and "style" in get_attribute_names(node) and style.fontWeight == "400":
        return kinds
    if node.kind != INLINE:
        kinds.append(node.kind)
    elif (node.tag == "span" or node.tag == "font") and is_styled(node):
        if is_bold(style) and not is_bold(get_node_style(node.parent)):
            kinds.append(BOLD)
        if style.fontStyle == "italic" and get_node_style(node.parent).fontStyle != "italic":
            kinds.append(ITALIC)
        if is_monospace(style) and is_code_span(node):
            return [INLINE_CODE]
        shift = get_baseline_shift(node, style)
        if shift != 0:
            kinds.append(SUPERSCRIPT if shift > 0 else SUBSCRIPT)
    return kinds


def is_flex_row(style: NodeStyle) -> bool:
    return "flex" in style.display and style.flexDirection.startswith("row")


def preserves_line_breaks(node: Node) -> bool:
    return node.parent is not None and get_node_style(node).whiteSpaceCollapse.startswith(
        "preserve"
    )


def is_masked(style: NodeStyle) -> bool:
    return style.webkitTextSecurity in ["disc", "circle", "square"]


def is_out_of_flow(style: NodeStyle) -> bool:
    return style.cssFloat not in ["none", ""] or style.position == "absolute"


def is_margin_note(node: Node, style: NodeStyle) -> bool:
    if (
        node.classes == ""
        or style.cssFloat in ["none", ""]
        or node.element.querySelector("img") is not None
    ):
        return False
    margin = min(parseFloat(style.marginLeft), parseFloat(style.marginRight))
    return margin < -MIN_MARGIN_NOTE_OFFSET_PX


def get_first_text_parent(snapshot: Snapshot, node: Node) -> Node | None:
    """Return the element that styles the first text of `node`, if a class or a style may do so."""
    parent = snapshot.nodes[snapshot.blocks[node.start_block].start].parent
    return parent if parent.kind == INLINE or parent is node and is_styled(node) else None


def is_code_row(snapshot: Snapshot, node: Node, style: NodeStyle) -> bool:
    """Return whether the one block of `node` is all monospace, on a page that is set otherwise."""
    block = snapshot.blocks[node.start_block]
    parent = get_first_text_parent(snapshot, node)
    if (
        parent is None
        or block.container is not node
        or block.flags & (IN_TABLE | IN_CODE | IN_LINK | IN_CONTROL)
        or block.image_count
    ):
        return False
    if not is_monospace(style if parent is node else get_node_style(parent)):
        return False
    if parent is node and style.whiteSpaceCollapse == "preserve":
        return True
    return not is_monospace(get_node_style(node.parent)) and not has_any(
        get_text_nodes(snapshot, block), lambda text: not is_monospace(get_node_style(text.parent))
    )


def is_styled_heading(snapshot: Snapshot, node: Node, style: NodeStyle) -> bool:
    """Return whether a short line is set in large bold type, as a heading is."""
    block = snapshot.blocks[node.start_block]
    if (
        len(block.text) > MAX_STYLED_HEADING_LENGTH
        or block.link_count
        or block.table
        or not is_styled(node)
    ):
        return False
    if (
        not is_bold(style)
        or ends_sentence(block.text)
        or block.container is not node
        or float(block.text[:1]) >= 0
    ):
        return False
    return parseFloat(style.fontSize) >= MIN_HEADING_SCALE * max(get_font_size(node.parent), 15)


def is_bold_node(node: Node) -> bool:
    return is_bold(get_node_style(node))


def get_text_alignment(cell: Node) -> str:
    return get_node_attribute(cell, "align").lower() or get_node_style(cell).textAlign


def get_font_size(node: Node) -> float:
    return parseFloat(get_node_style(node).fontSize) or 0


def get_left_edge(node: Node) -> float:
    return node.element.getBoundingClientRect().left


def get_visible_text_nodes(snapshot: Snapshot, block: Block) -> list[Node]:
    """Return the text nodes of `block` that no inline element hides."""
    visible: list[Node] = []
    for text_node in get_text_nodes(snapshot, block):
        node = text_node.parent
        while node.kind < CONTAINER:
            style = get_node_style(node)
            if classify_visibility(node, style, False) != VISIBLE or is_masked(style):
                break
            node = node.parent
        if node.kind >= CONTAINER:
            visible.append(text_node)
    return visible
