"""Reads each post's author, date, score and depth."""

from browser.lang import RegExp, parseInt
from dom.access import get_node_attribute
from dom.builder import is_author_name
from dom.computed_style import get_left_edge
from dom.model import (
    Block,
    Node,
    Snapshot,
    contains_block,
    contains_node,
    count_blocks,
    get_name_tokens,
    get_text_nodes,
)
from dom.node_types import CELL, IN_CONTROL, IN_LINK, IN_QUOTE, PARAGRAPH, RULE, TIME
from extraction.discussion.authors import (
    SHOWN_DATE,
    TIME_OF_DAY,
    find_name_text,
    has_date,
    is_header_block,
    split_signed_timestamp,
)
from extraction.discussion.post import COMMENT_DEPTH, Post, get_markup_key
from extraction.discussion.post_text import has_body, has_dated_name
from interop.lang import find_all, find_first, substitute
from metadata.byline import is_profile_field
from text.dates import HAS_YEAR, find_relative_date, parse_date
from text.whitespace import normalize_whitespace
from text.words import LETTERS, has_token

LABELLED_SCORE = RegExp(
    r"^[+-]?\d[\d.,]*k? (?:points?|votes?|upvotes?|likes?|очк\S+|голос\S*|балл\S*)$", "i"
)
BARE_SCORE = RegExp(r"^[+−-]?\d[\d.,]*k?$")
SCORE_TOKENS = "score vote votes upvote"
JOIN_LABEL = RegExp(r"join|regist|since|edited|регистр|на форуме|измен|dabei", "i")
TRAILING_SEPARATOR = RegExp(r" [·•|]$")
DAY_OF_MONTH = RegExp(r"^\d\d? [^\d\s]{3,9}$")
DATE_CLASS = RegExp("date|time", "i")
REPLY_LIST_CLASS = RegExp("replies", "i")
LEVEL_CLASS = RegExp(r"(?:^| )(?:reply-level|depth)-(\d+)")
LETTER = RegExp("[" + LETTERS + "]", "g")
SEPARATORS = RegExp(r"^[\s–—·•|:,()-]*$")
MAX_DATE_LENGTH = 60
MAX_UNPARSED_DATE_LENGTH = 30
MIN_INDENT_PX = 10
LEVEL_INDENT_PX = 1000
MAX_SPACER_OFFSET = 6
MAX_DEPTH_ANCESTORS = 14


def read_author(snapshot: Snapshot, post: Post, language: str) -> None:
    """Read the date too, if it is in the same text."""
    name = find_name_text(snapshot, post.author_node)
    if name is None:
        return
    block = snapshot.blocks[name.start_block]
    parts = split_signed_timestamp(block.text) if has_date(name.text) else []
    if len(parts) > 0:
        post.author = parts[0]
        post.date = parse_date(parts[1], language) or parts[1]
        post.header_nodes = get_text_nodes(snapshot, block)
    else:
        post.author = substitute(normalize_whitespace(name.text), TRAILING_SEPARATOR, "")
        post.header_nodes.append(name)


def read_date(text_node: Node, language: str) -> str:
    text = normalize_whitespace(text_node.text)
    node = text_node.parent
    for _ in range(2):
        declared = get_node_attribute(node, "datetime") or get_node_attribute(node, "title")
        date = parse_date(declared, language) if HAS_YEAR.test(declared) else ""
        if date:
            return parse_date(text, language) or date
        node = node.parent or node
    if len(text) > MAX_DATE_LENGTH:
        return ""
    is_date = text_node.parent.kind == TIME or (
        SHOWN_DATE.test(text) and len(text) < MAX_UNPARSED_DATE_LENGTH
    )
    return parse_date(text, language) or find_relative_date(text) or (text if is_date else "")


def read_score(snapshot: Snapshot, text_node: Node) -> str:
    text = normalize_whitespace(text_node.text)
    if LABELLED_SCORE.test(text):
        return text
    parent = text_node.parent
    if not BARE_SCORE.test(text) or parent.flags & IN_CONTROL:
        return ""
    label = get_node_attribute(parent, "aria-label")
    if LABELLED_SCORE.test(label):
        return label
    tokens = get_name_tokens(parent)
    is_score = has_token(tokens, SCORE_TOKENS) and not has_token(tokens, "reputation")
    widget = parent.parent or parent
    if snapshot.nodes[widget.index + 1].tag == "button":  # The number stands between two arrows.
        is_score = is_score or has_token(get_name_tokens(widget), f"{SCORE_TOKENS} rating")
    return f"score {text}" if is_score else ""


def read_ruled_date(snapshot: Snapshot, post: Post, language: str) -> None:
    """Old boards open the cell of the text with a line of the date, and a rule under it."""
    block: Block | None = snapshot.blocks[(post.body or post.root).start_block]
    rule: Block | None = None if block is None else snapshot.blocks[block.index + 1]
    if block and rule and snapshot.nodes[rule.start].kind == RULE and is_header_block(block):
        post.date = parse_date(block.text, language)
        if post.date and count_blocks(block.container) == 1:
            post.header_nodes.append(block.container)


def read_day(snapshot: Snapshot, post: Post, time_node: Node) -> None:
    """A day with no year may precede the time, in an element of its own."""
    time = normalize_whitespace(time_node.text)
    if not TIME_OF_DAY.test(time):
        return
    start = max(time_node.start_block - 1, post.start_block)
    nodes = [
        node
        for block in snapshot.blocks[start : time_node.start_block + 1]
        for node in get_text_nodes(snapshot, block)
    ]
    day = find_first(
        nodes, lambda node: "date" in node.parent.classes and DAY_OF_MONTH.test(node.text.strip())
    )
    if day is not None:
        post.header_nodes.append(day)
        post.date = f"{day.text.strip()} {time}" if post.date == time else post.date


def is_quoted_block(post: Post, block: Block) -> bool:
    """A microblog shows a quoted post with no <blockquote>, under a header like that of `post`."""
    names = block.container.semantics
    is_header = names == post.author_node.semantics and is_author_name(names)
    return is_header or block.flags & IN_QUOTE != 0


def find_dated_text(snapshot: Snapshot, post: Post) -> Node | None:
    """Find a text such as "Fixed on 12.03.2024" that is all that `post` says."""
    block = post.longest_block
    if block is None or not has_body(post):
        return None
    longest: Node | None = None
    max_letter_count = 1
    for node in get_text_nodes(snapshot, block):
        parent = node.parent
        is_header = (
            parent.kind == TIME
            or (parent is not block.container and DATE_CLASS.test(parent.classes))
            or parent.flags & IN_CONTROL
            or contains_node(post.author_node, parent)
            or (parent.flags & IN_LINK and has_date(node.text))
        )
        if not is_header and not SEPARATORS.test(node.text):
            if not has_date(node.text):
                return None
            letter_count = len(find_all(node.text, LETTER))
            longest = node if letter_count > max_letter_count else longest
            max_letter_count = max(max_letter_count, letter_count)
    return longest


def is_above_dated_name(snapshot: Snapshot, post: Post, block: Block) -> bool:
    """A plain paragraph is text, whatever date it has, if a dated name signs the post below it."""
    is_plain = block.container.kind == PARAGRAPH and block.container.classes == ""
    return (
        is_plain and block.index < post.author_node.start_block and has_dated_name(snapshot, post)
    )


def read_post_header(snapshot: Snapshot, post: Post, language: str) -> None:
    read_author(snapshot, post, language)
    is_dated = post.date != ""
    date_node: Node | None = None
    dated_text = find_dated_text(snapshot, post)
    body_start = post.end_block if post.body is None else post.body.start_block
    for block in snapshot.blocks[post.start_block : post.end_block]:
        has_author = contains_block(post.author_node, block.index)
        is_body = post.body is not None and contains_block(post.body, block.index)
        is_body = is_body or is_above_dated_name(snapshot, post, block)
        is_quoted = is_quoted_block(post, block)
        if not has_author and (is_body or is_quoted or len(block.text) > 2 * MAX_DATE_LENGTH):
            continue
        previous_text = snapshot.blocks[max(block.index - 1, 0)].text
        is_other_date = is_dated or JOIN_LABEL.test(
            block.text[:16] + (previous_text if len(previous_text) < 16 else "")
        )
        for node in get_text_nodes(snapshot, block):
            if node in post.header_nodes or node is dated_text:
                continue
            if has_author and block is not post.longest_block and is_profile_field(node.text):
                post.header_nodes.append(node)
                continue
            score = "" if post.score else read_score(snapshot, node)
            if score:
                post.score = score
                post.header_nodes.append(node)
            # A profile's dates come first, so the last date above the body is the post's.
            elif not (is_other_date or is_profile_field(node.text)) and (
                date_node is None
                or (has_author and post.body is None and date_node.start_block < block.index)
                or (
                    date_node.start_block < block.index < body_start
                    and post.body is not None
                    and date_node.parent.kind != TIME
                )
            ):
                date = read_date(node, language)
                post.date = date or post.date
                date_node = node if date else date_node
    if date_node is not None:
        post.header_nodes.append(date_node)
        read_day(snapshot, post, date_node)
    elif not is_dated:
        read_ruled_date(snapshot, post, language)


def is_in_sublist(parent: Post, reply: Post) -> bool:
    """Return whether a list of replies follows `parent`, inside the list that holds `parent`."""
    outer = parent.root.parent
    inner = reply.root.parent
    is_named = REPLY_LIST_CLASS.test(outer.classes) and REPLY_LIST_CLASS.test(inner.classes)
    return is_named and inner is not outer and contains_node(outer, inner)


def is_nested_reply(parent: Post, reply: Post) -> bool:
    """Return whether the element that holds both authors has a copy of itself around `reply`."""
    outer = parent.author_node
    inner = reply.author_node
    for _ in range(MAX_DEPTH_ANCESTORS):
        outer = outer.parent
        inner = inner.parent
        if outer.parent is None or inner.parent is None:
            return False
        if contains_node(outer, reply.author_node):
            is_named = outer.classes != "" or outer.tag != "div"
            return (
                inner is not outer
                and contains_node(outer, inner)
                and is_named
                and get_markup_key(inner) == get_markup_key(outer)
            )
    return False


def get_declared_level(snapshot: Snapshot, post: Post) -> int:
    """In a table of replies, a spacer cell that opens the row has the level."""
    for spacer in snapshot.nodes[post.root.index : post.root.index + MAX_SPACER_OFFSET]:
        indent = parseInt(get_node_attribute(spacer, "indent") if spacer.kind == CELL else "")
        if indent >= 0:
            return indent + 1
    node = post.author_node
    while node.parent is not None and (
        node.index >= post.root.index or count_blocks(node) == count_blocks(post.root)
    ):
        for name in ["aria-level", "data-depth", "data-level", "depth"]:
            level = parseInt(get_node_attribute(node, name))
            if level >= 0:
                return level + 1
        found = LEVEL_CLASS.exec(node.classes)
        if found is not None:
            return parseInt(found[1]) + 1
        node = node.parent
    return 0


def assign_depths(snapshot: Snapshot, posts: list[Post]) -> None:
    """Depth comes from nesting, or else from a declared level, or else from the left edge."""
    ancestors: list[Post] = []
    is_nested = False
    for post in posts:
        if post.depth == COMMENT_DEPTH:
            post.depth = len(ancestors)
        else:
            while len(ancestors) > 0 and not (
                is_nested_reply(ancestors[-1], post) or is_in_sublist(ancestors[-1], post)
            ):
                ancestors.pop()
            post.depth = len(ancestors)
            ancestors.append(post)
        is_nested = is_nested or post.depth > 0
    indents: list[float] = []
    levels = [get_declared_level(snapshot, post) for post in ([] if is_nested else posts)]
    # An opening post with other markup has no level, and is not above the top-level replies.
    top_level = 0
    for level in levels:
        top_level = level if level > 0 and (top_level == 0 or level < top_level) else top_level
    for index in range(len(levels)):
        post = posts[index]
        left_edge = min(
            get_left_edge(post.author_node.container), get_left_edge(post.body or post.root)
        )
        indent = LEVEL_INDENT_PX * (levels[index] or (top_level if index == 0 else 0)) or left_edge
        while len(indents) > 0 and indent < indents[-1] + MIN_INDENT_PX:
            indents.pop()
        post.depth = len(indents)
        indents.append(indent)
