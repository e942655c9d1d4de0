"""Writes a note into the output directory, and reads it back."""

from typing import Any, cast

from browser.files import DirectoryHandle, File, TextDecoder
from browser.lang import Error, Map, Uint8Array
from extension.export.destination import (
    NoteExport,
    SaveResult,
    create_save_error,
    create_save_success,
)
from extension.export.directory_handle import READ_WRITE, load_directory
from extension.export.insertion import decode_bytewise, encode_text, insert_note
from extension.tasks import sleep_ms
from interop.lang import has_any
from templates.front_matter import read_list_property, read_property
from templates.model import is_insertion
from text.file_name import join_safe_path, sanitize_directory
from text.page_url import get_page_key

REMOVAL_DELAYS_MS = [0, 20, 100, 500]
SOURCE_KEYS = ["source", "url"]
ERROR_CODES = Map(
    [
        ("NotAllowedError", "directory_permission"),
        ("NotFoundError", "directory_missing"),
        ("QuotaExceededError", "disk_full"),
    ]
)


async def save_in_directory(note_export: NoteExport) -> SaveResult:
    try:
        directory = await load_directory()
        if directory is None:
            return create_save_error("directory_missing")
        if await directory.queryPermission(READ_WRITE) != "granted":
            return create_save_error("directory_permission")
        for segment in sanitize_directory(note_export["path"]).split("/"):
            if segment != "":
                directory = await directory.getDirectoryHandle(segment, {"create": True})
        is_create = note_export["behavior"] == "create"
        return await (
            create_note(directory, note_export)
            if is_create
            else update_note(directory, note_export)
        )
    except Exception as error:
        return create_save_error(ERROR_CODES.get(cast(Any, error).name) or "directory_write")


async def create_note(directory: DirectoryHandle, note_export: NoteExport) -> SaveResult:
    """Number the name until it is unused, or belongs to a note of the same page."""
    name, number = f"{note_export['name']}.md", 0
    existing = await find_file(directory, name)
    while existing is not None:
        if note_export["on_conflict"] != "keep_both" and await has_source(
            existing, note_export["source"]
        ):
            if note_export["on_conflict"] != "replace":
                return create_save_error("already_saved", join_safe_path(note_export["path"], name))
            break
        number += 1
        name = f"{note_export['name']} ({number}).md"
        existing = await find_file(directory, name)
    await write_file(directory, name, encode_text(note_export["note"]), existing)
    message_key = "saved_as" if existing is None else "saved_replacing"
    return create_save_success(message_key, join_safe_path(note_export["path"], name))


async def update_note(directory: DirectoryHandle, note_export: NoteExport) -> SaveResult:
    name, behavior = f"{note_export['name']}.md", note_export["behavior"]
    existing = await find_file(directory, name)
    data = encode_text(note_export["note"])
    message_key = "saved_as" if existing is None else "saved_replacing"
    if existing is not None and is_insertion(behavior):
        is_prepended = behavior.startswith("prepend")
        data = insert_note(await read_bytes(existing), note_export["note"], is_prepended)
        message_key = "saved_into"
    await write_file(directory, name, data, existing)
    return create_save_success(message_key, join_safe_path(note_export["path"], name))


async def find_file(directory: DirectoryHandle, name: str) -> File | None:
    try:
        return await (await directory.getFileHandle(name, {})).getFile()
    except Exception as error:
        if cast(Any, error).name != "NotFoundError":
            raise error
    return None


async def read_bytes(file: File) -> Uint8Array:
    return Uint8Array(await file.arrayBuffer())


async def has_source(file: File, source: str) -> bool:
    note = TextDecoder("utf-8").decode(await read_bytes(file))
    page_key = get_page_key(source)
    urls = [read_property(note, key) for key in SOURCE_KEYS]
    for key in SOURCE_KEYS:  # Some templates make it a list.
        urls = [*urls, *read_list_property(note, key)]
    return page_key != "" and has_any(urls, lambda url: get_page_key(url) == page_key)


async def write_file(
    directory: DirectoryHandle, name: str, data: Uint8Array, existing: File | None
) -> None:
    """The browser writes to a temporary file, so a failure leaves `existing` as it was."""
    handle = await directory.getFileHandle(name, {"create": True})
    writable = None
    try:
        writable = await handle.createWritable()
        await writable.write(data)
        if existing is not None and (await handle.getFile()).lastModified != existing.lastModified:
            raise Error(f"Another program changed {name} after it was read.")
        await writable.close()
    except Exception as error:
        if writable is not None:
            await writable.abort().catch(lambda _: None)
        if existing is None:
            await remove_empty_file(directory, name)
        raise error
    if decode_bytewise(await read_bytes(await handle.getFile())) != decode_bytewise(data):
        raise Error(f"{name} differs from what was written.")


async def remove_empty_file(directory: DirectoryHandle, name: str) -> None:
    """The browser releases the lock of an aborted write only a moment later."""
    for delay in REMOVAL_DELAYS_MS:
        await sleep_ms(delay)
        if await directory.removeEntry(name).then(lambda _: True).catch(lambda _: False):
            return
