"""Render HTML responses and parse form bodies."""

from urllib.parse import parse_qsl

from jinja2 import Environment, PackageLoader, StrictUndefined
from starlette.requests import Request
from starlette.responses import HTMLResponse

from collector.urls import format_url

SECURITY_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; style-src 'self'; script-src 'self'; img-src 'self'; "
        "form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
    ),
    "Cache-Control": "no-store",
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
    "X-Robots-Tag": "noindex",
}


def format_percentage(part: int, total: int) -> str:
    if not total:
        return "–"
    return "<0.1%" if 0 < part / total < 0.001 else f"{part / total:.1%}"


templates = Environment(
    loader=PackageLoader("collector"),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)
templates.filters.update(
    format_number="{:,}".format, format_percentage=format_percentage, format_url=format_url
)


def render_page(template: str, status: int = 200, /, **context: object) -> HTMLResponse:
    return HTMLResponse(templates.get_template(template).render(context), status, SECURITY_HEADERS)


async def read_form(request: Request) -> dict[str, str]:
    return dict(parse_qsl((await request.body()).decode(errors="replace")))
