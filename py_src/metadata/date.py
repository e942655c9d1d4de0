"""The date of publication: what the page declares for machines, or what it shows by the title."""

from browser.lang import Date, RegExp
from dom.access import get_node_attribute
from dom.model import Block, Snapshot, count_blocks, get_node_text
from dom.node_types import HEADING, IN_ASIDE, IN_ITEM, IN_NAV, TIME
from dom.structured_data import StructuredData, get_meta, get_strings, get_types
from interop.lang import find_all, find_first
from metadata.byline import BylineCandidate
from metadata.names import find_label_end
from text.dates import HAS_YEAR, parse_date
from text.words import LETTERS, has_token

META_NAMES = (
    "article:published_time datepublished og:article:published_time og:published_time"
    " article:published citation_publication_date citation_date parsely-pub-date sailthru.date"
    " pubdate publishdate publish-date publish_date published_time published published_at"
    " publication_date dc.date.issued dcterms.issued dcterms.created dc.date.created"
    " dc.date dcterms.date date datecreated"
)
OTHER_TYPES = "WebSite Organization Person Comment ImageObject Product Answer"
UPDATE_LABEL = RegExp(
    "updat|modif|edited|revis|reviewed|обновл|измен[её]н|отредактир|aktualis|geändert|à jour"
    "|actualiz|atualiz"
)
PUBLICATION_LABEL = RegExp(
    r"publi(?!c(?:ly)?\b)|posted|submitted|created|опублик|публикац|veröffentlicht|erstellt"
    "|written by (?:(?!updat)[^—|·]){1,40} on "
)
OTHER_DATE_LABEL = RegExp(
    "joined|since|регистр|сегодня|today|^(?:when|starts|когда|начало|wann) ?:|deadline|проведения"
    "|^(?:received|accepted|поступила|принята)(?!.*(?:publish|опублик))"
)
# It is about the page, and not about a survey that was published. It has whole verb forms, since
# the labels' stems also open sentences such as "Publishers met on 5 May 2024."
DATED_SENTENCE = RegExp(
    r"^(?:(?:this \w+|page|post|article|статья|материал|запись|страница)(?: was)? )?"
    "(?:first |last |originally |zuletzt )?(?:p(?:ost|ublish)ed|updated|submitted|created|modified"
    "|edited|revised|written|опубликован|обновл[её]н[аоы]? |veröffentlicht"
    "|aktualisiert|publié|publicado)"
)
LETTER_WORD = RegExp(f"[{LETTERS}]+", "g")
DATELINE_TOKENS = "date time published pubdate posted meta byline dateline timestamp"
URL_DATE = RegExp(r"[/_-]((?:19|20)\d\d[/-]\d\d?[/-]\d\d?)[/_.-]")
MAX_LABEL_OFFSET = 12
MAX_DATELINE_WORDS = 17
MAX_BARE_DATE_WORDS = 6
MAX_RELATIVE_DATE_LENGTH = 80
UNSET_DATE = "1970-01-01"  # A timestamp of zero.
DAY_MS = 86_400_000


class DateCandidate:
    """A date that the reader sees."""

    def __init__(self, date: str, is_update: bool, is_labelled: bool) -> None:
        self.date = date
        self.is_update = is_update
        self.is_labelled = is_labelled  # By a word such as "Published".
        self.is_in_phrase = False  # It may be the date of an event that a standfirst names.


def find_declared_date(data: StructuredData) -> str:
    page_date = ""
    for json_ld in data.json_ld_objects:
        value = "".join(get_strings(json_ld["datePublished"] or json_ld["dateCreated"])[:1])
        types = get_types(json_ld) if value else ""
        if value and not has_token(types.split(" "), OTHER_TYPES):
            date = parse_date(value, data.language)
            if date and "Page" not in types and "Video" not in types:
                return date
            page_date = page_date or date
    for name in META_NAMES.split(" "):
        date = parse_date(get_meta(data, name), data.language) if data.metas.has(name) else ""
        if date:
            return date
    return page_date


def find_label(lower_text: str, label: RegExp) -> int:
    found = label.exec(lower_text)
    return -1 if found is None else found.index


def starts_with_date_label(lower_text: str) -> bool:
    opening = lower_text[: 2 * MAX_LABEL_OFFSET]
    offset = max(find_label(opening, PUBLICATION_LABEL), find_label(opening, UPDATE_LABEL))
    return 0 <= offset < MAX_LABEL_OFFSET


def is_dateline(byline: BylineCandidate) -> bool:
    """A date inside a sentence or a heading belongs to the story."""
    text = byline.text
    words = text.split(" ")
    # "2024 г." and "9 a.m." end in a full stop too.
    ends_in_word = len(words[-1]) > 5 and text[-2] not in "0123456789"
    is_long = len(text) > 45 and not (text.endswith(" г.") and len(byline.elements) > 2)
    is_sentence = text.endswith(".") and (is_long or ends_in_word)
    is_short = (
        len(text) <= 40
        if byline.block.container.kind == HEADING
        else not is_sentence and len(words) <= MAX_DATELINE_WORDS
    )
    return (
        is_short
        or (
            DATED_SENTENCE.test(text.lower())
            if is_sentence
            else starts_with_date_label(text.lower())
        )
        or has_token(byline.get_tokens(), DATELINE_TOKENS)
    )


def read_visible_date(snapshot: Snapshot, language: str, block: Block) -> DateCandidate | None:
    has_year = HAS_YEAR.test(block.text)
    if not has_year and len(block.text) > MAX_RELATIVE_DATE_LENGTH:
        return None
    byline = BylineCandidate(snapshot, block)
    times = [node for node in byline.elements if node.kind == TIME or node.tag == "abbr"]
    if not (has_year or len(times) > 0) or not is_dateline(byline):
        return None
    published = find_first(
        times, lambda node: "published" in (node.classes + node.semantics).lower()
    )
    if published is not None and len(times) > 1:  # A theme hides the other, which is an update.
        date = parse_date(get_node_text(snapshot, published), language) or parse_date(
            get_node_attribute(published, "datetime"), language
        )
        if date:
            return DateCandidate(date, False, False)
    lower = byline.text.lower()
    text = lower if has_year else ""
    badge = block.container.parent or block.container
    if len(text) == 4 and count_blocks(badge) == 3:  # A date badge has a line for each part.
        text = " ".join(
            [part.text for part in snapshot.blocks[badge.start_block : badge.end_block]]
        )
    update_offset = find_label(lower, UPDATE_LABEL)
    publication_offset = find_label(lower, PUBLICATION_LABEL)
    has_both = 0 <= publication_offset < update_offset and len(times) > 1
    text = text[:update_offset] if has_both else text  # The first <time> may show no year.
    date = parse_date(text[publication_offset:], language) if publication_offset >= 0 else ""
    if update_offset >= 0:
        date = date or parse_date(text[:update_offset], language)
    label = snapshot.blocks[max(block.index - 1, 0)].text
    is_under_label = (
        len(label) < 20 and not HAS_YEAR.test(label) and UPDATE_LABEL.test(label.lower())
    )
    is_update = is_under_label or (not date and update_offset >= 0 and publication_offset < 0)
    date = date or parse_date(text, language)
    if not date and OTHER_DATE_LABEL.test(lower) and len(times) == 0:
        return None
    is_shown = date != ""
    for node in times:
        date = date or parse_date(
            get_node_attribute(node, "datetime") or get_node_attribute(node, "title"), language
        )
    if not date or (is_shown and OTHER_DATE_LABEL.test(lower)):
        return None
    candidate = DateCandidate(date, is_update, publication_offset >= 0)
    is_marked = (
        len(times) > 0
        or candidate.is_labelled
        or find_label_end(lower) > 0
        or has_token(byline.get_tokens(), DATELINE_TOKENS)
    )
    candidate.is_in_phrase = (
        not is_marked and len(find_all(lower, LETTER_WORD)) > MAX_BARE_DATE_WORDS
    )
    return candidate


def find_visible_date(
    snapshot: Snapshot, language: str, blocks: list[Block]
) -> DateCandidate | None:
    update: DateCandidate | None = None
    phrase: DateCandidate | None = None
    for block in blocks:
        candidate = read_visible_date(snapshot, language, block)
        if candidate is None or candidate.is_update:
            update = update or candidate
        elif candidate.is_in_phrase:
            phrase = phrase or candidate
        else:
            return candidate
    return phrase or update


def find_labelled_date_blocks(snapshot: Snapshot) -> list[Block]:
    """Find lines such as "Posted on 5 May 2024" anywhere in the page's body."""
    return [
        block
        for block in snapshot.blocks
        if 12 < len(block.text) < 120
        and not block.flags & (IN_ASIDE | IN_NAV | IN_ITEM)
        and HAS_YEAR.test(block.text)
        and (starts_with_date_label(block.text.lower()) or DATED_SENTENCE.test(block.text.lower()))
    ]


def find_lone_time_blocks(snapshot: Snapshot) -> list[Block]:
    """Find the page's only <time>, if it is a line of its own, as under a post."""
    if len(snapshot.times) != 1 or snapshot.times[0].flags & (IN_ASIDE | IN_NAV | IN_ITEM):
        return []
    time = snapshot.times[0]
    blocks = snapshot.blocks[time.start_block : time.end_block]
    return [
        block for block in blocks if block.text.split(" · ")[0] == get_node_text(snapshot, time)
    ]


def count_days_between(first: str, second: str) -> float:
    return abs(Date(first).getTime() - Date(second).getTime()) / DAY_MS


def find_published(snapshot: Snapshot, data: StructuredData, byline_blocks: list[Block]) -> str:
    declared = find_declared_date(data).replace(UNSET_DATE, "")
    shown = find_visible_date(snapshot, data.language, byline_blocks)
    if shown is not None and not shown.is_update:
        # A declared time is often in UTC, and then the day on the page is the publisher's own.
        if not declared or shown.is_labelled or count_days_between(declared, shown.date) <= 1:
            return shown.date
    if declared:
        return declared
    in_url = URL_DATE.exec(snapshot.url)
    if in_url is not None:
        return parse_date(in_url[1], "")
    labelled_blocks = find_labelled_date_blocks(snapshot) if shown is None else []
    if 0 < len(labelled_blocks) < 3:  # More belong to teasers.
        shown = find_visible_date(snapshot, data.language, labelled_blocks)
    shown = shown or find_visible_date(snapshot, data.language, find_lone_time_blocks(snapshot))
    return "" if shown is None else shown.date
