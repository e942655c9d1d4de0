"""Firefox with a temporary profile and the extension installed, driven by Marionette."""

import json
import os
import socket
import tempfile
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from marionette_driver.addons import Addons
from marionette_driver.marionette import Marionette

from tools.browsers.display import SCREEN_HEIGHT, SCREEN_WIDTH, Display
from tools.browsers.processes import TIMEOUT_SECONDS, run_process, wait_until
from tools.browsers.programs import find_program

type Prefs = Mapping[str, str | int | bool]

DEFAULT_PREFS: Prefs = {
    "marionette.port": 0,  # Firefox picks a free port and writes it into the profile.
    "focusmanager.testmode": False,  # Test mode reports focus for pages that do not have it.
    "browser.aboutwelcome.enabled": False,
    "browser.shell.checkDefaultBrowser": False,
    "datareporting.policy.dataSubmissionEnabled": False,
    "termsofuse.bypassNotification": True,
}


@contextmanager
def create_offline_prefs() -> Iterator[Prefs]:
    """Yield prefs that proxy non-loopback traffic to a bound port that refuses connections."""
    with socket.socket() as refusing_socket:
        refusing_socket.bind(("127.0.0.1", 0))
        yield {
            "network.proxy.type": 1,
            "network.proxy.http": "127.0.0.1",
            "network.proxy.http_port": refusing_socket.getsockname()[1],
            "network.proxy.ssl": "127.0.0.1",
            "network.proxy.ssl_port": refusing_socket.getsockname()[1],
            "network.proxy.failover_direct": False,
            "network.proxy.allow_bypass": False,
            "network.dns.disabled": True,
        }


@contextmanager
def start_firefox(
    extension: Path | None, prefs: Prefs, flags: Sequence[str], environment: Mapping[str, str]
) -> Iterator[Any]:
    """Yield a Marionette session. Its capabilities hold `webSocketUrl`, for WebDriver BiDi."""
    with tempfile.TemporaryDirectory(prefix="clipper-", ignore_cleanup_errors=True) as profile:
        lines = [
            f"user_pref({json.dumps(pair)[1:-1]});\n" for pair in {**DEFAULT_PREFS, **prefs}.items()
        ]
        (Path(profile) / "user.js").write_text("".join(lines))
        command = [
            find_program("firefox"),
            "--marionette",
            "--no-remote",
            "--profile",
            profile,
            *flags,
        ]
        port_file = Path(profile) / "MarionetteActivePort"
        with run_process(command, environment) as process:

            def read_port() -> str | None:
                if process.poll() is not None:
                    raise SystemExit(f"Firefox exited at startup with status {process.returncode}.")
                return port_file.read_text() if port_file.exists() else None

            session = Marionette("127.0.0.1", port=int(wait_until(read_port, "Firefox to start")))
            session.start_session({"webSocketUrl": True}, timeout=TIMEOUT_SECONDS)
            try:
                if extension:
                    Addons(session).install(str(extension.resolve()), temp=True)
                yield session
            finally:
                session.delete_session(send_request=False)


@contextmanager
def open_firefox(
    extension: Path | None,
    display: Display | None = None,
    *,
    prefs: Prefs | None = None,
    flags: Sequence[str] = (),
    environment: Mapping[str, str] | None = None,
) -> Iterator[Any]:
    """Yield a session with chrome-context access that reaches only loopback.

    It is headless if `display` is None.
    """
    flags = ["--remote-allow-system-access", *flags, *([] if display else ["--headless"])]
    variables = {**(display.environment if display else os.environ), **(environment or {})}
    with (
        create_offline_prefs() as offline_prefs,
        start_firefox(extension, {**offline_prefs, **(prefs or {})}, flags, variables) as session,
    ):
        session.set_window_rect(x=0, y=0, width=SCREEN_WIDTH, height=SCREEN_HEIGHT)
        yield session
