"""Distinguishes data tables from tables that only lay out the page."""

from dom.model import Node, Snapshot, TableGrid, count_blocks
from dom.node_types import (
    BREAK,
    CALLOUT,
    CELL,
    CODE,
    CONTAINER,
    HEADING,
    IN_ITEM,
    ROW,
    SKIPPED,
    TABLE,
    TEXT,
)

MAX_DATA_CELL_LENGTH = 1200
MAX_DATA_CELL_BLOCKS = 12
MAX_LAYOUT_ROWS = 3


def is_caption(node: Node) -> bool:
    return node.tag == "caption" or node.role == "caption"


def is_group_label(snapshot: Snapshot, node: Node) -> bool:
    """Recognize a line of text that stands between the rows of a table, in no cell."""
    return (
        node.kind >= CONTAINER
        and node.kind != TABLE
        and not is_caption(node)
        and count_blocks(node) == 1
        and snapshot.blocks[node.start_block].container is node
    )


def read_grid(snapshot: Snapshot, table: Node) -> TableGrid:
    rows: list[list[Node]] = []
    footer_rows: list[list[Node]] = []  # HTML 4 puts the footer before the body.
    other_nodes: list[int] = []
    row: list[Node] = []
    index = table.index + 1
    while index < table.end:
        node = snapshot.nodes[index]
        kind = node.kind
        index += 1
        if kind == ROW:
            row = []
        elif kind == CELL:
            if len(row) == 0:
                (footer_rows if node.parent.parent.tag == "tfoot" else rows).append(row)
            row.append(node)
            index = node.end
        elif len(rows) > 0 and is_group_label(snapshot, node):
            rows.append([node])
            index = node.end
        elif kind == TEXT or kind == TABLE or BREAK < kind < SKIPPED or is_caption(node):
            other_nodes.append(index - 1)
            index = index if kind == TEXT else node.end
    return TableGrid([*rows, *footer_rows], other_nodes)


def is_header_cell(cell: Node) -> bool:
    is_in_head = cell.parent.parent is not None and cell.parent.parent.tag == "thead"
    return cell.tag == "th" or cell.role == "columnheader" or is_in_head


def is_layout_cell(snapshot: Snapshot, cell: Node, has_header: bool, row_count: int) -> bool:
    """Return whether `cell` holds what a reader would take for a section of the page."""
    block_count = count_blocks(cell)
    if block_count > 8 * MAX_DATA_CELL_BLOCKS:
        return True
    length = 0
    has_heading = False
    has_list_or_code = False
    for index in range(cell.start_block, cell.end_block):
        block = snapshot.blocks[index]
        length += len(block.text)
        if block.container.tag == "h1":
            return True
        has_heading = has_heading or block.container.kind == HEADING
        is_item = block.flags & ~cell.flags & IN_ITEM != 0
        has_list_or_code = has_list_or_code or is_item or block.container.kind == CODE
    if has_header:
        return length > 4 * MAX_DATA_CELL_LENGTH and block_count > MAX_DATA_CELL_BLOCKS
    if block_count > MAX_DATA_CELL_BLOCKS or length > MAX_DATA_CELL_LENGTH:
        return True
    is_prose = row_count <= MAX_LAYOUT_ROWS and block_count > 1 and length > 100
    return (is_prose and not has_list_or_code) or (has_heading and length > 300)


def has_text(snapshot: Snapshot, cell: Node) -> bool:
    return count_blocks(cell) > 1 or snapshot.blocks[cell.start_block].text != ""


def is_data_table(snapshot: Snapshot, table: Node, rows: list[list[Node]]) -> bool:
    has_header = is_header_cell(rows[0][-1])
    if not has_header and (table.role == "presentation" or table.role == "none"):
        return False
    full_row_count = 0  # Rows with two or more filled cells.
    text_row_count = 0  # Rows with text in two or more cells.
    for row in rows:
        filled_count = 0
        text_count = 0
        for cell in row:
            if cell.end_block > cell.start_block:
                if is_layout_cell(snapshot, cell, has_header, len(rows)):
                    return False
                filled_count += 1
                text_count += 1 if has_text(snapshot, cell) else 0
        full_row_count += 1 if filled_count > 1 else 0
        text_row_count += 1 if text_count > 1 else 0
    # An icon beside a label and a text is a callout.
    if (
        text_row_count == 0
        and len(rows) <= 2
        and (full_row_count > 0 or table.parent.kind == CALLOUT)
    ):
        if table.parent.kind == CALLOUT or not has_text(snapshot, rows[0][0]):
            return False
    if has_header or snapshot.scope is not None:
        return (
            full_row_count > 0
            or len(rows) > 1
            and (has_header or len(rows[-1]) + len(rows[-2]) > 2)
        )
    if len(rows) == 1:
        return full_row_count == 1 and 2 < len(rows[0]) >= count_blocks(table)
    return full_row_count > 1 or (full_row_count == 1 and len(rows) == 2)


def mark_data_tables(snapshot: Snapshot, tables: list[Node]) -> None:
    """Give each data table its grid. `tables` has inner tables before outer ones."""
    tables.reverse()
    for table in tables:
        if table.end_block > table.start_block and snapshot.nodes[table.index] is table:
            grid = snapshot.grids.get(table) or read_grid(snapshot, table)
            if len(grid.rows) > 0 and is_data_table(snapshot, table, grid.rows):
                snapshot.grids.set(table, grid)
                if snapshot.blocks[table.start_block].table is None:
                    for index in range(table.start_block, table.end_block):
                        snapshot.blocks[index].table = table
            else:
                snapshot.grids.delete(table)
