"""Sets the signals of a thread's segments: a post's own text, its other parts, or neither."""

from adapters.publishing import INLINE_SIGNATURE_CLASS, SHORT_SIGNATURE_CLASS
from browser.lang import RegExp
from dom.builder import SIGNATURE_RULE
from dom.model import Node, contains_block, count_blocks, get_text_nodes, is_button_block
from dom.node_types import CODE, HEADING, IN_CONTROL, IN_ITEM, IN_QUOTE, TEXT
from extraction.discussion.post import Post, get_markup_key
from extraction.discussion.post_text import is_declared_text
from extraction.links import IMAGE_FILE_LINK, OTHER_SITE_LINK, SAME_SITE_LINK, classify_link
from extraction.phrases import SIGNATURE
from extraction.quotations import (
    QuotationReader,
)
from extraction.segment import Segment
from extraction.segmentation import Segmentation
from extraction.signal_bits import (
    BOILERPLATE_PHRASE,
    BOILERPLATE_SECTION,
    CONTROL,
    DUPLICATE,
    IMAGE_ONLY,
    LONG_TEXT,
    MOSTLY_LINKS,
    OUTSIDE_POSTS,
    POST_BODY,
    POST_PROFILE,
    POST_SIGNATURE,
    PROSE,
    PROTECTED,
    RICH_CONTENT,
    SUPPLEMENT,
    TEASER_CARD,
)
from interop.lang import has_any

ADDENDUM_CLASS = RegExp("attach|notice|moderat|(?<![a-z])poll", "i")
REPLY_SUBJECT = RegExp(r"^Re: ?([^(]*[^( ])(?: \(\w+:\d[^()]*\))?$")  # It may end in a score.
VERSION_COUNTER = RegExp(r"^\d\d? ?/ ?\d\d?$")
POST_COUNTER = RegExp(r"^(?:#|\D{1,24}:) ?[+-]?\d[\d ,.]*$")  # Its number, or "Posts: 12".
POSTSCRIPT = RegExp(r"^_+ (?:edit|upd|p\.? ?s\b|з\.?ы|добавлено)", "i")
MAX_ADDENDUM_DEPTH = 6
MAX_FOOTER_LENGTH = 120
MAX_SIGNATURE_LENGTH = 280
MIN_ACTION_COUNT = 3


def is_post_action(segmentation: Segmentation, post: Post, segment: Segment) -> bool:
    """Recognize a link such as "Quote", which ends every post."""
    is_short_link = segment.signals & (MOSTLY_LINKS | LONG_TEXT | RICH_CONTENT) == MOSTLY_LINKS
    if not is_short_link or segment.end_block != post.end_block:
        return False
    count = segmentation.duplicate_counts.get(segment.block.text) or 0
    return count >= max(MIN_ACTION_COUNT, len(segmentation.discussion.posts))


def is_page_interface(segmentation: Segmentation, post: Post, segment: Segment) -> bool:
    """An opening post with markup of its own spans the page's tabs and prompts as well."""
    if post is not segmentation.discussion.posts[0] or post.has_common_body:
        return False
    if segment.signals & BOILERPLATE_PHRASE and segment.term_count > 1:
        return True
    is_above_text = post.body is not None and segment.end_block <= post.body.start_block
    return (
        is_above_text
        and segment.signals & (MOSTLY_LINKS | LONG_TEXT) == MOSTLY_LINKS
        and segment.block.flags & ~post.root.flags & IN_ITEM != 0
        and classify_link(segment.block.link, segmentation.host) == SAME_SITE_LINK
    )


def is_version_counter(segmentation: Segmentation, segment: Segment) -> bool:
    """A chat shows "2/2" between the buttons that switch the versions of a turn."""
    previous = segmentation.snapshot.nodes[segment.container.index - 1]
    return (
        segmentation.discussion.is_chat
        and VERSION_COUNTER.test(segment.block.text)
        and previous.kind != TEXT
        and previous.flags & IN_CONTROL != 0
    )


def is_suggested_prompt(segmentation: Segmentation, segment: Segment) -> bool:
    """Buttons under a chat's last answer offer further questions."""
    discussion = segmentation.discussion
    is_last = discussion.is_chat and segment.end_block == discussion.posts[-1].end_block
    if not (is_last and is_button_block(segment.block)):
        return False
    texts = get_text_nodes(segmentation.snapshot, segment.block)
    return not has_any(texts, lambda text: not text.parent.flags & IN_CONTROL)


def is_named_addendum(post: Post, segment: Segment) -> bool:
    node = segment.container
    for _ in range(MAX_ADDENDUM_DEPTH):
        if post.body is None or node.index < post.body.end:
            break
        if ADDENDUM_CLASS.test(node.classes):
            return True
        node = node.parent
    return False


def is_attached_photo(segmentation: Segmentation, body: Node, segment: Segment) -> bool:
    is_photo = classify_link(segment.block.link, segmentation.host) == IMAGE_FILE_LINK
    return is_photo and segment.text_length == 0 and segment.start_block >= body.end_block


def is_whole_reply(post: Post, segment: Segment) -> bool:
    """A word or a link scores as clutter does, but may be all that `post` says."""
    text = post.longest_block if post.has_text_element else None
    is_short_text = text is not None and segment.start_block <= text.index < segment.end_block
    body = post.body if post.has_common_body else None
    is_whole_body = (
        body is not None and count_blocks(body) == 1 and body.start_block == segment.start_block
    )
    # A lone "+1" is marked as a count of votes, though it is in no control.
    is_control = segment.signals & CONTROL and not (
        is_whole_body and segment.block.link_count + segment.block.control_length == 0
    )
    is_own = not is_control and not segment.block.flags & IN_QUOTE
    return is_own and (is_short_text or (is_whole_body and not segment.signals & PROSE))


def has_body_markup(post: Post, segment: Segment) -> bool:
    """A post whose author was not found is in the range of the one above it."""
    body = post.body
    if body is None or not post.has_common_body or body.classes == "":
        return False
    container = segment.container
    keys = [get_markup_key(container), get_markup_key(container.parent or container)]
    return segment.start_block >= body.end_block and get_markup_key(body) in keys


def is_reply_subject(segmentation: Segmentation, segment: Segment) -> bool:
    """Recognize a heading that is "Re:" and the thread's title, which may be shortened."""
    found = REPLY_SUBJECT.exec(segment.block.text) if segment.container.kind == HEADING else None
    return found is not None and segmentation.title_text.startswith(found[1].lower())


def get_post_signal(segmentation: Segmentation, post: Post, segment: Segment) -> int:
    if (
        is_post_action(segmentation, post, segment)
        or is_page_interface(segmentation, post, segment)
        or is_version_counter(segmentation, segment)
        or is_suggested_prompt(segmentation, segment)
    ):
        return POST_PROFILE
    if is_reply_subject(segmentation, segment):
        return POST_PROFILE | POST_SIGNATURE
    if is_whole_reply(post, segment):
        return POST_BODY | PROTECTED
    if post.body is None:
        is_interface = segment.signals & (
            MOSTLY_LINKS | CONTROL | IMAGE_ONLY | DUPLICATE | BOILERPLATE_PHRASE
        )
        return 0 if is_interface or segment.text_length <= 3 else POST_BODY
    if contains_block(post.body, segment.start_block) or has_body_markup(post, segment):
        return 0 if segment.signals & CONTROL else POST_BODY
    # Every post has the parts of a profile, and few have a poll, a file or a moderator's note.
    group = segment.path_group
    is_rare = 2 * group.count <= len(segmentation.discussion.posts)
    if is_rare and is_attached_photo(segmentation, post.body, segment):
        return POST_BODY
    is_unique = (
        post.start_block <= group.first_segment_block and group.last_segment_block < post.end_block
    )
    is_attachment = (is_unique or is_named_addendum(post, segment)) and not segment.signals & (
        CONTROL | DUPLICATE | BOILERPLATE_PHRASE
    )
    card = post.author_node.container
    is_in_card = (
        contains_block(card, segment.start_block) and card.end_block <= post.body.start_block
    )
    if not post.has_common_body or (is_attachment and not is_in_card):
        return 0
    is_in_every_post = group.count >= len(segmentation.discussion.posts) > 2
    text = segment.block.text
    is_constant = segmentation.duplicate_counts.get(text) == group.count
    is_standard = is_in_every_post and (is_constant or POST_COUNTER.test(text))
    return POST_PROFILE | (POST_SIGNATURE if is_standard else 0)


def is_signature(segmentation: Segmentation, post: Post, segment: Segment) -> bool:
    """A signature has a class name, or opens with the line that its board writes."""
    text = segment.block.text
    # vBulletin's rule is one character longer than phpBB's.
    rule_length = text.find(" ") if text.startswith(SIGNATURE_RULE) else 0
    is_ruled = 0 < rule_length <= len(SIGNATURE_RULE) + 1 and len(text) < MAX_SIGNATURE_LENGTH
    is_ruled = is_ruled and not POSTSCRIPT.test(text)
    is_below_body = post.body is not None and segment.start_block >= post.body.end_block
    is_named = segment.container.classes == SHORT_SIGNATURE_CLASS and (
        text.startswith("-- ") or (is_below_body and post.has_common_body)
    )
    is_inline = (
        segmentation.snapshot.nodes[segment.block.start].parent.classes == INLINE_SIGNATURE_CLASS
    )
    return is_ruled or is_named or is_inline or segment.ancestors.boilerplate_kind == SIGNATURE


def is_chat_footer(segmentation: Segmentation, segment: Segment) -> bool:
    """A chat's page ends in a short disclaimer, under the form for the next prompt."""
    discussion = segmentation.discussion
    if not discussion.is_chat or segment is not segmentation.segments[-1]:
        return False
    nodes = segmentation.snapshot.nodes[discussion.posts[-1].root.end : segment.block.start]
    is_marked = has_any(
        nodes,
        lambda node: (
            node.kind != TEXT and (node.tag == "form" or "disclaimer" in node.tag + node.classes)
        ),
    )
    return is_marked and segment.text_length < MAX_FOOTER_LENGTH


def is_banner(segmentation: Segmentation, segment: Segment) -> bool:
    """An image above the opening post that leads to another site is no part of the thread."""
    return (
        segmentation.discussion.has_opening_post
        and segment.signals & (IMAGE_ONLY | SUPPLEMENT) == IMAGE_ONLY
        and classify_link(segment.block.link, segmentation.host) == OTHER_SITE_LINK
    )


def remove_inherited_signals(segmentation: Segmentation, post: Post, segment: Segment) -> None:
    """A post's text is not boilerplate for being in one box with "Report" or under "Comments"."""
    is_in_body = post.has_common_body or is_declared_text(segmentation.snapshot, segment.block)
    if is_in_body and segment.signals & POST_BODY:
        segment.signals &= ~(BOILERPLATE_SECTION | TEASER_CARD)
        segment.panel = None


def mark_posts(segmentation: Segmentation) -> None:
    posts = segmentation.discussion.posts
    quotations = QuotationReader(posts)
    index = 0
    text_index = -1  # Of the last post whose text has begun.
    for segment in segmentation.segments:
        while index + 1 < len(posts) and posts[index + 1].start_block <= segment.start_block:
            quotations.close_quotation(index)
            index += 1
        post = posts[index]
        is_above_archive = post.root.kind == CODE and segment.start_block < post.start_block
        if segment.start_block >= post.end_block or is_above_archive:
            is_footer = is_chat_footer(segmentation, segment)
            segment.signals |= OUTSIDE_POSTS | (POST_SIGNATURE if is_footer else 0)
        elif segment.start_block >= post.start_block:
            is_in_signature = is_signature(segmentation, post, segment)
            # A code block there is more likely a function's signature.
            if is_in_signature and text_index == index and segment.container.kind != CODE:
                segment.signals |= POST_PROFILE | POST_SIGNATURE
            else:
                segment.signals |= get_post_signal(segmentation, post, segment)
                remove_inherited_signals(segmentation, post, segment)
            text_index = (
                index if segment.signals & POST_BODY and not is_in_signature else text_index
            )
            if not segmentation.discussion.is_chat:  # A model repeats a draft in revising it.
                quotations.add_segment(segment, index)
        elif is_banner(segmentation, segment):
            segment.signals |= OUTSIDE_POSTS | POST_PROFILE
    quotations.close_quotation(index)
