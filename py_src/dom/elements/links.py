"""Reads where a link or a footnote reference leads."""

from browser.dom import Element
from dom.access import get_attribute, guard_if_form, unwrap_proxy
from dom.model import Node, Snapshot
from text.urls import decode_percent, filter_unsafe_url, remove_query
from text.whitespace import normalize_whitespace

DEFINITION_CONTAINER = "li,p,div,aside,dl,tr,section,blockquote,[popover],[role=tooltip],body"
NOTE_TEXT_ATTRIBUTES = (
    "data-footnote data-note data-content data-bs-content data-tooltip data-tippy-content"
    " data-original-title data-bs-original-title data-bs-title title"
)
MIN_NOTE_TEXT_WORDS = 4
DOCUMENT_POSITION_FOLLOWING = 4


def get_link_url(link: Node) -> str:
    """Return the absolute URL of `link`, or "" if it has none that is safe."""
    href = link.text.strip()
    # An SVG link's `href` is an object, whose string form has no safe scheme.
    return "" if href == "" or href == "#" else filter_unsafe_url(str(link.element.href))


def get_link_fragment(snapshot: Snapshot, link: Node) -> str:
    """Return the id on this same page that `link` leads to, or ""."""
    href = link.text.strip()
    if not href.startswith("#"):
        if "#" not in href or remove_query(str(link.element.href)) != remove_query(snapshot.url):
            return ""
    return decode_percent(href[href.find("#") + 1 :])


def find_element_by_id(origin: Node, name: str) -> Element | None:
    root = origin.element.getRootNode()
    if not name or root.getElementById is None:
        return None
    return root.getElementById(name) or origin.element.ownerDocument.getElementsByName(name)[0]


def find_definition_container(origin: Node, name: str) -> Element | None:
    """Return the element that holds the target `name`, unless it also holds `origin`."""
    target = find_element_by_id(origin, name)
    container = None if target is None else guard_if_form(target).closest(DEFINITION_CONTAINER)
    if container is not None and guard_if_form(container).contains(origin.element):
        return None if target is None or guard_if_form(target).contains(origin.element) else target
    return container


def find_referenced_id(reference: Node) -> str:
    """Return the id that an attribute of a scripted `reference`, or of its parent, names."""
    for node in [reference, reference.parent]:
        for name in node.element.getAttributeNames():
            if name.startswith("data-") or name.startswith("aria-") or name == "popovertarget":
                value = get_attribute(node.element, name).replace("#", "")
                if len(value) > 1 and find_element_by_id(reference, value) is not None:
                    return value
        if node.parent.parent is None or reference.parent is reference.container:
            break
    # "footnoteref-1" pairs with "footnote-1".
    paired_id = reference.id.replace("ref", "") if "ref" in reference.id else ""
    return paired_id if find_element_by_id(reference, paired_id) is not None else ""


def get_popover_text(reference: Node) -> str:
    """Return a note that is stored in an attribute of `reference` or of its inline parent."""
    for node in (
        [reference] if reference.parent is reference.container else [reference, reference.parent]
    ):
        for name in NOTE_TEXT_ATTRIBUTES.split(" "):
            text = normalize_whitespace(get_attribute(node.element, name))
            if len(text.split(" ")) >= MIN_NOTE_TEXT_WORDS:
                return text
    return ""


def is_before(first: Node, second: Node) -> bool:
    position = first.element.compareDocumentPosition(unwrap_proxy(second.element))
    return position & DOCUMENT_POSITION_FOLLOWING != 0
