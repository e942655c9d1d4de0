"""The user's own keep-or-exclude choices, as CSS selectors or as DOM nodes."""

from api import ClipOptions
from browser.dom import Document, Element
from browser.lang import Error, Map
from dom.model import Node, Snapshot, contains_node
from interop.lang import has_any


class Overrides:
    def __init__(self) -> None:
        self.targets: Map[Element, bool] = Map()  # Whether each element or text node is kept.
        self.snapshot: Snapshot | None = None  # The one that `included_skipped` belongs to.
        self.included_skipped: list[Node] = []

    def get_choice(self, node: Node) -> bool | None:
        element = node.element
        return None if element is None else self.targets.get(element.unwrapped or element)

    def has_included_descendant(self, node: Node) -> bool:
        for target, is_kept in self.targets.entries():
            if is_kept and node.element.contains(target):
                return True
        return False

    def is_within_included(self, node: Node) -> bool:
        """Return whether the innermost choice at or above `node` keeps it."""
        while node.parent is not None and self.get_choice(node) is None:
            node = node.parent
        return self.get_choice(node) is True

    def excludes_subtree(self, node: Node) -> bool:
        return self.get_choice(node) is False and not self.has_included_descendant(node)

    def includes_skipped_content(self, snapshot: Snapshot, node: Node) -> bool:
        """Return whether `node` is or holds a skipped, visible subtree that is included."""
        if self.snapshot is not snapshot:
            self.snapshot = snapshot
            self.included_skipped = [
                skipped
                for skipped in snapshot.skipped
                if skipped.text == "site_landmark"
                and (self.is_within_included(skipped) or self.has_included_descendant(skipped))
            ]
        return has_any(self.included_skipped, lambda skipped: contains_node(node, skipped))


def query_selector(document: Document, selector: str) -> list[Element]:
    try:
        return list(document.querySelectorAll(selector))
    except Exception:
        raise Error(f"Invalid CSS selector: {selector}")  # noqa: B904


def read_overrides(document: Document, options: ClipOptions) -> Overrides:
    """Of two choices for one node, a node beats a selector, and an exclusion an inclusion."""
    overrides = Overrides()
    for selector in options["include_selectors"] or []:
        for element in query_selector(document, selector):
            overrides.targets.set(element, True)
    for selector in options["exclude_selectors"] or []:
        for element in query_selector(document, selector):
            overrides.targets.set(element, False)
    for node in options["include_nodes"] or []:
        overrides.targets.set(node, True)
    for node in options["exclude_nodes"] or []:
        overrides.targets.set(node, False)
    return overrides
