"""Recognizes a footnote's label, in a reference and at the start of a definition."""

from browser.lang import Map, RegExp
from dom.elements.lists import has_marker
from dom.model import Node, Snapshot, get_adjacent_texts
from dom.node_types import BREAK, CONTAINER, ITEM, SUPERSCRIPT, TEXT
from interop.lang import has_any, substitute
from text.words import WORD_START

REFERENCE_LABEL = RegExp(
    r"^[[(]?\s*((?:[a-zа-я]{1,8}\.? ?)?\d{1,4}[a-z]?|[*†‡§]{1,3}|[a-zа-я]|[ivx]{1,5}|[¹²³⁰-⁹①-⑳]+)"
    r"\s*[\])]?$",
    "i",
)
FOOTNOTE_NAME = RegExp(r"fn|ftn|edn|note|cite|ref[-_:]?\d|references|bib|snosk|prim", "i")
LABEL_PUNCTUATION = RegExp(r"[\s[\]().:^↑]", "g")
LEADING_LABEL = RegExp(r"^\s*(?:\[(\w{1,4})\]|\(?([\w*†‡]{1,4})[.):]*(?=\s))")
NOTE_END = RegExp(r"[.;]\s+$")
MAX_LABEL_NODES = 12


def is_label(text: str, label: str) -> bool:
    """Return whether `text` is only `label` and punctuation."""
    return substitute(text, LABEL_PUNCTUATION, "") in ["", label]


def is_raised(snapshot: Snapshot, node: Node) -> bool:
    parent = node.parent
    if parent.kind == SUPERSCRIPT or (
        parent.kind < CONTAINER and parent.parent.kind == SUPERSCRIPT
    ):
        return True
    return has_any(snapshot.nodes[node.index : node.end], lambda inner: inner.kind == SUPERSCRIPT)


def is_at_line_start(snapshot: Snapshot, node: Node) -> bool:
    for index in range(node.index - 1, max(node.container.index, node.index - MAX_LABEL_NODES), -1):
        previous = snapshot.nodes[index]
        if previous.kind == BREAK or (
            previous.kind == TEXT and previous.start_block != node.start_block
        ):
            return True
        if previous.kind == TEXT and not is_label(previous.text, ""):
            return False
    return node.index - node.container.index <= MAX_LABEL_NODES


def is_word_prefix(snapshot: Snapshot, raised: Node) -> bool:
    """Return whether `raised` opens a word, as the number of an isotope or of a verse does."""
    texts = get_adjacent_texts(snapshot, raised)
    return texts is not None and texts[0][-1:].strip() == "" and WORD_START.test(texts[1])


def opens_next_note(snapshot: Snapshot, raised: Node) -> bool:
    """Return whether `raised` follows a sentence and a space, in a paragraph of several notes."""
    previous = snapshot.nodes[raised.index - 1]
    return previous.kind == TEXT and NOTE_END.test(previous.text[-3:])


def remove_leading_label(nodes: list[Node], label: str, shortened_texts: Map[Node, str]) -> None:
    """Record in `shortened_texts` how `nodes` read without the `label` that opens them."""
    text_nodes = [node for node in nodes[:20] if node.kind == TEXT]
    texts = [
        node.text if shortened_texts.get(node) is None else shortened_texts.get(node) or ""
        for node in text_nodes
    ]
    prefix = ""
    count = 0
    while count < len(texts) - 1 and is_label(prefix + texts[count], label):
        prefix += texts[count]
        count += 1
    if not prefix.strip().endswith("[") and not prefix.strip().endswith("("):
        for node in text_nodes[:count]:
            shortened_texts.set(node, "")
    if count == len(texts):
        return
    text = texts[count]
    leading = LEADING_LABEL.exec(text)
    if leading is not None and (leading[1] or leading[2]) == label and label not in prefix:
        # Where the list shows its own numbers, a leading number is part of the text.
        if count > 0 or nodes[0].kind != ITEM or "[" in leading[0] or not has_marker(nodes[0]):
            shortened_texts.set(text_nodes[count], text[len(leading[0]) :])
    elif text[:2] in [". ", ") ", "] ", ": "]:
        shortened_texts.set(text_nodes[count], text[1:])
