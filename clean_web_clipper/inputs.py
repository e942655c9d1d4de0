"""Read a saved page from a file or from memory."""

from codecs import BOM_UTF8
from pathlib import Path
from typing import BinaryIO
from urllib.parse import unquote

from clean_web_clipper.decoding import decode_html, decode_text
from clean_web_clipper.errors import InputError
from clean_web_clipper.mhtml import is_mhtml, parse_mhtml
from clean_web_clipper.saved_page import VIRTUAL_HOST, SavedPage, get_relative_reference

MAX_INPUT_BYTES = 50_000_000


def read_stream(stream: BinaryIO) -> bytes:
    """One byte past the limit is enough for `parse_saved_page` to reject the input."""
    return stream.read(MAX_INPUT_BYTES + 1)


def read_saved_file(path: Path) -> SavedPage:
    try:
        with path.open("rb") as file:
            data = read_stream(file)
    except (OSError, ValueError) as error:
        cause = getattr(error, "strerror", error)
        raise InputError(f"Cannot read the file: {cause}.") from error
    return parse_saved_page(data, path.absolute())


def parse_saved_page(data: bytes | str, path: Path | None = None) -> SavedPage:
    if len(data) > MAX_INPUT_BYTES:
        raise InputError(f"The input is over {MAX_INPUT_BYTES // 10**6} MB.", "too_large")
    file_url = path.resolve().as_uri() if path and path.is_file() else None
    if isinstance(data, bytes) and not is_mhtml(data):  # An archive can have binary parts.
        data = decode_text(data) or data
    content = data if isinstance(data, bytes) else data.encode(errors="replace")
    if is_mhtml(content := content.removeprefix(BOM_UTF8)):
        return parse_mhtml(content, file_url)
    html = decode_html(data)
    if not (path and file_url):
        return SavedPage(html)
    return SavedPage(
        html,
        file_url=file_url,
        read_resource=lambda url, resource_type: read_sibling(path.parent, url, resource_type),
        resource_sources=f"{VIRTUAL_HOST}/_/",  # Excludes root-relative paths.
    )


def read_sibling(directory: Path, url: str, resource_type: str) -> bytes | None:
    reference = unquote((get_relative_reference(url) or "").partition("?")[0])
    path = (directory / reference).resolve()
    # A frame's text enters the note, so a page may frame only HTML in a subdirectory of its own.
    is_saved_frame = directory.resolve() in path.parents[1:] and path.suffix in (".html", ".htm")
    if (resource_type == "Document" and not is_saved_frame) or not path.is_file():
        return None
    with path.open("rb") as file:
        return read_stream(file)
