"""Start the collector on loopback."""

import argparse
import os
import secrets
import socket
import sqlite3
import sys
from contextlib import suppress
from pathlib import Path

import uvicorn

from collector.app import create_app
from collector.database import SchemaError, open_database

HOST = "127.0.0.1"


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        prog="python -m collector",
        description=__doc__,
        epilog="The dashboard's token is STATS_TOKEN; without it, one is generated and printed.",
    )
    parser.add_argument(
        "--port", type=int, default=8787, help="0 selects a free port (%(default)s)"
    )
    parser.add_argument("--db", type=Path, default="stats.sqlite", help="SQLite file (%(default)s)")
    return parser.parse_args()


def main() -> None:
    arguments = parse_arguments()
    try:
        listener = socket.create_server((HOST, arguments.port))
    except (OSError, OverflowError) as error:
        sys.exit(f"Cannot listen on port {arguments.port}: {error}")
    os.umask(0o077)  # Only the operator may read reported URLs.
    try:
        database = open_database(arguments.db)
    except (OSError, sqlite3.Error, SchemaError) as error:
        sys.exit(f"Cannot use {arguments.db}: {error}")

    print(f"Dashboard: http://{HOST}:{listener.getsockname()[1]}/", flush=True)
    token = os.environ.get("STATS_TOKEN", "").strip()
    if not token:
        token = secrets.token_urlsafe(24)
        print(f"Token: {token}", flush=True)

    config = uvicorn.Config(
        create_app(database, arguments.db, token),
        loop="uvloop",
        http="httptools",
        ws="none",
        access_log=False,  # It would record every client's IP address.
        log_level="warning",
        server_header=False,
        forwarded_allow_ips=HOST,
        timeout_graceful_shutdown=5,
    )
    with suppress(KeyboardInterrupt):
        uvicorn.Server(config).run([listener])


if __name__ == "__main__":
    main()
