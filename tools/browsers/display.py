"""A virtual X display with a window manager, real input and a real clipboard."""

import os
import subprocess
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

from tools.browsers.processes import TIMEOUT_SECONDS, run_process, wait_until
from tools.browsers.programs import find_program

SCREEN_WIDTH, SCREEN_HEIGHT = 1280, 800
WRITE_TIMEOUT_SECONDS = 10


@dataclass(frozen=True)
class Display:
    name: str

    @property
    def environment(self) -> dict[str, str]:
        """The variables that direct a program to this display, also on a Wayland desktop."""
        inherited = {key: value for key, value in os.environ.items() if key != "WAYLAND_DISPLAY"}
        return inherited | {"DISPLAY": self.name, "XDG_SESSION_TYPE": "x11"}

    def run_program(
        self, program: str, *arguments: str | int
    ) -> subprocess.CompletedProcess[bytes]:
        command = [find_program(program), *map(str, arguments)]
        return subprocess.run(
            command, env=self.environment, capture_output=True, timeout=TIMEOUT_SECONDS
        )

    def run_xdotool(self, *arguments: str | int) -> str:
        result = self.run_program("xdotool", *arguments)
        result.check_returncode()
        return result.stdout.decode()

    def get_clipboard(self) -> str:
        return self.run_program("xclip", "-o", "-selection", "clipboard").stdout.decode()

    def set_clipboard(self, text: str) -> None:
        """Write again after WRITE_TIMEOUT_SECONDS, since X does not confirm a new owner."""

        def try_write() -> bool:
            # xclip forks a process that owns the selection and would keep output pipes open.
            subprocess.run(
                [find_program("xclip"), "-selection", "clipboard"],
                input=text.encode(),
                env=self.environment,
                stdout=subprocess.DEVNULL,
                stderr=subprocess.DEVNULL,
                check=True,
            )
            with suppress(TimeoutError):
                return wait_until(lambda: self.get_clipboard() == text, text, WRITE_TIMEOUT_SECONDS)
            return False

        wait_until(try_write, "the clipboard to be set")


@contextmanager
def open_virtual_display(
    width: int = SCREEN_WIDTH, height: int = SCREEN_HEIGHT
) -> Iterator[Display]:
    command = [
        find_program("xvfb"),
        "-displayfd",
        "1",
        "-noreset",
        "-screen",
        "0",
        f"{width}x{height}x24",
    ]
    with (
        subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as xvfb,
        tempfile.TemporaryDirectory() as directory,
    ):
        try:
            if not (xvfb.stdout and (display_number := xvfb.stdout.readline().strip())):
                raise RuntimeError("Xvfb exited without reporting a display number.")
            display, ready_file = Display(f":{int(display_number)}"), Path(directory) / "ready"
            with run_process(
                [find_program("openbox"), "--startup", f"touch {ready_file}"], display.environment
            ):
                wait_until(ready_file.exists, "the window manager")
                yield display
        finally:
            xvfb.terminate()
