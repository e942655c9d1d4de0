"""Recognizes the labels of tabs that have no ARIA roles."""

from browser.dom import Element
from browser.lang import RegExp
from dom.access import get_attribute, guard_if_form
from dom.model import Node
from dom.node_types import CONTAINER, LIST
from dom.visibility import is_element_hidden
from interop.lang import has_any
from text.words import get_first_class

TAB_CLASS = RegExp(r"(?:^|[^a-z])tab(?:s|bed|list|nav|bar)?(?![a-z])|Tabs?(?![a-z])")
MAX_TAB_COUNT = 12
MAX_TAB_LABEL_LENGTH = 60


def is_tab_label(node: Node) -> bool:
    classes = node.parent.classes
    if node.tag == "label":
        if "tabbed-labels" in classes or classes == "tabs":
            return True
        is_radio_label = node.element.matches("[type=radio]~[for]:not(form *)")
        radio = node.element.control if is_radio_label else None
        return radio is not None and is_element_hidden(radio)
    return "nav-tabs" in classes and node.element.querySelector("[role=tab]") is None


def list_siblings(first: Element | None, count: int) -> list[Element]:
    """Return `first` and the elements of its tag that follow it, `count` at most."""
    siblings: list[Element] = []
    sibling = first
    while first and sibling and len(siblings) < count and sibling.localName == first.localName:
        siblings.append(guard_if_form(sibling))
        sibling = siblings[-1].nextElementSibling
    return siblings


def are_panels(strip: Element, first: Element | None, count: int) -> bool:
    """Return whether `count` similar siblings start at `first`, and exactly one is shown."""
    panels = list_siblings(first, count)
    strip_name = get_first_class(get_attribute(strip, "class"))
    names = [get_first_class(get_attribute(panel, "class")) for panel in panels]
    return (
        len(panels) == count
        and (strip_name == "" or strip_name not in names)
        and len([panel for panel in panels if panel.checkVisibility()]) == 1
    )


def is_tab_strip(node: Node) -> bool:
    """Return whether the children of `node` are short labels, with as many panels after them."""
    if node.kind != CONTAINER and node.kind != LIST:
        return False
    is_list = node.tag == "ul" or node.tag == "nav"
    if not (TAB_CLASS.test(node.classes) or (is_list and TAB_CLASS.test(node.parent.classes))):
        return False
    element = node.element
    count = element.childElementCount
    following = element.nextElementSibling
    if following is None or not 1 < count <= MAX_TAB_COUNT or element.querySelector("[role=tab]"):
        return False
    labels = list_siblings(element.firstElementChild, count)
    if len(labels) < count or has_any(
        labels, lambda label: not 0 < len(label.textContent.strip()) <= MAX_TAB_LABEL_LENGTH
    ):
        return False
    following = guard_if_form(following)
    is_holder = following.childElementCount == count
    return are_panels(element, following, count) or (
        is_holder and are_panels(element, following.firstElementChild, count)
    )
