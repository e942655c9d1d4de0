"""Chromium with a temporary profile and the extension loaded and pinned."""

import hashlib
import json
import os
import tempfile
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from selenium.webdriver import Chrome, ChromeOptions, ChromeService

from clean_web_clipper.browser import is_root
from tools.browsers.display import SCREEN_HEIGHT, SCREEN_WIDTH, Display
from tools.browsers.programs import find_program

QUIET_FLAGS = [
    "--no-first-run",
    "--no-default-browser-check",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--disable-features=MediaRouter,Translate",
    "--password-store=basic",
]
OFFLINE_FLAGS = [
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost",
    "--no-proxy-server",
    "--disable-quic",
]


def compute_extension_id(extension: Path) -> str:
    """Return the id that Chromium assigns to the unpacked extension in `extension`."""
    digits = hashlib.sha256(bytes(extension.resolve())).hexdigest()[:32]
    return "".join(chr(ord("a") + int(digit, 16)) for digit in digits)


@contextmanager
def create_temporary_profile(
    extension: Path | None, prefs: Mapping[str, Any] | None = None
) -> Iterator[list[str]]:
    """Yield the flags that select a new profile. `prefs` is nested like the Preferences file."""
    with tempfile.TemporaryDirectory(prefix="clipper-", ignore_cleanup_errors=True) as profile:
        flags, preferences = [f"--user-data-dir={profile}", *QUIET_FLAGS], dict(prefs or {})
        if extension:
            flags.append(f"--load-extension={extension.resolve()}")
            preferences.setdefault(
                "extensions", {"pinned_extensions": [compute_extension_id(extension)]}
            )
        (Path(profile) / "Default").mkdir()
        (Path(profile) / "Default" / "Preferences").write_text(json.dumps(preferences))
        yield [*flags, "--no-sandbox"] if is_root() else flags


@contextmanager
def open_chromium(
    extension: Path | None,
    display: Display | None = None,
    *,
    prefs: Mapping[str, Any] | None = None,
    flags: Sequence[str] = (),
    environment: Mapping[str, str] | None = None,
    bidi: bool = False,
) -> Iterator[Chrome]:
    """Yield a Selenium driver that reaches only loopback. It is headless if `display` is None."""
    options = ChromeOptions()
    options.enable_bidi = bidi
    options.binary_location = find_program("chromium")
    options.add_experimental_option("excludeSwitches", ["enable-automation"])  # Hides the info bar.
    window_flags = ["--window-position=0,0", f"--window-size={SCREEN_WIDTH},{SCREEN_HEIGHT}"]
    variables = {**(display.environment if display else os.environ), **(environment or {})}
    with create_temporary_profile(extension, prefs) as profile_flags:
        for flag in (
            *profile_flags,
            *OFFLINE_FLAGS,
            *window_flags,
            *flags,
            *([] if display else ["--headless"]),
        ):
            options.add_argument(flag)
        with Chrome(options, ChromeService(find_program("chromedriver"), env=variables)) as driver:
            yield driver
