"""The one keep-or-exclude decision for each block."""

from browser.lang import Float32Array, Uint8Array
from dom.model import Block, Node, Snapshot, get_text_nodes
from dom.node_types import HIDDEN, TEXT
from dom.overrides import Overrides
from extraction.decoder import classify_boundaries, compute_threshold_logit, decode_segments
from extraction.discussion.post import Post
from extraction.model import to_probability
from extraction.rules import RULES
from extraction.segmentation import Segmentation
from extraction.signal_bits import MOSTLY_LINKS, PROTECTED
from metadata.fields import Metadata

EXCLUDED = 0
KEPT = 1
MOVED = 2  # To the front matter, a post's header or a tab's panel.
MIN_DOUBTFUL_LENGTH = 55  # About ten words.
MIN_INLINE_POST_LENGTH = 20


class Decision:
    def __init__(self, block_count: int) -> None:
        self.dispositions = Uint8Array(block_count)
        self.rule_ids: list[str] = []  # By block; "" for one that is kept.
        self.scores = Float32Array(block_count)
        # The score of an excluded paragraph; 0 for any other block.
        self.doubts = Float32Array(block_count)
        self.min_doubt = 1.0  # A paragraph with at least this much may belong to the article.
        for _ in range(block_count):
            self.rule_ids.append("")

    def assign(self, start_block: int, end_block: int, disposition: int, rule_id: str) -> None:
        for index in range(start_block, end_block):
            self.dispositions[index] = disposition
            self.rule_ids[index] = rule_id
            self.doubts[index] = 0

    def is_doubtful(self, index: int) -> bool:
        return self.doubts[index] >= self.min_doubt


def get_kept_mask(decision: Decision) -> Uint8Array:
    mask = Uint8Array(len(decision.dispositions))
    for index in range(len(mask)):
        mask[index] = decision.dispositions[index] & KEPT
    return mask


def move_blocks(decision: Decision, blocks: list[Block], rule_id: str) -> None:
    for block in blocks:
        decision.assign(block.index, block.index + 1, MOVED, rule_id)


def move_tab_labels(decision: Decision, snapshot: Snapshot) -> None:
    for label in snapshot.tab_labels:
        decision.assign(label.start_block, label.end_block, MOVED, "tab_label")


def move_post_header(decision: Decision, segmentation: Segmentation, post: Post) -> None:
    """A block that also has the post's text stays, and the converter omits its header nodes."""
    for node in post.header_nodes:
        block = segmentation.snapshot.blocks[node.start_block]
        others = [
            text
            for text in get_text_nodes(segmentation.snapshot, block)
            if text not in post.header_nodes
        ]
        is_inline = post.body is None or post.body.start_block <= block.index < post.body.end_block
        longest = 0
        for text in others:
            longest = max(longest, len(text.text.strip()))
        has_post_text = longest >= MIN_INLINE_POST_LENGTH or block is post.longest_block
        if node.kind != TEXT or not is_inline or not has_post_text:
            move_blocks(decision, [block], "post_header")


def apply_overrides(decision: Decision, snapshot: Snapshot, overrides: Overrides) -> None:
    """Nodes are in document order, so an inner choice overwrites an outer one."""
    for node in snapshot.nodes[1:] if overrides.targets.size > 0 else []:
        is_kept = overrides.get_choice(node)
        if is_kept is None:
            continue
        end_block = node.start_block + 1 if node.kind == TEXT else node.end_block
        # The converter omits an excluded inline element that is only a part of its block.
        if is_kept or is_whole_blocks(snapshot, node):
            for block in snapshot.blocks[node.start_block : end_block]:
                is_moved = decision.rule_ids[block.index] in ["title", "tab_label", "post_header"]
                if not is_moved and not block.flags & HIDDEN:
                    decision.assign(
                        block.index,
                        block.index + 1,
                        KEPT if is_kept else EXCLUDED,
                        "" if is_kept else "user_choice",
                    )


def is_whole_blocks(snapshot: Snapshot, node: Node) -> bool:
    """A text node, or a leaf that opens a block, stands for that block."""
    block: Block | None = snapshot.blocks[node.start_block]
    return (
        node.kind == TEXT
        or node.container is node
        or (
            block is not None
            and snapshot.nodes[block.start] is node
            and block.image_count < 2
            and not block.text
        )
    )


def keep_visible_blocks(
    snapshot: Snapshot, title: Block | None, overrides: Overrides, is_kept: bool
) -> Decision:
    """Decide for a selection or a whole page. `is_kept` applies where `overrides` is silent."""
    decision = Decision(len(snapshot.blocks))
    for block in snapshot.blocks:
        rule_id = "hidden" if block.flags & HIDDEN else "" if is_kept else "site_landmark"
        decision.assign(block.index, block.index + 1, EXCLUDED if rule_id else KEPT, rule_id)
    move_tab_labels(decision, snapshot)
    move_blocks(decision, [] if title is None else [title], "title")
    apply_overrides(decision, snapshot, overrides)
    return decision


def decide_blocks(segmentation: Segmentation, metadata: Metadata, overrides: Overrides) -> Decision:
    snapshot = segmentation.snapshot
    segments = segmentation.segments
    decision = Decision(len(snapshot.blocks))
    decision.min_doubt = segmentation.model.min_doubt
    classify_boundaries(segments)
    decoding = decode_segments(
        segments, compute_threshold_logit(segments), segmentation.model.decision_weights
    )
    index = 0
    is_kept = False
    for block in snapshot.blocks:
        while index < len(segments) and segments[index].end_block <= block.index:
            index += 1
        rule_id = "low_score"
        if not segmentation.is_scored(block):
            rule_id = "hidden" if block.flags & HIDDEN else "comments"
        elif index < len(segments) and segments[index].start_block <= block.index:
            segment = segments[index]
            is_kept = decoding.is_kept[index] == 1 or segment.signals & PROTECTED != 0
            rule_index = decoding.rule_indexes[index]
            rule_id = (
                "" if is_kept else "low_score" if rule_index < 0 else RULES[rule_index].rule_id
            )
            decision.scores[block.index] = to_probability(segment.logit)
            is_paragraph = (
                len(block.text) > MIN_DOUBTFUL_LENGTH and not segment.signals & MOSTLY_LINKS
            )
            if not is_kept and is_paragraph and block is segment.block:
                decision.doubts[block.index] = decision.scores[block.index]
        elif (
            is_kept
        ):  # A thematic break or an empty row has no score, and follows the block above it.
            rule_id = ""
        decision.dispositions[block.index] = EXCLUDED if rule_id else KEPT
        decision.rule_ids[block.index] = rule_id
    move_metadata_blocks(decision, segmentation, metadata)
    apply_overrides(decision, snapshot, overrides)
    return decision


def move_metadata_blocks(
    decision: Decision, segmentation: Segmentation, metadata: Metadata
) -> None:
    move_tab_labels(decision, segmentation.snapshot)
    move_blocks(decision, metadata.byline_blocks, "byline")
    for post in segmentation.discussion.posts:
        move_post_header(decision, segmentation, post)
    title = metadata.title
    if title.block is not None:
        decision.assign(
            title.block.index,
            title.block.index + 1,
            KEPT if len(title.remainder) > 0 else MOVED,
            "" if len(title.remainder) > 0 else "title",
        )
