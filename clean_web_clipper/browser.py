"""Find Chromium and launch it under Playwright. The tools and benchmarks use this too."""

import logging
import os
import shlex
import shutil
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from playwright import async_api, sync_api

from clean_web_clipper.awaitables import await_if_needed, run_without_loop
from clean_web_clipper.errors import BrowserError, describe_playwright_error

EXECUTABLES = (
    "chromium",
    "chromium-browser",
    "google-chrome",
    "microsoft-edge",
    "/Applications/Chromium.app/Contents/MacOS/Chromium",
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
    r"C:\Program Files\Google\Chrome\Application\chrome.exe",
    r"C:\Program Files (x86)\Microsoft\Edge\Application\msedge.exe",
)
UNREACHABLE_URL = "http://offline.invalid"
# Chromium calls these services despite Playwright's flags. Autofill would describe pages' forms.
PRIVACY_FLAGS = (
    "--host-resolver-rules=MAP *.invalid ~NOTFOUND",
    f"--autofill-server-url={UNREACHABLE_URL}",
    f"--component-updater=url-source={UNREACHABLE_URL}",
    f"--gaia-url={UNREACHABLE_URL}",
)
VIEWPORT: async_api.ViewportSize = {"width": 1280, "height": 800}

logger = logging.getLogger(__name__)


def is_root() -> bool:
    return hasattr(os, "geteuid") and os.geteuid() == 0


def find_chromium(playwright_executable: str) -> str:
    if override := os.environ.get("CHROMIUM"):
        if executable := shutil.which(override):
            return executable
        raise BrowserError(f"CHROMIUM is set to {override}, which is not an executable.")
    for name in EXECUTABLES:
        if executable := shutil.which(name):
            return executable
    if Path(playwright_executable).exists():
        return playwright_executable
    raise BrowserError(
        "Chromium was not found. Install it with one of:\n\n"
        "    sudo apt-get install chromium\n"
        f"    {shlex.quote(sys.executable)} -m playwright install chromium\n\n"
        "Or set CHROMIUM to the path of Chromium, Chrome or Edge."
    )


async def launch_chromium(
    playwright: async_api.Playwright | sync_api.Playwright, flags: Sequence[str] = ()
) -> Any:
    """Return a headless browser of the same API as `playwright`, sandboxed where possible."""
    executable = find_chromium(playwright.chromium.executable_path)
    use_sandbox = not is_root()  # Chromium has no sandbox for root.
    while True:
        try:
            return await await_if_needed(
                playwright.chromium.launch(
                    executable_path=executable,
                    args=[*PRIVACY_FLAGS, *flags],
                    chromium_sandbox=use_sandbox,
                    handle_sigint=False,  # The caller decides whether Ctrl+C ends the browser.
                )
            )
        except async_api.Error as error:
            # The message also lists the command line, so the word "sandbox" alone proves nothing.
            if not (use_sandbox and "sandboxing failed" in error.message):
                cause = describe_playwright_error(error)
                raise BrowserError(f"{executable} failed to start: {cause}") from error
            logger.warning("this system does not allow Chromium's sandbox; running without it")
            use_sandbox = False


@contextmanager
def open_browser(flags: Sequence[str] = ()) -> Iterator[sync_api.Browser]:
    with sync_api.sync_playwright() as playwright:
        with run_without_loop(launch_chromium(playwright, flags)) as browser:
            yield browser
