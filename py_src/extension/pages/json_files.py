"""Reads the files that the user chooses in the options page, and offers files for download."""

from collections.abc import Callable
from typing import Any, cast

from browser.files import File
from browser.lang import URL
from browser.tasks import setTimeout
from browser.ui import Blob
from extension.dom import add_listener, create_element, get_element
from extension.export.offscreen_tasks import BLOB_LIFETIME_MS


def connect_file_chooser(button_id: str, on_choice: Callable[[list[File]], object]) -> None:
    """The button opens the hidden input `button_id`-input, whose own label cannot be localised."""
    chooser = get_element(f"{button_id}-input")

    def on_change(_event: object) -> None:
        files: list[File] = list(cast(Any, chooser).files)
        chooser.value = ""  # Otherwise choosing the same file again fires no event.
        if len(files) > 0:
            on_choice(files)

    add_listener(button_id, "click", lambda _: chooser.click())
    chooser.addEventListener("change", on_change)


def download_json(name: str, text: str) -> None:
    link = create_element("a", "", [])
    link.href = URL.createObjectURL(Blob([text], {"type": "application/json"}))
    link.download = f"{name}.json"
    link.click()
    setTimeout(lambda: URL.revokeObjectURL(link.href), BLOB_LIFETIME_MS)
