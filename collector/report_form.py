"""The form that "Report this page" opens."""

import logging
import secrets
import sqlite3
from collections import deque
from collections.abc import Mapping

from starlette.requests import Request
from starlette.responses import RedirectResponse, Response

from collector.events import FIELD_CHOICES
from collector.messages import MESSAGES
from collector.rate_limit import RateLimiter, get_client_network
from collector.rendering import read_form, render_page
from collector.reports import CHOICE_FIELDS, InvalidReportError, parse_report
from collector.store import MAX_REPORTS_PER_DAY, Store, get_utc_date

MAX_REPORTS_PER_HOUR = 10

logger = logging.getLogger(__name__)


def select_language(request: Request) -> str:
    requested = request.query_params.get("lang") or request.headers.get("accept-language", "")
    code = requested[:2].lower()
    return code if code in MESSAGES else "en"


def render_form(
    request: Request, status: int, values: Mapping[str, str], errors: Mapping[str, str]
) -> Response:
    lang = select_language(request)
    choices = {name: FIELD_CHOICES[name] for name in CHOICE_FIELDS}
    return render_page(
        "report.html",
        status,
        lang=lang,
        messages=MESSAGES[lang],
        choices=choices,
        values=values,
        errors=errors,
        form_id=secrets.token_urlsafe(12),
    )


class ReportForm:
    def __init__(self, store: Store) -> None:
        self.store = store
        self.rate_limiter = RateLimiter(MAX_REPORTS_PER_HOUR)
        # Hashes of (form id, report). A double click submits the same pair twice.
        self.stored_submissions: deque[int] = deque(maxlen=MAX_REPORTS_PER_DAY)

    async def show_form(self, request: Request) -> Response:
        return render_form(request, 200, {}, {})

    async def submit_form(self, request: Request) -> Response:
        """Every error response contains the form with the submitted values."""
        values = await read_form(request)
        # Another site could otherwise use its visitors' rate limits to send spam.
        if request.headers.get("sec-fetch-site") == "cross-site":
            return render_form(request, 403, values, {"form": "cross_site"})
        try:
            report = parse_report(values)
        except InvalidReportError as error:
            return render_form(request, 400, values, {"form": "invalid"} | error.errors)
        confirmation = RedirectResponse(f"/report/sent?lang={select_language(request)}", 303)
        form_id = request.query_params.get("form")
        submission = hash((form_id, report))
        if form_id and submission in self.stored_submissions:
            return confirmation
        client = get_client_network(request)
        if retry_seconds := self.rate_limiter.get_retry_seconds(client):
            response = render_form(request, 429, values, {"form": "too_many"})
            response.headers["Retry-After"] = str(retry_seconds)
            return response
        try:
            if not self.store.add_report(report, get_utc_date()):
                return render_form(request, 429, values, {"form": "day_full"})
        except sqlite3.Error as error:
            logger.error("Could not store a report: %s", error)
            return render_form(request, 503, values, {"form": "unavailable"})
        self.rate_limiter.record_request(client)
        self.stored_submissions.append(submission)
        return confirmation

    async def show_confirmation(self, request: Request) -> Response:
        lang = select_language(request)
        return render_page("sent.html", lang=lang, messages=MESSAGES[lang])
