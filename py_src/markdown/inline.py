"""Serializes a line's inline nodes, with delimiters only where every parser pairs them."""

from browser.lang import Map, RegExp
from interop.lang import find_all, repeat
from markdown.escape import (
    WORD,
    escape_alt_text,
    escape_autolinks,
    escape_enclosed,
    escape_last_character,
    escape_link_destination,
    escape_tex,
    escape_text,
)
from markdown.nodes import (
    CODE_MARK,
    EMPHASIS_MARK,
    HIGHLIGHT_MARK,
    INLINE_FORMULA,
    INLINE_IMAGE,
    KEYBOARD_MARK,
    LINE_BREAK,
    LINK_MARK,
    STRIKE_MARK,
    STRONG_MARK,
    SUBSCRIPT_MARK,
    SUPERSCRIPT_MARK,
    TEXT_RUN,
    InlineNode,
)

IN_CELL = 1 << 10  # Travels with the open marks.
ASTERISK_MARKS = STRONG_MARK | EMPHASIS_MARK
TAGS = Map(
    [
        (STRIKE_MARK, "del"),
        (STRONG_MARK, "strong"),
        (EMPHASIS_MARK, "em"),
        (HIGHLIGHT_MARK, "mark"),
        (SUBSCRIPT_MARK, "sub"),
        (SUPERSCRIPT_MARK, "sup"),
        (KEYBOARD_MARK, "kbd"),
    ]
)
LETTER = RegExp(f"[{WORD}]")
BACKTICKS = RegExp("`+", "g")
OPENING_PUNCTUATION = '"“‘«„「『（'
CLOSING_PUNCTUATION = '.,:;!?"”’»…。，：；！？、」』）'
# What all versions of CommonMark take for punctuation. GitHub looks past a tilde, so not that.
PUNCTUATION = OPENING_PUNCTUATION + CLOSING_PUNCTUATION + "#$%&'()+-/<=>@[\\]^_`{|}–—"
EDGE = " "


def get_backtick_fence(code: str, min_length: int) -> str:
    length = min_length
    if "`" in code:
        for found in find_all(code, BACKTICKS):
            length = max(length, len(found) + 1)
    return repeat("`", length)


def serialize_code_span(code: str) -> str:
    fence = get_backtick_fence(code, 1)
    padding = " " if code.startswith("`") or code.endswith("`") else ""
    return fence + padding + code + padding + fence


def serialize_inline(inline: InlineNode, open_marks: int) -> str:
    if inline.kind == TEXT_RUN:
        if inline.marks & CODE_MARK:
            return serialize_code_span(inline.text)
        return (
            escape_enclosed(inline.text)
            if open_marks & (LINK_MARK | STRIKE_MARK)
            else escape_text(inline.text)
        )
    if inline.kind == LINE_BREAK:
        return "\n"
    if inline.kind == INLINE_IMAGE:
        return f"![{escape_alt_text(inline.text)}]({escape_link_destination(inline.image_url)})"
    if inline.kind == INLINE_FORMULA:
        tex = escape_tex(inline.text, open_marks & IN_CELL != 0).replace("\n", " ")
        return f"${tex}$" if tex else ""
    return f"[^{inline.text}]"


def find_mark_end(inlines: list[InlineNode], start: int, end: int, mark: int) -> int:
    index = start + 1
    while index < end and inlines[index].marks & mark:
        if mark == LINK_MARK and inlines[index].href != inlines[start].href:
            break
        index += 1
    return index


def is_space(character: str) -> bool:
    return character == " " or character == "\n"


def is_flanking(outer: str, inner: str, is_nested: bool) -> bool:
    """Whether a delimiter between these two characters faces inward, and cannot be misread."""
    if is_space(outer):
        return True
    if is_nested:
        return outer in PUNCTUATION and LETTER.test(inner)
    return outer in PUNCTUATION or (outer != "*" and outer != "~" and LETTER.test(inner))


def apply_emphasis(inner: str, mark: int, before: str, after: str, open_marks: int) -> str:
    if mark & (ASTERISK_MARKS | STRIKE_MARK):
        is_nested = mark & ASTERISK_MARKS != 0 and open_marks & ASTERISK_MARKS != 0
        start = 0
        end = len(inner)
        # `**Note:**text` is not bold, but `**Note**:text` is.
        if LETTER.test(before) and inner[0] in OPENING_PUNCTUATION and end > 2:
            start = 1
            before = inner[0]
        if LETTER.test(after) and inner[-1] in CLOSING_PUNCTUATION and end > 2:
            end -= 1
            after = inner[end]
        first = inner[start]
        last = inner[end - 1]
        if first not in " \n~" and last not in " \n~\\":
            if is_flanking(before, first, is_nested) and is_flanking(after, last, is_nested):
                delimiter = "~~" if mark == STRIKE_MARK else "**" if mark == STRONG_MARK else "*"
                return inner[:start] + delimiter + inner[start:end] + delimiter + inner[end:]
    return f"<{TAGS.get(mark)}>{inner}</{TAGS.get(mark)}>"


def get_next_character(inlines: list[InlineNode], index: int, end: int, open_marks: int) -> str:
    """The first character that will be written at `index`, or one of its class."""
    if index == end:
        return get_edge_character(open_marks)
    inline = inlines[index]
    if inline.marks & ~open_marks & STRIKE_MARK:
        return "~"
    if inline.marks & ~open_marks or inline.kind > LINE_BREAK:
        return "<"
    return (
        inline.text[0]
        if inline.kind == TEXT_RUN and inline.text[0] != "*"
        else "\\"
        if inline.text
        else EDGE
    )


def is_followed_directly(inlines: list[InlineNode], index: int) -> bool:
    """Return whether the next inline node follows with no space between."""
    following: InlineNode | None = inlines[index + 1]
    if following is None or following.kind == LINE_BREAK:
        return False
    return following.kind != TEXT_RUN or not following.text.startswith(" ")


def get_edge_character(open_marks: int) -> str:
    return "~" if open_marks & STRIKE_MARK else EDGE


def serialize_range(inlines: list[InlineNode], start: int, end: int, open_marks: int) -> str:
    pieces: list[str] = []
    before = get_edge_character(open_marks)
    index = start
    while index < end:
        inline = inlines[index]
        pending_marks = inline.marks & ~open_marks & ~CODE_MARK
        mark = 0
        mark_end = index
        while pending_marks:
            candidate = pending_marks & -pending_marks
            pending_marks -= candidate
            candidate_end = find_mark_end(inlines, index, end, candidate)
            if candidate_end > mark_end:
                mark = candidate
                mark_end = candidate_end
        if mark == 0:
            mark_end = index + 1
            piece = serialize_inline(inline, open_marks)
            if inline.kind == TEXT_RUN and not inline.marks & (CODE_MARK | LINK_MARK):
                piece = escape_autolinks(piece, is_followed_directly(inlines, index))
        else:
            piece = serialize_range(inlines, index, mark_end, open_marks | mark)
            if mark == LINK_MARK:
                piece = f"[{piece}]({escape_link_destination(inline.href)})"
            elif piece:
                after = get_next_character(inlines, mark_end, end, open_marks)
                piece = apply_emphasis(piece, mark, before, after, open_marks)
        if piece:
            if (before == "!" or before == "^") and piece[0] == "[":
                pieces.append(escape_last_character(pieces.pop()))
            elif before == "]" and piece[0] == "(":
                piece = "\\" + piece
            elif before == "$" and inlines[index - 1].kind == INLINE_FORMULA:
                piece = " " + piece if piece[0] in "$0123456789" else piece
            pieces.append(piece)
            before = piece[-1] if mark_end < end else before
        index = mark_end
    return "".join(pieces)


def serialize_line(inlines: list[InlineNode], open_marks: int) -> str:
    """Line breaks come out as bare newlines, for the caller to spell."""
    return serialize_range(inlines, 0, len(inlines), open_marks)
