"""Converts formulas, including TeX that a typesetter has not yet replaced."""

from browser.lang import RegExp
from converter.block_writer import BlockWriter
from converter.context import ConversionContext, Frame
from dom.elements.math import Formula, has_tex_typesetter
from dom.model import Node, get_name_tokens
from dom.node_types import IN_HEADING
from interop.lang import split_by_pattern
from markdown.nodes import FORMULA_BLOCK, INLINE_FORMULA, LINK_MARK, InlineNode, create_literal
from text.words import has_token

TEX_IN_TEXT = RegExp(
    r"(\\\([^]{1,2000}?\\\)|\\\[[^]{1,4000}?\\\]|\$\$[^$]{1,4000}\$\$"
    r"|(?<![\w$])\$(?![\s\d]{2}|\s)[^$\n]{1,200}(?<!\s)\$(?![\w$]))"
)


def split_tex(context: ConversionContext, text: str, parent: Node) -> list[str]:
    """Return words at even indexes, and delimited TeX at odd ones."""
    if context.has_typesetter is None:
        context.has_typesetter = has_tex_typesetter(context.snapshot)
    is_tex = context.has_typesetter or has_token(get_name_tokens(parent), "math equation")
    return split_by_pattern(text, TEX_IN_TEXT) if is_tex else [text]


def add_formula(writer: BlockWriter, formula: Formula, node: Node, frame: Frame) -> None:
    context = writer.context
    context.needs_math = context.needs_math or formula.needs_converter
    if not formula.tex:
        marker = f"[formula: {formula.fallback_text}]" if formula.fallback_text else "[formula]"
        writer.line.add_text(marker, frame.marks, frame.href)
    elif formula.is_display and not node.parent.flags & IN_HEADING:
        writer.add_block(create_literal(FORMULA_BLOCK, formula.tex))
        writer.source.is_emitted[node.start_block] = 1
    else:
        writer.line.add_inline(
            InlineNode(INLINE_FORMULA, formula.tex, frame.marks & LINK_MARK, frame.href)
        )
