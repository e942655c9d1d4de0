"""Every write to the database, and the limits that keep it bounded."""

import json
import sqlite3
from dataclasses import asdict
from datetime import UTC, date, datetime, timedelta

from collector.events import Event
from collector.reports import Report

OTHER_VERSIONS = "other"
MAX_VERSIONS_PER_DAY = 20
MAX_REPORTS_PER_DAY = 500
COUNT_RETENTION_DAYS = 400
REPORT_RETENTION_DAYS = 90

SUM_ON_CONFLICT = "ON CONFLICT DO UPDATE SET count = count + excluded.count"


def get_utc_date() -> date:
    return datetime.now(UTC).date()


class Store:
    """Limits are per day, so spam never displaces another day's counts or a stored report."""

    def __init__(self, database: sqlite3.Connection) -> None:
        self.database = database

    def count_event(self, event: Event, day: date) -> None:
        fields = json.dumps(event.fields, sort_keys=True, separators=(",", ":"))
        with self.database:
            self._claim_slot(day.isoformat(), event.version)
            self.database.execute(
                f"INSERT INTO counts VALUES (?, ?, ?, ?, 1) {SUM_ON_CONFLICT}",
                (day.isoformat(), event.version, event.name, fields),
            )

    def add_report(self, report: Report, day: date) -> bool:
        """Store `report` and return True, unless `day` has MAX_REPORTS_PER_DAY reports."""
        with self.database:
            cursor = self.database.execute(
                """INSERT INTO reports
                    (day, url, version, browser, mode, result, comment, selectors)
                SELECT :day, :url, :version, :browser, :mode, :result, :comment, :selectors
                WHERE (SELECT count(*) FROM reports WHERE day = :day) < :limit""",
                asdict(report) | {"day": day.isoformat(), "limit": MAX_REPORTS_PER_DAY},
            )
        return cursor.rowcount == 1

    def delete_expired_rows(self, day: date) -> None:
        retention_days = {
            "counts": COUNT_RETENTION_DAYS,
            "version_slots": COUNT_RETENTION_DAYS,
            "reports": REPORT_RETENTION_DAYS,
        }
        with self.database:
            for table, days in retention_days.items():
                last_expired = (day - timedelta(days)).isoformat()
                self.database.execute(f"DELETE FROM {table} WHERE day <= ?", (last_expired,))

    def _claim_slot(self, day: str, version: str) -> None:
        """Space-Saving: a new `version` evicts the slot of lowest weight and inherits the weight.

        A version with over 1 / MAX_VERSIONS_PER_DAY of the events of `day` therefore ends with
        a slot, however many fake versions preceded it.
        """
        if self.database.execute(
            "UPDATE version_slots SET weight = weight + 1 WHERE day = ? AND version = ?",
            (day, version),
        ).rowcount:
            return
        slots = self.database.execute(
            "SELECT weight, version FROM version_slots WHERE day = ?", (day,)
        ).fetchall()
        weight = 0
        if len(slots) >= MAX_VERSIONS_PER_DAY:
            weight, evicted_version = min(slots)
            self._merge_into_other(day, evicted_version)
        self.database.execute(
            "INSERT INTO version_slots VALUES (?, ?, ?)", (day, version, weight + 1)
        )

    def _merge_into_other(self, day: str, version: str) -> None:
        self.database.execute(
            f"""INSERT INTO counts SELECT day, ?, event, fields, count FROM counts
            WHERE day = ? AND version = ? {SUM_ON_CONFLICT}""",
            (OTHER_VERSIONS, day, version),
        )
        for table in ("counts", "version_slots"):
            self.database.execute(
                f"DELETE FROM {table} WHERE day = ? AND version = ?", (day, version)
            )
