"""Groups blocks into segments, and indexes the totals that the features are computed from."""

from browser.lang import Int32Array, Map, Set
from dom.builder import FORMULA_PLACEHOLDER
from dom.model import Block, Node, Snapshot, contains_block
from dom.node_types import CODE, HEADING, HIDDEN
from extraction.ancestors import AncestorFeatures, ClassReader, GroupStats, Panel
from extraction.cards import (
    has_thumbnail,
    opens_with_teaser,
)
from extraction.discussion.authors import MAX_HEADER_LENGTH, SHOWN_DATE
from extraction.discussion.post import Discussion
from extraction.links import get_site_host
from extraction.model import Model
from extraction.segment import Segment, add_to_group
from extraction.segment_words import MAX_NOTICE_LENGTH, read_words

MIN_PROSE_LENGTH = 60
MIN_SENTENCE_LENGTH = 30
MAX_CARD_LENGTH = 900
MAX_PANEL_EXCESS = 100  # A panel has about half of the page's prose at most.
MAX_WRAPPER_DEPTH = 30


def get_letter_weight(text: str) -> int:
    """A Chinese or Japanese character says as much as about three Latin letters."""
    return 3 if 0x3000 <= ord(text[len(text) >> 1]) < 0xA000 else 1


def is_short_link(block: Block) -> bool:
    return block.link_length > 0.9 * len(block.text) and len(block.text) < MIN_PROSE_LENGTH


def get_group(groups: Map[int, GroupStats], path: int) -> GroupStats:
    group = groups.get(path)
    if group is None:
        group = GroupStats()
        groups.set(path, group)
    return group


class Segmentation:
    def __init__(
        self, snapshot: Snapshot, model: Model, title: Block | None, discussion: Discussion
    ) -> None:
        self.snapshot = snapshot
        self.model = model
        self.host = get_site_host(snapshot)
        self.discussion = discussion
        self.title_index = -1 if title is None else title.index
        self.title_text = "" if title is None else title.text[:MAX_NOTICE_LENGTH].lower()
        self.classes = ClassReader(model)
        self.segments: list[Segment] = []
        self.duplicate_counts: Map[str, int] = Map()  # The number of blocks with each text.
        self.path_groups: Map[int, GroupStats] = Map()
        self.card_groups: Map[int, GroupStats] = Map()
        self.ancestors: list[AncestorFeatures] = []  # By `Node.container_index`.
        # Prefix sums over the blocks, so that any subtree's total is one subtraction.
        size = len(snapshot.blocks) + 1
        self.text_counts = Int32Array(size)
        self.text_lengths = Int32Array(size)
        self.link_lengths = Int32Array(size)
        self.prose_lengths = Int32Array(size)
        self.image_counts = Int32Array(size)
        self.control_counts = Int32Array(size)
        self.heading_counts = Int32Array(size)
        self.date_counts = Int32Array(size)  # Of short lines that show a date.
        self.occurrence_indexes = Int32Array(size)  # Earlier blocks with the same text.
        self.accumulate_totals()
        self.total_prose_length = self.prose_lengths[size - 1] + 1
        self.lead = self.find_lead()
        self.lead_text = "" if self.lead is None else self.lead.text[:MAX_NOTICE_LENGTH].lower()
        self.panel_groups: Map[int, GroupStats] = Map()
        self.compute_ancestor_features()
        self.create_segments()

    def is_scored(self, block: Block) -> bool:
        is_comment = self.discussion.comments_start <= block.index < self.discussion.comments_end
        return not is_comment and not block.flags & HIDDEN

    def accumulate_totals(self) -> None:
        text_count = text_length = link_length = prose_length = image_count = control_count = 0
        heading_count = date_count = 0
        for block in self.snapshot.blocks:
            text = block.text
            if self.is_scored(block):
                image_count += block.image_count
                if text:
                    occurrence_index = self.duplicate_counts.get(text) or 0
                    if text != FORMULA_PLACEHOLDER:
                        self.duplicate_counts.set(text, occurrence_index + 1)
                    self.occurrence_indexes[block.index] = occurrence_index
                    weight = get_letter_weight(text)
                    own_length = weight * (len(text) - block.link_length)
                    text_count += 1
                    text_length += weight * len(text)
                    link_length += weight * block.link_length
                    control_count += 1 if block.control_length > 0 else 0
                    heading_count += 1 if block.container.kind == HEADING else 0
                    if len(text) <= MAX_HEADER_LENGTH and SHOWN_DATE.test(text):
                        date_count += 1
                    if occurrence_index == 0 and (
                        own_length >= MIN_PROSE_LENGTH
                        or block.container.kind == CODE
                        or (own_length >= MIN_SENTENCE_LENGTH and text[-1] in ".!?。")
                    ):
                        prose_length += own_length
            end = block.index + 1
            self.text_counts[end] = text_count
            self.text_lengths[end] = text_length
            self.link_lengths[end] = link_length
            self.prose_lengths[end] = prose_length
            self.image_counts[end] = image_count
            self.control_counts[end] = control_count
            self.heading_counts[end] = heading_count
            self.date_counts[end] = date_count

    def find_lead(self) -> Block | None:
        """Return the first block of prose under the title."""
        index = self.title_index + 1
        blocks = self.snapshot.blocks
        while index < len(blocks) and self.prose_lengths[index + 1] == self.prose_lengths[index]:
            index += 1
        return blocks[index]

    def get_prose_length(self, node: Node) -> int:
        return self.prose_lengths[node.end_block] - self.prose_lengths[node.start_block]

    def get_text_length(self, node: Node) -> int:
        return self.text_lengths[node.end_block] - self.text_lengths[node.start_block]

    def find_larger_ancestor(self, node: Node, text_length: int) -> Node:
        """Return the nearest container, from `node` up, with more text than `text_length`."""
        lengths = self.text_lengths
        for _ in range(MAX_WRAPPER_DEPTH):
            if (
                lengths[node.end_block] - lengths[node.start_block] > text_length
                or node.parent is None
            ):
                break
            node = node.parent.container
        return node

    def get_table(self, block: Block) -> Node | None:
        """A table that lays out posts is no data table, whatever its shape."""
        table = block.table
        return None if table is None or self.discussion.wrappers.has(table) else table

    def compute_ancestor_features(self) -> None:
        blocks = self.snapshot.blocks
        self.ancestors.append(AncestorFeatures())
        for node in self.snapshot.containers[1:]:
            above = self.ancestors[node.parent.container.container_index]
            table = (
                None
                if node.end_block == node.start_block
                else self.get_table(blocks[node.start_block])
            )
            if node.end_block == node.start_block or (
                table is not None and node.index > table.index
            ):
                self.ancestors.append(above)
                continue
            prose_length = self.get_prose_length(node)
            features = self.classes.inherit_features(
                node, above, prose_length / self.total_prose_length
            )
            has_title = contains_block(node, self.title_index)
            features.title_distance = 0 if has_title else above.title_distance + 1
            features.shared_prose_length = prose_length if has_title else above.shared_prose_length
            is_short = not has_title and self.get_text_length(node) <= MAX_CARD_LENGTH
            features.boilerplate_kind = above.boilerplate_kind or (
                features.boilerplate_kind if is_short else 0
            )
            features.panel = above.panel
            if (
                above.panel is None
                and is_short
                and 2 * prose_length < self.total_prose_length + MAX_PANEL_EXCESS
            ):
                features.panel = Panel(node)
                features.panel.group = get_group(self.panel_groups, features.path)
                features.panel.group.count += 1
            features.card_group = above.card_group
            if above.card_group is None or above.card_group.count < 2:
                features.card_group = self.add_card(node, features, is_short) or above.card_group
            self.ancestors.append(features)

    def add_card(self, node: Node, features: AncestorFeatures, is_short: bool) -> GroupStats | None:
        """A card is a short container that opens with a link to another page."""
        blocks = self.snapshot.blocks
        if not is_short or not opens_with_teaser(self.snapshot, node, self.host):
            return None
        group = get_group(self.card_groups, features.path)
        group.count += 1
        group.start_block = node.start_block if group.start_block < 0 else group.start_block
        group.text_length += self.get_text_length(node)
        group.prose_length += self.get_prose_length(node)
        group.thumbnail_count += 1 if has_thumbnail(blocks, node) else 0
        return group

    def create_segments(self) -> None:
        segment: Segment | None = None
        post_texts = Set([post.longest_block for post in self.discussion.posts])
        for block in self.snapshot.blocks:
            if not (block.text or block.image_count) or not self.is_scored(block):
                continue
            table = self.get_table(block)
            container = table or block.container
            ancestors = self.ancestors[container.container_index]
            if segment is None or not (
                table is segment.container
                or (
                    ancestors.path == segment.ancestors.path
                    and container.kind != HEADING
                    and is_short_link(block)
                    and is_short_link(segment.block)
                    and not (post_texts.has(block) or post_texts.has(segment.block))
                )
            ):
                segment = self.start_segment(block, container, ancestors)
            segment.end_block = block.index + 1
            segment.link_count += block.link_count
        for segment in self.segments:
            start = segment.start_block
            end = segment.end_block
            segment.text_length = self.text_lengths[end] - self.text_lengths[start]
            segment.link_length = self.link_lengths[end] - self.link_lengths[start]
            segment.prose_length = self.prose_lengths[end] - self.prose_lengths[start]
            segment.parent_container = self.find_larger_ancestor(
                segment.container, segment.text_length
            )
            add_to_group(segment.path_group, segment)
            add_to_group(segment.parent_path_group, segment)

    def start_segment(self, block: Block, container: Node, ancestors: AncestorFeatures) -> Segment:
        segment = Segment(block, container, ancestors, get_group(self.path_groups, ancestors.path))
        above = self.ancestors[(container.parent or container).container.container_index]
        segment.parent_path_group = get_group(self.path_groups, -1 - above.tag_path)
        if container.kind != CODE:
            read_words(segment, self.model, self.title_text, self.lead_text)
        panel = ancestors.panel
        if panel is not None:
            panel.segment_count += 1
            panel.term_count += segment.term_count
            panel.word_weight += segment.word_weight
            panel.notice_weight += segment.notice_weight
            panel.phrase_kind = panel.phrase_kind or segment.phrase_kind
        self.segments.append(segment)
        return segment
