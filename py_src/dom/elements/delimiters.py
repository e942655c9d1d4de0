"""The characters that stand for an element which plain text cannot show."""

from browser.dom import Element
from browser.lang import RegExp
from dom.model import Node

EXPONENT_BASE = RegExp(r"[\w)]")
PLAIN_EXPONENT = RegExp(r"^[-−+]?\w+$")
NOT_EXPONENT = RegExp(r"^(?:$|[®™[*†]|(?:st|nd|rd|th)$)")
GUILLEMET_QUOTE = ":is(:lang(ru),:lang(uk),:lang(be),:lang(fr),:lang(es),:lang(it)):not(q q)"


def get_quotation_marks(quote: Node) -> list[str]:
    return ["«", "»"] if quote.element.matches(GUILLEMET_QUOTE) else ["“", "”"]


def get_exponent_delimiters(preceding_text: str, superscript: Element) -> list[str] | None:
    """Code has no superscript, and 2<sup>31</sup> must not become 231."""
    text = superscript.textContent
    if (
        NOT_EXPONENT.test(text)
        or not EXPONENT_BASE.test(preceding_text[-1:])
        or superscript.querySelector("a")
    ):
        return None
    return ["^", ""] if PLAIN_EXPONENT.test(text) else ["^(", ")"]


def get_node_exponent_delimiters(preceding_text: str, superscript: Node) -> list[str] | None:
    return get_exponent_delimiters(preceding_text, superscript.element)
