"""The only place that escapes. Each rule fires only where a Markdown parser would see syntax."""

from browser.lang import JSON, RegExp, encodeURIComponent
from interop.lang import substitute

WORD = "0-9A-Za-zÀ-ÖØ-öø-ʯΑ-ϵЀ-ҁҊ-ԯא-תء-يぁ-ゖァ-ヺ一-鿿가-힣"
MAYBE_SYNTAX = RegExp(r"[\\`*_[\]<&~$#=%^]")
# A text run may have markup on either side, so its ends count as the worst neighbours.
INLINE_SYNTAX = RegExp(
    "|".join(
        [
            r"[`$]",
            r"\\(?![^!-/:-@[-`{-~\s])",
            r"(?<! )\*|\*(?! )",
            f"(?<![{WORD}])_|_(?![{WORD}])",
            r"\[(?![^[^])|(?<=[[^])\[|\](?=\()",  # Links, footnotes and Obsidian's [[pages]].
            r"<(?=[A-Za-z/!?]|[^\s<>@]{1,64}@|$)",
            r"&(?=#?\w{1,32};)",
            r"(?<! )~|~(?=~)",
            f"(?<![{WORD}/&])#(?=\\d{{0,32}}[^\\s!-,.:-@[-^`{{-~\\d])",  # Obsidian's #tags.
            r"=(?==)|(?<==)=|%(?=%)|(?<=[%<])%",  # Its ==marks==, %%comments%% and <%templates%>.
            r"(?<!\S)\^(?=[\w-]{1,64}$)",  # Its ^block-ids.
        ]
    ),
    "g",
)
BARE_URL = RegExp(r"(?<=\w):(?=//)|(?<=www)\.", "g")
UNESCAPED_IN_LABEL = RegExp(r"(\\.)|[[\]~]", "g")
BLOCK_STARTS = "#>-+=|:[0123456789"
BLOCK_SYNTAX = RegExp(
    r"^(?:#{1,6}(?!\S)|>|[-+](?!\S)|[-=|:][-=|: ]*$|\[(?:![\w -]{1,30}|[ xX])\](?!\())"
)
BLOCK_SYNTAX_END = RegExp(r"^(\d{1,9}(?=[.)](?!\S))|\[(?:[^[\]\\]|\\[^]){0,999}\](?=:))")
CLOSING_HASHES = RegExp(r"(^| )(#+)$")
UNPRINTABLE = RegExp(r"[\0-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\u2028\u2029\ufffe\uffff]", "g")
EXECUTABLE_LANGUAGE = RegExp(
    r"^(?:data(?:view|core)|meta-bind|js-engine|inline-|ad-|(?:query|tasks|base|button|tracker)$)"
)
URL_SYNTAX = RegExp(r"[\s()<>\\|`$\"]|&(?=#?\w{1,32};)", "g")
TEX_COMMENT = RegExp(r"(\\[^])|%.*(\n)?", "g")
TEX_LIVE_PAIR = RegExp(r"<(?=[^\s=])|\](?=[(:])|\[(?=\^)", "g")
TEX_NESTED = RegExp(r"(\\[^])|\$(?:([^$]{1,200})\$)?", "g")
TEX_OPEN_END = RegExp(r"((?:^|[^\\])(?:\\\\)*)\\$")
TEX_BLOCK_SYNTAX = RegExp(r"^(?:[#>]|[-+*](?!\S)|[-=|:*_ ]+$|~~~|\d+[.)](?!\S))")


def escape_text(text: str) -> str:
    if not MAYBE_SYNTAX.test(text):
        return text
    escaped = escape_autolinks(substitute(text, INLINE_SYNTAX, "\\$&"), False)
    # Templater inlines "<%+ … %>" from a rendered text node, so an element splits its opening tag.
    return escaped.replace("<\\%", "<<wbr>\\%")


def escape_autolinks(escaped: str, is_followed_directly: bool) -> str:
    """Markdown parsers link a bare URL up to the next space, taking in any backslash or markup."""
    if "://" not in escaped and "www." not in escaped:
        return escaped
    words = escaped.split(" ")
    for index in range(len(words)):
        if "\\" in words[index] or (is_followed_directly and index == len(words) - 1):
            words[index] = substitute(words[index], BARE_URL, "\\$&")
    return " ".join(words)


def escape_enclosed(text: str) -> str:
    """For text in a link's label or between `~~`, where a stray bracket or tilde would pair up."""
    if not MAYBE_SYNTAX.test(text):
        return text
    return substitute(
        escape_text(text), UNESCAPED_IN_LABEL, lambda found, kept: kept or "\\" + found
    )


def escape_alt_text(text: str) -> str:
    """An attribute is no text node, and it would show the element that splits "<%"."""
    return escape_enclosed(text).replace("<<wbr>\\%", "<&#37;")


def escape_last_character(text: str) -> str:
    """For a `!` or `^` that would turn the link after it into an image or a footnote."""
    return text[:-1] + "\\" + text[-1]


def escape_line_start(line: str) -> str:
    """For a finished line, whose first characters could open a heading, a list or a quote."""
    if line == "" or line[0] not in BLOCK_STARTS:
        return line
    return (
        "\\" + line
        if BLOCK_SYNTAX.test(line)
        else substitute(line, BLOCK_SYNTAX_END, escape_block_prefix)
    )


def escape_block_prefix(opening: str) -> str:
    """Inside a code span a backslash would show, so the line gets another beginning."""
    return "<wbr>" + opening if "`" in opening else opening + "\\"


def escape_heading_end(line: str) -> str:
    return substitute(line, CLOSING_HASHES, "$1\\$2") if line.endswith("#") else line


def escape_cell(cell: str) -> str:
    return cell.replace("|", "\\|")


def escape_link_destination(url: str) -> str:
    return substitute(url, URL_SYNTAX, encode_character)


def encode_character(character: str) -> str:
    if character == "&":
        return "&amp;"
    return (
        "%28" if character == "(" else "%29" if character == ")" else encodeURIComponent(character)
    )


def replace_unprintable(text: str) -> str:
    """Control characters break YAML and make Git treat a note as binary."""
    return substitute(text, UNPRINTABLE, " ")


def escape_fence_language(language: str) -> str:
    """Obsidian and its plug-ins replace these fences by the result of running their content."""
    if language and EXECUTABLE_LANGUAGE.test(language):
        return "js" if language.endswith("js") else ""
    return language


def escape_yaml_string(text: str) -> str:
    """Return a double-quoted scalar in which Templater finds no command."""
    return str(JSON.stringify(replace_unprintable(text))).replace("<%", "\\u003c%")


def escape_property_link(text: str) -> str:
    """Obsidian links a property value that is one link. A word joiner makes it plain text."""
    is_link = text.startswith("[") and (text.endswith("]]") or text.endswith(")") and "](" in text)
    return text.replace("[[", "[\u2060[").replace("](", "]\u2060(") if is_link else text


def replace_null_characters(code: str) -> str:
    return code.replace("\0", "\ufffd")


def escape_plain_line(text: str) -> str:
    """One line of page text, such as a title, made safe for any position in a note's body."""
    return escape_heading_end(escape_line_start(escape_text(text)))


def escape_tex(tex: str, is_in_cell: bool) -> str:
    """TeX takes no backslashes from Markdown, so what would be live is respelled instead."""
    tex = replace_unprintable(tex).replace("\r", "\n")
    tex = substitute(tex, TEX_COMMENT, lambda found, kept, line_end: line_end or found)
    tex = substitute(tex, TEX_LIVE_PAIR, "$& ").replace("`", "‘")
    tex = substitute(tex, TEX_NESTED, lambda found, kept, inner: kept or format_nested_tex(inner))
    if is_in_cell:
        tex = tex.replace("\\|", "\\Vert ").replace("|", "\\vert ")
    lines = [line.strip() for line in tex.split("\n") if line.strip()]
    return substitute("\n".join(lines), TEX_OPEN_END, "$1").strip()


def format_nested_tex(inner: str | None) -> str:
    return "\\$" if inner is None else f"\\({inner}\\)"


def escape_tex_line(line: str) -> str:
    return "{}" + line if TEX_BLOCK_SYNTAX.test(line) else line
