"""What the second set of trees sees in addition: the first set's scores around a segment."""

from browser.lang import Float64Array, Map
from dom.model import Node, contains_block
from dom.node_types import CONTAINER, IN_DETAILS, IN_FIGURE, NON_CONTENT_LANDMARKS, TABLE
from extraction.ancestors import GroupStats
from extraction.features import compare_position
from extraction.model import to_probability
from extraction.segment import Segment
from extraction.segmentation import Segmentation
from extraction.signal_bits import DUPLICATE, LONG_TEXT, NEXT_ARTICLE

MIN_CONTENT_SCORE = 0.6
MIN_LINE_SCORE = 0.8
MIN_CONTENT_ROOT_SHARE = 0.75
MIN_TITLE_ROOT_SHARE = 0.3
MIN_PATH_SHARE = 0.2
WINDOW_LENGTH = 4  # In segments.
MAX_SERIES_GAP = 10  # In blocks.
MAX_LEVELS = 6
UNREACHABLE_DEPTH = 9


def is_confident_line(segment: Segment) -> bool:
    return (
        segment.first_score >= MIN_LINE_SCORE
        and segment.text_length > segment.link_length
        and not segment.signals & (NEXT_ARTICLE | DUPLICATE)
    )


class ScoreContext:
    """Content is prose that scores at least MIN_CONTENT_SCORE; its weight is score times length."""

    def __init__(self, segmentation: Segmentation) -> None:
        self.segmentation = segmentation
        segments = segmentation.segments
        block_count = len(segmentation.snapshot.blocks)
        # Prefix sums over the blocks.
        self.weighted_scores = Float64Array(block_count + 1)
        self.content_weights = Float64Array(block_count + 1)
        # By container, the weight of the segments whose `parent_container` it is.
        self.child_content_weights = Float64Array(len(segmentation.snapshot.containers))
        self.first_content = len(segments)  # Indexes of segments.
        self.last_content = -1  # It may be a confident line that is no prose, as in a checklist.
        self.likely_length = 0  # Of the text outside tables that scores as content, prose or not.
        self.first_copies: Map[str, Segment] = Map()  # Of the long texts that the page repeats.
        self.accumulate_scores()
        self.total_weight = self.content_weights[block_count] + 1
        self.content_root = segmentation.snapshot.nodes[0]  # The narrowest with most of the weight.
        self.title_root = self.content_root  # The narrowest with the title and much of it.
        for container in segmentation.snapshot.containers:
            share = self.get_weight(container) / self.total_weight
            self.content_root = container if share > MIN_CONTENT_ROOT_SHARE else self.content_root
            if share > MIN_TITLE_ROOT_SHARE and contains_block(container, segmentation.title_index):
                self.title_root = container

    def accumulate_scores(self) -> None:
        segments = self.segmentation.segments
        weighted_score = weight = 0.0
        block_index = 0
        last_segments: Map[GroupStats, Segment] = Map()
        for index in range(len(segments)):
            segment = segments[index]
            while block_index <= segment.start_block:
                self.weighted_scores[block_index] = weighted_score
                self.content_weights[block_index] = weight
                block_index += 1
            score = to_probability(segment.logit)
            segment.first_score = score
            text = segment.block.text
            if segment.signals & (LONG_TEXT | DUPLICATE) == LONG_TEXT:
                if self.segmentation.duplicate_counts.get(text) != 1:
                    self.first_copies.set(text, segment)
            segment.previous_in_group = last_segments.get(segment.path_group)
            last_segments.set(segment.path_group, segment)
            weighted_score += score * segment.text_length
            if score >= MIN_CONTENT_SCORE and segment.container.kind != TABLE:
                self.likely_length += segment.text_length
            segment.path_group.weighted_score += score * segment.text_length
            segment.parent_path_group.weighted_score += score * segment.text_length
            if (
                score >= MIN_CONTENT_SCORE
                and segment.prose_length > 0
                and segment.start_block != self.segmentation.title_index
                and not segment.signals & NEXT_ARTICLE
            ):
                weight += score * segment.prose_length
                self.child_content_weights[segment.parent_container.container_index] += (
                    score * segment.prose_length
                )
                segment.path_group.content_length += segment.prose_length
                self.first_content = min(self.first_content, index)
                self.last_content = index
            elif self.last_content >= 0 and is_confident_line(segment):
                self.last_content = index
        for rest in range(block_index, len(self.content_weights)):
            self.weighted_scores[rest] = weighted_score
            self.content_weights[rest] = weight

    def get_weight(self, node: Node) -> float:
        return self.content_weights[node.end_block] - self.content_weights[node.start_block]

    def get_range_score(self, start_block: int, end_block: int) -> float:
        lengths = self.segmentation.text_lengths
        total = self.weighted_scores[end_block] - self.weighted_scores[start_block]
        return 100 * total / (lengths[end_block] - lengths[start_block] + 1)

    def get_mean_score(self, node: Node) -> float:
        return self.get_range_score(node.start_block, node.end_block)

    def get_sibling_weight(self, segment: Segment) -> float:
        own_weight = (
            self.content_weights[segment.end_block] - self.content_weights[segment.start_block]
        )
        return self.child_content_weights[segment.parent_container.container_index] - own_weight

    def has_content_path(self, segment: Segment) -> bool:
        """A page builder wraps each section alike, so the article's paragraphs share a DOM path."""
        is_content = segment.first_score >= MIN_CONTENT_SCORE
        other_length = segment.path_group.content_length - (
            segment.prose_length if is_content else 0
        )
        return other_length > MIN_PATH_SHARE * self.total_weight

    def get_wrapper_depth(self, segment: Segment) -> int:
        """Count the generic containers between `segment` and one that directly holds content."""
        node = segment.parent_container
        weight = self.get_sibling_weight(segment)
        depth = 0
        for _ in range(MAX_LEVELS):
            if weight > 1:
                return (
                    UNREACHABLE_DEPTH
                    if (segment.block.flags ^ node.flags) & NON_CONTENT_LANDMARKS
                    else depth
                )
            if node.parent is None:
                break
            if (
                node.kind == CONTAINER
                and node.tag != "dl"
                and not node.flags & (IN_FIGURE | IN_DETAILS)
            ):
                depth += 1
            node = self.segmentation.find_larger_ancestor(
                node, self.segmentation.get_text_length(node)
            )
            weight = self.child_content_weights[node.container_index]
        return UNREACHABLE_DEPTH

    def get_series_score(self, segment: Segment) -> float:
        """Return the score of the same part of the card or section above `segment`, or -1."""
        previous = segment.previous_in_group
        if previous is None or previous.parent_container is segment.parent_container:
            return -1
        return (
            100 * previous.first_score
            if segment.start_block - previous.end_block < MAX_SERIES_GAP
            else -1
        )

    def get_first_copy_score(self, segment: Segment) -> float:
        """Return the score of the earlier segment with the text of `segment`, or -1."""
        first = self.first_copies.get(segment.block.text) if segment.signals & DUPLICATE else None
        return -1 if first is None else 100 * first.first_score

    def compute_features(self, index: int, wrapper_depth: int) -> list[float]:
        segmentation = self.segmentation
        segments = segmentation.segments
        segment = segments[index]
        parent = segment.parent_container
        grandparent = segmentation.find_larger_ancestor(
            parent, segmentation.get_text_length(parent)
        )
        last = len(segments) - 1
        window_start = segments[max(index - WINDOW_LENGTH, 0)].start_block
        return [
            100 * segment.logit,
            100 * segment.path_group.weighted_score / (segment.path_group.text_length + 1),
            100
            * segment.parent_path_group.weighted_score
            / (segment.parent_path_group.text_length + 1),
            self.get_mean_score(parent),
            self.get_mean_score(grandparent),
            100 * segments[index - 1].first_score if index > 0 else 0,
            100 * segments[index + 1].first_score if index < last else 0,
            100 * segment.heading.first_score if segment.heading is not None else -1,
            self.get_range_score(window_start, segment.start_block),
            index - self.first_content,
            100 * self.content_weights[segment.start_block] / self.total_weight,
            100 * (self.total_weight - self.content_weights[segment.end_block]) / self.total_weight,
            100 * self.get_sibling_weight(segment) / self.total_weight,
            wrapper_depth,
            compare_position(segment.start_block, self.content_root),
            self.get_series_score(segment),
            self.get_first_copy_score(segment),
            self.get_mean_score(self.title_root),
            self.total_weight / 10,
        ]
