"""The injected script that reads the variables which a template asks of the page."""

from typing import Any

from browser.lang import globalThis
from templates.page.reader import PageReader


def resolve_requests(options: Any, requests: list[str]) -> object:
    reader = PageReader(globalThis.document, options)
    responses = [reader.resolve_request(request) for request in requests]
    return {"responses": responses, "needs_math": reader.needs_math}


globalThis.CleanWebClipperReader = resolve_requests
