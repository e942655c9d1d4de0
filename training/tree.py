"""The JSON tree of a snapshot, as training/compiled/serialize.py writes it."""

from collections.abc import Iterator
from typing import Any

from dom.node_types import CODE, CONTAINER, TEXT

type TreeNode = list[Any]

# The fields of an element. A text node is [TEXT, text, label].
KIND, FLAGS, TAG, CLASSES, ID, ROLE, SEMANTICS, HREF, DETAILS, CHILDREN = range(10)
TEXT_VALUE, TEXT_LABEL = 1, 2


def create_container(children: list[TreeNode]) -> TreeNode:
    return [CONTAINER, 0, "div", "", "", "", "", "", {}, children]


def walk_tree(root: TreeNode) -> Iterator[TreeNode]:
    """Yield `root` and its descendants in document order."""
    pending = [root]
    while pending:
        node = pending.pop()
        yield node
        if node[KIND] != TEXT:
            pending.extend(reversed(node[CHILDREN]))


def walk_elements(root: TreeNode) -> Iterator[TreeNode]:
    return (node for node in walk_tree(root) if node[KIND] != TEXT)


def measure_labels(root: TreeNode) -> tuple[int, int]:
    """Return the lengths of the text under `root` that is labelled as article, and that is not."""
    lengths = [0, 0]
    for node in walk_tree(root):
        is_text = node[KIND] == TEXT
        text = node[TEXT_VALUE] if is_text else node[DETAILS].get("text", "") * (node[KIND] == CODE)
        label = node[TEXT_LABEL] if is_text else node[DETAILS].get("label")
        lengths[label is None or label <= 0.5] += len(text.strip())
    return lengths[0], lengths[1]


def replace_labels(root: TreeNode, labels: list[float | None]) -> None:
    """Replace each block index in the tree by that block's entry in `labels`."""
    for node in walk_tree(root):
        if node[KIND] == TEXT:
            node[TEXT_LABEL] = labels[node[TEXT_LABEL]]
        elif "label" in node[DETAILS]:
            node[DETAILS]["label"] = labels[node[DETAILS]["label"]]


def clear_labels(root: TreeNode) -> None:
    """Label all of `root` as boilerplate."""
    for node in walk_tree(root):
        if node[KIND] == TEXT:
            node[TEXT_LABEL] = 0
        elif "label" in node[DETAILS]:
            node[DETAILS]["label"] = 0
