"""The short blocks around the title, where an author's name and a date stand."""

from browser.lang import RegExp
from dom.access import get_node_attribute
from dom.model import (
    Block,
    Node,
    Snapshot,
    contains_block,
    count_blocks,
    get_block_end,
    get_name_tokens,
    get_text_nodes,
)
from dom.node_types import (
    BREAK,
    CODE,
    HEADING,
    HIDDEN,
    IN_ARTICLE,
    IN_ASIDE,
    IN_CAPTION,
    IN_DIALOG,
    IN_HEADER,
    IN_MAIN,
    IN_NAV,
    IN_QUOTE,
    ITEM,
    LINK,
    SUPERSCRIPT,
)
from text.whitespace import normalize_whitespace
from text.words import has_token

BLOCKS_BEFORE_TITLE = 4
BLOCKS_AFTER_TITLE = 14
PARAGRAPH_COST = 4  # A byline is seldom more than a standfirst away.
MAX_BYLINE_LENGTH = 200
MAX_TEXT_NODES = 40
MIN_PROSE_LENGTH = 60
MAX_HEADER_BLOCKS = 3
MAX_ITEM_DEPTH = 4
PROFILE_FIELD = RegExp(
    r"^(?:joined|join date|registered|posts|beiträge|регистрация|зарегистрирована?|сообщени[йя]"
    r"|откуда): .{1,30}$",
    "i",
)
OTHER_ITEM_NAMES = "comment comments Comment book Book Movie Event Product"
UNRELATED_FLAGS = IN_NAV | IN_DIALOG | HIDDEN | IN_CAPTION | IN_QUOTE


def is_initials_or_mark(text_node: Node) -> bool:
    """An avatar with no picture shows initials, and a paper's author has an affiliation's mark."""
    parent = text_node.parent
    return len(text_node.text) <= 3 and ("avatar" in parent.classes or parent.kind == SUPERSCRIPT)


class BylineCandidate:
    def __init__(self, snapshot: Snapshot, block: Block) -> None:
        self.block = block
        self.elements: list[Node] = []  # Those around its text, the innermost first.
        all_nodes = get_text_nodes(snapshot, block)[:MAX_TEXT_NODES]
        text_nodes = [node for node in all_nodes if not is_initials_or_mark(node)]
        for text_node in text_nodes:
            node = text_node.parent
            while node.container is not node and node not in self.elements:
                self.elements.append(node)
                node = node.parent
        self.elements.append(block.container)
        parent = block.container.parent
        if parent is not None:
            self.elements.append(parent)
            if parent.kind == LINK:
                self.elements.append(parent.container)
        # Style sheets, not spaces, often separate the parts of a byline.
        self.text = block.text
        if len(all_nodes) > 1 or len(text_nodes) == 0:
            parts = [
                "|" if node.kind == BREAK else node.text
                for node in snapshot.nodes[block.start : get_block_end(snapshot, block)]
                if node.kind == BREAK or node in text_nodes
            ]
            text = normalize_whitespace(" ".join(parts)).replace(": |", ":")
            self.text = text.replace(" ,", ",").replace(" :", ":")

    def get_tokens(self) -> list[str]:
        return [token for node in self.elements for token in get_name_tokens(node)]


def is_about_other_item(block: Block, article_block: int) -> bool:
    """A comment, or the book under review, has an author and a date of its own."""
    node = block.container
    for _ in range(MAX_ITEM_DEPTH):
        if node.parent is None or contains_block(node, article_block):
            break
        if has_token([node.classes, node.id, *node.semantics.split(" ")], OTHER_ITEM_NAMES):
            return True
        if node.tag in ["section", "ol", "ul"] and "comments" in get_name_tokens(node):
            return True
        node = node.parent
    return False


def is_profile_field(text: str) -> bool:
    """Recognize a line about a board's member, such as "Joined: 2 May 2008"."""
    return PROFILE_FIELD.test(text.strip())


def is_outer_link_item(block: Block, title: Block) -> bool:
    """Recognize an entry of a sidebar, whose date is another page's."""
    parent = title.container.parent
    return (
        block.container.kind == ITEM
        and block.link_count > 0
        and parent is not None
        and count_blocks(parent) > MAX_HEADER_BLOCKS
        and not contains_block(parent, block.index)
    )


def collect_short_blocks(
    snapshot: Snapshot, title: Block, step: int, end_block: int
) -> list[Block]:
    """Walk from `title` in the direction of `step`."""
    blocks: list[Block] = []
    has_passed_prose = False
    budget = BLOCKS_AFTER_TITLE if step > 0 else BLOCKS_BEFORE_TITLE
    index = title.index + step
    while budget > 0 and 0 <= index < end_block:
        block = snapshot.blocks[index]
        kind = block.container.kind
        is_outside = title.flags & ~block.flags & IN_ARTICLE != 0
        opens_section = kind == HEADING or is_outside or is_outer_link_item(block, title)
        if has_passed_prose and opens_section and index > title.index + 2:
            break
        has_passed_prose = has_passed_prose or len(block.text) > MIN_PROSE_LENGTH
        is_dateline = block.flags & title.flags & IN_MAIN and 2 * block.link_length < len(
            block.text
        )
        is_distant = abs(index - title.index) > 2 or (block.link_count > 0 and not is_dateline)
        is_signature = block.container.tag == "address" and block.flags & title.flags & IN_ARTICLE
        unrelated = UNRELATED_FLAGS | (IN_ASIDE if is_distant and not is_signature else 0)
        # The site's header names the reader who is signed in.
        unrelated |= IN_HEADER if title.flags & ~block.flags & (IN_MAIN | IN_ARTICLE) else 0
        if block.text and not (
            block.flags & ~title.flags & unrelated or is_profile_field(block.text)
        ):
            is_short = len(block.text) < MAX_BYLINE_LENGTH
            budget -= 1 if is_short else PARAGRAPH_COST
            if is_short and kind != CODE and not is_about_other_item(block, title.index):
                blocks.append(block)
        index += step
    return blocks


def get_post_attribute(title: Block | None, name: str) -> str:
    """The custom element around `title` may give its post's author and date in attributes."""
    post = None if title is None else title.container.parent
    return get_node_attribute(post, name) if post is not None and "-" in post.tag else ""


def find_byline_blocks(snapshot: Snapshot, title: Block | None, end_block: int) -> list[Block]:
    """Return the likeliest first: those between `title` and `end_block`, then those above it."""
    if title is None:
        return []
    below = collect_short_blocks(snapshot, title, 1, end_block)
    return [*below, *collect_short_blocks(snapshot, title, -1, end_block)]
