"""Turns the skeleton of a template's body into Markdown."""

from browser.lang import RegExp
from interop.lang import substitute
from markdown.escape import escape_link_destination
from templates.escaping import (
    PLAIN_URL,
    escape_destination,
    escape_html,
    escape_label,
    escape_line,
    escape_lines,
    escape_pipes,
)
from templates.positions import Position, list_positions
from templates.properties import get_property_text
from templates.skeleton import Output, fill_placeholders, has_only_empty_outputs

LINE_START = RegExp(r"^[\s>]*$")
CODE_BLOCK = RegExp(r"^```+[^`]*\n")
OUTER_BLANK_LINES = RegExp(r"^\n+|(?<!\n)\n+$", "g")


def drop_empty_lines(lines: list[str], outputs: list[Output]) -> list[str]:
    """Drop each line whose outputs are all empty, and each blank line that is then redundant."""
    kept: list[str] = []
    for line in lines:
        is_redundant = line == "" and (len(kept) == 0 or kept[-1] == "")
        if not is_redundant and not has_only_empty_outputs(line, outputs):
            kept.append(line)
    return kept


def format_markdown_output(markdown: str, position: Position) -> str:
    if position.is_cell:
        return escape_pipes(markdown).replace("\n", "<br>")
    if CODE_BLOCK.test(markdown) and position.prefix != "":  # A fence needs a line of its own.
        return f"\n{markdown}\n"
    return markdown


def format_text_output(output: Output, position: Position) -> str:
    text = get_property_text(output)
    may_be_url = output["name"] not in ["title", "author"]
    if may_be_url and (output["is_page_url"] or (PLAIN_URL.test(text) and not position.is_label)):
        return escape_link_destination(text)  # A backslash would become part of a bare URL.
    if position.is_html:
        return escape_html(text)
    if position.is_destination:
        return escape_destination(text) if position.prefix.endswith("(") else encode_part(text)
    if "\n" in text and LINE_START.test(position.prefix):
        return escape_lines(text).replace("\n", "\n" + position.prefix)
    escaped = escape_label(text) if position.is_label else escape_line(text)
    return escape_pipes(escaped) if position.is_cell else escaped


def encode_part(text: str) -> str:
    return escape_destination("/" + text)[1:]


def format_output(output: Output, position: Position) -> str:
    markdown = output["markdown"]
    if output["name"] == "plain":
        is_label = position.prefix.endswith("[")
        return escape_label(output["text"]) if is_label else escape_line(output["text"])
    if markdown is not None and output["name"] == "content":
        return markdown
    if markdown is None or position.is_html or position.is_destination:
        return format_text_output(output, position)
    return format_markdown_output(markdown, position)


def format_body(lines: list[str], outputs: list[Output]) -> list[str]:
    positions = list_positions(lines)
    positions.reverse()
    previous = ""

    def format_next(output: Output) -> str:
        nonlocal previous
        position = positions.pop()
        text = format_output(output, position)
        # Two adjacent values must not add up to a link.
        is_adjacent = position.prefix.endswith("\ufdd1")
        if is_adjacent and previous.endswith("]") and text.startswith("("):
            text = "\\" + text
        previous = text or previous
        return text

    return [fill_placeholders(line, outputs, format_next) for line in lines]


def trim_blank_lines(text: str) -> str:
    return substitute(text, OUTER_BLANK_LINES, "")
