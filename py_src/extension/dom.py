"""DOM helpers for the extension's UI. Strings are inserted only as text nodes."""

from collections.abc import Callable

from browser.ui import Element, Event, URLSearchParams, document, location
from extension.i18n import get_language, get_message

XHTML = "http://www.w3.org/1999/xhtml"  # Explicit, because a page may be an XML document.


def get_element(element_id: str) -> Element:
    return document.getElementById(element_id)


def create_element(tag: str, class_name: str, children: list[Element | str]) -> Element:
    element = document.createElementNS(XHTML, tag)
    element.className = class_name
    for child in children:
        element.js_append(child)
    return element


def create_button(label: str, class_name: str, on_click: Callable[[], object]) -> Element:
    """Page scripts can reach the toast's buttons, so `on_click` runs only for trusted events."""
    element = create_element("button", class_name, [label])
    element.addEventListener("click", lambda event: on_click() if event.isTrusted else None)
    return element


def fill_select(select: Element, options: list[tuple[str, str]]) -> None:
    """Each of `options` is a value and its label."""
    select.replaceChildren()
    for value, label in options:
        option = create_element("option", "", [label])
        option.value = value
        select.js_append(option)


def add_listener(element_id: str, event_type: str, listener: Callable[[Event], object]) -> None:
    get_element(element_id).addEventListener(event_type, listener)


def get_query_parameter(name: str) -> str:
    return URLSearchParams(location.search).get(name) or ""


def translate_page() -> None:
    document.documentElement.lang = get_language()
    for element in document.querySelectorAll("[data-text]"):
        element.textContent = get_message(element.dataset["text"])
    for element in document.querySelectorAll("[data-label]"):
        element.setAttribute("aria-label", get_message(element.dataset["label"]))
    for element in document.querySelectorAll("[data-title]"):
        element.title = get_message(element.dataset["title"])
    for element in document.querySelectorAll("[data-placeholder]"):
        element.setAttribute("placeholder", get_message(element.dataset["placeholder"]))
