"""Decode a saved page, whose <meta charset> is often missing or stale."""

import re

from charset_normalizer import from_bytes
from charset_normalizer.utils import any_specified_encoding

from clean_web_clipper.errors import InputError

HTML_TAG = re.compile(r"<[a-z][a-z0-9-]*[\s/>]", re.IGNORECASE)
UNICODE_ENCODINGS = "utf_8 utf_16 utf_16_le utf_16_be utf_32".split()
LEGACY_ENCODINGS = """cp1252 cp1251 koi8_r koi8_u cp866 iso8859_5 cp1250 iso8859_2 iso8859_15 cp1253
iso8859_7 cp1254 cp1255 cp1256 cp1257 cp1258 cp874 gb18030 big5 cp932 euc_jp cp949""".split()
SAMPLE_BYTES = 1_000_000  # The default sample is so small that it often holds only markup.
MAX_INVALID_UTF8_RATIO = 0.2  # Of the non-ASCII characters. A cut excerpt leaves a few.


def decode_text(data: bytes) -> str | None:
    """Return None for binary `data`."""
    # charset-normalizer takes about one valid UTF-8 page in 200 for a legacy encoding.
    text = data.decode("utf-8-sig", "replace")
    invalid_count = text.count("\ufffd") - data.count("\ufffd".encode())
    non_ascii_count = len(text) - len(text.encode("ascii", "ignore"))
    if invalid_count <= MAX_INVALID_UTF8_RATIO * non_ascii_count and "\0" not in text[:1024]:
        return text
    # On the web, the label ISO-8859-1 means windows-1252.
    legacy = ["cp1252"] if any_specified_encoding(data) == "latin_1" else LEGACY_ENCODINGS
    encodings = UNICODE_ENCODINGS + legacy
    match = from_bytes(data, steps=1, chunk_size=SAMPLE_BYTES, cp_isolation=encodings).best()
    return None if match is None else str(match)


def decode_html(data: bytes | str) -> str:
    html = decode_text(data) if isinstance(data, bytes) else data.removeprefix("\ufeff")
    if html is None or html.startswith("%PDF-"):
        raise InputError("The input is binary data, not HTML or MHTML.")
    if not html or html.isspace():
        raise InputError("The input is empty.")
    if not HTML_TAG.search(html):
        raise InputError("The input contains no HTML tags.")
    return html
