"""One row of the tabs page: a tab, its checkbox and the result of its clip."""

from collections.abc import Callable

from browser.webext import Tab
from extension.clip_response import ClipResponse, format_overrides
from extension.clip_service import create_error_response
from extension.dom import create_button, create_element
from extension.errors import get_recovery_actions
from extension.i18n import format_count, get_message, join_status_parts
from extension.pages.tab_clipper import get_suspension
from extension.token_count import format_token_estimate
from markdown.template import get_domain
from text.page_url import get_page_key

ROW_RECOVERY_ACTIONS = ["anyway", "retry", "reload", "wake", "replace"]


class TabRow:
    def __init__(
        self, tab: Tab, is_checked: bool, on_action: Callable[[TabRow, str], object]
    ) -> None:
        self.tab = tab
        self.is_closed = False
        self.response: ClipResponse | None = None
        self.progress_key = ""  # The status message while the row is queued or being clipped.
        self.is_duplicate = False
        self.on_conflict = ""  # See NoteExport.
        self.token_label = ""
        self.saved_path: str | None = None  # "" if the browser did not confirm the download.
        self.checkbox = create_element("input", "", [])
        self.checkbox.setAttribute("type", "checkbox")
        self.checkbox.checked = is_checked
        self.title = create_element("span", "title", [])
        self.domain = create_element("span", "hint", [])
        self.status = create_element("span", "result", [])
        self.recovery_button = create_button(
            "", "", lambda: on_action(self, self.get_recovery_action())
        )
        self.keep_both_button = create_button(
            get_message("recovery_keep_both"), "keep-both", lambda: on_action(self, "keep_both")
        )
        self.report_button = create_button(
            get_message("recovery_report"), "link report", lambda: on_action(self, "report")
        )
        names = create_element("span", "names", [self.title, self.domain])
        label = create_element("label", "", [self.checkbox, names])
        self.element = create_element(
            "li",
            "",
            [label, self.status, self.recovery_button, self.keep_both_button, self.report_button],
        )

    def set_tab(self, tab: Tab) -> None:
        has_navigated = get_page_key(tab.url) != get_page_key(self.tab.url)
        self.tab = tab
        if has_navigated and self.response is not None:
            self.set_state(create_error_response("navigated", "article"), "")
        self.render()

    def set_state(self, response: ClipResponse | None, progress_key: str) -> None:
        self.response, self.progress_key = response, progress_key
        note = "" if response is None or response["error_code"] else response["note"]
        self.token_label = note and format_token_estimate(note)
        self.is_duplicate, self.saved_path = False, None
        self.render()

    def is_in_batch(self) -> bool:
        return self.response is not None or self.progress_key != ""

    def get_error_code(self) -> str:
        return "" if self.response is None else self.response["error_code"]

    def get_recovery_action(self) -> str:
        if self.response is None or self.is_closed or self.is_duplicate:
            return ""
        if not self.response["error_code"]:
            return "again" if self.response["is_loading"] else ""
        actions = get_recovery_actions(self.response["error_code"])
        return [*[action for action in actions if action in ROW_RECOVERY_ACTIONS], "retry"][0]

    def format_status(self) -> str:
        if self.response is None:
            key = self.progress_key or get_suspension(self.tab)
            return get_message(f"row_{key}") if key else ""
        if self.response["error_code"] or self.is_duplicate:
            return get_message("row_" + (self.response["error_code"] or "duplicate"))
        return join_status_parts(
            [
                "✓ " + format_count("words", self.response["clip"]["words"]),
                self.token_label,
                format_overrides(self.response),
                get_message("still_loading") if self.response["is_loading"] else "",
                self.saved_path or "",
            ]
        )

    def render(self) -> None:
        error_code, action = self.get_error_code(), self.get_recovery_action()
        is_done = self.response is not None and not self.is_duplicate
        self.title.textContent = self.tab.title or get_message("unnamed_tab")
        self.domain.textContent = get_domain(self.tab.url or "")
        self.status.textContent = self.format_status()
        subject = None if self.response is None else self.response["error_subject"]
        self.status.title = subject or self.status.textContent
        self.status.className = (
            "result failed" if error_code else "result done" if is_done else "result"
        )
        self.recovery_button.textContent = get_message(f"recovery_{action}") if action else ""
        self.recovery_button.hidden = action == ""
        self.keep_both_button.hidden = action != "replace"
        self.report_button.hidden = "report" not in get_recovery_actions(error_code)
