"""Converts text nodes."""

from converter.block_writer import BlockWriter
from converter.context import Frame
from converter.formulas import add_formula, split_tex
from dom.computed_style import (
    LINE_SEPARATOR,
    get_node_style,
    is_flex_row,
    is_masked,
    preserves_line_breaks,
)
from dom.elements.math import parse_delimited_tex
from dom.generated_content import INLINE_SEPARATOR
from dom.model import Node, Snapshot
from dom.node_types import CONTAINER, SKIPPED
from interop.lang import repeat
from markdown.nodes import CODE_MARK
from text.whitespace import collapse_whitespace

MASK_LENGTH = 8  # Fixed, since even a secret's length is a part of it.


def add_words(writer: BlockWriter, text: str, parent: Node, frame: Frame) -> None:
    line = writer.line
    has_siblings = parent.kind < CONTAINER or parent.end > parent.index + 2
    has_break = "\n" in text and (has_siblings or "\n" in text.strip())
    if (
        has_break
        and preserves_line_breaks(parent)
        and (text.strip() or not is_flex_row(get_node_style(parent)))
    ):
        lines = text.split("\n")
        for index in range(len(lines) - 1):
            line.add_text(collapse_whitespace(lines[index]), frame.marks, frame.href)
            if index > 0 and lines[index].strip() == "":
                writer.end_line()
            line.add_separator(LINE_SEPARATOR, 0)
        text = lines[-1]
    line.add_text(collapse_whitespace(text), frame.marks, frame.href)


def precedes_final_control(snapshot: Snapshot, text_node: Node) -> bool:
    """Return whether only a skipped subtree follows `text_node` in its parent."""
    end = text_node.parent.end
    return snapshot.nodes[end - 1].kind == SKIPPED and snapshot.nodes[end - 2] is text_node


def add_text_node(writer: BlockWriter, node: Node, frame: Frame) -> None:
    context = writer.context
    shortened = context.shortened_texts.get(node) if context.shortened_texts.size > 0 else None
    text = node.text if shortened is None else shortened
    writer.move_to_block(node.start_block)
    if writer.block_rule:
        context.record_omission(node, writer.block_rule)
        return
    if frame.hides_text and text.strip():
        context.record_omission(node, "hidden")
        text = repeat("•", MASK_LENGTH) if is_masked(get_node_style(node.parent)) else ""
    elif len(context.last_image_urls) > 0 and text.strip():
        context.last_image_urls = []
    if text.endswith(" · ") and precedes_final_control(writer.source.snapshot, node):
        text = text[:-2]
    if ("$" in text or "\\" in text) and not frame.marks & CODE_MARK:
        pieces = split_tex(context, text, node.parent)
        for index in range(1, len(pieces), 2):
            add_words(writer, pieces[index - 1], node.parent, frame)
            add_formula(writer, parse_delimited_tex(pieces[index], False), node, frame)
        text = pieces[-1]
    add_words(writer, text, node.parent, frame)


def add_generated_text(
    writer: BlockWriter, text: str, frame: Frame, outer: Frame | None = None
) -> None:
    """Add `text` that the element of `frame` shows before its content."""
    if text and frame.node.start_block < len(writer.source.snapshot.blocks):
        writer.move_to_block(frame.node.start_block)
        add_generated_run(writer, text, frame, outer or frame)


def add_generated_run(writer: BlockWriter, text: str, frame: Frame, outer: Frame) -> None:
    """A separator stands outside the link or the emphasis that generates it."""
    owner = outer if INLINE_SEPARATOR.test(text) else frame
    writer.line.add_text(collapse_whitespace(text), owner.marks, owner.href)
