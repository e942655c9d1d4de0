"""`make clip`, `make run` and `make run-firefox`, as a user types them."""

import os
import shlex
import signal
import subprocess
from contextlib import suppress
from pathlib import Path

import pytest

from cases import ARTICLE
from rendered import render_markdown
from tools.browsers.chromium import OFFLINE_FLAGS
from tools.browsers.display import open_virtual_display
from tools.browsers.firefox import create_offline_prefs
from tools.browsers.processes import TIMEOUT_SECONDS, wait_until
from tools.browsers.programs import find_program
from tools.bundle import ROOT
from tools.page_url import resolve_page_url

CARD = '<li><a href="/boots/{0}"><img src="{0}.jpg" alt="">Rubber boots, size {0}</a></li>'
SHOP = f"<title>Boots</title><main><ul>{''.join(map(CARD.format, range(20, 50)))}</ul></main>"


@pytest.fixture
def environment(tmp_path):
    """A user's, with no outer make, and browsers that reach only loopback."""
    chromium = tmp_path / "offline-chromium"
    chromium.write_text(
        f'#!/bin/sh\nexec {shlex.join([find_program("chromium"), *OFFLINE_FLAGS])} "$@"\n'
    )
    chromium.chmod(0o755)
    removed_prefixes = ("MAKE", "MFLAGS", "URL", "DISPLAY", "WAYLAND_DISPLAY")
    inherited = {
        name: value for name, value in os.environ.items() if not name.startswith(removed_prefixes)
    }
    with create_offline_prefs() as prefs:
        proxy = f"http://127.0.0.1:{prefs['network.proxy.http_port']}"
        yield inherited | {"CHROMIUM": str(chromium), "http_proxy": proxy, "https_proxy": proxy}


@pytest.fixture
def make(environment):
    def make(*arguments):
        options = {"cwd": ROOT, "env": environment, "capture_output": True, "text": True}
        return subprocess.run(["make", *arguments], **options)

    return make


def test_clip_prints_only_the_sample_note(make):
    result = make("clip")
    assert result.returncode == 0, result.stderr
    assert result.stdout.startswith("---\n")
    note = render_markdown(result.stdout)
    assert note[0].text_content() == "Why the tide is late every day"
    for selector in ("table", 'pre[lang="python"], code.language-python', "img", ".footnotes li"):
        assert len(note.cssselect(selector)) == 1, selector
    for boilerplate in ("Subscribe", "newsletter", "cookies", "Read also", "Share", "Rubber boots"):
        assert boilerplate not in result.stdout


def test_clip_accepts_shell_characters_in_a_file_name_and_converts_mathml(make, tmp_path):
    page = tmp_path / "it's $5 & «ещё» #1.html"
    formula = "<p>Площадь is <math><msup><mi>r</mi><mn>2</mn></msup></math> or so.</p>"
    page.write_text(ARTICLE.replace("{body}", formula))
    assert "Площадь is $r^{2}$ or so." in make("clip", f"URL={page}").stdout


def test_page_scripts_cannot_modify_the_engine_globals(make, server):
    script = "<script>Array.prototype.push = JSON.stringify = RegExp = null</script>"
    url = server.add_page("/script", ARTICLE.replace("{body}", script))
    assert "We reached the mudflats" in make("clip", f"URL={url}").stdout


def test_no_article_fails_and_can_be_explained_or_forced(make, server):
    url = f"URL={server.add_page('/shop', SHOP)}"
    refused, explained = make("clip", url), make("clip", url, "EXPLAIN=1")
    assert refused.returncode and refused.stdout == "" and "No article" in refused.stderr
    assert explained.returncode and "Rubber boots" in explained.stdout
    assert "Rubber boots, size 20" in make("clip", url, "FORCE=1").stdout


def test_missing_page_fails_with_its_cause(make, server):
    for url, message in [
        ("gone.html", "No such file: gone.html"),
        (f"{server.origin}/gone", "404"),
    ]:
        result = make("clip", f"URL={url}")
        assert result.returncode and result.stdout == ""
        assert message in result.stderr and "Traceback" not in result.stderr


@pytest.mark.parametrize(
    ("argument", "expected"),
    [
        ("HTTP://example.com/a?b", "HTTP://example.com/a?b"),
        ("example.com", "https://example.com"),
        ("www.example.com/post.html", "https://www.example.com/post.html"),
        ("localhost:8000/a", "http://localhost:8000/a"),
        (Path(__file__).as_uri(), Path(__file__).resolve().as_uri()),
    ],
)
def test_url_scheme_is_optional(argument, expected):
    assert resolve_page_url(argument) == expected


@pytest.mark.parametrize(
    "argument", ["gone.html", "saved/gone", "./a.b", "file:///gone", str(ROOT)]
)
def test_missing_file_is_not_treated_as_a_host(argument):
    with pytest.raises(SystemExit, match="No such file|is a directory"):
        resolve_page_url(argument)


@pytest.mark.parametrize("target", ["run", "run-firefox"])
def test_run_opens_the_page_and_exits_with_the_browser(target, environment, server):
    url = server.add_page(f"/{target}", ARTICLE)
    with open_virtual_display() as display:
        options = {"cwd": ROOT, "env": environment | {"DISPLAY": display.name}}
        command = ["make", target, f"URL={url}"]
        with subprocess.Popen(command, start_new_session=True, **options) as process:
            try:
                wait_until(lambda: f"/{target}" in server.requests, "the page to be opened")
                wait_until(lambda: "the mudflats" in press_copy_shortcut(display), "the note")
                wait_until(lambda: close_tab(display, process), "the browser to close")
                assert process.wait(TIMEOUT_SECONDS) == 0
            finally:
                with suppress(ProcessLookupError):
                    os.killpg(process.pid, signal.SIGTERM)


def press_copy_shortcut(display):
    display.run_xdotool("key", "alt+k", "sleep", "0.5")
    return display.get_clipboard()


def close_tab(display, process):
    display.run_xdotool("key", "ctrl+w", "sleep", "0.5")
    return process.poll() is not None
