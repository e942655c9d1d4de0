"""The command as a subprocess. Each run starts a browser, so each test passes many inputs."""

import json
import os
import pty
import resource
import select
import signal
import subprocess
import termios
from contextlib import contextmanager, suppress

import psutil
import pytest

from clean_web_clipper import BrowserError, browser
from clean_web_clipper.arguments import parse_arguments
from clean_web_clipper.output import OutputDirectory
from tests.package.pages import (
    COMMAND,
    FIRST_WORDS,
    LINK,
    SHOP,
    TITLE,
    create_article,
    run_command,
    write_chromium_wrapper,
)
from tools.browsers.processes import TIMEOUT_SECONDS
from tools.bundle import ROOT

JSON_FIELDS = "input status title author published source content markdown words tokens error"


@pytest.fixture
def page_path(tmp_path):
    (path := tmp_path / "page.html").write_text(create_article(LINK))
    return path


@contextmanager
def start_command(*arguments):
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    with subprocess.Popen([*COMMAND, *arguments], cwd=ROOT, process_group=0, **pipes) as process:
        try:
            yield process
        finally:
            process.kill()


def wait_for_connection(listener):
    assert select.select([listener], [], [], TIMEOUT_SECONDS)[0]


def is_running(process):
    with suppress(psutil.NoSuchProcess):
        return process.status() != psutil.STATUS_ZOMBIE


def test_json_has_one_line_per_input_in_order_despite_failures(server, tmp_path, page_path):
    url = server.add_page("/batch", create_article("<pre>a\u2028b</pre>"))
    (tmp_path / "shop").write_text(SHOP)
    non_utf8_name = os.fsdecode(b"\xff.html")
    (tmp_path / non_utf8_name).write_text(create_article())
    expected = {
        url: "ok",
        "missing.html": "error",
        "page.html": "ok",
        ".": "error",
        "shop": "no_article",
        "-": "ok",
        f"{server.origin}/missing": "error",
        page_path.as_uri(): "ok",
        non_utf8_name: "ok",
    }
    stdin = create_article("<p>Ёжик спит.</p>").encode()
    result = run_command(*expected, "--format", "json", "--timeout=60", stdin=stdin, cwd=tmp_path)
    records = [json.loads(line) for line in result.stdout.splitlines()]
    assert [(record["input"], record["status"]) for record in records] == list(expected.items())
    assert result.returncode == 1 and "Ёжик спит." in result.stdout
    for record in records:
        assert list(record) == JSON_FIELDS.split()
        assert (FIRST_WORDS in record["markdown"]) == (record["error"] is None)
        if record["error"]:
            assert f"clean-web-clipper: {record['input']}: {record['error']}\n" in result.stderr


def test_markdown_options_apply_and_a_refusal_exits_with_3(page_path):
    options = ["--no-front-matter", "--base-url", "https://example.com/"]
    result = run_command(page_path, "-", page_path, *options, stdin=SHOP.encode())
    empty, first, second = result.stdout.split(f"# {TITLE}\n")
    assert (result.returncode, empty, first) == (3, "", second + "\n")
    assert "(https://example.com/counts)" in first and "-: No article" in result.stderr


def test_output_directory_gets_safe_new_names_and_a_terminal_gets_progress(tmp_path, page_path):
    output_directory = tmp_path / "notes"
    output_directory.mkdir()
    (existing := output_directory / f"{TITLE}.md").write_text("Mine")
    (hostile := tmp_path / "hostile").write_text(create_article().replace(TITLE, "../a/b: c?"))
    controller, terminal = pty.openpty()
    termios.tcsetwinsize(terminal, (24, 80))
    command = [*COMMAND, page_path, page_path, hostile, "--output-directory", output_directory]
    printed = subprocess.check_output(command, cwd=ROOT, stderr=terminal, text=True)
    assert b"/3 " in os.read(controller, 10_000)
    os.close(controller), os.close(terminal)
    paths = [output_directory / f"{name}.md" for name in (f"{TITLE} (1)", f"{TITLE} (2)", "a b c")]
    assert printed.splitlines() == list(map(str, paths))
    assert set(output_directory.iterdir()) == {existing, *paths}
    assert existing.read_text() == "Mine" and all(FIRST_WORDS in path.read_text() for path in paths)


def test_failed_write_leaves_no_file(tmp_path):
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (10**7, limits[1]))
    try:
        with pytest.raises(OSError, match="too large"):
            OutputDirectory(tmp_path).write_file("note", ".md", bytes(10**7 + 1))
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
    assert list(tmp_path.iterdir()) == []


def test_each_flag_sets_its_option(tmp_path):
    (template := tmp_path / "template.json").write_text("{}")
    flags = """--selector p --include a --include b --exclude c --no-links --no-images
    --no-front-matter --wait-for d --timeout 2.5 --force --explain"""
    arguments, options = parse_arguments(
        ["first", *flags.split(), f"--template={template}", "second"]
    )
    assert arguments.inputs == ["first", "second"]
    assert options == {
        "mode": "article",
        "selector": "p",
        "include": ["a", "b"],
        "exclude": ["c"],
        "links": False,
        "images": False,
        "front_matter": False,
        "template": "{}",
        "wait_for": "d",
        "timeout": 2.5,
        "force": True,
        "explain": True,
    }


@pytest.mark.parametrize(
    "arguments",
    [
        "",
        "- -",
        "a --timeout 0",
        "a --format xml",
        "a --base-url b",
        "http://a --base-url http://b",
    ],
)
def test_invalid_arguments_exit_with_2(arguments, capsys):
    with pytest.raises(SystemExit) as exit_info:
        parse_arguments(arguments.split())
    assert exit_info.value.code == 2 and "error:" in capsys.readouterr().err


def test_invalid_selector_or_directory_exits_with_2_before_any_request(server, page_path):
    url = server.add_page("/unrequested", create_article())
    for option, value in [("--exclude", "p:nope"), ("--output-directory", str(page_path))]:
        result = run_command(url, url, option, value)
        assert (result.returncode, result.stdout, result.stderr.count(value)) == (2, "", 1)
    assert "/unrequested" not in server.requests


def test_missing_browser_is_reported_with_an_install_command(monkeypatch, page_path, tmp_path):
    result = run_command(page_path, page_path, environment={"CHROMIUM": "/absent"})
    assert (result.returncode, result.stderr.count("CHROMIUM is set to /absent")) == (1, 1)
    monkeypatch.delenv("CHROMIUM")
    monkeypatch.setattr(browser, "EXECUTABLES", ())
    with pytest.raises(BrowserError, match="-m playwright install chromium"):
        browser.find_chromium(str(tmp_path / "absent"))


def test_sandbox_is_tried_first_and_dropped_only_where_unavailable(tmp_path):
    script = """case "$*" in *--no-sandbox*) echo unsandboxed >> "$0.log" ;;
    *) echo sandboxed >> "$0.log"; echo "No usable sandbox!" >&2; exit 1 ;; esac"""
    environment = {"CHROMIUM": write_chromium_wrapper(tmp_path / "chromium", script)}
    program = "import os; os.geteuid = lambda: 1000; import clean_web_clipper.__main__"
    result = subprocess.run(
        [COMMAND[0], "-c", program, "-"],
        input=create_article(),
        env=os.environ | environment,
        cwd=ROOT,
        capture_output=True,
        text=True,
    )
    assert FIRST_WORDS in result.stdout and "running without it" in result.stderr
    assert (tmp_path / "chromium.log").read_text().split() == ["sandboxed", "unsandboxed"]


@pytest.mark.parametrize("signal_number", [signal.SIGINT, signal.SIGTERM])
def test_no_browser_process_outlives_an_interrupted_command(listener, listener_url, signal_number):
    with start_command(listener_url, "--timeout", "600") as process:
        wait_for_connection(listener)
        descendants = psutil.Process(process.pid).children(recursive=True)
        # A terminal sends Ctrl+C to the whole process group.
        (os.killpg if signal_number == signal.SIGINT else os.kill)(process.pid, signal_number)
        assert process.wait(TIMEOUT_SECONDS) == 130
        assert len(descendants) > 3 and list(filter(is_running, descendants)) == []
        assert process.stderr.read() == ""


@pytest.mark.parametrize(
    ("process_flag", "message"), [("--type=renderer", "tab crashed"), ("--headless", "browser")]
)
def test_crash_fails_one_input_and_later_inputs_finish(
    server, tmp_path, listener, listener_url, process_flag, message
):
    url = server.add_page("/crashing", f"<img src={listener_url}>")
    os.mkfifo(pipe := tmp_path / "pipe")  # Holds the second input back until after the crash.
    with start_command(url, pipe, "--timeout", "600") as process:
        wait_for_connection(listener)
        for child in psutil.Process(process.pid).children(recursive=True):
            with suppress(psutil.NoSuchProcess):
                if process_flag in " ".join(child.cmdline()):
                    child.kill()
        assert message in process.stderr.readline().partition(url)[2]
        pipe.write_text(create_article())
        assert FIRST_WORDS in process.stdout.read()
        assert process.wait(TIMEOUT_SECONDS) == 1
