"""Serializes block nodes as Markdown. The converter caps their nesting, so this may recurse."""

from interop.lang import repeat, to_well_formed
from markdown.escape import (
    escape_fence_language,
    escape_heading_end,
    escape_line_start,
    escape_tex,
    escape_tex_line,
    replace_null_characters,
)
from markdown.inline import get_backtick_fence, serialize_line
from markdown.nodes import (
    BULLETED,
    CODE_BLOCK,
    FORMULA_BLOCK,
    HEADING_BLOCK,
    LIST_BLOCK,
    PARAGRAPH_BLOCK,
    QUOTE_BLOCK,
    TABLE_BLOCK,
    BlockNode,
    MarkdownDocument,
)
from markdown.table import serialize_table

HARD_BREAK = "  \n"  # Obsidian's editor shows the other spelling, a backslash, as a character.


def indent_lines(text: str, first: str, rest: str) -> str:
    if "\n" not in text:
        return first + text
    lines = text.split("\n")
    blank = rest.rstrip()
    for index in range(1, len(lines)):
        lines[index] = rest + lines[index] if lines[index] else blank
    return first + "\n".join(lines)


def serialize_paragraph(block: BlockNode) -> str:
    text = serialize_line(block.inlines, 0)
    if "\n" not in text:
        return escape_line_start(text)
    lines = [escape_line_start(line) for line in text.split("\n")]
    return escape_line_start(HARD_BREAK.join(lines))  # A link's definition may span lines.


def serialize_list(block: BlockNode, is_alternate: bool) -> str:
    """Two lists in a row stay apart only if their markers differ."""
    items: list[str] = []
    for item in block.children:
        if block.number == BULLETED:
            marker = "* " if is_alternate else "- "
        else:
            marker = f"{block.number + len(items)}{')' if is_alternate else '.'} "
        text = serialize_blocks(item.children, True)
        task = f"[{item.label}] " if item.label else ""
        items.append(indent_lines(task + text, marker, repeat(" ", len(marker))))
    return "\n".join(items)


def serialize_block(block: BlockNode, is_alternate: bool) -> str:
    kind = block.kind
    if kind == PARAGRAPH_BLOCK:
        return serialize_paragraph(block)
    if kind == HEADING_BLOCK:
        line = serialize_line(block.inlines, 0).replace("\n", " ")
        return f"{repeat('#', block.number)} {escape_heading_end(line)}"
    if kind == LIST_BLOCK:
        return serialize_list(block, is_alternate)
    if kind == CODE_BLOCK:
        fence = get_backtick_fence(block.text, 3)
        opening = fence + escape_fence_language(block.label)
        return f"{opening}\n{replace_null_characters(block.text)}\n{fence}"
    if kind == TABLE_BLOCK:
        return serialize_table(block)
    if kind == QUOTE_BLOCK:
        callout = f"[!{block.label}]\n" if block.label else ""
        return indent_lines(callout + serialize_blocks(block.children, False), "> ", "> ")
    if kind == FORMULA_BLOCK:
        lines = [escape_tex_line(line) for line in escape_tex(block.text, False).split("\n")]
        return "\n".join(["$$", *lines, "$$"])
    return "---"


def serialize_blocks(blocks: list[BlockNode], is_item: bool) -> str:
    text = ""
    previous: BlockNode | None = None
    is_alternate = False
    for block in blocks:
        if previous is not None:
            is_list = block.kind == LIST_BLOCK
            follows_same_kind = previous.kind == LIST_BLOCK and (previous.number < 0) == (
                block.number < 0
            )
            is_alternate = is_list and follows_same_kind and not is_alternate
            # Only a list that starts at 1 may follow a paragraph without a blank line.
            is_tight = (
                is_item and is_list and previous.kind == PARAGRAPH_BLOCK and abs(block.number) == 1
            )
            text += "\n" if is_tight else "\n\n"
        text += serialize_block(block, is_alternate)
        previous = block
    return text


def serialize_document(document: MarkdownDocument) -> str:
    footnotes = document.footnotes
    text = serialize_blocks(document.blocks, False)
    gap = "\n\n"
    for index in range(len(footnotes)):
        footnote = footnotes[index]
        opening = "" if len(footnote) == 0 or footnote[0].kind == PARAGRAPH_BLOCK else "\n"
        definition = indent_lines(
            opening + serialize_blocks(footnote, False), f"[^{index + 1}]: ", "    "
        )
        text += gap + definition
        gap = "\n\n" if "\n" in definition else "\n"
    return to_well_formed(text)
