"""Builds the default note directly, so that a plain clip loads no template renderer."""

from api import ClipResult
from browser.lang import URL, Date
from interop.lang import pad_start
from markdown.escape import (
    escape_plain_line,
    escape_property_link,
    escape_yaml_string,
    replace_unprintable,
)


def render_default_note(clip: ClipResult) -> str:
    properties = [
        format_text_property("title", clip["title"]),
        format_text_property("source", clip["source"]),
        format_text_property("author", clip["author"]),
        f"published: {clip['published']}\n" if clip["published"] else "",
    ]
    body = join_blocks([format_heading(clip["title"]), clip["content"]])
    return f"---\n{''.join(properties)}created: {format_today()}\n---\n" + (body and "\n" + body)


def format_text_property(key: str, value: str) -> str:
    return value and f"{key}: {escape_yaml_string(escape_property_link(value))}\n"


def format_heading(title: str) -> str:
    return title and "# " + escape_plain_line(join_lines(title))


def format_part(clip: ClipResult) -> str:
    """Return the content of a part of a page, with the headline if the part has it."""
    heading = format_heading(clip["title"]) if clip["has_headline"] else ""
    return join_blocks([heading, clip["content"]])[:-1]


def join_lines(text: str) -> str:
    return replace_unprintable(text).replace("\n", " ").replace("\r", " ")


def join_blocks(blocks: list[str]) -> str:
    """Return the non-empty `blocks`, separated by blank lines and ending in a newline."""
    return "\n".join([block + "\n" for block in blocks if block != ""])


def get_domain(source: str) -> str:
    url = URL.parse(source)
    host = "" if url is None else url.hostname
    return host[4:] if host.startswith("www.") else host


def format_today() -> str:
    now = Date()
    month, day = pad_start(str(now.getMonth() + 1), 2, "0"), pad_start(str(now.getDate()), 2, "0")
    return f"{now.getFullYear()}-{month}-{day}"
