"""Sets each segment's signals: the bits that rules and features read. None of them decides."""

from adapters.publishing import LINK_CARD_CLASS
from browser.lang import RegExp
from dom.builder import FORMULA_PLACEHOLDER
from dom.model import Block, contains_block
from dom.node_types import (
    CODE,
    COLLAPSED,
    HEADING,
    IN_CALLOUT,
    IN_CAPTION,
    IN_DETAILS,
    IN_DIALOG,
    IN_FIGURE,
    IN_ITEM,
    IN_LINK,
    IN_OVERLAY,
    IN_QUOTE,
    PARAGRAPH,
    TABLE,
    TERM,
)
from extraction.control_signals import (
    MAX_LABEL_LENGTH,
    is_control_label,
    is_panel_title,
    is_value_row,
    is_vote_count,
)
from extraction.links import DOCUMENT_FILE, SAME_SITE_LINK, SHARE_URL_LINK, classify_link
from extraction.overlay_signals import get_main_flags, is_pinned_text
from extraction.page_features import PageFeatures
from extraction.phrases import BIOGRAPHY, COMMENTS, RELATED_LINKS, SHARING, SIGNATURE
from extraction.post_signals import mark_posts
from extraction.section_signals import mark_form_panels, mark_sections
from extraction.segment import Segment, is_mostly_links
from extraction.segmentation import Segmentation
from extraction.signal_bits import (
    AFTER_COLON,
    BEFORE_TITLE,
    BELOW_TITLE,
    BOILERPLATE_CLASS,
    BOILERPLATE_PHRASE,
    BOILERPLATE_SECTION,
    CONTROL,
    CORROBORATED,
    DECLARED_TEXT,
    DUPLICATE,
    FORM_PANEL,
    IMAGE_ONLY,
    LONG_TEXT,
    MOSTLY_LINKS,
    NEXT_ARTICLE,
    NOTICE_TERMS,
    OVERLAY,
    POST_SIGNATURE,
    PROSE,
    RICH_CONTENT,
    SHARE_LINK,
    SUPPLEMENT,
    TEASER_CARD,
)
from extraction.title_signals import (
    is_field_line,
    is_lead_image,
    is_link_preview,
    is_plain_line,
    is_subtitle,
)

SYMBOL_NAME = RegExp(r"^[\w.]+(?:::\w|_\w|\()[\w.:()]*(?:$|, )")
RICH_FLAGS = IN_CAPTION | IN_CALLOUT | IN_QUOTE | IN_DETAILS | COLLAPSED
MAX_SHORT_LENGTH = 55
MIN_INTRODUCTION_LENGTH = 25
MIN_PLAIN_PARAGRAPH_LENGTH = 100
DECLARED_PREFIX_LENGTH = 50


def is_mentioned_phrase(segment: Segment) -> bool:
    """In a table, a quotation, a term or a plain list item, a stock phrase is the subject."""
    block = segment.block
    is_plain = block.link_count == 0 and block.control_length == 0
    return segment.container.kind in [TABLE, TERM] or (
        is_plain and block.flags & (IN_QUOTE | IN_ITEM) != 0 and not block.text.endswith(":")
    )


def is_attribution(segmentation: Segmentation, segment: Segment) -> bool:
    """Return whether `segment` is a plain line such as the "author" under a quoted opinion."""
    panel = segment.ancestors.panel
    return (
        segment.ancestors.boilerplate_kind == BIOGRAPHY
        and panel is not None
        and (
            (segment.link_count == 0 and 0 < segment.text_length <= MAX_SHORT_LENGTH)
            or ("quote" in panel.node.classes and segment.text_length > 0)
        )
        and segmentation.prose_lengths[segment.start_block]
        > segmentation.prose_lengths[panel.node.start_block]
    )


def is_embedded_post(segment: Segment) -> bool:
    """A quoted post of a social network has the class names of the sharing buttons."""
    return segment.ancestors.boilerplate_kind == SHARING and segment.block.flags & IN_QUOTE != 0


def is_plain_paragraph(segmentation: Segmentation, segment: Segment) -> bool:
    """Return whether `segment` is a long paragraph that only its own class name speaks against."""
    if segment.container.kind != PARAGRAPH or segment.prose_length < MIN_PLAIN_PARAGRAPH_LENGTH:
        return False
    above = segmentation.ancestors[segment.container.parent.container.container_index]
    return segment.term_count < 2 and not above.boilerplate_kind


def is_embed_code(segmentation: Segmentation, block: Block) -> bool:
    """Recognize a text area that offers this site's link for pasting, and is not explained."""
    host = segmentation.host  # A local file has none.
    if block.container.tag != "textarea" or host == "" or f"{host}/" not in block.text:
        return False
    above = segmentation.snapshot.blocks[max(block.index - 1, 0)]
    is_explained = len(above.text) > MAX_SHORT_LENGTH and contains_block(
        block.container.parent, above.index
    )
    return not (is_explained and block.text.startswith("<script"))


def is_linked_caption(segmentation: Segmentation, block: Block) -> bool:
    """A card may be a figure in a link, with the other page's headline as its caption."""
    is_caption = block.flags & IN_CAPTION != 0 and block.container.flags & IN_LINK != 0
    return is_caption and classify_link(block.link, segmentation.host) == SAME_SITE_LINK


def get_own_signals(segmentation: Segmentation, page: PageFeatures, segment: Segment) -> int:
    block = segment.block
    text = block.text
    kind = segment.container.kind
    signals = PROSE if segment.prose_length > 0 else 0
    if segment.text_length == 0:
        signals |= IMAGE_ONLY
    if segment.link_count > 0:
        signals |= MOSTLY_LINKS if is_mostly_links(segment) else 0
        is_share_link = classify_link(block.link, segmentation.host) == SHARE_URL_LINK
        signals |= SHARE_LINK if is_share_link and len(text) < MAX_LABEL_LENGTH else 0
    if is_embed_code(segmentation, block):
        signals |= CONTROL | FORM_PANEL
    elif (
        kind == CODE
        or (kind == TABLE and not signals & MOSTLY_LINKS)
        or (block.flags & RICH_FLAGS and not is_linked_caption(segmentation, block))
        or (block.container.tag == "figure" and text and is_plain_line(segment))
        or text == FORMULA_PLACEHOLDER
        or (segment.link_count > 0 and text and DOCUMENT_FILE.test(block.link))
        or (block.flags & IN_FIGURE and LINK_CARD_CLASS in block.container.classes)
    ):
        signals |= RICH_CONTENT
    if block.control_length > 0 and is_control_label(segmentation, segment):
        signals |= CONTROL
    if segment.phrase_kind and not is_mentioned_phrase(segment):
        signals |= BOILERPLATE_PHRASE
    if segment.ancestors.boilerplate_kind and not (
        segment.ancestors.boilerplate_kind == SIGNATURE  # Manuals have signatures too.
        or is_embedded_post(segment)
        or is_attribution(segmentation, segment)
        or is_plain_paragraph(segmentation, segment)
    ):
        signals |= BOILERPLATE_CLASS
    if segmentation.occurrence_indexes[block.index] > 0 and kind != CODE and kind != TABLE:
        signals |= DUPLICATE
    if len(text) > MAX_SHORT_LENGTH:
        signals |= LONG_TEXT
    cards = segment.ancestors.card_group
    if cards is not None and cards.count + cards.thumbnail_count > 1:
        signals |= TEASER_CARD
    if block.index < segmentation.title_index:
        signals |= SUPPLEMENT if is_lead_image(segmentation, page, segment) else BEFORE_TITLE
    elif (
        segmentation.title_index >= 0
        and segmentation.prose_lengths[block.index]
        == segmentation.prose_lengths[segmentation.title_index + 1]
    ):
        signals |= BELOW_TITLE
        if is_subtitle(segmentation, segment) or is_link_preview(segmentation, page, segment):
            signals |= SUPPLEMENT
    container = block.container
    is_ingredient = (
        "recipeIngredient" in container.semantics + (container.parent or container).semantics
    )
    if is_ingredient or (
        len(text) > 12
        and not signals & DUPLICATE
        and text[:DECLARED_PREFIX_LENGTH] in page.declared_text
    ):
        signals |= DECLARED_TEXT
    return signals


def count_boilerplate_signals(segment: Segment) -> int:
    """Count the independent kinds of evidence against `segment`."""
    signals = segment.signals
    panel = segment.panel
    count = min(segment.term_count if panel is None else panel.term_count, 4) >> 1
    for mask in [
        BOILERPLATE_PHRASE | BOILERPLATE_SECTION,
        BOILERPLATE_CLASS,
        FORM_PANEL,
        TEASER_CARD,
        OVERLAY,
    ]:
        count += 1 if signals & mask else 0
    return count + 2 if signals & (NEXT_ARTICLE | POST_SIGNATURE) else count


def introduces_next_block(segment: Segment) -> bool:
    own_length = segment.text_length - segment.link_length
    return own_length > MIN_INTRODUCTION_LENGTH and segment.block.text.endswith(":")


def is_symbol_link(segment: Segment) -> bool:
    """A reference's "See also" lists the names of symbols, where an article's has headlines."""
    return SYMBOL_NAME.test(segment.block.text)


def apply_neighbor_signals(
    segmentation: Segmentation, previous: Segment, segment: Segment, signals: int
) -> int:
    """Return `signals` with what `previous` adds, and correct the signals of `previous`."""
    is_link_list = signals & (MOSTLY_LINKS | TEASER_CARD) != 0
    if previous.phrase_kind == RELATED_LINKS and is_link_list and is_symbol_link(segment):
        previous.is_reference_label = True
        previous.phrase_kind = 0
        previous.signals &= ~BOILERPLATE_PHRASE
    continues_list = (
        is_link_list
        and previous.signals & MOSTLY_LINKS != 0
        and previous.path_group is segment.path_group
        and previous.parent_container is segment.parent_container
    )
    if previous.signals & (BOILERPLATE_PHRASE | CONTROL) == BOILERPLATE_PHRASE and (
        (continues_list and previous.phrase_kind != COMMENTS)  # An item may resemble a count.
        or (is_link_list and previous.text_length < MAX_LABEL_LENGTH and previous.link_count == 0)
    ):
        signals |= BOILERPLATE_PHRASE
    elif introduces_next_block(previous) or (continues_list and previous.signals & AFTER_COLON):
        signals |= AFTER_COLON
        if signals & CONTROL and is_value_row(segmentation, previous, segment):
            signals &= ~CONTROL
    if (
        previous.container.kind == HEADING
        and signals & (PROSE | TEASER_CARD | MOSTLY_LINKS) == PROSE
        and segment.term_count == 0
    ):
        previous.signals &= ~BOILERPLATE_PHRASE  # It heads a real section.
    if previous.signals & signals & BELOW_TITLE and previous.path_group is segment.path_group:
        if is_field_line(previous) and is_field_line(segment):
            previous.signals |= SUPPLEMENT
            signals |= SUPPLEMENT
    if previous.signals & CONTROL and is_panel_title(segmentation, previous, segment):
        previous.signals &= ~CONTROL
    if previous.signals & CONTROL and is_vote_count(previous, segment):
        signals |= CONTROL
    return signals


def count_end_markers(segmentation: Segmentation, previous: Segment, segment: Segment) -> None:
    """Measure what separates `segment` from the first prose under the title."""
    prose = segmentation.prose_lengths
    if prose[segment.start_block] > prose[segmentation.title_index + 1]:
        is_marker = previous.phrase_kind in [RELATED_LINKS, SHARING, COMMENTS]
        segment.end_marker_count = previous.end_marker_count + (1 if is_marker else 0)
        counts = segmentation.text_counts
        added_count = counts[segment.start_block] - counts[previous.start_block]
        segment.gap_length = 0 if previous.prose_length else previous.gap_length + added_count
        segment.max_gap_length = max(previous.max_gap_length, segment.gap_length)


def set_signals(segmentation: Segmentation, page: PageFeatures) -> None:
    main_flags = get_main_flags(segmentation, page)
    fields = segmentation.snapshot.text_fields[:]
    previous: Segment | None = None
    for segment in segmentation.segments:
        signals = get_own_signals(segmentation, page, segment)
        if signals & FORM_PANEL:
            fields.append(segment.parent_container)
        overlay_flags = segment.block.flags & ~main_flags & (IN_DIALOG | IN_OVERLAY)
        if overlay_flags and not is_pinned_text(segmentation, page, segment):
            signals |= OVERLAY
        elif overlay_flags and signals & PROSE:
            signals = signals & ~BEFORE_TITLE | SUPPLEMENT
        if previous is not None:
            signals = apply_neighbor_signals(segmentation, previous, segment, signals)
            count_end_markers(segmentation, previous, segment)
        segment.signals = signals
        previous = segment
    mark_form_panels(segmentation, fields)
    mark_sections(segmentation, page)
    if len(segmentation.discussion.posts) > 0:
        mark_posts(segmentation)
    for segment in segmentation.segments:
        segment.signals |= NOTICE_TERMS if (segment.panel or segment).term_count > 1 else 0
        segment.signals |= CORROBORATED if count_boilerplate_signals(segment) > 1 else 0
