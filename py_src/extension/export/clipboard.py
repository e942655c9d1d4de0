"""Writes the clipboard from an extension document."""

from collections.abc import Callable

from browser.build import BROWSER
from browser.ui import Event, document, navigator, window


async def write_clipboard(text: str) -> bool:
    if BROWSER == "chrome":  # Its writeText requires focus, which a new popup lacks.
        return copy_with_exec_command(text)
    try:
        await navigator.clipboard.writeText(text)
    except Exception:
        return False
    return True


def copy_with_exec_command(text: str) -> bool:
    """Set `text` in the copy event, which avoids laying out a long note in a textarea."""

    def on_copy(event: Event) -> None:
        event.clipboardData.setData("text/plain", text)
        event.preventDefault()

    document.addEventListener("copy", on_copy)
    is_copied = document.execCommand("copy")
    document.removeEventListener("copy", on_copy)
    return is_copied


def add_user_copy_listener(listener: Callable[[str], object]) -> None:
    """Call `listener` with the text that the user copies or cuts in this document."""

    def on_copy(event: Event) -> None:
        field = document.activeElement
        if field is not None and field.selectionStart is not None:
            text = field.value[field.selectionStart : field.selectionEnd or 0]
        else:
            text = str(window.getSelection())
        if text and not event.defaultPrevented:  # `copy_with_exec_command` cancels its event.
            listener(text)

    window.addEventListener("copy", on_copy)
    window.addEventListener("cut", on_copy)
