"""Assembles nodes and blocks from a stream of classified elements and text. It reads no DOM."""

from typing import cast

from browser.dom import Element
from browser.lang import Map, RegExp
from dom.model import Block, Node, Snapshot, TextNode
from dom.node_types import (
    BREAK,
    CHECKBOX,
    CODE,
    CONTAINER,
    HIDDEN,
    IMAGE,
    IN_BOLD,
    IN_CAPTION,
    IN_CONTROL,
    IN_FIGURE,
    IN_LINK,
    LINK,
    MATH,
    RULE,
    SKIPPED,
    SUPERSCRIPT,
    TEXT,
    TIME,
)
from interop.lang import has_any
from text.urls import is_profile_url
from text.whitespace import normalize_whitespace
from text.words import has_token, split_name_tokens

MAX_LINKED_BLOCKS = 8
FORMULA_PLACEHOLDER = "\u2a0d"  # Stands for a formula in `Block.text`.
SIGNATURE_RULE = "_________________"  # phpBB 2 writes it in the block of the post's text.
# The pattern only spares most class names the slower comparison of tokens.
MAY_NAME_AUTHOR = RegExp(
    r"[aA][uv]th?or|[uU]ser|[nN]ame|nick|creator|poster|commenter|assistant|human|bot|model"
    r"|  .{2,4}$"
)
AUTHOR_TOKENS = (
    "author autor avtor creator poster user username userlink hnuser nick nickname normalname"
    " displayname postername commentpostername commenter assistant human bot"
)
AUTHOR_PHRASES = ["display name", "from name", "sender name", "model response"]
OWN_NAMES = "you me user human вы я пользователь tú du vous"  # How a chat labels its user.


def is_author_name(names: str) -> bool:
    if not MAY_NAME_AUTHOR.test(names):
        return False
    tokens = split_name_tokens(names)
    text = " ".join(tokens)
    return (
        has_token(tokens, AUTHOR_TOKENS)
        or has_any(AUTHOR_PHRASES, lambda phrase: phrase in text)
        or ("  " in names and has_token([names.split("  ")[-1].lower()], OWN_NAMES))
    )


def is_figure_content(block: Block) -> bool:
    """Return whether `block` is in a figure and outside its caption, lists and paragraphs."""
    container = block.container
    return container.kind == CONTAINER and container.flags & (IN_FIGURE | IN_CAPTION) == IN_FIGURE


class SnapshotBuilder:
    def __init__(self, snapshot: Snapshot) -> None:
        self.snapshot = snapshot
        self.nodes = snapshot.nodes
        self.blocks = snapshot.blocks
        self.block: Block | None = None  # The block that is being filled.
        self.author_names: Map[str, bool] = Map()

    def open_block(self, container: Node, flags: int) -> Block:
        block = Block(container, len(self.nodes) - 1, len(self.blocks), flags)
        self.blocks.append(block)
        self.block = block
        return block

    def close_block(self) -> None:
        if self.block is not None:
            self.block.text = normalize_whitespace(self.block.text)
            self.block = None

    def add_text(self, parent: Node, element: Element | None, text: str) -> None:
        block = self.block
        length = len(text.strip())
        if length == 0 and block is None:
            return
        if block is not None and block.image_count > 0 and length > 0:
            if is_figure_content(block) and block.text.strip() == "":
                self.close_block()  # A label such as "Click to enlarge" gets its own decision.
                block = None
        if (
            length == len(SIGNATURE_RULE)
            and SIGNATURE_RULE in text
            and self.nodes[-1].kind == BREAK
        ):
            self.close_block()
            block = None
        flags = parent.flags
        block_index = len(self.blocks) if block is None else block.index
        self.nodes.append(cast(Node, TextNode(element, parent, text, block_index)))
        if block is None:
            block = self.open_block(parent.container, flags)
        block.text += text
        if flags & IN_LINK:
            block.link_length += length
        if flags & IN_BOLD:
            block.bold_length += length
        if flags & IN_CONTROL:
            block.control_length += length
        if block.flags & ~flags & HIDDEN:
            block.flags &= ~HIDDEN

    def append_node(self, node: Node) -> None:
        node.index = len(self.nodes)
        node.end = node.index + 1
        self.nodes.append(node)

    def add_container(self, node: Node) -> None:
        self.close_block()
        node.container_index = len(self.snapshot.containers)
        self.snapshot.containers.append(node)

    def is_after_break(self, node: Node) -> bool:
        previous = self.nodes[node.index - 1]
        if previous.kind == TEXT and previous.text.strip() == "":
            previous = self.nodes[node.index - 2]
        return previous.kind == BREAK

    def has_figure_label(self) -> bool:
        block = self.block
        return block is not None and is_figure_content(block) and block.text.strip() != ""

    def add_leaf(self, node: Node, text: str) -> None:
        """`text` is the content of a code block."""
        self.append_node(node)
        kind = node.kind
        if kind == CODE:
            self.add_container(node)
        else:
            node.container = node.parent.container
        if kind == RULE or (kind == IMAGE and self.has_figure_label()):
            self.close_block()
        if kind == SKIPPED or (kind == BREAK and self.block is None):
            node.start_block = len(self.blocks) if self.block is None else self.block.index
            node.end_block = node.start_block
            if kind == SKIPPED:
                self.snapshot.skipped.append(node)
            return
        block = self.block or self.open_block(node.container, node.flags)
        node.start_block = block.index
        node.end_block = block.index + 1
        if kind == BREAK:
            block.text += " "
            if self.is_after_break(node):
                self.close_block()
        elif kind == CODE or kind == RULE:
            block.text = text
            self.close_block()
        elif kind == MATH:
            block.text += FORMULA_PLACEHOLDER
        elif kind != CHECKBOX:
            block.image_count += 1

    def has_author_name(self, names: str) -> bool:
        is_author = self.author_names.get(names)
        if is_author is None:
            is_author = is_author_name(names)
            self.author_names.set(names, is_author)
        return is_author

    def open_element(self, node: Node) -> None:
        self.append_node(node)
        snapshot = self.snapshot
        kind = node.kind
        if kind >= CONTAINER:
            self.add_container(node)
        else:
            node.container = node.parent.container
            if kind == SUPERSCRIPT or (kind == LINK and "#" in node.text):
                snapshot.footnote_candidates.append(node)
            elif kind == TIME:
                snapshot.times.append(node)
        node.start_block = len(self.blocks) if self.block is None else self.block.index
        names = node.classes + " " + node.semantics if node.semantics else node.classes
        if (names and self.has_author_name(names)) or (kind == LINK and is_profile_url(node.text)):
            snapshot.author_candidates.append(node)

    def close_element(self, node: Node) -> None:
        node.end = len(self.nodes)
        node.end_block = len(self.blocks)
        if node.kind >= CONTAINER:
            self.close_block()
        elif node.kind == LINK and node.flags & IN_LINK and node.end > node.index + 1:
            start = max(node.start_block, node.end_block - MAX_LINKED_BLOCKS)
            for index in range(start, node.end_block):
                block = self.blocks[index]
                block.link_count += 1
                block.link = block.link or node.text

    def replace_with_code(self, node: Node, text: str) -> None:
        """Turn the container that was closed last into a code block."""
        snapshot = self.snapshot
        for nodes in [
            snapshot.containers,
            snapshot.skipped,
            snapshot.footnote_candidates,
            snapshot.author_candidates,
            snapshot.times,
        ]:
            while len(nodes) > 0 and nodes[-1].index >= node.index:
                nodes.pop()
        while len(self.nodes) > node.index:
            self.nodes.pop()
        while len(self.blocks) > node.start_block:
            self.blocks.pop()
        node.kind = CODE
        self.add_leaf(node, text)
