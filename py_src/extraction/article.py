"""Chooses a snapshot's content: its article, or all that is visible."""

from dom.model import Snapshot
from dom.overrides import Overrides
from dom.snapshot import find_same_block
from dom.structured_data import StructuredData
from extraction.decision import Decision, decide_blocks, keep_visible_blocks
from extraction.discussion.post import Discussion
from extraction.loading import (
    NOT_LOADING,
    NOTHING_LOADED,
    get_loading_state,
    has_only_loading_indicator,
)
from extraction.model import Model
from extraction.page_classifier import get_no_article_reason
from extraction.page_features import PageFeatures
from extraction.scoring import score_segments
from extraction.segmentation import Segmentation
from extraction.signals import set_signals
from metadata.fields import Metadata
from metadata.title import Title


class Extraction:
    def __init__(self, decision: Decision, title: Title | None) -> None:
        self.decision = decision
        self.title = title  # None for a part of the page that does not have the headline.
        self.no_article_reason = ""
        self.is_loading = False


def extract_article(
    snapshot: Snapshot,
    data: StructuredData,
    metadata: Metadata,
    discussion: Discussion,
    model: Model,
    overrides: Overrides,
) -> Extraction:
    segmentation = Segmentation(snapshot, model, metadata.title.block, discussion)
    page = PageFeatures(segmentation, data)
    set_signals(segmentation, page)
    score_segments(segmentation, page)
    decision = decide_blocks(segmentation, metadata, overrides)
    loading_state = get_loading_state(segmentation, decision)
    extraction = Extraction(decision, metadata.title)
    extraction.is_loading = loading_state != NOT_LOADING
    extraction.no_article_reason = (
        "it is still loading"
        if loading_state == NOTHING_LOADED
        else get_no_article_reason(segmentation, page, decision, metadata)
    )
    return extraction


def extract_visible_text(snapshot: Snapshot, page_title: Title, overrides: Overrides) -> Extraction:
    """Keep all of a selection, of picked elements or of a whole page."""
    is_whole_page = snapshot.scope is None
    headline = page_title.block if is_whole_page else find_same_block(snapshot, page_title.block)
    # A headline that has more text than the title stays in the body.
    headline = headline if len(page_title.remainder) == 0 else None
    title = Title(page_title.text, headline) if is_whole_page or headline else None
    extraction = Extraction(keep_visible_blocks(snapshot, headline, overrides, True), title)
    extraction.is_loading = is_whole_page and has_only_loading_indicator(snapshot)
    return extraction
