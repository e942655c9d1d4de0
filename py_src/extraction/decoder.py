"""Chooses the segments to keep: the labelling with the most evidence, less a cost per boundary."""

from browser.lang import Float32Array, Int16Array, Math, Uint8Array
from dom.model import count_blocks, is_bold_block
from dom.node_types import HEADING, IN_CAPTION, IN_FIGURE, TERM
from extraction.model import to_probability
from extraction.rules import RULES
from extraction.segment import Segment
from extraction.signal_bits import CONTROL, IMAGE_ONLY, LONG_TEXT, MOSTLY_LINKS

# The decision weights are the rules' weights, then the recall bias, then a cost for each of these.
OTHER_BOUNDARY = 1
SIBLING_BOUNDARY = 2
HEADING_BOUNDARY = 3  # A heading goes with the section under it.
CAPTION_BOUNDARY = 4
RECORD_BOUNDARY = 5  # A name goes with its value, and a title with its summary.
MAX_RECORD_BLOCKS = 5
MIN_RECORD_COUNT = 3
INITIAL_THRESHOLD = 0.4
MAX_THRESHOLD = 0.44
THRESHOLD_ITERATIONS = 3


class Decoding:
    def __init__(self, segment_count: int) -> None:
        self.rule_indexes = Int16Array(segment_count)  # The strongest negative rule's, or -1.
        self.is_kept = Uint8Array(segment_count)


def is_heading(segment: Segment) -> bool:
    is_bold_line = is_bold_block(segment.block) and not segment.signals & LONG_TEXT
    return is_bold_line or segment.container.kind in [HEADING, TERM]


def is_heading_control(heading: Segment, segment: Segment) -> bool:
    """A link such as "edit" may share a wrapper with its heading, and is not the section."""
    wrapper = heading.parent_container
    return (
        segment.signals & (MOSTLY_LINKS | CONTROL) != 0
        and segment.container is wrapper
        and count_blocks(wrapper) == 2
    )


def is_same_record(previous: Segment, segment: Segment) -> bool:
    """Return whether both are different fields of one of several short items."""
    item = previous.parent_container
    return (
        previous.path_group is not segment.path_group
        and previous.path_group.count == segment.path_group.count >= MIN_RECORD_COUNT
        and segment.start_block < item.end_block
        and count_blocks(item) <= MAX_RECORD_BLOCKS
    )


def classify_boundaries(segments: list[Segment]) -> None:
    for index in range(1, len(segments)):
        previous = segments[index - 1]
        segment = segments[index]
        if is_heading(previous) and not is_heading_control(previous, segment):
            segment.boundary = HEADING_BOUNDARY
        elif previous.signals & IMAGE_ONLY and segment.block.flags & (IN_CAPTION | IN_FIGURE):
            segment.boundary = CAPTION_BOUNDARY
        elif is_same_record(previous, segment):
            segment.boundary = RECORD_BOUNDARY
        elif previous.parent_container is segment.parent_container:
            segment.boundary = SIBLING_BOUNDARY
        else:
            segment.boundary = OTHER_BOUNDARY


def compute_threshold_logit(segments: list[Segment]) -> float:
    """The score that gives a page its best expected F1 is half of that F1."""
    scores = [to_probability(segment.logit) for segment in segments]
    threshold = INITIAL_THRESHOLD
    for _ in range(THRESHOLD_ITERATIONS):
        expected_length = hit_length = 0.0
        kept_length = 0
        for index in range(len(segments)):
            length = segments[index].text_length
            expected_length += scores[index] * length
            if scores[index] >= threshold:
                hit_length += scores[index] * length
                kept_length += length
        threshold = hit_length / (kept_length + expected_length) if kept_length else threshold / 2
    threshold = min(threshold, MAX_THRESHOLD)
    return Math.log(threshold / (1 - threshold))


def compute_evidence(
    decoding: Decoding, index: int, segment: Segment, weights: list[float]
) -> float:
    """Negative rules are correlated, so only the strongest counts. Positive rules add up."""
    positive = negative = 0.0
    decoding.rule_indexes[index] = -1
    for rule_index in segment.rule_indexes:
        weight = weights[rule_index]
        if weight > 0:
            positive += weight
        elif weight < negative:
            negative = weight
            decoding.rule_indexes[index] = rule_index
    return positive + negative


def decode_segments(
    segments: list[Segment], threshold_logit: float, weights: list[float]
) -> Decoding:
    """Run the Viterbi algorithm over the two states, keep and exclude."""
    count = len(segments)
    decoding = Decoding(count)
    bias = weights[len(RULES)] - threshold_logit
    # With two states, one number is enough: how far the best path to "keep" is ahead.
    keep_margins = Float32Array(count)
    costs = Float32Array(count + 1)
    keep_margin = 0.0
    for index in range(count):
        segment = segments[index]
        evidence = segment.logit + bias + compute_evidence(decoding, index, segment, weights)
        # Boilerplate interrupts an article anywhere, so a boundary beside a negative rule is free.
        if index > 0 and decoding.rule_indexes[index] < 0 and decoding.rule_indexes[index - 1] < 0:
            costs[index] = weights[len(RULES) + segment.boundary]
        keep_margin = evidence + max(-costs[index], min(costs[index], keep_margin))
        keep_margins[index] = keep_margin
    is_kept = False
    for index in range(count - 1, -1, -1):
        is_kept = keep_margins[index] > (-costs[index + 1] if is_kept else costs[index + 1])
        decoding.is_kept[index] = 1 if is_kept else 0
    return decoding
