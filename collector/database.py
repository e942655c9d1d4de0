"""The schema and its migrations."""

import fcntl
import os
import sqlite3
from pathlib import Path

APPLICATION_ID = int.from_bytes(b"CWCS")

# Script n migrates a database from version n to n + 1. Append; never edit a released one.
MIGRATIONS = (
    """
    CREATE TABLE counts (
        day TEXT NOT NULL,
        version TEXT NOT NULL,
        event TEXT NOT NULL,
        fields TEXT NOT NULL,
        count INTEGER NOT NULL,
        PRIMARY KEY (day, version, event, fields)
    ) STRICT, WITHOUT ROWID;
    CREATE TABLE version_slots (
        day TEXT NOT NULL,
        version TEXT NOT NULL,
        weight INTEGER NOT NULL,
        PRIMARY KEY (day, version)
    ) STRICT, WITHOUT ROWID;
    CREATE TABLE reports (
        id INTEGER PRIMARY KEY,
        day TEXT NOT NULL,
        url TEXT NOT NULL,
        version TEXT NOT NULL,
        browser TEXT NOT NULL,
        mode TEXT NOT NULL,
        result TEXT NOT NULL,
        comment TEXT NOT NULL
    ) STRICT;
    CREATE INDEX reports_by_day ON reports (day);
    CREATE INDEX reports_by_url ON reports (url, day);
    """,
    "ALTER TABLE reports ADD COLUMN selectors TEXT NOT NULL DEFAULT '';",
)


class SchemaError(Exception):
    """The file is a database, but not one that this collector may write to."""


def open_database(path: Path) -> sqlite3.Connection:
    """Create or migrate the database. A rejected file is not modified."""
    path.parent.mkdir(parents=True, exist_ok=True)
    # SQLite cannot switch to WAL within a transaction, so another lock orders concurrent starts.
    # It is on the directory, because closing a descriptor of the file drops SQLite's own locks.
    directory_descriptor = os.open(path.parent, os.O_RDONLY)
    try:
        fcntl.flock(directory_descriptor, fcntl.LOCK_EX)
        database = sqlite3.connect(path, timeout=1)
        migrate_database(database)
    finally:
        os.close(directory_descriptor)
    return database


def migrate_database(database: sqlite3.Connection) -> None:
    version = read_schema_version(database)
    # In WAL mode a commit survives a process crash without an fsync.
    database.execute("PRAGMA journal_mode = WAL")
    database.execute("PRAGMA synchronous = NORMAL")
    database.execute("PRAGMA secure_delete = ON")
    for target_version, script in enumerate(MIGRATIONS[version:], version + 1):
        database.executescript(f"""
            BEGIN;
            {script}
            PRAGMA application_id = {APPLICATION_ID};
            PRAGMA user_version = {target_version};
            COMMIT;
        """)


def read_schema_version(database: sqlite3.Connection) -> int:
    if not database.execute("SELECT 1 FROM sqlite_schema").fetchall():
        return 0
    if database.execute("PRAGMA application_id").fetchone() != (APPLICATION_ID,):
        raise SchemaError("it is another program's database")
    version: int = database.execute("PRAGMA user_version").fetchone()[0]
    if version > len(MIGRATIONS):
        raise SchemaError(
            f"its schema version is {version}, newer than this collector's {len(MIGRATIONS)}; "
            "upgrade the collector"
        )
    return version
