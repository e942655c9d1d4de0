"""Serialises parts of a page. Copies live in an inert document, so nothing loads or runs."""

from typing import Any

from browser.lang import URL, Map
from dom.access import ELEMENT_NODE, TEXT_NODE, create_unclobbered_proxy, guard_if_form

URL_ATTRIBUTES = ["href", "src", "poster"]
OMITTED_ELEMENTS = "script,style,template,clean-web-clipper-ui"


def make_urls_absolute(copy: Any, base_url: str) -> None:
    """A link to an anchor stays relative, so that footnotes are still recognised."""
    for name in URL_ATTRIBUTES:
        for element in [copy, *create_unclobbered_proxy(copy).querySelectorAll(f"[{name}]")]:
            element = create_unclobbered_proxy(element)
            reference = element.getAttribute(name)
            url = URL.parse(reference, base_url) if reference and reference[0] != "#" else None
            if url is not None:
                element.setAttribute(name, url.href)


def create_inert_document(document: Any) -> Any:
    return create_unclobbered_proxy(document.implementation.createHTMLDocument(""))


def serialize_element(document: Any, element: Any) -> str:
    copy = create_inert_document(document).importNode(element, True)
    make_urls_absolute(copy, document.baseURI)
    return str(guard_if_form(copy).outerHTML)


class RangeCopier:
    """Copies the nodes that ranges cover, inside copies of their ancestors."""

    def __init__(self, document: Any) -> None:
        self.document = document
        self.inert_document = create_inert_document(document)
        self.root = self.inert_document.createElement("div")
        self.copies: Map[Any, Any] = Map()

    def get_copy(self, node: Any) -> Any:
        """A shadow root stands for its host, and any other root for the copy's root."""
        view = None if node is None else create_unclobbered_proxy(node)
        if view is None or view.nodeType != ELEMENT_NODE or view.localName in ["html", "body"]:
            return self.root if view is None or view.host is None else self.get_copy(view.host)
        if not self.copies.has(node):
            copy = self.inert_document.importNode(node, False)
            create_unclobbered_proxy(self.get_copy(view.parentNode)).appendChild(copy)
            self.copies.set(node, copy)
        return self.copies.get(node)

    def add_node(self, node: Any, dom_range: Any) -> None:
        view = create_unclobbered_proxy(node)
        if not dom_range.intersectsNode(node):
            return
        if view.nodeType == TEXT_NODE:
            start = dom_range.startOffset if node is dom_range.startContainer else 0
            end = dom_range.endOffset if node is dom_range.endContainer else len(node.data)
            parent = create_unclobbered_proxy(self.get_copy(node.parentNode))
            parent.js_append(node.data[start:end])
        elif view.nodeType != ELEMENT_NODE or not view.matches(OMITTED_ELEMENTS):
            self.get_copy(node)
            for child in list(view.childNodes):
                self.add_node(child, dom_range)

    def serialize(self) -> str:
        """Omit the wrappers that all ranges share."""
        make_urls_absolute(self.root, self.document.baseURI)
        container = self.root
        while len(container.childNodes) == 1 and container.firstChild.localName in ["div", "main"]:
            container = container.firstChild
        return str(container.innerHTML)


def serialize_ranges(document: Any, ranges: list[Any]) -> str:
    copier = RangeCopier(document)
    for dom_range in ranges:
        ancestor = dom_range.commonAncestorContainer
        if ancestor is dom_range.startContainer and ancestor is dom_range.endContainer:
            children = create_unclobbered_proxy(ancestor).childNodes
            if len(children) > 0:  # A range per block must not visit all of the block's siblings.
                for index in range(dom_range.startOffset, dom_range.endOffset):
                    copier.add_node(children[index], dom_range)
                continue
        copier.add_node(ancestor, dom_range)
    return copier.serialize()
