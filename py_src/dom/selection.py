"""Turns a selection or picked elements into the part of the DOM to traverse."""

from typing import Any

from browser.dom import Document, Element, Range
from browser.lang import Map, Set
from dom.access import ELEMENT_NODE, TEXT_NODE, get_computed_style, get_shadow_root, guard_if_form
from dom.model import SelectionScope

# A part of one of these has meaning only inside it.
INDIVISIBLE = (
    ".katex-display,.katex,mjx-container,.mwe-math-element,.cm-editor,.CodeMirror,pre,math"
)
TABLE_ROW = "tr,[role=row]"
TABLE_PART = f"{TABLE_ROW},tbody,thead,tfoot,[role=rowgroup]"
TABLE = "table,[role=table],[role=grid]"
OMISSION_MARK = " … "  # Between two highlights in one block, which would read as one sentence.
TEXT_FIELD = "textarea,input:not([type=password i])"


def get_ancestry(node: Element) -> list[tuple[Element, Element]]:
    """Return each node from `node` up, with its parent."""
    pairs: list[tuple[Element, Element]] = []
    parent = guard_if_form(node).parentNode
    while parent is not None:
        pairs.append((node, parent))
        node = parent
        parent = guard_if_form(node).parentNode
    return pairs


def is_inline_node(node: Element) -> bool:
    if node.nodeType == TEXT_NODE:
        return True
    return node.nodeType == ELEMENT_NODE and get_computed_style(node).display.startswith("inline")


def find_block_element(node: Element) -> Element:
    while node.parentNode is not None and is_inline_node(node):
        node = node.parentNode
    return node


def add_selected_children(scope: SelectionScope, dom_range: Range, separator: str) -> None:
    """`separator` goes between `dom_range` and the inline content of an earlier range."""
    first_children: Map[Element, Element | None] = Map()
    stop_children: Map[Element, Element | None] = Map()
    node = dom_range.startContainer
    if node.nodeType != TEXT_NODE:
        first_children.set(node, guard_if_form(node).childNodes[dom_range.startOffset])
    for inner, outer in get_ancestry(node):
        first_children.set(outer, inner)
    node = dom_range.endContainer
    if node.nodeType != TEXT_NODE:
        stop_children.set(node, guard_if_form(node).childNodes[dom_range.endOffset])
    for inner, outer in get_ancestry(node):
        stop_children.set(outer, guard_if_form(inner).nextSibling)
    for parent in Set([*first_children.keys(), *stop_children.keys()]).values():
        children = scope.children.get(parent) or []
        scope.children.set(parent, children)
        child = guard_if_form(parent).firstChild
        child = first_children.get(parent) if first_children.has(parent) else child
        if child is not None and len(children) > 0 and children[-1] is not child:
            if is_inline_node(children[-1]):
                children.append(guard_if_form(child).ownerDocument.createTextNode(separator))
        while child is not None and child is not stop_children.get(parent):
            if len(children) == 0 or children[-1] is not child:
                children.append(child)
            child = guard_if_form(child).nextSibling


def add_selected_texts(scope: SelectionScope, dom_range: Range, separator: str) -> None:
    for node in Set([dom_range.startContainer, dom_range.endContainer]).values():
        if node.nodeType == TEXT_NODE:
            start = dom_range.startOffset if node is dom_range.startContainer else 0
            end = dom_range.endOffset if node is dom_range.endContainer else len(node.data)
            earlier = scope.texts.get(node)
            text = node.data[start:end]
            scope.texts.set(node, text if earlier is None else earlier + separator + text)


def add_empty_cells(scope: SelectionScope, root: Element) -> None:
    """Include a table's unselected cells as empty ones, so that values stay in their columns."""
    pending = [
        element
        for element in list(scope.children.keys())
        if element.nodeType == ELEMENT_NODE
        and guard_if_form(element).matches(f"{TABLE},{TABLE_PART}")
        and guard_if_form(root).contains(element)
    ]
    for element in pending:
        selected = Set(scope.children.get(element) or [])
        children = list(element.children)
        scope.children.set(element, children)
        for child in children:
            if not selected.has(child):
                scope.children.set(child, [])
                if not element.matches(TABLE_ROW) and guard_if_form(child).matches(TABLE_PART):
                    pending.append(child)


def get_roots(scope: SelectionScope, common: Element) -> list[Element]:
    """Return the narrowest elements that keep the structure of what is selected in `common`."""
    if common.nodeType == TEXT_NODE and common.parentNode is not None:
        common = common.parentNode
    if guard_if_form(common).nodeType != ELEMENT_NODE:
        return scope.children.get(common) or []
    outer = guard_if_form(common).closest(INDIVISIBLE)
    while outer is not None:
        common = outer
        parent = outer.parentElement
        outer = None if parent is None else guard_if_form(parent).closest(INDIVISIBLE)
    if guard_if_form(common).matches(TABLE_PART):
        common = common.closest(TABLE) or common
    add_empty_cells(scope, common)
    return [common]


def create_scope(ranges: list[Range], highlights: Set[Range]) -> SelectionScope:
    """`ranges` are in page order. Those in one tree share a root, so list items share a list."""
    scope = SelectionScope()
    common_ancestors: Map[Element, Element] = Map()
    previous: Range | None = None
    for dom_range in ranges:
        is_in_same_block = (
            previous is not None
            and highlights.has(previous)
            and highlights.has(dom_range)
            and find_block_element(previous.endContainer)
            is find_block_element(dom_range.startContainer)
        )
        separator = OMISSION_MARK if is_in_same_block else " "
        previous = dom_range
        add_selected_children(scope, dom_range, separator)
        add_selected_texts(scope, dom_range, separator)
        inner = dom_range.commonAncestorContainer
        tree = guard_if_form(inner).getRootNode()
        common = common_ancestors.get(tree) or inner
        for _, outer in get_ancestry(common):
            if guard_if_form(common).contains(inner):
                break
            common = outer
        common_ancestors.set(tree, common)
    for common in common_ancestors.values():
        scope.roots = [*scope.roots, *get_roots(scope, common)]
    return scope


def get_picked_scope(items: list[Any]) -> SelectionScope:
    """Each of `items` is an element or a range."""
    picked = Set(items)
    ranges: list[Range] = []
    highlights: Set[Range] = Set()
    for element in picked.values():
        if element.nodeType is None:
            ranges.append(element)
            highlights.add(element)
            continue
        is_nested = len([outer for _, outer in get_ancestry(element) if picked.has(outer)]) > 0
        if not is_nested and guard_if_form(element).isConnected:
            dom_range = guard_if_form(element).ownerDocument.createRange()
            dom_range.selectNode(element)
            ranges.append(dom_range)
    return create_scope(ranges, highlights)


def get_focus_chain(document: Document) -> list[Element]:
    """Return the focused element of each document and shadow root, the outermost first."""
    chain: list[Element] = []
    active = document.activeElement
    while active is not None:
        chain.append(active)
        inner = active.contentDocument or get_shadow_root(guard_if_form(active))
        active = None if inner is None else inner.activeElement
    return chain


def get_field_selection(document: Document) -> str:
    """Return the text selected in the focused text field, which no DOM range covers."""
    chain = get_focus_chain(document)
    if len(chain) == 0 or not chain[-1].matches(TEXT_FIELD):
        return ""
    field = chain[-1]
    if get_computed_style(field).webkitTextSecurity != "none":
        return ""
    return field.value[field.selectionStart or 0 : field.selectionEnd or 0]


def get_ranges(root: Document) -> list[Range]:
    selection = None if root.getSelection is None else root.getSelection()
    ranges: list[Range] = []
    for index in range(0 if selection is None else selection.rangeCount):
        if selection is not None and not selection.getRangeAt(index).collapsed:
            ranges.append(selection.getRangeAt(index))
    return ranges


def get_document_ranges(document: Document) -> list[Range]:
    ranges = get_ranges(document)
    if len(ranges) > 0 or not str(document.getSelection() or ""):
        return ranges
    # Chromium shows a selection inside a shadow root only to that root.
    roots = [document]
    for root in roots:
        for element in root.querySelectorAll("*"):
            shadow_root = get_shadow_root(guard_if_form(element)) if len(ranges) == 0 else None
            if shadow_root is not None:
                roots.append(shadow_root.getRootNode())
                ranges = get_ranges(roots[-1])
    return ranges


def get_selected_ranges(document: Document) -> list[Range]:
    """Return the selection in the focused frame or, failing that, in any same-origin one."""
    documents = [element.contentDocument for element in get_focus_chain(document)]
    documents.reverse()
    documents.append(document)
    for candidate in documents:
        if candidate is not None:
            ranges = get_document_ranges(candidate)
            if len(ranges) > 0:
                return ranges
            for frame in candidate.querySelectorAll("iframe,frame"):
                documents.append(frame.contentDocument)
    return []


def get_selected_scope(document: Document) -> SelectionScope:
    return create_scope(get_selected_ranges(document), Set())


def get_selected_text(document: Document) -> str:
    ranges = get_selected_ranges(document)
    return get_field_selection(document) or " ".join([str(dom_range) for dom_range in ranges])
