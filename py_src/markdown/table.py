"""Serializes a pipe table. A cell is one line, so whatever it holds is flattened around <br>."""

from interop.lang import repeat
from markdown.escape import escape_cell
from markdown.inline import IN_CELL, serialize_code_span, serialize_line
from markdown.nodes import (
    BULLETED,
    CODE_BLOCK,
    FORMULA_BLOCK,
    HEADING_BLOCK,
    INLINE_FORMULA,
    LIST_BLOCK,
    PARAGRAPH_BLOCK,
    TABLE_BLOCK,
    BlockNode,
    InlineNode,
)

INDENT = "&nbsp;&nbsp;"


def add_list(lines: list[str], block: BlockNode, depth: int) -> None:
    number = block.number
    for item in block.children:
        start = len(lines)
        add_lines(lines, item.children, depth + 1)
        if len(lines) > start:
            marker = "•" if block.number == BULLETED else f"{number}."
            marker = "☑" if item.label == "x" else "☐" if item.label else marker
            lines[start] = f"{repeat(INDENT, depth)}{marker} {lines[start]}"
        number += 1


def add_lines(lines: list[str], blocks: list[BlockNode], depth: int) -> None:
    for block in blocks:
        if block.kind == PARAGRAPH_BLOCK or block.kind == HEADING_BLOCK:
            lines.append(serialize_line(block.inlines, IN_CELL).replace("\n", "<br>"))
        elif block.kind == CODE_BLOCK:
            for line in block.text.split("\n"):
                lines.append(serialize_code_span(line.rstrip()) if line.strip() else "")
        elif block.kind == FORMULA_BLOCK:
            lines.append(serialize_line([InlineNode(INLINE_FORMULA, block.text, 0, "")], IN_CELL))
        elif block.kind == LIST_BLOCK:
            add_list(lines, block, depth)
        elif block.kind == TABLE_BLOCK:
            for row in block.children:
                cells = [flatten_cell(cell) for cell in row.children if len(cell.children) > 0]
                if len(cells) > 0:
                    lines.append(", ".join(cells))
        else:
            add_lines(lines, block.children, depth)


def flatten_cell(cell: BlockNode) -> str:
    lines: list[str] = []
    add_lines(lines, cell.children, 0)
    return "<br>".join(lines)


def serialize_row(cells: list[str]) -> str:
    return "|" + "".join([f" {cell} |" if cell else " |" for cell in cells])


def serialize_table(table: BlockNode) -> str:
    """The first row is the header; its cells' labels are the delimiter row."""
    lines: list[str] = []
    for row in table.children:
        lines.append(serialize_row([escape_cell(flatten_cell(cell)) for cell in row.children]))
        if len(lines) == 1:
            lines.append(serialize_row([cell.label for cell in row.children]))
    return "\n".join(lines)
