"""Review: shows what the note keeps and leaves out, and lets the user toggle each block."""

from browser.tasks import clearTimeout, requestAnimationFrame, setTimeout
from browser.ui import Event, location, window
from extension.dom import create_element
from extension.i18n import get_message
from extension.messaging import send_message
from extension.overlay.backdrop import DOUBLE_CLICK_MS, Backdrop, cancel_event, create_outline
from extension.overlay.geometry import ClipCache, get_area, intersect_boxes, measure_element
from extension.overlay.review.choices import ChoiceSet
from extension.overlay.review.cursor import Cursor
from extension.overlay.review.outlines import OUTLINE_STYLE, BlockOutlines, measure_visible_part
from extension.overlay.review.panel import PANEL_STYLE, ReviewPanel
from extension.overlay.review.reasons import describe_region, get_block_state
from extension.overlay.review.regions import Region, contains_region, measure_region
from extension.overlay.review.rule_builder import propose_site_rule
from extension.review_launcher import ReviewRequest
from extension.tasks import sleep_ms, spawn_task
from interop.lang import find_first, has_any
from text.page_url import get_page_key
from text.whitespace import normalize_whitespace

POLL_INTERVAL_MS = 250
MAX_VERIFICATION_DELAY_MS = 1_000
EXCERPT_LENGTH = 80
HINTS = [
    ("Space", "review_hint_toggle"),
    ("← →", "picker_move"),
    ("↑ ↓", "picker_resize"),
    ("N", "review_hint_next"),
    ("Enter", "review_hint_copy"),
    ("Esc", "picker_cancel"),
]


def start_review(request: ReviewRequest) -> str:
    """Return "" once Review is open, or an error code."""
    choice_set = ChoiceSet(request["site_rule"])
    if len(choice_set.tree.blocks) == 0:
        return choice_set.get_error_code()
    ReviewController(request, choice_set)
    return ""


class ReviewController:
    def __init__(self, request: ReviewRequest, choice_set: ChoiceSet) -> None:
        self.trigger = request["trigger"]
        self.choice_set = choice_set
        self.cursor = Cursor(choice_set.tree)
        self.hovered_region: Region | None = None
        self.has_seen_pointer = False
        self.is_draw_pending = False
        self.verification_timer = 0
        self.is_finished = False
        self.backdrop = Backdrop(get_message("command_review"), OUTLINE_STYLE + PANEL_STYLE)
        self.panel = ReviewPanel(
            self.backdrop.panel, request["can_remember"], lambda action: self.run_action(action)
        )
        self.outlines = BlockOutlines(choice_set.tree, lambda: self.request_draw())
        self.backdrop.capture_input(
            [
                ("pointermove", lambda event: self.on_pointer_move(event)),
                ("click", lambda event: self.on_click(event)),
                ("keydown", lambda event: self.on_key(event)),
            ],
            lambda: self.request_draw(),
        )
        self.backdrop.show_hints(HINTS)
        self.render_choices()
        self.reveal_cursor()
        spawn_task(self.poll_until_navigation())

    async def poll_until_navigation(self) -> None:
        """Poll, since no event reports a layout shift or, in older Firefox, a `pushState`."""
        overlay = self.backdrop.overlay
        page_key = get_page_key(location.href)
        while overlay.is_open() and get_page_key(location.href) == page_key:
            self.request_draw()
            await sleep_ms(POLL_INTERVAL_MS)
        overlay.close()
        self.outlines.observer.disconnect()

    def is_over_panel(self, event: Event) -> bool:
        return self.backdrop.panel in event.composedPath()

    def on_pointer_move(self, event: Event) -> None:
        """The first event may come from a resting pointer, when the popup over it closes."""
        if self.has_seen_pointer:
            self.follow_pointer(event)
        self.has_seen_pointer = True

    def follow_pointer(self, event: Event) -> None:
        if self.is_finished or self.is_over_panel(event):
            return
        region = self.outlines.find_region_at(event.clientX, event.clientY)
        if region is not self.hovered_region:  # Pointer jitter must not undo a keyboard move.
            self.hovered_region = region
            if region is not None:
                self.cursor.jump_to(region)
                self.render_cursor()

    def on_click(self, event: Event) -> None:
        if self.is_over_panel(event) and not self.is_finished:
            return
        cancel_event(event)
        self.follow_pointer(event)
        if self.hovered_region is not None and not self.is_finished:
            if not contains_region(self.cursor.region, self.hovered_region):
                self.cursor.jump_to(self.hovered_region)
            self.toggle_region()

    def on_key(self, event: Event) -> None:
        if self.is_finished or event.ctrlKey or event.metaKey or event.altKey:
            return
        code = "Enter" if event.code == "NumpadEnter" else event.code
        focused = self.backdrop.overlay.shadow_root.activeElement
        control = find_first(self.panel.controls, lambda item: item == focused)
        if code == "Escape":
            self.backdrop.overlay.close()
        elif code == "Tab":  # Focus must not enter the page, where a frame would hide key events.
            self.move_focus(-1 if event.shiftKey else 1)
        elif code == "Space" and control == self.panel.checkbox:
            self.panel.checkbox.click()
        elif code in ["Space", "Enter"] and control is not None and control != self.panel.checkbox:
            self.run_action(control.value)
        elif code == "Enter":
            self.confirm_choices(0)
        elif code == "Space":
            self.toggle_region()
        elif code == "KeyN" or code.startswith("Arrow"):
            self.backdrop.element.focus({"preventScroll": True})
            self.cursor.move(code)
            self.reveal_cursor()
        else:
            event.stopImmediatePropagation()  # Page Down still scrolls; page shortcuts do not run.
            return
        cancel_event(event)

    def move_focus(self, step: int) -> None:
        stops = [self.backdrop.element, *self.panel.controls]
        current_index = 0
        for index in range(len(stops)):
            if stops[index] == self.backdrop.overlay.shadow_root.activeElement:
                current_index = index
        stops[(current_index + step + len(stops)) % len(stops)].focus({"preventScroll": True})

    def run_action(self, action: str) -> None:
        if action == "copy":
            self.confirm_choices(DOUBLE_CLICK_MS)
        elif action == "cancel":
            spawn_task(self.close_after(DOUBLE_CLICK_MS))
        elif action == "move":
            self.panel.move_to_other_edge()
        else:
            self.render_proposal()

    def toggle_region(self) -> None:
        """On a long page the engine blocks input, so it waits for a pause between toggles."""
        self.choice_set.toggle(self.cursor.region)
        self.render_choices()
        clearTimeout(self.verification_timer)
        delay_ms = min(MAX_VERIFICATION_DELAY_MS, 3 * self.choice_set.engine_duration_ms)
        self.verification_timer = setTimeout(lambda: self.verify_choices(), delay_ms)

    def verify_choices(self) -> None:
        if self.choice_set.unverified_toggle is None or not self.backdrop.overlay.is_open():
            return
        is_changed = self.choice_set.verify_toggle()
        self.render_choices()
        if not is_changed:
            self.panel.show_notice(get_message("review_fixed_block"))

    def confirm_choices(self, close_delay_ms: int) -> None:
        self.verify_choices()
        if not has_any(self.choice_set.tree.blocks, lambda region: region.kept_count > 0):
            self.panel.show_notice(get_message("review_nothing_kept"))
            return
        proposal = propose_site_rule(self.choice_set)
        is_remembered = self.panel.checkbox.checked and proposal.added_count > 0
        site_rule = proposal.rule if is_remembered else None
        self.choice_set.confirm(proposal.rule)
        spawn_task(self.close_after(close_delay_ms))
        spawn_task(send_message("reviewed", {"trigger": self.trigger, "site_rule": site_rule}))

    async def close_after(self, delay_ms: int) -> None:
        """The empty backdrop stays, or the second click of a double click would reach the page."""
        self.is_finished = True
        self.backdrop.element.focus({"preventScroll": True})
        self.backdrop.element.replaceChildren()
        await sleep_ms(delay_ms)
        self.backdrop.overlay.close()

    def render_choices(self) -> None:
        self.outlines.observe_blocks()
        self.panel.show_counts(self.choice_set.tree)
        self.render_proposal()
        self.render_cursor()

    def render_proposal(self) -> None:
        if self.panel.checkbox.checked:
            self.panel.show_proposal(propose_site_rule(self.choice_set))
        else:
            self.panel.show_notice("")

    def render_cursor(self) -> None:
        region = self.cursor.region
        text = normalize_whitespace(region.node.textContent[: 4 * EXCERPT_LENGTH])
        self.backdrop.label.dataset["state"] = get_block_state(region)
        self.backdrop.label.replaceChildren(
            create_element(
                "span", "reason", [describe_region(region, self.choice_set.has_choice_for(region))]
            ),
            create_element(
                "span", "excerpt", [f". {text[:EXCERPT_LENGTH]}"]
            ),  # For screen readers.
        )
        self.request_draw()

    def reveal_cursor(self) -> None:
        self.cursor.scroll_into_view(measure_element(self.backdrop.panel))
        box = measure_region(self.cursor.region)
        overlap = intersect_boxes(box, measure_element(self.backdrop.panel))
        if get_area(overlap) > 0 and box.bottom - box.top < window.innerHeight / 3:
            self.panel.move_to_other_edge()
        self.render_cursor()

    def request_draw(self) -> None:
        if not self.is_draw_pending:
            self.is_draw_pending = True
            requestAnimationFrame(lambda _: self.draw_outlines())

    def draw_outlines(self) -> None:
        self.is_draw_pending = False
        outlines = self.outlines.create_outlines(
            lambda region: self.choice_set.has_choice_for(region)
        )
        region = self.cursor.region
        box = measure_visible_part(region, ClipCache()) if region.node.isConnected else None
        is_visible = box is not None and get_area(box) > 0
        self.backdrop.label.style.opacity = "1" if is_visible else "0"
        if box is not None and is_visible:
            outlines.append(create_outline(box, "outline"))
            self.backdrop.move_label(box)
        self.backdrop.show_outlines(outlines)
