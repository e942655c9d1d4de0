"""Reads the words that a style sheet inserts with ::before and ::after."""

from browser.dom import Element, Style, getComputedStyle
from browser.lang import Map, RegExp, parseFloat
from dom.access import get_attribute, get_computed_style, unwrap_proxy
from dom.counters import CounterReader, ItemNumberReader
from dom.model import Node
from dom.native_calls import get_attribute_names
from dom.node_types import CONTAINER, ITEM, LINK
from interop.lang import matches, substitute
from text.numbering import format_counter

CONTENT_PART = RegExp(
    r'"((?:[^"\\]|\\.)*)"|attr\(([\w-]+)\)'
    r'|counters?\(([\w-]+)(?:, "(.*?)")?(?:, ([\w-]+))?\)|(url\(| / )',
    "g",
)
CSS_ESCAPE = RegExp(r"\\(?:[0-9a-f]{1,6} ?|(.))", "g")
WORD_CHARACTERS = RegExp(
    r"[a-zA-Z\xc0-\u1fff][a-zA-Z\xc0-\u1fff.):]|[\d$%€£₽✓✔✗✘✅❌⚠⛔\u3041-\ud7a3]"
)
BARE_NUMBER = RegExp(r"^\W*\d+\W*$")
ITEM_NUMBER = RegExp(r"^\s*0?[1-9]\d*[.)]?\s*$")
INLINE_SEPARATOR = RegExp(r"^\s*[,;:/|·•]\s*$")
BULLETS = "•◦▪‣●"
ICON_FONT = RegExp(r"icon|symbols|awesome|glyph", "i")
MIN_FONT_SIZE_PX = 4
MAX_OFFSET_PX = 1000


def is_pseudo_element_shown(style: Style) -> bool:
    is_painted = style.display != "none" and style.visibility == "visible" and style.opacity != "0"
    is_readable = (
        parseFloat(style.fontSize) >= MIN_FONT_SIZE_PX and style.color != "rgba(0, 0, 0, 0)"
    )
    is_near = style.position != "absolute" or abs(parseFloat(style.left)) < MAX_OFFSET_PX
    return (
        is_painted
        and is_readable
        and is_near
        and style.clip == "auto"
        and not (parseFloat(style.width) < MIN_FONT_SIZE_PX and style.overflowX == "hidden")
        and not ICON_FONT.test(style.fontFamily)
    )


def is_meaningful(text: str, node: Node, neighbor: Element | None) -> bool:
    """Return whether the generated `text` has words, or separates `node` from its `neighbor`."""
    is_phrase = node.kind < CONTAINER and node.end > node.index + 1 and neighbor is not None
    return WORD_CHARACTERS.test(text) or (is_phrase and INLINE_SEPARATOR.test(text))


class GeneratedContentReader:
    """Pseudo-element styles are slow to compute, so similar elements share a negative result."""

    def __init__(self) -> None:
        self.has_content: Map[str, bool] = Map()
        self.counters = CounterReader()
        self.item_numbers = ItemNumberReader()

    def read_content(self, element: Element, name: str) -> str:
        """Return the text that the pseudo-element `name` shows."""
        style = getComputedStyle(unwrap_proxy(element), name)
        content = style.content
        if content == "normal":  # A marker, whose list style may be a string.
            content = style.listStyleType if style.listStyleType.startswith('"') else "none"
        if content == "none" or content == '""' or not is_pseudo_element_shown(style):
            return ""
        text = ""
        for part in matches(content, CONTENT_PART):
            if part[6]:  # An image, or alternative text, follows.
                break
            if part[3] == "list-item":
                text += format_counter(self.item_numbers.get_number(element), part[5] or "")
            elif part[3]:
                values = self.counters.get_values(element, part[3]) if name != "::after" else []
                labels = [format_counter(value, part[5] or "") for value in values]
                text += part[4].join(labels) if part[4] else "".join(labels[-1:])
            else:
                text += get_attribute(element, part[2]) if part[2] else part[1]
        text = substitute(text, CSS_ESCAPE, lambda _, character: character or " ")
        is_adjacent = style.display == "inline" and style.marginRight == "0px" == style.marginLeft
        return text if is_adjacent or not text else f" {text} "

    def read_words(self, node: Node) -> list[str] | None:
        """Return the words before and after the content of `node`, or None if there are none."""
        element = node.element
        key = " ".join([node.tag, node.classes, node.parent.classes, *get_attribute_names(node)])
        if node.kind == LINK and element.previousElementSibling is not None:
            key += " +"  # The separator in a series of links is often on all but the first.
        if self.has_content.get(key) is False:
            return None
        before = self.read_content(element, "::before")
        if node.tag == "li" and not before:
            before = self.read_content(element, "::marker")
        after = self.read_content(element, "::after")
        self.has_content.set(key, before != "" or after != "" or self.has_content.has(key))
        if before == "" and after == "":
            return None
        if before.strip() != "" and before.strip() in BULLETS and node.tag in ["div", "p"]:
            before = "• " if get_computed_style(node.parent.element).display == "block" else ""
        elif BARE_NUMBER.test(before) and (node.parent.tag == "ol" or node.kind < CONTAINER):
            # Markdown numbers footnotes itself, and an item's number becomes its marker.
            before = before if node.kind == ITEM and ITEM_NUMBER.test(before) else ""
        elif not is_meaningful(before, node, element.previousElementSibling):
            before = ""
        return [before, after if is_meaningful(after, node, element.nextSibling) else ""]

    def get_item_number(self, item: Node) -> int:
        return self.item_numbers.get_number(item.element)

    def read_icon(self, node: Node) -> str:
        """Return what a style sheet draws in a `node` that has no text, or in its descendants."""
        text = ""
        for element in [node.element, *node.element.querySelectorAll("*")][:4]:
            parts = [self.read_content(element, name) for name in ["::before", "::after"]]
            text = text or "".join(parts).strip()
        return text if text[:1] < "\ue000" else ""
