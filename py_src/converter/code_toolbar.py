"""Recognizes the blocks beside a code block that only give its language, buttons or cell number."""

from browser.lang import RegExp
from dom.computed_style import get_node_style
from dom.elements.code_language import get_code_language, is_known_language
from dom.model import Block, Node, Snapshot, count_blocks, get_text_nodes
from dom.node_types import (
    CODE,
    COLLAPSED,
    CONTAINER,
    HEADING,
    IN_CONTROL,
    ITEM,
    PARAGRAPH,
    TAB,
    TERM,
)
from interop.lang import find_first, has_any
from text.words import is_literal

NOTEBOOK_PROMPT = RegExp(r"^(?:In|Out)?\s?\[[\d *]*\]:$")
LINE_NUMBERS = RegExp(r"^[\d\s]+$")
BUTTON_CLASS = RegExp("btn|button", "i")
PLAIN_TEXT_LABEL = RegExp("^(?:plain ?(?:text)?|te?xt)$", "i")
COPY_LABEL = RegExp("cop[yi]|копир", "i")
MIN_TITLE_WORDS = 3
MAX_WRAPPER_BLOCKS = 5
MAX_TOOLBAR_LENGTH = 30
MAX_PATH_LENGTH = 100


def is_notebook_prompt(text: str) -> bool:
    return text.endswith("]:") and NOTEBOOK_PROMPT.test(text)


def find_header_language(words: list[str]) -> str:
    """Return the language among `words` that are a file name and a language, in either order."""
    language = find_first(words, is_known_language) if len(words) == 2 else None
    return (language or "").lower()


def get_wrapper_blocks(snapshot: Snapshot, node: Node) -> list[Block]:
    """Return the blocks of the nearest element around `node` that is one code block's frame."""
    while count_blocks(node) <= MAX_WRAPPER_BLOCKS and node.parent is not None:
        blocks = snapshot.blocks[node.start_block : node.end_block]
        if len(blocks) > 1 and has_any(blocks, lambda block: block.container.kind == CODE):
            others = [block for block in blocks if block.container.kind != CODE]
            gutters = [
                block
                for block in blocks
                if block.container.kind == CODE and LINE_NUMBERS.test(block.text)
            ]
            is_frame = len(others) + len(gutters) == len(blocks) - 1 and not has_any(
                others,
                lambda block: (
                    len(block.text) > (MAX_TOOLBAR_LENGTH if " " in block.text else MAX_PATH_LENGTH)
                ),
            )
            return blocks if is_frame else []
        node = node.parent
    return []


def get_label_nodes(snapshot: Snapshot, block: Block) -> list[Node]:
    if block.container.kind in [HEADING, TERM, TAB, CODE]:
        return []
    return [node for node in get_text_nodes(snapshot, block) if not node.parent.flags & IN_CONTROL]


def read_language_label(snapshot: Snapshot, block: Block) -> str:
    label = "".join([node.text for node in get_label_nodes(snapshot, block)]).strip().lower()
    return label if is_known_language(label) else ""


def find_toolbar_language(snapshot: Snapshot, code: Node) -> str:
    language = ""
    for block in get_wrapper_blocks(snapshot, code):
        # In a header, unlike a sentence, the file name and the language have an element each.
        parts = [
            node.text.strip()
            for node in get_label_nodes(snapshot, block)
            if node.parent is not block.container
        ]
        language = language or read_language_label(snapshot, block) or find_header_language(parts)
    return language


def is_styled_button(snapshot: Snapshot, block: Block) -> bool:
    """Return whether all text of `block` is in elements that are named and styled as buttons."""
    labels = get_label_nodes(snapshot, block)
    buttons = [
        label
        for label in labels
        if BUTTON_CLASS.test(label.parent.classes)
        and get_node_style(label.parent).cursor == "pointer"
    ]
    return block.link_count == 0 and 0 < len(buttons) == len(labels)


def is_plain_text_label(block: Block) -> bool:
    return block.container.kind == CONTAINER and PLAIN_TEXT_LABEL.test(block.text)


def is_fence_language(snapshot: Snapshot, block: Block, wrapper_blocks: list[Block]) -> bool:
    """The author's paragraph "Docker" above a shell command is not that command's language."""
    label = read_language_label(snapshot, block)
    container = block.container
    is_prose = container.kind == ITEM or (
        container.kind == PARAGRAPH and count_blocks(container.parent) > 1
    )
    return label != "" and not has_any(
        wrapper_blocks if is_prose else [],
        lambda code: (
            code.container.kind == CODE and get_code_language(code.container) not in ["", label]
        ),
    )


def is_title_text(node: Node) -> bool:
    return len(node.text.strip().split(" ")) >= MIN_TITLE_WORDS and not COPY_LABEL.test(node.text)


def get_toolbar_rule(snapshot: Snapshot, block: Block) -> str:
    if len(block.text) > MAX_TOOLBAR_LENGTH or block.table is not None or is_literal(block.text):
        return ""
    if is_notebook_prompt(block.text):
        return "notebook_prompt"
    blocks = get_wrapper_blocks(snapshot, block.container)
    if len(blocks) > 0 and (
        is_fence_language(snapshot, block, blocks) or is_plain_text_label(block)
    ):
        return "code_language"
    is_framed = len(blocks) > 0
    blocks = blocks if is_framed else snapshot.blocks[block.index + 1 : block.index + 2]
    if not has_any(blocks, lambda other: other.container.kind == CODE):
        return ""
    is_toggle = blocks[-1].flags & ~block.flags & COLLAPSED != 0  # It is the title of a spoiler.
    is_in_toolbar = is_framed and "toolbar" in block.container.classes
    is_in_toolbar = is_in_toolbar and not has_any(get_label_nodes(snapshot, block), is_title_text)
    is_control = 2 * block.control_length > len(block.text) or is_in_toolbar
    is_control = is_control or is_styled_button(snapshot, block)
    return "code_toolbar" if is_control and not is_toggle and snapshot.is_article_mode else ""
