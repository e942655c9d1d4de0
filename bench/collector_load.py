"""Measure the events per second of a new collector on loopback, then kill it and recount.

python bench/collector_load.py [--events N] [--seconds S] [--connections C] [--versions V]
"""

import argparse
import json
import sqlite3
import statistics
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from http.client import HTTPConnection
from itertools import cycle, islice
from pathlib import Path
from urllib.parse import urlsplit

ROOT = Path(__file__).resolve().parent.parent
TARGET_EVENTS_PER_SECOND = 1000
MODES = ("article", "selection", "page", "element")


def create_event_body(index: int, version_count: int) -> bytes:
    props = {
        "version": f"1.{index % version_count}",
        "browser": "chrome" if index % 5 else "firefox",
        "trigger": "popup",
        "mode": MODES[index % len(MODES)],
        "result": "ok" if index % 7 else "no_article",
    }
    event = {"name": "clip", "domain": "clean-web-clipper", "url": "app://localhost/"}
    return json.dumps(event | {"props": props}).encode()


def post_events(port: int | None, bodies: list[bytes], count: int, deadline: float) -> list[float]:
    """Return the latency of each acknowledged event, in seconds."""
    latencies = []
    with closing(HTTPConnection("127.0.0.1", port, timeout=10)) as connection:
        for body in islice(cycle(bodies), count):
            start = time.perf_counter()
            if start > deadline:
                break
            connection.request("POST", "/api/event", body, {"Content-Type": "text/plain"})
            response = connection.getresponse()
            response_body = response.read()
            if response.status != 202:
                sys.exit(
                    f"The collector responded with {response.status}: {response_body.decode()}"
                )
            latencies.append(time.perf_counter() - start)
    return latencies


def run_load(port: int | None, options: argparse.Namespace) -> tuple[list[float], float]:
    bodies = [create_event_body(index, options.versions) for index in range(10_000)]
    connection_count = options.connections
    start = time.perf_counter()

    def run_connection(connection_index: int) -> list[float]:
        count = len(range(connection_index, options.events, connection_count))
        return post_events(
            port, bodies[connection_index::connection_count], count, start + options.seconds
        )

    with ThreadPoolExecutor(connection_count) as pool:
        latencies = [
            latency
            for batch in pool.map(run_connection, range(connection_count))
            for latency in batch
        ]
    return latencies, time.perf_counter() - start


def parse_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    limits = {
        "events": (20_000, range(100, 1_000_001), "stop after this many"),
        "seconds": (30, range(1, 301), "or after this long"),
        "connections": (8, range(1, 65), "kept alive, each with one request in flight"),
        "versions": (3, range(1, 10_001), "thousands make every event evict a version"),
    }
    for name, (default, _, description) in limits.items():
        parser.add_argument(
            f"--{name}", type=int, default=default, help=f"{description} ({default})"
        )
    options = parser.parse_args()
    for name, (_, allowed, _) in limits.items():
        if getattr(options, name) not in allowed:
            parser.error(f"--{name} must be from {allowed[0]} to {allowed[-1]}")
    return options


def main() -> None:
    options = parse_options()
    with tempfile.TemporaryDirectory() as directory:
        path = Path(directory, "stats.sqlite")
        command = [sys.executable, "-m", "collector", "--port", "0", "--db", str(path)]
        with subprocess.Popen(command, cwd=ROOT, stdout=subprocess.PIPE, text=True) as collector:
            try:
                if not collector.stdout or not (banner := collector.stdout.readline()):
                    sys.exit("The collector did not start.")
                latencies, seconds = run_load(urlsplit(banner.split()[-1]).port, options)
            finally:
                collector.kill()
        with closing(sqlite3.connect(path)) as database:
            stored_count, row_count = database.execute(
                "SELECT sum(count), count(*) FROM counts"
            ).fetchone()

    rate = len(latencies) / seconds
    percentiles = statistics.quantiles(latencies, n=100)
    print(f"{rate:,.0f} events per second (target {TARGET_EVENTS_PER_SECOND:,})")
    print(f"latency: median {percentiles[49] * 1000:.1f} ms, p99 {percentiles[98] * 1000:.1f} ms")
    print(f"{len(latencies):,} acknowledged; {stored_count:,} in {row_count} rows after SIGKILL")
    sys.exit(rate < TARGET_EVENTS_PER_SECOND or stored_count != len(latencies))


if __name__ == "__main__":
    main()
