"""Lays a data table's cells out on a plain grid, so that each value is under its own heading."""

from collections.abc import Callable

from browser.lang import Map, Set, parseInt
from dom.access import get_node_attribute
from dom.computed_style import get_text_alignment, is_bold_node
from dom.elements.tables import is_header_cell
from dom.model import Node, Snapshot, TableGrid, get_node_text
from interop.lang import has_any, sort_by
from markdown.nodes import (
    CELL_BLOCK,
    PARAGRAPH_BLOCK,
    ROW_BLOCK,
    STRONG_MARK,
    TABLE_BLOCK,
    BlockNode,
    create_parent,
)

MAX_REPEATED_LENGTH = 200  # A longer merged cell is written once.
MAX_REPEATED_NODES = 30
MAX_COLSPAN = 1000
MAX_ROWSPAN = 65534
MAX_HEADER_ROWS = 4


def get_span(node: Node, name: str) -> int:
    """Return NaN if `node` has no such attribute."""
    value = get_node_attribute(node, "aria-" + name) if node.role else ""
    return parseInt(value or get_node_attribute(node, name))


class GridCell:
    def __init__(self, node: Node, column: int, content: list[BlockNode]) -> None:
        self.node = node
        self.column = column
        self.content = content
        self.width = min(max(get_span(node, "colspan") or 1, 1), MAX_COLSPAN)
        rowspan = get_span(node, "rowspan")
        self.remaining_rows = MAX_ROWSPAN if rowspan == 0 else max(rowspan or 1, 1)
        self.is_repeatable = False
        self.is_written = False


def lay_out_cells(
    snapshot: Snapshot,
    grid: TableGrid,
    shown_rows: list[list[Node]],
    convert: Callable[[Node], list[BlockNode]],
    budget: int,
) -> list[list[GridCell]]:
    """Return each row's cells from left to right, including those that span down into it."""
    rows: list[list[GridCell]] = []
    spanning: list[GridCell] = []
    for nodes in shown_rows:
        budget -= len(spanning)
        if budget < 0 or (
            len(spanning) > 0 and spanning[0].node.parent.parent is not nodes[0].parent.parent
        ):
            spanning = []
        row: list[GridCell] = []
        column = 0
        used_count = 0
        for node in nodes:
            declared_column = get_span(node, "colindex") - 1 if node.role else 0
            column = max(column, min(grid.columns.get(node) or declared_column or 0, MAX_COLSPAN))
            while used_count < len(spanning) and spanning[used_count].column <= column:
                row.append(spanning[used_count])
                column = max(column, row[-1].column + row[-1].width)
                used_count += 1
            cell = GridCell(node, column, convert(node))
            if (
                cell.remaining_rows > 1 or cell.width > 1
            ) and node.end - node.index <= MAX_REPEATED_NODES:
                cell.is_repeatable = len(get_node_text(snapshot, node)) <= MAX_REPEATED_LENGTH
            row.append(cell)
            column += cell.width
        row = [*row, *spanning[used_count:]]
        rows.append(row)
        for cell in row:
            cell.remaining_rows -= 1
        spanning = [cell for cell in row if cell.remaining_rows > 0]
    return rows


def find_used_columns(rows: list[list[GridCell]]) -> list[int]:
    """Return the columns in which content begins, without spacers and the rest of a huge span."""
    used: Set[int] = Set()
    for row in rows:
        for cell in row:
            if len(cell.content) > 0:
                used.add(cell.column)
    return sort_by(list(used.values()), lambda column: column)


def has_plain_text(cell: GridCell) -> bool:
    return has_any(
        cell.content,
        lambda block: (
            block.kind != PARAGRAPH_BLOCK
            or has_any(
                block.inlines, lambda inline: not inline.marks & STRONG_MARK and inline.text.strip()
            )
        ),
    )


def count_header_rows(rows: list[list[GridCell]]) -> int:
    count = 0
    for row in rows[: min(MAX_HEADER_ROWS, len(rows) - 1) or 1]:
        filled = [cell for cell in row if len(cell.content) > 0]
        if len(filled) == 0 or has_any(filled, lambda cell: not is_header_cell(cell.node)):
            is_first_row = count == 0 and len(filled) > 1 and len(rows) > 1
            is_bold = is_first_row and (
                not has_any(row, has_plain_text)
                or (is_bold_node(filled[-1].node) and not is_bold_node(rows[1][-1].node))
            )
            return 1 if is_bold else count
        is_in_body = row[0].node.parent.parent.tag != "thead"
        is_group_heading = len(row) == 1 or (
            is_in_body and len(filled) == 1 and filled[0] is row[0]
        )
        if count > 0 and is_group_heading:
            break
        count += 1
    return count


def get_delimiter(node: Node) -> str:
    alignment = get_text_alignment(node)
    if "right" in alignment:
        return "--:"
    is_default = node.tag == "th" and "center" not in get_node_attribute(node, "style")
    return ":-:" if "center" in alignment and not is_default else "---"


def create_header_row(
    rows: list[list[GridCell]], count: int, columns: list[int], indexes: Map[int, int]
) -> BlockNode:
    """Stack the first `count` of `rows` into one. `indexes` maps each of `columns` to its index."""
    headers = [create_parent(CELL_BLOCK, []) for _ in columns]
    for row in rows[:count]:
        index = 0
        for cell in row:
            is_repeated = cell.is_repeatable and (len(row) > 1 or len(columns) == 1)
            while index < len(columns) and columns[index] < cell.column + cell.width:
                is_covered = columns[index] == cell.column or (
                    is_repeated and columns[index] > cell.column
                )
                if is_covered and not cell.is_written:
                    headers[index].children = [*headers[index].children, *cell.content]
                index += 1
            cell.is_written = True
    for row in rows[max(0, count - 1) : count + 1]:
        for cell in row:
            position = indexes.get(cell.column)
            if position is not None and cell.width == 1 and headers[position].label in ["", "---"]:
                headers[position].label = get_delimiter(cell.node)
    for header in headers:
        header.label = header.label or "---"
    return create_parent(ROW_BLOCK, headers)


def create_body_row(
    row: list[GridCell], indexes: Map[int, int], is_padded: bool
) -> BlockNode | None:
    """Return None for a `row` that has no content of its own."""
    cells: list[BlockNode] = []
    has_new_content = False
    for cell in row:
        index = indexes.get(cell.column)
        if index is not None and (not cell.is_written or cell.is_repeatable):
            has_new_content = has_new_content or (not cell.is_written and len(cell.content) > 0)
            cell.is_written = True
            while is_padded and len(cells) < index:
                cells.append(create_parent(CELL_BLOCK, []))
            cells.append(create_parent(CELL_BLOCK, cell.content))
    while is_padded and len(cells) < indexes.size:
        cells.append(create_parent(CELL_BLOCK, []))
    return create_parent(ROW_BLOCK, cells) if has_new_content else None


def merge_with_header_table(previous: BlockNode, table: BlockNode) -> bool:
    """A table that scrolls under a fixed header is often two tables. Return whether they merged."""
    if previous.kind != TABLE_BLOCK or len(previous.children) > 1:
        return False
    headers = table.children[0].children
    if has_any(headers, lambda cell: len(cell.children)) or len(headers) != len(
        previous.children[0].children
    ):
        return False
    previous.children = [previous.children[0], *table.children[1:]]
    return True


def create_table(
    snapshot: Snapshot,
    grid: TableGrid,
    shown_rows: list[list[Node]],
    convert: Callable[[Node], list[BlockNode]],
) -> BlockNode | None:
    budget = 1000  # Keeps the note linear in size, whatever the spans.
    for nodes in grid.rows:
        budget += 20 * len(nodes)
    rows = lay_out_cells(snapshot, grid, shown_rows, convert, budget)
    columns = find_used_columns(rows)
    if len(columns) == 0:
        return None
    indexes = Map([(columns[index], index) for index in range(len(columns))])
    header_count = count_header_rows(rows)
    table = create_parent(TABLE_BLOCK, [create_header_row(rows, header_count, columns, indexes)])
    for row in rows[header_count:]:
        body_row = create_body_row(row, indexes, len(rows) * len(columns) < budget)
        if body_row is not None:
            table.children.append(body_row)
    return table
