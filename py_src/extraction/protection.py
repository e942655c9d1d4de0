"""Chooses the segments that are kept whatever the rules and the decoder say."""

from dom.node_types import HEADING, ITEM, PARAGRAPH, TABLE
from extraction.links import OTHER_SITE_LINK, classify_link
from extraction.segment import Segment
from extraction.segmentation import Segmentation
from extraction.signal_bits import (
    BEFORE_TITLE,
    BOILERPLATE_PHRASE,
    BOILERPLATE_SECTION,
    BOILERPLATE_SIGNALS,
    CORROBORATED,
    DUPLICATE,
    FORM_PANEL,
    IMAGE_ONLY,
    IN_CONTENT_CONTAINER,
    INSIDE_CONTENT_RANGE,
    MOSTLY_LINKS,
    NEAR_CONTENT,
    NEXT_ARTICLE,
    NOTICE_TERMS,
    OUTSIDE_POSTS,
    OVERLAY,
    POST_BODY,
    POST_PROFILE,
    PROSE,
)

INTERIOR = INSIDE_CONTENT_RANGE | IN_CONTENT_CONTAINER
OUTSIDE_BODY = BEFORE_TITLE | OVERLAY | FORM_PANEL | POST_PROFILE | OUTSIDE_POSTS | MOSTLY_LINKS
NEGATIVE_SIGNALS = BOILERPLATE_SIGNALS | DUPLICATE | NEXT_ARTICLE | OUTSIDE_BODY
NOT_POST_TEXT = (
    POST_PROFILE
    | MOSTLY_LINKS
    | FORM_PANEL
    | NOTICE_TERMS
    | BOILERPLATE_PHRASE
    | BOILERPLATE_SECTION
)
MIN_MAIN_BODY_LENGTH = 8000
MIN_MAIN_BODY_SHARE = 0.4
MIN_INTERIOR_LENGTH = 40
MIN_INTERIOR_LOGIT = -2.5
MIN_PARAGRAPH_LENGTH = 100
MIN_PARAGRAPH_LOGIT = -3.4
MIN_CITATION_LOGIT = -1.4  # A probability of 0.2.
MIN_SECTION_SCORE = 0.75
MIN_PROTECTED_LOGIT = 1.1  # A probability of 0.75.


def is_article_text(segment: Segment) -> bool:
    """Protect a confident paragraph, and an interior sentence with no signal against it."""
    signals = segment.signals
    if signals & (NEAR_CONTENT | PROSE | MOSTLY_LINKS | CORROBORATED) == NEAR_CONTENT | PROSE:
        if segment.logit >= MIN_PROTECTED_LOGIT:
            return True
    against = BOILERPLATE_SIGNALS | DUPLICATE | FORM_PANEL
    is_interior = signals & (INTERIOR | against) == INTERIOR
    has_sentence = segment.text_length - segment.link_length > MIN_INTERIOR_LENGTH
    is_long = segment.prose_length > MIN_PARAGRAPH_LENGTH
    is_plain_item = segment.container.kind == ITEM and segment.link_count == 0
    min_logit = MIN_PARAGRAPH_LOGIT if is_long or is_plain_item else MIN_INTERIOR_LOGIT
    is_table = segment.container.kind == TABLE  # Its cells may all be links.
    return is_interior and (has_sentence or is_table) and segment.logit > min_logit


def is_likely_prose(segment: Segment) -> bool:
    """Protect prose with no signal against it that scores 50%, whatever its neighbors score."""
    return segment.signals & (PROSE | NEGATIVE_SIGNALS) == PROSE and segment.logit > 0


def is_in_main_body(segmentation: Segmentation, segment: Segment) -> bool:
    """Protect a paragraph of the kind that has much of a long page's prose."""
    length = segment.parent_path_group.prose_length
    return (
        length > max(MIN_MAIN_BODY_LENGTH, MIN_MAIN_BODY_SHARE * segmentation.total_prose_length)
        and segment.signals & (PROSE | BOILERPLATE_SIGNALS | OUTSIDE_BODY) == PROSE
        and segment.logit > MIN_INTERIOR_LOGIT
    )


def is_content_heading(segment: Segment, following: Segment | None) -> bool:
    """Protect a plain heading beside the article's text, whose section opens with content."""
    return (
        segment.container.kind == HEADING
        and segment.signals & (IN_CONTENT_CONTAINER | NEGATIVE_SIGNALS) == IN_CONTENT_CONTAINER
        and segment.logit > MIN_INTERIOR_LOGIT
        and following is not None
        and following.heading is segment
        and following.first_score > MIN_SECTION_SCORE
    )


def is_illustration(previous: Segment | None, segment: Segment) -> bool:
    """Protect an unlinked image in the element of the content above it."""
    against = BOILERPLATE_SIGNALS | OUTSIDE_BODY
    return (
        segment.signals & (IMAGE_ONLY | against) == IMAGE_ONLY
        and segment.link_count == 0
        and segment.logit > MIN_INTERIOR_LOGIT
        and previous is not None
        and previous.container.parent is segment.container
        and previous.first_score > MIN_SECTION_SCORE
    )


def is_cited_link(segmentation: Segmentation, previous: Segment | None, segment: Segment) -> bool:
    """Protect a paragraph that is one link to another site, under a sibling that is content."""
    against = BOILERPLATE_SIGNALS | DUPLICATE | (OUTSIDE_BODY & ~MOSTLY_LINKS)
    return (
        segment.signals & (MOSTLY_LINKS | against) == MOSTLY_LINKS
        and segment.container.kind == PARAGRAPH
        and segment.logit > MIN_CITATION_LOGIT
        and previous is not None
        and previous.container.parent is segment.container.parent
        and previous.first_score > MIN_SECTION_SCORE
        and classify_link(segment.block.link, segmentation.host) == OTHER_SITE_LINK
    )


def is_post_text(segment: Segment) -> bool:
    """Protect a post's own prose or paragraph. Labels often stop before a thread's last posts."""
    container = segment.container
    is_plain = container.kind == PARAGRAPH and container.classes == "" and segment.text_length > 0
    is_text = segment.signals & PROSE != 0 or (is_plain and not segment.signals & DUPLICATE)
    return is_text and segment.signals & (POST_BODY | NOT_POST_TEXT) == POST_BODY


def is_protected(segmentation: Segmentation, index: int) -> bool:
    segments = segmentation.segments
    segment = segments[index]
    return (
        is_article_text(segment)
        or is_likely_prose(segment)
        or is_post_text(segment)
        or is_cited_link(segmentation, segments[index - 1], segment)
        or is_illustration(segments[index - 1], segment)
        or is_content_heading(segment, segments[index + 1])
        or is_in_main_body(segmentation, segment)
    )
