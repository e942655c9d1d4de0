"""Finds posts: repeated containers that each have an author and a body."""

from browser.lang import RegExp
from dom.model import Block, Node, Snapshot, contains_node, get_name_tokens, get_node_text
from dom.node_types import HEADING, IN_ASIDE, IN_CONTROL, ITEM, LINK
from extraction.discussion.authors import (
    find_dated_names,
    find_marked_authors,
    find_name_text,
    group_by_markup,
    is_header_block,
)
from extraction.discussion.bodies import assign_bodies, assign_declared_body
from extraction.discussion.comments import has_reply_link
from extraction.discussion.post import COMMENT_DEPTH, Post, get_own_length
from extraction.discussion.post_text import (
    assign_name_block,
    assign_short_text,
    find_longest_block,
    has_body,
)
from extraction.discussion.ranges import (
    create_posts,
    extend_to_body,
    find_post_root,
    has_own_paragraph,
)
from extraction.discussion.rating import is_valid_post, rate_posts
from extraction.links import is_link_headline
from interop.lang import find_first, has_any
from text.words import ends_sentence, has_token

CREDIT_LABEL = RegExp(r"^(?:\S+ )?(?:reviewed|checked|updated|edited)|^(?:провер|обновл)", "i")
MAX_SIGNATURE_LENGTH = 50
MAX_COMMENT_NODES = 500
MIN_COMMENT_LENGTH = 10
MAX_BLOCKS_ABOVE_SUBJECT = 8
MAX_BYLINE_LENGTH = 80
MAX_BLOCKS_ABOVE_TITLE = 4
MAX_BLOCKS_ABOVE_NAME = 2
MAX_UNTITLED_POST_BLOCKS = 20


def create_comment(snapshot: Snapshot, author: Node, post: Post) -> Post | None:
    """Return the comment on `post` that `author` signs, if it signs one."""
    node = author.container
    while post.body is not None and node.start_block >= post.body.end_block:
        if contains_node(node, post.author_node):
            break
        is_named = has_token(get_name_tokens(node), "comment") or node.classes == "reply"
        if (is_named or node.kind == ITEM) and node.end - node.index < MAX_COMMENT_NODES:
            comment = Post(author, node)
            find_longest_block(snapshot, comment)
            is_marked = has_token(["comment"], node.classes) or (
                is_named and has_own_paragraph(comment)
            )
            if comment.body_length <= MIN_COMMENT_LENGTH and is_marked:
                assign_short_text(snapshot, comment, None)
                if node.kind == ITEM:
                    assign_name_block(snapshot, comment)
            if comment.body_length > MIN_COMMENT_LENGTH or comment.has_text_element:
                comment.depth = COMMENT_DEPTH
                assign_declared_body(snapshot, comment)
                return comment
        node = node.parent
    return None


def add_comments(snapshot: Snapshot, posts: list[Post], authors: list[Node]) -> list[Post]:
    """Merge in the short comments that a question page shows under each post."""
    merged: list[Post] = []
    index = 0
    for post in posts:
        merged.append(post)
        end_block = post.end_block
        min_start = post.author_node.end_block
        while index < len(authors) and authors[index].start_block < end_block:
            author = authors[index]
            index += 1
            is_below = author.start_block >= min_start
            comment = create_comment(snapshot, author, post) if is_below else None
            if comment is not None:
                post.end_block = min(post.end_block, comment.start_block)
                min_start = comment.end_block
                merged.append(comment)
    return merged


def exclude_section_heading(snapshot: Snapshot, post: Post) -> None:
    """The root of a section's only post is the section, with a heading such as "1 Answer"."""
    block = snapshot.blocks[post.start_block]
    container = block.container
    is_section_heading = (
        container.kind == HEADING and container.parent is post.root and not is_header_block(block)
    )
    if is_section_heading and not contains_node(container, post.author_node):
        post.start_block += 1 if post.author_node.start_block > post.start_block else 0


def find_trailing_authors(posts: list[Post], authors: list[Node]) -> list[Node]:
    """A later section may put the same link to an author in another kind of header."""
    if len(posts) == 0 or posts[-1].author_node.kind != LINK:
        return []
    last = posts[-1]
    return [
        node
        for node in authors
        if node.index >= last.root.end and node.classes == last.author_node.classes != ""
    ]


def find_best_posts(snapshot: Snapshot, authors: list[Node], is_forum: bool) -> list[Post]:
    best: list[Post] = []
    best_rating = 0.0
    for group in group_by_markup(authors):
        posts = create_posts(snapshot, group, is_forum) if len(group) > 1 else []
        rating = rate_posts(snapshot, posts)
        if rating > best_rating:
            best = posts
            best_rating = rating
    trailing = find_trailing_authors(best, authors)
    if len(trailing) > 0:
        posts = create_posts(snapshot, [*[post.author_node for post in best], *trailing], is_forum)
        best = posts if rate_posts(snapshot, posts) > best_rating else best
    if len(best) == 2:
        exclude_section_heading(snapshot, best[1])
    if len(best) > 0:
        assign_bodies(snapshot, best)
    return add_comments(snapshot, best, authors)


def is_signature_line(block: Block) -> bool:
    return is_header_block(block) and not CREDIT_LABEL.test(block.text)


def is_link_post(snapshot: Snapshot, title_index: int) -> bool:
    return title_index >= 0 and is_link_headline(snapshot, snapshot.blocks[title_index])


def find_only_reply(snapshot: Snapshot, title_index: int) -> list[Post]:
    """An opening post and its only reply may differ in markup, and so are in no group."""
    pair = [author for author in find_marked_authors(snapshot) if author.kind == LINK]
    if (
        len(pair) != 2
        or pair[0].end_block > pair[1].start_block
        or pair[1].start_block <= title_index
    ):
        return []
    posts = create_posts(snapshot, pair, True)
    if len(posts) < 2 or posts[1].author_node is not pair[1]:  # Guests' replies may follow.
        return []
    if not has_body(posts[1]) and has_reply_link(snapshot, posts[1]):
        assign_short_text(snapshot, posts[1], None)
    has_opening = has_body(posts[0]) or is_link_post(snapshot, title_index)
    if not has_opening or not is_valid_post(snapshot, posts[1]):
        return []
    name_index = pair[1].start_block
    is_signed = has_any(snapshot.blocks[name_index : name_index + 2], is_signature_line)
    blocks = snapshot.blocks[posts[1].start_block : posts[1].end_block]
    is_section = has_any(blocks, lambda block: block.container.tag == "h2")
    if (
        not is_signed
        or is_section
        or get_own_length(snapshot.blocks[name_index]) > MAX_SIGNATURE_LENGTH
    ):
        return []
    assign_bodies(snapshot, posts[1:])
    return posts[1:]


def find_posts(snapshot: Snapshot, title_index: int, is_forum: bool) -> list[Post]:
    posts = find_best_posts(snapshot, find_marked_authors(snapshot), is_forum)
    if len(posts) > 0:
        return posts
    # On some boards the title is the subject line of the opening post, below its header.
    start_block = max(0, title_index - MAX_BLOCKS_ABOVE_SUBJECT) if is_forum else title_index + 1
    return find_best_posts(snapshot, find_dated_names(snapshot, start_block, is_forum), is_forum)


def is_thread_byline(snapshot: Snapshot, post: Post, reply: Post) -> bool:
    """The line under a thread's title names who started it, and in which section."""
    name = get_node_text(snapshot, post.author_node)
    text = "" if post.longest_block is None else post.longest_block.text
    is_short = len(text) < MAX_BYLINE_LENGTH and not ends_sentence(text)
    return is_short and name == get_node_text(snapshot, reply.author_node)


def get_name_flags(snapshot: Snapshot, author: Node) -> int:
    """An element that is named for the user may hold only a button to sign in."""
    name = find_name_text(snapshot, author)
    return author.flags if name is None else name.parent.flags


def find_opening_post(snapshot: Snapshot, reply: Post, title_index: int) -> Post | None:
    """Find an opening post whose markup differs from that of the first `reply`."""
    has_title = 0 <= title_index < reply.start_block
    start = title_index - MAX_BLOCKS_ABOVE_TITLE
    start = start if has_title else reply.start_block - MAX_UNTITLED_POST_BLOCKS
    # An imageboard has every name in the label of a checkbox.
    excluded_flags = IN_ASIDE | (IN_CONTROL & ~reply.author_node.flags)
    authors = [
        node
        for node in find_marked_authors(snapshot)
        if start <= node.start_block < reply.start_block
        and not get_name_flags(snapshot, node) & excluded_flags
    ]
    if len(authors) == 0:
        return None
    # A rank or a status may stand above the link to the author's profile.
    end = authors[0].end_block + MAX_BLOCKS_ABOVE_NAME
    author = (
        find_first(
            authors,
            lambda node: (
                node.kind == LINK and node.start_block < end and find_name_text(snapshot, node)
            ),
        )
        or authors[0]
    )
    post = Post(author, find_post_root([author, reply.author_node], 0))
    post.start_block = max(post.start_block, min(author.start_block, title_index + 1), start)
    post.end_block = min(post.end_block, reply.start_block)
    extend_to_body(snapshot, post, max(start, title_index + 1), reply.start_block)
    has_linked_title = has_title and is_link_post(snapshot, title_index)
    if (
        not (has_body(post) or has_linked_title)
        or post.longest_block is snapshot.blocks[title_index]
    ):
        return None
    if not has_linked_title and is_thread_byline(snapshot, post, reply):
        return None
    assign_bodies(snapshot, [post])
    post.has_common_body = False
    return post
