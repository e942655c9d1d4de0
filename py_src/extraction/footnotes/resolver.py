"""Ties footnote references to definitions, by the shape of the markup and not by its generator."""

from browser.lang import Map, RegExp, Set
from dom.access import get_node_attribute
from dom.elements.links import (
    find_definition_container,
    find_referenced_id,
    get_link_fragment,
    get_popover_text,
    is_before,
)
from dom.model import Node, Snapshot, count_blocks, get_node_text
from dom.node_types import COLLAPSED, LINK, SKIPPED, SUPERSCRIPT, TEXT
from dom.snapshot import take_markup_snapshot, take_subtree_snapshot
from extraction.decision import KEPT, Decision
from extraction.footnotes.definitions import (
    can_be_definition,
    index_definitions_by_label,
    mark_surrounding_blocks,
    resolve_definition_range,
)
from extraction.footnotes.labels import (
    FOOTNOTE_NAME,
    MAX_LABEL_NODES,
    REFERENCE_LABEL,
    is_at_line_start,
    is_label,
    is_raised,
    is_word_prefix,
    remove_leading_label,
)
from extraction.footnotes.model import Footnote, Footnotes
from interop.lang import find_first, has_any, sort_by

BACK_LINK_TEXT = RegExp(
    r"^[\s[(]*(?:[↩↑⤴↵⏎^⬆▲←\ufe0e\ufe0f]+\s*\d*|back|return|jump up.*|назад)[\s\])]*$", "i"
)
# A raised number after a number, a variable or a unit is an exponent.
EXPONENT_BASE = RegExp(
    r"(?:(?:^|[^\d])\d{1,3}|(?:^|[\s\d/(])[a-zа-я]{1,2}|(?:[+−*]| [-–]) ?\w{1,2}\))$", "i"
)
MAX_REFERENCE_LENGTH = 16
MAX_BACK_LINK_LENGTH = 25


class Target:
    def __init__(self, snapshot: Snapshot, node: Node) -> None:
        self.snapshot = snapshot
        self.node = node


class FootnoteResolver:
    def __init__(self, snapshot: Snapshot) -> None:
        self.snapshot = snapshot
        self.footnotes = Footnotes()
        self.targets_by_id: Map[str, Target] | None = None
        self.targets_by_label: Map[str, list[Node]] | None = None
        self.searched_ids: Set[str] = Set()
        self.by_target: Map[Node, Footnote] = Map()
        self.pending: list[Target] = []  # Those whose definition range is not yet known.

    def index_targets(self, snapshot: Snapshot, targets: Map[str, Target]) -> None:
        for node in snapshot.nodes:
            if node.kind != TEXT and node.kind != SKIPPED:
                for name in [
                    node.id,
                    get_node_attribute(node, "name") if node.kind == LINK else "",
                ]:
                    if name and not targets.has(name):
                        targets.set(name, Target(snapshot, node))

    def find_target_by_id(self, name: str, reference: Node) -> Target | None:
        targets = self.targets_by_id
        if targets is None:
            targets = Map()
            self.targets_by_id = targets
            self.index_targets(self.snapshot, targets)
        if name and not targets.has(name) and not self.searched_ids.has(name):
            self.searched_ids.add(name)
            container = find_definition_container(reference, name)
            if container is not None:
                extra = take_subtree_snapshot(self.snapshot, container, COLLAPSED)
                self.footnotes.snapshots.append(extra)
                self.index_targets(extra, targets)
        return targets.get(name)

    def find_target_by_label(self, label: str, reference: Node) -> Target | None:
        """Pair a reference that links to nothing with a later definition that has its label."""
        raised = reference.parent if reference.parent.kind == SUPERSCRIPT else reference
        previous = self.snapshot.nodes[raised.index - 1]
        is_exponent = previous.kind == TEXT and EXPONENT_BASE.test(previous.text[-6:])
        if (
            is_exponent
            or is_word_prefix(self.snapshot, raised)
            or is_at_line_start(self.snapshot, reference)
        ):
            return None
        self.targets_by_label = self.targets_by_label or index_definitions_by_label(self.snapshot)
        # Where each section numbers its notes from 1, a label has several definitions.
        node = find_first(
            self.targets_by_label.get(label) or [],
            lambda definition: definition.index > reference.index,
        )
        return None if node is None else Target(self.snapshot, node)

    def is_bracketed(self, snapshot: Snapshot, node: Node) -> bool:
        previous = snapshot.nodes[node.index - 1]
        following: Node | None = snapshot.nodes[node.end]
        if following is None or previous.kind != TEXT or following.kind != TEXT:
            return False
        return previous.text.endswith("[") and following.text.startswith("]")

    def remove_brackets(self, snapshot: Snapshot, node: Node) -> None:
        """Remove the brackets and commas around a reference, as in a raised "[1, 2]"."""
        texts = self.footnotes.shortened_texts
        is_bracketed = self.is_bracketed(snapshot, node)
        for index in [node.index - 1, node.end]:
            neighbor: Node | None = snapshot.nodes[index]
            if neighbor is not None and neighbor.kind == TEXT:
                text = texts.get(neighbor)
                text = neighbor.text if text is None else text
                if neighbor.parent.kind == SUPERSCRIPT and text.strip() in "[,]":
                    texts.set(neighbor, "")
                elif is_bracketed:
                    texts.set(neighbor, text[:-1] if index < node.index else text[1:])

    def find_footnote(
        self, snapshot: Snapshot, node: Node, text: str, label: str
    ) -> Footnote | None:
        fragment = get_link_fragment(snapshot, node) if node.kind == LINK else ""
        names = " ".join(
            [fragment, node.id, node.classes, node.role, node.semantics, node.parent.classes]
        )
        is_named = len(text) < 4 and FOOTNOTE_NAME.test(names)
        # A plain "Table 2" or "2020" is part of its sentence, wherever it leads.
        is_marked = (
            is_raised(snapshot, node) or text[0] in "[*†" or self.is_bracketed(snapshot, node)
        )
        if not (is_marked or is_named or (node.tag == "button" and len(text) < 3)):
            return None
        target = self.find_target_by_id(fragment or find_referenced_id(node), node)
        is_local = (
            node.kind != LINK
            or fragment != ""
            or len(node.text) < 2
            or node.text.startswith("javascript:")
        )
        if target is None and is_local:
            popover_text = get_popover_text(node)
            if "</" in popover_text or "<br" in popover_text:
                markup = take_markup_snapshot(snapshot, popover_text)
                return Footnote(markup, 1, len(markup.nodes), label)
            if popover_text:
                popover = Footnote(snapshot, 0, 0, label)
                popover.text = popover_text
                return popover
            target = self.find_target_by_label(label, node) if snapshot is self.snapshot else None
        if target is None:
            return None
        footnote = self.by_target.get(target.node)
        if (
            footnote is None
            and is_before(node, target.node)
            and can_be_definition(target.snapshot, target.node, node, label)
        ):
            footnote = Footnote(target.snapshot, target.node.index, target.node.end, label)
            self.by_target.set(target.node, footnote)
            self.pending.append(target)
        return footnote

    def resolve_reference(self, snapshot: Snapshot, node: Node) -> None:
        if node.end - node.index > MAX_LABEL_NODES or self.footnotes.by_reference.has(node):
            return
        if node.kind == SUPERSCRIPT:
            inner_nodes = snapshot.nodes[node.index + 1 : node.end]
            if node.parent.kind == LINK or has_any(
                inner_nodes,
                lambda inner: inner.kind == LINK and ("#" in inner.text or "/" in inner.text),
            ):
                return  # The link is the candidate.
            node = inner_nodes[0] if len(inner_nodes) > 0 and inner_nodes[0].kind == LINK else node
        text = get_node_text(snapshot, node)
        label = REFERENCE_LABEL.exec(text) if len(text) < MAX_REFERENCE_LENGTH else None
        footnote = None if label is None else self.find_footnote(snapshot, node, text, label[1])
        if footnote is not None:
            self.footnotes.by_reference.set(node, footnote)
            self.remove_brackets(snapshot, node)

    def resolve_definitions(self) -> None:
        targets = sort_by(self.pending, lambda target: target.node.index)
        self.pending = []
        main_targets = [target for target in targets if target.snapshot is self.snapshot]
        limits = Map(
            [
                (main_targets[index - 1], main_targets[index].node.index)
                for index in range(1, len(main_targets))
            ]
        )
        for target in targets:
            footnote = self.by_target.get(target.node)
            if footnote is not None:
                resolve_definition_range(
                    footnote, target.node, limits.get(target) or len(target.snapshot.nodes)
                )
                self.footnotes.by_first_node.set(target.snapshot.nodes[footnote.start], footnote)
                self.clean_definition(footnote)

    def leads_to_reference(self, link: Node, footnote: Footnote) -> bool:
        name = get_link_fragment(footnote.snapshot, link)
        target = None if self.targets_by_id is None else self.targets_by_id.get(name)
        return target is not None and has_any(
            target.snapshot.nodes[target.node.index : target.node.index + 2],
            lambda node: self.footnotes.by_reference.get(node) is footnote,
        )

    def clean_definition(self, footnote: Footnote) -> None:
        """Resolve the references inside a definition, and remove its label and its back links."""
        snapshot = footnote.snapshot
        nodes = snapshot.nodes[footnote.start : footnote.end]
        texts = self.footnotes.shortened_texts
        for node in nodes:
            if node.kind == LINK and ("#" in node.text or node.text.startswith("javascript:")):
                text = get_node_text(snapshot, node)
                is_back_link = (
                    "back" in node.role + node.classes + node.semantics
                    or BACK_LINK_TEXT.test(text)
                    or (
                        len(text) < MAX_BACK_LINK_LENGTH and self.leads_to_reference(node, footnote)
                    )
                )
                is_own_label = is_label(text, footnote.label) and is_at_line_start(snapshot, node)
                if not is_back_link and not is_own_label:
                    self.resolve_reference(snapshot, node)
                is_local = get_link_fragment(
                    snapshot, node
                ) != "" and not self.footnotes.by_reference.has(node)
                if is_own_label or (is_local and (is_back_link or is_label(text, footnote.label))):
                    for inner in snapshot.nodes[node.index : node.end]:
                        if inner.kind == TEXT:
                            texts.set(inner, "")
        remove_leading_label(nodes, footnote.label, texts)
        previous = snapshot.nodes[max(footnote.start - 1, 0)]
        if previous.kind == TEXT and previous.text.strip() == "[":
            texts.set(previous, "")


def resolve_footnotes(snapshot: Snapshot, decision: Decision) -> Footnotes:
    resolver = FootnoteResolver(snapshot)
    for node in snapshot.footnote_candidates:
        if count_blocks(node) > 0 and decision.dispositions[node.start_block] == KEPT:
            resolver.resolve_reference(snapshot, node)
    while len(resolver.pending) > 0:
        resolver.resolve_definitions()
    if snapshot.is_article_mode and resolver.by_target.size > 0:
        mark_surrounding_blocks(resolver.footnotes, snapshot, decision)
    return resolver.footnotes
