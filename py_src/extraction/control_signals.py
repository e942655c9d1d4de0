"""Tells the label of a control from article text that can be clicked."""

from adapters.publishing import ICON_LIST_CLASS
from browser.lang import RegExp
from dom.model import Block, Snapshot, count_blocks, get_text_nodes
from dom.node_types import (
    CHECKBOX,
    COLLAPSED,
    CONTAINER,
    HEADING,
    IN_CAPTION,
    IN_CONTROL,
    IN_LINK,
    INLINE_CODE,
    ITEM,
    LINK,
    PARAGRAPH,
    TABLE,
    TERM,
    TEXT,
)
from dom.toggles import EXPANDER_LABEL
from extraction.segment import Segment
from extraction.segmentation import Segmentation
from interop.lang import has_any
from text.words import LETTERS, is_literal

COUNTER = RegExp(r"^[+−-]?\d{1,3}$")
# On a talk page, links sign each reply.
SIGNED_SENTENCE = RegExp("[" + LETTERS + r"][.!?] .*\d:\d\d")
VOUCHER_CODE = RegExp(r"^[A-Z]{3,}-?\d[A-Z\d-]+$")
STREET_NUMBER = RegExp(r"\D{3}, (?:д\. )?\d|^\d+ \D+, \D")
ACTION_LABEL = RegExp(
    r"^(?:cancel|close|yes|no|ok|save|send|download|export|отмена|закрыть|да|нет|скачать)(?: |$)",
    "i",
)
MIN_OPTION_LENGTH = 20
MAX_CARD_DEPTH = 3
MAX_LABEL_LENGTH = 80
MAX_LABEL_WORDS = 3


def is_checkbox_label(snapshot: Snapshot, block: Block) -> bool:
    """Ingredients and tasks are often labels, with a box to tick before or inside them."""
    parent = snapshot.nodes[block.start].parent
    return snapshot.nodes[block.start].kind == CHECKBOX or "label" in [
        parent.tag,
        (parent.parent or parent).tag,
    ]


def is_copyable(snapshot: Snapshot, block: Block) -> bool:
    """A click on a command, a path or a voucher code copies it."""
    is_code = snapshot.nodes[block.start].parent.kind == INLINE_CODE
    return is_code or is_literal(block.text) or VOUCHER_CODE.test(block.text)


def is_clickable_caption(block: Block) -> bool:
    """A button that enlarges a figure may hold its caption."""
    is_caption = block.container.tag == "figcaption" and block.container.flags & IN_CONTROL != 0
    return is_caption and len(block.text.split(" ")) > MAX_LABEL_WORDS


def is_in_clickable_card(block: Block) -> bool:
    """A price list's row may be a link that leads nowhere, and an API's operation a button."""
    node = block.container
    for _ in range(MAX_CARD_DEPTH):
        node = node.parent or node
        if node.kind == LINK or node.tag == "button":
            is_inert = node.text == "#" or (node.tag == "button" and block.container.classes != "")
            return is_inert and count_blocks(node) > 1 and not block.flags & IN_CAPTION
    return False


def is_linked_detail(block: Block) -> bool:
    """Recognize an address that opens a map, a parameter beside its type, or an unset link."""
    container = block.container
    is_address = container.kind == PARAGRAPH and STREET_NUMBER.test(block.text)
    is_parameter = len(block.link) > 1 and block.link.endswith("-" + block.text.split(" ")[0])
    return (
        is_address
        or (is_parameter and block.link[0] == "#")
        or ICON_LIST_CLASS in container.classes
    )


def is_item_with_button(block: Block) -> bool:
    """A list of tools or parts links each one, and puts a button after it."""
    return block.container.kind == ITEM and block.link_count == 1 and block.link_length > 0


def is_series_entry(segmentation: Segmentation, segment: Segment) -> bool:
    """The options of a quiz and the lines of a transcript can be clicked too."""
    group = segment.path_group
    return (
        group.count > 2
        and group.text_length > MIN_OPTION_LENGTH * group.count
        and segmentation.duplicate_counts.get(segment.block.text) == 1
        and 2 * group.control_length > group.text_length
        and len(segment.block.text) > MIN_OPTION_LENGTH
    )


def is_clickable_content(segmentation: Segmentation, segment: Segment) -> bool:
    block = segment.block
    return (
        is_series_entry(segmentation, segment)
        or is_copyable(segmentation.snapshot, block)
        or SIGNED_SENTENCE.test(block.text)
        or is_clickable_caption(block)
        or is_in_clickable_card(block)
        or is_linked_detail(block)
        or is_item_with_button(block)
        or is_checkbox_label(segmentation.snapshot, block)
    )


def opens_with_own_sentence(snapshot: Snapshot, block: Block) -> bool:
    """A button that cites a source may be longer than the sentence before it."""
    first = snapshot.nodes[block.start]
    is_own = first.kind == TEXT and not first.parent.flags & (IN_CONTROL | IN_LINK)
    return is_own and first.text.strip().endswith(".") and " " in first.text.strip()


def is_control_label(segmentation: Segmentation, segment: Segment) -> bool:
    block = segment.block
    text = block.text
    return (
        segment.container.kind not in [HEADING, TERM, TABLE]
        and len(text) < MAX_LABEL_LENGTH
        and block.control_length + block.link_length >= 0.7 * len(text)
        and (text[-1] not in "?." or text.endswith(".."))
        and not opens_with_own_sentence(segmentation.snapshot, block)
        and not is_clickable_content(segmentation, segment)
    )


def is_panel_title(segmentation: Segmentation, control: Segment, following: Segment) -> bool:
    """A label such as "Show more" is shorter than a title, and the same on each panel."""
    text = control.block.text
    is_distinct = control.path_group.count > 1 and segmentation.duplicate_counts.get(text) == 1
    if following.block.flags & ~control.block.flags & COLLAPSED:
        is_text = following.prose_length > 0 or (
            following.text_length > 0 and following.link_count + following.block.control_length == 0
        )
        is_topic = is_text and not (control.phrase_kind or EXPANDER_LABEL.test(text))
        return is_distinct or is_topic or len(text.split(" ")) > MAX_LABEL_WORDS
    item = control.parent_container
    opens_item = item.start_block == control.start_block and following.start_block < item.end_block
    return is_distinct and opens_item and following.prose_length > 0


def is_value_row(segmentation: Segmentation, introduction: Segment, segment: Segment) -> bool:
    """A sentence that ends in a colon may introduce values that are drawn as buttons."""
    is_plain = introduction.phrase_kind + introduction.term_count + segment.phrase_kind == 0
    labels = get_text_nodes(segmentation.snapshot, segment.block)
    has_action = has_any(labels, lambda label: ACTION_LABEL.test(label.text.strip()))
    is_row = len(labels) > 1 and not has_action
    return is_plain and is_row and introduction.container.kind == PARAGRAPH


def is_vote_count(control: Segment, segment: Segment) -> bool:
    return (
        control.block.control_length > 0
        and control.parent_container is segment.parent_container
        and segment.container.kind == CONTAINER
        and COUNTER.test(segment.block.text)
    )
