"""Detects text that is drawn transparent, or in the color of its background."""

from adapters.publishing import LAZY_BACKGROUND_SELECTOR
from browser.dom import Document, Element, Rect, Style, getComputedStyle
from browser.lang import Map, RegExp, globalThis, parseFloat
from dom.access import get_computed_style, guard_if_form, unwrap_proxy
from dom.model import Node, get_name_tokens
from dom.native_calls import get_attribute_names
from interop.lang import find_all
from text.words import has_token

NUMBER = RegExp(r"[\d.]+", "g")
DARK_TEXT = RegExp(r"^rgb\((?:\d\d?|1[0-4]\d), ")
MAX_CHANNEL_DIFFERENCE = 6
MIN_ALPHA = 0.05
MAX_ANCESTORS = 30
MAX_LAYER_SIBLINGS = 4
SPOILER_TOKENS = "spoiler spoilers heimu"
MAX_SPOILER_DEPTH = 4
NO_COLOR = "rgba(0, 0, 0, 0)"
WHITE = [255.0, 255.0, 255.0]


def parse_color(color: str) -> list[float]:
    return [float(number) for number in find_all(color, NUMBER)]


def is_transparent(channels: list[float]) -> bool:
    return len(channels) > 3 and channels[3] < MIN_ALPHA


def is_painted_otherwise(element: Element, style: Style) -> bool:
    """Transparent glyphs still show as a gradient, an outline or a shadow, or lie over a canvas."""
    if style.textShadow != "none" or style.webkitTextStrokeWidth != "0px":
        return True
    ancestor: Element | None = element
    for _ in range(4):
        if ancestor is not None:
            if "text" in get_computed_style(ancestor).backgroundClip:
                return True
            if style.position == "absolute" and ancestor.querySelector("canvas") is not None:
                return True
            ancestor = ancestor.parentElement
    return False


def read_background(element: Element, style: Style) -> list[float] | None:
    """Return None if the parent shows through, and [] if an image or a positioned box may."""
    color = style.backgroundColor
    channels = [] if color == NO_COLOR else parse_color(color)
    if style.backgroundImage != "none" or (len(channels) > 3 and channels[3] > 0):
        return []
    if len(channels) == 3:
        return channels
    position = style.position
    if position != "static" or style.display == "grid":
        if position != "relative" or element.querySelector("img,video,svg,canvas"):
            return []
    return None


def is_layer_at(element: Element, rect: Rect) -> bool:
    """Return whether `element` has a box at the top center of `rect`, or one that scrolls there."""
    box = element.getBoundingClientRect()
    is_in_column = box.left <= rect.left + rect.width / 2 < box.right
    if is_in_column and get_computed_style(element).position == "fixed":
        return box.height > 0.9 * float(globalThis.innerHeight)
    return is_in_column and box.top <= rect.top + 1 < box.bottom - 1


def has_layer_beside(element: Element, rect: Rect) -> bool:
    """A cover's color or photo is often an element that is positioned under the text's wrapper."""
    before = element.previousElementSibling
    after = element.nextElementSibling
    for _ in range(MAX_LAYER_SIBLINGS):
        for sibling in [before, after]:
            if sibling is not None and is_layer_at(guard_if_form(sibling), rect):
                return True
        before = None if before is None else guard_if_form(before).previousElementSibling
        after = None if after is None else guard_if_form(after).nextElementSibling
    return False


def has_pseudo_layer(element: Element, rect: Rect) -> bool:
    """A bullet or an underline is positioned too, but is smaller than the text of `rect`."""
    for name in ["::before", "::after"]:
        style = getComputedStyle(unwrap_proxy(element), name)
        if style.content != "none" and style.position in ["absolute", "fixed"]:
            if (
                2 * parseFloat(style.width) > rect.width
                and 2 * parseFloat(style.height) > rect.height
            ):
                return True
    return False


def may_lie_on_layer(element: Element) -> bool:
    """Return whether anything is painted between `element` and its nearest opaque background."""
    rect = element.getBoundingClientRect()
    for _ in range(MAX_ANCESTORS):
        style = get_computed_style(element)
        if style.mixBlendMode != "normal" or "inset" in style.boxShadow:
            return True
        if element.matches(LAZY_BACKGROUND_SELECTOR) or has_pseudo_layer(element, rect):
            return True
        if element.parentElement is None or style.backgroundColor != NO_COLOR:
            break
        if style.display != "inline" and has_layer_beside(element, rect):
            return True
        element = guard_if_form(element.parentElement)
    return False


class TextColorReader:
    """Caches what elements share, so use one only while the page cannot change."""

    def __init__(self) -> None:
        self.channels: Map[str, list[float]] = Map()  # By color.
        self.body_colors: Map[Document, str] = Map()
        self.backgrounds: Map[Element, list[float] | None] = Map()

    def get_body_color(self, document: Document) -> str:
        """Return "" if `document` has no body."""
        color = self.body_colors.get(document)
        if color is None:
            color = "" if document.body is None else get_computed_style(document.body).color
            self.body_colors.set(document, color)
        return color

    def get_backdrop_color(self, element: Element, style: Style) -> list[float]:
        """Return [] if the color behind `element` is unknown."""
        background = read_background(element, style)
        ancestor = element.parentElement
        for _ in range(1, MAX_ANCESTORS):
            if background is not None:
                break
            if ancestor is None:
                return [] if "dark" in style.colorScheme else WHITE
            if not self.backgrounds.has(ancestor):
                background = read_background(ancestor, get_computed_style(ancestor))
                self.backgrounds.set(ancestor, background)
            background = self.backgrounds.get(ancestor)
            ancestor = ancestor.parentElement
        return background or []

    def is_invisible(self, node: Node, style: Style) -> bool:
        color = style.webkitTextFillColor
        element = node.element
        # Dark text can match its background only where the element or its class says so.
        if DARK_TEXT.test(color) and "style" not in get_attribute_names(node):
            if not node.classes or style.backgroundColor != color:
                return False
        channels = self.channels.get(color)
        if channels is None:
            channels = parse_color(color)
            self.channels.set(color, channels)
        if is_transparent(channels):
            is_invisible = not is_painted_otherwise(element, style)
        else:
            # A color that the page's body text also has is evidently readable.
            body_color = self.get_body_color(element.ownerDocument)
            if body_color == "" or (body_color == color and style.backgroundColor != color):
                return False
            backdrop = self.get_backdrop_color(element, style)
            is_invisible = len(backdrop) > 0 and color.startswith("rgb")
            for index in range(len(backdrop)):
                difference = abs(backdrop[index] - channels[index])
                is_invisible = is_invisible and difference <= MAX_CHANNEL_DIFFERENCE
            is_invisible = (
                is_invisible and style.textShadow == "none" and not may_lie_on_layer(element)
            )
        return is_invisible and node.tag != "text" and not is_in_spoiler(node)


def is_in_spoiler(node: Node) -> bool:
    """Hovering or clicking shows a spoiler's text."""
    for _ in range(MAX_SPOILER_DEPTH):
        if has_token(get_name_tokens(node), SPOILER_TOKENS):
            return True
        if node.parent is None or node.parent.tag in ["article", "body"]:
            break
        node = node.parent
    return False
