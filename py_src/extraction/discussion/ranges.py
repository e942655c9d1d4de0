"""Finds the range of blocks that each author's post covers."""

from dom.model import Block, Node, Snapshot, contains_node, count_blocks, get_text_nodes
from dom.node_types import CONTAINER, IN_CONTROL, LINK, PARAGRAPH
from extraction.discussion.authors import (
    AUTHOR_LABEL,
    NAME,
    TIME_OF_DAY,
    find_opening_name,
    has_date,
    is_header_block,
    is_name,
)
from extraction.discussion.bodies import find_text_markup
from extraction.discussion.post import Post, TextMarkup, get_markup_key
from extraction.discussion.post_text import (
    assign_name_block,
    find_by_markup_key,
    find_longest_block,
    has_body,
)
from interop.lang import find_first, has_any
from metadata.byline import is_profile_field

MAX_POST_DEPTH = 12
MAX_RANGE_EXTENSIONS = 4


def find_post_root(authors: list[Node], index: int) -> Node:
    root = authors[index]
    previous: Node | None = authors[index - 1]
    following: Node | None = authors[index + 1]
    for _ in range(MAX_POST_DEPTH):
        parent = root.parent
        if parent.parent is None or (previous is not None and contains_node(parent, previous)):
            break
        if following is not None and contains_node(parent, following):
            break
        root = parent
    return root


def narrow_root(post: Post, model: Node) -> None:
    """The widest root may hold guests' posts too, so prefer its outermost part like `model`."""
    root = post.root
    node = post.author_node
    while node is not root.parent and model.classes:
        if get_markup_key(node) == get_markup_key(model):
            post.root = node
        node = node.parent
    post.start_block = post.root.start_block
    post.end_block = post.root.end_block


def has_own_paragraph(post: Post) -> bool:
    """Return whether a paragraph follows the name, which then signs no text above it."""
    block = post.longest_block
    return (
        block is not None
        and block.index >= post.author_node.end_block
        and block.container.kind == PARAGRAPH
        and block.container.classes == ""
        and not (is_header_block(block) or is_profile_field(block.text))
    )


def extend_to_body(snapshot: Snapshot, post: Post, min_start: int, max_end: int) -> None:
    """Set the longest block of `post`, whose root may be only a header beside the text."""
    start = post.start_block
    end = post.end_block
    ancestor = post.root
    find_longest_block(snapshot, post)
    has_paragraph = has_own_paragraph(post)
    for _ in range(MAX_RANGE_EXTENSIONS):
        if has_body(post):
            return
        ancestor = ancestor.parent or ancestor
        post.end_block = max(post.end_block, min(max_end, ancestor.end_block))
        find_longest_block(snapshot, post)
        if has_body(post):
            return
        if not has_paragraph and has_own_paragraph(post):
            has_paragraph = True
            end = post.end_block
        if not has_paragraph:
            post.start_block = min(start, max(min_start, ancestor.start_block))
            find_longest_block(snapshot, post)
    post.start_block = start
    post.end_block = end
    find_longest_block(snapshot, post)


def extend_to_continuations(snapshot: Snapshot, post: Post, max_end: int) -> None:
    """A chat shows the name once, above the first of several messages with the same markup."""
    root = post.root
    text_block: Block | None = snapshot.blocks[post.author_node.end_block]
    text_key = "" if text_block is None else get_markup_key(text_block.container)
    sibling: Node | None = snapshot.nodes[root.end]
    while sibling is not None and sibling.parent is root.parent and sibling.kind == root.kind:
        if (
            not root.classes
            or get_markup_key(sibling) != get_markup_key(root)
            or sibling.end_block > max_end
        ):
            break
        # A guest's post has the same markup too, but opens with a header.
        first = snapshot.blocks[sibling.start_block]
        if (
            count_blocks(sibling) == 0
            or first.bold_length > 0
            or (get_markup_key(first.container) != text_key and not TIME_OF_DAY.test(first.text))
        ):
            break
        post.end_block = sibling.end_block
        post.has_continuations = True
        sibling = snapshot.nodes[sibling.end]


def is_second_author_line(previous: Post, post: Post) -> bool:
    """Under an edited post, the editor signs first and the author second."""
    is_below_body = previous.start_block < previous.root.start_block
    is_adjacent = previous.root.end_block == post.root.start_block
    is_sibling = previous.root.parent is post.root.parent
    return is_below_body and is_sibling and (is_adjacent or not has_body(post))


def find_guest_name(snapshot: Snapshot, member: Post, root: Node) -> Node | None:
    """Find the name in `root` where `member` has it, and with a date if that one has a date."""
    member_block = snapshot.blocks[member.author_node.start_block]
    key = get_markup_key(member_block.container)
    blocks = snapshot.blocks[root.start_block : root.end_block]
    block = find_first(
        blocks,
        lambda other: get_markup_key(other.container) == key and len(other.text) > 1,
    )
    if block is None:
        return None
    body_key = "" if member.text_markup is None else member.text_markup.body_key
    has_text_element = body_key and find_by_markup_key(snapshot, Post(root, root), body_key)
    if not has_text_element and not (block.container.classes and has_date(block.text)):
        return None
    is_dated = has_date(block.text) or has_any(blocks, is_header_block)
    if not is_dated or has_date(block.text) != has_date(member_block.text):
        return None
    texts = get_text_nodes(snapshot, block)
    if len(texts) > 1 and AUTHOR_LABEL.test(texts[0].text.strip()):
        return block.container
    name = find_first(
        texts,
        lambda text: (
            text.parent is not block.container
            and not text.parent.flags & IN_CONTROL
            and NAME.test(text.text.strip())
            and is_name(text.text.strip())
        ),
    )
    return find_opening_name(snapshot, block) if name is None else name.parent


def find_same_link(snapshot: Snapshot, member: Post, root: Node) -> Node | None:
    """A post with no header element may open with the link that `member` has in its header."""
    first = snapshot.nodes[root.index + 1]
    author = member.author_node
    is_same = first.kind == author.kind == LINK and first.classes == author.classes != ""
    return first if is_same else None


def find_guest_posts(snapshot: Snapshot, member: Post, max_end: int) -> list[Post]:
    """A guest's post has the markup of a member's, but nothing marks its name."""
    guests: list[Post] = []
    root = member.root
    inner = snapshot.nodes[root.index : member.author_node.index]
    root = (
        find_first(
            inner,
            lambda node: (
                node.kind >= CONTAINER
                and node.classes
                and count_blocks(node) == count_blocks(member.root)
            ),
        )
        or root
    )
    key = get_markup_key(root)
    index = root.end if root.classes else len(snapshot.nodes)
    while index < len(snapshot.nodes) and snapshot.nodes[index].start_block < max_end:
        node = snapshot.nodes[index]
        index += 1
        is_in_gap = member.end_block <= node.start_block and node.end_block <= max_end
        if node.kind == root.kind and is_in_gap and get_markup_key(node) == key:
            name = find_guest_name(snapshot, member, node) or find_same_link(snapshot, member, node)
            index = node.end
            if name is not None:
                guests.append(Post(name, node))
                guests[-1].text_markup = member.text_markup
                find_longest_block(snapshot, guests[-1])
                if count_blocks(node) == 1:
                    assign_name_block(snapshot, guests[-1])
    return guests


def create_candidates(authors: list[Node]) -> list[Post]:
    candidates = [
        Post(authors[index], find_post_root(authors, index)) for index in range(len(authors))
    ]
    for index in range(1, len(candidates)):
        narrow_root(candidates[index], candidates[index - 1].root)
    return candidates


def sample_text_markup(
    snapshot: Snapshot, candidates: list[Post], is_forum: bool
) -> TextMarkup | None:
    """Ranges extend only between posts, or a short one would take the page's text around it."""
    samples = [Post(post.author_node, post.root) for post in candidates]
    for index in range(len(samples)):
        post = samples[index]
        following: Post | None = samples[index + 1]
        max_end = post.end_block if following is None else following.start_block
        extend_to_body(snapshot, post, post.start_block, max_end)
    return find_text_markup(snapshot, samples, is_forum)


def create_posts(snapshot: Snapshot, authors: list[Node], is_forum: bool) -> list[Post]:
    """The long posts show which element has the text, and that reveals the short ones."""
    candidates = create_candidates(authors)
    markup = sample_text_markup(snapshot, candidates, is_forum)
    last_end = find_post_root(authors, len(authors) - 1).parent.end_block
    posts: list[Post] = []
    for index in range(len(candidates)):
        post = candidates[index]
        previous: Post | None = posts[len(posts) - 1]
        following: Post | None = candidates[index + 1]
        max_end = last_end if following is None else following.start_block
        post.text_markup = markup
        extend_to_continuations(snapshot, post, max_end)
        block_count = post.end_block - post.start_block
        extend_to_body(snapshot, post, 0 if previous is None else previous.end_block, max_end)
        is_complete = post.has_text_element and post.end_block - post.start_block == block_count
        if previous is not None and not is_complete and is_second_author_line(previous, post):
            previous.author_node = post.author_node
            previous.end_block = post.end_block
        elif post.longest_block is not None:
            posts.append(post)
            for guest in find_guest_posts(snapshot, post, max_end):
                posts.append(guest)
    return posts
