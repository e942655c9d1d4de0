"""A boxed note or warning becomes one of the five callouts that GitHub and Obsidian share."""

from browser.lang import RegExp
from dom.access import get_node_attribute
from dom.model import Node, Snapshot
from markdown.nodes import (
    HEADING_BLOCK,
    INLINE_IMAGE,
    PARAGRAPH_BLOCK,
    QUOTE_BLOCK,
    STRONG_MARK,
    BlockNode,
    create_parent,
    get_plain_text,
)

CALLOUT_TYPES = [
    ("CAUTION", RegExp("caution|danger|error|critical")),
    ("WARNING", RegExp("warn|attention|deprecat")),
    ("IMPORTANT", RegExp("important")),
    ("TIP", RegExp("tip|hint(?! )|success")),
]
TITLE_CLASS = RegExp("title|heading|label|header", "i")


def get_callout_type(node: Node) -> str:
    declared = [get_node_attribute(node, name) for name in ["data-callout", "data-type"]]
    names = " ".join([node.classes, *declared]).lower().strip()
    for name, pattern in CALLOUT_TYPES:
        if pattern.test(names):
            return name
    return "NOTE"


def create_callout(snapshot: Snapshot, node: Node, children: list[BlockNode]) -> BlockNode:
    callout = create_parent(QUOTE_BLOCK, children)
    callout.label = get_callout_type(node)
    first = children[0]
    if len(children) == 1 or first.kind > HEADING_BLOCK:
        return callout
    container = snapshot.blocks[node.start_block].container
    # The callout's marker shows a title that only names the type.
    if (
        get_plain_text(first).upper().replace(":", "") == callout.label
        and first.inlines[0].kind != INLINE_IMAGE
    ):
        callout.children = children[1:]
    elif container is not node and TITLE_CLASS.test(
        f"{container.classes} {container.parent.classes}"
    ):
        for inline in first.inlines:
            inline.marks |= STRONG_MARK if first.kind == PARAGRAPH_BLOCK and inline.text else 0
    return callout
