"""Finds the block that best represents a post's own text."""

from adapters.publishing import SIGNATURE_CLASS
from browser.lang import RegExp
from dom.model import (
    Block,
    Node,
    Snapshot,
    contains_block,
    contains_node,
    get_text_nodes,
    is_button_block,
)
from dom.node_types import HEADING, IN_CONTROL, IN_LINK, IN_QUOTE, LINK, PARAGRAPH, TIME
from extraction.discussion.authors import has_date, is_header_block
from extraction.discussion.post import (
    Post,
    TextMarkup,
    find_semantic_ancestor,
    get_markup_key,
    get_own_length,
)
from extraction.links import OTHER_SITE_LINK, classify_link, get_site_host
from interop.lang import find_first, has_any
from metadata.byline import is_profile_field
from text.urls import is_profile_url
from text.words import LETTERS, ends_sentence

SHORT_TEXT = RegExp("[" + LETTERS + r"]{2}|^\+\d|[\ud83d\ud83e]")  # A word, "+1" or an emoji.
MAX_FIELD_LENGTH = 30
MIN_BODY_LENGTH = 20
MAX_LABEL_WEIGHT = 60  # As `measure_body_block` measures a line that may be no text.
MAX_INLINE_LABEL_LENGTH = 12
MIN_MEDIA_WEIGHT = 0.5  # Less than any text has.


def get_inline_texts(snapshot: Snapshot, block: Block, author: Node) -> list[str]:
    """Return the texts of `block`, which names `author`, that are no part of a post's header."""
    texts: list[str] = []
    for node in get_text_nodes(snapshot, block):
        is_header = contains_node(author, node.parent) or node.parent.flags & (IN_LINK | IN_CONTROL)
        text = node.text.strip()
        if not is_header and (len(text) > 50 or not (has_date(text) or is_profile_field(text))):
            texts.append(text)
    return texts


def measure_inline_body(snapshot: Snapshot, block: Block, author: Node) -> int:
    length = 0
    for text in get_inline_texts(snapshot, block, author):
        length += len(text) if len(text) > MAX_INLINE_LABEL_LENGTH else 0
    return length


def is_in_signature(block: Block) -> bool:
    container = block.container
    return SIGNATURE_CLASS.test(container.classes + " " + (container.parent or container).classes)


def is_citation_or_photo(snapshot: Snapshot, post: Post, block: Block) -> bool:
    """Return whether `block` follows the author, and is an image or a link to another site."""
    if block.index < post.author_node.end_block:
        return False
    if block.text == "":
        return block.image_count > 0
    is_absolute = block.link_length > MIN_BODY_LENGTH and "//" in block.link
    return is_absolute and classify_link(block.link, get_site_host(snapshot)) == OTHER_SITE_LINK


def is_profile_line(block: Block) -> bool:
    """Recognize "Posts: 12 Threads: 3", which has several fields."""
    return is_profile_field(block.text[:MAX_FIELD_LENGTH]) and not ends_sentence(block.text)


def is_in_text_property(node: Node) -> bool:
    return node.semantics == " text" or (node.parent or node).semantics == " text"


def is_declared_text(snapshot: Snapshot, block: Block) -> bool:
    """Return whether microdata marks `block` as the text of a post."""
    return is_in_text_property(block.container) or is_in_text_property(
        snapshot.nodes[block.start].parent
    )


def is_in_signed_comment(snapshot: Snapshot, post: Post, block: Block) -> bool:
    """The range of an answer also covers the comments on it, which open with their authors."""
    comment = block.container.parent or block.container
    is_below_author = post.author_node.end_block < comment.start_block < block.index
    if not (is_below_author and comment.classes.startswith("comment")):
        return False
    first = snapshot.blocks[comment.start_block]
    is_name_line = first.text[:1] != "@" and (get_own_length(first) == 0 or is_header_block(first))
    return is_name_line and is_profile_url(first.link)


def measure_body_block(snapshot: Snapshot, post: Post, block: Block) -> float:
    """Return a length that is discounted where `block` is less likely to be the post's text."""
    if contains_block(post.author_node, block.index):
        return 0.8 * measure_inline_body(snapshot, block, post.author_node)
    length = get_own_length(block) * (2 if ends_sentence(block.text) else 1)
    if is_declared_text(snapshot, block) and not block.flags & IN_QUOTE:
        comment = find_semantic_ancestor(block.container, "comment")
        is_own = comment is None or contains_node(comment, post.author_node)
        return max(length, MAX_LABEL_WEIGHT) if is_own else length / 10
    if length == 0:
        return MIN_MEDIA_WEIGHT if is_citation_or_photo(snapshot, post, block) else 0
    if is_header_block(block) or is_in_signature(block) or is_profile_line(block):
        return length / 10
    is_other = block.container.kind == HEADING or block.flags & IN_QUOTE
    return length / 10 if is_other or is_in_signed_comment(snapshot, post, block) else length


def get_text_path(block: Block) -> str:
    """Return a key that is equal for the text of every post, even if it has no class."""
    container = block.container
    if container.kind == PARAGRAPH:  # An opening post and its replies differ in their wrappers.
        return get_markup_key(container)
    return get_markup_key(container.parent or container) + ">" + get_markup_key(container)


def has_cited_link(snapshot: Snapshot, block: Block, author: Node) -> bool:
    """Return whether `block` has a link that is longer than those of a header."""
    return has_any(
        get_text_nodes(snapshot, block),
        lambda node: (
            node.parent.kind == LINK
            and "//" in node.parent.text
            and len(node.text) > MIN_BODY_LENGTH
            and not (contains_node(author, node.parent) or has_date(node.text))
        ),
    )


def has_dated_name(snapshot: Snapshot, post: Post) -> bool:
    block = snapshot.blocks[post.author_node.start_block]
    texts = get_text_nodes(snapshot, block)
    return has_date(block.text) or has_any(texts, lambda text: text.parent.kind == TIME)


def may_be_short_text(snapshot: Snapshot, post: Post, block: Block) -> bool:
    """A reply may be one word, a link or a photo."""
    if contains_block(post.author_node, block.index):
        texts = get_inline_texts(snapshot, block, post.author_node)
        return (
            (post.text_markup is not None and post.text_markup.is_inline)
            or has_any(texts, lambda text: SHORT_TEXT.test(text))
            or has_cited_link(snapshot, block, post.author_node)
        )
    if block.text == "":
        return block.image_count > 0 and block.index >= post.author_node.end_block
    is_label = is_profile_field(block.text) or (
        is_header_block(block)
        and block.index <= post.author_node.end_block
        and not has_dated_name(snapshot, post)
    )
    return not (is_label or is_button_block(block) or block.container.kind == HEADING)


def assign_short_text(snapshot: Snapshot, post: Post, text_path: str | None) -> None:
    """Take a line at `text_path`, or at any path if it is None, as the text of `post`."""
    blocks = [
        block
        for block in snapshot.blocks[post.start_block : post.end_block]
        if (text_path is None or text_path == get_text_path(block))
        and may_be_short_text(snapshot, post, block)
    ]
    # A member's rank may have the same path, inside the header.
    outer = find_first(
        blocks,
        lambda block: (
            not contains_node(block.container.parent or block.container, post.author_node)
        ),
    )
    if len(blocks) > 0:
        post.has_text_element = True
        post.longest_block = outer or blocks[0]


def assign_name_block(snapshot: Snapshot, post: Post) -> None:
    """A post of one block may have only a photo or a date beside the name."""
    if not has_body(post):
        post.has_text_element = True
        post.longest_block = snapshot.blocks[post.author_node.start_block]


def apply_text_markup(snapshot: Snapshot, post: Post, markup: TextMarkup) -> None:
    """Prefer the element of the longer posts' text to a label that outweighs it."""
    element = find_by_markup_key(snapshot, post, markup.body_key) if markup.body_key else None
    if element is None:
        name_block = snapshot.blocks[post.author_node.start_block]
        if markup.body_key and not markup.is_inline and post.longest_block is name_block:
            post.body_length /= 10  # It is a rank under the name, and the text is in another row.
        if not has_body(post):
            # A nested reply has the class of the others, but another parent.
            is_same = markup.is_inline and get_markup_key(name_block.container) == markup.body_key
            assign_short_text(snapshot, post, get_text_path(name_block) if is_same else markup.path)
        return
    block = snapshot.blocks[element.start_block]
    longest = post.longest_block or block
    is_outweighed = longest.index < block.index or (
        get_own_length(block) == 0 and not contains_block(element, longest.index)
    )
    if is_outweighed or not has_body(post):
        post.has_text_element = True
        post.longest_block = block
        post.body_length = measure_body_block(snapshot, post, block)


def find_longest_block(snapshot: Snapshot, post: Post) -> None:
    """Set the block that best stands for the text of `post`."""
    post.longest_block = None
    post.body_length = 0
    post.has_text_element = False
    for block in snapshot.blocks[post.start_block : post.end_block]:
        length = measure_body_block(snapshot, post, block)
        if length > post.body_length:
            post.longest_block = block
            post.body_length = length
    if post.body_length > MAX_LABEL_WEIGHT:
        return
    if post.longest_block is not None and is_declared_text(snapshot, post.longest_block):
        post.has_text_element = True
    elif post.text_markup is not None:
        apply_text_markup(snapshot, post, post.text_markup)


def has_body(post: Post) -> bool:
    return post.body_length >= MIN_BODY_LENGTH or post.has_text_element


def find_by_markup_key(snapshot: Snapshot, post: Post, markup_key: str) -> Node | None:
    for block in snapshot.blocks[post.start_block : post.end_block]:
        node = block.container
        while node.start_block == block.index and node.parent is not None:
            if get_markup_key(node) == markup_key and not contains_node(node, post.author_node):
                return node
            node = node.parent
    return None
