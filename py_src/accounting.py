"""Reports what became of each part of the page, from the decision and the converter's omissions."""

from api import ReviewBlock
from browser.lang import Map
from converter.context import ConversionContext
from dom.access import get_dom_node, get_source_text
from dom.model import Block, Node, Snapshot, get_block_end
from dom.node_types import IMAGE, SKIPPED, TEXT
from extraction.decision import EXCLUDED, KEPT, Decision
from interop.lang import pad_start
from text.whitespace import normalize_whitespace

DISPOSITION_NAMES = ["excluded", "kept", "moved"]
EXCERPT_LENGTH = 70


class Entry:
    """A block, a skipped subtree, or an omitted part of a kept block."""

    def __init__(self, node: Node, block: Block | None, disposition: int, rule_id: str) -> None:
        self.node = node
        self.block = block
        self.disposition = disposition
        self.rule_id = rule_id


def account_for_block(
    context: ConversionContext, decision: Decision, block: Block, omission_rule: str
) -> Entry:
    entry = Entry(
        block.container, block, decision.dispositions[block.index], decision.rule_ids[block.index]
    )
    footnote_source = context.footnote_sources.get(context.snapshot)
    is_in_body = len(context.sources) > 0 and context.sources[0].is_emitted[block.index]
    if is_in_body or (footnote_source is not None and footnote_source.is_emitted[block.index]):
        entry.disposition = KEPT
        entry.rule_id = "" if is_in_body else "footnote"
    elif context.footnotes.heading_blocks.has(block.index):
        entry.disposition = EXCLUDED
        entry.rule_id = "footnotes_heading"
    elif entry.disposition == KEPT and omission_rule:
        entry.disposition = EXCLUDED
        entry.rule_id = omission_rule
    return entry


def list_entries(context: ConversionContext, decision: Decision) -> list[Entry]:
    """Return the entries of the main snapshot in page order."""
    snapshot = context.snapshot
    omissions = Map(
        [
            (omission.node, omission.rule_id)
            for omission in context.omissions
            if omission.dom_node is None
        ]
    )
    entries: list[Entry] = []
    block_index = 0
    omitted_end = 0
    omission_rule = ""
    for index in range(len(snapshot.nodes)):
        node = snapshot.nodes[index]
        own_rule = omissions.get(node) or ""
        if own_rule:
            omitted_end = index + 1 if node.kind == TEXT else node.end
            omission_rule = own_rule
        block: Block | None = snapshot.blocks[block_index]
        if block is not None and block.start == index:
            entries.append(
                account_for_block(
                    context, decision, block, omission_rule if index < omitted_end else ""
                )
            )
            block_index += 1
        if node.kind == SKIPPED:
            is_included = (
                context.overrides.targets.size > 0
                and context.overrides.is_within_included(node)
                and node.text == "site_landmark"
            )
            entries.append(
                Entry(
                    node, None, KEPT if is_included else EXCLUDED, "" if is_included else node.text
                )
            )
        elif own_rule and context.sources[0].is_emitted[node.start_block]:
            entries.append(Entry(node, None, EXCLUDED, own_rule))
    return entries


def format_entry(entry: Entry, decision: Decision) -> str:
    node = entry.node.parent if entry.node.kind == TEXT else entry.node
    block = entry.block
    if block is not None:
        text = block.text or ("(image)" if block.image_count else "(thematic break)")
    else:
        text = (
            normalize_whitespace(entry.node.text)
            if entry.node.kind == TEXT
            else get_source_text(node)
        )
    score = 0 if block is None else decision.scores[block.index]
    name = node.tag + (
        "." + normalize_whitespace(node.classes).split(" ")[0] if node.classes else ""
    )
    excerpt = text if len(text) <= EXCERPT_LENGTH else text[: EXCERPT_LENGTH - 1] + "…"
    row = ("keep " if entry.disposition == KEPT else "drop ") + pad_start(
        f"{round(100 * score)}%" if score else "", 4, " "
    )
    return (
        ""
        if not text
        else f"{row}  <{name}> {excerpt}" + (f"  [{entry.rule_id}]" if entry.rule_id else "")
    )


def format_explanation(
    context: ConversionContext, decision: Decision, no_article_reason: str
) -> str:
    rows = [format_entry(entry, decision) for entry in list_entries(context, decision)]
    summary = f"No article: {no_article_reason}." if no_article_reason else "There is an article."
    return "\n".join([*[row for row in rows if row], summary])


def count_doubtful_blocks(context: ConversionContext, decision: Decision) -> int:
    """An excluded block that is in the note as a footnote is not counted."""
    count = 0
    for index in range(len(decision.doubts)):
        if decision.is_doubtful(index):
            entry = account_for_block(context, decision, context.snapshot.blocks[index], "")
            count += 1 if entry.disposition == EXCLUDED else 0
    return count


def create_review_block(snapshot: Snapshot, entry: Entry, decision: Decision) -> ReviewBlock:
    block = entry.block
    first = last = container = entry.node
    choice_nodes: list[Node] = []
    if block is not None:
        container = block.table or block.container
        first = last = container
        if block.table is None and container.end_block - container.start_block > 1:
            nodes = snapshot.nodes[block.start : get_block_end(snapshot, block)]
            own_nodes = [
                node
                for node in nodes
                if node.start_block == block.index
                and get_dom_node(node) is not None
                and (node.kind != TEXT or node.text.strip())
            ]
            first = nodes[0] if get_dom_node(nodes[0]) is not None else nodes[0].parent
            last = own_nodes[-1] if len(own_nodes) > 0 else first
            # One text node stands for its block, and an image only for itself.
            texts = [node for node in own_nodes if node.kind == TEXT]
            images = [node for node in own_nodes if node.kind == IMAGE]
            choice_nodes = texts[:1] if len(texts) > 0 else images
    return {
        "target": get_dom_node(first),
        "last_node": get_dom_node(last),
        "container": get_dom_node(container),
        "choice_nodes": [
            get_dom_node(node) for node in (choice_nodes if len(choice_nodes) > 0 else [first])
        ],
        "disposition": DISPOSITION_NAMES[entry.disposition],
        "rule_id": entry.rule_id,
        "is_doubtful": block is not None
        and entry.disposition == EXCLUDED
        and decision.is_doubtful(block.index),
    }


def list_review_blocks(context: ConversionContext, decision: Decision) -> list[ReviewBlock]:
    """Return the visible units that the user can toggle. A data table is one unit."""
    blocks: list[ReviewBlock] = []
    for entry in list_entries(context, decision):
        block = entry.block
        if block is None:
            is_unit = entry.node.kind == SKIPPED and entry.node.text == "site_landmark"
        else:
            is_first = block.table is None or block.table.start_block == block.index
            is_unit = (
                is_first
                and entry.rule_id not in ["hidden", "line_numbers"]
                and (block.text != "" or block.image_count > 0)
            )
        if is_unit:
            blocks.append(create_review_block(context.snapshot, entry, decision))
    return blocks
