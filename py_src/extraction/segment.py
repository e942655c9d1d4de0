"""The record that gets one score and one decision."""

from dom.model import Block, Node
from extraction.ancestors import AncestorFeatures, GroupStats

NO_RULES: list[int] = []
UNSCORED = -0.5  # V8 rebuilds every object if a field that began as an integer gets a fraction.

IMAGE_LENGTH = 30  # The number of characters that an image counts as.


class Segment:
    """What gets one decision: a block, a data table, or a run of links with the same DOM path."""

    def __init__(
        self, block: Block, container: Node, ancestors: AncestorFeatures, path_group: GroupStats
    ) -> None:
        self.block = block
        self.container = container
        self.parent_container = container  # The nearest element that has other text too.
        self.ancestors = ancestors
        self.path_group = path_group
        self.parent_path_group = path_group  # Wider: segments whose parents have the same tag path.
        self.start_block = block.index
        self.end_block = block.index + 1
        self.text_length = 0
        self.link_length = 0
        self.link_count = 0
        self.prose_length = 0
        self.word_weight = 0
        self.notice_weight = 0
        self.phrase_kind = 0
        self.is_reference_label = False
        self.term_count = 0
        self.number_share = 0  # Of its opening words, in percent.
        self.title_word_share = 0
        self.lead_word_count = 0
        self.previous_in_group: Segment | None = None  # The last one with the same DOM path.
        self.heading: Segment | None = None  # The heading or label of its section.
        # Since the first prose under the title: labels that usually follow an article, and the
        # current and the longest run of blocks that are not prose.
        self.end_marker_count = 0
        self.gap_length = 0
        self.max_gap_length = 0
        self.panel = ancestors.panel  # The box whose words count against it too.
        self.signals = 0
        self.rule_indexes = NO_RULES  # Of the rules that its signals match.
        self.boundary = 0  # The kind of boundary between it and the segment before it.
        self.logit = UNSCORED
        self.first_score = UNSCORED  # The probability that the first set of trees gives.


def is_mostly_links(segment: Segment) -> bool:
    return 2 * segment.link_length > segment.text_length


def add_to_group(group: GroupStats, segment: Segment) -> None:
    group.first_segment_block = group.first_segment_block if group.count else segment.start_block
    group.last_segment_block = segment.start_block
    group.count += 1
    group.text_length += segment.text_length
    group.control_length += segment.block.control_length
    group.link_length += segment.link_length
    group.prose_length += segment.prose_length
    if segment.prose_length > 0:
        group.start_block = segment.start_block if group.start_block < 0 else group.start_block
        group.end_block = segment.end_block
