"""Finds the exceptions among the elements whose class marks a generator's control."""

from adapters.publishing import ICON_FONT_CLASS
from browser.lang import RegExp
from dom.model import Node
from dom.node_types import (
    IMAGE,
    IN_CONTROL,
    IN_HEADING,
    IN_LINK,
    LINK,
)
from text.words import LOWER_CASE_LETTERS

HEADING_NUMBER = RegExp(r"^\s*\d\d?[.)][\d.]*\s*$")
INSTRUCTION_VERB = RegExp(
    r"(?:click|tap|select|press|choose|open|жми|жать|выбери|щ[её]лкни|кликни)\S*"
    r"(?: on| the| на| значок| кнопку){0,2}\s+$",
    "i",
)
CLAUSE_CONTINUATION = RegExp("^(?:[.,;]| [>→›" + LOWER_CASE_LETTERS + "])")


def is_icon_in_sentence(node: Node) -> bool:
    """In "Click <icon> and choose a file", the icon's name is a word of the sentence."""
    if node.flags & (IN_LINK | IN_CONTROL | IN_HEADING):
        return False
    previous, following = node.element.previousSibling, node.element.nextSibling
    return (
        previous is not None
        and following is not None
        and INSTRUCTION_VERB.test(previous.textContent[-30:])
        and CLAUSE_CONTINUATION.test(following.textContent)
    )


def is_generator_control(node: Node) -> bool:
    # "md:not-sr-only" and the like show the element again.
    if node.kind == IMAGE or "not-sr-only" in node.classes or node.tag == "h1":
        return False
    if node.tag == "table" and node.element.matches(
        ".mw-collapsible:has(td>p):not([role],[role=navigation] *)"
    ):
        return False  # A wiki's template for a collapsed proof has the class of a navigation box.
    if node.flags & IN_HEADING and node.kind == LINK:  # It may hold the heading's own words.
        text = node.element.textContent
        rest = node.parent.element.textContent.replace(text, "")
        is_numbered = HEADING_NUMBER.test(rest) and node.text.startswith("#")
        return rest.strip() != "" and not (is_numbered and len(text.strip()) > 1)
    return not (ICON_FONT_CLASS in node.classes and is_icon_in_sentence(node))
