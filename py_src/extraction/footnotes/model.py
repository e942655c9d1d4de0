"""The records that tie footnote references to their definitions."""

from browser.lang import Map, Set
from dom.model import Node, Snapshot


class Footnote:
    """Its content is `snapshot.nodes[start:end]`, or else `text`."""

    def __init__(self, snapshot: Snapshot, start: int, end: int, label: str) -> None:
        self.snapshot = snapshot
        self.start = start
        self.end = end
        self.label = label
        self.text = ""


class Footnotes:
    def __init__(self) -> None:
        self.by_reference: Map[Node, Footnote] = Map()
        self.by_first_node: Map[Node, Footnote] = Map()
        # Text nodes without the labels, brackets and back links that Markdown supplies itself.
        self.shortened_texts: Map[Node, str] = Map()
        self.uncited_blocks: Set[int] = Set()  # Other entries in a list of cited notes.
        self.heading_blocks: Set[int] = Set()  # Headings and rules above nothing but cited notes.
        self.snapshots: list[Snapshot] = []  # Of definitions that are hidden or out of scope.
