"""The one read-only traversal of the DOM. It is iterative, so no depth overflows the stack."""

from browser.dom import Element
from browser.lang import Map
from dom.access import (
    ELEMENT_NODE,
    TEXT_NODE,
    create_unclobbered_proxy,
    get_closed_shadow_root,
    may_have_closed_root,
)
from dom.builder import SnapshotBuilder
from dom.classification import Classifier
from dom.elements.css_layout import detect_css_layout, detect_inline_grid
from dom.elements.tables import mark_data_tables
from dom.elements.tabs import is_tab_part, move_tab_labels
from dom.model import Node, Snapshot
from dom.node_types import (
    BREAK,
    CODE,
    CONTAINER,
    IN_FORM,
    INLINE,
    SKIPPED,
    TABLE,
    UNRENDERED,
)
from dom.streaming import find_streamed_content
from dom.type_tables import TYPES_BY_TAG

MAX_NODES = 1_000_000
MIN_LAYOUT_BLOCKS = 2
MIN_GRID_NODES = 10


def get_assigned_children(snapshot: Snapshot, node: Node) -> list[Element] | None:
    """Return the children that a reader sees in `node`, if they are not its DOM children."""
    element = node.element
    if snapshot.scope is not None and snapshot.scope.children.has(element.unwrapped or element):
        return snapshot.scope.children.get(element.unwrapped or element)
    if node.tag == "slot":
        assigned = element.assignedNodes()
        return assigned if len(assigned) > 0 else None
    if node.tag == "iframe" or node.tag == "frame":
        return list((element.contentDocument or element).querySelectorAll("body,html>frameset"))[:1]
    return None


def reverse_copy(elements: list[Element] | None) -> list[Element] | None:
    if elements is None:
        return None
    copy = elements[:]
    copy.reverse()
    return copy


def list_following_siblings(element: Element) -> list[Element]:
    """Return them last first, as a queue of the traversal."""
    siblings: list[Element] = []
    sibling = element.nextSibling
    while sibling is not None:
        siblings.append(sibling)
        sibling = sibling.nextSibling
    siblings.reverse()
    return siblings


def traverse(snapshot: Snapshot, roots: list[Element], root_flags: int) -> None:
    """Fill `snapshot` with the subtrees of `roots`, under one synthetic root node."""
    builder = SnapshotBuilder(snapshot)
    classifier = Classifier(builder)
    scope = snapshot.scope
    tables: list[Node] = []
    tabs: list[Node] = []
    moved: Map[Element, Node] = Map()  # Streamed content, and the parent that shows it.
    root = Node(roots[0], CONTAINER, None, "")
    root.flags = root_flags
    builder.open_element(root)
    parent = root
    # The unvisited children of each open element, last first; None follows DOM siblings.
    queue = reverse_copy(roots)
    queues: list[list[Element] | None] = []
    current = None if queue is None else queue.pop()
    node_count = 0
    while node_count <= MAX_NODES:
        if current is None:
            builder.close_element(parent)
            if parent is root:
                mark_data_tables(snapshot, tables)
                move_tab_labels(snapshot, tabs)
                return
            if parent.end_block - parent.start_block >= MIN_LAYOUT_BLOCKS:
                detect_css_layout(builder, parent)
            elif parent.kind == CONTAINER and parent.end - parent.index > MIN_GRID_NODES:
                detect_inline_grid(snapshot, parent)
            if parent.kind == TABLE:
                tables.append(parent)
            current = parent.element
            parent = parent.parent
            queue = queues.pop()
        else:
            node_count += 1
            node_type = current.nodeType
            if node_type == TEXT_NODE:
                text = None if scope is None else scope.texts.get(current)
                retained = current if snapshot.retains_text_nodes else None
                builder.add_text(parent, retained, current.data if text is None else text)
            elif node_type == ELEMENT_NODE or not node_type > 0:  # A form field may shadow it.
                tag = current.localName
                type_bits = TYPES_BY_TAG.get(tag)
                if type_bits is None or type_bits & IN_FORM:
                    if type_bits is not None or node_type != ELEMENT_NODE or tag != str(tag):
                        current = create_unclobbered_proxy(current)
                        tag = current.localName
                    type_bits = TYPES_BY_TAG.get(tag) or INLINE
                if moved.size > 0 and (moved.get(current) or parent) is not parent:
                    type_bits = UNRENDERED
                if type_bits != UNRENDERED:
                    node = classifier.classify(parent, current, tag, type_bits)
                    kind = node.kind
                    if is_tab_part(node):
                        tabs.append(node)
                    if BREAK <= kind <= SKIPPED:
                        builder.add_leaf(node, current.textContent if kind == CODE else "")
                    elif kind != UNRENDERED:
                        builder.open_element(node)
                        parent = node
                        queues.append(queue)
                        queue = None
                        if scope is not None or tag == "slot" or tag == "iframe" or tag == "frame":
                            queue = reverse_copy(get_assigned_children(snapshot, node))
                        shown = current.shadowRoot or current
                        if shown is current and may_have_closed_root(current, tag):
                            shown = get_closed_shadow_root(current) or current
                        current = shown.firstChild if queue is None else queue.pop()
                        continue
                elif tag == "template":
                    content = find_streamed_content(current)
                    if content is not None:
                        queue = list_following_siblings(current) if queue is None else queue
                        queue.append(content)
                        moved.set(content, parent)
        current = current.nextSibling if queue is None else queue.pop()
    snapshot.is_too_large = True
