"""A note with its destination, and the result of saving it."""

from typing import TypedDict

from browser.lang import RegExp
from interop.lang import split_by_pattern, substitute
from markdown.template import format_today
from text.file_name import (
    MARKDOWN_EXTENSION,
    SLASH,
    choose_file_name,
    sanitize_directory,
    sanitize_name,
)

DATE_PART = RegExp(r"YYYY|MM|DD", "g")


class NoteExport(TypedDict):
    note: str
    name: str  # A file name without ".md".
    path: str  # A relative directory, or "".
    behavior: str
    source: str
    on_conflict: str  # For a page that was saved before: "replace", "keep_both", or "" to ask.


class SaveResult(TypedDict):
    error_code: str
    path: str  # The file's real path if it is known; otherwise the requested name.
    message_key: str  # On success, the message that says what is known to have happened.


def create_save_error(error_code: str, path: str = "") -> SaveResult:
    return {"error_code": error_code, "path": path, "message_key": ""}


def create_save_success(message_key: str, path: str) -> SaveResult:
    return {"error_code": "", "path": path, "message_key": message_key}


def is_directory_error(result: SaveResult) -> bool:
    """After such an error, the caller copies the note."""
    return result["error_code"].startswith("directory_") or result["error_code"] == "disk_full"


def get_daily_location(daily_path: str) -> tuple[str, str]:
    """Return the directory and the name of today's note."""
    year, month, day = format_today().split("-")
    parts = {"YYYY": year, "MM": month, "DD": day}
    path = substitute(
        substitute(daily_path, MARKDOWN_EXTENSION, ""), DATE_PART, lambda part: parts[part]
    )
    segments = split_by_pattern(path, SLASH)
    name = sanitize_name(segments.pop()) or format_today()
    return sanitize_directory("/".join(segments)), name


def rename_export(note_export: NoteExport, name: str, path: str) -> NoteExport:
    """`name` and `path` are as the user typed them."""
    safe_name = choose_file_name(substitute(name, MARKDOWN_EXTENSION, ""), note_export["name"])
    return {**note_export, "name": safe_name, "path": sanitize_directory(path)}
