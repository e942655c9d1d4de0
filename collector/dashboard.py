"""The dashboard and its authentication: a bearer token, or a form that sets a cookie."""

import secrets
import sqlite3
import time
from contextlib import closing
from pathlib import Path

from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import RedirectResponse, Response

from collector.chart import compute_chart
from collector.rate_limit import RateLimiter, get_client_network
from collector.rendering import read_form, render_page
from collector.reported_pages import list_reported_pages
from collector.store import REPORT_RETENTION_DAYS, get_utc_date
from collector.summary import compute_summary

SESSION_COOKIE = "session"
SESSION_SECONDS = 7 * 24 * 3600
MAX_FAILED_LOGINS_PER_HOUR = 20
PERIODS = ("7", "30", "90", "365")
DEFAULT_PERIOD = "30"


def render_sign_in_page(error_message: str = "") -> Response:
    response = render_page("sign_in.html", 401, error_message=error_message)
    response.headers["WWW-Authenticate"] = "Bearer"
    return response


class Dashboard:
    def __init__(self, path: Path, token: str) -> None:
        self.path = path
        self.token = token
        self.login_limiter = RateLimiter(MAX_FAILED_LOGINS_PER_HOUR)
        self.session_expiry_times: dict[str, float] = {}

    async def show_page(self, request: Request) -> Response:
        if self.session_expiry_times.get(request.cookies.get(SESSION_COOKIE, ""), 0) < time.time():
            scheme, _, token = request.headers.get("authorization", "").partition(" ")
            if scheme.lower() != "bearer":
                return render_sign_in_page()
            if error_response := self._check_token(request, token):
                return error_response
        period = request.query_params.get("days", "")
        page_number = request.query_params.get("page", "")
        # In a thread with its own connection, so that events never wait for a long query.
        return await run_in_threadpool(
            self._render_dashboard,
            int(period if period in PERIODS else DEFAULT_PERIOD),
            int(page_number[:9]) if page_number.isdecimal() else 1,
        )

    async def sign_in(self, request: Request) -> Response:
        if error_response := self._check_token(
            request, (await read_form(request)).get("token", "")
        ):
            return error_response
        now = time.time()
        session = secrets.token_urlsafe(32)
        self.session_expiry_times = {
            key: expiry for key, expiry in self.session_expiry_times.items() if expiry > now
        }
        self.session_expiry_times[session] = now + SESSION_SECONDS
        response = RedirectResponse("/", 303)
        is_https = request.scope["scheme"] == "https"
        response.set_cookie(
            SESSION_COOKIE, session, SESSION_SECONDS, secure=is_https, httponly=True
        )
        return response

    async def sign_out(self, request: Request) -> Response:
        response = RedirectResponse("/", 303)
        if self.session_expiry_times.pop(request.cookies.get(SESSION_COOKIE, ""), None):
            response.delete_cookie(SESSION_COOKIE)
        return response

    def _check_token(self, request: Request, token: str) -> Response | None:
        client = get_client_network(request)
        if retry_seconds := self.login_limiter.get_retry_seconds(client):
            response = render_page(
                "sign_in.html", 429, error_message="Too many tries. Wait up to an hour."
            )
            response.headers["Retry-After"] = str(retry_seconds)
            return response
        if secrets.compare_digest(token.strip().encode(), self.token.encode()):
            return None
        self.login_limiter.record_request(client)
        return render_sign_in_page("That is not the token.")

    def _render_dashboard(self, days: int, page_number: int) -> Response:
        with closing(sqlite3.connect(self.path)) as database:
            database.execute("BEGIN")  # One snapshot, so that the metrics are consistent.
            summary = compute_summary(database, get_utc_date(), days)
            listing = list_reported_pages(database, page_number)
        return render_page(
            "dashboard.html",
            summary=summary,
            chart=compute_chart(summary.by_day),
            listing=listing,
            days=days,
            periods=PERIODS,
            report_days=REPORT_RETENTION_DAYS,
        )
