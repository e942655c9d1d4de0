"""The DOM as the extension's UI uses it. One class represents every element type."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

from browser.tasks import Promise

type _Details = Mapping[str, object]

class Event:
    target: Element
    isTrusted: bool
    code: str
    key: str
    ctrlKey: bool
    metaKey: bool
    shiftKey: bool
    clientX: float
    clientY: float
    deltaX: float
    deltaY: float
    clipboardData: Any
    def preventDefault(self) -> None: ...
    def stopImmediatePropagation(self) -> None: ...

class Rect:
    left: float
    top: float
    width: float
    height: float

class EventTarget:
    def addEventListener(
        self, event_type: str, listener: Callable[[Event], object], options: _Details = ...
    ) -> None: ...
    def removeEventListener(
        self, event_type: str, listener: Callable[[Event], object], options: _Details = ...
    ) -> None: ...

class Parent(EventTarget):
    children: Sequence[Element]
    def js_append(self, *children: Parent | str) -> None: ...
    def replaceChildren(self, *children: Parent | str) -> None: ...
    def querySelector(self, selector: str) -> Element | None: ...
    def querySelectorAll(self, selector: str) -> Sequence[Element]: ...

class Root(Parent):
    host: Element | None
    def elementsFromPoint(self, x: float, y: float) -> Sequence[Element]: ...

class Element(Parent):
    alt: str
    checked: bool
    className: str
    clientHeight: int
    dataset: dict[str, str]
    disabled: bool
    download: str
    hidden: bool
    href: str
    id: str
    indeterminate: bool
    innerText: str | None  # SVG and MathML have none.
    lang: str
    localName: str
    max: int
    name: str
    onscroll: Callable[[], object]
    parentElement: Element | None
    scrollHeight: int
    scrollTop: float
    shadowRoot: Root | None
    style: Any
    textContent: str
    title: str
    value: str
    def after(self, sibling: Element) -> None: ...
    def attachShadow(self, options: _Details) -> Root: ...
    def checkVisibility(self) -> bool: ...
    def click(self) -> None: ...
    def compareDocumentPosition(self, other: Element) -> int: ...
    def focus(self, options: _Details = ...) -> None: ...
    def getBoundingClientRect(self) -> Rect: ...
    def getRootNode(self) -> Root: ...
    def remove(self) -> None: ...
    def replaceWith(self, other: Element) -> None: ...
    def scrollBy(self, x: float, y: float) -> None: ...
    def scrollIntoView(self, options: _Details) -> None: ...
    def select(self) -> None: ...
    def setAttribute(self, name: str, value: str) -> None: ...
    def showPopover(self) -> None: ...

class _Document(Root):
    activeElement: Element | None
    body: Element
    contentType: str
    documentElement: Element
    readyState: str
    def createElementNS(self, namespace: str, tag: str) -> Element: ...
    def execCommand(self, command: str) -> bool: ...
    def getElementById(self, id: str) -> Element: ...

class _Window(EventTarget):
    innerHeight: int
    innerWidth: int
    def close(self) -> None: ...
    def getComputedStyle(self, element: Element) -> Any: ...

class Blob:
    def __init__(self, parts: list[str], options: _Details) -> None: ...

class TextEncoder:
    def encode(self, text: str) -> bytes: ...

class URLSearchParams:
    def __init__(self, query: str) -> None: ...
    def get(self, name: str) -> str | None: ...

def fetch(url: str, options: _Details) -> Promise[object]: ...

document: _Document
window: _Window
location: Any
navigator: Any
performance: Any
