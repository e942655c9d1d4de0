"""The transparent layer of the picker and Review. It intercepts input, also over frames."""

from collections.abc import Callable

from browser.ui import Element, Event, document, window
from extension.dom import create_element
from extension.i18n import get_message
from extension.overlay.blocks import find_block_at, find_scroll_container
from extension.overlay.geometry import Box
from extension.overlay.overlay_host import OverlayHost

CANCELLED_EVENTS = "pointerdown pointerup mousedown mouseup dblclick auxclick contextmenu keyup"
LABEL_HEIGHT = 30
DOUBLE_CLICK_MS = 500
STYLE = """
.backdrop {
  inset: 0; width: 100%; height: 100%; padding: 0; border: 0; outline: 0; overflow: clip;
  background: none; cursor: crosshair; user-select: none;
}
.outlines, .label { pointer-events: none } /* A redraw would remove a click's target. */
.outlines > * { position: fixed; border-radius: 3px }
.label {
  position: fixed; padding: 1px 8px; border-radius: 6px; white-space: nowrap;
  font-size: 12px; font-weight: 600; color: #fff; background: #0b7368;
}
.panel {
  position: fixed; inset: auto 16px 16px; width: fit-content; margin: auto; padding: 10px 16px;
}
.hints { display: flex; flex-wrap: wrap; justify-content: center; gap: 6px 18px; font-size: 13px }
kbd {
  font: 600 12px/20px system-ui, sans-serif; margin-right: 6px; padding: 1px 6px;
  border: 1px solid var(--divider); border-radius: 5px;
}
"""

type Hint = tuple[str, str]  # The keys, and the message key of their action.


class Backdrop:
    def __init__(self, name: str, style: str) -> None:
        self.key_hints: list[Hint] = []
        self.outlines = create_element("div", "outlines", [])
        self.label = create_element("div", "label", [])
        self.label.setAttribute("role", "status")
        self.hints = create_element("div", "hints", [])
        self.panel = create_element("div", "card panel", [self.hints])
        self.element = create_element("div", "backdrop", [self.outlines, self.label, self.panel])
        self.element.setAttribute("role", "application")
        self.element.setAttribute("aria-label", name)
        self.element.setAttribute("tabindex", "-1")
        self.overlay = OverlayHost(STYLE + style, self.element)

    def capture_input(
        self, listeners: list[tuple[str, Callable[[Event], object]]], redraw: Callable[[], object]
    ) -> None:
        """Take focus and route events to `listeners`. `redraw` runs when the page moves."""
        for event_type, listener in listeners:
            self.overlay.add_listener(event_type, listener)
        for event_type in CANCELLED_EVENTS.split(" "):
            self.overlay.add_listener(event_type, cancel_event)
        self.overlay.add_listener("wheel", scroll_container_under_pointer)
        self.overlay.add_listener("scroll", lambda _: redraw())
        self.overlay.add_listener("resize", lambda _: redraw())
        self.overlay.add_listener("focus", lambda _: self.show_hints(self.key_hints))
        self.overlay.add_listener("blur", lambda _: self.show_hints(self.key_hints))
        self.overlay.move_focus(self.element)

    def show_hints(self, hints: list[Hint]) -> None:
        self.key_hints = hints
        # Chrome lets no extension take focus from the address bar.
        shown_hints = hints if document.hasFocus() else [("Esc", "picker_focus")]
        self.hints.replaceChildren(*[create_hint(keys, action) for keys, action in shown_hints])

    def show_outlines(self, outlines: list[Element]) -> None:
        self.outlines.replaceChildren()
        for outline in outlines:
            self.outlines.js_append(outline)

    def move_label(self, box: Box) -> None:
        max_left = window.innerWidth - self.label.getBoundingClientRect().width - 20
        self.label.style.left = f"{max(4, min(box.left - 5, max_left))}px"
        self.label.style.top = f"{max(4, box.top - LABEL_HEIGHT)}px"


def cancel_event(event: Event) -> None:
    event.preventDefault()
    event.stopImmediatePropagation()


def scroll_container_under_pointer(event: Event) -> None:
    """The backdrop would chain wheel scrolling only to the viewport."""
    scroll_container = find_scroll_container(find_block_at(event.clientX, event.clientY))
    if scroll_container is not None:
        scroll_container.scrollBy(event.deltaX, event.deltaY)


def create_outline(box: Box, class_name: str) -> Element:
    outline = create_element("div", class_name, [])
    outline.style.inset = f"{box.top}px auto auto {box.left}px"
    outline.style.width = f"{box.right - box.left}px"
    outline.style.height = f"{box.bottom - box.top}px"
    return outline


def create_hint(keys: str, message_key: str) -> Element:
    label = get_message("key_space") if keys == "Space" else keys
    key_labels: list[Element | str] = [create_element("kbd", "", [label])] if keys else []
    return create_element("span", "", [*key_labels, get_message(message_key)])
