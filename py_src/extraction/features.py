"""A segment's features for the first set of trees. Training reads them from the compiled code."""

from browser.lang import parseInt
from dom.model import Node, contains_block
from dom.node_types import (
    CONTAINER,
    HEADING,
    IN_BOLD,
    IN_ITEM,
    IN_MAIN,
    ITALIC,
    TEXT,
)
from extraction.ancestors import NO_GROUP, Panel
from extraction.links import classify_link
from extraction.page_features import PageFeatures
from extraction.segment_words import MAX_NOTICE_LENGTH
from extraction.segmentation import Segmentation
from extraction.signal_bits import (
    AFTER_COLON,
    BOILERPLATE_PHRASE,
    BOILERPLATE_SECTION,
    DECLARED_TEXT,
    FORM_PANEL,
    OUTSIDE_POSTS,
    OVERLAY,
    POST_BODY,
    POST_PROFILE,
    RICH_CONTENT,
    SUPPLEMENT,
)
from extraction.signals import count_boilerplate_signals
from text.words import SENTENCE_ENDS

ABSENT = -9999
INHERITED_PHRASE = 11  # Follows the kinds of extraction/phrases.py.
MAX_FIELD_NAME_LENGTH = 40  # As in "Address: 5 Mill Lane".
DATE_WINDOW = 5  # In blocks.
NO_TEXT = 0
ELLIPSIS_END = 1
OPEN_END = 2
COLON_END = 3
OTHER_SENTENCE_END = 4
PERIOD_END = 5
NOTE_START = 0
OTHER_START = 1
CAPITALS_START = 2
LOWER_CASE_START = 3
CAPITAL_START = 4
QUOTATION_START = 5


def compare_position(block_index: int, node: Node) -> int:
    return -1 if block_index < node.start_block else 0 if block_index < node.end_block else 1


def is_beside(column: Node | None, block_index: int) -> bool:
    """Return whether a sibling of `column` has the block at `block_index`."""
    return (
        column is not None
        and contains_block(column.parent, block_index)
        and not contains_block(column, block_index)
    )


def classify_last_character(text: str) -> int:
    last = text[-1:]
    if last == "." or last == "。":
        return ELLIPSIS_END if text.endswith("..") else PERIOD_END
    if last == "":
        return NO_TEXT
    if last == "…":
        return ELLIPSIS_END
    if last == ":":
        return COLON_END
    return OTHER_SENTENCE_END if last in SENTENCE_ENDS else OPEN_END


def classify_first_character(text: str) -> int:
    first = text[:1]
    if first.lower() != first:
        second = text[1:3]
        return CAPITALS_START if second.upper() == second != second.lower() else CAPITAL_START
    if first.upper() != first:
        return LOWER_CASE_START
    return QUOTATION_START if first in '"“«„—–-' else NOTE_START if first in "([©*" else OTHER_START


def compute_features(segmentation: Segmentation, page: PageFeatures, index: int) -> list[float]:
    segments = segmentation.segments
    segment = segments[index]
    previous = segments[index - 1 if index > 0 else index]
    following = segments[index + 1 if index + 1 < len(segments) else index]
    block = segment.block
    container = segment.container
    ancestors = segment.ancestors
    group = segment.path_group
    parent_group = segment.parent_path_group
    main_group = page.main_path_group
    signals = segment.signals
    flags = block.flags
    text = block.text
    counts = segmentation.text_counts
    lengths = segmentation.text_lengths
    prose = segmentation.prose_lengths
    links = segmentation.link_lengths
    dates = segmentation.date_counts
    total_prose = segmentation.total_prose_length
    start = segment.start_block
    title = max(segmentation.title_index, 0)
    parent = segment.parent_container
    parent_length = lengths[parent.end_block] - lengths[parent.start_block] + 1
    grandparent = segmentation.find_larger_ancestor(parent, parent_length - 1)
    grandparent_length = lengths[grandparent.end_block] - lengths[grandparent.start_block] + 1
    heading = segment.heading
    cards = ancestors.card_group or NO_GROUP
    panel = ancestors.panel or Panel(container)
    panel_start = panel.node.start_block
    panel_end = panel.node.end_block
    last_block = segmentation.snapshot.blocks[panel_end - 1]
    leaf = segmentation.snapshot.nodes[block.start]
    inline = leaf.parent if leaf.kind == TEXT else leaf
    lead = segmentation.lead or block
    lead_ancestors = segmentation.ancestors[lead.container.container_index]
    shared_depth = ancestors.depth - ancestors.title_distance
    return [
        # The segment itself.
        segment.text_length,
        segment.text_length - segment.link_length,
        100 * segment.link_length / (segment.text_length + 1),
        classify_link(block.link, segmentation.host),
        100 * block.bold_length / (len(text) + 1)
        + (200 if inline.kind == ITALIC else 0) * (0 if flags & IN_BOLD else 1),
        100 * block.control_length / (len(text) + 1),
        classify_last_character(text),
        classify_first_character(text),
        segment.number_share,
        segment.title_word_share,
        1000 * segment.lead_word_count / (min(len(text), MAX_NOTICE_LENGTH) + 20),
        1 if "?" in text or "!" in text else 0,
        len(block.link),
        text[:MAX_FIELD_NAME_LENGTH].find(":"),
        segment.word_weight,
        segment.notice_weight,
        segment.phrase_kind or (INHERITED_PHRASE if signals & BOILERPLATE_PHRASE else 0),
        segmentation.duplicate_counts.get(text) or 0,
        container.kind - CONTAINER,
        (parseInt(container.tag[1:]) or 2) if container.kind == HEADING else 0,
        signals & RICH_CONTENT,
        signals & DECLARED_TEXT,
        1 if signals & SUPPLEMENT else 0,
        1 if signals & AFTER_COLON else 0,
        signals & (FORM_PANEL | OVERLAY),
        1
        if signals & POST_BODY
        else -2
        if signals & POST_PROFILE
        else -1
        if signals & OUTSIDE_POSTS
        else 0,
        count_boilerplate_signals(segment),
        segment.term_count,
        # Its section and its panel.
        1 if signals & BOILERPLATE_SECTION else 0,
        0 if heading is None else heading.word_weight,
        0 if heading is None else heading.text_length,
        -1 if heading is None else heading.ancestors.depth - ancestors.depth + 5,
        panel.group.count,
        panel.term_count,
        panel.word_weight,
        panel.notice_weight,
        panel.segment_count,
        lengths[panel_end] - lengths[panel_start],
        100
        * (links[panel_end] - links[panel_start])
        / (lengths[panel_end] - lengths[panel_start] + 1),
        segmentation.image_counts[panel_end] - segmentation.image_counts[panel_start],
        segmentation.control_counts[panel_end] - segmentation.control_counts[panel_start],
        100 * last_block.link_length / (len(last_block.text) + 1),
        # The containers around it.
        1 if flags & IN_ITEM else 0,
        -1 if is_beside(ancestors.narrow_column, lead.index) else 1 if flags & IN_MAIN else 0,
        # Their class names.
        ancestors.min_class_weight,
        ancestors.max_class_weight,
        ancestors.decayed_class_weight,
        ancestors.small_class_weight_sum,
        ancestors.depth - segmentation.ancestors[page.prose_root.container_index].depth,
        # Segments with the same DOM path.
        100 * group.prose_length / total_prose,
        group.count,
        group.text_length / group.count,
        100 * parent_group.prose_length / total_prose,
        parent_group.count,
        parent_group.text_length / parent_group.count,
        100 * parent_group.link_length / (parent_group.text_length + 1),
        100 * (dates[group.end_block] - dates[max(group.start_block, 0)]) / group.count,
        # Its position on the page.
        counts[start] - counts[title] if segmentation.title_index >= 0 else ABSENT,
        (prose[start] - prose[title]) / 10,
        (links[start] - links[title]) / 10,
        segmentation.heading_counts[start] - segmentation.heading_counts[title],
        dates[start] - dates[title],
        ancestors.depth - page.title_depth,
        segment.end_marker_count,
        segment.max_gap_length,
        ancestors.title_distance,
        100 * ancestors.shared_prose_length / total_prose,
        100 * prose[start] / total_prose,
        100 * (total_prose - prose[segment.end_block]) / total_prose,
        compare_position(start, page.prose_root),
        counts[len(counts) - 1] - counts[segment.end_block],
        # How it relates to the first prose under the title.
        shared_depth - page.lead_depth,
        shared_depth - page.main_depth,
        (1 if ancestors.path == lead_ancestors.path else 0)
        + (1 if ancestors.tag_path == lead_ancestors.tag_path else 0),
        ancestors.depth - lead_ancestors.depth,
        # Its surroundings.
        counts[parent.end_block] - counts[parent.start_block],
        counts[parent.end_block] - counts[segment.end_block],
        dates[parent.end_block] - dates[parent.start_block],
        parent_length / 10,
        100 * (links[parent.end_block] - links[parent.start_block]) / parent_length,
        100 * (prose[parent.end_block] - prose[parent.start_block]) / total_prose,
        100 * (lengths[start] - lengths[parent.start_block]) / parent_length,
        segmentation.image_counts[parent.end_block] - segmentation.image_counts[parent.start_block],
        grandparent_length / 10,
        100 * (links[grandparent.end_block] - links[grandparent.start_block]) / grandparent_length,
        100 * (prose[grandparent.end_block] - prose[grandparent.start_block]) / total_prose,
        dates[min(start + DATE_WINDOW, len(dates) - 1)] - dates[max(start - DATE_WINDOW, 0)],
        (previous.link_length + following.link_length)
        * 100
        / (previous.text_length + following.text_length + 1),
        previous.text_length,
        previous.word_weight,
        previous.text_length - previous.link_length,
        following.word_weight,
        following.notice_weight,
        following.text_length - following.link_length - following.block.control_length,
        # The likeliest body of the article, and what else is on the page.
        cards.count,
        (prose[cards.start_block] - prose[title]) / 10 if cards.count else ABSENT,
        0 if ancestors.article is None else 1 if ancestors.article is page.title_article else 2,
        ABSENT
        if parent_group.start_block < 0
        else counts[parent_group.start_block] - counts[title],
        counts[start] - counts[main_group.end_block],
        counts[start] - counts[max(main_group.start_block, 0)],
        100 * main_group.prose_length / total_prose,
        # The page.
        total_prose / 10,
        page.link_share,
        page.price_count,
        page.article_evidence,
        page.thread_evidence,
        len(segmentation.discussion.posts),
        len(page.url_path),
        1 if page.is_manual else 0,
    ]
