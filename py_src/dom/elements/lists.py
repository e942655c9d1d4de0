"""Reads a list item's marker, number and indentation, from markup or from style."""

from browser.dom import Element, Style
from browser.lang import RegExp, parseFloat, parseInt
from dom.access import get_computed_style, get_node_attribute
from dom.computed_style import is_flex_row, is_styled
from dom.generated_content import GeneratedContentReader
from dom.model import Node, Snapshot, count_blocks
from dom.node_types import CHECKBOX, CONTAINER, TEXT

MARKER = RegExp(r"^(?:[•◦▪▫‣⁃●○■·–—-]|\(?(?:\d{1,3}|[a-zа-я]|[ivx]{1,5})[.)])$", "i")
PREDEFINED_STYLE = RegExp(r"^(?:decimal|(?:lower|upper)-(?:alpha|latin|roman|greek))")
BULLET_STYLES = ["disc", "circle", "square"]
LEVEL_INDENT = 1000  # One declared level outweighs any margin.
MAX_CHECKBOX_OFFSET = 6
MAX_MARKER_NODES = 5


def read_counter_style(element: Element, name: str) -> str:
    """Look up a page's own @counter-style, such as one of Cyrillic letters."""
    for sheet in list(element.ownerDocument.styleSheets):
        try:
            for rule in list(sheet.cssRules):
                if rule.name == name and rule.symbols:
                    symbols = rule.symbols.replace('"', "").replace(" ", "")
                    return "disc" if rule.system == "cyclic" else "symbols:" + symbols
        except Exception:  # The sheet belongs to another origin.
            continue
    return "decimal"


def get_marker_style(item: Node, style: Style) -> str:
    """Return "disc", "decimal" or another value of `list-style-type`."""
    if get_node_attribute(item, "data-list") == "bullet":  # Quill makes every list an <ol>.
        return "disc"
    marker_style = style.listStyleType
    if marker_style == "none" or marker_style == "" or "list-item" not in style.display:
        return "decimal" if item.parent.tag == "ol" else "disc"
    is_bullet = marker_style in BULLET_STYLES or marker_style.startswith('"')
    if is_bullet or marker_style.startswith("disclosure"):
        return "disc"
    is_predefined = PREDEFINED_STYLE.test(marker_style)
    return marker_style if is_predefined else read_counter_style(item.element, marker_style)


def get_indent(item: Node, style: Style) -> float:
    """Editors write a nested list as a flat one, with a level or a margin on each item."""
    if not item.element.hasAttributes() and not is_styled(item.parent):
        return 0
    level = get_node_attribute(item, "aria-level") or get_node_attribute(item, "data-aria-level")
    if parseInt(level) > 0:
        return LEVEL_INDENT * (parseInt(level) - 1)
    parent_style = get_computed_style(item.parent.element)
    if "inline" in style.display or style.cssFloat != "none" or parent_style.display != "block":
        return 0
    list_margin = parseFloat(parent_style.marginLeft) if item.parent.kind != CONTAINER else 0
    return parseFloat(style.marginLeft) + parseFloat(style.paddingLeft) + list_margin or 0


def get_task_state(snapshot: Snapshot, item: Node) -> str:
    """Return "x" for a completed task, " " for an open one, and "" for an ordinary item."""
    for node in snapshot.nodes[item.index + 1 : min(item.end, item.index + MAX_CHECKBOX_OFFSET)]:
        if node.kind == CHECKBOX:
            return "x" if node.element.matches(":checked,[aria-checked=true]") else " "
        if node.kind == TEXT and node.text.strip():
            break
    classes = item.parent.classes
    if "task-list" not in classes and "to-do-list" not in classes:
        return ""
    if item.element.matches(".checked,:has(> .checkbox-on)"):
        return "x"
    return "" if "contains" in classes else " "


def find_drawn_marker(
    snapshot: Snapshot, row: Node, style: Style, reader: GeneratedContentReader
) -> tuple[Node, str] | None:
    """Return the column that draws a list marker at the start of a flex `row`, and the marker."""
    offset = 2 if snapshot.nodes[row.index + 1].kind == TEXT else 1
    column: Node | None = snapshot.nodes[row.index + offset]
    if column is None or column.kind == TEXT or column.parent is not row or column.end >= row.end:
        return None
    if (
        column.end - column.index > MAX_MARKER_NODES
        or count_blocks(column) > 1
        or not is_flex_row(style)
    ):
        return None
    marker = column.element.textContent.strip() or reader.read_icon(column)
    is_badge = row.parent.tag == "ol" and 0 < float(marker) < 1000
    return (column, marker) if is_badge or MARKER.test(marker) else None


def get_generated_marker(before: str) -> str:
    """Return an item's generated text if it is a marker, such as "(b)" or "2.1"."""
    marker = before.strip()
    is_marker = MARKER.test(marker) or float(marker.replace(".", "") or "-") > 0
    return marker if is_marker else ""


def is_list_item(style: Style) -> bool:
    return style.display == "list-item" and style.listStyleType != "none"


def has_marker(item: Node) -> bool:
    return item.parent.tag == "ol" and get_computed_style(item.element).listStyleType != "none"
