"""Measures page nodes in the top viewport's coordinates, through frames and scroll containers."""

from browser.lang import Map
from browser.ui import Element, Rect, document, window
from extension.overlay.blocks import get_frame_element, get_rendered_parent


class Box:
    def __init__(self, left: float, top: float, right: float, bottom: float) -> None:
        self.left = left
        self.top = top
        self.right = right
        self.bottom = bottom


def get_area(box: Box) -> float:
    return max(0, box.right - box.left) * max(0, box.bottom - box.top)


def contains_point(box: Box, x: float, y: float) -> bool:
    return box.left <= x <= box.right and box.top <= y <= box.bottom


def intersect_boxes(first: Box, second: Box) -> Box:
    return Box(
        max(first.left, second.left),
        max(first.top, second.top),
        min(first.right, second.right),
        min(first.bottom, second.bottom),
    )


def convert_rect(rect: Rect, node: Element) -> Box:
    """`rect` is relative to the viewport of the document that holds `node`."""
    x = y = 0.0
    frame = get_frame_element(node)
    while frame is not None:
        x += frame.getBoundingClientRect().left + frame.clientLeft
        y += frame.getBoundingClientRect().top + frame.clientTop
        frame = get_frame_element(frame)
    return Box(rect.left + x, rect.top + y, rect.right + x, rect.bottom + y)


def measure_element(element: Element) -> Box:
    rect = element.getBoundingClientRect()
    if rect.width == 0 or rect.height == 0:  # It has `display: contents`, or only floats.
        contents = element.ownerDocument.createRange()
        contents.selectNodeContents(element)
        rect = contents.getBoundingClientRect()
    return convert_rect(rect, element)


def measure_run(first_node: Element, last_node: Element) -> Box:
    run = first_node.ownerDocument.createRange()
    run.selectNode(first_node)
    if last_node.getRootNode() == first_node.getRootNode():
        run.setEndAfter(last_node)
    return convert_rect(run.getBoundingClientRect(), first_node)


def find_clipping_parent(element: Element) -> Element | None:
    """Return the nearest ancestor whose `overflow` applies to `element`."""
    position = window.getComputedStyle(element).position
    if position == "fixed":
        return get_frame_element(element)
    parent = get_rendered_parent(element)
    while position == "absolute" and parent is not None:
        if window.getComputedStyle(parent).position != "static":
            break
        parent = get_rendered_parent(parent)
    return parent


def clips_content(element: Element) -> bool:
    style = window.getComputedStyle(element)
    if (
        element == element.ownerDocument.body
    ):  # Its value goes to the viewport, unless the root's does.
        root_style = window.getComputedStyle(element.ownerDocument.documentElement)
        return bool(style.overflow != "visible" and root_style.overflow != "visible")
    return (
        style.overflow != "visible" and style.display != "contents" and element.localName != "html"
    )


class ClipCache:
    """The areas in which elements show their content. Valid until the page scrolls or changes."""

    def __init__(self) -> None:
        self.boxes: Map[Element, Box] = Map()

    def get_content_clip(self, element: Element | None) -> Box:
        uncached: list[Element] = []
        while element is not None and not self.boxes.has(element):
            uncached.append(element)
            element = find_clipping_parent(element)
        margin = 8  # Keeps an outline's cut edge out of view.
        box = self.boxes.get(element or document.documentElement) or Box(
            -margin, -margin, window.innerWidth + margin, window.innerHeight + margin
        )
        uncached.reverse()
        for ancestor in uncached:
            if clips_content(ancestor):
                box = intersect_boxes(box, measure_element(ancestor))
            self.boxes.set(ancestor, box)
        return box
