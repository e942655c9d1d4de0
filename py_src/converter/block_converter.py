"""Walks a range of the snapshot and converts what was kept.

Wrappers are walked in a loop. Only items, quotes and tables recurse, to MAX_DEPTH levels.
"""

from converter.block_writer import BlockWriter
from converter.callouts import create_callout
from converter.code import add_code_block, add_code_row
from converter.code_tables import is_code_table, unwrap_table
from converter.context import BlockSource, ConversionContext, Frame
from converter.footnotes import add_reference, add_sidenote, is_copy_of_footnote
from converter.formulas import add_formula
from converter.inline_controls import get_control_rule
from converter.lists import create_item, fill_item, group_items
from converter.marks import get_delimiters, inherit_marks
from converter.media import add_embed, add_image, is_widget_label
from converter.separators import add_leading_separator, add_trailing_separator
from converter.tables import create_table, merge_with_header_table
from converter.text import add_generated_run, add_generated_text, add_text_node
from dom.computed_style import (
    LINE_SEPARATOR,
    NodeStyle,
    get_node_style,
    is_code_row,
    is_margin_note,
    is_masked,
    is_struck,
    is_styled_heading,
)
from dom.elements.callouts import is_titled_callout
from dom.elements.code_gutter import is_line_number_column
from dom.elements.css_layout import is_code_box, is_code_in_cell
from dom.elements.images import get_icon_label
from dom.elements.lists import find_drawn_marker, get_generated_marker, is_list_item
from dom.elements.math import read_formula, read_image_formula, read_stacked_fraction
from dom.model import Node, TableGrid, count_blocks
from dom.node_types import (
    BREAK,
    CALLOUT,
    CELL,
    CODE,
    COLLAPSED,
    CONTAINER,
    EMBED,
    HEADING,
    HIDDEN,
    IMAGE,
    IN_CONTROL,
    INLINE,
    ITEM,
    LIST,
    MATH,
    PARAGRAPH,
    QUOTE,
    RULE,
    SIDENOTE,
    SKIPPED,
    TERM,
    TEXT,
)
from dom.snapshot import take_skipped_snapshot
from dom.visibility import TEXT_HIDDEN
from extraction.decision import get_kept_mask, keep_visible_blocks
from extraction.footnotes.model import Footnote
from markdown.nodes import (
    POST_BOUNDARY,
    QUOTE_BLOCK,
    RULE_BLOCK,
    STRIKE_MARK,
    STRONG_MARK,
    BlockNode,
    create_paragraph,
    create_parent,
)

MAX_DEPTH = 24
MAX_CALLOUT_BLOCKS = 40
MAX_BOLD_TERM_LENGTH = 300


class BlockConverter:
    def __init__(
        self, context: ConversionContext, source: BlockSource, frame: Frame, depth: int
    ) -> None:
        self.context = context
        self.source = source
        self.snapshot = source.snapshot
        self.writer = BlockWriter(context, source)
        self.frames = [frame]
        self.depth = depth
        self.footnote: Footnote | None = None  # The one being converted.
        # An element that holds both of these nodes holds everything, and so counts as visible.
        self.first_index = -1
        self.last_index = -1
        self.post_index = -1
        self.next_post_index = 0

    def convert_range(self, start: int, end: int) -> list[BlockNode]:
        """Return the block nodes of `nodes[start:end]`, with their items not yet in lists."""
        nodes = self.snapshot.nodes
        frames = self.frames
        definitions = self.context.footnotes.by_first_node
        has_posts = self.depth == 0 and len(self.context.discussion.posts) > 0
        index = start
        while index < end:
            while len(frames) > 1 and frames[-1].node.end <= index:
                self.close_frame(frames.pop())
            node = nodes[index]
            footnote = definitions.get(node) if definitions.size > 0 else None
            if footnote is not None and footnote is not self.footnote:
                index = footnote.end
            elif not self.is_included(node):
                if node.kind != TEXT and node.classes and node.end == node.index + 1:
                    self.add_empty_element(node)
                index = index + 1 if node.kind == TEXT else node.end
            else:
                if has_posts and not self.context.discussion.wrappers.has(node):
                    self.enter_post(node.start_block)
                if node.kind == TEXT:
                    add_text_node(self.writer, node, frames[-1])
                index = index + 1 if node.kind == TEXT or self.enter_element(node) else node.end
        while len(frames) > 1:
            self.close_frame(frames.pop())
        self.close_frame(frames[0])
        self.writer.end_line()
        return self.writer.blocks

    def create_nested(self, frame: Frame) -> BlockConverter:
        nested = BlockConverter(self.context, self.source, Frame(frame.node, frame), self.depth + 1)
        nested.frames[0].hides_text = frame.hides_text
        nested.frames[0].list_depth = 0
        nested.footnote = self.footnote
        return nested

    def convert_children(
        self, frame: Frame, start: int, words: list[str] | None
    ) -> list[BlockNode]:
        nested = self.create_nested(frame)
        if words is not None:
            add_generated_text(nested.writer, words[0], frame)
            nested.frames[0].suffix = words[1]
        return group_items(nested.convert_range(start, frame.node.end))

    def is_included(self, node: Node) -> bool:
        start = node.start_block
        if node.kind == TEXT:
            return self.source.count_included(start, start + 1) > 0
        if self.source.count_included(start, node.end_block) > 0:
            return True
        overrides = self.context.overrides
        return overrides.targets.size > 0 and overrides.includes_skipped_content(
            self.snapshot, node
        )

    def add_empty_element(self, node: Node) -> None:
        """Add the words that a style sheet inserts in an empty `node` between included blocks."""
        start = node.start_block
        if (
            not (node.kind < BREAK or node.kind >= CONTAINER)
            or node.kind == CELL
            or node.flags & (HIDDEN | IN_CONTROL)
            or not self.source.count_included(start - 1, start + 1) == 2
        ):
            return
        text = " ".join(self.context.generated_content.read_words(node) or []).strip()
        frame = self.open_frame(node, get_node_style(node)) if text else None
        if frame is None or frame.hides_text or is_widget_label(text):
            return
        if node.kind < BREAK and node.container.end_block > start:
            add_generated_text(self.writer, text + " ", frame)
        else:
            self.writer.add_block(create_paragraph(text, 0))

    def enter_post(self, block_index: int) -> None:
        posts = self.context.discussion.posts
        while (
            self.next_post_index < len(posts)
            and posts[self.next_post_index].start_block <= block_index
        ):
            self.next_post_index += 1
        index = self.next_post_index - 1
        index = index if index >= 0 and block_index < posts[index].end_block else -1
        if index != self.post_index:
            self.post_index = index
            boundary = create_parent(POST_BOUNDARY, [])
            boundary.number = index
            self.writer.add_block(boundary)

    def open_frame(self, node: Node, style: NodeStyle) -> Frame | None:
        """Return None, and record the omission, if the reader cannot see or reveal `node`."""
        frame = Frame(node, self.frames[-1])
        if node.index <= self.first_index and self.last_index < node.end:
            frame.is_collapsed = frame.is_collapsed or node.flags & COLLAPSED != 0
            return frame
        visibility = self.source.visibility.get_visibility(node, style, frame.is_collapsed)
        if visibility == HIDDEN and not node.flags & ~node.parent.flags & COLLAPSED:
            self.context.record_omission(node, "hidden")
            return None
        frame.is_collapsed = frame.is_collapsed or visibility >= COLLAPSED
        frame.hides_text = visibility == TEXT_HIDDEN or is_masked(style)
        return frame

    def close_frame(self, frame: Frame) -> None:
        if frame.suffix:
            add_generated_run(self.writer, frame.suffix, frame, self.frames[-1])
        add_trailing_separator(self.writer, frame, self.frames[-1].marks)

    def enter_element(self, node: Node) -> bool:
        """Convert `node` or open it. Return whether the walk should go on into its children."""
        if node.parent is None:
            return True
        overrides = self.context.overrides
        if (
            overrides.targets.size > 0
            and node.kind < CONTAINER
            and overrides.excludes_subtree(node)
        ):
            self.context.record_omission(node, "user_choice")
        elif node.kind >= CONTAINER:
            return self.enter_container(node)
        elif node.kind < BREAK:
            return self.enter_inline(node)
        elif node.kind == SKIPPED:
            self.add_skipped_subtree(node)
        else:
            self.add_leaf(node, self.frames[-1])
        return False

    def add_skipped_subtree(self, node: Node) -> None:
        snapshot = take_skipped_snapshot(self.snapshot, node)
        decision = keep_visible_blocks(
            snapshot, None, self.context.overrides, self.context.overrides.is_within_included(node)
        )
        source = self.context.add_source(snapshot, get_kept_mask(decision))
        nested = BlockConverter(
            self.context, source, Frame(snapshot.nodes[0], None), self.depth + 1
        )
        for block in group_items(nested.convert_range(0, len(snapshot.nodes))):
            self.writer.add_block(block)

    def add_leaf(self, node: Node, frame: Frame) -> None:
        writer = self.writer
        writer.move_to_block(node.start_block)
        kind = node.kind
        if kind == BREAK:
            writer.line.add_separator(LINE_SEPARATOR, frame.marks)
        elif kind == IMAGE:
            formula = read_image_formula(node)
            if formula is None:
                add_image(writer, node, frame)
            else:
                self.context.record_omission(node, "formula_image")
                add_formula(writer, formula, node, frame)
        elif kind == EMBED:
            add_embed(writer, node, frame)
        elif kind == RULE:
            if len(writer.blocks) + len(writer.line.inlines) > 0 and (
                len(writer.line.inlines) > 0
                or writer.blocks[-1].kind not in [RULE_BLOCK, POST_BOUNDARY]
            ):
                writer.add_block(create_parent(RULE_BLOCK, []))
        elif kind == CODE or kind == MATH:
            own_frame = (
                frame if node.tag == "script" else self.open_frame(node, get_node_style(node))
            )
            if own_frame is not None and own_frame.hides_text and own_frame is not frame:
                self.context.record_omission(node, "hidden")
            elif own_frame is not None and kind == CODE:
                add_code_block(writer, node)
            elif own_frame is not None:
                add_formula(writer, read_formula(node), node, frame)

    def enter_inline(self, node: Node) -> bool:
        context = self.context
        writer = self.writer
        if node.end == node.index + 1 and not node.classes:
            return False
        style = get_node_style(node)
        footnote = context.footnotes.by_reference.get(node)
        parent_frame = self.frames[-1]
        # A script may hide a reference, and show a button for it instead.
        is_replaced = footnote is not None and parent_frame.is_collapsed
        frame = Frame(node, parent_frame) if is_replaced else self.open_frame(node, style)
        if frame is None:
            return False
        rule_id = (
            "footnote_label" if footnote is not None else get_control_rule(self.snapshot, node)
        )
        fraction = (
            read_stacked_fraction(node, style)
            if node.kind == INLINE and node.end > node.index + 4
            else None
        )
        if rule_id or fraction is not None:
            context.record_omission(node, rule_id or "typeset_formula")
            if footnote is not None:
                add_reference(writer, footnote, node)
            elif fraction is not None:
                writer.move_to_block(node.start_block)
                add_formula(writer, fraction, node, frame)
            return False
        if (node.kind == SIDENOTE or is_margin_note(node, style)) and not frame.hides_text:
            add_sidenote(writer, node, frame)
            return False
        if self.is_duplicate_note(node, style):
            return False
        inherit_marks(context, self.snapshot, frame, style)
        add_leading_separator(writer, frame, style, parent_frame.marks)
        words = get_delimiters(self.snapshot, frame)
        if words is None and not frame.hides_text:
            words = context.generated_content.read_words(node)
        if words is not None:
            add_generated_text(writer, words[0], frame, parent_frame)
            frame.suffix = words[1]
        self.frames.append(frame)
        return True

    def is_duplicate_note(self, node: Node, style: NodeStyle) -> bool:
        """Also record the omission. Two definitions may have the same text."""
        if self.footnote is None and is_copy_of_footnote(self.context, self.snapshot, node, style):
            self.context.record_omission(node, "duplicate_sidenote")
            return True
        return False

    def enter_container(self, node: Node) -> bool:
        context = self.context
        style = get_node_style(node)
        frame = self.open_frame(node, style)
        if frame is None:
            return False
        kind = node.kind
        first_block = self.snapshot.blocks[node.start_block]
        if count_blocks(node) > 0 and float(first_block.text[:1] or "-") >= 0:
            if first_block.table is None and is_line_number_column(self.snapshot, node, ""):
                context.record_omission(node, "line_numbers")
                return False
        if count_blocks(node) == 1 and kind <= PARAGRAPH and not frame.hides_text:
            if is_code_row(self.snapshot, node, style) or is_code_in_cell(first_block, node, style):
                add_code_row(self.writer, node)
                return False
            if is_styled_heading(self.snapshot, node, style):
                self.writer.end_line()
                self.writer.styled_heading = node
        elif kind == CELL and count_blocks(node) == 1 and not frame.hides_text:
            if is_code_box(self.snapshot, node, style):
                add_code_row(self.writer, node)
                return False
        if self.is_duplicate_note(node, style):
            return False
        if is_struck(node, style) or (
            kind == CELL and is_struck(node.parent, get_node_style(node.parent))
        ):
            frame.marks |= STRIKE_MARK
        if kind == HEADING:
            frame.marks &= ~STRONG_MARK
        elif kind == LIST:
            frame.list_depth += 1
        elif kind == TERM and self.is_short_label(node):
            frame.marks |= STRONG_MARK
        elif node.text:
            self.writer.add_block(create_paragraph(node.text, STRONG_MARK))
        is_leaf = count_blocks(node) > 0 and first_block.container.kind != CODE
        words = (
            context.generated_content.read_words(node) if is_leaf and not frame.hides_text else None
        )
        is_wrapper = context.discussion.wrappers.has(node) or (
            self.footnote is not None and node.index == self.footnote.start
        )
        if self.depth < MAX_DEPTH and not is_wrapper and self.add_structure(frame, style, words):
            return False
        if words is not None:
            add_generated_text(self.writer, words[0], frame)
            frame.suffix = words[1]
        self.frames.append(frame)
        return True

    def is_short_label(self, node: Node) -> bool:
        first = self.snapshot.blocks[node.start_block]
        last = self.snapshot.blocks[node.end_block - 1]
        has_sections = count_blocks(node) > 1 and (
            first.container.kind == PARAGRAPH or last.container.kind == HEADING
        )
        return len(first.text) < MAX_BOLD_TERM_LENGTH and not has_sections

    def add_structure(self, frame: Frame, style: NodeStyle, words: list[str] | None) -> bool:
        """Convert a table, an item, a quote or a callout. Return False for any other container."""
        node = frame.node
        kind = node.kind
        grid = self.snapshot.grids.get(node)
        drawn_marker = (
            find_drawn_marker(self.snapshot, node, style, self.context.generated_content)
            if kind == CONTAINER or kind == ITEM
            else None
        )
        is_only_item = node.parent.parent is None and self.snapshot.scope is not None
        if grid is not None:
            self.add_table(frame, grid)
        elif drawn_marker is not None:
            self.context.record_omission(drawn_marker[0], "list_marker")
            self.add_item(
                frame,
                create_item(self.context, self.snapshot, frame, style, drawn_marker[1]),
                drawn_marker[0].end,
                None,
            )
        elif (kind == ITEM or (kind <= PARAGRAPH and is_list_item(style))) and not is_only_item:
            marker = "" if words is None else get_generated_marker(words[0])
            self.add_item(
                frame,
                create_item(self.context, self.snapshot, frame, style, marker),
                node.index + 1,
                ["", words[1]] if marker and words is not None else words,
            )
        elif kind == QUOTE or self.is_callout(node):
            children = self.convert_children(frame, node.index + 1, words)
            is_quote = kind == QUOTE
            # Quotes that hold only each other are indentation.
            if is_quote and len(children) == 1 and children[0].kind == QUOTE_BLOCK and node.classes:
                self.writer.add_block(children[0])
            elif len(children) > 0:
                self.writer.add_block(
                    create_parent(QUOTE_BLOCK, children)
                    if is_quote
                    else create_callout(self.snapshot, node, children)
                )
        else:
            return False
        return True

    def is_callout(self, node: Node) -> bool:
        if node.kind != CALLOUT and not is_titled_callout(node):
            return False
        included_count = self.source.count_included(0, len(self.snapshot.blocks))
        return count_blocks(node) <= MAX_CALLOUT_BLOCKS and count_blocks(node) < included_count

    def add_item(self, frame: Frame, item: BlockNode, start: int, words: list[str] | None) -> None:
        children = self.convert_children(frame, start, words)
        if len(children) > 0:
            fill_item(item, children)
            self.writer.add_block(item)

    def convert_cell(self, table_frame: Frame, cell: Node) -> list[BlockNode]:
        nested = self.create_nested(table_frame)
        nested.frames[0].is_collapsed = table_frame.is_collapsed or cell.flags & COLLAPSED != 0
        blocks = group_items(nested.convert_range(cell.index, cell.end))
        label = ""
        if len(blocks) == 0 and self.snapshot.scope is None:
            label = get_icon_label(cell) or self.context.generated_content.read_icon(cell)
        return [create_paragraph(label, 0)] if label else blocks

    def add_table(self, frame: Frame, grid: TableGrid) -> None:
        writer = self.writer
        for index in grid.other_nodes:
            node = self.snapshot.nodes[index]
            for block in self.create_nested(frame).convert_range(
                index, index + 1 if node.kind == TEXT else node.end
            ):
                writer.add_block(block)
        # A row that is transparent or clipped away hides its cells.
        rows = [
            row
            for row in grid.rows
            if row[0].parent is frame.node
            or self.open_frame(row[0].parent, get_node_style(row[0].parent)) is not None
        ]
        table = create_table(self.snapshot, grid, rows, lambda cell: self.convert_cell(frame, cell))
        writer.end_line()
        if table is not None and is_code_table(table):
            for block in unwrap_table(table):
                writer.add_block(block)
        elif table is not None and not (
            len(writer.blocks) > 0 and merge_with_header_table(writer.blocks[-1], table)
        ):
            writer.add_block(table)
