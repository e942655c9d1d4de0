"""The rows of the tabs page, kept in step with the window's tabs."""

from collections.abc import Callable

from browser.lang import Map
from browser.ui import document
from browser.webext import Tab, chrome
from extension.dom import add_listener, get_element
from extension.i18n import format_message
from extension.pages.tab_row import TabRow


class TabList:
    def __init__(
        self, window_id: int, own_tab: Tab, on_action: Callable[[TabRow, str], object]
    ) -> None:
        self.window_id = window_id
        self.own_tab = own_tab
        self.on_action = on_action
        self.rows: list[TabRow] = []
        self.removed_ids: list[int] = []
        add_listener("rows", "change", lambda _: self.on_checkbox_change())
        add_listener("all", "change", lambda event: self.check_rows(lambda _: event.target.checked))
        tabs = chrome.tabs
        tabs.onReplaced.addListener(lambda new_id, old_id: self.replace_tab_id(new_id, old_id))
        for event in [
            tabs.onCreated,
            tabs.onUpdated,
            tabs.onMoved,
            tabs.onAttached,
            tabs.onDetached,
            tabs.onReplaced,
        ]:
            event.addListener(lambda: self.refresh())
        # Firefox's `tabs.query` still returns a tab during its onRemoved event.
        tabs.onRemoved.addListener(lambda tab_id: self.remove_tab(tab_id))

    def replace_tab_id(self, new_id: int, old_id: int) -> None:
        """Chrome gives a tab a new id when it discards it."""
        for row in self.rows:
            if row.tab.id == old_id:
                row.tab.id = new_id

    async def remove_tab(self, tab_id: int) -> None:
        self.removed_ids.append(tab_id)
        await self.refresh()

    async def refresh(self) -> None:
        tabs = await chrome.tabs.query({"windowId": self.window_id})
        unmatched_rows = Map([(row.tab.id, row) for row in self.rows])
        is_all_checked = len(self.get_checked_rows()) == len(self.rows)
        rows: list[TabRow] = []
        for tab in tabs:
            if tab.id != self.own_tab.id and tab.id not in self.removed_ids:
                row = unmatched_rows.get(tab.id) or TabRow(tab, is_all_checked, self.on_action)
                unmatched_rows.delete(tab.id)
                row.is_closed = False
                row.set_tab(tab)
                rows.append(row)
        for index in range(len(self.rows)):
            row = self.rows[index]
            # A closed tab keeps its row until the next batch, so its clip stays in the note.
            if unmatched_rows.has(row.tab.id) and row.is_in_batch():
                row.is_closed = True
                row.render()
                rows = [*rows[:index], row, *rows[index:]]
        self.set_rows(rows)

    def set_rows(self, rows: list[TabRow]) -> None:
        moved_indexes = [index for index in range(len(rows)) if rows[index] != self.rows[index]]
        if len(moved_indexes) > 0 or len(rows) != len(self.rows):
            focused = document.activeElement
            get_element("rows").replaceChildren(*[row.element for row in rows])
            if focused is not None:
                focused.focus({"preventScroll": True})
        self.rows = rows
        self.render_checked_count()

    def get_checked_rows(self) -> list[TabRow]:
        return [row for row in self.rows if row.checkbox.checked]

    def check_rows(self, is_checked: Callable[[TabRow], bool]) -> None:
        for row in self.rows:
            row.checkbox.checked = is_checked(row)
        self.on_checkbox_change()

    def on_checkbox_change(self) -> None:
        for row in self.rows:
            if not row.checkbox.checked:
                row.set_state(None, "")
        self.render_checked_count()

    def render_checked_count(self) -> None:
        checked_count, row_count = len(self.get_checked_rows()), len(self.rows)
        get_element("all").checked = checked_count == row_count
        get_element("all").indeterminate = 0 < checked_count < row_count
        get_element("checked-count").textContent = format_message(
            "checked_count", [str(checked_count), str(row_count)]
        )
        get_element("actions").disabled = checked_count == 0
