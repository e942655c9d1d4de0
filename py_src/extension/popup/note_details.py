"""The popup's fields for the note's name, tags and path."""

from browser.lang import RegExp
from browser.ui import document
from extension.clip_response import ClipResponse
from extension.dom import get_element
from extension.drafts import NoteLocation
from interop.lang import split_by_pattern
from templates.front_matter import convert_to_tags, read_list_property, read_property, write_tags
from text.file_name import sanitize_name

TAG_SEPARATORS = RegExp(r"[\s,]+")


def get_note_name(response: ClipResponse, note: str) -> str:
    """Return the template's name for the note, following an edit of the property `title`."""
    name = response["name"]
    old_title = sanitize_name(read_property(response["note"], "title"))
    new_title = sanitize_name(read_property(note, "title"))
    if new_title in ["", old_title]:
        return name
    return new_title.join(name.split(old_title)) if old_title and old_title in name else new_title


def resolve_location(response: ClipResponse, note: str, typed: NoteLocation) -> tuple[str, str]:
    """Return the name and the path, which are not sanitised yet."""
    path = response["path"] if typed["path"] is None else typed["path"]
    return typed["name"] or get_note_name(response, note), path


def apply_tags(note: str, typed_tags: str) -> str:
    return write_tags(note, convert_to_tags(split_by_pattern(typed_tags, TAG_SEPARATORS)))


def toggle_details() -> bool:
    """Return whether the fields are now visible."""
    button = get_element("show-details")
    is_visible = not button.matches("[aria-expanded=true]")
    button.setAttribute("aria-expanded", "true" if is_visible else "false")
    get_element("note-details").hidden = not is_visible
    return is_visible


def show_details(response: ClipResponse, note: str, typed: NoteLocation) -> None:
    if get_element("note-details").hidden:
        return
    name, path = resolve_location(response, note, typed)
    tags = ", ".join(read_list_property(note, "tags"))
    for field, value in [("note-name", name), ("note-tags", tags), ("note-path", path)]:
        if get_element(field) != document.activeElement:
            get_element(field).value = value
