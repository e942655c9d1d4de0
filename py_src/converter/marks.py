"""Passes emphasis and links from inline elements down to their text."""

from browser.lang import Map
from converter.context import ConversionContext, Frame
from dom.computed_style import NodeStyle, get_emphasis_kinds, is_struck
from dom.elements.css_layout import is_highlighted_span
from dom.elements.delimiters import get_node_exponent_delimiters, get_quotation_marks
from dom.elements.links import get_link_url
from dom.model import (
    Node,
    Snapshot,
    count_blocks,
)
from dom.node_types import (
    BOLD,
    HIGHLIGHT,
    IN_HEADING,
    INLINE,
    INLINE_CODE,
    INLINE_QUOTE,
    ITALIC,
    KEYBOARD,
    LINK,
    RUBY_TEXT,
    STRIKETHROUGH,
    SUBSCRIPT,
    SUPERSCRIPT,
    TEXT,
)
from markdown.nodes import (
    CODE_MARK,
    EMPHASIS_MARK,
    HIGHLIGHT_MARK,
    KEYBOARD_MARK,
    LINK_MARK,
    STRIKE_MARK,
    STRONG_MARK,
    SUBSCRIPT_MARK,
    SUPERSCRIPT_MARK,
)
from text.urls import remove_fragment

MARKS_BY_KIND = Map(
    [
        (BOLD, STRONG_MARK),
        (ITALIC, EMPHASIS_MARK),
        (STRIKETHROUGH, STRIKE_MARK),
        (INLINE_CODE, CODE_MARK),
        (SUBSCRIPT, SUBSCRIPT_MARK),
        (SUPERSCRIPT, SUPERSCRIPT_MARK),
        (KEYBOARD, KEYBOARD_MARK),
        (HIGHLIGHT, HIGHLIGHT_MARK),
    ]
)


def get_href(context: ConversionContext, snapshot: Snapshot, link: Node) -> str:
    url = get_link_url(link) if context.keeps_links else ""
    is_in_heading = (
        count_blocks(link) > 0 and snapshot.blocks[link.start_block].flags & IN_HEADING != 0
    )
    if not url or (is_in_heading and remove_fragment(url) == remove_fragment(snapshot.url)):
        return ""
    return context.clean_url(url)


def inherit_marks(
    context: ConversionContext, snapshot: Snapshot, frame: Frame, style: NodeStyle
) -> None:
    node = frame.node
    if node.kind == LINK:
        frame.marks |= STRIKE_MARK if is_struck(node, style) else 0
        href = get_href(context, snapshot, node)
        if href:
            frame.marks |= LINK_MARK
            frame.href = href
    elif node.kind == INLINE and is_highlighted_span(snapshot, node, style):
        frame.marks |= CODE_MARK
    elif not frame.marks & CODE_MARK:
        for kind in get_emphasis_kinds(node, style):
            frame.marks |= MARKS_BY_KIND.get(kind) or 0
        if node.flags & IN_HEADING:
            frame.marks &= ~STRONG_MARK


def get_delimiters(snapshot: Snapshot, frame: Frame) -> list[str] | None:
    """Return the characters that stand for the element of `frame`, before and after its text."""
    node = frame.node
    if node.kind == INLINE_QUOTE:
        return get_quotation_marks(node)
    if node.kind == SUPERSCRIPT and frame.marks & CODE_MARK:
        previous = snapshot.nodes[node.index - 1]
        return get_node_exponent_delimiters(previous.text if previous.kind == TEXT else "", node)
    return ["(", ")"] if node.kind == RUBY_TEXT else None
