"""The dashboard's metrics for a period."""

import json
import sqlite3
from collections import Counter, defaultdict
from dataclasses import dataclass, field
from datetime import date, timedelta

from collector.store import MAX_VERSIONS_PER_DAY, OTHER_VERSIONS

REFUSAL_RESULTS = ("no_article", "too_large", "protected")


@dataclass
class EventCounts:
    """The number of events with each value of each field."""

    fields: defaultdict[str, Counter[str]] = field(default_factory=lambda: defaultdict(Counter))

    def add_counts(self, fields: dict[str, str], count: int) -> None:
        for name, value in fields.items():
            self.fields[name][value] += count

    @property
    def results(self) -> Counter[str]:
        return self.fields["result"]

    @property
    def clip_count(self) -> int:
        return self.results.total()

    @property
    def refusal_count(self) -> int:
        return sum(self.results[result] for result in REFUSAL_RESULTS)

    @property
    def dispute_count(self) -> int:
        return self.fields["action"].total()


@dataclass(frozen=True)
class Summary:
    total: EventCounts
    by_day: dict[date, EventCounts]
    by_release: dict[tuple[str, str], EventCounts]  # By version and browser, newest first.


def compute_summary(database: sqlite3.Connection, last_day: date, days: int) -> Summary:
    by_day = {last_day - timedelta(days_ago): EventCounts() for days_ago in reversed(range(days))}
    period = (min(by_day).isoformat(), last_day.isoformat())
    top_version_rows = database.execute(
        """SELECT version FROM counts WHERE day BETWEEN ? AND ? AND version != ?
        GROUP BY version ORDER BY sum(count) DESC LIMIT ?""",
        (*period, OTHER_VERSIONS, MAX_VERSIONS_PER_DAY),
    )
    top_versions = {version for (version,) in top_version_rows}
    total = EventCounts()
    by_release: defaultdict[tuple[str, str], EventCounts] = defaultdict(EventCounts)
    for day, version, fields_json, count in database.execute(
        "SELECT day, version, fields, count FROM counts WHERE day BETWEEN ? AND ?", period
    ):
        fields = json.loads(fields_json)
        release = (version if version in top_versions else OTHER_VERSIONS, fields["browser"])
        for event_counts in (total, by_day[date.fromisoformat(day)], by_release[release]):
            event_counts.add_counts(fields, count)
    releases = sorted(sorted(by_release), key=lambda key: parse_version(key[0]), reverse=True)
    return Summary(total, by_day, {release: by_release[release] for release in releases})


def parse_version(version: str) -> list[int]:
    return [] if version == OTHER_VERSIONS else [int(part) for part in version.split(".")]
