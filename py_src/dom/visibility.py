"""Decides what the reader sees, or can reveal by a click or a scroll.

`classify_visibility` is the decision. The traversal calls only its first half,
`classify_box_visibility`, since the rest is too slow for elements that are then excluded.
"""

from browser.dom import Element, Rect, Style
from browser.lang import RegExp, parseFloat
from dom.access import get_attribute, get_computed_style
from dom.animation import is_animated_in
from dom.disclosure import is_revealable
from dom.model import Node
from dom.native_calls import get_attribute_names, get_bounding_rect, is_rendered
from dom.node_types import COLLAPSED, HIDDEN, INLINE
from dom.text_color import TextColorReader

VISIBLE = 0
TEXT_HIDDEN = 1  # The element's own text is invisible, but a child can override that.
MIN_FONT_SIZE_PX = 4
MIN_BOX_SIZE_PX = 3
MIN_OPACITY = 0.05
MAX_PAGE_WIDTH_PX = 4000
EMPTY_CLIP = RegExp(
    r"^rect\((?:[01]px,? ?){4}\)|^inset\((?:[5-9]\d|100)(?:\.\d+)?%|^(?:circle|ellipse)\(0(?:px|%)"
    r"|^inset\(0px (?:0px )*100%|^polygon\((?:0(?:px|%) 0(?:px|%),? ?)+\)|opacity\(0\)"
)


def hides_own_content(style: Style) -> bool:
    """Return whether `style` hides content in a way that `checkVisibility` may not report."""
    opacity = style.opacity
    is_transparent = opacity != "1" and parseFloat(opacity) < MIN_OPACITY
    return is_transparent or style.contentVisibility == "hidden"


def classify_disabled_box(node: Node, style: Style) -> int:
    is_fading_in = style.display != "none" and is_animated_in(node, style, True)
    return COLLAPSED if is_fading_in or is_revealable(node, style) else HIDDEN


def classify_box_visibility(node: Node, style: Style) -> int:
    """Return COLLAPSED or HIDDEN if `node` itself turns its box off; otherwise VISIBLE."""
    is_off = style.display == "none" or hides_own_content(style)
    if not is_off and style.visibility in ["hidden", "collapse"]:
        is_off = not (node.parent is not None and node.parent.flags & (COLLAPSED | HIDDEN))
    return classify_disabled_box(node, style) if is_off else VISIBLE


def is_clipped_away(element: Element, style: Style, rect: Rect) -> bool:
    """Return whether a box that is under MIN_BOX_SIZE_PX on one side shows none of its content."""
    if style.display == "contents" or element.getClientRects()[0] is None:
        return False
    if style.transform != "none" or style.scale != "none":
        return rect.width < element.offsetWidth or rect.height < element.offsetHeight
    overflow = style.overflowX if rect.width < MIN_BOX_SIZE_PX else style.overflowY
    return style.display != "inline" and (overflow != "visible" or "paint" in style.contain)


def is_off_page(element: Element, rect: Rect) -> bool:
    """Return whether no scrolling of the page or of a container brings `rect` into view."""
    right = rect.right
    bottom = rect.bottom
    ancestor = element.parentElement
    while ancestor is not None:
        style = get_computed_style(ancestor)
        if style.direction == "rtl" and ancestor.scrollWidth > ancestor.clientWidth - right:
            return False
        if rect.left > MAX_PAGE_WIDTH_PX and style.overflowX in ["auto", "scroll"]:
            return ancestor.localName in ["body", "html"]
        right += ancestor.scrollLeft
        bottom += ancestor.scrollTop
        ancestor = ancestor.parentElement
    return right <= 0 or bottom <= 0 or rect.left > MAX_PAGE_WIDTH_PX


def is_displaced(element: Element, style: Style) -> bool:
    """A slide is off the page because its track moved. A hidden element moves itself."""
    if style.position in ["absolute", "fixed"]:
        return True
    if style.position == "relative" and (parseFloat(style.left) or parseFloat(style.top)):
        return True
    if style.transform != "none":  # A script may move each slide instead of the track.
        sibling = element.previousElementSibling or element.nextElementSibling
        return sibling is None or get_computed_style(sibling).transform != style.transform
    return min(parseFloat(style.marginLeft), parseFloat(style.marginTop)) < 0


def is_outside_clipping_box(element: Element, position: str, rect: Rect) -> bool:
    """Return whether a positioned box lies wholly outside one that clips and cannot be scrolled."""
    if position == "fixed":
        return rect.left >= (element.ownerDocument.documentElement or element).clientWidth
    box = element.offsetParent if position == "absolute" else None
    if (
        box is None
        or get_computed_style(box).overflowY not in ["hidden", "clip"]
        or get_computed_style(box).overflowX not in ["hidden", "clip"]
    ):
        return False
    bounds = box.getBoundingClientRect()
    return (
        rect.top >= bounds.bottom
        or rect.bottom <= bounds.top
        or rect.left >= bounds.right
        or rect.right <= bounds.left
    )


def is_indented_away(style: Style, rect: Rect) -> bool:
    indent = parseFloat(style.textIndent) * (
        rect.width / 100 if style.textIndent.endswith("%") else 1
    )
    is_clipped = indent >= rect.width > 0 and style.overflowX == "hidden"
    return style.display != "inline" and (is_clipped or indent < -min(rect.width or 500, 500))


def is_empty_clip(value: str) -> bool:
    return len(value) > 4 and EMPTY_CLIP.test(value)


def classify_rendered_box(node: Node, style: Style, rect: Rect) -> int:
    """Return VISIBLE, COLLAPSED or HIDDEN for a `node` that passes `checkVisibility`."""
    element = node.element
    is_cut = False
    if rect.height < MIN_BOX_SIZE_PX or rect.width < MIN_BOX_SIZE_PX:
        is_cut = is_clipped_away(element, style, rect)
        if is_cut and max(rect.width, rect.height) < MIN_BOX_SIZE_PX:
            # Unless it is scaled, this is the usual style of text for screen readers.
            is_scaled = style.transform != "none" and is_animated_in(node, style, False)
            return COLLAPSED if is_scaled else HIDDEN
    elif rect.right <= 0 or rect.bottom <= 0 or rect.left > MAX_PAGE_WIDTH_PX:
        if is_displaced(element, style) and is_off_page(element, rect):
            parent = element.parentElement
            is_cut = parent is None or not is_off_page(parent, parent.getBoundingClientRect())
    if not is_cut and len(get_attribute_names(node)) > 0:
        position = style.position
        clip = style.clip if position == "absolute" else ""
        is_cut = is_empty_clip(style.clipPath) or is_empty_clip(clip or style.filter)
        is_cut = is_cut or is_outside_clipping_box(element, position, rect)
        if style.textIndent != "0px" and is_indented_away(style, rect):
            return HIDDEN
        if not is_cut and hides_own_content(style):
            return classify_disabled_box(node, style)
    if not is_cut:
        return VISIBLE
    return COLLAPSED if is_revealable(node, style) or is_animated_in(node, style, False) else HIDDEN


def classify_text_visibility(node: Node, style: Style, colors: TextColorReader) -> int:
    is_tiny = parseFloat(style.fontSize) < MIN_FONT_SIZE_PX
    return TEXT_HIDDEN if is_tiny or colors.is_invisible(node, style) else VISIBLE


def classify_visibility(node: Node, style: Style, is_collapsed: bool) -> int:
    """Return VISIBLE, TEXT_HIDDEN, COLLAPSED or HIDDEN. `is_collapsed` describes the ancestors."""
    visibility = VISIBLE
    if is_rendered(node):
        visibility = classify_rendered_box(node, style, get_bounding_rect(node))
    elif style.display == "":  # An inert document has no styles.
        return HIDDEN if node.element.hasAttribute("hidden") else VISIBLE
    elif not is_collapsed or style.visibility == "visible" or style.display == "none":
        visibility = classify_box_visibility(node, style)
        if visibility != COLLAPSED and style.visibility == "hidden" and style.display != "none":
            return TEXT_HIDDEN
    if visibility == VISIBLE:
        return classify_text_visibility(node, style, TextColorReader())
    return visibility


def is_element_hidden(element: Element) -> bool:
    """Apply `classify_visibility` to an `element` that is not in the snapshot."""
    node = Node(element, INLINE, None, element.localName)
    node.classes = get_attribute(element, "class")
    return classify_visibility(node, get_computed_style(element), False) != VISIBLE


def classify_image_visibility(node: Node, is_lazy: bool, is_collapsed: bool) -> int:
    """A lazy image is often transparent, or has no size, until its script loads it."""
    style = get_computed_style(node.element)
    if is_lazy and style.display != "none" and style.position == "static":
        return VISIBLE
    visibility = classify_visibility(node, style, is_collapsed)
    is_loading = is_lazy and (style.opacity == "0" or style.display == "none")
    if visibility == TEXT_HIDDEN:
        return HIDDEN if style.visibility == "hidden" and not is_lazy else VISIBLE
    return VISIBLE if is_loading else visibility
