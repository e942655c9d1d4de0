"""Decides whether the posts under an article are its readers' comments."""

from browser.lang import RegExp
from dom.model import Block, Node, Snapshot, get_name_tokens
from dom.node_types import CODE, HEADING, ITEM, NON_CONTENT_LANDMARKS, PARAGRAPH
from extraction.discussion.authors import has_date
from extraction.discussion.post import Discussion, Post, get_own_length
from interop.lang import find_first, has_any
from text.words import has_token

REPLY_WORDS = "repl[yi]|ответ(?:ить)?$|antworten|répondre|odpowiedz|回复"
SECTION_WORDS = "отзыв|обсужд|respons|discussion|reviews"  # These may head a part of the article.
COMMENT_LABEL = RegExp(
    r"(?:^|[ (])(?:comment|komm?ent|comentari|reactie|коммент|коментар|评论|コメント"
    f"|{SECTION_WORDS}|{REPLY_WORDS})",
    "i",
)
COMMENT_TOKENS = (
    "comment comments commentlist discussion disqus replies responses kommentare komment"
    " kommentarer komentarz komentarze komentare comentarios commentaires commenti"
)
MAX_LABEL_LENGTH = 40
MAX_SECTION_DEPTH = 6
MAX_LAST_AUTHORS = 4
MIN_OPENING_LENGTH = 80
MAX_GAP_LENGTH = 600
SECTION_LABEL = RegExp(SECTION_WORDS, "i")
READERS_LABEL = RegExp(
    r"\d|comment|reader|customer|user|visitor|читател|посетител|покупател|пользовател|клиент", "i"
)
REPORT_LABEL = RegExp(
    r"^(?:report abuse|пожаловаться|zgłoś|melden$|signaler|denunciar).{0,20}$", "i"
)
REPLY_LABEL = RegExp(f"(?:^|[ (])(?:{REPLY_WORDS})", "i")


def measure_prose(snapshot: Snapshot, start_block: int, end_block: int) -> int:
    length = 0
    for block in snapshot.blocks[start_block:end_block]:
        own_length = get_own_length(block)
        is_prose = own_length > 50 or block.container.kind == CODE
        length += own_length if is_prose and not block.flags & NON_CONTENT_LANDMARKS else 0
    return length


def is_comment_label(block: Block) -> bool:
    is_label = len(block.text) < MAX_LABEL_LENGTH and "?" not in block.text
    return is_label and COMMENT_LABEL.test(block.text)


def find_comment_label(snapshot: Snapshot, post: Post, after_block: int) -> Block | None:
    """Find a heading such as "3 comments" above `post`. A reply link is no heading."""
    start = max(after_block + 1, post.start_block - 3)
    return find_first(
        snapshot.blocks[start : post.author_node.start_block],
        lambda block: (
            is_comment_label(block)
            and (block.container.kind == HEADING or get_own_length(block) > 6)
        ),
    )


def find_comment_section(snapshot: Snapshot, posts: list[Post], title_index: int) -> Node | None:
    """Return the widest element around `posts` that is named for comments."""
    section: Node | None = None
    node = posts[0].author_node
    level = 0
    while node.parent is not None and level < MAX_SECTION_DEPTH and node.start_block > title_index:
        if measure_prose(snapshot, node.start_block, posts[0].start_block) > 5 * MIN_OPENING_LENGTH:
            break
        level += 1 if node.index < posts[0].root.index else 0
        section = node if has_token(get_name_tokens(node), COMMENT_TOKENS) else section
        node = node.parent
    return section


def mark_only_comment(snapshot: Snapshot, discussion: Discussion, title_index: int) -> None:
    """An article's only comment is in no group, but is a list item that follows its last text."""
    for author in snapshot.author_candidates[-MAX_LAST_AUTHORS:]:
        item = author
        for _ in range(MAX_SECTION_DEPTH):
            item = item if item.kind == ITEM else item.parent or item
        start = item.start_block
        is_comment = item.kind == ITEM and has_token(["comment"], item.classes)
        if not (is_comment and 0 <= title_index < start):
            continue
        own_length = measure_prose(snapshot, start, item.end_block)
        is_minor = 2 * own_length < measure_prose(snapshot, title_index + 1, start)
        is_last = measure_prose(snapshot, item.end_block, len(snapshot.blocks)) < MIN_OPENING_LENGTH
        # A heading such as "1 Answer" may make it content, and is scored with its section.
        if is_minor and is_last and measure_prose(snapshot, start - 1, start) > 0:
            discussion.comments_start = start
            discussion.comments_end = item.end_block


def has_reply_link(snapshot: Snapshot, post: Post) -> bool:
    return has_any(
        snapshot.blocks[post.start_block : post.end_block],
        lambda block: (
            block.link_length + block.control_length > 0
            and (REPLY_LABEL.test(block.text[-12:]) or REPORT_LABEL.test(block.text))
            and not block.text.endswith(".")
        ),
    )


def continues_article(snapshot: Snapshot, index: int, node: Node) -> bool:
    """Return whether `node`, which starts at block `index`, is a sibling of the paragraph above."""
    above = snapshot.blocks[max(index - 1, 0)].container
    return above.kind == PARAGRAPH and above.parent is node.parent


def is_article_section(snapshot: Snapshot, first: Post, label: Block | None) -> bool:
    """Speakers and quoted experts are among the paragraphs, and nothing calls them comments."""
    if label is not None:
        is_inside = continues_article(snapshot, label.index, label.container)
        return is_inside and SECTION_LABEL.test(label.text) and not READERS_LABEL.test(label.text)
    blocks = snapshot.blocks[first.start_block : first.end_block]
    is_dated = has_any(blocks, lambda block: has_date(block.text))
    return not is_dated and continues_article(snapshot, first.start_block, first.root)


def mark_comments(
    snapshot: Snapshot, discussion: Discussion, posts: list[Post], title_index: int
) -> None:
    """Repeated posts are comments only if a name, a heading or a reply link says so as well."""
    start = posts[0].start_block
    end = posts[-1].end_block
    section = find_comment_section(snapshot, posts, title_index)
    label = find_comment_label(snapshot, posts[0], title_index)
    reply_count = len([post for post in posts if has_reply_link(snapshot, post)])
    gap_length = measure_prose(snapshot, start, end)
    for post in posts:
        gap_length -= measure_prose(snapshot, post.start_block, post.end_block)
    # They are scattered over the article, as when each entry of a ranking has its own.
    if gap_length > MAX_GAP_LENGTH and (
        section is None or section.end_block < posts[-1].start_block
    ):
        return
    is_declared = reply_count > 0 or (section is not None and label is not None)
    if not is_declared and is_article_section(snapshot, posts[0], label):
        return
    if section is not None or label is not None or 2 * reply_count > len(posts):
        # A count of comments may stand above a short article as well.
        if label is not None and measure_prose(snapshot, title_index + 1, label.index) > 0:
            start = label.index
        # A section that is named "discussion" may hold the article as well.
        if section is not None and measure_prose(snapshot, 0, section.start_block) > 0:
            start = min(start, section.start_block)
        discussion.comments_start = start
        section_end = end if section is None else max(end, section.end_block)
        # A section that is named "discussion" may go on as a part of the article.
        max_rest_length = max(MAX_GAP_LENGTH, measure_prose(snapshot, start, end))
        is_rest_long = measure_prose(snapshot, end, section_end) > max_rest_length
        discussion.comments_end = end if is_rest_long else section_end
