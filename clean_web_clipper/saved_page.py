"""A saved page, and the virtual URL at which the browser parses it."""

import posixpath
from collections.abc import Callable
from dataclasses import dataclass
from urllib.parse import urlsplit

# The depth of the directory lets a request show how many "../" it had.
VIRTUAL_HOST = "saved-page.invalid"
VIRTUAL_DIRECTORY = "/_/_/_/_/_/_/_/_/"
VIRTUAL_URL = f"http://{VIRTUAL_HOST}{VIRTUAL_DIRECTORY}"


@dataclass(frozen=True)
class SavedPage:
    html: str
    location: str | None = None  # The URL that an MHTML archive was saved from.
    file_url: str | None = None
    # Takes a request's URL and CDP resource type, and returns the saved body or None.
    read_resource: Callable[[str, str], bytes | None] | None = None
    resource_sources: str = ""  # The CSP sources for which `read_resource` can have a body.


def get_relative_reference(url: str) -> str | None:
    """Return the relative URL that resolved to `url` against VIRTUAL_URL, if there is one."""
    parts = urlsplit(url)
    if parts.hostname != VIRTUAL_HOST:
        return None
    is_root_relative = not parts.path.startswith("/_/")
    path = parts.path if is_root_relative else posixpath.relpath(parts.path, VIRTUAL_DIRECTORY)
    return f"{path}?{parts.query}" if parts.query else path
