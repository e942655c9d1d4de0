"""Parses and resolves the URLs that go into a note."""

from browser.lang import URL, RegExp, decodeURIComponent
from interop.lang import substitute

SAFE_SCHEMES = " https http mailto tel ftp file sms magnet tg irc ircs xmpp gemini doi "
PROFILE_URL = RegExp(
    r"/(?:a[uv]th?ors?|autoren|profiles?|users?|members?|people|staff|contributors|u|by)/"
    r"(?!(?:(?:log|sign)[_-]?(?:in|up|out)|regist(?:er|ration)|password)(?:[/?#.]|$))[^/]"
    r"|/[@~][^/]+/?$|(?:member|memberlist|profile)\.php|showuser=|user\?id=|action=profile"
    r"|t=usrinfo"
)
REDIRECT_PATH = RegExp(r"/(?:go|out|away|redirect)\b")
ENCODED_NON_ASCII = RegExp(r"(?:%[89a-f][0-9a-f])+", "gi")
# Letters only: decoded spaces, controls and direction marks could break or disguise a link.
LETTERS = RegExp(
    r"^[\xc0-\u05ff\u0620-\u06d3\u0900-\u0fff\u1e00-\u1fff\u3041-\u30ff\u4e00-\ud7a3]+$"
)
MAX_FILE_NAME_LENGTH = 200


def filter_unsafe_url(url: str) -> str:
    """Return "" if the absolute `url` has a scheme that runs code, such as `javascript:`."""
    return url if f" {url[: url.find(':')]} " in SAFE_SCHEMES else ""


def resolve_url(url: str, base_url: str) -> str:
    parsed = URL.parse(url, base_url) if url.strip() else None
    return "" if parsed is None else filter_unsafe_url(parsed.href)


def remove_fragment(url: str) -> str:
    return url.split("#")[0]


def remove_query(url: str) -> str:
    return remove_fragment(url).split("?")[0]


def is_profile_url(url: str) -> bool:
    return PROFILE_URL.test(url)


def is_redirect_url(url: str) -> bool:
    return REDIRECT_PATH.test(url)


def get_host(url: str) -> str:
    parsed = URL.parse(url)
    return "" if parsed is None else parsed.hostname


def get_file_name(url: str) -> str:
    return decode_percent(remove_query(url).split("/")[-1])[:MAX_FILE_NAME_LENGTH]


def decode_percent(text: str) -> str:
    try:
        return decodeURIComponent(text)
    except Exception:  # A stray percent sign, or bytes that are not UTF-8.
        return text


def decode_letters(encoded: str) -> str:
    decoded = decode_percent(encoded)
    return decoded if LETTERS.test(decoded) else encoded


def make_url_readable(url: str) -> str:
    """Decode non-ASCII letters. A browser encodes them back to the same bytes."""
    return substitute(url, ENCODED_NON_ASCII, decode_letters) if "%" in url else url
