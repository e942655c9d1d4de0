import signal
import stat
import subprocess
from ipaddress import ip_address

import pytest

from tests.collector.harness import (
    ROOT,
    TIMEOUT_SECONDS,
    TOKEN,
    build_command,
    create_event,
    execute_sql,
)


def get_startup_error(path, port=0):
    """Return the one-line error with which the collector exits."""
    result = subprocess.run(
        build_command(path, port), cwd=ROOT, capture_output=True, text=True, timeout=TIMEOUT_SECONDS
    )
    assert (result.returncode, result.stdout, result.stderr.count("\n")) == (1, "", 1), (
        result.stderr
    )
    return result.stderr


def test_no_ip_address_user_agent_or_token_is_stored_or_logged(collector):
    headers = {"X-Forwarded-For": "203.0.113.77", "User-Agent": "TellTale/5.0"}
    statuses = [
        collector.post_event(create_event(), headers).status,
        collector.post_event(b"junk", headers).status,
        collector.post_event(b" " * 3000, headers).status,
        collector.post_report("https://me:hunter2@example.com/kept", headers).status,
        collector.request("GET", "/nowhere", headers=headers).status,
        collector.request("BAD METHOD", "/", headers=headers).status,
        collector.request("GET", f"/?token={TOKEN}", headers=headers).status,
        collector.post_form("/", {"token": TOKEN}, headers).status,
    ]
    assert statuses == [202, 400, 413, 303, 404, 400, 401, 303]
    collector.kill()
    written = b"".join(path.read_bytes() for path in collector.path.parent.iterdir())
    written = written.replace(collector.url.encode(), b"", 1)  # The line printed at start.
    assert b"example.com/kept" in written
    for secret in ("203.0.113.77", "127.0.0.1", "TellTale", TOKEN, "hunter2"):
        assert secret.encode() not in written
    assert ip_address("203.0.113.77").packed not in written


def test_database_is_readable_only_by_its_owner(collector):
    assert stat.S_IMODE(collector.path.stat().st_mode) == 0o600


@pytest.mark.parametrize("signal_number", [signal.SIGINT, signal.SIGTERM])
def test_graceful_shutdown_leaves_one_complete_file(collector, signal_number):
    collector.post_event(create_event())
    collector.process.send_signal(signal_number)
    collector.process.wait(TIMEOUT_SECONDS)
    assert list(collector.path.parent.glob("stats.*")) == [collector.path]
    assert collector.get_event_count() == 1


def test_expired_reports_are_deleted_at_startup(collector):
    collector.post_report("https://example.com/old")
    collector.post_report("https://example.com/new")
    collector.execute_sql("UPDATE reports SET day = '2020-01-01' WHERE url LIKE '%old'")
    collector.kill()
    collector.start()
    assert collector.execute_sql("SELECT url FROM reports") == [("https://example.com/new",)]


def test_newer_schema_is_rejected_and_not_modified(collector):
    collector.kill()
    assert collector.execute_sql("PRAGMA user_version") == [(2,)]
    collector.execute_sql("PRAGMA user_version = 3")
    before = collector.path.read_bytes()
    assert "schema version is 3, newer than this collector's 2" in get_startup_error(collector.path)
    assert collector.path.read_bytes() == before


def test_foreign_files_are_rejected_and_not_modified(tmp_path):
    notes, foreign = tmp_path / "notes.md", tmp_path / "foreign.sqlite"
    notes.write_text("Field notes from the estuary\n")
    execute_sql(foreign, "CREATE TABLE birds (name)")
    for path, cause in ((notes, "not a database"), (foreign, "another program's database")):
        before = path.read_bytes()
        assert cause in get_startup_error(path)
        assert path.read_bytes() == before


def test_port_in_use_is_reported(collector):
    assert f"Cannot listen on port {collector.port}" in get_startup_error(
        collector.path, collector.port
    )
