"""The part of the DOM that the engine reads. It has no member that changes a page."""

from collections.abc import Iterator
from typing import Any

class Style:
    display: str
    visibility: str
    position: str
    cssFloat: str
    overflowX: str
    counterReset: str
    counterIncrement: str
    contentVisibility: str
    fill: str
    stroke: str
    top: str
    overflowY: str
    opacity: str
    clip: str
    clipPath: str
    filter: str
    transform: str
    scale: str
    contain: str
    direction: str
    left: str
    width: str
    textIndent: str
    marginTop: str
    color: str
    colorScheme: str
    backgroundColor: str
    backgroundImage: str
    backgroundClip: str
    textShadow: str
    boxShadow: str
    height: str
    mixBlendMode: str
    webkitTextFillColor: str
    webkitTextStrokeWidth: str
    cursor: str
    animationName: str
    transitionDuration: str
    gridTemplateColumns: str
    content: str
    borderTopWidth: str
    borderBottomWidth: str
    borderLeftWidth: str
    flexDirection: str
    fontSize: str
    fontWeight: str
    fontStyle: str
    fontFamily: str
    textDecorationLine: str
    verticalAlign: str
    textAlign: str
    whiteSpaceCollapse: str
    userSelect: str
    webkitTextSecurity: str
    listStyleType: str
    marginLeft: str
    marginRight: str
    paddingLeft: str
    paddingRight: str
    borderRightWidth: str
    def getPropertyValue(self, name: str) -> str: ...

class Rect:
    width: float
    height: float
    left: float
    top: float
    right: float
    bottom: float

class Elements:
    def __len__(self) -> int: ...
    def __getitem__(self, index: int) -> Element: ...
    def __iter__(self) -> Iterator[Element]: ...

class Element:
    """Any DOM node. Which members it has depends on `nodeType` and `localName`."""

    nodeType: int
    localName: str
    id: str
    data: str
    textContent: str
    innerText: str | None
    outerHTML: str
    baseURI: str
    href: str
    value: str
    isConnected: bool
    checked: bool
    naturalWidth: int
    naturalHeight: int
    clientWidth: int
    clientHeight: int
    offsetWidth: int
    offsetHeight: int
    scrollWidth: int
    scrollLeft: int
    scrollTop: int
    childElementCount: int
    max: int
    type: str
    label: str
    name: str
    content: str
    style: Style
    classList: Any
    selectedOptions: Elements
    control: Element | None
    offsetParent: Element | None
    selectionStart: int | None
    selectionEnd: int | None
    unwrapped: Element | None  # Only a view made by `create_unclobbered_proxy` has it.
    ownerDocument: Document
    contentDocument: Document | None
    namespaceURI: str
    shadowRoot: Element | None
    openOrClosedShadowRoot: Element | None
    activeElement: Element | None
    parentNode: Element | None
    parentElement: Element | None
    firstChild: Element | None
    nextSibling: Element | None
    previousSibling: Element | None
    className: str
    form: Element | None
    firstElementChild: Element | None
    nextElementSibling: Element | None
    previousElementSibling: Element | None
    childNodes: Elements
    children: Elements
    def getAttribute(self, name: str) -> str | None: ...
    def hasAttribute(self, name: str) -> bool: ...
    def hasAttributes(self) -> bool: ...
    def getClientRects(self) -> list[Rect | None]: ...
    def getAttributeNames(self) -> list[str]: ...
    def querySelector(self, selector: str) -> Element | None: ...
    def querySelectorAll(self, selector: str) -> Elements: ...
    def getElementsByTagName(self, name: str) -> Elements: ...
    def closest(self, selector: str) -> Element | None: ...
    def matches(self, selector: str) -> bool: ...
    def contains(self, other: Element) -> bool: ...
    def compareDocumentPosition(self, other: Element) -> int: ...
    def checkVisibility(self, options: object = ...) -> bool: ...
    def getBoundingClientRect(self) -> Rect: ...
    def getRootNode(self) -> Document: ...
    def assignedNodes(self) -> list[Element]: ...

class Range:
    collapsed: bool
    startContainer: Element
    startOffset: int
    endContainer: Element
    endOffset: int
    commonAncestorContainer: Element
    def selectNode(self, node: Element) -> None: ...
    def selectNodeContents(self, node: Element) -> None: ...
    def getBoundingClientRect(self) -> Rect: ...

class Selection:
    rangeCount: int
    def getRangeAt(self, index: int) -> Range: ...

class Document(Element):
    URL: str
    title: str
    body: Element | None
    documentElement: Element | None
    defaultView: Any
    styleSheets: Any
    def getElementById(self, name: str) -> Element | None: ...
    def getElementsByName(self, name: str) -> Elements: ...
    def getSelection(self) -> Selection | None: ...
    def createRange(self) -> Range: ...
    def createElement(self, tag: str) -> Element: ...
    def createTextNode(self, text: str) -> Element: ...
    def evaluate(self, path: str, context: Element, resolver: None, kind: int) -> Any: ...

class DOMParser:
    def parseFromString(self, text: str, kind: str) -> Document: ...

class Proxy:
    def __init__(self, target: object, handler: object) -> None: ...

CSS: Any
performance: Any

def getComputedStyle(element: Element, pseudo_element: str = ...) -> Style: ...
