"""Decides whether a page's posts are its content, as in a thread, or comments under it."""

from adapters.registry import THREAD_GENERATORS
from browser.lang import RegExp, Set
from dom.model import (
    Block,
    Node,
    Snapshot,
    contains_node,
    count_blocks,
    get_node_text,
)
from dom.node_types import HEADING, IN_LINK, ITEM, LINK, PARAGRAPH, TEXT, TIME
from dom.structured_data import StructuredData, declares_article, get_meta, get_strings, get_types
from extraction.discussion.chats import find_chat_turns
from extraction.discussion.comments import (
    MIN_OPENING_LENGTH,
    find_comment_label,
    mark_comments,
    mark_only_comment,
    measure_prose,
)
from extraction.discussion.detection import find_only_reply, find_opening_post, find_posts
from extraction.discussion.headers import assign_depths, read_post_header
from extraction.discussion.mail import find_mail_messages
from extraction.discussion.post import Discussion, Post, find_semantic_ancestor
from extraction.links import SAME_SITE_LINK, classify_link, get_site_host
from interop.lang import find_first, has_any
from text.urls import is_profile_url, is_redirect_url, remove_fragment, resolve_url
from text.words import has_token, split_words

THREAD_URL = RegExp(
    r"//[^/]*(?:forum|community\.|discuss|answers\.)|[?&](?:show)?topic=|/@[^/]+/\d+$|/res/\d"
    r"|/(?:forums?|threads?|topic|[tq]|questions?|discussions?|comments|issues|pull"
    r"|merge_requests|status|(?:show|view)(?:thread|topic)\.php|tickets?|community/posts)[/?]"
    r"|/topics/.*\d|/item\?|/d/\d+-[a-z]|/browse/[a-z]+-\d|/show_bug\.cgi|\?t=msg&",
    "i",
)
ARTICLE_PATH = RegExp(r"/(?:(?:19|20)\d\d/[01]\d|blog|articles)/")
ANSWERS_LABEL = RegExp(r"^(?:(?:\d+ )?answers|ответы(?: (?!на )[а-яё]+)?)$", "i")
PAGE_TYPES = "DiscussionForumPosting QAPage SocialMediaPosting"
THREAD_TYPES = PAGE_TYPES + " Question Answer"
MIN_ARTICLE_LENGTH = 1500
MIN_BLOG_ENTRY_LENGTH = 500
MAX_OPENING_LENGTH = 5000
MIN_THREAD_EVIDENCE = 2
MIN_FEED_POSTS = 3
MIN_POEM_LINES = 4
MIN_REPLY_RATIO = 5
MIN_THREAD_SHARE = 0.5
MAX_SINGLE_POST_SHARE = 0.85


def is_titled_by_question(data: StructuredData) -> bool:
    """Some question sites declare a FAQPage, whose only question is the page's title."""
    questions = [item for item in data.json_ld_objects if get_types(item) == "Question"]
    name = "".join(get_strings(questions[0]["name"])) if len(questions) == 1 else ""
    return name != "" and name in data.title


def get_thread_evidence(snapshot: Snapshot, data: StructuredData) -> int:
    """Return how strongly the page's head and URL say that it is a discussion."""
    # An article's own questions and answers have two of the types of a question site.
    types = data.types.split(" ")
    has_own_questions = "FAQPage" in types and not is_titled_by_question(data)
    is_declared = has_token(types, PAGE_TYPES if has_own_questions else THREAD_TYPES)
    is_generated = has_token(split_words(get_meta(data, "generator")), THREAD_GENERATORS)
    return (3 if is_declared or is_generated else 0) + (2 if THREAD_URL.test(snapshot.url) else 0)


def links_to_page(snapshot: Snapshot, post: Post) -> bool:
    return has_any(
        snapshot.nodes[post.root.index : post.root.end],
        lambda node: (
            node.kind == LINK
            and "#" not in node.text
            and resolve_url(node.text, snapshot.url) == remove_fragment(snapshot.url)
        ),
    )


def remove_other_feed_posts(
    snapshot: Snapshot, discussion: Discussion, posts: list[Post]
) -> list[Post]:
    """A permalink's post may be shown after a feed, in a container of its own."""
    own = find_first(posts[:50], lambda post: links_to_page(snapshot, post))
    if (
        own is None
        or own is posts[0]
        or len(posts) < 3
        or posts[0].root.parent is not posts[1].root.parent
    ):
        return posts
    if contains_node(posts[0].root.parent, own.root):
        return posts
    discussion.comments_start = posts[0].start_block
    discussion.comments_end = own.start_block
    return [post for post in posts if post.start_block >= own.start_block]


def add_wrappers(discussion: Discussion) -> None:
    for post in discussion.posts:
        for start in [post.author_node, (post.body or post.root).parent]:
            node = start
            while node is not None and not discussion.wrappers.has(node):
                discussion.wrappers.add(node)
                node = node.parent


def get_line_key(author: Node) -> str:
    """Return "" unless both the line of `author` and its parent have classes."""
    line = author.container
    parent_classes = (line.parent or line).classes
    return f"{parent_classes}>{line.classes}" if parent_classes and line.classes else ""


def is_signed_like_reply(opening: Post, reply: Post) -> bool:
    """Return whether a member signs `opening` in the markup of `reply`'s link, or of its line."""
    author = opening.author_node
    if author.kind != LINK or not is_profile_url(author.text):
        return False
    is_same_line = get_line_key(author) == get_line_key(reply.author_node) != ""
    return is_same_line or reply.author_node.classes == author.classes != ""


def has_member_link(snapshot: Snapshot, post: Post) -> bool:
    """Return whether the author's name leads to a page of this site, as a guest's does not."""
    href = snapshot.blocks[post.author_node.start_block].link
    is_local = classify_link(href, get_site_host(snapshot)) == SAME_SITE_LINK
    return is_local and "#" not in href and not is_redirect_url(href)


def is_microblog_post(snapshot: Snapshot, opening: Post, reply: Post, title_index: int) -> bool:
    """Return whether `opening` is short and has no headline, and members sign it and `reply`."""
    return (
        title_index in [-1, opening.author_node.start_block]
        and measure_prose(snapshot, 0, reply.start_block) < MIN_ARTICLE_LENGTH
        and has_member_link(snapshot, opening)
        and has_member_link(snapshot, reply)
    )


def is_credited_item(snapshot: Snapshot, post: Post) -> bool:
    block = snapshot.blocks[post.author_node.start_block]
    is_last = block.text.endswith(get_node_text(snapshot, post.author_node))
    return block.container.kind == ITEM and count_blocks(block.container) == 1 and is_last


def is_feed_message(snapshot: Snapshot, post: Post) -> bool:
    """Unlike a blog's entry, a message opens with its author and has only a time to link to."""
    nodes = snapshot.nodes[post.root.index : post.root.end]
    first = find_first(nodes, lambda node: node.kind == TEXT and node.text.strip())
    return (
        first is not None
        and first.start_block == post.author_node.start_block
        and has_any(nodes, lambda node: node.kind == TIME and node.flags & IN_LINK)
        and not has_any(nodes, lambda node: node.kind == HEADING)
    )


def is_message_feed(snapshot: Snapshot, posts: list[Post]) -> bool:
    return (
        len(posts) >= MIN_FEED_POSTS
        and find_comment_label(snapshot, posts[0], -1) is None
        and not has_any(posts, lambda post: not is_feed_message(snapshot, post))
    )


def is_conversation(snapshot: Snapshot, posts: list[Post]) -> bool:
    """An article's byline and author box are two posts too, but one person signs both."""
    names = Set([get_node_text(snapshot, post.author_node).lower() for post in posts])
    lengths = [measure_prose(snapshot, post.start_block, post.end_block) for post in posts]
    total = 0
    longest = 0
    for length in lengths:
        total += length
        longest = max(longest, length)
    page_length = measure_prose(snapshot, 0, len(snapshot.blocks))
    is_balanced = longest <= max(MAX_SINGLE_POST_SHARE * total, MIN_ARTICLE_LENGTH)
    is_main_text = page_length - total <= max((1 - MIN_THREAD_SHARE) * page_length, 400)
    # A list item that ends in a contributor's name is a line of a changelog.
    credit_count = len([post for post in posts if is_credited_item(snapshot, post)])
    has_turns = names.size > 1 or is_message_feed(snapshot, posts)
    return has_turns and 2 * credit_count < len(posts) and is_balanced and is_main_text


def follows_short_article(snapshot: Snapshot, post: Post, title_index: int) -> bool:
    """A recipe or a brief has little prose, but it stands above a heading of comments."""
    label = find_comment_label(snapshot, post, title_index) if title_index >= 0 else None
    if label is None or label.container.kind != HEADING:
        return False
    length = 0
    for block in snapshot.blocks[title_index + 1 : label.index]:
        is_plain_line = block.container.kind in [ITEM, PARAGRAPH] and block.link_count == 0
        length += len(block.text) - block.control_length if is_plain_line else 0
    return length > MIN_OPENING_LENGTH


def is_blog_entry(snapshot: Snapshot, opening: Post, reply: Post, title_index: int) -> bool:
    """Return whether only `opening` is in an <article>, with the title, at a blog's URL."""
    if title_index < 0 or not ARTICLE_PATH.test(snapshot.url):
        return False
    article = snapshot.blocks[title_index].container.parent
    return (
        article is not None
        and article.tag == "article"
        and reply.root.tag != "article"
        and measure_prose(snapshot, title_index, article.end_block) > MIN_BLOG_ENTRY_LENGTH
        and contains_node(article, opening.author_node)
        and not contains_node(article, reply.author_node)
    )


def is_thread(
    snapshot: Snapshot, data: StructuredData, posts: list[Post], title_index: int, evidence: int
) -> bool:
    """`evidence` is that of the page's head and URL."""
    opening_length = measure_prose(snapshot, title_index + 1, posts[0].start_block)
    starts_page = opening_length < MIN_OPENING_LENGTH and title_index < posts[0].end_block
    above = snapshot.blocks[max(posts[0].start_block - 1, 0)]
    evidence += 2 if above.container.kind == HEADING and ANSWERS_LABEL.test(above.text) else 0
    evidence += 0 if find_semantic_ancestor(posts[0].author_node, THREAD_TYPES) is None else 3
    if starts_page and evidence == 0 and follows_short_article(snapshot, posts[0], title_index):
        return False
    if starts_page and len(posts) > 1 and is_conversation(snapshot, posts):
        label = find_comment_label(snapshot, posts[1], posts[0].end_block - 1)
        is_article = (
            label is not None and measure_prose(snapshot, 0, label.index) > MIN_OPENING_LENGTH
        ) or (evidence == 0 and is_blog_entry(snapshot, posts[0], posts[1], title_index))
        evidence += 0 if is_article else 2
    elif not starts_page and not (
        posts[0].author_node in snapshot.author_candidates or has_member_link(snapshot, posts[0])
    ):
        evidence -= 1  # Forums link their members' names, and guests' comments have no such link.
    elif not starts_page:
        # A thread's opening post is signed like its replies.
        opening = find_opening_post(snapshot, posts[0], title_index)
        if find_comment_label(snapshot, posts[0], title_index) is not None:
            evidence -= 1 if opening is None else 0
        elif opening is not None and (
            is_signed_like_reply(opening, posts[0])
            or is_microblog_post(snapshot, opening, posts[0], title_index)
        ):
            evidence = max(
                evidence, 0 if get_meta(data, "og:type") == "article" else MIN_THREAD_EVIDENCE
            )
    if evidence >= MIN_THREAD_EVIDENCE and opening_length < MIN_ARTICLE_LENGTH:
        reply_length = measure_prose(snapshot, posts[0].start_block, posts[-1].end_block)
        evidence += 1 if reply_length > MIN_REPLY_RATIO * opening_length else 0
    evidence -= 1 if declares_article(data) else 0
    evidence -= 1 if opening_length > MAX_OPENING_LENGTH else 0
    return evidence >= MIN_THREAD_EVIDENCE


def set_thread(
    snapshot: Snapshot, discussion: Discussion, posts: list[Post], title_index: int
) -> None:
    posts = remove_other_feed_posts(snapshot, discussion, posts)
    opening = None
    if discussion.comments_end == 0:
        opening = find_opening_post(snapshot, posts[0], title_index)
    discussion.posts = posts if opening is None else [opening, *posts]
    first = discussion.posts[0]
    discussion.has_opening_post = (
        opening is not None
        or title_index < 0
        or (
            title_index < first.end_block
            and measure_prose(snapshot, title_index + 1, first.start_block) == 0
        )
    )


def follows_article(snapshot: Snapshot, post: Post, title_index: int) -> bool:
    """A poem has no prose, but its lines stand between the title and a label of comments."""
    if measure_prose(snapshot, title_index + 1, post.start_block) > 0:
        return True
    label = find_comment_label(snapshot, post, title_index)
    return (
        label is not None
        and title_index >= 0
        and label.index - title_index > MIN_POEM_LINES
        and label.container.kind == HEADING
    )


def detect_discussion(snapshot: Snapshot, data: StructuredData, title: Block | None) -> Discussion:
    discussion = Discussion()
    discussion.posts = find_mail_messages(snapshot)
    discussion.has_opening_post = len(discussion.posts) > 0
    if not discussion.has_opening_post:
        discussion.posts = find_chat_turns(snapshot)
        discussion.is_chat = len(discussion.posts) > 0
    title_index = -1 if title is None else title.index
    evidence = get_thread_evidence(snapshot, data)
    discussion.thread_evidence = evidence
    posts = find_posts(snapshot, title_index, evidence > 0) if len(discussion.posts) == 0 else []
    has_no_posts = evidence > 0 and len(posts) + len(discussion.posts) == 0
    thread = find_only_reply(snapshot, title_index) if has_no_posts else posts
    if len(thread) > 0 and is_thread(snapshot, data, thread, title_index, evidence):
        set_thread(snapshot, discussion, thread, title_index)
        for post in discussion.posts:
            read_post_header(snapshot, post, data.language)
        assign_depths(snapshot, discussion.posts)
    elif len(posts) > 0:
        # The article may have the markup of its comments.
        comments = posts if follows_article(snapshot, posts[0], title_index) else posts[1:]
        if len(comments) > 0 and follows_article(snapshot, comments[0], title_index):
            mark_comments(snapshot, discussion, comments, title_index)
    elif evidence == 0 and len(discussion.posts) == 0:
        mark_only_comment(snapshot, discussion, title_index)
    add_wrappers(discussion)
    return discussion


def get_other_posts_start(snapshot: Snapshot, discussion: Discussion) -> int:
    """Return the index of the first block that someone other than the page's author wrote."""
    posts = discussion.posts[1:] if discussion.has_opening_post else discussion.posts
    if len(posts) > 0:
        return posts[0].start_block
    has_comments = discussion.comments_end > 0 and len(discussion.posts) == 0
    return discussion.comments_start if has_comments else len(snapshot.blocks)
