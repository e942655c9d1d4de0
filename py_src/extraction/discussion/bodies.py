"""Finds the element that holds each post's own text, apart from its profile and signature."""

from collections.abc import Callable

from browser.lang import Map, RegExp, Set
from dom.model import (
    Block,
    Node,
    Snapshot,
    contains_block,
    contains_node,
    count_blocks,
    get_text_nodes,
)
from dom.node_types import CELL, CONTAINER, IN_QUOTE
from extraction.discussion.authors import is_header_block
from extraction.discussion.post import (
    Post,
    TextMarkup,
    find_semantic_ancestor,
    get_markup_key,
)
from extraction.discussion.post_text import (
    MAX_LABEL_WEIGHT,
    find_by_markup_key,
    get_text_path,
    has_body,
)
from interop.lang import has_any

UNCLASSED_TEXT_WEIGHT = 0.1
MAX_COMPARED_POSTS = 4
MISSING_ELEMENT_WEIGHT = 0.7
TEXT_CLASS_WEIGHT = 2.5
TEXT_CLASS = RegExp(r"(?<!small|large|sub|meta)(?:te?xt|content|body|message|prose)$", "i")


def rate_markup_key(snapshot: Snapshot, posts: list[Post], markup_key: str) -> float:
    """The element of the text is often named for it, and every post has it."""
    rating = TEXT_CLASS_WEIGHT if TEXT_CLASS.test(markup_key) else 1.0
    for post in posts if len(posts) <= MAX_COMPARED_POSTS else []:
        if find_by_markup_key(snapshot, post, markup_key) is None:
            rating *= MISSING_ELEMENT_WEIGHT
    return rating


def elect_key(posts: list[Post], keys: list[str], rate_key: Callable[[str], float]) -> int:
    """Each post votes for its item of `keys`. Return the index of a post that has the winner."""
    votes: Map[str, float] = Map()
    for index in range(len(posts)):
        vote = 100 + min(posts[index].body_length, 400)
        votes.set(keys[index], (votes.get(keys[index]) or 0) + vote)
    winner = 0
    max_total = 0.0
    for index in range(len(posts)):
        total = votes.get(keys[index]) or 0
        if total > 0:
            total *= rate_key(keys[index])
            votes.set(keys[index], 0)  # Rate each key once.
            winner = index if total > max_total else winner
            max_total = max(max_total, total)
    return winner


def get_text_markup(post: Post, block: Block) -> TextMarkup:
    body = find_body_container(block, post)
    is_classed = body is not None and body.classes.strip() != ""
    body_key = get_markup_key(body) if body is not None and is_classed else ""
    return TextMarkup(body_key, get_text_path(block), contains_block(post.author_node, block.index))


def find_text_markup(snapshot: Snapshot, posts: list[Post], is_forum: bool) -> TextMarkup | None:
    """Any list has one short undated text, so that is enough only for a forum's pair of posts."""
    voters: list[Post] = []
    markups: list[TextMarkup] = []
    evidence = 1 if is_forum and len(posts) == 2 else 0
    for post in posts:
        if post.longest_block is not None and has_body(post):
            markup = get_text_markup(post, post.longest_block)
            voters.append(post)
            markups.append(markup)
            is_long = markup.body_key != "" and post.body_length > MAX_LABEL_WEIGHT
            blocks = snapshot.blocks[post.start_block : post.end_block]
            evidence += 2 if is_long or (evidence == 0 and has_any(blocks, is_header_block)) else 1
    if evidence < 2:
        return None
    keys = Set([markup.body_key for markup in markups])
    winner = elect_key(
        voters,
        [markup.body_key or markup.path for markup in markups],
        lambda key: (
            rate_markup_key(snapshot, posts, key) if keys.has(key) else UNCLASSED_TEXT_WEIGHT
        ),
    )
    return markups[winner]


def find_body_container(block: Block, post: Post) -> Node | None:
    """Return None if the paragraphs are siblings of the header, with no element of their own."""
    node = block.container
    while node.parent is not None and not contains_node(node.parent, post.author_node):
        is_named = node.classes != "" or count_blocks(node) > 1
        is_quoted = node.flags & ~post.root.flags & IN_QUOTE
        if node.kind in [CONTAINER, CELL] and is_named and not is_quoted:
            break
        node = node.parent
    return node if node.kind in [CONTAINER, CELL] else None


def assign_declared_body(snapshot: Snapshot, post: Post) -> None:
    """Use the element that microdata marks as the text, if it has blocks of its own."""
    block = post.longest_block
    for text_node in [] if block is None else get_text_nodes(snapshot, block)[:2]:
        body = find_semantic_ancestor(text_node.parent, "text")
        if body is not None and not contains_block(body, post.author_node.start_block):
            post.body = body
            post.has_common_body = True


def assign_bodies(snapshot: Snapshot, posts: list[Post]) -> None:
    """The element that holds most text across all posts is the body, in short posts too."""
    for post in posts:
        block = post.longest_block
        post.body = None if block is None else find_body_container(block, post)
    keys = ["" if post.body is None else get_markup_key(post.body) for post in posts]
    winner = keys[
        elect_key(posts, keys, lambda key: rate_markup_key(snapshot, posts, key) if key else 1)
    ]
    for post in posts:
        has_class = winner != "" and not winner.endswith(" ")
        common = find_by_markup_key(snapshot, post, winner) if has_class else None
        post.body = None if post.has_continuations else common or post.body
        post.has_common_body = post.body is not None and get_markup_key(post.body) == winner
