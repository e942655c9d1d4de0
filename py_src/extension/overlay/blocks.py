"""Finds the block elements that the picker can select, including those in open shadow trees."""

from typing import Any, cast

from api import OWN_UI_TAG
from browser.ui import Element, Root, document, window
from dom.access import guard_if_form
from text.words import count_words

REPLACED_ELEMENTS = ["img", "svg", "video", "iframe"]
DOCUMENT_POSITION_FOLLOWING = 4


def get_parent(element: Element) -> Element | None:
    if element == document.body:
        return None
    return element.parentElement or element.getRootNode().host


def get_frame_element(node: Element) -> Element | None:
    view = node.ownerDocument.defaultView
    return None if view is None or node.ownerDocument == document else view.frameElement


def get_rendered_parent(element: Element) -> Element | None:
    """Follow slots, shadow hosts and same-origin frames, up to the top document's body."""
    if element == document.body:
        return None
    # A form's field can shadow `parentElement`, which would make the ancestors a cycle.
    guarded = cast(Element, guard_if_form(cast(Any, element)))
    return (
        guarded.assignedSlot
        or guarded.parentElement
        or guarded.getRootNode().host
        or get_frame_element(guarded)
    )


def get_child_blocks(element: Element) -> list[Element]:
    """Return the nearest descendant blocks of `element`, skipping wrappers that have no box."""
    blocks: list[Element] = []
    stack = [element]
    while len(stack) > 0:
        node = stack.pop()
        if node != element and is_block(node):
            blocks.append(node)
        elif node.localName != OWN_UI_TAG:
            shadow_children = [] if node.shadowRoot is None else list(node.shadowRoot.children)
            children = [*shadow_children, *node.children]
            while len(children) > 0:
                stack.append(children.pop())
    return blocks


def is_block(element: Element) -> bool:
    rect = element.getBoundingClientRect()
    if rect.width < 2 or rect.height < 2:
        return False
    return (
        element.localName in REPLACED_ELEMENTS
        or window.getComputedStyle(element).display != "inline"
    )


def find_closest_block(element: Element | None) -> Element | None:
    while element is not None and element != document.body and not is_block(element):
        element = get_parent(element)
    return element


def find_parent_block(block: Element) -> Element | None:
    return find_closest_block(get_parent(block))


def find_sibling_block(block: Element, step: int) -> Element | None:
    parent = find_parent_block(block)
    siblings = [] if parent is None else get_child_blocks(parent)
    for index in range(len(siblings)):
        if siblings[index] == block and 0 <= index + step < len(siblings):
            return siblings[index + step]
    return None


def find_block_at(x: float, y: float) -> Element:
    element = document.body
    root: Root | None = document
    while root is not None:
        hits = [hit for hit in root.elementsFromPoint(x, y) if is_page_element(hit, root)]
        if len(hits) == 0:
            break
        element = hits[0]
        root = element.shadowRoot
    return find_closest_block(element) or document.body


def is_page_element(element: Element, root: Root) -> bool:
    return element.getRootNode() == root and element.localName not in [OWN_UI_TAG, "html"]


def find_scroll_container(block: Element) -> Element | None:
    """Return the nearest scrollable element among `block` and its ancestors."""
    element: Element | None = block
    while element is not None:
        can_scroll = window.getComputedStyle(element).overflowY in ["auto", "scroll"]
        if can_scroll and element.scrollHeight > element.clientHeight:
            return element
        element = get_parent(element)
    return None


def compare_document_positions(first: Element, second: Element) -> int:
    """The DOM orders only nodes of one tree, so a shadow tree is compared by its host."""
    first_ancestor: Element | None = first
    while first_ancestor is not None:
        second_ancestor: Element | None = second
        while second_ancestor is not None:
            if first_ancestor.getRootNode() == second_ancestor.getRootNode():
                return (
                    -1
                    if first_ancestor.compareDocumentPosition(second_ancestor)
                    & DOCUMENT_POSITION_FOLLOWING
                    else 1
                )
            second_ancestor = second_ancestor.getRootNode().host
        first_ancestor = first_ancestor.getRootNode().host
    return 0


def count_block_words(block: Element) -> int:
    shadow_children = [] if block.shadowRoot is None else list(block.shadowRoot.children)
    parts = [part for part in [block, *shadow_children] if part.checkVisibility()]
    return count_words(" ".join([part.innerText or "" for part in parts]))
