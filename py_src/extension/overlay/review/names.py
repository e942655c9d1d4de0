"""Lists the names of an element that are likely to be the same on the site's other pages."""

from typing import Any, cast

from browser.lang import RegExp
from browser.ui import CSS, Element
from interop.lang import find_all, has_any, sort_by, split_by_pattern, substitute

MAX_NAME_LENGTH = 60
MIN_PREFIX_LENGTH = 7
MAX_HEADING_LENGTH = 200

NAME_ATTRIBUTE = RegExp(r"^(?:itemprop|role|data-(?:\w+-)?(?:test-?id|test|qa|component|module))$")
IDENTIFIER = RegExp(r"^[a-z][\w-]*$", "i")
GENERATED_PREFIX = RegExp(r"^(?:css|sc|jsx|jss|svelte|astro|emotion|ng|ember|radix|uid|id)[-_\d]")
SERIAL_NUMBER = RegExp(r"\d\d|\d[a-z]|[-_]\d", "i")
SEPARATOR = RegExp(r"[-_]+")
CAMEL_CASE_WORD = RegExp(r"[A-Z]+(?![a-z])|[A-Z]?[a-z]+", "g")
CONSONANTS_ONLY = RegExp(r"^(?:[A-Z][^aeiouy]{3,}|[^aeiouyAEIOUY]{6,})$")
NUMBER_SUFFIX = RegExp(r"[-_]\d+$")
PLAIN_STYLE = RegExp(r"^[\w #%:;.,-]{1,100}$")
# Anchors that recur across a site's pages. Any other would store the text of one page's heading.
COMMON_ANCHOR = RegExp(
    r"^(?:seealso|references|notes|footnotes|sources|bibliography|externallinks|furtherreading"
    r"|comments|contents|related|share|newsletter|subscribe|feedback|license|menu|search|tags)$"
)
LAST_SEGMENT = RegExp(r"[a-z\d]+$", "i")
# These describe appearance, state or one page's taxonomy, and not what an element is.
UTILITY_CLASS = RegExp(
    r"^(?:[mp][trblxyse]?|[whdz]|min|max|text|bg|font|flex|grid|col|row|gap|space|items|justify"
    r"|align|self|border|rounded|shadow|overflow|float|pull|position|leading|tracking|is|has|no"
    r"|not|with|hidden|visible|clear|theme-(?:light|dark)|category|status|format|type)(?:-|$)"
    r"|^(?:block|inline|relative|absolute|fixed|sticky|static|left|right|center|top|bottom|small"
    r"|large|wide|full|bold|italic|dark|light|active|current|selected|open|opened|closed|show"
    r"|collapsed|expanded|loaded|animated|first|last|odd|even|clearfix|cf|group|noprint|container"
    r"|wrap|wrapper|inner|align\w+)$"
)
NON_ALPHANUMERIC = RegExp(r"[^\p{L}\p{N}]+", "gu")
WHITESPACE = RegExp(r"\s+")
HEADINGS = "h1,h2,h3,h4,h5,h6"


def is_random_segment(segment: str) -> bool:
    words = find_all(segment, CAMEL_CASE_WORD)
    short_words = [word for word in words if len(word) < 3]
    return len(short_words) > 1 or has_any(words, lambda word: CONSONANTS_ONLY.test(word))


def is_stable_name(name: str) -> bool:
    return (
        len(name) <= MAX_NAME_LENGTH
        and IDENTIFIER.test(name)
        and not GENERATED_PREFIX.test(name)
        and not SERIAL_NUMBER.test(name)
        and not has_any(split_by_pattern(name, SEPARATOR), is_random_segment)
    )


def get_stable_prefix(name: str) -> str:
    """Return "Promo_box__" for "Promo_box__x7Yq2", or "" if nothing stable precedes the hash."""
    prefix = substitute(name, LAST_SEGMENT, "")
    return prefix if len(prefix) >= MIN_PREFIX_LENGTH and is_stable_name(prefix) else ""


def get_attribute(element: Element, name: str) -> str:
    return element.getAttribute(name) or ""


def reduce_to_letters(text: str) -> str:
    return substitute(text.lower(), NON_ALPHANUMERIC, "")


def is_id_from_text(element: Element, element_id: str) -> bool:
    """Return whether `element_id` is an anchor that was made from the text of a heading."""
    heading = cast(Any, element).closest(HEADINGS) or element.querySelector(HEADINGS)
    text = "" if heading is None else reduce_to_letters(heading.textContent[:MAX_HEADING_LENGTH])
    letters = reduce_to_letters(element_id)
    return text != "" and (letters in text or text in letters)


def get_tag_selector(element: Element) -> str:
    return str(CSS.escape(element.localName))


def list_id_selectors(element: Element) -> list[str]:
    element_id = get_attribute(element, "id")
    if element_id == "" or (
        is_id_from_text(element, element_id)
        and not COMMON_ANCHOR.test(reduce_to_letters(element_id))
    ):
        return []
    return [f"#{element_id}"] if is_stable_name(element_id) else []


def list_classes(element: Element) -> list[str]:
    return split_by_pattern(get_attribute(element, "class"), WHITESPACE)


def list_class_selectors(element: Element) -> list[str]:
    """Modifiers, such as "menu--main", come last, since some are states."""
    selectors: list[str] = []
    for name in sort_by(list_classes(element), lambda item: int("--" in item)):
        if UTILITY_CLASS.test(name):
            continue
        if is_stable_name(name):
            selectors.append(f".{name}")
        elif get_stable_prefix(name) and not NUMBER_SUFFIX.test(name):  # A number is a counter.
            selectors.append(f'[class*="{get_stable_prefix(name)}"]')
    return selectors


def list_names(element: Element) -> list[str]:
    """Return compound selectors that say what `element` is, the most reliable first."""
    tag, element_id = get_tag_selector(element), get_attribute(element, "id")
    classes = list_class_selectors(element)
    names = [*list_id_selectors(element), *[tag + selector for selector in classes]]
    for attribute in cast(Any, element).getAttributeNames():
        if NAME_ATTRIBUTE.test(attribute) and is_stable_name(get_attribute(element, attribute)):
            names.append(f'{tag}[{attribute}="{get_attribute(element, attribute)}"]')
    if "-" in tag:  # A custom element.
        names.append(tag)
    prefix = "" if is_stable_name(element_id) else get_stable_prefix(element_id)
    if prefix and not is_id_from_text(element, prefix):
        names.append(f'{tag}[id^="{prefix}"]')
    stable_classes = [name for name in list_classes(element) if is_stable_name(name)]
    if len(classes) > 0 and len(stable_classes) > 1:
        names.append(".".join([tag, *stable_classes]))
    return names


def list_appearance_selectors(element: Element) -> list[str]:
    """Return compound selectors that say only how `element` looks."""
    tag, style = get_tag_selector(element), get_attribute(element, "style")
    classes = [name for name in list_classes(element) if is_stable_name(name)]
    return [
        *([".".join([tag, *classes])] if len(classes) > 0 else []),
        *([f'{tag}[style="{style}"]'] if PLAIN_STYLE.test(style) else []),
    ]
