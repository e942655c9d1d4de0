"""Collects one container's block nodes, and turns finished lines into paragraphs or headings."""

from browser.lang import parseInt
from converter.code_toolbar import get_toolbar_rule
from converter.context import BlockSource, ConversionContext
from converter.inline_builder import InlineBuilder
from converter.lists import convert_typed_bullet
from dom.access import get_node_attribute
from dom.model import Block, Node
from dom.node_types import HEADING
from markdown.nodes import HEADING_BLOCK, PARAGRAPH_BLOCK, TEXT_RUN, BlockNode, InlineNode


def get_heading_level(block: Block) -> int:
    container = block.container
    level = (
        parseInt(get_node_attribute(container, "aria-level")) or parseInt(container.tag[1:]) or 2
    )
    return min(max(level, 1), 6)


def get_words(inlines: list[InlineNode]) -> str:
    text = ""
    for inline in inlines:
        text += inline.text if inline.kind == TEXT_RUN else " "
    return text


class BlockWriter:
    def __init__(self, context: ConversionContext, source: BlockSource) -> None:
        self.context = context
        self.source = source
        self.blocks: list[BlockNode] = []
        self.line = InlineBuilder()
        self.block: Block | None = None  # The snapshot block that `line` is filled from.
        self.block_rule = ""  # The rule that omits the text of that block, if any.
        self.styled_heading: Node | None = None  # A container that only looks like a heading.
        self.last_code_row: BlockNode | None = None
        self.last_code_row_end = 0  # The node index after the last row of that block.

    def move_to_block(self, block_index: int) -> None:
        block = self.source.snapshot.blocks[block_index]
        if block is not self.block:
            if self.block is not None:
                self.end_line()
            self.block = block
            self.block_rule = get_toolbar_rule(self.source.snapshot, block)

    def end_line(self) -> None:
        block = self.block
        if len(self.line.inlines) == 0 or block is None:
            return
        context = self.context
        node = BlockNode(PARAGRAPH_BLOCK, self.line.take_inlines(), [])
        self.source.is_emitted[block.index] = 1
        context.emitted_texts.append(get_words(node.inlines))
        is_subtitle = (
            block.index == context.subtitle_block and self.source.snapshot is context.snapshot
        )
        is_heading = block.container.kind == HEADING or block.container is self.styled_heading
        if is_heading and block.text and not is_subtitle:
            node.kind = HEADING_BLOCK
            node.number = get_heading_level(block)
            context.headings.append(node)
        item = convert_typed_bullet(node, block)
        first_text = self.source.snapshot.nodes[block.start]
        if item is not node and len(first_text.text.strip()) == 1:
            context.record_omission(first_text, "list_marker")
        self.blocks.append(item)

    def add_block(self, node: BlockNode) -> None:
        self.end_line()
        self.blocks.append(node)
