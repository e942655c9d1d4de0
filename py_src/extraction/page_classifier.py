"""Decides that a product listing, a feed, an index or a page of search results has no article."""

from browser.lang import Float32Array, RegExp
from dom.model import Block, Node, get_block_end
from dom.node_types import (
    BREAK,
    CODE,
    HEADING,
    IN_ASIDE,
    IN_FOOTER,
    IN_HEADER,
    IN_NAV,
    PARAGRAPH,
    TABLE,
)
from extraction.ancestors import GroupStats
from extraction.decision import KEPT, Decision
from extraction.links import SAME_SITE_LINK, classify_link
from extraction.model import predict_logit, to_probability
from extraction.page_features import PageFeatures
from extraction.scoring import NO_EARLY_EXIT
from extraction.segment import Segment, add_to_group
from extraction.segmentation import Segmentation
from extraction.signal_bits import (
    CONTROL,
    DECLARED_TEXT,
    FORM_PANEL,
    MOSTLY_LINKS,
    NOTICE_TERMS,
    TEASER_CARD,
)
from metadata.fields import Metadata
from text.words import ends_sentence

LISTING_URL = RegExp(
    r"/(?:search|categor(?:y|ies)|catalog|collections?|tags?|shop|archives?|page/\d+)(?:[/?.]|$)"
    r"|viewforum|forumdisplay|[?&](?:s|q|query|search|text)="
)
SEARCH_URL = RegExp(r"/search(?:/|\.\w+)?\?(?:.*&)?(?:q|query|text)=")
INDEX_URL = RegExp(r"^/(?:\w\w/)?(?:(?:index|home|blog|news)(?:\.\w+|/)?)?$")
ERROR_TITLE = RegExp(
    r"^(?:(?:error|ошибка)? ?(?:40[34]|50[023])\W*)?(?:(?:page |страница )?(?:not found|не найдена)"
    r"|just a moment|access denied|attention required|forbidden|доступ запрещ[её]н"
    r"|seite nicht gefunden)?"
    r"(?<=.)[.!…]*(?:$| [-|–—] )",
    "i",
)
# The page is about the error.
ERROR_TOPIC_URL = RegExp(r"40[34]|50[023]|error|not-?found|\w/[^?]+/[^?]*(?:denied|forbidden)")
NUMERIC_ID = RegExp(r"\d{4}")
LANDMARKS = IN_NAV | IN_ASIDE | IN_FOOTER | IN_HEADER
LONG_PARAGRAPH_LENGTH = 200
MAX_ERROR_PAGE_LENGTH = 400
MAX_IMAGE_PAGE_LENGTH = 120
MIN_REFERENCE_LENGTH = 12_000
MAX_VERSE_OFFSET = 4  # In blocks from the title.
MIN_VERSE_LINES = 4
MAX_VERSE_LINE_LENGTH = 60
THREAD_LOGIT = -3
SHORT_WORK_LOGIT = -3.5
REFERENCE_LOGIT = -0.8
EMPTY_SEARCH_LOGIT = 3
ERROR_PAGE_LOGIT = 4


def find_largest_card_group(segmentation: Segmentation) -> GroupStats:
    largest = GroupStats()
    for group in segmentation.card_groups.values():
        is_in_body = not segmentation.snapshot.blocks[group.start_block].flags & (
            IN_NAV | IN_ASIDE | IN_FOOTER
        )
        if is_in_body and group.count > 2 and group.text_length > largest.text_length:
            largest = group
    return largest


def compute_classifier_features(
    segmentation: Segmentation, page: PageFeatures, decision: Decision, metadata: Metadata
) -> list[float]:
    kept = GroupStats()
    body = GroupStats()
    max_prose = long_prose = paragraph_prose = rich_length = sentence_length = card_length = 0
    heading_count = linked_heading_count = kept_linked_heading_count = truncated_count = 0
    control_count = run_length = max_run_length = own_article_length = 0
    leading_prose = 0  # Kept before the first headline that links to another page.
    notice_length = declared_length = dated_count = 0
    first_prose: Segment | None = None
    parent: Node | None = None
    for segment in segmentation.segments:
        text = segment.block.text
        kind = segment.container.kind
        signals = segment.signals
        is_headline = (
            kind == HEADING
            and signals & MOSTLY_LINKS != 0
            and classify_link(segment.block.link, segmentation.host) == SAME_SITE_LINK
        )
        if not segment.block.flags & (LANDMARKS if kind != HEADING else LANDMARKS & ~IN_HEADER):
            add_to_group(body, segment)
            linked_heading_count += 1 if is_headline else 0
            truncated_count += 1 if text.endswith("…") or text.endswith("...") else 0
            control_count += 1 if signals & CONTROL else 0
        if decision.dispositions[segment.start_block] == KEPT:
            length = segment.text_length
            prose = segment.prose_length
            add_to_group(kept, segment)
            kept.weighted_score += to_probability(segment.logit) * length
            kept.image_count += segment.block.image_count
            max_prose = max(max_prose, prose)
            long_prose += prose if prose > LONG_PARAGRAPH_LENGTH else 0
            paragraph_prose += prose if kind == PARAGRAPH else 0
            rich_length += length if kind == CODE or kind == TABLE else 0
            sentence_length += length if ends_sentence(text) and not signals & TEASER_CARD else 0
            card_length += length if signals & TEASER_CARD else 0
            notice_length += length if signals & (NOTICE_TERMS | FORM_PANEL | CONTROL) else 0
            declared_length += length if signals & DECLARED_TEXT else 0
            dated_count += (
                segmentation.date_counts[segment.end_block]
                - segmentation.date_counts[segment.start_block]
            )
            first_prose = first_prose or (segment if prose else None)
            heading_count += 1 if kind == HEADING else 0
            kept_linked_heading_count += 1 if is_headline else 0
            leading_prose += prose if linked_heading_count == 0 and card_length == 0 else 0
            is_own = (
                page.title_article is not None and segment.ancestors.article is page.title_article
            )
            own_article_length += length if is_own else 0
            run_length = run_length + prose if segment.parent_container is parent else prose
            parent = segment.parent_container
            max_run_length = max(max_run_length, run_length)
    kept_length = kept.text_length + 1
    cards = find_largest_card_group(segmentation)
    path = page.url_path
    query = page.url_query
    return [
        (kept.text_length - kept.link_length) / 10,
        100 * kept.link_length / kept_length,
        100 * kept.prose_length / kept_length,
        100 * kept.weighted_score / kept_length,
        kept_length / (kept.count + 1),
        100 * kept_length / (body.text_length + 1),
        10_000 * kept.image_count / kept_length,
        max_prose,
        100 * long_prose / kept_length,
        100 * paragraph_prose / kept_length,
        100 * max_run_length / kept_length,
        max_run_length / 10,
        100 * heading_count / (kept.count + 1),
        100 * kept_linked_heading_count / (heading_count + 1),
        100 * rich_length / kept_length,
        100 * sentence_length / kept_length,
        100 * card_length / kept_length,
        100 * leading_prose / kept_length,
        100 * own_article_length / kept_length,
        100 * body.link_length / (body.text_length + 1),
        100 * body.prose_length / (body.text_length + 1),
        1000 * linked_heading_count / (body.count + 1),
        1000 * truncated_count / (body.count + 1),
        1000 * control_count / (body.count + 1),
        1000 * page.price_count / (body.count + 1),
        cards.count,
        100 * cards.text_length / (body.text_length + 1),
        100 * cards.text_length / kept_length,
        (segmentation.total_prose_length - cards.prose_length) / 10,
        100 * page.max_parent_group_prose / segmentation.total_prose_length,
        0
        if segmentation.title_index < 0
        else len(segmentation.snapshot.blocks[segmentation.title_index].text),
        page.article_evidence,
        1 if page.is_declared_product else 0,
        1 if page.is_declared_listing else 0,
        1 if page.is_manual else 0,
        page.thread_evidence,
        len(segmentation.discussion.posts),
        len(path),
        len(path.split("-")),
        1 if LISTING_URL.test(path + query) else 0,
        1 if INDEX_URL.test(path + query) else 0,
        len(path.split("/")),
        1 if NUMERIC_ID.test(path) else 0,
        (1 if metadata.published else 0) + (2 if metadata.author else 0),
        len(metadata.byline_blocks),
        100 * notice_length / kept_length,
        declared_length,
        100 * dated_count / (kept.count + 1),
        -1 if first_prose is None else 100 * to_probability(first_prose.logit),
        -1 if first_prose is None else first_prose.start_block - segmentation.title_index,
    ]


def is_single_image_page(segmentation: Segmentation) -> bool:
    """A comic or a photo post has a headline, one image and hardly any text."""
    end = len(segmentation.snapshot.blocks)
    start = segmentation.title_index
    return (
        start >= 0
        and segmentation.image_counts[end] - segmentation.image_counts[start] == 1
        and segmentation.text_lengths[end] - segmentation.text_lengths[start]
        < MAX_IMAGE_PAGE_LENGTH
    )


def opens_with_verse(segmentation: Segmentation) -> bool:
    """Return whether short unlinked lines, as of a stanza, directly follow the title."""
    lead = segmentation.lead
    title_index = segmentation.title_index
    if lead is None or lead.link_count > 0 or title_index < max(0, lead.index - MAX_VERSE_OFFSET):
        return False
    snapshot = segmentation.snapshot
    nodes = snapshot.nodes[lead.start : get_block_end(snapshot, lead)]
    line_count = 1 + len([node for node in nodes if node.kind == BREAK])
    return line_count >= MIN_VERSE_LINES and len(lead.text) < MAX_VERSE_LINE_LENGTH * line_count


def is_table_page(segmentation: Segmentation) -> bool:
    """Return whether a table with no links, such as a timetable, directly follows the title."""
    block: Block | None = segmentation.snapshot.blocks[segmentation.title_index + 1]
    table = None if block is None or segmentation.title_index < 0 else block.table
    links = segmentation.link_lengths
    return table is not None and links[table.end_block] == links[table.start_block]


def compute_no_article_prior(segmentation: Segmentation, page: PageFeatures) -> float:
    """Add the evidence of pages that are too rare in the training data for the trees to learn."""
    discussion = segmentation.discussion
    if len(discussion.posts) > 1 and (page.thread_evidence > 0 or discussion.is_chat):
        return THREAD_LOGIT
    is_short = page.main_path_group.prose_length < MAX_ERROR_PAGE_LENGTH
    if is_short and not page.is_manual and SEARCH_URL.test(segmentation.snapshot.url):
        return EMPTY_SEARCH_LOGIT
    if (
        is_single_image_page(segmentation)
        or opens_with_verse(segmentation)
        or is_table_page(segmentation)
    ):
        return SHORT_WORK_LOGIT
    is_error = is_short and ERROR_TITLE.test(page.document_title)
    if is_error and not ERROR_TOPIC_URL.test(segmentation.snapshot.url):
        return ERROR_PAGE_LOGIT
    # A reference page has as many links as an index, and refusing it is the worse error.
    is_long = page.max_parent_group_prose > MIN_REFERENCE_LENGTH
    return REFERENCE_LOGIT if page.is_manual or is_long else 0


def get_no_article_reason(
    segmentation: Segmentation, page: PageFeatures, decision: Decision, metadata: Metadata
) -> str:
    """Return "" if the page has an article."""
    features = Float32Array(compute_classifier_features(segmentation, page, decision, metadata))
    prior = compute_no_article_prior(segmentation, page)
    logit = prior + predict_logit(segmentation.model.page_trees, features, 0, NO_EARLY_EXIT)
    if logit <= segmentation.model.no_article_logit:
        return ""
    return "it looks like an error page" if prior == ERROR_PAGE_LOGIT else "it looks like a listing"
