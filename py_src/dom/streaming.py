"""Pairs the content that React streamed late with the <template> that marks its position."""

from adapters.publishing import STREAM_PLACEHOLDER_ID
from browser.dom import Element

DOCUMENT_POSITION_FOLLOWING = 4


def find_placeholder(content: Element) -> Element | None:
    """Only a placeholder that precedes `content` counts, so no content can include itself.

    The traversal tells the two positions of `content` apart by their parents, which must differ.
    """
    document = content.ownerDocument
    suffix = content.id[1:]
    placeholder = document.getElementById("B" + suffix) or document.getElementById("P" + suffix)
    is_valid = (
        placeholder is not None
        and placeholder.localName == "template"
        and placeholder.parentElement is not content.parentElement
        and placeholder.compareDocumentPosition(content) == DOCUMENT_POSITION_FOLLOWING
        and content.matches("div[hidden]")
    )
    return placeholder if is_valid else None


def find_streamed_content(template: Element) -> Element | None:
    if not STREAM_PLACEHOLDER_ID.test(template.id):
        return None
    content = template.ownerDocument.getElementById("S" + template.id[1:])
    return content if content is not None and find_placeholder(content) is template else None
