"""Fills the report form from the URL fragment, which a browser never sends to a server."""

from typing import Any, cast

from browser.lang import RegExp, decodeURIComponent
from browser.ui import URLSearchParams, document, location

ESCAPED_NON_ASCII = RegExp(r"(?:%[89a-f][0-9a-f])+", "gi")
INVISIBLE = RegExp(r"[\p{C}\p{Z}]", "u")


def decode_visible(escapes: str) -> str:
    """The server encodes the characters again. Invisible ones could disguise the URL."""
    try:
        text = decodeURIComponent(escapes)
    except Exception:  # Not UTF-8.
        return escapes
    return escapes if INVISIBLE.test(text) else text


parameters = URLSearchParams(location.hash[1:])
for field in list(document.querySelectorAll("form [name]")):
    value = parameters.get(field.name)
    if value is not None:
        is_url = field.name == "url"
        field.value = (
            cast(Any, value).js_replace(ESCAPED_NON_ASCII, decode_visible) if is_url else value
        )
