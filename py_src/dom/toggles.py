"""Finds the control that toggles a hidden element: one beside it, or one that names it."""

from browser.dom import CSS, Element
from browser.lang import Map, RegExp, WeakMap
from dom.access import get_attribute, get_computed_style, guard_if_form
from dom.model import Node
from interop.lang import has_any
from text.whitespace import normalize_whitespace

CONTROL = (
    "button,summary,[role=button],[role=tab],[aria-expanded],[aria-controls],[onclick],"
    "[data-toggle],[data-bs-toggle],a[href='#'],a[href^=javascript],a:not([href],[name],[id]),"
    "input[type=button],input[type=checkbox],input[type=radio],input+label,label[for]"
)
EXPANDER_LABEL = RegExp(
    r"more|show|expand|toggle|\w full|full(?! \w+ \w+$)|continue|reveal|ещ[её]|дал[еь]|подробн"
    r"|пока[зж]|разверн|раскр|(?<![а-я])полн|mehr|weiter|plus|suite|más|più|mais|…|\.\.\.",
    "i",
)
ACCOUNT_LABEL = RegExp(r"subscribe|sign[ -]?(?:in|up)|log[ -]?in|подпи[сш]|войти|войдите", "i")
MAX_LABEL_LENGTH = 200


class ToggleCache:
    """Keeps the search linear on a page with thousands of hidden elements."""

    def __init__(self) -> None:
        self.is_toggled: Map[Element, bool] = Map()
        self.class_targets: list[str] | None = None


CACHES: WeakMap[Node, ToggleCache] = WeakMap()  # By the root of a snapshot.


def get_cache(node: Node) -> ToggleCache:
    while node.parent is not None:
        node = node.parent
    cache = CACHES.get(node) or ToggleCache()
    CACHES.set(node, cache)
    return cache


def is_long_label(element: Element) -> bool:
    """CSS-in-JS servers put style sheets inside a label, and `textContent` includes them."""
    if len(element.textContent.strip()) <= MAX_LABEL_LENGTH:
        return False
    if element.querySelector("style") is None or element.querySelector("p") is not None:
        return True
    return len(element.innerText or "") > MAX_LABEL_LENGTH


def is_control(element: Element | None) -> bool:
    """Return whether `element` is a visible toggle, or a short label that contains one."""
    if element is None:
        return False
    element = guard_if_form(element)
    if is_long_label(element) or element.localName == "pre":
        return False
    control = element if element.matches(CONTROL) else element.querySelector(CONTROL)
    if control is None:
        return element.localName != "a" and get_computed_style(element).cursor == "pointer"
    # A control that names its target toggles nothing else.
    names_target = control.hasAttribute("aria-controls") or control.hasAttribute("popovertarget")
    return not names_target and (control.localName == "input" or element.checkVisibility())


def is_expander(element: Element | None) -> bool:
    """A control below hidden text may do anything, unless it says that it shows more."""
    if element is None or not is_control(element) or ACCOUNT_LABEL.test(element.textContent):
        return False
    return EXPANDER_LABEL.test(
        get_attribute(element, "class") + " " + element.textContent
    ) or element.matches("[aria-expanded],:has([aria-expanded])")


def get_sibling(element: Element, is_forward: bool) -> Element | None:
    """Skip the style sheet that a CSS-in-JS server renders beside an element."""
    sibling = element.nextElementSibling if is_forward else element.previousElementSibling
    if sibling is not None and sibling.localName == "style":
        sibling = sibling.nextElementSibling if is_forward else sibling.previousElementSibling
    return None if sibling is None else guard_if_form(sibling)


def extend_run(run: list[Element], is_forward: bool) -> Element | None:
    """Add the hidden siblings that resemble `run[0]`, and return the sibling beyond them."""
    element = run[0]
    sibling = get_sibling(element, is_forward)
    while (
        sibling is not None
        and sibling.localName == element.localName
        and (element.localName == "tr" or sibling.className == element.className)
        and get_computed_style(sibling).display == "none"
    ):
        run.append(sibling)
        sibling = get_sibling(sibling, is_forward)
    return sibling


def has_control_after_parent(element: Element, parent: Element) -> bool:
    """Return whether "Read more" follows the shortened text, list or table around `element`."""
    is_row = element.localName == "tr"
    if is_row and element.querySelector(":scope>[colspan]:only-child") is not None:
        return False  # A message such as "No records".
    following = ((element.closest("table") if is_row else None) or parent).nextElementSibling
    wrapper = ",:has(>a:only-child,>button:only-child)" if element.localName == "li" else ""
    return following is not None and following.matches(CONTROL + wrapper) and is_expander(following)


def is_run_toggled(run: list[Element], is_inline: bool) -> bool:
    element = run[0]
    previous = extend_run(run, False)
    following = extend_run(run, True)
    is_break = following is not None and following.localName == "br"
    after = following.nextElementSibling if following and is_break else following
    if is_control(previous) or is_expander(after):
        return True
    parent = element.parentElement
    if parent is None or parent.localName == "body":
        return False
    parent = guard_if_form(parent)
    is_last = following is None or is_inline or element.localName == "li"
    if is_last and has_control_after_parent(element, parent):
        return True
    return previous is None and not is_inline and is_control(parent.previousElementSibling)


def has_adjacent_control(node: Node, is_inline: bool) -> bool:
    """One control toggles a whole run of similar siblings."""
    results = get_cache(node).is_toggled
    is_toggled = results.get(node.element)
    if is_toggled is None:
        run = [node.element]
        is_toggled = is_run_toggled(run, is_inline)
        for element in run:
            results.set(element, is_toggled)
    return is_toggled


def has_named_control(node: Node) -> bool:
    if not node.id:
        return False
    target = CSS.escape(node.id)
    selector = (
        f"[aria-controls~={target}],[href=\\#{target}],[data-target=\\#{target}],"
        f"[data-bs-target=\\#{target}],[data-tab={target}],[onclick*={target}]"
    )
    return node.element.getRootNode().querySelector(selector) is not None


def has_class_control(node: Node) -> bool:
    """One of Bootstrap's toggles may name a class, to collapse several panels."""
    if "collapse" not in node.classes:
        return False
    cache = get_cache(node)
    if cache.class_targets is None:
        selector = "[data-target^='.'],[data-bs-target^='.']"
        cache.class_targets = [
            get_attribute(control, "data-bs-target") or get_attribute(control, "data-target")
            for control in node.element.getRootNode().querySelectorAll(selector)
        ]
    targets = cache.class_targets
    names = normalize_whitespace(node.classes).split(" ")
    return has_any(names, lambda name: f".{name}" in targets)
