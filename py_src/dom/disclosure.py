"""Decides whether the page gives the reader a way to reveal an element that is not shown."""

from adapters.publishing import (
    ABRIDGED_COPY_SELECTOR,
    ALPINE_TAB_PANEL_SELECTOR,
    REVEALED_SELECTOR,
    STREAMED_CONTENT_ID,
)
from browser.dom import CSS, Style
from dom.access import get_attribute, get_computed_style, guard_if_form
from dom.model import Node, get_name_tokens
from dom.node_types import (
    CALLOUT,
    COLLAPSED,
    CONTAINER,
    IN_CONTROL,
    IN_DIALOG,
    IN_NAV,
    PANEL,
    ROW,
)
from dom.toggles import (
    has_adjacent_control,
    has_class_control,
    has_named_control,
    is_control,
)
from text.words import get_first_class, has_token

POPUP_TOKENS = "modal popup popover dialog tooltip dropdown menu cookie consent overlay lightbox"
WIDGET_TOKENS = (
    "accordion akkordeon collapse collapsed collapsible tab tabs tabcontent faq spoiler toggle"
    " expandable disclosure transcript carousel slider slide slides swiper gallery switcher"
)


def fills_closed_panel(node: Node) -> bool:
    """A control names the panel, but the style that collapses it may be on its only child."""
    panel = node.parent
    if not panel.id or panel.element.childElementCount != 1:
        return False
    selector = f"[aria-controls~={CSS.escape(panel.id)}][aria-expanded=false]"
    return node.element.getRootNode().querySelector(selector) is not None


def has_shown_alternative(node: Node) -> bool:
    """Tabs, slides and steps are siblings with one class, of which one is shown."""
    name = get_first_class(node.classes)
    parent = node.element.parentElement
    if not name or parent is None:
        return False
    for sibling in [guard_if_form(parent).firstElementChild, node.element.previousElementSibling]:
        if sibling is not None and sibling is not node.element and sibling.classList.contains(name):
            if sibling.checkVisibility() and get_computed_style(sibling).opacity != "0":
                return True
    return False


def is_switched_alternative(node: Node) -> bool:
    parent = node.element.parentElement
    if parent is None or not has_shown_alternative(node):
        return False
    if is_control(parent.previousElementSibling) or is_control(parent.firstElementChild):
        return True
    name = CSS.escape(get_first_class(node.classes))
    first = guard_if_form(parent).querySelector(f":scope>.{name}")
    control = None if first is None else guard_if_form(first).previousElementSibling
    return control is not None and (
        control.localName == "select"
        or (control.childElementCount > 1 and is_control(guard_if_form(control).firstElementChild))
    )


def is_checkbox_panel(node: Node) -> bool:
    """An accordion with no script is a grid of a checkbox, a label and a panel."""
    is_last = node.element.matches("[type=checkbox]:first-child+*+:last-child:not([hidden])")
    return is_last and get_computed_style(node.parent.element).display == "grid"


def is_radio_panel(node: Node) -> bool:
    """Tabs with no script are radio buttons and as many panels."""
    for holder in [node.parent, node.parent.parent or node.parent]:
        first = holder.element.firstElementChild
        if first is not None and first.localName == "input":
            radios = holder.element.querySelectorAll(":scope>[type=radio]")
            panels = node.parent.element.querySelectorAll(":scope>" + CSS.escape(node.tag))
            return 1 < len(radios) == len(panels)
    return False


def is_revealable(node: Node, style: Style) -> bool:
    parent = node.parent
    if parent is None:
        return False
    element = node.element
    if node.kind == PANEL or (parent.parent is None and parent.flags & COLLAPSED):
        return True
    if STREAMED_CONTENT_ID.test(node.id) or element.matches(REVEALED_SELECTOR):
        return True
    if node.flags & (IN_DIALOG | IN_NAV | IN_CONTROL) or style.position == "fixed":
        return False
    if element.matches(ABRIDGED_COPY_SELECTOR):
        return False
    tokens = get_name_tokens(node)
    # An accordion's panel may be named "dropdown", or for a topic such as "consent".
    is_accordion_panel = style.position != "absolute" and (
        has_token(tokens, "accordion faq tab")
        or (has_token(tokens, "dropdown") and has_token(get_name_tokens(parent), "faq"))
    )
    if element.hasAttribute("popover") or (
        has_token(tokens, POPUP_TOKENS) and not is_accordion_panel
    ):
        return False
    if get_attribute(element, "hidden") == "until-found" or has_named_control(node):
        return True
    is_inline = node.kind < CONTAINER and node.tag != "pre"
    if parent.tag == "summary" or (is_inline and style.position == "absolute"):
        return False
    if has_adjacent_control(node, is_inline) or fills_closed_panel(node) or has_class_control(node):
        return True
    if is_inline:
        return False
    # A widget's class counts with a second cue: a label or a sibling panel to click.
    outer = parent.parent or parent
    tokens = [*tokens, *get_name_tokens(parent), *get_name_tokens(outer)]
    is_widget = has_token(tokens, WIDGET_TOKENS) or parent.kind == CALLOUT
    has_label = parent.element.childElementCount > 1 or node.kind == ROW
    is_labelled = element.matches("[aria-labelledby]," + ALPINE_TAB_PANEL_SELECTOR)
    is_panel = is_labelled or (is_widget and has_label) or is_switched_alternative(node)
    return is_panel or is_checkbox_panel(node) or is_radio_panel(node)
