import os
import stat
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path
from sqlite3 import connect
from threading import Barrier

from collector.database import open_database
from collector.store import get_utc_date
from tests.collector.harness import (
    TOKEN,
    Collector,
    create_event,
    execute_sql,
    read_documented_block,
)

VERSION_1_DUMP = Path(__file__).with_name("version_1.sql")
TABLES = ("counts", "version_slots", "reports")


def test_concurrent_starts_on_a_new_database_all_succeed(tmp_path):
    barrier = Barrier(4)

    def start(path):
        barrier.wait()
        open_database(path).close()

    with ThreadPoolExecutor(barrier.parties) as pool:
        for index in range(20):
            path = tmp_path / f"{index}.sqlite"
            list(pool.map(start, [path] * barrier.parties))
            assert execute_sql(path, "PRAGMA journal_mode") == [("wal",)]
            assert execute_sql(path, "SELECT count(*) FROM reports") == [(0,)]


def test_documented_backup_is_complete_and_readable_only_by_its_owner(collector):
    collector.post_report()
    directory = collector.path.parent
    search_path = os.pathsep.join([str(Path(sys.executable).parent), os.defpath])
    script = read_documented_block("sh", "VACUUM INTO")
    subprocess.run(
        ["sh", "-ec", script], cwd=directory, env={"PATH": search_path}, umask=0o022, check=True
    )
    backup = directory / "backup.sqlite"
    assert stat.S_IMODE(backup.stat().st_mode) == 0o600
    assert execute_sql(backup, "SELECT url FROM reports") == [("https://example.com/post",)]


def test_version_1_database_opens_with_every_row(tmp_path):
    collector = Collector(tmp_path, TOKEN)
    with closing(connect(collector.path)) as database:
        # The rows are moved to today, or they would expire.
        database.executescript(VERSION_1_DUMP.read_text().replace("@DAY", str(get_utc_date())))

    def read_tables():
        return [collector.execute_sql(f"SELECT * FROM {table}") for table in TABLES]

    expected = read_tables()
    expected[-1] = [(*row, "") for row in expected[-1]]  # Version 2 adds `selectors`.
    try:
        collector.start()
        assert all(expected) and read_tables() == expected
        dashboard = collector.get_dashboard()
        assert dashboard.get_texts(".value")[0] == "3"
        assert dashboard.get_texts(".reported a") == ["https://example.com/статья?id=7"]
        assert dashboard.get_texts(".comment") == ["Пропала таблица"]
        assert collector.post_event(create_event()).status == 202
        assert collector.post_report().status == 303
    finally:
        collector.kill()
