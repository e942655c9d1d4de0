"""The page's half of clean_web_clipper/shadow_roots.py, which finds closed shadow roots."""

from typing import Any

from browser.lang import globalThis
from dom.access import (
    ELEMENT_NODE,
    create_unclobbered_proxy,
    get_shadow_root,
    guard_if_form,
    may_have_closed_root,
)

SHOW_ELEMENTS_TEXT_AND_COMMENTS = 0x8D
BATCH_SIZE = 1000  # The time that Playwright needs for a message is quadratic in its size.

host_candidates: list[object] = []  # Elements that may have a closed root that is not yet exposed.


def get_inner_root(element: Any) -> Any:
    """Return the shadow root or the same-origin document that `element` shows, if it has one."""
    if element.localName in ("iframe", "frame"):
        return element.contentDocument and create_unclobbered_proxy(element.contentDocument)
    return get_shadow_root(guard_if_form(element))


def queue_candidates_in(roots: list[Any]) -> int:
    """Return the number of nodes that this world can reach from `roots`."""
    document = create_unclobbered_proxy(globalThis.document)
    node_count = 0
    while len(roots) > 0:
        root = roots.pop().getRootNode()
        walker = document.createTreeWalker(root, SHOW_ELEMENTS_TEXT_AND_COMMENTS)
        while walker.nextNode():
            node_count += 1
            node = guard_if_form(walker.currentNode)
            if node.nodeType == ELEMENT_NODE:
                inner_root = get_inner_root(node)
                if inner_root:
                    roots.append(inner_root)
                elif may_have_closed_root(node, node.localName):
                    host_candidates.append(node)
    return node_count


def queue_host_candidates() -> int:
    """Restart the queue from the top document, and return the number of reachable nodes."""
    global host_candidates
    host_candidates = []
    return queue_candidates_in([create_unclobbered_proxy(globalThis.document)])


def take_host_candidates() -> list[object]:
    batch: list[object] = []
    while len(host_candidates) > 0 and len(batch) < BATCH_SIZE:
        batch.append(host_candidates.pop())
    return batch


def expose_closed_roots(roots: list[Any]) -> None:
    """Each world has its own wrapper of a host, so the page's scripts do not see the property."""
    for root in roots:
        root.host.openOrClosedShadowRoot = root
    queue_candidates_in(roots)
