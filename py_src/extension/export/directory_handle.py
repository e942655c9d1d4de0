"""The output directory that the user chose. Only IndexedDB can store its handle."""

from typing import cast

from browser.files import DirectoryHandle, showDirectoryPicker
from browser.lang import require
from extension.settings import remove_setting, save_setting

HANDLE_KEY = "output_directory"
READ_WRITE = {"mode": "readwrite"}


async def load_directory() -> DirectoryHandle | None:
    return cast(DirectoryHandle | None, await require("idb-keyval").get(HANDLE_KEY))


async def choose_directory() -> None:
    """Needs a user gesture. Nothing changes if the user cancels."""
    directory = await showDirectoryPicker(READ_WRITE).catch(lambda _: None)
    if directory is not None:
        await require("idb-keyval").set(HANDLE_KEY, directory)
        await save_setting("output_directory", directory.name or "/")


async def forget_directory() -> None:
    await remove_setting("output_directory")
    await require("idb-keyval")["del"](HANDLE_KEY)


async def has_lapsed_permission() -> bool:
    directory = await load_directory()
    return directory is not None and await directory.queryPermission(READ_WRITE) != "granted"


async def restore_directory_permission() -> None:
    """Needs a user gesture. The save that follows reports a refusal."""
    directory = await load_directory()
    if directory is not None:
        await directory.requestPermission(READ_WRITE).catch(lambda _: None)
