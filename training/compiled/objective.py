"""Runs in Node: fits the decision weights by coordinate descent on the engine's own decoder."""

from browser.lang import Float32Array, Set
from extraction.decoder import RECORD_BOUNDARY, compute_threshold_logit, decode_segments
from extraction.rules import RULES
from extraction.segment import IMAGE_LENGTH, Segment
from extraction.signal_bits import DUPLICATE, LONG_TEXT, PROTECTED

REQUIRED_LABEL = 2
FORBIDDEN_LABEL = -1
# A page's loss is 1 - F1, plus these.
LOST_PARAGRAPH_LOSS = 0.5
MISSING_MIDDLE_LOSS = 0.6
FAILED_CASE_LOSS = 0.7
WRONG_SEGMENT_LOSS = 0.2  # Times the share of wrong segments, which counts short ones too.
STEPS = [2, 1, 0.5, 0.25]
MAX_SWEEPS = 2
MAX_BIAS = 2
MAX_BOUNDARY_COST = 4


class LabelledPage:
    def __init__(self, segments: list[Segment], labels: list[float | None], weight: float) -> None:
        self.segments = segments
        self.labels = labels
        self.weight = abs(weight)
        self.is_readable = weight > 0
        self.threshold_logit = compute_threshold_logit(segments)
        self.loss = 0.0
        self.rule_indexes: Set[int] = Set()
        for segment in segments:
            for index in segment.rule_indexes:
                self.rule_indexes.add(index)


def compute_page_loss(page: LabelledPage, weights: list[float]) -> float:
    kept_mask = decode_segments(page.segments, page.threshold_logit, weights).is_kept
    hit_length = kept_length = expected_length = 0.0
    wrong_count = expected_count = 0
    has_kept = has_lost = has_gap = has_missing_middle = has_failed = False
    for index in range(len(page.segments)):
        label = page.labels[index]
        if label is not None:
            segment = page.segments[index]
            is_kept = kept_mask[index] == 1 or segment.signals & PROTECTED != 0
            share = max(0, min(label, 1))
            length = segment.text_length or IMAGE_LENGTH
            expected_length += share * length
            kept_length += length if is_kept else 0
            hit_length += share * length if is_kept else 0
            expected_count += 1 if share > 0.5 else 0
            is_wrong = is_kept != (share > 0.5)
            wrong_count += 1 if is_wrong else 0
            has_failed = has_failed or (is_wrong and label in [REQUIRED_LABEL, FORBIDDEN_LABEL])
            if (
                page.is_readable
                and share > 0.8
                and segment.signals & (LONG_TEXT | DUPLICATE) == LONG_TEXT
            ):
                has_missing_middle = has_missing_middle or (has_gap and is_kept)
                has_gap = has_gap or (has_kept and not is_kept)
                has_lost = has_lost or not is_kept
                has_kept = has_kept or is_kept
    return page.weight * (
        1
        - (2 * hit_length + 1) / (kept_length + expected_length + 1)
        + (LOST_PARAGRAPH_LOSS if has_lost else 0)
        + (MISSING_MIDDLE_LOSS if has_missing_middle else 0)
        + (FAILED_CASE_LOSS if has_failed else 0)
        + WRONG_SEGMENT_LOSS * wrong_count / (expected_count + wrong_count + 5)
    )


def try_weight(pages: list[LabelledPage], weights: list[float], index: int, value: float) -> bool:
    """Set `weights[index]` to `value` if that lowers the total loss."""
    low: float = -MAX_BIAS if index == len(RULES) else 0
    high: float = MAX_BIAS if index == len(RULES) else MAX_BOUNDARY_COST
    if index < len(RULES):
        limit = RULES[index].limit
        least = RULES[index].min_weight
        low = min(limit, least)
        high = max(limit, least)
    if not low <= value <= high:
        return False
    previous = weights[index]
    weights[index] = value
    affected = [page for page in pages if index >= len(RULES) or page.rule_indexes.has(index)]
    losses = Float32Array([compute_page_loss(page, weights) for page in affected])
    change = 0.0
    for position in range(len(affected)):
        change += losses[position] - affected[position].loss
    if change > -0.001:
        weights[index] = previous
        return False
    for position in range(len(affected)):
        affected[position].loss = losses[position]
    return True


def fit_decision_weights(pages: list[LabelledPage]) -> list[float]:
    weights: list[float] = [rule.min_weight + rule.limit * 3 / 16 for rule in RULES]
    for index in range(RECORD_BOUNDARY + 1):
        weights.append(0.5 if index > 0 else 0)
    for page in pages:
        page.loss = compute_page_loss(page, weights)
    for step in STEPS:
        for _ in range(MAX_SWEEPS):
            for index in range(len(weights)):
                if not try_weight(pages, weights, index, weights[index] + step):
                    try_weight(pages, weights, index, weights[index] - step)
    return weights
