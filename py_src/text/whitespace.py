"""Reduces text to the characters that a reader sees."""

from browser.lang import RegExp
from interop.lang import substitute

NEEDS_CLEANING = RegExp(r"[^ -~\xa1-\xac\xae-\u167f\u2010-\u2027\u3001-\ud7ff]|  ")
WHITESPACE_RUN = RegExp(r"[\s\0-\x1f\x7f-\x9f\ufffe\uffff]+", "g")
MAY_BE_INVISIBLE = RegExp(r"[\xad\u200b\u2061-\u2064\ufe00-\ufe0f\ufeff\udb40]")
SELECTOR = r"(?:[\ufe00-\ufe0f]|\udb40[\udd00-\uddef])"
# Tag characters and runs of variation selectors can encode text that only a program reads.
# Group 1 is a subdivision flag, such as Scotland's, and group 2 is the first selector of a run.
INVISIBLE = RegExp(
    r"(\ud83c\udff4(?:\udb40[\udc30-\udc7a]){3,6}\udb40\udc7f)|\udb40[\udc00-\udc7f]"
    f"|({SELECTOR}){SELECTOR}+|[\\xad\\u200b\\u2061-\\u2064\\ufeff]",
    "g",
)


def remove_invisible_characters(text: str) -> str:
    return substitute(text, INVISIBLE, "$1$2") if MAY_BE_INVISIBLE.test(text) else text


def collapse_whitespace(text: str) -> str:
    """Return `text` as a browser lays it out, with its leading and trailing space."""
    if not NEEDS_CLEANING.test(text):
        return text
    return substitute(remove_invisible_characters(text), WHITESPACE_RUN, " ")


def normalize_whitespace(text: str) -> str:
    return collapse_whitespace(text.strip()).strip()
