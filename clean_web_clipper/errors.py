"""The package's exceptions."""

from typing import Literal

from playwright.async_api import Error as PlaywrightError


class OptionError(ValueError):
    """An option has an invalid value."""


class BrowserError(RuntimeError):
    """Chromium is missing or does not start, so no input can be clipped."""


class InputError(Exception):
    """One input failed. It becomes that input's result, and other inputs are not affected."""

    def __init__(self, message: str, status: Literal["error", "too_large"] = "error") -> None:
        super().__init__(message)
        self.status = status


def describe_playwright_error(error: PlaywrightError) -> str:
    """Return the cause in "Page.goto: CAUSE at URL". The URL could contain credentials."""
    first_line = error.message.partition("\n")[0]
    return first_line.split(": ", 1)[-1].partition(" at http")[0]
