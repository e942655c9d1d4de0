"""Runs in the browser: takes the engine's snapshot of a page, and returns it as a JSON tree."""

from typing import Any, cast

from browser.dom import Document
from browser.lang import JSON, Set, globalThis
from dom.access import create_unclobbered_proxy, get_source_text
from dom.computed_style import get_font_size, get_left_edge
from dom.model import Block, Node, Snapshot, count_blocks
from dom.node_types import BREAK, CODE, CONTAINER, SKIPPED, TEXT
from dom.snapshot import take_page_snapshot
from dom.structured_data import read_structured_data

# Those that metadata/, extraction/discussion/ and the pairing of tabs read.
ATTRIBUTES = (
    "datetime title rel alt aria-hidden aria-label aria-selected aria-level data-depth data-level"
    " depth indent author aria-controls"
)
MAX_SKIPPED_TEXT_LENGTH = 60


def serialize_element(snapshot: Snapshot, node: Node, fields: Set[Node]) -> Any:
    parent_flags = 0 if node.parent is None else node.parent.flags
    details: Any = {}
    for name in node.element.getAttributeNames() if node.parent is not None else []:
        if name in ATTRIBUTES.split(" "):
            details[name] = node.element.getAttribute(name)
    if count_blocks(node) == 1 and len(snapshot.blocks[node.start_block].text) < 300:
        details["font"] = get_font_size(node)
    if node.kind >= CONTAINER and node.parent is not None:
        details["left"] = round(get_left_edge(node))
    if parent_flags & ~node.flags:
        details["cleared"] = parent_flags & ~node.flags
    if fields.has(node):
        details["field"] = 1
    if node.kind == CODE:
        details["text"] = snapshot.blocks[node.start_block].text
    elif node.kind == SKIPPED:
        details["text"] = get_source_text(node)[:MAX_SKIPPED_TEXT_LENGTH]
    if BREAK < node.kind < SKIPPED:
        details["label"] = node.start_block
    flags = node.flags & ~parent_flags
    return [
        node.kind,
        flags,
        node.tag,
        node.classes,
        node.id,
        node.role,
        node.semantics,
        node.text,
        details,
        [],
    ]


def serialize_block(snapshot: Snapshot, block: Block) -> Any:
    annotated = snapshot.nodes[block.start].parent.element.closest("[data-keep],[data-drop]")
    container = block.container
    if container.kind == CODE:
        annotated = container.element.closest("[data-keep],[data-drop]")
    return {
        "text": block.text,
        "kind": container.kind,
        "flags": block.flags,
        "parent": (container.parent or container).index,
        "isInTable": block.table is not None,
        "isAnnotated": annotated is not None and annotated.hasAttribute("data-keep"),
    }


def serialize_snapshot(document: Document) -> str:
    """A text node is [0, text, label]. Labels are block indexes until training replaces them."""
    document = create_unclobbered_proxy(document)
    snapshot = take_page_snapshot(document, True, False)
    fields = Set(snapshot.text_fields)
    rows: list[Any] = []
    for node in snapshot.nodes:
        rows.append(
            [TEXT, node.text, node.start_block]
            if node.kind == TEXT
            else serialize_element(snapshot, node, fields)
        )
        if node.parent is not None:
            rows[node.parent.index][9].append(rows[-1])
    data = read_structured_data(document)
    page = {
        "url": snapshot.url,
        "tree": rows[0] or [CONTAINER, 0, "", "", "", "", "", "", {}, []],
        "blocks": [serialize_block(snapshot, block) for block in snapshot.blocks],
        "data": {**cast(Any, data), "metas": list(data.metas.entries())},
    }
    return str(JSON.stringify(page))


globalThis.serializeSnapshot = serialize_snapshot
