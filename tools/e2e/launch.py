"""Launches a browser with the extension newly installed, on its own virtual display."""

import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from tools.browsers.display import SCREEN_HEIGHT, SCREEN_WIDTH, open_virtual_display
from tools.e2e.browser_driver import BrowserDriver
from tools.e2e.chromium import ChromiumDriver
from tools.e2e.firefox import FirefoxDriver


@contextmanager
def launch_browser(
    build_directory: Path,
    browser_name: str,
    language: str = "en",
    scale: int = 1,
    is_low_cpu: bool = True,
) -> Iterator[BrowserDriver]:
    """Yield a driver on the welcome page. `scale` applies only to Chromium.

    `is_low_cpu` reuses content processes and disables animations, which distorts timings.
    """
    virtual_display = open_virtual_display(SCREEN_WIDTH * scale, SCREEN_HEIGHT * scale)
    with (
        tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as home,
        virtual_display as display,
    ):
        driver = (
            ChromiumDriver(display, Path(home), is_low_cpu, scale)
            if browser_name == "chrome"
            else FirefoxDriver(display, Path(home), is_low_cpu)
        )
        with driver.exit_stack:
            driver.install(build_directory, language)
            yield driver
