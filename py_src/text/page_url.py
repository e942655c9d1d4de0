"""Compares page URLs."""

from browser.lang import RegExp
from interop.lang import substitute
from text.url_sanitizer import sanitize_url

ANCHOR = RegExp(r"#[^/=!]*$")  # Other fragments are routes of single-page applications.


def get_page_key(url: str | None) -> str:
    """Return a value that is equal for the URLs of one page, or "" for an unknown `url`."""
    return substitute(sanitize_url(url or ""), ANCHOR, "")
