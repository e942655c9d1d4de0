"""Scores every segment: first alone, then given the scores around it."""

from browser.lang import Float32Array, Map
from extraction.context_features import ScoreContext
from extraction.discussion.authors import is_header_block
from extraction.features import compute_features
from extraction.model import predict_logit
from extraction.model_layout import CONTEXT_FEATURE_COUNT, SEGMENT_FEATURE_COUNT
from extraction.page_features import PageFeatures
from extraction.protection import is_protected
from extraction.rules import match_rules
from extraction.segment import Segment
from extraction.segmentation import Segmentation
from extraction.signal_bits import (
    BOILERPLATE_PHRASE,
    IN_CONTENT_CONTAINER,
    INSIDE_CONTENT_RANGE,
    MOSTLY_LINKS,
    NEAR_CONTENT,
    PROTECTED,
    SMALL_SHARE,
)

ROW_LENGTH = SEGMENT_FEATURE_COUNT + CONTEXT_FEATURE_COUNT
EARLY_EXIT_LOGIT = 3.5
NO_EARLY_EXIT = 99
MAX_SMALL_SHARE = 0.05


def is_dateline(context: ScoreContext, index: int) -> bool:
    block = context.segmentation.segments[index].block
    return index < context.first_content and is_header_block(block)


def is_labelled_link(segment: Segment) -> bool:
    """Such as "Read also:" and a headline, which is as long as a paragraph but is none."""
    return (
        segment.signals & (BOILERPLATE_PHRASE | MOSTLY_LINKS) == BOILERPLATE_PHRASE | MOSTLY_LINKS
    )


class FeatureRows:
    """The rows of the segments that the first trees are unsure of. Only those are rescored."""

    def __init__(self, segment_count: int) -> None:
        self.features = Float32Array(ROW_LENGTH * segment_count)
        self.segment_indexes: list[int] = []


def score_segments(segmentation: Segmentation, page: PageFeatures) -> FeatureRows:
    """Set each segment's `logit` and the signals that depend on it."""
    segments = segmentation.segments
    model = segmentation.model
    rows = FeatureRows(len(segments))
    features = rows.features
    offset = 0
    for index in range(len(segments)):
        features.set(compute_features(segmentation, page, index), offset)
        logit = predict_logit(model.segment_trees, features, offset, EARLY_EXIT_LOGIT)
        segments[index].logit = logit
        if abs(logit) <= EARLY_EXIT_LOGIT:
            rows.segment_indexes.append(index)
            offset += ROW_LENGTH
    context = ScoreContext(segmentation)
    matches: Map[int, list[int]] = Map()  # Most segments have the signals of an earlier one.
    offset = 0
    for index in range(len(segments)):
        segment = segments[index]
        wrapper_depth = context.get_wrapper_depth(segment)
        if abs(segment.logit) <= EARLY_EXIT_LOGIT:
            features.set(
                context.compute_features(index, wrapper_depth), offset + SEGMENT_FEATURE_COUNT
            )
            segment.logit += predict_logit(model.context_trees, features, offset, NO_EARLY_EXIT)
            offset += ROW_LENGTH
        if wrapper_depth == 0 or context.has_content_path(segment):
            segment.signals |= NEAR_CONTENT | IN_CONTENT_CONTAINER
        elif wrapper_depth == 1:
            segment.signals |= NEAR_CONTENT
        is_after_start = (
            context.first_content < index or 0 <= segmentation.title_index < segment.start_block
        )
        if is_after_start and index < context.last_content:
            segment.signals |= INSIDE_CONTENT_RANGE
        if segment.text_length < MAX_SMALL_SHARE * context.likely_length:
            is_label = is_dateline(context, index) or is_labelled_link(segment)
            segment.signals |= 0 if is_label else SMALL_SHARE
        if is_protected(segmentation, index):
            segment.signals |= PROTECTED
        rule_indexes = matches.get(segment.signals)
        if rule_indexes is None:
            rule_indexes = match_rules(segment.signals)
            matches.set(segment.signals, rule_indexes)
        segment.rule_indexes = rule_indexes
    return rows
