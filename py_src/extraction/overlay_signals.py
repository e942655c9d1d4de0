"""Tells a popup from a dialog or a fixed box that has the article's own text."""

from dom.model import Block, contains_block, get_name_tokens
from dom.node_types import (
    IN_DIALOG,
    IN_OVERLAY,
)
from extraction.page_features import PageFeatures
from extraction.section_signals import find_segment_at
from extraction.segment import Segment
from extraction.segmentation import Segmentation
from text.words import has_token

COVER_TOKENS = "cover hero intro lead"
MAX_COVER_OFFSET = 2  # In blocks from the title.


def opens_with_notice(segmentation: Segmentation) -> bool:
    lead = segmentation.lead
    segments = segmentation.segments
    opening = None if lead is None else segments[find_segment_at(segments, lead.index)]
    return opening is not None and opening.term_count + opening.phrase_kind > 0


def get_main_flags(segmentation: Segmentation, page: PageFeatures) -> int:
    """Return the flags of the title's layer, and of a dialog that has the page's text."""
    root = page.prose_root
    while root.parent is not None and root.parent.flags & (IN_DIALOG | IN_OVERLAY):
        root = root.parent
    title: Block | None = segmentation.snapshot.blocks[segmentation.title_index]
    has_all_prose = segmentation.get_prose_length(root) + 1 == segmentation.total_prose_length
    lead = segmentation.lead
    is_scroll_pane = (
        lead is not None and contains_block(root, lead.index) and not root.flags & IN_DIALOG
    )
    is_main = (title is None or has_all_prose or is_scroll_pane) and not opens_with_notice(
        segmentation
    )
    return (0 if title is None else title.flags) | (root.flags if is_main else 0)


def is_pinned_text(segmentation: Segmentation, page: PageFeatures, segment: Segment) -> bool:
    """A story pins its cover or a series of captions. Unlike a popup, they have no controls."""
    panel = segment.ancestors.panel
    box = segment.container if panel is None else panel.node
    is_cover = (
        segmentation.title_index >= 0
        and abs(segment.start_block - segmentation.title_index) <= MAX_COVER_OFFSET
        and segment.term_count + segment.phrase_kind == 0
        and has_token(get_name_tokens(box), COVER_TOKENS)
    )
    is_caption = (
        page.title_article is not None
        and segment.ancestors.article is page.title_article
        and segment.path_group.count > 2
    )
    if segment.block.flags & IN_DIALOG or not (is_cover or is_caption):
        return False
    controls = segmentation.control_counts
    links = segmentation.link_lengths
    return (
        controls[box.end_block] == controls[box.start_block]
        and links[box.end_block] == links[box.start_block]
    )
