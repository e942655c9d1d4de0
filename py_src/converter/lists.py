"""Builds lists from items, whether the page nests them by markup or by indentation."""

from browser.lang import RegExp
from converter.context import ConversionContext, Frame
from dom.computed_style import NodeStyle, get_node_style
from dom.elements.lists import (
    LEVEL_INDENT,
    get_indent,
    get_marker_style,
    get_task_state,
    has_marker,
)
from dom.model import Block, Node, Snapshot
from dom.node_types import CONTAINER, IN_ITEM, ITEM, PARAGRAPH
from extraction.footnotes.labels import remove_leading_label
from interop.lang import has_any
from markdown.nodes import (
    BULLETED,
    ITEM_BLOCK,
    LINE_BREAK,
    LIST_BLOCK,
    PARAGRAPH_BLOCK,
    RULE_BLOCK,
    TEXT_RUN,
    BlockNode,
    InlineNode,
    create_paragraph,
    create_parent,
)
from text.numbering import format_counter

CLAUSE_NUMBER = RegExp(r"^\d+(?:\.\d+)+\.? [A-ZÀ-ÞЀ-Я]")
MAX_NUMBER = 99_999_999  # Markdown reads nine digits at most.
MIN_NESTING_INDENT_PX = 14
TYPED_BULLETS = ["· ", "• ", "◦ ", "▪ "]


def format_label(number: int, marker_style: str) -> str:
    """Return the label of an item that Markdown cannot number, such as "b." or "IV.", or ""."""
    label = format_counter(number, marker_style)
    if label == str(number) and 0 <= number < MAX_NUMBER:
        return ""
    return label + (")" if marker_style.startswith("symbols:") else ".")


def create_item(
    context: ConversionContext, snapshot: Snapshot, frame: Frame, style: NodeStyle, marker: str
) -> BlockNode:
    """Create an item with no children yet. `marker` is one that the page draws itself, or ""."""
    node = frame.node
    item = create_parent(ITEM_BLOCK, [])
    item.number = BULLETED
    item.indent = int(LEVEL_INDENT * frame.list_depth + get_indent(node, style))
    item.list_id = node.parent.index if node.kind == ITEM else -1
    if marker:
        digits = marker.replace("(", "").replace(")", "")
        is_number = float(digits) > 0 and "." not in digits[:-1]
        item.number = int(float(digits)) if is_number else BULLETED
        item.text = marker if len(marker) > 1 and item.number == BULLETED else ""
        return item
    item.label = get_task_state(snapshot, node)
    marker_style = get_marker_style(node, style)
    is_clause = CLAUSE_NUMBER.test(snapshot.blocks[node.start_block].text) and not has_marker(node)
    if marker_style != "disc" and not is_clause:
        number = context.generated_content.get_item_number(node)
        item.text = format_label(number, marker_style)
        item.number = BULLETED if item.text else number
        if (
            snapshot.blocks[node.start_block]
            .text.replace("[", "")
            .replace("(", "")
            .startswith(str(number))
        ):
            remove_own_number(context, snapshot, node, str(number))
    return item


def remove_own_number(
    context: ConversionContext, snapshot: Snapshot, item: Node, number: str
) -> None:
    """A list of references often types the number that Markdown would write again."""
    text = snapshot.blocks[item.start_block].text
    rest = text[text.find(number) + len(number) :]
    if rest[:1] in [".", ")", "]"] and not "0" <= rest[1:2] <= "9":
        remove_leading_label(
            snapshot.nodes[item.index : min(item.end, item.index + 20)],
            number,
            context.shortened_texts,
        )


def fill_item(item: BlockNode, children: list[BlockNode]) -> None:
    while len(children) > 1 and children[0].kind == RULE_BLOCK:
        children = children[1:]
    if children[0].kind != PARAGRAPH_BLOCK:
        item.label = ""
        children = [create_paragraph(item.text, 0), *children] if item.text else children
    elif item.text:
        children[0].inlines = [InlineNode(TEXT_RUN, item.text + " ", 0, ""), *children[0].inlines]
    item.children = children


def convert_typed_bullet(paragraph: BlockNode, block: Block) -> BlockNode:
    """Return an item for a `paragraph` that opens with a typed bullet; otherwise `paragraph`."""
    first = paragraph.inlines[0]
    container = block.container
    if first.text[1:2] != " " or paragraph.kind != PARAGRAPH_BLOCK:
        return paragraph
    # Word draws deeper bullets with letters of a symbol font.
    is_word_bullet = container.classes.startswith("MsoList") and first.text[0] in "o§"
    if first.text[:2] not in TYPED_BULLETS and not is_word_bullet:
        return paragraph
    if (
        container.kind not in [PARAGRAPH, CONTAINER]
        or block.flags & IN_ITEM
        or container.parent is None
    ):
        return paragraph
    if has_any(paragraph.inlines, lambda inline: inline.kind == LINE_BREAK):
        return paragraph
    first.text = first.text[2:]
    paragraph.inlines = paragraph.inlines if first.text else paragraph.inlines[1:]
    item = create_parent(ITEM_BLOCK, [paragraph])
    item.number = BULLETED
    item.list_id = -1
    item.indent = int(get_indent(container, get_node_style(container)))
    return item


class OpenList:
    def __init__(self, node: BlockNode, siblings: list[BlockNode]) -> None:
        self.node = node
        self.siblings = siblings  # The blocks that the list is among.


def continues_list(open_list: OpenList, item: BlockNode, follows_sublist: bool) -> bool:
    """A flat list's sublists are numbered along with it, so a jump after one is no new list."""
    node = open_list.node
    last = node.children[-1]
    if (node.number == BULLETED) != (item.number == BULLETED):
        return False
    if node.number == BULLETED:
        return last.list_id == item.list_id or follows_sublist
    is_same_list = last.list_id == item.list_id
    return item.number == last.number + 1 or (
        follows_sublist and is_same_list and item.number > last.number
    )


def group_items(blocks: list[BlockNode]) -> list[BlockNode]:
    """Put each run of items into lists. An item that is indented further nests in the one above."""
    if not has_any(blocks, lambda block: block.kind == ITEM_BLOCK):
        return blocks
    grouped: list[BlockNode] = []
    stack: list[OpenList] = []
    for block in blocks:
        if block.kind != ITEM_BLOCK:
            grouped.append(block)
            stack = []
            continue
        follows_sublist = False
        while len(stack) > 1 and block.indent <= stack[-1].node.indent - MIN_NESTING_INDENT_PX:
            stack.pop()
            follows_sublist = True
        siblings = grouped
        number = block.number
        if len(stack) > 0:
            top = stack[-1]
            parent = top.node.children[-1]
            if block.indent >= top.node.indent + MIN_NESTING_INDENT_PX and len(stack) < 10:
                siblings = parent.children
                number = 1 if number > 1 and parent.list_id == block.list_id else number
            elif continues_list(top, block, follows_sublist):
                top.node.children.append(block)
                continue
            else:
                siblings = stack.pop().siblings
        node = create_parent(LIST_BLOCK, [block])
        node.number = number
        node.indent = block.indent
        siblings.append(node)
        stack.append(OpenList(node, siblings))
    return grouped
