"""Finds the DOM range of a text, so that `fragment_link` can link to it."""

from typing import Any

from browser.lang import RegExp
from interop.lang import matches, substitute

SHOW_TEXT = 4
SPACES = RegExp(r"\s+", "g")
NON_SPACE = RegExp(r"\S", "g")


def find_text_range(document: Any, text: str) -> Any:
    """Return the first range that reads `text`, or None. Whitespace is ignored."""
    walker = document.createTreeWalker(document.documentElement, SHOW_TEXT)
    nodes: list[Any] = []
    while walker.nextNode() is not None:
        if walker.currentNode.parentElement.localName not in ["script", "style", "title"]:
            nodes.append(walker.currentNode)
    texts = [substitute(node.data, SPACES, "") for node in nodes]
    passage = substitute(text, SPACES, "")
    start = "".join(texts).find(passage)
    if passage == "" or start < 0:
        return None
    dom_range = document.createRange()
    dom_range.setStart(*locate_character(nodes, texts, start))
    last_node, last_offset = locate_character(nodes, texts, start + len(passage) - 1)
    dom_range.setEnd(last_node, last_offset + 1)
    return dom_range


def locate_character(nodes: list[Any], texts: list[str], offset: int) -> tuple[Any, int]:
    """`offset` counts in the joined `texts`. Return the node, and the offset in its own data."""
    index = 0
    while offset >= len(texts[index]):
        offset -= len(texts[index])
        index += 1
    return nodes[index], list(matches(nodes[index].data, NON_SPACE))[offset].index
