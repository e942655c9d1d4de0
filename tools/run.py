"""Open a browser with a temporary profile and the built extension loaded."""

import argparse
import json
import os
import signal
import socket
import sys
from contextlib import closing, suppress
from http.client import HTTPConnection
from tempfile import TemporaryFile

from tools.browsers.chromium import create_temporary_profile
from tools.browsers.firefox import start_firefox
from tools.browsers.processes import run_process, wait_until
from tools.browsers.programs import find_program
from tools.build import BUILD_DIRECTORY
from tools.page_url import open_page_url

# The extension opens this page once it is installed. The requested page is activated after it.
WELCOME_PATH = "/pages/welcome.html"


def request_devtools(port: int, command: str) -> str:
    """Return the response of a DevTools HTTP endpoint, or "" while Chromium is starting."""
    with suppress(ConnectionError), closing(HTTPConnection("127.0.0.1", port)) as connection:
        connection.request("GET", f"/json/{command}")
        return connection.getresponse().read().decode()
    return ""


def activate_requested_page(port: int) -> bool:
    pages = [
        target
        for target in json.loads(request_devtools(port, "list") or "[]")
        if target["type"] == "page"
    ]
    other_ids = [page["id"] for page in pages if not page["url"].endswith(WELCOME_PATH)]
    return 0 < len(other_ids) < len(pages) and bool(
        request_devtools(port, f"activate/{other_ids[0]}")
    )


def run_chromium(url: str) -> None:
    with socket.create_server(("127.0.0.1", 0)) as listener:
        port = listener.getsockname()[1]  # With port 0, Chromium would set navigator.webdriver.
    with create_temporary_profile(BUILD_DIRECTORY / "chrome") as flags, TemporaryFile() as log:
        command = [find_program("chromium"), *flags, f"--remote-debugging-port={port}", url]
        with run_process(command, stderr=log.fileno()) as browser:
            wait_until(
                lambda: browser.poll() is not None or activate_requested_page(port),
                "the extension to load. Google's branded Chrome does not load it: use Chromium",
            )
            if browser.wait():
                log.seek(0)
                raise SystemExit(
                    f"{log.read().decode()}Chromium exited with status {browser.returncode}."
                )


def run_firefox(url: str) -> None:
    with start_firefox(BUILD_DIRECTORY / "firefox", {}, [url], os.environ) as session:
        wait_until(lambda: len(session.window_handles) > 1, WELCOME_PATH)
        session.switch_to_window(session.window_handles[0])
        process_id = session.session_capabilities["moz:processID"]
        session.delete_session()  # Keeps the extension, and stops Marionette handling dialogs.
        os.waitpid(process_id, 0)


def main() -> None:
    browsers = {"chromium": run_chromium, "firefox": run_firefox}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("browser", choices=browsers)
    parser.add_argument("--url", default="", help="a URL or a file; the sample page if empty")
    args = parser.parse_args()
    if sys.platform == "linux" and not (os.getenv("DISPLAY") or os.getenv("WAYLAND_DISPLAY")):
        raise SystemExit(
            "Neither DISPLAY nor WAYLAND_DISPLAY is set. `make clip` needs no display."
        )
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # Also removes the profile.
    with suppress(KeyboardInterrupt), open_page_url(args.url) as url:
        print(f"Opening {url}. Close the browser or press Ctrl+C to end.", flush=True)
        try:
            browsers[args.browser](url)
        except TimeoutError as error:
            raise SystemExit(error) from error


if __name__ == "__main__":
    main()
