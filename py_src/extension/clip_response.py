"""The result of a clip, and the status text, link and export that are derived from it."""

from typing import TypedDict

from api import ClipResult
from browser.webext import Tab
from extension.export.destination import NoteExport
from extension.i18n import get_message, join_status_parts
from extension.note import format_link
from extension.settings import Settings
from templates.model import Template
from text.url_sanitizer import sanitize_url


class ClipResponse(TypedDict, total=False):
    error_code: str  # "" on success; otherwise the suffix of a "failed_" message key.
    mode: str
    selected_words: int
    is_loading: bool  # The document is being parsed, or the engine found a loading indicator.
    is_menu_text: bool  # The content is `menu_text`, not the page's own selection.
    is_truncated: bool  # The browser truncated `menu_text`.
    is_reviewed: bool  # The choices that were made in Review on this page were applied.
    site_rule_state: str  # "applied", "saved", "not_saved" or "".
    clip: ClipResult
    settings: Settings
    template: Template
    note: str
    name: str
    path: str
    error_subject: str  # See `format_error`.


def format_overrides(response: ClipResponse) -> str:
    """Return the status text for the Review choices and the site rule that shaped the note."""
    state = response["site_rule_state"]
    return join_status_parts(
        [
            get_message("with_review_changes") if response["is_reviewed"] else "",
            get_message(f"site_rules_{state}") if state else "",
        ]
    )


def get_doubt_count(response: ClipResponse) -> int:
    return 0 if response["is_reviewed"] else response["clip"]["doubt_count"]


def create_note_export(response: ClipResponse, on_conflict: str) -> NoteExport:
    return {
        "note": response["note"],
        "name": response["name"],
        "path": response["path"],
        "behavior": response["template"]["behavior"],
        "source": response["clip"]["source"],
        "on_conflict": on_conflict,
    }


def format_page_link(tab: Tab, response: ClipResponse) -> str:
    """Return "" if the browser hides the page's URL. `response` may be an error."""
    clip = response["clip"]
    if clip is None:
        return format_link(tab.title or "", sanitize_url(tab.url)) if tab.url else ""
    return format_link(clip["title"] or tab.title or "", clip["source"])
