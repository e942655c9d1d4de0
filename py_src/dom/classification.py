"""Decides each element's kind and flags once, so that extraction and conversion agree."""

from adapters.publishing import POST_TEXT_SELECTOR, PROMPT_CLASS, REVEALED_SELECTOR
from adapters.registry import TYPES_BY_CLASS
from api import OWN_UI_TAG
from browser.dom import Element
from browser.lang import Map, RegExp
from dom.access import get_computed_style, get_shadow_root
from dom.builder import SnapshotBuilder
from dom.computed_style import is_styled
from dom.elements.code_detection import ends_line, is_code_block
from dom.elements.math_detection import TEX_ATTRIBUTES, classify_formula
from dom.elements.replaced import classify_replaced_element
from dom.elements.tab_strips import is_tab_label, is_tab_strip
from dom.generator_controls import (
    is_generator_control,
)
from dom.landmarks import LANDMARKS, is_site_landmark, is_text_in_nav
from dom.model import Node
from dom.native_calls import get_attribute_names, get_native_element, is_rendered, read_attribute
from dom.node_types import (
    BREAK,
    CALLOUT,
    CHECKBOX,
    CODE,
    COLLAPSED,
    CONTAINER,
    DRAWING,
    GENERATOR_CONTROL,
    HEADING,
    HIDDEN,
    IMAGE,
    IN_CALLOUT,
    IN_CONTROL,
    IN_DIALOG,
    IN_HEADING,
    IN_LINK,
    IN_NAV,
    IN_OVERLAY,
    INLINE,
    INLINE_CODE,
    ITEM,
    KIND_MASK,
    LINK,
    LIST,
    MATH,
    MAYBE_MATH,
    QUOTE,
    SCRIPT,
    SIDENOTE,
    SKIPPED,
    TAB,
    UNRENDERED,
)
from dom.type_tables import TYPES_BY_ROLE
from dom.visibility import classify_box_visibility
from interop.lang import create_word_table
from text.whitespace import normalize_whitespace

CLASS_ATTRIBUTE = 1
ID_ATTRIBUTE = 2
ROLE_ATTRIBUTE = 3
HREF_ATTRIBUTE = 4
SEMANTIC_ATTRIBUTE = 5
TEX_ATTRIBUTE = 6
FOOTNOTE_ATTRIBUTE = 7
BUSY_ATTRIBUTE = 8
CONTAINER_ATTRIBUTE = 9  # Names a container as a class does, also where classes are hashed.
ATTRIBUTE_KINDS = create_word_table(
    [
        (CLASS_ATTRIBUTE, "class"),
        (ID_ATTRIBUTE, "id"),
        (ROLE_ATTRIBUTE, "role"),
        (HREF_ATTRIBUTE, "href"),
        (SEMANTIC_ATTRIBUTE, "itemprop data-testid epub:type data-role data-turn data-sender"),
        (SEMANTIC_ATTRIBUTE, "data-hook"),
        (SEMANTIC_ATTRIBUTE, "data-message-author-role data-message-role data-author data-from"),
        (CONTAINER_ATTRIBUTE, "itemtype aria-label data-component data-module data-qa data-test"),
        (CONTAINER_ATTRIBUTE, "data-test-id data-type data-block"),
        (TEX_ATTRIBUTE, TEX_ATTRIBUTES),
        (FOOTNOTE_ATTRIBUTE, "popovertarget aria-describedby aria-details data-footnote"),
        (BUSY_ATTRIBUTE, "aria-busy"),
    ]
)
MAX_HEADING_LENGTH = 300
LARGE_FONT = "br+:is([size='5'],[size='6'],[size='7'],[size='+2'],[size='+3'])"
STATIC_ALERT = ":not([aria-modal=true],:has(a,button,input,[role=button],~button))"
INLINE_SPOILER = RegExp(r"spoil(?!.*(?:title|toggle|btn|button|head|link))", "i")


def get_class_type_bits(classes: str) -> int:
    type_bits = 0
    for name in normalize_whitespace(classes).split(" "):
        found = TYPES_BY_CLASS.get(name)
        if found is not None and (type_bits & KIND_MASK == 0 or found == MATH):
            type_bits = found
    return type_bits


def is_script_href(href: str) -> bool:
    """ASP.NET writes ordinary links as postbacks."""
    return href == "#" or (href.startswith("javascript:") and "__doPostBack" not in href)


def skip_subtree(node: Node, rule_id: str) -> None:
    node.kind = SKIPPED
    node.text = rule_id


def apply_class_type(node: Node, type_bits: int, is_article_mode: bool) -> None:
    """A generator's class counts only on the elements that the generator puts it on."""
    kind = type_bits & KIND_MASK
    if kind == CALLOUT:
        if (node.kind != CONTAINER and node.tag != "blockquote") or node.flags & IN_CALLOUT:
            return
        if node.tag == "body" or node.element.querySelector("h1") is not None:
            return
    elif kind == GENERATOR_CONTROL:
        if is_article_mode and is_generator_control(node):
            skip_subtree(node, "generator_control")
        return
    elif kind == SIDENOTE and node.kind >= CONTAINER:
        return
    elif kind == MAYBE_MATH:
        classify_formula(node)
        return
    node.kind = kind or node.kind
    node.flags |= type_bits & ~KIND_MASK


def is_text_with_heading_role(node: Node) -> bool:
    """A chat gives the role to each prompt, and an aggregator to each comment."""
    element = node.element
    is_prompt = PROMPT_CLASS in node.classes or element.querySelector("p+p") is not None
    return is_prompt or len(element.textContent.strip()) > MAX_HEADING_LENGTH


def apply_role(node: Node) -> None:
    type_bits = TYPES_BY_ROLE.get(node.role) or 0
    kind = type_bits & KIND_MASK
    if node.kind == CODE or node.kind == HEADING or node.kind == MATH:
        return
    if kind == LIST or kind == ITEM:
        kind = kind if node.kind == CONTAINER else 0
    elif kind == IMAGE or kind == CHECKBOX:  # Only where the element draws it, and has no content.
        is_drawn = kind == CHECKBOX or (
            node.kind == CONTAINER and not get_shadow_root(node.element)
        )
        kind = kind if is_drawn and node.element.firstChild is None else 0
    elif (
        type_bits == IN_CONTROL
        and node.kind >= CONTAINER
        and node.element.firstElementChild is not None
    ):
        return  # A clickable card, figure or transcript line.
    elif type_bits == IN_CONTROL and node.kind == INLINE and INLINE_SPOILER.test(node.classes):
        return  # A click reveals its own text.
    elif kind == HEADING and is_text_with_heading_role(node):
        return
    elif kind == TAB and node.element.querySelector("[role=tabpanel]") is not None:
        return  # An accordion's item, and not its label.
    elif type_bits & IN_DIALOG and node.element.matches(REVEALED_SELECTOR):
        return  # An annotation is a part of the text.
    elif node.role == "alertdialog" and node.element.matches(STATIC_ALERT):
        return  # A warning that cannot be dismissed.
    node.kind = kind or node.kind
    node.flags |= type_bits & ~KIND_MASK


def is_font_headline(element: Element) -> bool:
    """Old pages set a headline in a large <font>, with only a <br> above and below it."""
    return (
        element.matches(LARGE_FONT) and element.querySelector("p,br") is None and ends_line(element)
    )


class Classifier:
    def __init__(self, builder: SnapshotBuilder) -> None:
        self.builder = builder
        self.snapshot = builder.snapshot
        self.class_types: Map[str, int] = Map()
        self.tab_strip: Node | None = None  # The last one that was entered.
        self.heading_lengths: Map[Node, int] = Map()

    def read_attributes(self, node: Node) -> None:
        has_tex = False
        for name in get_attribute_names(node):
            kind = ATTRIBUTE_KINDS.get(name)
            if kind is None:
                continue
            value = read_attribute(get_native_element(node), name)
            if kind == CLASS_ATTRIBUTE:
                node.classes = value
            elif kind == HREF_ATTRIBUTE:
                if node.tag == "a":
                    node.text = value
                    node.flags |= IN_CONTROL if is_script_href(value) else IN_LINK
            elif kind == ID_ATTRIBUTE:
                node.id = value
            elif kind == ROLE_ATTRIBUTE:
                node.role = value.strip().lower()
            elif kind == SEMANTIC_ATTRIBUTE:
                node.semantics += " " + value[:60]
            elif kind == CONTAINER_ATTRIBUTE:
                if node.kind >= CONTAINER:
                    node.semantics += " " + value[value.rfind("/") + 1 :][:40]
            elif kind == TEX_ATTRIBUTE:
                has_tex = True
            elif kind == BUSY_ATTRIBUTE:
                node.semantics += " busy" if value == "true" else ""
            elif node.kind < CONTAINER and node.kind <= LINK:
                self.snapshot.footnote_candidates.append(node)
        if has_tex:
            classify_formula(node)

    def is_line_start(self) -> bool:
        return self.builder.block is None or self.builder.nodes[-1].kind == BREAK

    def classify(self, parent: Node, element: Element, tag: str, type_bits: int) -> Node:
        node = Node(element, type_bits & KIND_MASK, parent, tag)
        node.flags = parent.flags | type_bits & ~KIND_MASK
        if SCRIPT <= node.kind <= DRAWING:
            classify_replaced_element(self.builder, node)
            if node.kind == UNRENDERED:
                return node
        elif node.kind == INLINE and "-" in tag:
            is_inline = get_computed_style(element).display.startswith("inline")
            node.kind = UNRENDERED if tag == OWN_UI_TAG else INLINE if is_inline else CONTAINER
            node.semantics = tag
        elif node.kind == INLINE_CODE:
            node.kind = CODE if is_code_block(element, self.is_line_start()) else INLINE_CODE
        elif node.kind == QUOTE and element.matches(POST_TEXT_SELECTOR):
            node.kind = CONTAINER
            node.flags = parent.flags
        elif tag == "font" and self.is_line_start() and is_font_headline(element):
            node.kind = CONTAINER
        self.read_attributes(node)
        if node.role:
            apply_role(node)
        if node.classes:
            class_bits = self.class_types.get(node.classes)
            if class_bits is None:
                class_bits = get_class_type_bits(node.classes)
                self.class_types.set(node.classes, class_bits)
            if class_bits and node.kind != MATH and node.kind != SKIPPED:
                apply_class_type(node, class_bits, self.snapshot.is_article_mode)
        if (tag == "label" or (node.kind == ITEM and "tab" in parent.classes)) and is_tab_label(
            node
        ):
            node.kind = TAB
        if parent is self.tab_strip and node.kind not in [UNRENDERED, CODE]:
            node.kind = TAB
            node.text = ""
        elif is_tab_strip(node):
            self.tab_strip = node
            node.flags &= parent.flags | ~IN_NAV
        if node.flags & ~parent.flags & IN_NAV and is_text_in_nav(node):
            node.flags &= ~IN_NAV
        if node.kind >= CONTAINER or node.kind == CODE or parent.flags & HIDDEN:
            self.apply_visibility(node)
            if node.kind >= CONTAINER:
                self.classify_container(node)
        return node

    def apply_visibility(self, node: Node) -> None:
        if is_rendered(node):
            node.flags &= ~HIDDEN  # `visibility: visible` overrides a parent's `hidden`.
        elif node.kind != UNRENDERED and node.kind != SKIPPED:
            style = get_computed_style(node.element)
            visibility = classify_box_visibility(node, style)
            if visibility == HIDDEN and self.snapshot.reveals_hidden:
                is_page_content = node.element.querySelector("h1,p~p") is not None
                visibility = COLLAPSED if is_page_content else HIDDEN
            node.flags |= visibility
            if visibility == HIDDEN and style.visibility != "hidden":
                skip_subtree(node, "hidden")

    def is_short_heading(self, heading: Node) -> bool:
        length = self.heading_lengths.get(heading) or len(heading.element.textContent.strip())
        self.heading_lengths.set(heading, length)
        return length < MAX_HEADING_LENGTH

    def classify_container(self, node: Node) -> None:
        parent = node.parent
        block = self.builder.block
        if node.flags & ~parent.flags & LANDMARKS and self.snapshot.is_article_mode:
            if is_site_landmark(node, len(self.builder.blocks)):
                self.builder.close_block()
                skip_subtree(node, "site_landmark")
                return
        if parent.flags & IN_HEADING:
            is_wrapper = node.kind == CONTAINER or (node.kind <= HEADING and block is None)
            if is_wrapper and self.is_short_heading(parent.container):
                node.kind = INLINE
            elif node.kind != HEADING:  # The heading's end tag is missing.
                node.flags &= ~IN_HEADING
        elif node.kind == CONTAINER:
            element = node.element
            if block is not None and block.text and node.tag == "div":
                node.kind = (
                    INLINE if get_computed_style(element).display[:6] == "inline" else node.kind
                )
            elif (node.id or is_styled(node)) and element.offsetParent is None:
                node.flags |= IN_OVERLAY if get_computed_style(element).position == "fixed" else 0
