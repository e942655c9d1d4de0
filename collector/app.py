"""The routes and the periodic deletion of expired rows."""

import asyncio
import logging
import sqlite3
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path

from starlette.applications import Starlette
from starlette.middleware import Middleware
from starlette.middleware.cors import CORSMiddleware
from starlette.requests import ClientDisconnect, Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Mount, Route
from starlette.staticfiles import StaticFiles

from collector.dashboard import Dashboard
from collector.events import InvalidEventError, parse_event
from collector.report_form import ReportForm
from collector.store import Store, get_utc_date

MAX_EVENT_BYTES = 2048
MAX_FORM_BYTES = 128 * 1024  # The longest report fits, with every character percent-encoded.
EXPIRY_INTERVAL_SECONDS = 3600

logger = logging.getLogger(__name__)


async def handle_database_error(request: Request, error: Exception) -> Response:
    logger.error("Database error: %s", error)
    return JSONResponse({"error": "the database is unavailable"}, 503)


async def handle_client_disconnect(request: Request, error: Exception) -> Response:
    return Response(status_code=400)


async def run_expiry_loop(store: Store) -> None:
    while True:
        try:
            store.delete_expired_rows(get_utc_date())
        except sqlite3.Error as error:
            logger.error("Could not delete expired rows: %s", error)
        await asyncio.sleep(EXPIRY_INTERVAL_SECONDS)


def create_app(database: sqlite3.Connection, path: Path, token: str) -> Starlette:
    store = Store(database)
    form = ReportForm(store)
    dashboard = Dashboard(path, token)

    async def handle_event(request: Request) -> Response:
        try:
            event = parse_event(await request.body())
        except InvalidEventError as error:
            return JSONResponse({"error": str(error)}, 400)
        store.count_event(event, get_utc_date())  # Committed before the 202 is sent.
        return JSONResponse({}, 202)

    @asynccontextmanager
    async def lifespan(app: Starlette) -> AsyncIterator[None]:
        expiry_task = asyncio.create_task(run_expiry_loop(store))
        yield
        expiry_task.cancel()
        database.close()

    return Starlette(
        routes=[
            Route(
                "/api/event",
                handle_event,
                methods=["POST", "OPTIONS"],
                middleware=[Middleware(CORSMiddleware, ["*"], allow_methods=["POST"])],
                max_body_size=MAX_EVENT_BYTES,
            ),
            Route("/report", form.show_form),
            Route("/report", form.submit_form, methods=["POST"]),
            Route("/report/sent", form.show_confirmation),
            Route("/", dashboard.show_page),
            Route("/", dashboard.sign_in, methods=["POST"]),
            Route("/sign-out", dashboard.sign_out, methods=["POST"]),
            Mount("/static", StaticFiles(directory=Path(__file__).with_name("static"))),
        ],
        exception_handlers={
            sqlite3.Error: handle_database_error,
            ClientDisconnect: handle_client_disconnect,
        },
        lifespan=lifespan,
        max_body_size=MAX_FORM_BYTES,
    )
