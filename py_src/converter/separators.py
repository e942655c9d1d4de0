"""Adds the spaces and line breaks that a style sheet puts around an inline element."""

from converter.block_writer import BlockWriter
from converter.context import Frame
from dom.computed_style import (
    LINE_SEPARATOR,
    NO_SEPARATOR,
    SPACE_SEPARATOR,
    NodeStyle,
    get_node_style,
    is_flex_row,
)
from dom.elements.spacers import has_gap_after, has_gap_before, is_drop_cap, is_word_spacer
from dom.model import Node, Snapshot, count_blocks
from dom.node_types import BREAK, IN_HEADING
from markdown.nodes import CODE_MARK


def get_separator(snapshot: Snapshot, node: Node, style: NodeStyle) -> int:
    """A style sheet may set an inline element on a line, or in a column, of its own."""
    display = style.display
    if display.startswith("inline") or display in ["", "contents", "none"] or "ruby" in display:
        return NO_SEPARATOR
    if style.cssFloat != "none":
        is_separate = count_blocks(node) > 0 and not is_drop_cap(snapshot, node)
        return SPACE_SEPARATOR if is_separate else NO_SEPARATOR
    is_column = display == "table-cell" or is_flex_row(get_node_style(node.parent))
    return SPACE_SEPARATOR if is_column else LINE_SEPARATOR


def is_directly_after_text(writer: BlockWriter, marks: int) -> bool:
    line = writer.line
    return line.separator == NO_SEPARATOR and len(line.inlines) > 0 and not marks & CODE_MARK


def add_leading_separator(writer: BlockWriter, frame: Frame, style: NodeStyle, marks: int) -> None:
    """`marks` are those around the element of `frame`."""
    node = frame.node
    snapshot = writer.source.snapshot
    is_empty = node.end == node.index + 1
    frame.separator = NO_SEPARATOR if is_empty else get_separator(snapshot, node, style)
    if frame.separator == NO_SEPARATOR and node.flags & IN_HEADING and node.tag == "div":
        frame.separator = SPACE_SEPARATOR
    if frame.separator != NO_SEPARATOR:
        writer.line.add_separator(frame.separator, frame.marks)
    elif is_empty and is_word_spacer(snapshot, node, style):
        writer.line.add_separator(SPACE_SEPARATOR, frame.marks)
    elif is_directly_after_text(writer, frame.marks) and has_gap_before(snapshot, node, style):
        writer.line.add_separator(SPACE_SEPARATOR, marks)


def add_trailing_separator(writer: BlockWriter, frame: Frame, marks: int) -> None:
    """`marks` are those around the element of `frame`."""
    if frame.separator != NO_SEPARATOR:
        writer.line.add_separator(frame.separator, marks)
    elif frame.node.kind < BREAK and is_directly_after_text(writer, marks):
        if has_gap_after(writer.source.snapshot, frame.node):
            writer.line.add_separator(SPACE_SEPARATOR, marks)
