"""The snapshot of a page: plain records in document order, immutable once it is built."""

from typing import cast

from browser.dom import Document, Element, Style
from browser.lang import Map
from dom.node_types import TEXT
from text.words import split_name_tokens

MAX_NAME_LENGTH = 200
MIN_BUTTON_SHARE = 0.7


class Node:
    """An element. Its subtree is `nodes[index:end]`, and its blocks `[start_block:end_block]`."""

    def __init__(self, element: Element, kind: int, parent: Node | None, tag: str) -> None:
        self.kind = kind
        self.parent = cast(Node, parent)  # None only at the root.
        self.start_block = 0
        self.text = ""  # A link's href, a tab panel's label, or a skipped subtree's rule id.
        self.element = element
        self.index = 0
        self.end = 0
        self.end_block = 0
        self.flags = 0
        self.container = self  # The nearest element, itself included, that delimits blocks.
        self.container_index = 0  # A container's index in `Snapshot.containers`.
        self.tag = tag
        self.classes = ""
        self.id = ""
        self.role = ""
        self.semantics = ""  # The values of `itemprop`, `data-testid` and the like.
        self.attribute_names: list[str] | None = None  # The cache of `get_attribute_names`.
        self.style: Style | None = None  # Set while it is in the current VisibilityBatch.


class TextNode:
    """Has the first fields of Node, and is stored as one."""

    def __init__(self, element: Element | None, parent: Node, text: str, start_block: int) -> None:
        self.kind = TEXT
        self.parent = parent
        self.start_block = start_block
        self.text = text
        self.element = element


class Block:
    """One paragraph, heading, table cell, code block or row of images."""

    def __init__(self, container: Node, start: int, index: int, flags: int) -> None:
        self.container = container
        self.start = start  # The index of its first leaf or text node.
        self.index = index
        self.flags = flags
        self.text = ""
        self.link_length = 0
        self.bold_length = 0
        self.control_length = 0
        self.link_count = 0
        self.link = ""  # The href of its first link.
        self.image_count = 0
        self.table: Node | None = None  # The outermost data table around it.


class TableGrid:
    def __init__(self, rows: list[list[Node]], other_nodes: list[int]) -> None:
        self.rows = rows
        self.other_nodes = other_nodes  # Indexes of captions, and of content outside any cell.
        self.columns: Map[Node, int] = Map()  # Of cells that a style sheet positions.


class SelectionScope:
    """The part of a page that the user selected or picked."""

    def __init__(self) -> None:
        self.roots: list[Element] = []
        self.children: Map[Element, list[Element]] = Map()  # Of partly selected elements.
        self.texts: Map[Element, str] = Map()  # Of partly selected text nodes.


class Snapshot:
    def __init__(self, document: Document, scope: SelectionScope | None, is_article: bool) -> None:
        self.document = document
        self.url = document.URL
        self.scope = scope
        self.is_article_mode = is_article  # In other modes, nothing visible is skipped.
        self.retains_text_nodes = False  # Whether `TextNode.element` is set, which costs memory.
        self.reveals_hidden = False  # The page has not yet shown its own content.
        self.is_too_large = False
        self.nodes: list[Node] = []
        self.blocks: list[Block] = []
        self.containers: list[Node] = []
        self.grids: Map[Node, TableGrid] = Map()  # By data table.
        self.tab_labels: list[Node] = []  # Those whose text is now on their panel.
        # Nodes that later stages look for, so that none of them has to scan the page.
        self.skipped: list[Node] = []
        self.text_fields: list[Node] = []
        self.footnote_candidates: list[Node] = []
        self.author_candidates: list[Node] = []
        self.times: list[Node] = []
        self.noscripts: list[Element] = []


def get_node_text(snapshot: Snapshot, node: Node) -> str:
    text = ""
    for index in range(node.index, node.end):
        if snapshot.nodes[index].kind == TEXT:
            text += snapshot.nodes[index].text
    return text.strip()


def get_block_end(snapshot: Snapshot, block: Block) -> int:
    """Return the node index at which the block after `block` starts."""
    following: Block | None = snapshot.blocks[block.index + 1]
    return len(snapshot.nodes) if following is None else following.start


def get_text_nodes(snapshot: Snapshot, block: Block) -> list[Node]:
    nodes = snapshot.nodes[block.start : get_block_end(snapshot, block)]
    return [node for node in nodes if node.kind == TEXT and node.text.strip()]


def get_adjacent_texts(snapshot: Snapshot, node: Node) -> list[str] | None:
    """Return the texts before and after the inline `node`, if its block has both."""
    previous = snapshot.nodes[node.index - 1]
    following: Node | None = snapshot.nodes[node.end]
    if following is None or not previous.kind == following.kind == TEXT:
        return None
    is_same_block = previous.start_block == following.start_block
    return [previous.text, following.text] if is_same_block else None


def get_name_tokens(node: Node) -> list[str]:
    classes = node.classes[:MAX_NAME_LENGTH]
    return split_name_tokens(f"{classes} {node.id[:MAX_NAME_LENGTH]} {node.role} {node.semantics}")


def contains_node(outer: Node, inner: Node) -> bool:
    return outer.index <= inner.index < outer.end


def contains_block(node: Node, block_index: int) -> bool:
    return node.start_block <= block_index < node.end_block


def count_blocks(node: Node) -> int:
    return node.end_block - node.start_block


def is_button_block(block: Block) -> bool:
    """Return whether `block` is a button's label, and does not just have one."""
    return block.control_length > MIN_BUTTON_SHARE * len(block.text)


def is_bold_block(block: Block) -> bool:
    return 0 < len(block.text) == block.bold_length


def get_child_elements(snapshot: Snapshot, parent: Node) -> list[Node]:
    children: list[Node] = []
    index = parent.index + 1
    while index < parent.end:
        child = snapshot.nodes[index]
        index += 1
        if child.kind != TEXT:
            children.append(child)
            index = child.end
    return children
