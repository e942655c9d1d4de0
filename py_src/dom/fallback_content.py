"""Finds the content of a page whose scripts have not yet shown it."""

from browser.dom import DOMParser, Element
from dom.model import Snapshot
from dom.node_types import HIDDEN, IN_DIALOG, IN_NAV
from interop.lang import has_any
from text.words import ends_sentence

MAX_SHELL_LENGTH = 300
MIN_SENTENCE_LENGTH = 40
MIN_HIDDEN_PARAGRAPHS = 2


def is_empty_app_shell(snapshot: Snapshot) -> bool:
    """A shell has little visible text, and no sentence under a heading."""
    length = 0
    has_heading = False
    for block in snapshot.blocks:
        if not block.flags & (HIDDEN | IN_DIALOG):
            length += len(block.text)
            is_sentence = len(block.text) > MIN_SENTENCE_LENGTH and ends_sentence(block.text)
            if length >= MAX_SHELL_LENGTH or (has_heading and is_sentence):
                return False
            has_heading = has_heading or block.container.tag in ["h1", "h2"]
    return True


def find_noscript_body(snapshot: Snapshot) -> Element | None:
    """Parse a shell's <noscript> markup into an inert document, which runs and fetches nothing."""
    if len(snapshot.noscripts) == 0 or not is_empty_app_shell(snapshot):
        return None
    markup = "".join([noscript.textContent for noscript in snapshot.noscripts])
    if len(markup) < 3 * MAX_SHELL_LENGTH:
        return None
    body = DOMParser().parseFromString(markup, "text/html").body
    return body if body is not None and len(body.textContent) > MAX_SHELL_LENGTH else None


def is_unrevealed(snapshot: Snapshot) -> bool:
    """Return whether the whole article, headline included, is hidden, as behind a modal."""
    is_shell = is_empty_app_shell(snapshot)
    if not is_shell and has_any(
        snapshot.blocks, lambda block: block.container.tag == "h1" and not block.flags & HIDDEN
    ):
        return False
    for node in [*snapshot.skipped, *snapshot.containers]:
        if node.flags & HIDDEN and not node.flags & (IN_DIALOG | IN_NAV):
            element = node.element
            has_text = len(element.getElementsByTagName("p")) >= MIN_HIDDEN_PARAGRAPHS
            has_headline = element.querySelector("h1") is not None
            if (has_text and (is_shell or has_headline)) or (
                is_shell and has_headline and len(element.textContent) > 3 * MAX_SHELL_LENGTH
            ):
                return True
    return False
