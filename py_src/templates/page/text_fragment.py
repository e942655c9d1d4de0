"""Links to a passage with a `#:~:text=` fragment. It reads the DOM, so it runs in the page."""

from typing import Any, cast

from browser.lang import Intl, RegExp, encodeURIComponent
from browser.ui import Range
from interop.lang import split_by_pattern, substitute, to_well_formed
from templates.page.visible_text import read_visible_text

Segmenter = Intl.Segmenter

DIRECTIVE_DELIMITER = ":~:"
# Each attempt is the word count of the start and end terms, and that of the prefix and suffix.
ATTEMPTS = [(4, 0), (8, 0), (4, 3), (8, 8), (20, 20)]
MIN_PLAIN_LENGTH = 20  # A shorter passage may also match in a form field, so it takes context.
WINDOW_LENGTH = 400  # The text that is segmented on either side of an offset.
# A term matches only within one block, and browsers differ on preserved runs of spaces.
TERM_BREAK = RegExp(r"[\n\t\0]|\s\s")
BLANK = RegExp(r"[\s\0]")
IGNORED_IN_MATCH = RegExp(r"[\s\0\p{M}\p{Default_Ignorable_Code_Point}]+", "gu")
QUOTE = RegExp('["‘’“”„«»]', "g")
RESERVED = RegExp(r"[-!'()*~]", "g")  # The directive's own syntax, and Markdown's.


def fold_text(text: str) -> str:
    """Drop more differences than a browser's search ignores, so no earlier match is missed."""
    decomposed = cast(str, cast(Any, text).normalize("NFKD"))
    letters = substitute(decomposed, IGNORED_IN_MATCH, "").upper()
    return substitute(letters, QUOTE, "'")


def encode_term(term: str) -> str:
    encoded = encodeURIComponent(to_well_formed(term))
    return substitute(encoded, RESERVED, lambda mark: "%" + cast(Any, ord(mark)).toString(16))


class Passage:
    """A part of the page's visible text, widened to whole words as a directive requires."""

    def __init__(self, text: str, start: int, end: int) -> None:
        self.text = text
        self.segmenter = Segmenter("en", {"granularity": "word"})
        self.start = self.find_segment(start)[0]
        self.end = self.find_segment(end - 1)[1]
        self.folded_text = fold_text(text)
        self.folded_start = len(fold_text(text[: self.start]))
        self.folded_end = self.folded_start + len(fold_text(text[self.start : self.end]))

    def find_segment(self, offset: int) -> tuple[int, int]:
        base = max(0, offset - WINDOW_LENGTH)
        segments = self.segmenter.segment(self.text[base : offset + WINDOW_LENGTH])
        item = segments.containing(offset - base)
        return base + item.index, base + item.index + len(item.segment)

    def take_words(self, text: str, word_count: int, is_from_end: bool) -> str:
        """Return up to `word_count` words from one end of `text`, without crossing a TERM_BREAK."""
        window = text[max(0, len(text) - WINDOW_LENGTH) :] if is_from_end else text[:WINDOW_LENGTH]
        runs = [run for run in split_by_pattern(window, TERM_BREAK) if run.strip()]
        run = "" if len(runs) == 0 else runs[-1] if is_from_end else runs[0]
        words = [item for item in list(self.segmenter.segment(run)) if item.isWordLike]
        if len(words) <= word_count:
            return run.strip()
        if is_from_end:
            return run[words[len(words) - word_count].index :].strip()
        last_word = words[word_count - 1]
        return run[: last_word.index + len(last_word.segment)].strip()

    def create_directive(self, term_words: int, context_words: int) -> str:
        """Return "" unless the directive's first match on the page is this passage."""
        quoted = self.text[self.start : self.end]
        first = self.take_words(quoted, term_words, False)
        last = self.take_words(quoted, term_words, True)
        if len(first) + len(last) >= len(quoted) - 1 and not TERM_BREAK.test(quoted):
            first, last = quoted, ""
        prefix = suffix = ""
        if context_words > 0:
            prefix = self.take_words(self.text[: self.start], context_words, True)
            suffix = self.take_words(self.text[self.end :], context_words, False)
        head = fold_text(prefix + first + ("" if last else suffix))
        head_start = self.folded_start - len(fold_text(prefix))
        if head == "" or self.folded_text.find(head) != head_start:
            return ""
        tail_start = self.folded_end - len(fold_text(last))
        if (
            last
            and self.folded_text.find(fold_text(last + suffix), head_start + len(head))
            != tail_start
        ):
            return ""
        terms = [
            encode_term(prefix) + "-" if prefix else "",
            encode_term(first),
            encode_term(last),
            "-" + encode_term(suffix) if suffix else "",
        ]
        return "text=" + ",".join([term for term in terms if term])


def find_passage(dom_range: Range) -> Passage | None:
    # A range can start at the document itself, which has no `ownerDocument`.
    document: Any = dom_range.startContainer.ownerDocument or dom_range.startContainer
    view = document.defaultView
    if view is None or view.frameElement is not None or document.body is None:
        return None  # A browser does not search frames for a directive.
    visible = read_visible_text(document.body, dom_range)
    start, end = visible.start, visible.end
    while start < end and BLANK.test(visible.text[start]):
        start += 1
    while start < end and BLANK.test(visible.text[end - 1]):
        end -= 1
    return Passage(visible.text, start, end) if start < end else None


def create_text_fragment_url(page_url: str, dom_range: Range) -> str:
    """Return a link whose first match is `dom_range`, or `page_url` if there is none."""
    passage = find_passage(dom_range)
    is_short = passage is not None and passage.end - passage.start < MIN_PLAIN_LENGTH
    for term_words, context_words in [item for item in ATTEMPTS if item[1] > 0 or not is_short]:
        directive = "" if passage is None else passage.create_directive(term_words, context_words)
        if directive:
            hash_index = page_url.find("#")
            base = page_url + "#" if hash_index < 0 else page_url[: hash_index + 1]
            anchor = "" if hash_index < 0 else page_url[hash_index + 1 :]
            return base + anchor.split(DIRECTIVE_DELIMITER)[0] + DIRECTIVE_DELIMITER + directive
    return page_url
