"""The DOM that the engine needs in Node. Import it before `dom`, which looks it up on loading."""

from typing import Any

from browser.lang import globalThis


class StoredElement:
    """Answers the few DOM calls that follow the traversal, from stored values."""

    def __init__(self, details: Any) -> None:
        self.details = details
        self.textContent = details["text"] or ""

    def getAttribute(self, name: str) -> Any:
        return self.details[name]

    def getAttributeNames(self) -> list[str]:
        return []

    def hasAttribute(self, _name: str) -> bool:
        return False

    def matches(self, _selector: str) -> bool:
        return False

    def querySelector(self, _selector: str) -> None:
        return None

    def checkVisibility(self) -> bool:
        return False

    def getBoundingClientRect(self) -> Any:
        return {"left": self.details["left"] or 0}


globalThis.Element = StoredElement
# An empty `display` is how the engine recognizes a document with no styles.
globalThis.getComputedStyle = lambda element: {"display": "", "fontSize": element.details["font"]}
globalThis.DOMParser = globalThis.Function("this.parseFromString = () => ({})")
