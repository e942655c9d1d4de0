"""What the renderer is given and what it returns. Both are JSON, since they cross processes."""

from collections.abc import Awaitable, Callable
from typing import Any, TypedDict

from api import ClipResult
from markdown.template import get_domain
from templates.diagnostics import Diagnostic, create_diagnostic
from templates.model import Template

MAX_ROUNDS = 30
BASE_TIMEOUT_MS = 2_000
CHARACTERS_PER_MS = 500


class PageResponse(TypedDict, total=False):
    value: Any
    diagnostic: list[str]  # A diagnostic's code and values, instead of `value`.


class RenderRequest(TypedDict):
    template: Template
    variables: dict[str, Any]  # Any other variable is requested from the page.
    has_front_matter: bool
    responses: list[tuple[str, PageResponse]]  # By request.


class RenderResult(TypedDict):
    note: str
    name: str  # A file name without ".md".
    path: str  # A relative directory, or "".
    uses_content: bool
    errors: list[Diagnostic]
    warnings: list[Diagnostic]
    requests: list[str]  # If any, the result is incomplete. Each is a JSON [type, input, option].


def create_render_request(
    template: Template, clip: ClipResult, has_front_matter: bool
) -> RenderRequest:
    variables = {
        "title": clip["title"],
        "author": clip["author"],
        "published": clip["published"],
        "source": clip["source"],
        "url": clip["source"],
        "domain": get_domain(clip["source"]),
        "words": clip["words"],
        "content": clip["content"],
    }
    return {
        "template": template,
        "variables": variables,
        "has_front_matter": has_front_matter,
        "responses": [],
    }


def get_timeout_ms(serialized_request: str) -> int:
    return BASE_TIMEOUT_MS + len(serialized_request) // CHARACTERS_PER_MS


def create_result(errors: list[Diagnostic]) -> RenderResult:
    return {
        "note": "",
        "name": "",
        "path": "",
        "uses_content": False,
        "errors": errors,
        "warnings": [],
        "requests": [],
    }


async def run_render_request(
    render_request: RenderRequest,
    render: Callable[[RenderRequest], Awaitable[RenderResult]],
    resolve_requests: Callable[[list[str]], Awaitable[list[PageResponse]]],
) -> RenderResult:
    """Render until every page request is resolved. The renderer itself has no DOM."""
    for _ in range(MAX_ROUNDS):
        result = await render(render_request)
        requests = result["requests"]
        if len(requests) == 0:
            return result
        responses = await resolve_requests(requests)
        for index in range(len(requests)):
            render_request["responses"].append((requests[index], responses[index]))
    return create_result([create_diagnostic("template", 0, "limit")])
