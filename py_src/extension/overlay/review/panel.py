"""Review's controls: the legend, "Remember for this site", Copy and Cancel."""

from collections.abc import Callable

from browser.ui import Element
from extension.dom import create_button, create_element
from extension.i18n import format_count, format_message, get_message
from extension.overlay.review.reasons import get_block_state
from extension.overlay.review.regions import RegionTree
from extension.overlay.review.rule_builder import RuleProposal
from extension.site_rules import format_selector_lines

PANEL_STYLE = """
.backdrop { cursor: pointer }
.panel { display: grid; gap: 10px; font-size: 13px; cursor: default }
.panel.top { inset: 16px 16px auto }
.label[data-state="excluded"], .label[data-state="group"] { background: #4b5553 }
.label[data-state="doubtful"] { background: #8a5000 }
.excerpt { position: absolute; width: 1px; height: 1px; overflow: hidden; clip-path: inset(50%) }
.controls, .legend { display: flex; flex-wrap: wrap; align-items: center; gap: 8px }
.legend { gap: 4px 16px; margin-right: auto; padding-right: 16px }
.legend i { display: inline-block; width: 16px; height: 10px; margin-right: 8px }
label { display: flex; align-items: center; gap: 6px; margin-right: 8px; cursor: pointer }
input { width: 15px; height: 15px; margin: 0; accent-color: var(--accent) }
.primary { color: var(--surface); background: var(--accent); border-color: transparent }
.move { padding: 4px 8px }
/* The notice grows away from the screen's edge, so that the controls do not move. */
.panel:not(.top) .notice { order: -1 }
.notice { contain: inline-size; overflow-wrap: anywhere }
.notice:empty { position: absolute }
code { margin-right: 14px; font: 12px/20px ui-monospace, monospace }
.hints { padding-top: 10px; border-top: 1px solid var(--divider) }
"""
LEGEND_STATES = ["kept", "excluded", "doubtful"]
MAX_SHOWN_SELECTORS = 12


class ReviewPanel:
    def __init__(
        self, element: Element, can_remember: bool, on_action: Callable[[str], object]
    ) -> None:
        """`on_action` receives the `value` of the control that was clicked."""
        self.element = element
        self.legend = create_element("div", "legend", [])
        self.notice = create_element("div", "notice", [])
        self.notice.setAttribute("role", "status")
        self.checkbox = create_element("input", "remember", [])
        self.checkbox.setAttribute("type", "checkbox")
        self.checkbox.value = "remember"
        self.checkbox.addEventListener("change", lambda _: on_action("remember"))
        label = create_element("label", "", [self.checkbox, get_message("review_remember")])
        move_button = create_action_button("move", "⇅", on_action)
        move_button.title = get_message("review_move_panel")
        move_button.setAttribute("aria-label", move_button.title)
        copy_button = create_action_button("copy", get_message("copy"), on_action)
        copy_button.className = "copy primary"
        cancel_button = create_action_button("cancel", get_message("review_cancel"), on_action)
        buttons = [copy_button, cancel_button, move_button]
        self.controls = [self.checkbox, *buttons] if can_remember else buttons
        row = create_element(
            "div", "controls", [self.legend, label if can_remember else "", *buttons]
        )
        element.replaceChildren(row, self.notice, *element.children)

    def move_to_other_edge(self) -> None:
        self.element.className = "card panel" if self.element.matches(".top") else "card panel top"

    def show_counts(self, tree: RegionTree) -> None:
        states = [get_block_state(region) for region in tree.blocks]
        self.legend.replaceChildren()
        for state in LEGEND_STATES:
            count = len([other for other in states if other == state])
            if count > 0 or state != "doubtful":
                text = format_message(f"review_{state}_count", [str(count)])
                self.legend.js_append(
                    create_element("span", "", [create_element("i", state, []), text])
                )

    def show_notice(self, text: str) -> None:
        self.notice.textContent = text

    def show_proposal(self, proposal: RuleProposal) -> None:
        lines = format_selector_lines(proposal.rule)
        self.show_notice(get_message("review_no_selectors") + " " if len(lines) == 0 else "")
        for line in lines[:MAX_SHOWN_SELECTORS]:
            self.notice.js_append(create_element("code", "", [line]), " ")
        if len(lines) > MAX_SHOWN_SELECTORS:
            self.notice.js_append("… ")
        if proposal.skipped_count > 0:
            self.notice.js_append(format_count("review_skipped", proposal.skipped_count))


def create_action_button(action: str, label: str, on_action: Callable[[str], object]) -> Element:
    button = create_button(label, action, lambda: on_action(action))
    button.value = action
    return button
