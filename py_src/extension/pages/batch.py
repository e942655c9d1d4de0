"""Clips the checked rows of the tabs page into one note, or into one file each."""

from browser.build import STATS_URL
from browser.tasks import Promise
from browser.webext import Tab
from extension.clip_response import ClipResponse, create_note_export
from extension.clip_service import TABS_LAYOUT_ID
from extension.dom import add_listener, get_element
from extension.export.clipboard import add_user_copy_listener, write_clipboard
from extension.export.directory_handle import restore_directory_permission
from extension.export.file import request_save
from extension.i18n import (
    format_count,
    format_message,
    get_message,
    join_status_parts,
)
from extension.note import combine_notes, format_link
from extension.pages.tab_clipper import clip_listed_tab
from extension.pages.tab_list import TabList
from extension.pages.tab_row import TabRow
from extension.report_form import render_report_form
from extension.settings import load_settings
from extension.stats import record_clip_event, record_rescue_event
from extension.tasks import spawn_task
from extension.token_count import format_token_estimate
from text.page_url import get_page_key
from text.url_sanitizer import sanitize_url

MAX_CONCURRENT_TABS = 4

type ClippedRow = tuple[TabRow, ClipResponse]


class BatchController:
    def __init__(self, window_id: int, own_tab: Tab) -> None:
        self.tab_list = TabList(
            window_id, own_tab, lambda row, action: self.on_row_action(row, action)
        )
        self.export_action = "copy"
        self.template_id = TABS_LAYOUT_ID  # "" lets each tab's triggers select its template.
        self.is_busy = False
        self.is_note_copied = False
        add_listener("copy", "click", lambda _: self.start_batch("copy"))
        add_listener("save", "click", lambda _: self.start_batch("save"))
        add_listener("copy-links", "click", lambda _: self.copy_links())
        add_user_copy_listener(lambda _: self.on_clipboard_change())

    async def start_batch(self, export_action: str) -> None:
        if not self.is_busy:
            self.export_action = export_action
            self.template_id = get_element("layout").value if export_action == "copy" else ""
            self.tab_list.set_rows([row for row in self.tab_list.rows if not row.is_closed])
            await self.run_batch(self.tab_list.get_checked_rows(), "")

    async def copy_links(self) -> None:
        """A link needs no clip, so a sleeping tab or one without an article has one too."""
        if self.is_busy:
            return
        tabs = [row.tab for row in self.tab_list.get_checked_rows() if not row.is_closed]
        lines = [
            f"- {format_link(tab.title or '', sanitize_url(tab.url))}\n"
            for tab in tabs
            if tab.url and tab.url.split(":")[0] in ["http", "https", "file"]
        ]
        self.is_note_copied = len(lines) > 0 and await write_clipboard("".join(lines))
        failure_key = "failed_copy" if len(lines) > 0 else "tabs_none"
        key = "tabs_links_copied" if self.is_note_copied else failure_key
        show_summary(format_message(key, [str(len(lines)), str(len(tabs))]))

    async def on_row_action(self, row: TabRow, action: str) -> None:
        if action == "report":
            self.open_report(row)
        elif not self.is_busy:
            spawn_task(record_rescue_event(row.tab.incognito, row.get_error_code(), action))
            await self.run_batch([row], action)
            (row.checkbox if row.recovery_button.hidden else row.recovery_button).focus()

    def open_report(self, row: TabRow) -> None:
        dialog = get_element("report-dialog")
        dialog.showModal()
        render_report_form(
            row.tab,
            "article",
            row.get_error_code(),
            lambda: dialog.close() if STATS_URL else self.on_clipboard_change(),
            lambda: dialog.close(),
        )

    def on_clipboard_change(self) -> None:
        if self.is_note_copied:
            show_summary(get_message("clipboard_replaced"))

    async def run_batch(self, rows: list[TabRow], recovery_action: str) -> None:
        self.is_busy, self.is_note_copied = True, False
        try:
            if self.export_action == "save" and (await load_settings())["output_directory"]:
                await restore_directory_permission()
            await clip_rows(rows, recovery_action, self.template_id)
            show_summary(await self.export_rows())
        finally:
            self.is_busy = False

    async def export_rows(self) -> str:
        """Export the successful clips of the rows that are checked now. Return the summary."""
        rows = [row for row in self.tab_list.get_checked_rows() if row.is_in_batch()]
        clipped_rows = mark_duplicates(rows)
        if len(clipped_rows) == 0:
            return get_message("tabs_none")
        if self.export_action == "save":
            return await save_rows(clipped_rows, len(rows))
        clips = [response["clip"] for _, response in clipped_rows]
        note = combine_notes([response["note"] for _, response in clipped_rows])
        self.is_note_copied = await write_clipboard(note)
        if not self.is_note_copied:
            return get_message("failed_copy")
        word_count = 0
        for clip in clips:
            word_count += clip["words"]
        headline = format_message("tabs_copied", [str(len(clips)), str(len(rows))])
        return join_status_parts(
            [headline, format_count("words", word_count), format_token_estimate(note)]
        )


async def clip_rows(rows: list[TabRow], recovery_action: str, template_id: str) -> None:
    queue = [(row, row.tab) for row in rows]  # Each tab as its row shows it at the click.
    queue.reverse()
    finished_count = 0

    async def run_worker() -> None:
        nonlocal finished_count
        while len(queue) > 0:
            row, listed_tab = queue.pop()
            await clip_row(row, listed_tab, recovery_action, template_id)
            finished_count += 1
            show_progress("tabs_progress", finished_count, len(rows))

    for row in rows:
        row.set_state(None, "waiting")
    show_progress("tabs_progress", 0, len(rows))
    await Promise.all([run_worker() for _ in range(MAX_CONCURRENT_TABS)])


async def clip_row(row: TabRow, listed_tab: Tab, recovery_action: str, template_id: str) -> None:
    """The user can uncheck `row` while it is queued or being clipped."""
    if row.checkbox.checked:
        row.set_state(None, "clipping")
        response = await clip_listed_tab(listed_tab, recovery_action, template_id)
        row.on_conflict = recovery_action if recovery_action in ["replace", "keep_both"] else ""
        row.set_state(response if row.checkbox.checked else None, "")
        spawn_task(record_clip_event(row.tab.incognito, "tabs", "article", response["error_code"]))


def mark_duplicates(rows: list[TabRow]) -> list[ClippedRow]:
    """Return the successful rows that are not duplicates. One URL can show different texts."""
    unique_rows: list[ClippedRow] = []
    seen_keys: list[str] = []
    for row in rows:
        if row.response is not None and not row.response["error_code"]:
            key = get_page_key(row.tab.url) + " " + row.response["clip"]["content"]
            row.is_duplicate = key in seen_keys
            row.render()
            if not row.is_duplicate:
                seen_keys.append(key)
                unique_rows.append((row, row.response))
    return unique_rows


async def save_rows(clipped_rows: list[ClippedRow], total_count: int) -> str:
    """Save the rows that an earlier run of this batch has not saved. Return the summary."""
    saved_count, is_confirmed = 0, True
    for row, response in clipped_rows:
        show_progress("tabs_saving", saved_count, len(clipped_rows))
        if row.saved_path is None:
            result = await request_save(row.tab, create_note_export(response, row.on_conflict))
            response["error_code"] = result["error_code"]
            row.saved_path = result["path"] if result["message_key"].startswith("saved") else ""
            row.render()
        if not response["error_code"]:
            saved_count += 1
            is_confirmed = is_confirmed and row.saved_path != ""
    key = "tabs_saved" if is_confirmed else "tabs_download_requested"
    return format_message(key, [str(saved_count), str(total_count)])


def show_progress(message_key: str, finished_count: int, total_count: int) -> None:
    progress = get_element("progress")
    progress.hidden = False
    progress.max = total_count
    progress.value = str(finished_count)
    counts = [str(finished_count), str(total_count)]
    get_element("summary").textContent = format_message(message_key, counts)


def show_summary(summary: str) -> None:
    get_element("progress").hidden = True
    get_element("summary").textContent = summary
