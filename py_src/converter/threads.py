"""Lays a thread out: a header line for each post, rules between posts, and replies as quotes."""

from converter.context import ConversionContext
from converter.lists import group_items
from dom.node_types import TEXT
from extraction.discussion.post import Discussion, Post
from markdown.nodes import (
    POST_BOUNDARY,
    QUOTE_BLOCK,
    RULE_BLOCK,
    STRONG_MARK,
    TEXT_RUN,
    BlockNode,
    InlineNode,
    create_paragraph,
    create_parent,
)

MAX_REPLY_DEPTH = 16


def remove_inline_headers(context: ConversionContext) -> None:
    """A short comment has its author and date in the block of its text."""
    nodes = context.snapshot.nodes
    for post in context.discussion.posts:
        for node in post.header_nodes:
            if node.kind == TEXT:
                context.shortened_texts.set(node, "")
        dash = nodes[post.author_node.index - 1]
        if dash.kind == TEXT and dash.text.rstrip()[-1:] in ["–", "—"]:
            context.shortened_texts.set(dash, dash.text.rstrip()[:-1])


def create_post_header(post: Post) -> list[BlockNode]:
    if not post.author:
        return []
    header = create_paragraph(post.author, STRONG_MARK)
    for detail in [post.date, post.score]:
        if detail:
            header.inlines.append(InlineNode(TEXT_RUN, " · " + detail, 0, ""))
    return [header]


def assemble_thread(
    opening: list[BlockNode], blocks: list[BlockNode], discussion: Discussion
) -> list[BlockNode]:
    """Where the post changes, `blocks` has a POST_BOUNDARY with the post's index, or -1.

    `opening` belongs to the opening post, which may have no blocks of its own.
    """
    posts = discussion.posts
    sections = [opening]
    section_posts = [posts[0] if len(opening) > 0 and discussion.has_opening_post else None]
    for block in blocks:
        if block.kind != POST_BOUNDARY:
            sections[-1].append(block)
            continue
        post = None if block.number < 0 else posts[block.number]
        if post is not section_posts[-1]:
            sections.append([])
            section_posts.append(post)
    levels: list[list[BlockNode]] = [[]]  # The thread, then each open quote's children.
    for index in range(len(sections)):
        post = section_posts[index]
        content = group_items(sections[index])
        while len(content) > 0 and content[-1].kind == RULE_BLOCK:
            content.pop()
        if len(content) == 0:
            continue
        content = content[1:] if post is not None and content[0].kind == RULE_BLOCK else content
        depth = 0 if post is None else min(post.depth, len(levels), MAX_REPLY_DEPTH)
        levels = levels[: max(depth, 1)]
        if depth > 0:
            quote = create_parent(QUOTE_BLOCK, [])
            levels[-1].append(quote)
            levels.append(quote.children)
        elif len(levels[0]) > 0:
            levels[0].append(create_parent(RULE_BLOCK, []))
        for block in content if post is None else [*create_post_header(post), *content]:
            levels[-1].append(block)
    return levels[0]
