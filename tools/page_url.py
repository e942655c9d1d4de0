"""Convert the value of the make variable URL to a URL that a browser opens."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from urllib.request import url2pathname

from tools.browsers.server import serve_pages

SAMPLE_DIRECTORY = Path(__file__).parent / "sample"
LOOPBACK_PATTERN = re.compile(r"(localhost|127\.0\.0\.1)(:\d+)?([/?#]|$)")
HOST_PATTERN = re.compile(
    r"([\w-]+\.)+(?!(x?html?|mht(ml)?|txt|pdf)\b)[^\W\d]{2,}(:\d+)?([/?#]|$)", re.I
)


def resolve_page_url(argument: str) -> str:
    if re.match(r"https?://", argument, re.I):
        return argument
    is_file_url = argument.lower().startswith("file:")
    path = Path(
        url2pathname(argument, require_scheme=True) if is_file_url else argument
    ).expanduser()
    if path.is_file():
        return path.resolve().as_uri()
    if path.is_dir():
        raise SystemExit(f"{path} is a directory. Pass a file in it.")
    if LOOPBACK_PATTERN.match(argument):
        return f"http://{argument}"
    if HOST_PATTERN.match(argument):
        return f"https://{argument}"
    raise SystemExit(f"No such file: {argument}. URL= takes a file or an http(s) URL.")


@contextmanager
def open_page_url(argument: str) -> Iterator[str]:
    """Yield the URL for `argument`, or serve the sample page if `argument` is blank."""
    if argument.strip():
        yield resolve_page_url(argument.strip())
        return
    with serve_pages() as server:
        server.add_directory(SAMPLE_DIRECTORY)
        yield f"{server.origin}/index.html"
