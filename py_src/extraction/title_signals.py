"""Recognizes what accompanies the title: a lead image, a subtitle and lines of facts."""

from adapters.documentation import WIKI_TAGLINE_ID
from browser.lang import RegExp
from dom.model import Block
from extraction.links import OTHER_SITE_LINK, classify_link
from extraction.page_features import PageFeatures
from extraction.segment import Segment
from extraction.segmentation import Segmentation
from interop.lang import find_all
from metadata.names import find_label_end

# Bylines, credits and datelines have capitalized words, digits or separators.
SUBTITLE = RegExp(r"^[^\d:|©·•/@]{20,160}$")
LOWER_CASE_WORD = RegExp(r" \p{Ll}", "gu")
FIELD_LINE = RegExp(r"^[^:\d]{2,24}: (?!.*20\d\d).{1,60}$")
MIN_SUBTITLE_WORDS = 4


def is_plain_line(segment: Segment) -> bool:
    return (
        segment.link_count + segment.block.control_length + segment.phrase_kind + segment.term_count
        == 0
    )


def is_subtitle(segmentation: Segmentation, segment: Segment) -> bool:
    """Recognize a phrase directly under the title, which need not end as a sentence does."""
    text = segment.block.text
    counts = segmentation.text_counts
    if counts[segment.start_block] > counts[segmentation.title_index + 1]:
        return False
    word_count = len(text.split(" "))
    return (
        is_plain_line(segment)
        and not segment.ancestors.boilerplate_kind
        and segment.container.id != WIKI_TAGLINE_ID
        and word_count >= MIN_SUBTITLE_WORDS
        and SUBTITLE.test(text)
        and 2 * len(find_all(text, LOWER_CASE_WORD)) > word_count
        and find_label_end(text.lower()) == 0
    )


def is_lead_image(segmentation: Segmentation, page: PageFeatures, segment: Segment) -> bool:
    """Recognize an unlinked image directly above the title, in its article or its own header."""
    container = segment.container
    if (
        container.end_block != segmentation.title_index
        or segment.text_length + segment.link_count + segment.ancestors.boilerplate_kind > 0
        or segment.block.image_count != 1
    ):
        return False
    post = segmentation.snapshot.blocks[segmentation.title_index].container.parent
    is_own_header = container.tag == "header" and container.parent is post and post.tag != "body"
    article = page.title_article
    return is_own_header or (article is not None and segment.ancestors.article is article)


def is_link_preview(segmentation: Segmentation, page: PageFeatures, segment: Segment) -> bool:
    """A link post may show its target as a card directly under the title."""
    following: Block | None = segmentation.snapshot.blocks[segment.end_block]
    has_label = following is not None and following.link == segment.block.link
    return (
        page.thread_evidence > 0
        and (has_label or len(segmentation.discussion.posts) == 0)  # Or else it is a banner.
        and segment.start_block == segmentation.title_index + 1
        and segment.block.image_count > 0
        and not segment.ancestors.boilerplate_kind
        and classify_link(segment.block.link, segmentation.host) == OTHER_SITE_LINK
    )


def is_field_line(segment: Segment) -> bool:
    """Recognize a fact such as "Distance: 14 km"."""
    return is_plain_line(segment) and FIELD_LINE.test(segment.block.text)
