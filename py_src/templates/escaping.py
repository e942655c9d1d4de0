"""Escapes page text for the position that a template gives it."""

from browser.lang import URL, RegExp
from interop.lang import split_by_pattern, substitute
from markdown.escape import (
    escape_enclosed,
    escape_heading_end,
    escape_line_start,
    escape_link_destination,
    escape_plain_line,
    replace_unprintable,
)
from markdown.template import join_lines
from text.urls import filter_unsafe_url

# Such a URL has no Markdown syntax that percent-encoding would leave.
PLAIN_URL = RegExp(r"^https?://(?!.*(?:%%|==))[^\s\0-\x1f\x7f-\x9f[\]*~]+$")
LINE_BREAK = RegExp(r"\r\n?|\n")
BLANK_LINES = RegExp(r"\n{3,}", "g")
HTML_OR_MARKDOWN_SYNTAX = RegExp(r"[!-'*<=>[-`|~]", "g")
WIKILINK_SYNTAX = RegExp(r"(?:[\s[\]|#^<>*`$\\]|%%)+", "g")
UNESCAPED_PIPE = RegExp(r"(\\.)|\|", "g")


def escape_label(text: str) -> str:
    return escape_enclosed(join_lines(text))


def escape_line(text: str) -> str:
    return escape_plain_line(join_lines(text).strip())  # Indentation would hide block syntax.


def escape_lines(text: str) -> str:
    """Keep the lines and paragraphs. Indentation would make a code block."""
    lines = [escape_line(line) for line in split_by_pattern(text, LINE_BREAK)]
    return substitute("\n".join(lines), BLANK_LINES, "\n\n").strip()


def escape_for_filter(text: str, keeps_lines: bool) -> str:
    """Escape the input of a filter, whose output may be put anywhere."""
    if PLAIN_URL.test(text):
        return escape_link_destination(text)
    lines = split_by_pattern(text, LINE_BREAK) if keeps_lines else [text]
    escaped = [escape_heading_end(escape_line_start(escape_label(line).strip())) for line in lines]
    # The `template` filter would turn the two characters "\n" into a line break.
    return substitute("\n".join(escaped), BLANK_LINES, "\n\n").replace("\\n", "&#92;n")


def escape_html(text: str) -> str:
    """Character references work both in an HTML block and in inline HTML."""
    return substitute(join_lines(text), HTML_OR_MARKDOWN_SYNTAX, lambda found: f"&#{ord(found)};")


def escape_destination(text: str) -> str:
    """Return "" for a URL whose scheme runs code."""
    url = URL.parse(text)
    is_unsafe = url is not None and filter_unsafe_url(url.href) == ""
    return "" if is_unsafe else escape_link_destination(replace_unprintable(text))


def escape_pipes(markdown: str) -> str:
    return substitute(markdown, UNESCAPED_PIPE, lambda _, escaped: escaped or "\\|")


def sanitize_wikilink(text: str) -> str:
    """A wikilink has no escapes, so its syntax characters become spaces."""
    return substitute(replace_unprintable(text), WIKILINK_SYNTAX, " ").strip()
