"""The reported pages, most reported first."""

import math
import sqlite3
from dataclasses import dataclass

from collector.reports import Report

URLS_PER_PAGE = 25
MAX_REPORTS_PER_URL = 10


@dataclass(frozen=True)
class ReportedPage:
    url: str
    count: int
    latest_reports: list[tuple[str, Report]]  # With its day, newest first.


@dataclass(frozen=True)
class ReportedPageListing:
    items: list[ReportedPage]
    page_number: int
    page_count: int


def list_reported_pages(database: sqlite3.Connection, page_number: int) -> ReportedPageListing:
    (url_count,) = database.execute("SELECT count(DISTINCT url) FROM reports").fetchone()
    page_count = max(1, math.ceil(url_count / URLS_PER_PAGE))
    page_number = min(max(1, page_number), page_count)
    rows = database.execute(
        """SELECT url, count(*) FROM reports GROUP BY url
        ORDER BY count(*) DESC, max(id) DESC LIMIT ? OFFSET ?""",
        (URLS_PER_PAGE, (page_number - 1) * URLS_PER_PAGE),
    )
    items = [ReportedPage(url, count, list_latest_reports(database, url)) for url, count in rows]
    return ReportedPageListing(items, page_number, page_count)


def list_latest_reports(database: sqlite3.Connection, url: str) -> list[tuple[str, Report]]:
    rows = database.execute(
        """SELECT day, url, version, browser, mode, result, comment, selectors FROM reports
        WHERE url = ? ORDER BY day DESC, id DESC LIMIT ?""",
        (url, MAX_REPORTS_PER_URL),
    )
    return [(day, Report(*fields)) for day, *fields in rows]
