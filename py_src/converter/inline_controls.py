"""Recognizes the controls that share a line with text that is kept."""

from browser.lang import RegExp
from dom.model import (
    Block,
    Node,
    Snapshot,
    count_blocks,
    get_adjacent_texts,
    get_name_tokens,
    get_node_text,
)
from dom.node_types import BREAK, IN_CONTROL, IN_DIALOG, IN_HEADING, IN_LINK, LINK, TEXT
from extraction.links import is_source_link
from extraction.phrases import NAVIGATION, find_phrase_kind
from interop.lang import has_any
from text.urls import resolve_url
from text.words import ends_sentence

SHOW_LABEL = RegExp(r"^(?:show|показать) ", "i")
CART_URL = RegExp(r"/(?:cart|basket)/add\b|[?&]add-to-cart=")
PERMALINK_TEXT = RegExp(
    r"^(?:(?:[¶§#◆⚓∞↩\ufe0e\ufe0f\u200b\ue000-\uf8ff\s]|🔗)+|(?:perma|copy )?link|anchor)$", "i"
)


def follows_lone_link(block: Block, control: Node) -> bool:
    """Return whether `block` has only `control` and links to other pages."""
    has_own_text = block.link_length + block.control_length + 1 < len(block.text)
    if has_own_text or block.link.startswith("#"):
        return False
    if control.kind == LINK:
        return block.link_count > 1
    return block.link_count == 1 and block.table is None


def is_trailing_action(snapshot: Snapshot, control: Node) -> bool:
    """Recognize "Follow" after a lone link, and "Show on the map" after a line's only element."""
    if count_blocks(control) != 1 or control.flags & IN_HEADING or control.parent.flags & IN_LINK:
        return False
    block = snapshot.blocks[control.start_block]
    label = get_node_text(snapshot, control)
    if follows_lone_link(block, control):
        return block.text.endswith(label)
    previous = snapshot.nodes[control.index - 1]
    return (
        previous.kind == TEXT
        and previous.parent is not control.parent
        and SHOW_LABEL.test(label)
        and block.text.endswith(previous.text + label)
    )


def is_trailing_navigation(snapshot: Snapshot, link: Node) -> bool:
    """Recognize "Back to the list" or "Reply" on the line after a paragraph's last sentence."""
    if snapshot.nodes[link.index - 1].kind != BREAK or count_blocks(link) != 1:
        return False
    label = get_node_text(snapshot, link)
    text = snapshot.blocks[link.start_block].text
    is_action = " " not in label and "?" in link.text and "//" not in link.text
    return (
        text.endswith(label)
        and ends_sentence(text[: len(text) - len(label)].strip())
        and (is_action or snapshot.url.startswith(resolve_url(link.text, snapshot.url)))
        and find_phrase_kind(label.lower().split(" "), label) == NAVIGATION
    )


def is_whole_heading(snapshot: Snapshot, link: Node, text: str) -> bool:
    return len(text) > 3 and snapshot.blocks[link.start_block].text == text


def is_inside_sentence(snapshot: Snapshot, node: Node) -> bool:
    texts = get_adjacent_texts(snapshot, node)
    return texts is not None and texts[1].strip() != "" and not ends_sentence(texts[0].strip())


def get_control_rule(snapshot: Snapshot, node: Node) -> str:
    """Return a rule id if the inline `node` is a control, such as a permalink or a hover card."""
    is_popup = node.flags & ~node.parent.flags & IN_DIALOG != 0 and snapshot.is_article_mode
    if is_popup and has_any(
        snapshot.nodes[node.index : node.end], lambda inner: inner.tag == "button"
    ):
        return "hover_card"
    if node.end - node.index > 4:
        return ""
    if node.kind == LINK and "#" in node.text:
        text = get_node_text(snapshot, node)
        is_anchor = node.flags & IN_HEADING != 0 or (len(text) < 3 and node.text.startswith("#"))
        if is_anchor and PERMALINK_TEXT.test(text) and not is_whole_heading(snapshot, node, text):
            return "permalink"
    if not snapshot.is_article_mode:
        return ""
    if node.kind == LINK and is_trailing_navigation(snapshot, node):
        return "navigation_link"
    if is_source_link(node):
        return "generator_control"
    is_action = node.tag == "button" or (node.kind == LINK and CART_URL.test(node.text))
    if is_action and is_trailing_action(snapshot, node):
        return "control_label"
    if not (node.flags & IN_CONTROL or (node.kind == LINK and len(node.text) < 2)):
        return ""
    if node.tag == "button" and "toolbar" in node.container.classes:
        return "" if is_inside_sentence(snapshot, node) else "code_toolbar"
    text = get_node_text(snapshot, node)
    is_ellipsis = text in ["•••", "…", "..."]
    is_heading = node.flags & IN_HEADING != 0 and is_whole_heading(snapshot, node, text)
    is_named = "more" in get_name_tokens(node) and not (
        is_heading or is_inside_sentence(snapshot, node)
    )
    return "expand_button" if is_ellipsis or is_named else ""
