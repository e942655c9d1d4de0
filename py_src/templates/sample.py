"""Checks a template by rendering it for a sample page, which has no element and no metadata."""

from collections.abc import Awaitable, Callable
from typing import cast

from api import ClipResult
from browser.lang import JSON, globalThis
from templates.model import Template
from templates.page.metadata import read_selector
from templates.render_request import (
    PageResponse,
    RenderRequest,
    RenderResult,
    create_render_request,
    run_render_request,
)
from templates.triggers import check_triggers

SAMPLE_URL = "https://example.com/blog/post"


async def render_sample(
    template: Template,
    get_message: Callable[[str], str],
    render: Callable[[RenderRequest], Awaitable[RenderResult]],
) -> RenderResult:
    content = get_message("sample_content")
    clip = {
        "title": get_message("sample_title"),
        "source": SAMPLE_URL,
        "author": get_message("sample_author"),
        "published": "2026-03-14",
        "content": content,
        "words": len(content.split(" ")),
    }
    render_request = create_render_request(template, cast(ClipResult, clip), True)
    render_request["variables"]["selection"] = content
    result = await run_render_request(render_request, render, resolve_sample_requests)
    result["errors"] = [*result["errors"], *check_triggers(template["triggers"])]
    return result


async def resolve_sample_requests(requests: list[str]) -> list[PageResponse]:
    return [resolve_sample_request(request) for request in requests]


def resolve_sample_request(request: str) -> PageResponse:
    request_type, text, _ = JSON.parse(request)
    if request_type == "fragment_link":
        return {"value": [SAMPLE_URL for _ in JSON.parse(text)]}
    if request_type != "variable":
        return {"value": JSON.parse(text)}
    if text.startswith("selector"):
        document = globalThis.document.implementation.createHTMLDocument("")
        if read_selector(document, text[text.find(":") + 1 :], False) is None:
            return {"diagnostic": ["selector", text]}
    return {"value": ""}
