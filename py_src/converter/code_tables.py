"""A pipe table cannot hold a fence, so a table of listings becomes a sequence of them."""

from markdown.nodes import CODE_BLOCK, PARAGRAPH_BLOCK, STRONG_MARK, BlockNode

MAX_LINES_IN_CELL = 12
MAX_LINES_IN_CODE_TABLE = 3  # Where every cell is code.


def is_code_table(table: BlockNode) -> bool:
    max_line_count = 0
    has_only_code = True
    for row in table.children[1:]:
        for cell in row.children:
            for block in cell.children:
                if block.kind == CODE_BLOCK:
                    max_line_count = max(max_line_count, len(block.text.split("\n")))
                else:
                    has_only_code = False
    return max_line_count > (MAX_LINES_IN_CODE_TABLE if has_only_code else MAX_LINES_IN_CELL)


def unwrap_table(table: BlockNode) -> list[BlockNode]:
    """Return the blocks of each cell, after those of its column's header."""
    headers = table.children[0].children
    for header in headers:
        for block in header.children:
            for inline in block.inlines if block.kind == PARAGRAPH_BLOCK else []:
                inline.marks |= STRONG_MARK if inline.text else 0
    blocks: list[BlockNode] = []
    for row in table.children[1:]:
        for index in range(len(row.children)):
            content = row.children[index].children
            if len(content) > 0 or row is table.children[1]:
                for block in [*headers[index].children, *content]:
                    blocks.append(block)
    return blocks
