"""Recognizes tables and code blocks that exist only through a style sheet."""

from browser.dom import Style
from browser.lang import RegExp
from dom.access import get_computed_style
from dom.builder import SnapshotBuilder
from dom.model import (
    Block,
    Node,
    Snapshot,
    TableGrid,
    count_blocks,
    get_child_elements,
    get_text_nodes,
)
from dom.node_types import (
    BREAK,
    CELL,
    CONTAINER,
    HEADING,
    HIDDEN,
    IN_CODE,
    IN_LINK,
    LIST,
    PARAGRAPH,
    ROW,
    SKIPPED,
    TABLE,
    TEXT,
)
from interop.lang import has_any

MONOSPACE_FONT = RegExp(r"mono|courier|consolas|menlo|monaco", "i")
LINE_NUMBER = RegExp(r"^\s*\d*\s*$")
MAX_LINE_LENGTH = 200
MIN_TOKEN_COUNT = 3
MAX_CELL_BLOCKS = 3
MAX_COLUMNS = 20
MAX_ALIGNMENT_ERROR_PX = 2


def is_monospace(style: Style) -> bool:
    return MONOSPACE_FONT.test(style.fontFamily)


def is_bold(style: Style) -> bool:
    return float(style.fontWeight) >= 600


def get_first_text_style(snapshot: Snapshot, block_index: int) -> Style:
    first = snapshot.nodes[snapshot.blocks[block_index].start]
    return get_computed_style(first.parent.element)


def is_code_listing(snapshot: Snapshot, node: Node) -> bool:
    """Return whether `node` has only rows of monospace text, on a page that is set otherwise."""
    if not is_monospace(get_first_text_style(snapshot, node.end_block - 1)):
        return False
    if is_monospace(get_computed_style(node.element.ownerDocument.body or node.element)):
        return False
    outer_style = get_computed_style(node.parent.element)
    if (
        is_monospace(outer_style)
        and node.parent.element.textContent.strip() != node.element.textContent.strip()
    ):
        return False  # An ancestor is the listing, or the whole section has this font.
    keeps_indentation = False
    for inner in snapshot.nodes[node.index + 1 : node.end]:
        if inner.kind == TEXT:
            if "\xa0" in inner.text or not LINE_NUMBER.test(inner.text):
                style = get_computed_style(inner.parent.element)
                if not is_monospace(style) and inner.text.strip():
                    return False
                is_preformatted = style.whiteSpaceCollapse == "preserve"
                keeps_indentation = keeps_indentation or is_preformatted or "\xa0" in inner.text
        elif (
            BREAK < inner.kind < SKIPPED
            or inner.kind in [HEADING, LIST]
            or inner.tag in ["th", "textarea"]
        ):
            return False
        elif inner.kind == ROW:
            cells = get_child_elements(snapshot, inner)
            if len([cell for cell in cells if not LINE_NUMBER.test(cell.element.textContent)]) > 1:
                return False
    return keeps_indentation or is_monospace(get_computed_style(node.element))


def is_code_in_cell(block: Block, node: Node, style: Style) -> bool:
    """Return whether `block`, the only one of `node`, is a one-line listing in a data table."""
    if block.table is None or block.container is not node or block.image_count:
        return False
    return node.classes != "" and style.whiteSpaceCollapse == "preserve" and is_monospace(style)


def is_code_box(snapshot: Snapshot, cell: Node, style: Style) -> bool:
    """Return whether the only cell of a layout row has one block, all of monospace tokens."""
    block = snapshot.blocks[cell.start_block]
    if block.table is not None or block.container is not cell or block.image_count:
        return False
    if block.flags & IN_CODE or is_monospace(style) or count_blocks(cell.parent) > 1:
        return False
    return 0 < len(block.text) <= MAX_LINE_LENGTH and not has_any(
        get_text_nodes(snapshot, block),
        lambda text: not is_monospace(get_computed_style(text.parent.element)),
    )


def is_highlighted_span(snapshot: Snapshot, node: Node, style: Style) -> bool:
    """Tokens tell a long span of code from prose in a monospace font."""
    if node.end - node.index <= 2 * MIN_TOKEN_COUNT or not node.classes or not is_monospace(style):
        return False
    tokens = [child for child in get_child_elements(snapshot, node) if child.classes]
    return len(tokens) >= MIN_TOKEN_COUNT and not is_monospace(
        get_computed_style(node.container.element)
    )


def get_shown_children(snapshot: Snapshot, node: Node) -> list[Node]:
    return [child for child in get_child_elements(snapshot, node) if child.kind != SKIPPED]


def is_plain_cell(snapshot: Snapshot, cell: Node) -> bool:
    if cell.kind < CONTAINER:
        return cell.kind < BREAK
    blocks = snapshot.blocks[cell.start_block : cell.end_block][: MAX_CELL_BLOCKS + 1]
    is_card = len(blocks) > 1 and has_any(
        blocks,
        lambda block: block.image_count or block.container.kind == HEADING or block.flags & IN_LINK,
    )
    return len(blocks) <= MAX_CELL_BLOCKS and not is_card


def read_css_grid(snapshot: Snapshot, node: Node) -> TableGrid:
    """The cells are the children of `node`, or else theirs, if each child is a row."""
    children = get_shown_children(snapshot, node)
    grid = TableGrid([get_shown_children(snapshot, child) for child in children], [])
    is_row = get_computed_style(children[0].element).display in ["contents", "grid", "flex"]
    if is_row and len(grid.rows[0]) > 1:
        is_complete = not has_any(children, lambda child: has_own_text(snapshot, child))
        grid.rows = grid.rows if is_complete else []
        return grid
    grid.rows = []
    column_edges: list[float] = []
    previous_left = 0.0
    for child in children:
        left = child.element.getBoundingClientRect().left
        if len(grid.rows) == 0 or left <= previous_left:
            grid.rows.append([])
        if len(grid.rows) == 1:
            column_edges.append(left)
        grid.rows[-1].append(child)
        grid.columns.set(
            child, len([edge for edge in column_edges if edge < left - MAX_ALIGNMENT_ERROR_PX])
        )
        previous_left = left
    return grid


def are_columns_aligned(rows: list[list[Node]]) -> bool:
    first = [cell.element.getBoundingClientRect() for cell in rows[0]]
    last = [cell.element.getBoundingClientRect() for cell in rows[-1]]
    for index in range(1, len(first)):
        left_error = abs(first[index].left - last[index].left)
        error = min(left_error, abs(first[index].right - last[index].right))
        if error > MAX_ALIGNMENT_ERROR_PX or first[index].left == first[index - 1].left:
            return False
    return True


def has_header_row(snapshot: Snapshot, rows: list[list[Node]]) -> bool:
    last_cell = rows[-1][-1]
    if count_blocks(last_cell) > 0 and is_bold(get_computed_style(last_cell.element)):
        return False
    for cell in rows[0]:
        text = [node for node in snapshot.nodes[cell.index : cell.end] if node.kind == TEXT]
        if has_any(
            text,
            lambda node: node.text.strip() and not is_bold(get_computed_style(node.parent.element)),
        ):
            return False
    return True


def detect_aligned_table(snapshot: Snapshot, node: Node, is_grid: bool) -> None:
    if has_own_text(snapshot, node):
        return
    grid = read_css_grid(snapshot, node)
    rows = grid.rows
    if len(rows) < 2 or not 1 < len(rows[0]) <= MAX_COLUMNS:
        return
    is_positioned = grid.columns.size > 0
    for row in rows:
        if (len(row) != len(rows[0]) and not is_positioned) or has_any(
            row, lambda cell: not is_plain_cell(snapshot, cell)
        ):
            return
    if not is_positioned and not are_columns_aligned(rows):
        return
    if has_header_row(snapshot, rows):
        for cell in rows[0]:
            cell.role = "columnheader"
    elif not is_grid or len(rows[0]) < 3 or has_equal_columns(rows[0]):
        return  # Without a header, equal columns are a row of cards, and two are a form.
    node.kind = TABLE
    snapshot.grids.set(node, grid)


def has_equal_columns(cells: list[Node]) -> bool:
    widths = [cell.element.getBoundingClientRect().width for cell in cells]
    return not has_any(widths, lambda width: abs(width - widths[0]) > MAX_ALIGNMENT_ERROR_PX)


def mark_table_parts(snapshot: Snapshot, node: Node) -> None:
    for child in get_shown_children(snapshot, node):
        display = get_computed_style(child.element).display
        if display == "table-cell":
            child.kind = CELL if child.kind < BREAK or child.kind >= CONTAINER else child.kind
        elif display == "table-caption":
            child.role = "caption"
        elif display.startswith("table-") and child.kind >= CONTAINER:
            child.kind = ROW if display == "table-row" else child.kind
            if node.kind == TABLE or (node.kind != ROW and display == "table-row"):
                mark_table_parts(snapshot, child)


def has_own_text(snapshot: Snapshot, node: Node) -> bool:
    index = node.index + 1
    while index < node.end:
        child = snapshot.nodes[index]
        if child.kind == TEXT and child.text.strip():
            return True
        index = index + 1 if child.kind == TEXT else child.end
    return False


def detect_inline_grid(snapshot: Snapshot, node: Node) -> None:
    """A grid makes cells of inline elements too, which the traversal reads as one block."""
    block = snapshot.blocks[node.start_block]
    if count_blocks(node) == 0 or block.container is not node or node.flags & HIDDEN:
        return
    if 2 * block.link_length < len(block.text) and not has_own_text(snapshot, node):
        if "grid" in get_computed_style(node.element).display:
            detect_aligned_table(snapshot, node, True)


def detect_css_layout(builder: SnapshotBuilder, node: Node) -> None:
    """Change the kind of the `node` that was just closed, if its style makes it a table or code."""
    snapshot = builder.snapshot
    first = snapshot.blocks[node.start_block]
    is_plain_list = node.kind == LIST and first.link_length == 0 and node.classes != ""
    if not (node.kind == CONTAINER or node.kind == TABLE or is_plain_list) or node.flags & HIDDEN:
        return
    last = snapshot.blocks[node.end_block - 1]
    is_wrapper = snapshot.nodes[node.index + 1].end == node.end and node.kind != TABLE
    if is_wrapper or len(first.text) > MAX_LINE_LENGTH or first.container.kind == HEADING:
        return
    if first.table is not None or not last.text or node.tag in ["tbody", "thead", "tfoot", "body"]:
        return
    if last.link_length == 0 and last.container.kind != PARAGRAPH or "\xa0" in last.text:
        if node.kind != LIST and is_code_listing(snapshot, node):
            builder.replace_with_code(node, node.element.textContent)
            return
    if node.kind == TABLE:
        return
    style = get_computed_style(node.element)
    display = style.display
    if display == "table" or display == "inline-table":
        node.kind = TABLE
        mark_table_parts(snapshot, node)
    elif "grid" in display:
        detect_aligned_table(snapshot, node, True)
    elif count_blocks(node) > 2 and first.container is not node and first.link_length == 0:
        children = get_shown_children(snapshot, node)
        if len(children) > 2 and count_blocks(children[0]) <= MAX_COLUMNS:
            row_display = get_computed_style(children[0].element).display
            if row_display == "flex" or row_display == "grid":
                detect_aligned_table(snapshot, node, row_display == "grid")
