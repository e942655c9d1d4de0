"""Converts the kept blocks, and the footnotes that they cite, into a MarkdownDocument."""

from browser.lang import Uint8Array
from converter.block_converter import BlockConverter
from converter.context import BlockSource, ConversionContext, Frame
from converter.inline_builder import InlineBuilder
from converter.lists import group_items
from converter.media import add_link
from converter.threads import assemble_thread, remove_inline_headers
from dom.computed_style import LINE_SEPARATOR
from dom.model import Snapshot, get_text_nodes
from dom.node_types import TEXT
from extraction.decision import Decision, get_kept_mask
from extraction.footnotes.model import Footnote
from extraction.links import is_link_headline
from markdown.nodes import (
    PARAGRAPH_BLOCK,
    RULE_BLOCK,
    BlockNode,
    MarkdownDocument,
    create_paragraph,
)
from metadata.title import Title
from text.urls import resolve_url
from text.whitespace import collapse_whitespace


def convert_plain_text(text: str) -> MarkdownDocument:
    """Convert the text of a text field, where a blank line separates paragraphs."""
    document = MarkdownDocument([])
    builder = InlineBuilder()
    for line in [*text.split("\n"), ""]:
        builder.add_text(collapse_whitespace(line), 0, "")
        builder.add_separator(LINE_SEPARATOR, 0)
        if line.strip() == "" and len(builder.inlines) > 0:
            document.blocks.append(BlockNode(PARAGRAPH_BLOCK, builder.take_inlines(), []))
    return document


def get_footnote_source(context: ConversionContext, snapshot: Snapshot) -> BlockSource:
    """A definition is converted whatever the decision for its blocks was."""
    source = context.footnote_sources.get(snapshot)
    if source is None:
        is_included = Uint8Array(len(snapshot.blocks))
        is_included.fill(1)
        source = context.add_source(snapshot, is_included)
        context.footnote_sources.set(snapshot, source)
    return source


def convert_footnote(
    context: ConversionContext, footnote: Footnote, source: BlockSource
) -> list[BlockNode]:
    if footnote.text:
        return [create_paragraph(footnote.text, 0)]
    nodes = footnote.snapshot.nodes
    frame = Frame(nodes[0], None)
    frame.is_collapsed = True
    converter = BlockConverter(context, source, frame, 1)
    converter.footnote = footnote
    for index in range(footnote.start, footnote.end):
        node = nodes[index]
        if node.kind == TEXT and node.text.strip() and context.shortened_texts.get(node) != "":
            converter.first_index = index if converter.first_index < 0 else converter.first_index
            converter.last_index = index
    return group_items(converter.convert_range(footnote.start, footnote.end))


def convert_footnotes(context: ConversionContext, document: MarkdownDocument) -> None:
    cited = context.cited_footnotes
    uncited = list(context.footnotes.by_first_node.values())
    uncited.reverse()
    while len(document.footnotes) < len(cited) or len(uncited) > 0:
        is_cited = len(document.footnotes) < len(cited)  # A footnote may cite further ones.
        footnote = cited[len(document.footnotes)] if is_cited else uncited.pop()
        source = get_footnote_source(context, footnote.snapshot)
        if is_cited:
            document.footnotes.append(convert_footnote(context, footnote, source))
        elif not context.footnote_numbers.has(footnote) and footnote.snapshot is context.snapshot:
            # Its reference was hidden, and Markdown parsers drop an uncited footnote.
            for block in convert_footnote(context, footnote, source):
                document.blocks.append(block)


def create_main_converter(context: ConversionContext, decision: Decision) -> BlockConverter:
    snapshot = context.snapshot
    is_included = get_kept_mask(decision)
    for index in context.footnotes.uncited_blocks.values():
        is_included[index] = 1
    for index in context.footnotes.heading_blocks.values():
        is_included[index] = 0
    converter = BlockConverter(
        context, context.add_source(snapshot, is_included), Frame(snapshot.nodes[0], None), 0
    )
    first_block = is_included.indexOf(1)
    last_block = is_included.lastIndexOf(1)
    if first_block < last_block:
        converter.first_index = snapshot.blocks[first_block].start
        converter.last_index = snapshot.blocks[last_block].start
    return converter


def demote_headings(headings: list[BlockNode]) -> None:
    """The title is the only first-level heading."""
    if len([heading for heading in headings if heading.number == 1]) > 0:
        for heading in headings:
            heading.number = min(heading.number + 1, 6)


def convert_title_link(context: ConversionContext, title: Title | None) -> list[BlockNode]:
    """Return a paragraph with the URL of a link post's headline, which a title cannot hold."""
    block = None if title is None else title.block
    if block is None or not is_link_headline(context.snapshot, block):
        return []
    line = InlineBuilder()
    add_link(context, line, "", resolve_url(block.link, context.snapshot.url))
    return [BlockNode(PARAGRAPH_BLOCK, line.inlines, [])] if len(line.inlines) > 0 else []


def convert_document(
    context: ConversionContext, decision: Decision, title: Title | None
) -> MarkdownDocument:
    """`title` is the one that the note shows above the body, if it is taken from this snapshot."""
    snapshot = context.snapshot
    if len(snapshot.nodes) == 0:
        return MarkdownDocument([])
    if title is not None and title.block is not None and len(title.remainder) > 0:
        context.subtitle_block = title.block.index
        for node in get_text_nodes(snapshot, title.block):
            if node not in title.remainder:
                context.shortened_texts.set(node, "")
    posts = context.discussion.posts
    remove_inline_headers(context)
    blocks = create_main_converter(context, decision).convert_range(0, len(snapshot.nodes))
    opening = convert_title_link(context, title)
    document = MarkdownDocument(
        assemble_thread(opening, blocks, context.discussion)
        if len(posts) > 0
        else group_items([*opening, *blocks])
    )
    convert_footnotes(context, document)
    while len(document.blocks) > 0 and document.blocks[-1].kind == RULE_BLOCK:
        document.blocks.pop()
    if title is not None:
        demote_headings(context.headings)
    return document
