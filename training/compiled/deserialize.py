"""Runs in Node: rebuilds a snapshot from its JSON tree, with the engine's own builder."""

from typing import Any, cast

from browser.lang import Map
from browser_stubs import StoredElement
from dom.builder import SnapshotBuilder
from dom.elements.tables import mark_data_tables
from dom.elements.tabs import is_tab_part, move_tab_labels
from dom.model import Node, Snapshot
from dom.node_types import BREAK, MATH, SKIPPED, TABLE, TEXT
from dom.structured_data import StructuredData
from extraction.discussion.threads import detect_discussion, get_other_posts_start
from metadata.fields import extract_metadata
from metadata.title import find_title


class ReplayedPage:
    """The stages that need no weights, run once."""

    def __init__(self, stored: Any) -> None:
        self.snapshot = Snapshot(cast(Any, {"URL": stored["url"]}), None, True)
        self.labels: list[float | None] = []  # By block, as in training/labels.py.
        self.tables: list[Node] = []
        self.tabs: list[Node] = []
        self.add_element(SnapshotBuilder(self.snapshot), stored["tree"], None)
        mark_data_tables(self.snapshot, self.tables)
        move_tab_labels(self.snapshot, self.tabs)
        self.data = cast(StructuredData, {**stored["data"], "metas": Map(stored["data"]["metas"])})
        title = find_title(self.snapshot, self.data)
        self.discussion = detect_discussion(self.snapshot, self.data, title.block)
        other_posts_start = get_other_posts_start(self.snapshot, self.discussion)
        self.metadata = extract_metadata(self.snapshot, self.data, title, other_posts_start)

    def label_new_block(self, label: float | None) -> None:
        if len(self.labels) < len(self.snapshot.blocks):
            self.labels.append(label)

    def add_element(self, builder: SnapshotBuilder, row: Any, parent: Node | None) -> None:
        details = row[8]
        tag = "span" if row[0] == MATH else row[2]  # A formula's source is not stored.
        node = Node(cast(Any, StoredElement(details)), row[0], parent, tag)
        node.flags = ((0 if parent is None else parent.flags) | row[1]) & ~details["cleared"]
        node.classes, node.id, node.role, node.semantics, node.text = row[3:8]
        if is_tab_part(node):
            self.tabs.append(node)
        if BREAK <= node.kind <= SKIPPED:
            builder.add_leaf(node, details["text"] or "")
            self.label_new_block(details["label"])
            return
        builder.open_element(node)
        if details["field"]:
            self.snapshot.text_fields.append(node)
        for child in row[9]:
            if child[0] == TEXT:
                builder.add_text(node, None, child[1])
                self.label_new_block(child[2])
            else:
                self.add_element(builder, child, node)
        builder.close_element(node)
        if node.kind == TABLE:
            self.tables.append(node)
