"""Pages and process helpers that the tests of the command and the API share."""

import os
import shlex
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from email.message import EmailMessage

from cases import ARTICLE
from tools.browsers.processes import TIMEOUT_SECONDS
from tools.browsers.programs import find_program
from tools.bundle import ROOT

COMMAND = [sys.executable, "-m", "clean_web_clipper"]
TITLE = "Field notes from the estuary"
FIRST_WORDS = "We reached the mudflats"
FORMULA = "<p>The area is <math><msup><mi>r</mi><mn>2</mn></msup></math> or so.</p>"
LINK = '<p>The counts for each plot are in <a href="counts">the archive</a> of the station.</p>'
CARD = '<li><a href="/boots/{0}"><img src="{0}.jpg" alt="">Rubber boots, size {0}</a></li>'
SHOP = f"<title>Boots</title><main><ul>{''.join(map(CARD.format, range(20, 50)))}</ul></main>"


def create_article(body="", head=""):
    return ARTICLE.replace("{body}", body).replace("</head>", f"{head}</head>")


def create_mhtml(html, location):
    archive = EmailMessage()
    archive.add_related(
        html, "html", cte="quoted-printable", headers=[f"Content-Location: {location}"]
    )
    return archive.as_bytes()


def write_chromium_wrapper(path, script=""):
    """Write a Chromium that runs the shell `script` first and resolves only 127.0.0.1."""
    flag = "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"
    executable = shlex.quote(find_program("chromium"))
    path.write_text(f'#!/bin/sh\n{script}\nexec {executable} "$@" {shlex.quote(flag)}\n')
    path.chmod(0o755)
    return str(path)


def run_in_thread(function):
    """A thread can hold only one Playwright, and other tests may own that of the main thread."""
    with ThreadPoolExecutor(1) as pool:
        return pool.submit(function).result()


def run_command(*arguments, stdin=b"", environment=None, **options):
    variables = os.environ | {"PYTHONPATH": str(ROOT)} | (environment or {})
    result = subprocess.run(
        [*COMMAND, *arguments],
        input=stdin,
        env=variables,
        capture_output=True,
        timeout=TIMEOUT_SECONDS,
        **options,
    )
    result.stdout, result.stderr = result.stdout.decode(), result.stderr.decode()
    assert "Traceback" not in result.stderr, result.stderr
    return result
