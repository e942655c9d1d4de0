"""The collector behind a real Caddy on loopback, with the Caddyfile of docs/collector.md."""

import json
import socket
import ssl
from contextlib import closing, suppress
from http.client import HTTPSConnection
from urllib.parse import urlencode

import pytest

from tests.collector.harness import TOKEN, create_event, read_documented_block
from tools.browsers.processes import TIMEOUT_SECONDS, run_process, wait_until
from tools.browsers.programs import find_program

CLIENT_IP, OTHER_CLIENT_IP = "127.0.0.77", "127.0.0.78"
# Added to the documented global options, so that Caddy touches nothing outside the test.
LOCAL_OPTIONS = """{
    admin off
    default_bind 127.0.0.1
    local_certs
    skip_install_trust
    auto_https disable_redirects
"""


class Proxy:
    def __init__(self, directory):
        with socket.create_server(("127.0.0.1", 0)) as listener:
            self.port = listener.getsockname()[1]
        self.log_path = directory / "caddy.log"
        self.root_certificate = directory / "caddy/pki/authorities/local/root.crt"

    def post(self, path, body, headers=None, client_ip=CLIENT_IP):
        connection = HTTPSConnection(
            "localhost",
            self.port,
            timeout=TIMEOUT_SECONDS,
            source_address=(client_ip, 0),
            context=ssl.create_default_context(cafile=self.root_certificate),
        )
        with closing(connection):
            connection.request("POST", path, body, {"User-Agent": "TellTale"} | (headers or {}))
            return connection.getresponse()

    def is_ready(self):
        with suppress(OSError):
            return self.post("/missing", "").status == 404


@pytest.fixture
def proxy(collector, tmp_path):
    proxy = Proxy(tmp_path)
    caddyfile = tmp_path / "Caddyfile"
    configuration = read_documented_block("caddyfile", "reverse_proxy")
    for documented, local in {
        "{\n": LOCAL_OPTIONS,
        "stats.example.com": f"localhost:{proxy.port}",
        "127.0.0.1:8787": f"127.0.0.1:{collector.port}",
    }.items():
        assert documented in configuration
        configuration = configuration.replace(documented, local, 1)
    caddyfile.write_text(configuration)
    environment = dict.fromkeys(("HOME", "XDG_DATA_HOME", "XDG_CONFIG_HOME"), str(tmp_path))
    command = [find_program("caddy"), "run", "--config", caddyfile]
    with proxy.log_path.open("w") as log_file, run_process(command, environment, log_file.fileno()):
        wait_until(proxy.is_ready, "Caddy to start")
        yield proxy


def test_proxy_forwards_events_the_scheme_and_the_real_client_ip(collector, proxy):
    assert proxy.post("/api/event", json.dumps(create_event())).status == 202
    assert collector.get_event_count() == 1
    assert "Secure" in proxy.post("/", urlencode({"token": TOKEN})).headers["Set-Cookie"]

    report = urlencode({"url": "https://example.com/post"})
    statuses = [
        proxy.post("/report", report, {"X-Forwarded-For": f"192.0.2.{index}"}).status
        for index in range(11)
    ]
    assert statuses == [303] * 10 + [429]
    assert proxy.post("/report", report, client_ip=OTHER_CLIENT_IP).status == 303


def test_proxy_logs_no_client_data_even_on_errors(collector, proxy):
    assert proxy.post("/api/event", " " * 3000).status == 413
    with socket.create_connection(("127.0.0.1", proxy.port), None, (CLIENT_IP, 0)) as connection:
        connection.sendall(b"not a TLS handshake")
        connection.recv(1024)
    collector.kill()
    assert proxy.post("/api/event", json.dumps(create_event())).status == 502
    log = proxy.log_path.read_text()
    assert "adapter" in log
    assert CLIENT_IP not in log and "TellTale" not in log
