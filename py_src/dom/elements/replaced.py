"""Classifies elements whose children are not what the reader sees: controls, frames, drawings."""

from browser.dom import Element
from browser.lang import RegExp
from dom.access import (
    get_attribute,
    get_computed_style,
    get_shadow_root,
    get_text,
    guard_if_form,
)
from dom.builder import SnapshotBuilder
from dom.elements.form_controls import (
    add_shown_text,
    classify_form_control,
)
from dom.model import Node
from dom.node_types import (
    CONTAINER,
    DRAWING,
    EMBED,
    FRAME,
    IMAGE,
    IN_CONTROL,
    INLINE,
    MATH,
    NOSCRIPT,
    SCRIPT,
    TEXT,
    UNRENDERED,
)
from dom.visibility import is_element_hidden
from interop.lang import has_any
from text.urls import get_host
from text.words import WORD_END, WORD_START

IMAGE_FILE = RegExp(r"\.(?:svg|png|jpe?g|gif|webp)(?:[?#]|$)", "i")
MIN_DRAWING_SIZE_PX = 100
NOSCRIPT_PREFIX_LENGTH = 400


def is_label_painted(label: Element, drawing: Element) -> bool:
    style = get_computed_style(label)
    rect = label.getBoundingClientRect()
    bounds = drawing.getBoundingClientRect()
    is_inside = rect.right > bounds.left and rect.left < bounds.right and rect.width > 0
    is_outlined = style.fill != "none" or style.stroke != "none" or label.localName != "text"
    is_template = label.closest("defs,symbol,mask,clipPath") is not None
    return (
        (is_inside or bounds.width == 0)
        and is_outlined
        and not is_template
        and not is_element_hidden(label)
    )


def separates_words(builder: SnapshotBuilder, icon: Element) -> bool:
    previous = builder.nodes[-1]
    following = icon.nextSibling if builder.block and previous.kind == TEXT else None
    return (
        following is not None
        and WORD_END.test(previous.text[-2:])
        and WORD_START.test(following.textContent)
    )


def classify_drawing(builder: SnapshotBuilder, node: Node) -> int:
    """A drawing's labels become text. A large one without labels becomes a marker."""
    element = node.element
    if element.textContent.strip():
        labels = [
            " ".join([get_text(part) for part in label.childNodes]).strip()
            for label in element.querySelectorAll("text,foreignObject")
            if is_label_painted(label, element)
        ]
        text = ", ".join([label for label in labels if label])
        if text:
            add_shown_text(builder, Node(element, INLINE, node.parent, node.tag), text)
            return UNRENDERED
    if separates_words(builder, element):
        builder.add_text(node.parent, None, " ")  # The snapshot will have no node for it.
    if node.flags & IN_CONTROL or element.childElementCount < 3:
        if not element.hasAttribute("aria-label"):
            return UNRENDERED
    is_large = min(element.clientWidth, element.clientHeight) >= MIN_DRAWING_SIZE_PX
    is_sized = element.hasAttribute("width") or get_attribute(element, "role") == "img"
    return EMBED if is_large and is_sized else UNRENDERED


def has_frame_content(body: Element) -> bool:
    if body.localName == "frameset" or body.textContent.strip():
        return True
    elements = [body, *body.querySelectorAll("*")]  # `textContent` excludes shadow roots.
    return has_any(elements, lambda element: get_shadow_root(guard_if_form(element)))


def classify_frame(builder: SnapshotBuilder, node: Node) -> int:
    element = node.element
    if node.tag == "object":
        data = get_attribute(element, "data")
        has_fallback = element.querySelector("embed,img") is not None
        return IMAGE if IMAGE_FILE.test(data) else EMBED if data and not has_fallback else INLINE
    # Reading a frame's document creates a script context, so only a shown, local one is read.
    host = get_host(get_attribute(element, "src"))
    is_local = host in ["", get_host(builder.snapshot.url)] and element.clientHeight > 1
    body = element.contentDocument.body if is_local and element.contentDocument else None
    if body is not None and has_frame_content(body):
        return CONTAINER
    return UNRENDERED if get_computed_style(element).display == "none" else EMBED


def classify_replaced_element(builder: SnapshotBuilder, node: Node) -> None:
    element = node.element
    if node.kind == SCRIPT:
        node.kind = MATH if element.type.startswith("math/") else UNRENDERED
    elif node.kind == NOSCRIPT:
        builder.snapshot.noscripts.append(element)
        has_image = "<img" in element.textContent[:NOSCRIPT_PREFIX_LENGTH].lower()
        node.kind = IMAGE if has_image else UNRENDERED
    elif node.kind == DRAWING:
        node.kind = classify_drawing(builder, node)
    elif node.kind == FRAME:
        node.kind = classify_frame(builder, node)
    else:
        node.kind = classify_form_control(builder, node)
