"""The element picker: a click takes a block, and a drag highlights a range of text."""

from browser.lang import globalThis
from browser.ui import Element, Event, Range, document, window
from extension.i18n import format_count, get_message, join_status_parts
from extension.messaging import send_message
from extension.overlay.backdrop import DOUBLE_CLICK_MS, Backdrop, cancel_event, create_outline
from extension.overlay.blocks import (
    count_block_words,
    find_block_at,
    find_parent_block,
    find_sibling_block,
    get_child_blocks,
)
from extension.overlay.geometry import Box, contains_point, convert_rect, measure_element
from extension.overlay.picks import (
    Pick,
    create_block_pick,
    create_text_pick,
    find_caret_at,
    merge_picks,
    read_pick_text,
)
from extension.tasks import sleep_ms, spawn_task
from interop.lang import find_first, has_any
from templates.page.visible_text import list_covered_texts

NAVIGATION_HINTS = [
    ("↑ ↓", "picker_resize"),
    ("← →", "picker_move"),
    ("Space", "picker_add"),
    ("", "picker_highlight"),
]
MIN_DRAG_PX = 8  # A shorter movement is part of a click.
STYLE = """
.outline, .added {
  background: #14a8961f; outline: 2px solid #0f9484; outline-offset: 3px;
  box-shadow: 0 0 0 3px #14a8961f;
}
.added { outline-style: dashed; background: #14a89633 }
.highlight { background: #ffd5004d; border-bottom: 2px solid #b88700 }
.panel { pointer-events: none }
"""


class Picker:
    def __init__(self, trigger: str) -> None:
        self.trigger = trigger
        self.is_confirmed = False
        self.current_element = find_block_at(window.innerWidth / 2, window.innerHeight / 2)
        self.descent_path: list[Element] = []  # The blocks that ↑ left, for ↓ to return to.
        self.picks: list[Pick] = []
        self.hovered_block: Element | None = None
        self.press: Event | None = (
            None  # The `pointerdown` of the primary button, while it is held.
        )
        self.drag_anchor: Range | None = None
        self.dragged_pick: Pick | None = None
        self.ignores_click = False  # The `click` that follows a drag.
        self.backdrop = Backdrop(get_message("recovery_pick"), STYLE)
        self.backdrop.capture_input(
            [
                ("pointerdown", lambda event: self.on_pointer_down(event)),
                ("pointermove", lambda event: self.on_pointer_move(event)),
                ("pointerup", lambda event: self.on_pointer_up(event)),
                ("click", lambda event: self.on_click(event)),
                ("keydown", lambda event: self.on_key(event)),
            ],
            lambda: self.draw_outlines(),
        )
        self.render_picks()

    def on_pointer_down(self, event: Event) -> None:
        self.ignores_click = False
        if event.button == 0 and not self.is_confirmed:
            self.press = event
            self.drag_anchor = find_caret_at(event.clientX, event.clientY, self.backdrop.element)

    def on_pointer_move(self, event: Event) -> None:
        if event.buttons & 1 and self.extend_drag(event):
            return
        block = find_block_at(event.clientX, event.clientY)
        # Pointer jitter must not undo a keyboard selection.
        if block != self.hovered_block and not self.is_confirmed:
            self.hovered_block = block
            self.descent_path = []
            self.set_current_element(block)

    def extend_drag(self, event: Event) -> bool:
        """Return whether a drag is in progress."""
        if self.press is None or self.drag_anchor is None:
            return False
        distance = abs(event.clientX - self.press.clientX) + abs(event.clientY - self.press.clientY)
        if distance < MIN_DRAG_PX and self.dragged_pick is None:
            return False
        focus = find_caret_at(event.clientX, event.clientY, self.backdrop.element)
        if focus is not None:
            self.dragged_pick = create_text_pick(self.drag_anchor, focus) or self.dragged_pick
        self.draw_outlines()
        return True

    def on_pointer_up(self, event: Event) -> None:
        self.extend_drag(event)
        pick = self.dragged_pick
        self.press = self.drag_anchor = self.dragged_pick = None
        if pick is not None and read_pick_text(pick):
            self.ignores_click = True
            texts = merge_picks([*[other for other in self.picks if other.block is None], pick])
            self.picks = [*[other for other in self.picks if other.block is not None], *texts]
        if not self.is_confirmed:
            self.render_picks()

    def on_click(self, event: Event) -> None:
        cancel_event(event)
        self.on_pointer_move(event)
        if self.is_confirmed or self.ignores_click:
            return
        if event.shiftKey:
            self.toggle_pick(self.find_highlight_at(event) or self.find_block_pick())
        else:
            # The backdrop stays, or the second click of a double click would reach the page.
            self.confirm_picks(
                [*self.picks, create_block_pick(self.current_element)], DOUBLE_CLICK_MS
            )

    def on_key(self, event: Event) -> None:
        if self.is_confirmed:
            return
        if event.key == "Escape":
            self.backdrop.overlay.close()
        elif event.key == "Enter":
            has_picks = len(self.picks) > 0
            self.confirm_picks(
                self.picks if has_picks else [create_block_pick(self.current_element)], 0
            )
        elif event.key == " ":
            self.toggle_pick(self.find_block_pick())
        elif event.key.startswith("Arrow"):
            self.move_selection(event.key)
        elif event.key != "Tab":  # Tab could move focus into a frame, which hides key events.
            return
        cancel_event(event)

    def move_selection(self, key: str) -> None:
        if key == "ArrowUp":
            block = find_parent_block(self.current_element)
            if block is not None:
                self.descent_path.append(self.current_element)
        elif key == "ArrowDown":
            block = self.descent_path.pop() or get_child_blocks(self.current_element)[0]
        else:
            self.descent_path = []
            block = find_sibling_block(self.current_element, 1 if key == "ArrowRight" else -1)
        if block is not None:
            block.scrollIntoView({"block": "nearest", "behavior": "instant"})
            self.set_current_element(block)

    def find_block_pick(self) -> Pick | None:
        return find_first(self.picks, lambda pick: pick.block == self.current_element)

    def find_highlight_at(self, event: Event) -> Pick | None:
        return find_first(
            [pick for pick in self.picks if pick.block is None],
            lambda pick: has_any(
                measure_lines(pick), lambda box: contains_point(box, event.clientX, event.clientY)
            ),
        )

    def toggle_pick(self, existing_pick: Pick | None) -> None:
        """Remove `existing_pick`, or add the current block if it is None."""
        self.picks = [pick for pick in self.picks if pick is not existing_pick]
        if existing_pick is None:
            self.picks.append(create_block_pick(self.current_element))
        self.render_picks()

    def confirm_picks(self, picks: list[Pick], close_delay_ms: int) -> None:
        self.is_confirmed = True
        self.backdrop.panel.remove()
        merged = merge_picks(picks)
        globalThis.CleanWebClipperPicked = [pick.block or pick.dom_range for pick in merged]
        highlights = [
            {"text": read_pick_text(pick), "timestamp": pick.timestamp} for pick in merged
        ]
        globalThis.CleanWebClipperHighlights = [item for item in highlights if item["text"]]
        globalThis.CleanWebClipperPickerClosing = self.close_after(close_delay_ms)
        spawn_task(send_message("picked", {"trigger": self.trigger}))

    async def close_after(self, delay_ms: int) -> None:
        await sleep_ms(delay_ms)
        self.backdrop.overlay.close()

    def render_picks(self) -> None:
        enter_action = "picker_confirm_added" if len(self.picks) > 0 else "picker_confirm"
        self.backdrop.show_hints(
            [*NAVIGATION_HINTS, ("Enter", enter_action), ("Esc", "picker_cancel")]
        )
        self.set_current_element(self.current_element)

    def set_current_element(self, block: Element) -> None:
        self.current_element = block
        block_count = len([pick for pick in self.picks if pick.block is not None])
        highlight_count = len(self.picks) - block_count
        self.backdrop.label.textContent = join_status_parts(
            [
                format_count("words", count_block_words(block)),
                format_count("added", block_count) if block_count > 0 else "",
                format_count("highlights", highlight_count) if highlight_count > 0 else "",
            ]
        )
        self.draw_outlines()

    def draw_outlines(self) -> None:
        outlines: list[Element] = []
        for pick in self.picks if self.dragged_pick is None else [*self.picks, self.dragged_pick]:
            if pick.block is not None:
                outlines.append(create_outline(measure_element(pick.block), "added"))
            else:
                for line in measure_lines(pick):
                    outlines.append(create_outline(line, "highlight"))
        box = measure_element(self.current_element)
        self.backdrop.show_outlines([*outlines, create_outline(box, "outline")])
        self.backdrop.move_label(box)


def measure_lines(pick: Pick) -> list[Box]:
    """Return the line boxes in view. The range's own rectangles also cover whole elements."""
    boxes: list[Box] = []
    part = document.createRange()
    for node, offsets in list_covered_texts(pick.dom_range).entries():
        part.setStart(node, offsets[0])
        part.setEnd(node, offsets[1])
        for rect in list(part.getClientRects()):
            if rect.bottom > 0 and rect.top < window.innerHeight:
                boxes.append(convert_rect(rect, node))
    return boxes
