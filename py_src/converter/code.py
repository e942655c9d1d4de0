"""Converts code blocks, with the language or file name that their toolbar shows."""

from browser.lang import Map
from converter.block_writer import BlockWriter
from converter.code_toolbar import find_header_language, find_toolbar_language, is_notebook_prompt
from converter.context import Omission
from dom.access import get_dom_node
from dom.elements.code import create_code_reader
from dom.elements.code_gutter import is_line_number_column
from dom.elements.code_language import get_code_language, is_known_language
from dom.model import Node, count_blocks
from dom.node_types import CODE, TEXT
from interop.lang import repeat
from markdown.nodes import CODE_BLOCK, STRONG_MARK, create_literal, create_paragraph


def add_code_block(writer: BlockWriter, node: Node) -> None:
    context = writer.context
    snapshot = writer.source.snapshot
    reader = create_code_reader(node, snapshot.scope)
    code = create_literal(CODE_BLOCK, reader.read_code())
    # A row of code, unlike a code block, has its descendants in the snapshot.
    descendants = Map(
        [(get_dom_node(inner), inner) for inner in snapshot.nodes[node.index + 1 : node.end]]
    )
    for dom_node, rule_id in reader.omissions:
        descendant = descendants.get(dom_node)
        context.omissions.append(
            Omission(descendant or node, rule_id, None if descendant else dom_node)
        )
    if code.text == "":
        return
    is_prompt = is_notebook_prompt(code.text)
    if is_prompt or (
        code.text.lstrip()[0] <= "9" and is_line_number_column(snapshot, node, code.text)
    ):
        context.record_omission(node, "notebook_prompt" if is_prompt else "line_numbers")
        return
    if node.text and node.kind == CODE:  # The label of its tab.
        writer.add_block(create_paragraph(node.text, STRONG_MARK))
    code.label = get_code_language(node)
    if is_known_language(reader.label):
        code.label = code.label or reader.label.lower()
    elif reader.label and reader.label.lower() != code.label:
        writer.add_block(create_paragraph(reader.label, 0))
        code.label = code.label or find_header_language(reader.label.split(" "))
    code.label = code.label or find_toolbar_language(snapshot, node)
    writer.add_block(code)
    writer.source.is_emitted[node.start_block] = 1
    context.emitted_texts.append(code.text)


def add_code_row(writer: BlockWriter, node: Node) -> None:
    """A word processor writes each line of code as a paragraph. Adjacent ones form one block."""
    writer.end_line()
    previous = writer.last_code_row
    count = len(writer.blocks)
    add_code_block(writer, node)
    if len(writer.blocks) == count + 1:
        if previous is not None and writer.blocks[count - 1] is previous:
            between = writer.source.snapshot.nodes[writer.last_code_row_end : node.index]
            blank_rows = [
                row
                for row in between
                if row.kind != TEXT and row.tag == node.tag and count_blocks(row) == 0
            ]
            previous.text += repeat("\n", len(blank_rows) + 1) + writer.blocks.pop().text
        else:
            writer.last_code_row = writer.blocks[count]
        writer.last_code_row_end = node.end
