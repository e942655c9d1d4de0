"""Adds a note to an existing file. It works on bytes, so that any encoding survives."""

from typing import Any, cast

from browser.files import TextDecoder
from browser.lang import RegExp, Uint8Array
from browser.ui import TextEncoder
from extension.note import prefix_footnote_labels
from templates.front_matter import get_front_matter, strip_front_matter

BYTE_ORDER_MARK = "\xef\xbb\xbf"
ENDS_IN_BLANK_LINE = RegExp(r"\n\r?\n$")
STARTS_WITH_BLANK_LINE = RegExp(r"^\r?\n")


def encode_text(text: str) -> Uint8Array:
    return Uint8Array(TextEncoder().encode(text))


def decode_bytewise(data: Uint8Array) -> str:
    """Return one character per byte, so that an index in the text is an offset in `data`."""
    return TextDecoder("latin1").decode(data)


def separate_footnotes(note: str, existing_text: str) -> str:
    if "[^" not in existing_text:
        return note
    note_number = 2
    while f"[^{note_number}-" in existing_text:
        note_number += 1
    return prefix_footnote_labels(note, note_number)


def get_separator(preceding_text: str) -> str:
    """Return the line breaks that end `preceding_text` in a blank line."""
    if preceding_text in ["", BYTE_ORDER_MARK] or ENDS_IN_BLANK_LINE.test(preceding_text[-3:]):
        return ""
    return "\n" if preceding_text.endswith("\n") else "\n\n"


def insert_note(existing: Uint8Array, note: str, is_prepended: bool) -> Uint8Array:
    """Return `existing` with the body of `note` at its end, or below its front matter."""
    text = decode_bytewise(existing)
    if text == "":
        return encode_text(note)
    offset = len(text)
    if is_prepended:
        offset = len(get_front_matter(text)) or (3 if text.startswith(BYTE_ORDER_MARK) else 0)
    body = separate_footnotes(strip_front_matter(note), text).rstrip() + "\n"
    needs_blank_line = offset < len(text) and not STARTS_WITH_BLANK_LINE.test(text[offset:])
    addition = get_separator(text[:offset]) + body + ("\n" if needs_blank_line else "")
    inserted = encode_text(addition.replace("\n", "\r\n") if "\r\n" in text else addition)
    combined, source = cast(Any, Uint8Array(len(text) + len(inserted))), cast(Any, existing)
    combined.set(source.subarray(0, offset))
    combined.set(inserted, offset)
    combined.set(source.subarray(offset), offset + len(inserted))
    return cast(Uint8Array, combined)
