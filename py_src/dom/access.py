"""Reads a live DOM safely."""

from typing import Any, cast

from browser.dom import Element, Proxy, Style
from browser.lang import Object, Reflect, globalThis
from dom.model import Node
from interop.lang import create_word_set, get_type_name
from text.whitespace import normalize_whitespace

ELEMENT_NODE = 1
TEXT_NODE = 3
# In a Firefox content script, looking these up costs more than calling them.
GET_COMPUTED_STYLE = globalThis.getComputedStyle
GET_CLOSED_ROOT = ((globalThis.chrome or {})["dom"] or {})["openOrClosedShadowRoot"]
PROXY_KEY = "isProxy"
HTML_NAMESPACE = "http://www.w3.org/1999/xhtml"
# With custom elements, these are all that `attachShadow` accepts.
SHADOW_HOST_TAGS = create_word_set(
    "article aside blockquote body div footer h1 h2 h3 h4 h5 h6 header main nav p section span"
)


def get_native_member(target: object, name: str) -> Any:
    if name == PROXY_KEY:
        return True
    member = Reflect.get(Object.getPrototypeOf(target), name, target)
    if get_type_name(member) == "function":
        return member.bind(target)
    return target if name == "unwrapped" else member


def create_unclobbered_proxy[T](target: T) -> T:
    """Wrap a form or a document, so that a field named "firstChild" cannot replace that member."""
    return cast(T, Proxy(target, {"get": get_native_member}))


def is_proxy(element: Element) -> bool:
    """A proxy of a proxy would call native getters on no element."""
    return Reflect.get(element, PROXY_KEY) is True


def guard_if_form(element: Element) -> Element:
    tag = element.localName
    is_form = tag == "form" or get_type_name(tag) == "object"
    return create_unclobbered_proxy(element) if is_form and not is_proxy(element) else element


def unwrap_proxy(element: Element) -> Element:
    """Return the element itself, since browser functions accept no proxy as an argument."""
    # In a Firefox content script, reading an absent property is slow.
    return (element.unwrapped or element) if element.localName == "form" else element


def get_computed_style(element: Element) -> Style:
    return cast(Style, GET_COMPUTED_STYLE.call(None, unwrap_proxy(element)))


def may_have_closed_root(element: Element, tag: str) -> bool:
    """Only the tag rules one out: a closed root is undetectable from its host and its children."""
    return (SHADOW_HOST_TAGS.has(tag) or "-" in tag) and element.namespaceURI == HTML_NAMESPACE


def get_closed_shadow_root(element: Element) -> Element | None:
    """Chrome gives extensions a function. Firefox, and `host.shadow_roots`, give a property."""
    if GET_CLOSED_ROOT:
        return cast(Element | None, GET_CLOSED_ROOT.call(None, element))
    return element.openOrClosedShadowRoot


def get_shadow_root(element: Element) -> Element | None:
    """Return the open or closed shadow root of `element`."""
    if not may_have_closed_root(element, element.localName):
        return None
    return element.shadowRoot or get_closed_shadow_root(element)


def list_rendered_children(element: Element) -> list[Element]:
    """Return the children in the flat tree: those of a shadow root, or those assigned to a slot."""
    if element.localName == "slot" and len(element.assignedNodes()) > 0:
        return element.assignedNodes()
    children: list[Element] = []
    child = (get_shadow_root(element) or element).firstChild
    while child is not None:  # `childNodes` would create a live list, which is slow.
        children.append(child)
        child = (child if child.nodeType == TEXT_NODE else guard_if_form(child)).nextSibling
    return children


def get_attribute(element: Element, name: str) -> str:
    return element.getAttribute(name) or ""


def get_text(element: Element) -> str:
    return normalize_whitespace(element.textContent)


def get_node_attribute(node: Node, name: str) -> str:
    return node.element.getAttribute(name) or ""


def get_source_text(node: Node) -> str:
    """Return the text of `node` in the DOM, which includes what the snapshot left out."""
    return get_text(node.element)


def get_dom_node(node: Node) -> object:
    """Return the DOM node as an opaque value. It is None for text that was not retained."""
    return None if node.element is None else unwrap_proxy(node.element)
