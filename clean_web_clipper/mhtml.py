"""Unpack an MHTML archive."""

import email
import quopri
import re
from email.message import Message
from html import escape
from urllib.parse import quote, urljoin

from clean_web_clipper.decoding import decode_html, decode_text
from clean_web_clipper.errors import InputError
from clean_web_clipper.options import is_http_url
from clean_web_clipper.saved_page import SavedPage, get_relative_reference

MHTML_HEADER = re.compile(
    rb"(?:[\w-]+:.*\n(?:[ \t].*\n)*){0,30}?content-type:\s*multipart/related", re.IGNORECASE
)
MAX_HEADER_BYTES = 8192


def is_mhtml(data: bytes) -> bool:
    return bool(MHTML_HEADER.match(b"\n".join(data[:MAX_HEADER_BYTES].lstrip().splitlines())))


def get_part_location(part: Message) -> str:
    return "".join(str(part.get("Content-Location", "")).split())


def read_part(part: Message) -> bytes:
    if str(part.get("Content-Transfer-Encoding")).strip().lower() == "quoted-printable":
        # `email` misreads a soft line break that ends in CR or has spaces after it.
        lines = str(part.get_payload()).encode(errors="replace").splitlines()
        return quopri.decodestring(b"\n".join(line.rstrip(b" \t") for line in lines))
    payload = part.get_payload(decode=True)
    return payload if isinstance(payload, bytes) else b""


def parse_mhtml(data: bytes, file_url: str | None) -> SavedPage:
    archive = email.message_from_bytes(data.lstrip())
    parts = [part for part in archive.walk() if not part.is_multipart()]
    root = next((part for part in parts if "html" in part.get_content_subtype()), None)
    if root is None:
        raise InputError("The MHTML archive contains no HTML part.")
    if root is parts[-1] and archive.defects:
        raise InputError("The MHTML archive is truncated.")
    location = get_part_location(root)
    parts_by_url = {get_part_location(part): part for part in parts if part is not root}
    parts_by_id = {str(part.get("Content-ID", "")).strip("<>"): part for part in parts}

    def replace_content_id(match: re.Match[str]) -> str:
        """The browser cannot request `cid:` URLs, which Chrome uses for styles and frames."""
        part = parts_by_id.get(match[1]) or parts_by_url.get(f"cid:{match[1]}")
        if part is None:
            return match[0]
        url = get_part_location(part)
        if not is_http_url(url):
            url = urljoin(location, f"/{quote(match[1])}")
            parts_by_url[url] = part
        # Without its origin, a frame of the same site stays readable from VIRTUAL_URL.
        origin = urljoin(location, "/")
        return f'="{escape("/" + url.removeprefix(origin) if url.startswith(origin) else url)}"'

    def convert_markup(html: str) -> str:
        html = re.sub(r'="cid:([^"<>]+)"', replace_content_id, html)
        return html.replace("<template shadowmode=", "<template shadowrootmode=")

    def read_resource(url: str, resource_type: str) -> bytes | None:
        part = parts_by_url.get(urljoin(location, get_relative_reference(url) or url))
        if part is None:
            return None
        if resource_type == "Document":
            return convert_markup(decode_text(read_part(part)) or "").encode()
        return read_part(part)

    html = convert_markup(decode_html(read_part(root)))
    return SavedPage(html, location, file_url, read_resource, "*")
