"""Reads what a segment's words say: lexicon weights, stock phrases and overlap with the title."""

from browser.lang import RegExp
from extraction.model import Model
from extraction.model_layout import OPENING_WORD_COUNT
from extraction.phrases import (
    COMMENTS,
    REFERENCES,
    SITE_NOTICE,
    count_terms,
    find_phrase_kind,
    is_comment_count,
    is_counter,
)
from extraction.segment import Segment
from interop.lang import find_all
from text.words import ends_sentence

SCORED_WORD = RegExp(r"[a-zß-ӿ]+|\d+|[©$€£₽|→»@]", "g")
OPENING_LENGTH = 64
MAX_NOTICE_LENGTH = 320
STEM_LENGTH = 6
MIN_TOPIC_WORD_LENGTH = 5


def split_scored_words(text: str) -> list[str]:
    """A long paragraph is seldom a notice, so only its opening is read."""
    scored = text if len(text) < MAX_NOTICE_LENGTH else text[:OPENING_LENGTH]
    return find_all(scored.lower(), SCORED_WORD)


def get_stem(word: str) -> str:
    return "0" if "0" <= word[0] <= "9" else word[:STEM_LENGTH]


def read_words(segment: Segment, model: Model, title_text: str, lead_text: str) -> None:
    """`title_text` and `lead_text` are in lower case."""
    text = segment.block.text
    words = split_scored_words(text)
    stems: list[str] = []
    number_count = title_word_count = 0
    for word in words:
        stem = get_stem(word)
        segment.notice_weight += model.notice_words.get(stem) or 0
        if len(stems) < OPENING_WORD_COUNT:
            segment.word_weight += model.words.get(stem) or 0
            number_count += 1 if stem == "0" else 0
            if len(stem) >= MIN_TOPIC_WORD_LENGTH and stem in title_text:
                title_word_count += 1
        if len(stem) >= MIN_TOPIC_WORD_LENGTH and stem in lead_text:
            segment.lead_word_count += 1
        stems.append(stem)
    opening_count = min(len(stems), OPENING_WORD_COUNT) + 1
    segment.number_share = int(100 * number_count / opening_count)
    segment.title_word_share = int(100 * title_word_count / opening_count)
    segment.phrase_kind = find_phrase_kind(words, text)
    if segment.phrase_kind == REFERENCES:
        segment.is_reference_label = True
        segment.phrase_kind = 0
    elif is_comment_count(stems, text):
        segment.phrase_kind = COMMENTS
    elif is_counter(stems) and not ends_sentence(text):
        segment.phrase_kind = SITE_NOTICE
    segment.term_count = count_terms(stems)
