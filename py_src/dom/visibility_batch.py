"""Classifies the visibility of many elements at once, with one loop for each kind of DOM call.

Repeating one call takes half as long as alternating several, element by element.
"""

from collections.abc import Callable

from browser.dom import Style
from browser.lang import Int32Array
from dom.access import get_computed_style
from dom.model import Node, Snapshot
from dom.native_calls import get_bounding_rect, is_rendered
from dom.node_types import BREAK, CONTAINER, TEXT
from dom.text_color import TextColorReader
from dom.visibility import (
    VISIBLE,
    classify_rendered_box,
    classify_text_visibility,
    classify_visibility,
)

BATCH_SIZE = 512
UNREAD = -1
UNDECIDED = -2  # A leaf, or an element whose visibility depends on its ancestors'.


class VisibilityBatch:
    """`is_included` tells whether the caller will enter an element."""

    def __init__(self, snapshot: Snapshot, is_included: Callable[[Node], bool]) -> None:
        self.nodes = snapshot.nodes
        self.is_included = is_included
        self.visibilities = Int32Array(len(snapshot.nodes))
        self.visibilities.fill(UNREAD)
        self.batch: list[Node] = []

    def get_visibility(self, node: Node, style: Style, is_collapsed: bool) -> int:
        """Return what `classify_visibility` does."""
        if self.visibilities[node.index] == UNREAD:
            self.read_batch(node.index)
        visibility = self.visibilities[node.index]
        return classify_visibility(node, style, is_collapsed) if visibility < 0 else visibility

    def take_unread_elements(self, index: int) -> list[Node]:
        elements: list[Node] = []
        while index < len(self.nodes) and len(elements) < BATCH_SIZE:
            node = self.nodes[index]
            if node.kind == TEXT:
                index += 1
            elif self.visibilities[index] != UNREAD:
                break
            else:
                self.visibilities[index] = UNDECIDED
                is_included = self.is_included(node)
                if is_included and (node.kind >= CONTAINER or node.kind < BREAK):
                    elements.append(node)
                index = index + 1 if is_included else node.end
        return elements

    def read_batch(self, start: int) -> None:
        for node in self.batch:
            node.style = None
        batch = [node for node in self.take_unread_elements(start) if is_rendered(node)]
        rects = [get_bounding_rect(node) for node in batch]
        styles = [get_computed_style(node.element) for node in batch]
        for index in range(len(batch)):
            node = batch[index]
            node.style = styles[index]
            self.visibilities[node.index] = classify_rendered_box(node, styles[index], rects[index])
        colors = TextColorReader()
        for index in range(len(batch)):
            node = batch[index]
            if self.visibilities[node.index] == VISIBLE:
                self.visibilities[node.index] = classify_text_visibility(
                    node, styles[index], colors
                )
        self.batch = batch
