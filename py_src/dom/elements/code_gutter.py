"""Recognizes a column of line numbers that is outside its code block."""

from dom.model import Block, Node, Snapshot
from dom.node_types import CODE
from text.whitespace import normalize_whitespace

GUTTER_WRAPPER = "[class*=gutter],[class*=line],[aria-hidden]"


def is_line_number_column(snapshot: Snapshot, node: Node, text: str) -> bool:
    """Return whether `node` only numbers the lines of the code block after it.

    `text` is the content of a `node` that is itself a code block, and otherwise "".
    """
    following: Block | None = snapshot.blocks[node.end_block]
    if following is None or following.container.kind != CODE or float(following.text) >= 0:
        return False
    blocks = snapshot.blocks[node.start_block : node.end_block]
    words = normalize_whitespace(text or " ".join([block.text for block in blocks])).split(" ")
    first = float(words[0]) if len(words) > 1 else 1
    for index in range(len(words)):
        if float(words[index]) != first + index:
            return False
    code_left = following.container.element.getBoundingClientRect().left
    is_beside = node.element.getBoundingClientRect().right <= code_left + 2
    # Numbers on one line are data, such as the input of an example.
    is_column = not text or len(text.strip().split("\n")) == len(words)
    is_named = text != "" and node.element.closest(GUTTER_WRAPPER) is not None
    return is_column and (is_named or (is_beside and (text != "" or len(words) > 1)))
