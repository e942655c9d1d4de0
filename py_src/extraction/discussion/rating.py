"""Rates one guess at a page's posts."""

from browser.lang import Set
from dom.model import Block, Snapshot, contains_block, contains_node
from dom.node_types import CELL, IN_ASIDE, IN_CONTROL, LINK
from extraction.discussion.authors import find_name_text, is_header_block, is_name
from extraction.discussion.post import Post, find_semantic_ancestor
from extraction.discussion.post_text import get_text_path, has_body, is_declared_text
from interop.lang import has_any

MAX_COUNTED_BODY_LENGTH = 800
UNNAMED_POST_WEIGHT = 0.3
CONSTANT_NAME_WEIGHT = 0.6
MIN_HEADLINE_LENGTH = 16


def is_reply_text(post: Post, block: Block) -> bool:
    """Return whether `block` has the markup of a post's text, and not that of a headline."""
    markup = post.text_markup
    is_short_text = post.has_text_element and block is post.longest_block
    if block.index < post.author_node.end_block:
        return is_short_text and markup is not None and markup.body_key != "" and "//" in block.link
    has_text_path = markup is not None and markup.path == get_text_path(block)
    return is_short_text or (has_text_path and "//" in block.link)


def is_rank_link(post: Post, block: Block) -> bool:
    """Recognize "Platinum Partner" directly under the name."""
    return block.index == post.author_node.end_block and len(block.text.split(" ")) == 2


def is_teaser(snapshot: Snapshot, post: Post) -> bool:
    """A teaser opens with a headline that leads to another page."""
    end = post.end_block if post.longest_block is None else post.longest_block.index + 1
    return has_any(
        snapshot.blocks[post.start_block : min(end, post.start_block + 3)],
        lambda block: (
            block.link_length >= max(MIN_HEADLINE_LENGTH, 0.9 * len(block.text))
            and block.link_count == 1
            and not is_rank_link(post, block)
            and "#" not in block.link
            and "//" not in block.text
            and not contains_block(post.author_node, block.index)
            and not is_header_block(block)
            and not (is_reply_text(post, block) or is_declared_text(snapshot, block))
        ),
    )


def is_data_row(snapshot: Snapshot, post: Post) -> bool:
    table = None if post.longest_block is None else post.longest_block.table
    grid = None if table is None else snapshot.grids.get(table)
    if grid is None:
        return False
    # Old forums are tables too, but they mark up the author's name inside its cell.
    header = grid.rows[0]
    return post.author_node.kind == CELL or (header[-1].tag == "th" and len(header) >= 3)


def is_inline_comment(post: Post) -> bool:
    """Return whether the author signs at the end of the post's only paragraph."""
    block = post.longest_block
    author = post.author_node
    if block is None:
        return False
    is_signed_below = block.index < author.start_block and contains_node(block.container, author)
    return contains_block(author, block.index) or (
        is_signed_below and block.container.start_block == block.index
    )


def is_microdata_comment(post: Post) -> bool:
    """Return whether microdata marks `post` as a comment on a question or an answer."""
    node = find_semantic_ancestor(post.author_node, "comment")
    return node is not None and find_semantic_ancestor(node, "Question Answer") is not None


def is_valid_post(snapshot: Snapshot, post: Post) -> bool:
    return has_body(post) and not is_teaser(snapshot, post) and not is_data_row(snapshot, post)


def rate_names(snapshot: Snapshot, posts: list[Post]) -> float:
    """A class such as "user" is also put on a button or a label that every post has."""
    names: list[str] = []
    for post in posts:
        name = find_name_text(snapshot, post.author_node)
        if name is not None and is_name(name.text.strip()) and not name.parent.flags & IN_CONTROL:
            names.append(name.text.strip())
    if 2 * len(names) <= len(posts):
        return UNNAMED_POST_WEIGHT * (1 if len(names) > 0 else CONSTANT_NAME_WEIGHT)
    return CONSTANT_NAME_WEIGHT if Set(names).size == 1 else 1


def rate_posts(snapshot: Snapshot, posts: list[Post]) -> float:
    """Return how much text `posts` explain, or 0 if they are teasers or rows of data."""
    valid_posts = [post for post in posts if is_valid_post(snapshot, post)]
    if len(valid_posts) < 2 or 2 * len(valid_posts) < len(posts):
        return 0
    total = 0.0
    for post in valid_posts:
        # One-line comments often outnumber the posts that they are on.
        weight = 0.1 if is_inline_comment(post) or is_microdata_comment(post) else 1
        total += weight * (60 + min(post.body_length, MAX_COUNTED_BODY_LENGTH))
    # A name that each post shows twice makes a second "post" of the profile beside it.
    aside_count = len([post for post in valid_posts if post.root.flags & IN_ASIDE])
    profile_count = aside_count if aside_count < len(valid_posts) else 0
    total *= rate_names(snapshot, valid_posts) * (len(valid_posts) - profile_count) / len(posts)
    return total + (1 if posts[0].author_node.kind == LINK else 0)
