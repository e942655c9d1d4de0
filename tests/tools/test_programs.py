import sys

import pytest

from tools.browsers import programs


@pytest.fixture
def empty_path_directory(monkeypatch, tmp_path):
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.setattr(programs, "MACOS_APP_DIRECTORIES", [])
    for name in programs.PROGRAMS:
        monkeypatch.delenv(name.upper(), raising=False)
    return tmp_path


def test_environment_variable_overrides_the_program_path(empty_path_directory, monkeypatch):
    monkeypatch.setenv("CHROMIUM", sys.executable)
    assert programs.find_program("chromium") == sys.executable
    monkeypatch.setenv("CHROMIUM", "/no/such/browser")
    with pytest.raises(SystemExit, match="CHROMIUM is set to /no/such/browser"):
        programs.find_program("chromium")


def test_missing_programs_exit_with_the_install_command_for_non_root(
    empty_path_directory, monkeypatch
):
    monkeypatch.setattr(programs, "is_root", lambda: False)
    with pytest.raises(SystemExit, match="sudo apt-get install .* chromium-driver firefox-esr\n"):
        programs.require_programs("chromedriver", "firefox")


def test_missing_programs_are_installed_for_root(empty_path_directory, monkeypatch):
    monkeypatch.setattr(programs, "is_root", lambda: True)
    for name, script in {"apt-get": 'echo "$@" >> "$0.log"', "xclip": ""}.items():
        (empty_path_directory / name).write_text(f"#!/bin/sh\n{script}\n")
        (empty_path_directory / name).chmod(0o755)
    programs.require_programs("xclip", "xvfb")
    log = (empty_path_directory / "apt-get.log").read_text()
    assert log == "update\ninstall --yes --no-install-recommends xvfb\n"
