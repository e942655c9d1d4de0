"""Takes the snapshot of a whole page, of a selection, or of one subtree."""

from browser.dom import Document, DOMParser, Element
from dom.access import unwrap_proxy
from dom.fallback_content import find_noscript_body, is_unrevealed
from dom.model import Block, Node, SelectionScope, Snapshot
from dom.traversal import MAX_NODES, traverse
from interop.lang import find_first

MIN_ELEMENTS_TO_COUNT = 50_000
XPATH_NUMBER = 1


def exceeds_node_limit(document: Document, body: Element) -> bool:
    """The browser counts faster than the traversal, and also counts what the traversal skips."""
    if document.getElementsByTagName("*")[MIN_ELEMENTS_TO_COUNT] is None:
        if body.childNodes[MIN_ELEMENTS_TO_COUNT] is None:
            return False
    node_count = document.evaluate("count(descendant::node())", body, None, XPATH_NUMBER)
    return bool(node_count.numberValue > MAX_NODES)


def take_page_snapshot(document: Document, is_article: bool, retains_text_nodes: bool) -> Snapshot:
    snapshot = Snapshot(document, None, is_article)
    snapshot.retains_text_nodes = retains_text_nodes
    body = document.body or document.createElement("body")
    snapshot.is_too_large = exceeds_node_limit(document, body)
    if snapshot.is_too_large:
        return snapshot
    traverse(snapshot, [body], 0)
    noscript_body = find_noscript_body(snapshot)
    if noscript_body is None and not (is_article and is_unrevealed(snapshot)):
        return snapshot
    snapshot = Snapshot(document, None, is_article)
    snapshot.retains_text_nodes = retains_text_nodes
    snapshot.reveals_hidden = noscript_body is None
    traverse(snapshot, [noscript_body or body], 0)
    return snapshot


def take_scope_snapshot(document: Document, scope: SelectionScope, retains_text: bool) -> Snapshot:
    snapshot = Snapshot(document, scope, False)
    snapshot.retains_text_nodes = retains_text
    if len(scope.roots) > 0:
        traverse(snapshot, scope.roots, 0)
    return snapshot


def take_subtree_snapshot(origin: Snapshot, element: Element, root_flags: int) -> Snapshot:
    """Read an `element` that `origin` skipped or did not cover."""
    snapshot = Snapshot(origin.document, None, False)
    snapshot.retains_text_nodes = origin.retains_text_nodes
    traverse(snapshot, [element], root_flags)
    return snapshot


def take_markup_snapshot(origin: Snapshot, markup: str) -> Snapshot:
    """Read the HTML in an attribute. An inert document loads and runs nothing."""
    document = DOMParser().parseFromString(markup, "text/html")
    return take_subtree_snapshot(origin, document.body or document.createElement("p"), 0)


def take_skipped_snapshot(origin: Snapshot, skipped: Node) -> Snapshot:
    return take_subtree_snapshot(origin, unwrap_proxy(skipped.element), 0)


def find_same_block(snapshot: Snapshot, other: Block | None) -> Block | None:
    """Return the block of `snapshot` that is the whole of the block `other` of another snapshot."""
    if other is None:
        return None
    element = other.container.element
    return find_first(
        snapshot.blocks,
        lambda block: block.container.element is element and block.text == other.text,
    )
