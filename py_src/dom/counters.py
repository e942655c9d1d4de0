"""Evaluates CSS counters and item numbers, since computed style gives only their names."""

from browser.dom import Element, Style, getComputedStyle
from browser.lang import Map, RegExp, parseInt
from dom.access import get_attribute, get_computed_style, guard_if_form, unwrap_proxy
from interop.lang import matches

COUNTER_CHANGE = RegExp(r"([\w-]+) (-?\d+)", "g")


class Counter:
    def __init__(self, scope: Element, value: int) -> None:
        self.scope = scope  # The counter lasts until the end of this element.
        self.value = value


def apply_counter_styles(stack: list[Counter], name: str, scope: Element, style: Style) -> None:
    for change in matches(style.counterReset, COUNTER_CHANGE):
        if change[1] == name:
            if len(stack) > 0 and stack[-1].scope is scope:
                stack.pop()
            stack.append(Counter(scope, parseInt(change[2])))
    for change in matches(style.counterIncrement, COUNTER_CHANGE):
        if change[1] == name:
            if len(stack) == 0:
                stack.append(Counter(scope, 0))
            stack[-1].value += parseInt(change[2])


def compute_counter_values(root: Element, name: str) -> Map[Element, list[int]]:
    """Return the nested values of the counter `name` at the ::before of each element."""
    values: Map[Element, list[int]] = Map()
    stack: list[Counter] = []
    for element in root.querySelectorAll("*"):
        while len(stack) > 0 and not guard_if_form(stack[-1].scope).contains(element):
            stack.pop()
        if guard_if_form(element).checkVisibility():
            parent = guard_if_form(element).parentElement or element
            apply_counter_styles(stack, name, parent, getComputedStyle(element))
            apply_counter_styles(stack, name, element, getComputedStyle(element, "::before"))
            values.set(element, [counter.value for counter in stack[-8:]])
    return values


class CounterReader:
    def __init__(self) -> None:
        self.values_by_name: Map[str, Map[Element, list[int]]] = Map()

    def get_values(self, element: Element, name: str) -> list[int]:
        values = self.values_by_name.get(name) or compute_counter_values(
            element.getRootNode(), name
        )
        self.values_by_name.set(name, values)
        return values.get(unwrap_proxy(element)) or []


def read_item_numbers(list_element: Element) -> Map[Element, int]:
    items = [
        child
        for child in list(list_element.children)
        if child.localName == "li" or "list-item" in get_computed_style(child).display
    ]
    items = [item for item in items if not item.hasAttribute("hidden")]
    step = -1 if list_element.hasAttribute("reversed") else 1
    start = parseInt(get_attribute(list_element, "start"))
    number = start if start == start else len(items) if step < 0 else 1  # NaN is not itself.
    numbers: Map[Element, int] = Map()
    for item in items:
        value = parseInt(get_attribute(item, "value"))
        number = value if value == value else number
        numbers.set(item, number)
        number += step
    return numbers


class ItemNumberReader:
    """Numbers items as the browser does, whichever of them are converted."""

    def __init__(self) -> None:
        self.numbers_by_list: Map[Element, Map[Element, int]] = Map()

    def get_number(self, item: Element) -> int:
        parent = item.parentElement
        if parent is None:
            return 1
        numbers = self.numbers_by_list.get(parent) or read_item_numbers(parent)
        self.numbers_by_list.set(parent, numbers)
        number = numbers.get(item)
        return 1 if number is None else number
