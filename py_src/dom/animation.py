"""Decides whether an element that is not shown is waiting for a scroll or a hover to show it."""

from browser.dom import Style
from browser.lang import RegExp
from dom.access import get_attribute
from dom.disclosure import POPUP_TOKENS, has_shown_alternative
from dom.model import Node, get_name_tokens
from dom.native_calls import get_attribute_names
from dom.node_types import CONTAINER, IN_CAPTION, IN_CONTROL, IN_DIALOG, IN_NAV
from interop.lang import has_any
from text.words import has_token

# What animation libraries put on an element before they show it.
ANIMATION_TOKENS = (
    "wow aos animate animated animation reveal fade fadein elementor lazy lazyload timeline wixui"
)
ANIMATION_ATTRIBUTE = RegExp(
    r"^data-(?:aos|anim|sal|scroll|w-id|reveal|motion|framer|sr-id|uk-|interaction)"
)
ANIMATION_STYLE = RegExp(r"(?<!text-)transform|translate|will-change|blur|opacity: ?0; ?visibility")


def has_transition(style: Style) -> bool:
    return style.animationName != "none" or style.transitionDuration != "0s"


def has_animation_attribute(node: Node) -> bool:
    return node.parent is not None and has_any(
        get_attribute_names(node), lambda name: ANIMATION_ATTRIBUTE.test(name)
    )


def is_hover_caption(node: Node) -> bool:
    """A layer over an image is a caption if it has more than a button's label."""
    is_text = node.flags & IN_CAPTION != 0 or node.element.querySelector("p") is not None
    previous = node.element.previousElementSibling
    return is_text and previous is not None and previous.matches("img,:has(img)")


def is_animated_layer(node: Node, style: Style) -> bool:
    """Slides, the steps of a scrolled story and the faces of a card are stacked in one box."""
    if not has_transition(style) or node.kind < CONTAINER:
        return False
    # A caption or a slide is often named "overlay".
    tokens = [token for token in get_name_tokens(node) if token != "overlay"]
    is_caption = style.position == "absolute" and is_hover_caption(node)
    return not has_token(tokens, POPUP_TOKENS) and (is_caption or has_shown_alternative(node))


def is_animated_in(node: Node, style: Style, is_transparent: bool) -> bool:
    """An element that is clipped or scaled away, and not `is_transparent`, needs a stronger cue."""
    if node.flags & (IN_DIALOG | IN_NAV | IN_CONTROL):
        return False
    if style.position == "absolute" or style.position == "fixed":
        return is_animated_layer(node, style)
    inline_style = get_attribute(node.element, "style")
    if not is_transparent:
        is_section = node.kind == CONTAINER and node.element.childElementCount > 1
        is_scripted = "will-change" in inline_style or (is_section and "scale(0" in inline_style)
        return is_scripted or has_animation_attribute(node)
    return (
        has_transition(style)
        or style.transform != "none"
        or ANIMATION_STYLE.test(inline_style)
        or has_animation_attribute(node)
        or has_animation_attribute(node.parent or node)
        or has_token(get_name_tokens(node), ANIMATION_TOKENS)
    )
