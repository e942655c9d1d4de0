"""Collects a paragraph's inline nodes, so that no mark begins or ends on a space."""

from dom.computed_style import LINE_SEPARATOR, NO_SEPARATOR, SPACE_SEPARATOR
from markdown.nodes import CODE_MARK, LINE_BREAK, LINK_MARK, TEXT_RUN, InlineNode


class InlineBuilder:
    def __init__(self) -> None:
        self.inlines: list[InlineNode] = []
        self.separator = NO_SEPARATOR  # Written before the next inline node, if one follows.
        self.separator_marks = 0

    def add_separator(self, separator: int, marks: int) -> None:
        self.separator_marks = (
            marks if self.separator == NO_SEPARATOR else self.separator_marks & marks
        )
        self.separator = max(self.separator, separator)

    def add_text(self, collapsed_text: str, marks: int, href: str) -> None:
        """`collapsed_text` has no runs of whitespace."""
        text = collapsed_text.strip()
        if collapsed_text.startswith(" "):
            self.add_separator(SPACE_SEPARATOR, marks)
        if text:
            self.add_inline(InlineNode(TEXT_RUN, text, marks, href))
            if collapsed_text.endswith(" "):
                self.add_separator(SPACE_SEPARATOR, marks)

    def add_inline(self, inline: InlineNode) -> None:
        if self.separator != NO_SEPARATOR and len(self.inlines) > 0:
            last = self.inlines[-1]
            marks = self.separator_marks & last.marks & inline.marks
            if last.href != inline.href:
                marks &= ~(LINK_MARK | CODE_MARK)
            if last.marks != inline.marks:
                marks &= ~CODE_MARK
            if self.separator == LINE_SEPARATOR and not marks & LINK_MARK:
                self.inlines.append(InlineNode(LINE_BREAK, "", 0, ""))
            else:
                self.merge_inline(
                    InlineNode(TEXT_RUN, " ", marks, inline.href if marks & LINK_MARK else "")
                )
        self.separator = NO_SEPARATOR
        self.merge_inline(inline)

    def merge_inline(self, inline: InlineNode) -> None:
        if inline.kind == TEXT_RUN and len(self.inlines) > 0:
            last = self.inlines[-1]
            if last.kind == TEXT_RUN and last.marks == inline.marks and last.href == inline.href:
                last.text += inline.text
                return
        self.inlines.append(inline)

    def take_inlines(self) -> list[InlineNode]:
        inlines = self.inlines[:]  # A copy has no spare capacity.
        self.inlines = []
        self.separator = NO_SEPARATOR
        return inlines
