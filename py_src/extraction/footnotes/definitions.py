"""Finds where a footnote's definition starts and ends, and what stands around a list of them."""

from browser.lang import Map, RegExp, Set
from dom.model import Block, Node, Snapshot, count_blocks, get_block_end, get_node_text
from dom.node_types import BREAK, CONTAINER, HEADING, IN_DIALOG, ITEM, PARAGRAPH, SUPERSCRIPT, TEXT
from extraction.decision import KEPT, Decision
from extraction.footnotes.labels import (
    FOOTNOTE_NAME,
    LEADING_LABEL,
    MAX_LABEL_NODES,
    is_at_line_start,
    is_label,
    opens_next_note,
)
from extraction.footnotes.model import Footnote, Footnotes
from interop.lang import substitute
from text.words import LETTERS

NOTES_HEADING = RegExp(
    r"^(?:(?:foot|end)?notes|references|примечания|сноски|anmerkungen|fußnoten):?$", "i"
)
BACK_LINK_ONLY = RegExp(r"^[↩↑\ufe0e\ufe0f ]*$")
BRACKETS = RegExp(r"[[\])]", "g")
TYPED_LABEL = RegExp(r"^\s*(?:[*†‡]|\[\w{1,4}\]|\(?\d{1,3}[.)]\s)")
UNLABELLED_TEXT = RegExp(r"^\s*" + f"[{LETTERS}][{LETTERS} ]")
MAX_DEFINITION_BLOCKS = 40
MAX_HEADING_LENGTH = 25


def can_be_definition(snapshot: Snapshot, target: Node, reference: Node, label: str) -> bool:
    if count_blocks(target) > MAX_DEFINITION_BLOCKS or target.start_block >= len(snapshot.blocks):
        return False
    opening = snapshot.blocks[target.start_block]
    is_section = opening.container.kind == HEADING and not is_label(opening.text, label)
    if is_section or target.tag == "figure" or snapshot.grids.has(target):
        return False
    if target.kind >= CONTAINER:
        return count_blocks(target) > 1 or (
            count_blocks(target) == 1
            and not (
                target.kind == ITEM
                and BACK_LINK_ONLY.test(opening.text)
                and not opening.image_count
            )
        )
    is_popover = target.flags & IN_DIALOG != 0 or 0 <= target.index - reference.end <= 2
    is_outside_page = target.parent.parent is None
    return target.kind < BREAK and (
        is_popover
        or is_outside_page
        or is_at_line_start(snapshot, target)
        or (target.kind == SUPERSCRIPT and opens_next_note(snapshot, target))
    )


def resolve_definition_range(footnote: Footnote, target: Node, limit: int) -> None:
    """Widen `footnote` from its `target` to its whole text. `limit` is the next target's index."""
    snapshot = footnote.snapshot
    node = target
    while node.kind < CONTAINER and is_label(get_node_text(snapshot, node), footnote.label):
        parent = node.parent
        if (
            parent.end > limit
            or parent.start_block < node.start_block
            or not is_at_line_start(snapshot, node)
        ):
            break
        if (
            parent.kind >= CONTAINER
            and snapshot.blocks[parent.start_block].start < node.index - MAX_LABEL_NODES
        ):
            break
        node = parent
    footnote.start = node.index
    footnote.end = node.end
    is_only_label = node.end - node.index < MAX_LABEL_NODES and is_label(
        get_node_text(snapshot, node), footnote.label
    )
    parent = node.parent
    if node.kind < CONTAINER:
        if is_only_label:  # Definitions that only <br> separates.
            block_end = get_block_end(snapshot, snapshot.blocks[node.start_block])
            footnote.end = max(node.end, min(node.container.end, limit, block_end))
    elif is_only_label and node.kind == HEADING:
        is_last = limit >= parent.end
        footnote.end = parent.end if is_last else snapshot.nodes[limit].container.index
    elif is_only_label and node.end < len(snapshot.nodes):
        following = snapshot.nodes[node.end]
        footnote.end = (
            following.end if following.kind != TEXT and following.end <= limit else node.end
        )
    elif parent is not None and parent.start_block == node.start_block and parent.end <= limit:
        if parent.kind == ITEM or parent.classes == "footnote":
            footnote.start = parent.index
            footnote.end = parent.end
    if footnote.end == node.end and node.kind == PARAGRAPH:
        if FOOTNOTE_NAME.test(f"{parent.classes} {parent.id}") and limit < parent.end:
            footnote.end = find_continuation_end(snapshot, node, limit)


def find_continuation_end(snapshot: Snapshot, paragraph: Node, limit: int) -> int:
    """A note runs on over the paragraphs that have no label or anchor of their own."""
    end = paragraph.end
    while snapshot.nodes[end].kind == PARAGRAPH and snapshot.nodes[end].end <= limit:
        following = snapshot.nodes[end]
        first = snapshot.nodes[end + 1]
        if following.id or first.kind != TEXT or not UNLABELLED_TEXT.test(first.text):
            break
        end = following.end
    return end


def add_definition(targets: Map[str, list[Node]], label: str, node: Node) -> None:
    definitions = targets.get(label) or []
    definitions.append(node)
    targets.set(label, definitions)


def find_further_labels(snapshot: Snapshot, block: Block, first_label: Node) -> list[Node]:
    return [
        node
        for node in snapshot.nodes[first_label.end : get_block_end(snapshot, block)]
        if node.kind == SUPERSCRIPT
        and node.start_block == block.index
        and (is_at_line_start(snapshot, node) or opens_next_note(snapshot, node))
    ]


def has_labelled_line(snapshot: Snapshot, block: Block) -> bool:
    """Typed notes that only <br> separates have no element each, and so stay as text."""
    nodes = snapshot.nodes[block.start : get_block_end(snapshot, block)]
    for index in range(1, len(nodes)):
        if nodes[index - 1].kind == BREAK and TYPED_LABEL.test(nodes[index].text):
            return True
    return False


def index_definitions_by_label(snapshot: Snapshot) -> Map[str, list[Node]]:
    """Index the blocks that open with a raised or bracketed label, or are in a section of notes."""
    targets: Map[str, list[Node]] = Map()
    is_in_section = False
    item_count = 0
    for block in snapshot.blocks:
        container = block.container
        opens_notes = len(block.text) < MAX_HEADING_LENGTH and NOTES_HEADING.test(block.text)
        if opens_notes or container.kind == HEADING:
            is_in_section = opens_notes
            item_count = 0
            continue
        outer = container.parent or container
        is_named = (
            is_in_section or "note" in f"{container.classes} {outer.classes} {outer.id}".lower()
        )
        first = snapshot.nodes[block.start].parent
        raised = (
            first
            if first.kind == SUPERSCRIPT
            else first.parent
            if first.kind < CONTAINER and first.parent.kind == SUPERSCRIPT
            else None
        )
        leading = LEADING_LABEL.exec(block.text)
        if is_named and outer.tag == "ol" and container.start_block == block.index:
            item_count += 1
            add_definition(targets, str(item_count), container)
        elif raised is not None:
            for node in [raised, *find_further_labels(snapshot, block, raised)]:
                label = substitute(get_node_text(snapshot, node), BRACKETS, "")
                add_definition(targets, label, node)
        elif (
            leading is not None
            and count_blocks(container) == 1
            and (is_named or leading[1] or leading[2] in "***†‡")
            and not has_labelled_line(snapshot, block)
        ):
            add_definition(targets, leading[1] or leading[2], container)
    return targets


def is_notes_heading(block: Block) -> bool:
    return len(block.text) < MAX_HEADING_LENGTH and (
        block.container.kind == HEADING or NOTES_HEADING.test(block.text)
    )


def get_end_block(last_node: Node) -> int:
    is_empty = last_node.kind >= CONTAINER and count_blocks(last_node) == 0
    return last_node.start_block + (0 if is_empty else 1)


def mark_surrounding_blocks(footnotes: Footnotes, snapshot: Snapshot, decision: Decision) -> None:
    """Uncited entries stay as text. A heading or a line goes if all notes under it are cited."""
    moved: Set[int] = Set()
    lists: Set[Node] = Set()
    for footnote in footnotes.by_first_node.values():
        if footnote.snapshot is snapshot:
            first = snapshot.nodes[footnote.start]
            for index in range(first.start_block, get_end_block(snapshot.nodes[footnote.end - 1])):
                moved.add(index)
            parent = first.parent
            if parent.tag in ["ol", "ul", "dl"] or FOOTNOTE_NAME.test(
                f"{parent.classes} {parent.id}"
            ):
                lists.add(parent)
    for node in lists.values():
        for index in range(node.start_block, node.end_block):
            if not moved.has(index) and decision.rule_ids[index] not in [
                "hidden",
                "user_choice",
                "title",
            ]:
                footnotes.uncited_blocks.add(index)
    for start in [index for index in moved.values() if not moved.has(index - 1)]:
        end = start
        while moved.has(end):
            end += 1
        following: Block | None = snapshot.blocks[end]
        is_kept = decision.dispositions[end] == KEPT or footnotes.uncited_blocks.has(end)
        ends_section = following is None or not is_kept or following.container.kind == HEADING
        for index in range(start - 1, max(start - 3, -1), -1):
            block = snapshot.blocks[index]
            if (block.text or block.image_count) and not (ends_section and is_notes_heading(block)):
                break
            footnotes.heading_blocks.add(index)
            ends_section = ends_section and not block.text  # Only one heading belongs to the notes.
