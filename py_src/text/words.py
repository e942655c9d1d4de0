"""Splits text into words, and counts them."""

from browser.lang import Intl, Reflect, RegExp
from interop.lang import find_all

# Chinese and Japanese have no spaces, so each of their characters counts.
COUNTED_WORD = RegExp(r"[぀-ヿ㐀-鿿]|[^\s!-/:-@[-`{-¿‐-⁯、-鿿][^\s、-鿿]*", "g")
WORD = RegExp(r"[぀-鿿]|[^\s!-/:-@[-`{-¿‐-⯿、-〿\ufe0f-\uff0f\uff1a-\uff20\ud800-\udfff]+", "g")
# Thai, Lao, Burmese and Khmer need a dictionary to find word boundaries.
UNSPACED_SCRIPT = RegExp(r"[\u0e00-\u0e3a\u0e40-\u0eff\u1000-\u109f\u1780-\u17ff]")
SHORT_RUN = RegExp(r"\S{1,1000}", "g")  # The segmenter's time is quadratic in its input.
NAME_TOKEN = RegExp(r"[A-Z]?[a-z]{2,}|[A-Z]{2,}", "g")
LITERAL = RegExp(r"^(?:[A-Z]+ /\S+|[\w./-]*[a-z\d](?:\.[a-z]|=\w)[\w./-]*)$")
# Character ranges, since a pattern with \p{L} takes about 1 ms to compile.
LETTERS = r"a-zA-Z\xc0-\xd6\xd8-\xf6\xf8-\u1fff\u3041-\ud7a3"
LOWER_CASE_LETTERS = "a-zß-öø-ÿа-џ"
OPEN_CLAUSE = RegExp("[" + LOWER_CASE_LETTERS + r"],?\s+$")
WORD_START = RegExp(f"^[0-9{LETTERS}]")
WORD_END = RegExp(f"[0-9{LETTERS}]$")
SENTENCE_ENDS = '.!?…。！？"”»)؟।'


def split_words(text: str) -> list[str]:
    """Return the lower-case runs of letters and digits in `text`."""
    return find_all(text.lower(), WORD)


def normalize_for_comparison(text: str) -> str:
    return "".join(split_words(text))


def get_first_class(classes: str) -> str:
    return classes.strip().split(" ")[0]


def split_name_tokens(names: str) -> list[str]:
    """Split class names or ids such as "post-shareBar" into lower-case words."""
    return " ".join(find_all(names, NAME_TOKEN)).lower().split(" ")


def has_token(tokens: list[str], candidates: str) -> bool:
    """Return whether one of `tokens` is among the space-separated `candidates`."""
    padded = f" {candidates} "
    for token in tokens:
        if f" {token} " in padded:
            return True
    return False


def ends_sentence(text: str) -> bool:
    return text != "" and text[-1] in SENTENCE_ENDS


def count_unicode_words(text: str, limit: float) -> int:
    """Count the words of `text` by Unicode's boundary rules, up to `limit`."""
    segmenter = Reflect.construct(Intl.Segmenter, [[], {"granularity": "word"}])
    count = 0
    for run in find_all(text, SHORT_RUN):
        for segment in list(segmenter.segment(run)):
            count += 1 if segment.isWordLike else 0
        if count >= limit:
            break
    return int(min(count, limit))


def count_words(text: str) -> int:
    if UNSPACED_SCRIPT.test(text):
        return count_unicode_words(text, len(text))
    count = 0
    while COUNTED_WORD.test(text):
        count += 1
    return count


def is_literal(text: str) -> bool:
    """Recognize a file path, a host name, a route or a setting, which a click may copy."""
    return LITERAL.test(text)
