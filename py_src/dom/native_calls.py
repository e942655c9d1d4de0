"""The DOM methods that run for most elements, looked up once.

In a Firefox content script, looking up a method costs several times as much as calling it.
"""

from typing import Any, cast

from browser.dom import Element, Rect
from browser.lang import Object, globalThis
from dom.access import unwrap_proxy
from dom.model import Node

PROTOTYPE: Any = (globalThis.Element or Object).prototype  # Node.js, for training, has no DOM.
GET_ATTRIBUTE = PROTOTYPE.getAttribute
GET_ATTRIBUTE_NAMES = PROTOTYPE.getAttributeNames
CHECK_VISIBILITY = PROTOTYPE.checkVisibility
GET_BOUNDING_RECT = PROTOTYPE.getBoundingClientRect
VISIBILITY_OPTIONS = {"visibilityProperty": True, "opacityProperty": True}
NO_NAMES: list[str] = []  # Shared, to save memory.


def get_native_element(node: Node) -> Element:
    return unwrap_proxy(node.element) if node.tag == "form" else node.element


def read_attribute(native_element: Element, name: str) -> str:
    return cast(str, GET_ATTRIBUTE.call(native_element, name) or "")


def get_attribute_names(node: Node) -> list[str]:
    if node.attribute_names is None:
        names: list[str] = GET_ATTRIBUTE_NAMES.call(get_native_element(node))
        node.attribute_names = names if len(names) > 0 else NO_NAMES
    return node.attribute_names


def is_rendered(node: Node) -> bool:
    """Return whether `node` has a box, and neither `visibility` nor `opacity: 0` hides it."""
    return cast(bool, CHECK_VISIBILITY.call(get_native_element(node), VISIBILITY_OPTIONS))


def get_bounding_rect(node: Node) -> Rect:
    return cast(Rect, GET_BOUNDING_RECT.call(get_native_element(node)))
