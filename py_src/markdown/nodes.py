"""The Markdown syntax tree: block nodes, whose lines are flat lists of inline nodes."""

# Kinds of inline node.
TEXT_RUN = 0
LINE_BREAK = 1
INLINE_IMAGE = 2
INLINE_FORMULA = 3
FOOTNOTE_REFERENCE = 4

# Marks. Of two that cover the same inline nodes, the lower is written outside.
STRIKE_MARK = 1
STRONG_MARK = 2
EMPHASIS_MARK = 4
HIGHLIGHT_MARK = 8
SUBSCRIPT_MARK = 16
SUPERSCRIPT_MARK = 32
KEYBOARD_MARK = 64
LINK_MARK = 128
CODE_MARK = 256

# Kinds of block node.
PARAGRAPH_BLOCK = 0
HEADING_BLOCK = 1
CODE_BLOCK = 2
FORMULA_BLOCK = 3
RULE_BLOCK = 4
QUOTE_BLOCK = 5
LIST_BLOCK = 6
ITEM_BLOCK = 7
TABLE_BLOCK = 8
ROW_BLOCK = 9
CELL_BLOCK = 10
POST_BOUNDARY = 11  # Exists only until the converter has assembled a thread.

BULLETED = -1


class InlineNode:
    def __init__(self, kind: int, text: str, marks: int, href: str) -> None:
        self.kind = kind
        self.text = text  # Words, an image's alt text, TeX, or a footnote's number.
        self.marks = marks
        self.href = href
        self.image_url = ""


class BlockNode:
    def __init__(self, kind: int, inlines: list[InlineNode], children: list[BlockNode]) -> None:
        self.kind = kind
        self.inlines = inlines
        self.children = children
        self.text = ""  # Code or TeX.
        self.label = ""  # A language, a callout's type, a task's state or a column's alignment.
        self.number = 0  # A heading's level, or the number of a list or an item, or BULLETED.
        self.indent = 0  # Of an item that is not yet in its list.
        self.list_id = 0  # Likewise: equal for the items of one list in the page.


class MarkdownDocument:
    def __init__(self, blocks: list[BlockNode]) -> None:
        self.blocks = blocks
        self.footnotes: list[list[BlockNode]] = []


def create_parent(kind: int, children: list[BlockNode]) -> BlockNode:
    return BlockNode(kind, [], children)


def create_literal(kind: int, text: str) -> BlockNode:
    block = BlockNode(kind, [], [])
    block.text = text
    return block


def create_paragraph(text: str, marks: int) -> BlockNode:
    return BlockNode(PARAGRAPH_BLOCK, [InlineNode(TEXT_RUN, text, marks, "")], [])


def get_plain_text(block: BlockNode) -> str:
    return "".join([inline.text for inline in block.inlines])
