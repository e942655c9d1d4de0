"""Limits that need a chosen day or clock, and so run without the server."""

import random
from contextlib import closing
from datetime import date, timedelta

import pytest

from collector.database import open_database
from collector.events import Event
from collector.rate_limit import RateLimiter
from collector.reports import Report
from collector.store import Store
from collector.summary import compute_summary

DAY = date(2026, 3, 14)
NEXT_DAY = DAY + timedelta(1)
REPORT = Report("https://example.com/", "", "", "", "", "")


@pytest.fixture
def store(tmp_path):
    with closing(open_database(tmp_path / "stats.sqlite")) as database:
        yield Store(database)


def count_versions(store, versions, day=DAY):
    for version in versions:
        store.count_event(Event("clip", version, {"browser": "chrome", "result": "ok"}), day)


def get_counts(store, day=DAY):
    query = "SELECT version, count FROM counts WHERE day = ?"
    return dict(store.database.execute(query, (day.isoformat(),)))


def get_row_count(store, table):
    return store.database.execute(f"SELECT count(*) FROM {table}").fetchone()[0]


def generate_versions(version_count, major=9):
    return [f"{major}.{minor}" for minor in range(version_count)]


def test_fake_versions_add_no_rows_and_preserve_the_total(store):
    count_versions(store, generate_versions(1000))
    assert (get_row_count(store, "counts"), get_row_count(store, "version_slots")) == (21, 20)
    assert (sum(get_counts(store).values()), get_counts(store)["other"]) == (1000, 980)


def test_frequent_version_gets_a_slot_after_fake_versions_fill_the_day(store):
    count_versions(store, generate_versions(20) * 10)
    mixed = ["1.0"] * 200 + generate_versions(1000, major=8)
    random.Random(1).shuffle(mixed)
    count_versions(store, mixed)
    assert get_counts(store)["1.0"] >= 190


def test_fake_versions_do_not_affect_other_days(store):
    count_versions(store, ["1.0"])
    count_versions(store, generate_versions(500), NEXT_DAY)
    count_versions(store, ["1.1"], NEXT_DAY + timedelta(1))
    assert (get_counts(store), get_counts(store, NEXT_DAY + timedelta(1))) == (
        {"1.0": 1},
        {"1.1": 1},
    )


def test_summary_lists_only_the_most_frequent_versions(store):
    count_versions(store, generate_versions(20))
    count_versions(store, ["1.0", "1.0", *generate_versions(19, major=8)], NEXT_DAY)
    releases = compute_summary(store.database, NEXT_DAY, 7).by_release
    assert len(releases) == 21
    assert (releases["1.0", "chrome"].clip_count, releases["other", "chrome"].clip_count) == (2, 20)


def test_daily_report_limit_evicts_nothing_and_resets_at_midnight(store):
    assert [store.add_report(REPORT, DAY) for _ in range(501)] == [True] * 500 + [False]
    assert store.add_report(REPORT, NEXT_DAY)
    assert get_row_count(store, "reports") == 501


@pytest.mark.parametrize(
    ("age_days", "expected"), [(89, [1, 1, 1]), (90, [0, 1, 1]), (399, [0, 1, 1]), (400, [0, 0, 0])]
)
def test_reports_are_retained_90_days_and_counts_400(store, age_days, expected):
    count_versions(store, ["1.0"])
    store.add_report(REPORT, DAY)
    store.delete_expired_rows(DAY + timedelta(age_days))
    assert [
        get_row_count(store, table) for table in ("reports", "counts", "version_slots")
    ] == expected


def test_rate_limit_resets_after_an_hour():
    now = 0
    limiter = RateLimiter(1, lambda: now)
    limiter.record_request(b"client")
    now = 3599
    assert limiter.get_retry_seconds(b"client") == 1
    now = 3600
    assert limiter.get_retry_seconds(b"client") == 0
    limiter.record_request(b"client")
    assert limiter.get_retry_seconds(b"client") == 3600
