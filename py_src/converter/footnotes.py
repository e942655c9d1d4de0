"""Converts footnote references and sidenotes."""

from converter.block_writer import BlockWriter
from converter.context import ConversionContext, Frame
from dom.computed_style import NO_SEPARATOR, NodeStyle, is_out_of_flow
from dom.model import Node, Snapshot, get_name_tokens
from dom.node_types import IN_ASIDE, TEXT
from extraction.footnotes.labels import REFERENCE_LABEL, is_label
from extraction.footnotes.model import Footnote
from markdown.nodes import FOOTNOTE_REFERENCE, SUPERSCRIPT_MARK, InlineNode
from text.words import has_token, normalize_for_comparison

MAX_COMPARED_FOOTNOTES = 50
MAX_COPY_NODES = 200


def add_reference(writer: BlockWriter, footnote: Footnote, node: Node) -> None:
    context = writer.context
    if not context.footnote_numbers.has(footnote):
        context.cited_footnotes.append(footnote)
        context.footnote_numbers.set(footnote, len(context.cited_footnotes))
    writer.move_to_block(node.start_block)
    writer.line.separator = NO_SEPARATOR
    writer.line.add_inline(
        InlineNode(FOOTNOTE_REFERENCE, str(context.footnote_numbers.get(footnote)), 0, "")
    )


def get_range_text_nodes(snapshot: Snapshot, start: int, end: int) -> list[Node]:
    return [node for node in snapshot.nodes[start:end] if node.kind == TEXT and node.text.strip()]


def normalize_text_nodes(nodes: list[Node]) -> str:
    return normalize_for_comparison("".join([node.text for node in nodes]))


def get_footnote_letters(footnote: Footnote) -> str:
    return normalize_text_nodes(
        get_range_text_nodes(footnote.snapshot, footnote.start, footnote.end)
    )


def get_long_text_letters(snapshot: Snapshot, start: int, end: int) -> str:
    """Labels and back links, in which the copies of a note differ, are short text nodes."""
    nodes = get_range_text_nodes(snapshot, start, end)
    return normalize_text_nodes([node for node in nodes if len(node.text.strip()) > 3])


def is_copy_of_footnote(
    context: ConversionContext, snapshot: Snapshot, node: Node, style: NodeStyle
) -> bool:
    """Return whether `node` is in the margin, and repeats a footnote that was just cited."""
    if len(context.cited_footnotes) == 0 or node.end - node.index > MAX_COPY_NODES:
        return False
    is_named = "note" in node.classes and has_token(get_name_tokens(node), "sidenote marginnote")
    if not (is_named or node.flags & IN_ASIDE or node.role == "note" or is_out_of_flow(style)):
        return False
    letters = get_long_text_letters(snapshot, node.index, node.end)
    for footnote in context.cited_footnotes[-MAX_COMPARED_FOOTNOTES:] if letters else []:
        is_same_range = footnote.start < node.end and node.index < footnote.end
        if not (is_same_range and footnote.snapshot is snapshot):
            original = get_long_text_letters(footnote.snapshot, footnote.start, footnote.end)
            if letters in original and (is_named or 2 * len(letters) > len(original)):
                return True
    return False


def add_sidenote(writer: BlockWriter, node: Node, frame: Frame) -> None:
    context = writer.context
    snapshot = writer.source.snapshot
    text_nodes = get_range_text_nodes(snapshot, node.index, node.end)
    label = (
        REFERENCE_LABEL.exec(text_nodes[0].text.replace(".", "").strip())
        if len(text_nodes) > 0
        else None
    )
    label_count = 0
    while (
        label is not None
        and label_count < len(text_nodes)
        and is_label(text_nodes[label_count].text, label[1])
    ):
        if text_nodes[label_count].parent is node:
            break
        context.shortened_texts.set(text_nodes[label_count], "")
        label_count += 1
    last: InlineNode | None = writer.line.inlines[len(writer.line.inlines) - 1]
    if label is not None and label_count == len(text_nodes):  # A mark with no text of its own.
        writer.move_to_block(node.start_block)
        writer.line.add_text(label[1], frame.marks | SUPERSCRIPT_MARK, frame.href)
        return
    if last is not None and last.kind == FOOTNOTE_REFERENCE:
        cited = context.cited_footnotes[int(float(last.text)) - 1]
        if normalize_text_nodes(text_nodes[label_count:]) in get_footnote_letters(cited):
            context.record_omission(node, "duplicate_sidenote")
            return
    add_reference(writer, Footnote(snapshot, node.index + 1, node.end, ""), node)
