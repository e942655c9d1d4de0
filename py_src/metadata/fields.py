"""Collects the front matter's fields, and reports the blocks that they replace."""

from browser.lang import RegExp
from dom.model import Block, Snapshot, count_blocks, get_name_tokens
from dom.node_types import CODE, HEADING
from dom.structured_data import StructuredData
from interop.lang import find_all, find_first
from metadata.author import find_author, get_article_author_name
from metadata.byline import find_byline_blocks, get_post_attribute
from metadata.date import find_published, starts_with_date_label
from metadata.names import find_label_end, is_label_word
from metadata.title import Title
from text.dates import HAS_YEAR, is_weekday, parse_date
from text.words import LETTERS, ends_sentence, has_token

LONG_WORD = RegExp("[" + LETTERS + "]{3,}", "g")
DATE_FILLER = RegExp(  # Time zones and small words.
    r"^(?:[bcejmp][sd]t|ces?t|utc|gmt|msk|мск|uhr|года?|дата|and|und|vom|last|first)$"
)
MAX_LABEL_LENGTH = 14  # "Written by ", "Опубликовано: "
MAX_DATE_LENGTH = 22
MAX_SEPARATOR_LENGTH = 3
MIN_SENTENCE_LENGTH = 40


class Metadata:
    def __init__(self, title: Title, author: str, published: str) -> None:
        self.title = title
        self.author = author
        self.published = published
        self.byline_blocks: list[Block] = []  # These say nothing but `author` and `published`.

    def use_opening_post(self, author: str, shown_date: str) -> None:
        """A thread's author and date are those of its opening post."""
        self.author = author or self.author
        self.published = parse_date(shown_date, "") or self.published


def count_other_words(text: str) -> int:
    """Count the words of `text` that are no labels, weekdays or time zones."""
    count = 0
    for word in find_all(text.lower(), LONG_WORD):
        is_label = is_label_word(word) or starts_with_date_label(word)
        count += 0 if is_label or is_weekday(word) or DATE_FILLER.test(word) else 1
    return count


def is_byline(block: Block, metadata: Metadata, language: str) -> bool:
    """Return whether `block` has nothing but authors, the date and their labels."""
    text = block.text
    rest = text
    max_rest_length = 0
    for name in metadata.author.split(", ") if metadata.author else []:
        max_rest_length += MAX_SEPARATOR_LENGTH if name in rest else 0
        rest = rest.replace(name, "")
    has_date = HAS_YEAR.test(text) and parse_date(text, language) == metadata.published != ""
    if rest != text:
        has_label = has_date or find_label_end(text.lower()) > 0
    else:
        has_label = has_date and starts_with_date_label(text.lower())
    max_rest_length += (MAX_DATE_LENGTH if has_date else 0) + (MAX_LABEL_LENGTH if has_label else 0)
    is_text = block.table is None and block.container.kind not in [CODE, HEADING]
    is_short = len(rest) <= max_rest_length
    # Apart from labels, a date has one word: its month.
    return is_text and is_short and count_other_words(rest) <= int(has_date)


def is_field_value(snapshot: Snapshot, block: Block) -> bool:
    """Return whether `block` is the value of a term or a label, which would be left without it."""
    above = snapshot.blocks[max(block.index - 1, 0)]
    field = above.container.parent
    is_pair = field is not None and count_blocks(field) == 2 and field.end_block == block.index + 1
    is_labelled = is_pair and has_token(get_name_tokens(above.container), "label")
    return block.container.tag == "dd" or (is_labelled and count_other_words(above.text) > 0)


def is_section_date(snapshot: Snapshot, block: Block, title: Block | None) -> bool:
    """Return whether a date follows both the heading above `block` and the next one like it."""
    if title is None or block.index < title.index + 2:
        return False
    heading = snapshot.blocks[block.index - 1].container
    if heading.kind != HEADING:
        return False
    blocks = snapshot.blocks[block.index : len(snapshot.blocks) - 1]
    following = find_first(blocks, lambda other: other.container.tag == heading.tag)
    if following is None:
        return False
    date = snapshot.blocks[following.index + 1]
    is_short = len(date.text) <= MAX_DATE_LENGTH + MAX_LABEL_LENGTH
    return date.container.tag == block.container.tag and is_short and HAS_YEAR.test(date.text)


def extract_metadata(
    snapshot: Snapshot, data: StructuredData, title: Title, end_block: int
) -> Metadata:
    """`end_block` is where other people's posts or comments begin."""
    blocks = find_byline_blocks(snapshot, title.block, end_block)
    author = (
        get_post_attribute(title.block, "author")
        or find_author(snapshot, data, blocks)
        or get_article_author_name(title.block)
    )
    published = find_published(snapshot, data, blocks) or parse_date(
        get_post_attribute(title.block, "created-timestamp"), ""
    )
    metadata = Metadata(title, author, published)
    for block in blocks:
        if len(block.text) > MIN_SENTENCE_LENGTH and ends_sentence(block.text):
            break  # The article has begun.
        if is_byline(block, metadata, data.language) and not (
            is_field_value(snapshot, block) or is_section_date(snapshot, block, title.block)
        ):
            metadata.byline_blocks.append(block)
    return metadata
