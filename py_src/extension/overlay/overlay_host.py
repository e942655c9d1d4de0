"""The extension's single overlay on a page, isolated from page styles by a shadow root."""

from collections.abc import Callable

from api import OWN_UI_TAG
from browser.lang import globalThis
from browser.ui import Element, Event, document, window
from extension.dom import create_element
from extension.i18n import get_language

LISTENER_OPTIONS = {"capture": True, "passive": False}
STYLE = """
:host { all: initial !important; display: contents !important }
* { box-sizing: border-box }
[popover] {
  --text: light-dark(#1b2221, #e9eeed); --surface: light-dark(#fff, #232928);
  --divider: light-dark(#d5dcda, #46504e); --accent: light-dark(#0b7368, #62d5c4);
  color-scheme: light dark; color: var(--text); direction: ltr;
  font: 14px/20px system-ui, sans-serif; margin: 0;
}
.card {
  background: var(--surface); border: 1px solid var(--divider); border-radius: 12px;
  box-shadow: 0 8px 28px #0003;
}
button {
  font: 500 13px/20px system-ui, sans-serif; padding: 4px 12px; cursor: pointer;
  color: inherit; background: none; border: 1px solid var(--divider); border-radius: 8px;
}
button:hover { border-color: var(--accent) }
:is(button, input):focus-visible { outline: 2px solid var(--accent); outline-offset: 2px }
"""


class OverlayHost:
    def __init__(self, style: str, content: Element) -> None:
        if globalThis.CleanWebClipperCloseOverlay:
            globalThis.CleanWebClipperCloseOverlay()
        globalThis.CleanWebClipperCloseOverlay = lambda: self.close()
        self.listeners: list[tuple[str, Callable[[Event], object]]] = []
        self.previous_focus: Element | None = None
        self.host = create_element(OWN_UI_TAG, "", [])
        style_element = create_element("style", "", [])
        # Firefox exempts the style from the page's CSP only if it is set through textContent.
        style_element.textContent = STYLE + style
        self.shadow_root = self.host.attachShadow({"mode": "open"})
        self.shadow_root.js_append(style_element, content)
        content.lang = get_language()
        content.setAttribute("popover", "manual")
        # Everything outside the topmost modal dialog is inert.
        (find_topmost_modal() or document.documentElement).js_append(self.host)
        content.showPopover()
        content.style.zoom = 1 / content.currentCSSZoom  # Cancels the ancestors' CSS zoom.

    def is_open(self) -> bool:
        return self.host.isConnected

    def move_focus(self, element: Element) -> None:
        """Focus `element` in the overlay. `close` returns focus to where it was."""
        self.previous_focus = document.activeElement
        window.focus()  # In Firefox this takes focus from the address bar.
        element.focus({"preventScroll": True})

    def add_listener(self, event_type: str, listener: Callable[[Event], object]) -> None:
        """Call `listener` for trusted events in the window's capture phase, until `close`."""

        def on_event(event: Event) -> None:
            if event.isTrusted:
                listener(event)

        self.listeners.append((event_type, on_event))
        window.addEventListener(event_type, on_event, LISTENER_OPTIONS)

    def close(self) -> None:
        for event_type, listener in self.listeners:
            window.removeEventListener(event_type, listener, LISTENER_OPTIONS)
        had_focus = self.shadow_root.activeElement is not None
        self.host.remove()
        if had_focus and self.previous_focus is not None:
            self.previous_focus.focus({"preventScroll": True})


def find_topmost_modal() -> Element | None:
    """The DOM does not expose the top layer's order, but hit testing skips inert elements."""
    element = document.elementFromPoint(0, 0)
    while element is not None and element.shadowRoot is not None:
        inner = element.shadowRoot.elementFromPoint(0, 0)
        if inner is None or inner.getRootNode() != element.shadowRoot:
            break
        element = inner
    while element is not None and not element.matches("dialog:modal"):
        element = element.assignedSlot or element.parentElement or element.getRootNode().host
    return element or document.querySelector("dialog:modal")
