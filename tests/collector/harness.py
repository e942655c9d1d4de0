"""A real collector process on loopback, and the requests that its users make."""

import json
import os
import re
import sqlite3
import subprocess
import sys
import time
from contextlib import closing
from dataclasses import dataclass
from http.client import HTTPConnection, HTTPMessage
from pathlib import Path
from urllib.parse import urlencode

import lxml.html

ROOT = Path(__file__).parents[2]
TOKEN = "a-token-for-the-tests"
TIMEOUT_SECONDS = 60
DEFAULT_PROPS = {
    "clip": {"trigger": "popup", "mode": "article", "result": "ok"},
    "rescue": {"action": "anyway"},
    "export": {"to": "file"},
}


def create_event(name="clip", **props):
    return {
        "name": name,
        "domain": "clean-web-clipper",
        "url": "app://localhost/",
        "props": {"version": "1.0.0", "browser": "chrome"} | DEFAULT_PROPS[name] | props,
    }


def build_command(path, port=0):
    return [sys.executable, "-m", "collector", "--port", str(port), "--db", str(path)]


def execute_sql(path, statement, *values):
    with closing(sqlite3.connect(path, timeout=TIMEOUT_SECONDS)) as database, database:
        return database.execute(statement, values).fetchall()


@dataclass
class HttpResponse:
    status: int
    headers: HTTPMessage
    text: str

    def select(self, selector):
        return lxml.html.fromstring(self.text).cssselect(selector)

    def get_texts(self, selector):
        return [" ".join(node.text_content().split()) for node in self.select(selector)]


class Collector:
    def __init__(self, directory, token):
        self.path = directory / "stats.sqlite"
        self.log_path = directory / "collector.log"
        self.token = token

    def start(self):
        with self.log_path.open("w") as log_file:
            self.process = subprocess.Popen(
                build_command(self.path),
                cwd=ROOT,
                env=os.environ | {"STATS_TOKEN": self.token},
                stdout=log_file,
                stderr=log_file,
            )
        deadline = time.monotonic() + TIMEOUT_SECONDS
        while not (match := re.search(r"(http://127\.0\.0\.1:(\d+))/", self.log_path.read_text())):
            assert self.process.poll() is None and time.monotonic() < deadline, (
                self.log_path.read_text()
            )
            time.sleep(0.02)
        self.url, self.port = match[1], int(match[2])
        assert self.request("GET", "/report").status == 200

    def kill(self):
        self.process.kill()
        self.process.wait()

    def request(self, method, path, body=None, headers=None):
        with closing(HTTPConnection("127.0.0.1", self.port, timeout=TIMEOUT_SECONDS)) as connection:
            connection.request(method, path, body, headers or {})
            response = connection.getresponse()
            return HttpResponse(response.status, response.headers, response.read().decode())

    def post_event(self, body, headers=None):
        if isinstance(body, dict):
            body = json.dumps(body)
        beacon_headers = {"Content-Type": "text/plain;charset=UTF-8", "Origin": "null"}
        return self.request("POST", "/api/event", body, beacon_headers | (headers or {}))

    def post_form(self, path, fields, headers=None):
        form_headers = {"Content-Type": "application/x-www-form-urlencoded"}
        return self.request("POST", path, urlencode(fields), form_headers | (headers or {}))

    def post_report(self, url="https://example.com/post", headers=None, **fields):
        return self.post_form("/report", {"url": url} | fields, headers)

    def get_dashboard(self, query=""):
        return self.request("GET", f"/{query}", headers={"Authorization": f"Bearer {self.token}"})

    def execute_sql(self, statement, *values):
        return execute_sql(self.path, statement, *values)

    def get_event_count(self):
        return self.execute_sql("SELECT coalesce(sum(count), 0) FROM counts")[0][0]


def read_documented_block(language, keyword):
    """Return the fenced block of docs/collector.md that has `language` and contains `keyword`."""
    guide = (ROOT / "docs" / "collector.md").read_text()
    blocks = re.findall(rf"^```{language}\n(.*?)^```", guide, re.MULTILINE | re.DOTALL)
    (block,) = [block for block in blocks if keyword in block]
    return block
