"""Tells the site's navigation, header and footer from parts of an article that have their tags."""

from browser.dom import Element
from dom.model import Node
from dom.node_types import (
    IN_ARTICLE,
    IN_FIGURE,
    IN_FOOTER,
    IN_HEADER,
    IN_ITEM,
    IN_MAIN,
    IN_NAV,
    IN_QUOTE,
)
from text.whitespace import normalize_whitespace

LANDMARKS = IN_NAV | IN_HEADER | IN_FOOTER
ARTICLE_ELEMENTS = "h1,pre,article,main,p+p+p+p,.footnotes,[role=doc-endnotes]"
HEADLINE_ELEMENTS = "h1,h2,p,time,figure,article,main"
TEASER_ELEMENTS = "img,time,button,style,[rel~=prev],[rel~=next]"
TABS_WITH_PANELS = "[role=tab][aria-controls]"
CONTENT_TABS = "[role=tab]:is(button,[href^='#'])"
SECTION_PART = "section>*,:not(body)>h1~header,:has(~footer) h1~footer"
MAX_ANNOTATED_LINKS = 30
MIN_ANNOTATION_LENGTH = 30
MAX_CARD_BLOCKS = 3
MAX_ATTRIBUTION_LENGTH = 120


def is_text_section(element: Element) -> bool:
    """Some libraries use a landmark's tag for a part of the text, which has no links."""
    return element.querySelector("a[href]") is None and element.querySelector("p,li") is not None


def is_annotated_list(element: Element) -> bool:
    """Return whether a sentence describes each link, as in a guide's list of its chapters."""
    links = element.querySelectorAll("li>a,dt>a")
    if not 2 < len(links) <= MAX_ANNOTATED_LINKS or element.querySelector(TEASER_ELEMENTS):
        return False
    link_length = 0
    for link in element.querySelectorAll("a"):
        link_length += len(normalize_whitespace(link.textContent))
    own_length = len(normalize_whitespace(element.textContent)) - link_length
    return own_length > max(link_length, MIN_ANNOTATION_LENGTH * len(links))


def is_text_in_nav(node: Node) -> bool:
    is_in_content = node.flags & (IN_ARTICLE | IN_MAIN) != 0
    return is_text_section(node.element) or (is_in_content and is_annotated_list(node.element))


def is_card_footer(node: Node, block_count: int) -> bool:
    """Recognize the attribution that ends a small box. `block_count` blocks precede it."""
    return (
        0 < block_count - node.parent.start_block <= MAX_CARD_BLOCKS
        and node.parent.start_block > 0
        and node.parent.element.matches(":has(+:not(script,noscript)):not(:has(h1))")
        and node.element.querySelector("a:not(cite a,:has(cite))") is None
        and len(normalize_whitespace(node.element.textContent)) < MAX_ATTRIBUTION_LENGTH
    )


def is_site_landmark(node: Node, block_count: int) -> bool:
    """Navigation, headers and footers are half of a page, so only unusual ones are traversed."""
    element = node.element
    entered = node.flags & ~node.parent.flags
    if entered & IN_NAV:
        tabs = CONTENT_TABS if node.flags & (IN_ARTICLE | IN_MAIN) else TABS_WITH_PANELS
        return element.querySelector(f"{tabs},{ARTICLE_ELEMENTS}") is None
    if node.flags & (IN_ARTICLE | IN_MAIN | IN_QUOTE | IN_FIGURE) or node.parent.parent is None:
        return False
    if is_text_section(element) and element.matches(SECTION_PART):
        return False
    if entered & IN_FOOTER:
        is_attribution = node.flags & IN_ITEM != 0 or is_card_footer(node, block_count)
        return not is_attribution and element.querySelector(ARTICLE_ELEMENTS) is None
    has_menu = element.querySelector("nav,ul:not(:has(>li>[rel~=tag]))") is not None
    return has_menu and element.querySelector(HEADLINE_ELEMENTS) is None
