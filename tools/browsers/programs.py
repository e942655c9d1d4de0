"""Locate the system programs that the tools need, and install missing ones from Debian."""

import os
import shlex
import shutil
import subprocess
import sys
from typing import NamedTuple

from clean_web_clipper.browser import is_root

MACOS_APP_DIRECTORIES = [
    f"/Applications/{app}.app/Contents/MacOS" for app in ("Chromium", "Firefox")
]


class Program(NamedTuple):
    package: str
    commands: tuple[str, ...]


# The upper-case key is an environment variable that overrides the path: CHROMIUM=/opt/chrome.
PROGRAMS = {
    "chromium": Program("chromium", ("chromium", "chromium-browser", "Chromium")),
    "chromedriver": Program("chromium-driver", ("chromedriver",)),
    "firefox": Program("firefox-esr", ("firefox-esr", "firefox")),
    "xvfb": Program("xvfb", ("Xvfb",)),
    "xdotool": Program("xdotool", ("xdotool",)),
    "xclip": Program("xclip", ("xclip",)),
    "openbox": Program("openbox", ("openbox",)),
    "caddy": Program("caddy", ("caddy",)),
}


def locate_program(name: str) -> str | None:
    if override := os.environ.get(name.upper()):
        if executable := shutil.which(override):
            return executable
        raise SystemExit(f"{name.upper()} is set to {override}, which is not an executable.")
    search_path = os.pathsep.join([*os.get_exec_path(), *MACOS_APP_DIRECTORIES])
    executables = (shutil.which(command, path=search_path) for command in PROGRAMS[name].commands)
    return next(filter(None, executables), None)


def require_programs(*names: str) -> None:
    """Install the missing programs among `names` as root; otherwise exit with the apt command."""
    missing = [name for name in names if not locate_program(name)]
    if not missing:
        return
    packages = [PROGRAMS[name].package for name in missing]
    install_command = ["apt-get", "install", "--yes", "--no-install-recommends", *packages]
    if not (is_root() and shutil.which("apt-get")):
        raise SystemExit(
            f"Not found: {', '.join(missing)}. On Debian, run:\n\n"
            f"    sudo apt-get update && sudo {' '.join(install_command)}\n\n"
            f"Or set the path of the executable, as in {missing[0].upper()}=/path/to/{missing[0]}."
        )
    environment = os.environ | {"DEBIAN_FRONTEND": "noninteractive"}
    for command in (["apt-get", "update"], install_command):
        if status := subprocess.run(command, env=environment, stdout=sys.stderr).returncode:
            raise SystemExit(f"Command {shlex.join(command)!r} exited with status {status}.")


def find_program(name: str) -> str:
    """Return the path of `PROGRAMS[name]`, installing the program if necessary."""
    require_programs(name)
    return locate_program(name) or name


if __name__ == "__main__":
    require_programs(*PROGRAMS)
