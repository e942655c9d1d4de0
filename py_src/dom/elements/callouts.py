"""Recognizes the callouts that a class alone does not identify."""

from adapters.documentation import TITLED_CALLOUT_SELECTOR
from dom.model import Node
from dom.node_types import CONTAINER, IN_CALLOUT


def is_titled_callout(node: Node) -> bool:
    if node.kind != CONTAINER or node.flags & IN_CALLOUT:
        return False
    is_candidate = node.tag == "details" or node.classes.startswith("sidebar")
    return is_candidate and node.element.matches(TITLED_CALLOUT_SELECTOR)
