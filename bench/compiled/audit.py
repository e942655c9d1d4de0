"""The engine, plus what bench/invariants.py needs to check it. This script is never shipped."""

from typing import Any, cast

from api import OWN_UI_TAG, ClipOptions
from browser.dom import Document, Element
from browser.lang import JSON, Map, Set, globalThis
from converter.context import BlockSource, ConversionContext
from dom.access import TEXT_NODE, create_unclobbered_proxy, guard_if_form, unwrap_proxy
from dom.elements.images import read_image
from dom.model import Node, Snapshot
from dom.node_types import BREAK, CODE, IMAGE, SKIPPED, TEXT
from dom.structured_data import read_structured_data
from extraction.decision import KEPT
from extraction.page_features import PageFeatures
from extraction.rules import RULES
from extraction.scoring import score_segments
from extraction.segmentation import Segmentation
from extraction.signals import set_signals
from pipeline import MODEL, Clip, create_result, run_stages

REPLACED_TAGS = ["svg", "select", "textarea"]  # The snapshot has their shown text instead.


def list_text_nodes(root: Element, skipped: Set[object]) -> list[Element]:
    """Return the DOM's text nodes in order, through shadow roots and same-origin frames."""
    text_nodes: list[Element] = []
    pending = [root]
    while len(pending) > 0:
        original = pending.pop()
        node = guard_if_form(original)
        if node.nodeType == TEXT_NODE and not skipped.has(original):
            text_nodes.append(node)
        elif not skipped.has(original) and node.localName != OWN_UI_TAG:
            frame = node.contentDocument
            children = [*node.childNodes, *(node.shadowRoot.childNodes if node.shadowRoot else [])]
            children = children if frame is None or frame.body is None else [frame.body]
            while len(children) > 0:
                pending.append(children.pop())
    return text_nodes


def is_painted(text_node: Element) -> bool:
    """Ask the browser's layout, and not the engine's own visibility function."""
    dom_range = text_node.ownerDocument.createRange()
    dom_range.selectNode(text_node)
    return text_node.data.strip() != "" and cast(Any, dom_range).getBoundingClientRect().width > 0


def get_flat_parent(node: Any) -> Any:
    parent: Any = cast(Any, guard_if_form(node)).assignedSlot
    parent = parent or guard_if_form(node).parentNode
    if parent is None or guard_if_form(parent).localName is not None:
        return parent
    return parent.host or (parent.defaultView and parent.defaultView.frameElement)


def find_unaccounted_text(document: Document, clip: Clip) -> list[str]:
    """Return the painted text that is not kept, and has no rule id either."""
    snapshot = clip.context.snapshot
    decision = clip.extraction.decision
    body = document.body
    # A selection covers only a part of the page, and a <noscript> replaces an empty shell.
    if (
        body is None
        or snapshot.scope is not None
        or snapshot.nodes[0].element.ownerDocument is not guard_if_form(body).ownerDocument
    ):
        return []
    nodes = Map([(unwrap_proxy(node.element), node) for node in snapshot.nodes if node.element])
    unaccounted: list[str] = []
    for text_node in list_text_nodes(body, Set()):
        current: Any = text_node
        while current is not None and not nodes.has(current):
            current = get_flat_parent(current)
        node = nodes.get(current)
        if node is None:
            is_accounted = False
        elif node.kind == SKIPPED:
            is_accounted = node.text != ""
        else:
            is_leaf = node.kind == TEXT or BREAK < node.kind < SKIPPED or node.tag in REPLACED_TAGS
            has_disposition = (
                decision.dispositions[node.start_block] == KEPT
                or decision.rule_ids[node.start_block] != ""
            )
            is_accounted = is_leaf and has_disposition
        if not is_accounted and is_painted(text_node):
            unaccounted.append(text_node.data)
    return unaccounted


class Expectation:
    """Lists the text and images that the note must have. Order holds within each sequence."""

    def __init__(self, context: ConversionContext) -> None:
        self.context = context
        self.omitted = Set([each.dom_node or each.node for each in context.omissions])
        self.sequences: list[list[str]] = []
        self.image_urls: list[str] = []
        self.footnote_ends: Map[Node, int] = Map()
        for footnote in [*context.footnotes.by_first_node.values(), *context.cited_footnotes]:
            if footnote.end > footnote.start:
                self.footnote_ends.set(footnote.snapshot.nodes[footnote.start], footnote.end)

    def add_leaf(self, snapshot: Snapshot, node: Node, sequence: list[str]) -> None:
        if node.kind == IMAGE:
            self.image_urls.append(self.context.clean_url(read_image(node).url))
        elif node.kind == CODE:
            # An editor positions its lines, in any DOM order.
            is_reordered = node.element.querySelector("div[style*=top]") is not None
            for text_node in (
                list_text_nodes(unwrap_proxy(node.element), self.omitted)
                if snapshot.scope is None
                else []
            ):
                if is_reordered:
                    self.sequences.append([text_node.data])
                else:
                    sequence.append(text_node.data)

    def add_range(
        self, snapshot: Snapshot, source: BlockSource | None, start: int, end: int
    ) -> None:
        """With no `source`, every block of the range is expected."""
        sequence: list[str] = []
        self.sequences.append(sequence)
        index = start
        while index < end:
            node = snapshot.nodes[index]
            footnote_end = (
                self.footnote_ends.get(node) if source is not None or index > start else None
            )
            is_included = (
                source is None or source.count_included(node.start_block, node.start_block + 1) > 0
            )
            grid = snapshot.grids.get(node)
            index += 1
            if footnote_end is not None:
                index = footnote_end
            elif self.omitted.has(node):
                index = index if node.kind == TEXT else node.end
            elif node.kind == TEXT:
                shortened = self.context.shortened_texts.get(node)
                sequence.append(
                    "" if not is_included else node.text if shortened is None else shortened
                )
            elif grid is not None and not self.context.discussion.wrappers.has(node):
                for row in grid.rows:  # Spans and stacked headers reorder cells.
                    for cell in [] if self.omitted.has(row[0].parent) else row:
                        self.add_range(snapshot, source, cell.index, cell.end)
                for other in grid.other_nodes:
                    self.add_range(snapshot, source, other, snapshot.nodes[other].end or other + 1)
                index = node.end
            elif is_included:
                self.add_leaf(snapshot, node, sequence)


def compute_expectation(context: ConversionContext) -> Expectation:
    expectation = Expectation(context)
    snapshot = context.snapshot
    if len(context.sources) > 0:
        expectation.add_range(snapshot, context.sources[0], 0, len(snapshot.nodes))
    for footnote in [*context.footnotes.by_first_node.values(), *context.cited_footnotes]:
        if footnote.snapshot is snapshot or context.footnote_numbers.has(footnote):
            expectation.add_range(footnote.snapshot, None, footnote.start, footnote.end)
    return expectation


def audit_document(document: Document, options: ClipOptions) -> str:
    document = create_unclobbered_proxy(document)
    clip = run_stages(document, options, True)
    if clip is None:
        return str(JSON.stringify({"result": {"status": "too_large"}}))
    expectation = compute_expectation(clip.context)
    report = {
        "result": create_result(clip, document, options),
        "content": clip.content,
        "unaccounted": find_unaccounted_text(document, clip),
        "sequences": expectation.sequences,
        "images": expectation.image_urls,
        "omissions": [omission.rule_id for omission in clip.context.omissions],
    }
    return str(JSON.stringify(report))


def find_rule_matches(document: Document, rule_id: str) -> list[str]:
    """Return the opening block's text for each segment that the rule `rule_id` matches."""
    clip = cast(Clip, run_stages(document, {}, False))
    context = clip.context
    segmentation = Segmentation(
        context.snapshot, MODEL, clip.metadata.title.block, context.discussion
    )
    page = PageFeatures(segmentation, read_structured_data(document))
    set_signals(segmentation, page)
    score_segments(segmentation, page)
    return [
        segment.block.text
        for segment in segmentation.segments
        if rule_id in [RULES[index].rule_id for index in segment.rule_indexes]
    ]


globalThis.CleanWebClipper = {
    **globalThis.CleanWebClipper,
    "audit": audit_document,
    "findRuleMatches": find_rule_matches,
    "getRuleIds": lambda: [rule.rule_id for rule in RULES],
}
