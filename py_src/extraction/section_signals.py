"""Sets the signals that span several segments: a form's panel, a section, another article."""

from browser.lang import RegExp
from dom.model import Block, Node, contains_block, count_blocks
from dom.node_types import (
    CELL,
    CODE,
    HEADING,
    IN_ASIDE,
    IN_MAIN,
    IN_NAV,
    PARAGRAPH,
)
from extraction.links import SAME_PAGE_LINK, classify_link
from extraction.page_features import PageFeatures
from extraction.segment import Segment
from extraction.segmentation import Segmentation
from extraction.signal_bits import (
    BEFORE_TITLE,
    BOILERPLATE_CLASS,
    BOILERPLATE_SECTION,
    CONTROL,
    FORM_PANEL,
    IMAGE_ONLY,
    NEXT_ARTICLE,
    SHARE_LINK,
    SUPPLEMENT,
    TEASER_CARD,
)
from interop.lang import has_any

NUMBERED_HEADING = RegExp(r"^\d|\d\W?$")
MAX_HEADING_LENGTH = 28
MAX_PANEL_LENGTH = 500
MAX_PANEL_BLOCKS = 9
MIN_NEWS_HEADLINE_WORDS = 4
MIN_BODY_BLOCKS = 5


def find_segment_at(segments: list[Segment], block_index: int) -> int:
    """Return the index of the first segment that starts at or after `block_index`."""
    low = 0
    high = len(segments)
    while low < high:
        middle = (low + high) >> 1
        if segments[middle].start_block < block_index:
            low = middle + 1
        else:
            high = middle
    return low


def mark_range(segments: list[Segment], start_block: int, end_block: int, signal: int) -> None:
    for index in range(
        find_segment_at(segments, start_block), find_segment_at(segments, end_block)
    ):
        segments[index].signals |= signal


def is_exercise(segmentation: Segmentation, panel: Node) -> bool:
    """A worksheet has a series of similar panels, each with a question of its own."""
    features = segmentation.ancestors[panel.container_index]
    opening: Block | None = segmentation.snapshot.blocks[panel.start_block]
    return (
        features.panel is not None
        and features.panel.node is panel
        and features.panel.group.count > 2
        and opening is not None
        and segmentation.duplicate_counts.get(opening.text) == 1
        and panel.start_block > segmentation.title_index
        and opening.link_count + opening.control_length == 0
        and (opening.container.kind != HEADING or NUMBERED_HEADING.test(opening.text))
    )


def is_example(segmentation: Segmentation, panel: Node) -> bool:
    """A manual shows a live field beside its source code."""
    return has_any(
        segmentation.snapshot.blocks[panel.start_block : panel.end_block],
        lambda block: block.container.kind == CODE and block.container.tag != "textarea",
    )


def mark_form_panels(segmentation: Segmentation, fields: list[Node]) -> None:
    for field in fields:
        panel = segmentation.find_larger_ancestor(field.container, 30)
        is_small = (
            segmentation.get_text_length(panel) < MAX_PANEL_LENGTH
            and count_blocks(panel) < MAX_PANEL_BLOCKS
        )
        is_in_text = field.container.kind in [PARAGRAPH, CELL] or contains_block(
            panel, segmentation.title_index
        )
        # Some boards wrap the whole thread in the form that deletes a post.
        is_page_body = (
            count_blocks(panel) > MIN_BODY_BLOCKS
            and 2 * segmentation.get_prose_length(panel) > segmentation.total_prose_length
        )
        if is_small and not (
            is_in_text
            or is_page_body
            or is_example(segmentation, panel)
            or is_exercise(segmentation, panel)
        ):
            mark_range(segmentation.segments, panel.start_block, panel.end_block, FORM_PANEL)


def is_next_headline(segmentation: Segmentation, page: PageFeatures, segment: Segment) -> bool:
    """Endless scrolling appends articles that have the markup of the first."""
    title: Block | None = segmentation.snapshot.blocks[segmentation.title_index]
    if title is None or segment.start_block <= title.index or segment.container.kind != HEADING:
        return False
    date_count = segmentation.date_counts[len(segmentation.snapshot.blocks)]
    # The chapters of a manual have one markup too, but shorter headings and no dates.
    is_dated = page.article_evidence + len(segmentation.snapshot.times) + date_count > 0
    is_news = is_dated or len(segment.block.text.split(" ")) >= MIN_NEWS_HEADLINE_WORDS
    article = segment.ancestors.article
    if page.title_article is not None and article is not None:
        is_linked = classify_link(segment.block.link, segmentation.host) > SAME_PAGE_LINK
        is_same_markup = is_linked or (segment.container.tag == title.container.tag and is_news)
        is_first = segment.start_block < article.start_block + 3
        # A theme may give the banner above <main> an <article> of its own.
        is_main = article.flags & ~page.title_article.flags & IN_MAIN != 0
        is_after = article.index >= page.title_article.end
        return is_after and is_first and is_same_markup and not is_main
    own = segmentation.ancestors[title.container.container_index]
    return (
        is_news
        and title.container.tag == "h1"
        and segment.ancestors.path == own.path
        and segment.container.parent is not title.container.parent
        and segment.container.classes + segment.container.parent.classes != ""
        and segment.container.parent.tag != "section"
    )


def find_own_section(node: Node, title_index: int) -> Node:
    while not contains_block(node.parent, title_index):
        node = node.parent
    return node


def is_panel_label(segment: Segment) -> bool:
    """Return whether a stock phrase opens a box, as its heading."""
    return (
        segment.phrase_kind != 0
        and segment.link_count == 0
        and segment.text_length < 40
        and segment.parent_container.start_block == segment.start_block
    )


def continues_references(label: Segment, first_entry: Segment, segment: Segment) -> bool:
    """The entries under `label` have the tag of the first, and end with its parent."""
    return (
        segment.start_block < label.parent_container.end_block
        and segment.container.kind != HEADING
        and segment.container.tag == first_entry.container.tag
        and not segment.phrase_kind
        and not segment.signals & (CONTROL | SHARE_LINK | IMAGE_ONLY)
    )


def mark_references(segmentation: Segmentation, index: int) -> None:
    """Mark the label at `index` and its entries. A block may hold both."""
    segments = segmentation.segments
    label = segments[index]
    if label.signals & BEFORE_TITLE or label.block.flags & (IN_NAV | IN_ASIDE):
        return
    end = index + 1
    if label.text_length < MAX_HEADING_LENGTH:
        if label.link_length > 0 and label.container.kind != HEADING:
            return
        while end < len(segments) and continues_references(
            label, segments[index + 1], segments[end]
        ):
            end += 1
        if end == index + 1:
            return
    for segment in segments[index:end]:
        segment.signals = (segment.signals | SUPPLEMENT) & ~BOILERPLATE_CLASS


def mark_sections(segmentation: Segmentation, page: PageFeatures) -> None:
    """A heading's section ends with its parent, or at the next heading that is its sibling."""
    headings: list[Segment] = []
    next_article_end = 0
    for index in range(len(segmentation.segments)):
        segment = segmentation.segments[index]
        if segment.is_reference_label and not segment.signals & SUPPLEMENT:
            mark_references(segmentation, index)
        while len(headings) > 0 and headings[-1].parent_container.end_block <= segment.start_block:
            headings.pop()
        if segment.container.kind == HEADING or is_panel_label(segment):
            if len(headings) > 0 and headings[-1].parent_container is segment.parent_container:
                headings.pop()
            if segment.start_block != segmentation.title_index:
                headings.append(segment)
        segment.heading = headings[len(headings) - 1]
        outer = (
            headings[len(headings) - 2]
            if segment.heading is segment or segment.signals & TEASER_CARD
            else None
        )
        panel = segment.ancestors.panel
        has_phrase = (segment.heading is not None and segment.heading.phrase_kind) or (
            outer is not None and outer.phrase_kind
        )
        if has_phrase or (panel is not None and panel.phrase_kind and panel.segment_count > 1):
            segment.signals |= BOILERPLATE_SECTION
        if segment.start_block >= next_article_end and is_next_headline(
            segmentation, page, segment
        ):
            next_article_end = (
                segment.ancestors.article
                or find_own_section(segment.container, segmentation.title_index)
            ).end_block
        if segment.start_block < next_article_end:
            segment.signals |= NEXT_ARTICLE
