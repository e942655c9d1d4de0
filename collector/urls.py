"""Normalize a reported URL to one form per page, without credentials."""

import re
from ipaddress import IPv6Address
from urllib.parse import quote, unquote, urlsplit, urlunsplit

from py_src.text.url_sanitizer import sanitize_url

DEFAULT_PORTS = {"http": 80, "https": 443}
HOST_WITHOUT_SCHEME = re.compile(r"[\w-]+(\.[\w-]+)+(:\d+)?([/?#]|$)")
HOST = re.compile(r"[a-z0-9_.-]+")
ESCAPE = re.compile(r"%[0-9a-fA-F]{2}")
ESCAPED_NON_ASCII = re.compile(r"(%[89A-F][0-9A-F])+")


def normalize_url(text: str) -> str:
    """Return the URL to store, or raise ValueError if `text` is not an http(s) URL."""
    if HOST_WITHOUT_SCHEME.match(text):
        text = f"https://{text}"
    parts = urlsplit(text)
    # A browser ends the host at a backslash, where urlsplit does not.
    if parts.scheme not in DEFAULT_PORTS or not parts.hostname or "\\" in parts.netloc:
        raise ValueError("not an http(s) URL")
    host = encode_host(parts.hostname)
    if parts.port not in (None, DEFAULT_PORTS[parts.scheme]):
        host += f":{parts.port}"
    # Only `#/…` and `#!…` select a page. Other fragments are anchors or decryption keys.
    route = parts.fragment if parts.fragment.startswith(("/", "!")) else ""
    url = urlunsplit((parts.scheme, host, parts.path or "/", parts.query, route))
    url = sanitize_url(url, True)
    return ESCAPE.sub(lambda match: match[0].upper(), quote(url, safe="%!#$&'()*+,/:;=?@[]"))


def encode_host(name: str) -> str:
    if ":" in name:
        return f"[{IPv6Address(name)}]"
    host = name.encode("idna").decode()
    if not HOST.fullmatch(host):
        raise ValueError("not a host name")
    return host


def format_url(url: str) -> str:
    """Decode non-ASCII escapes, except invisible characters, which could disguise the URL."""

    def decode(match: re.Match[str]) -> str:
        text = unquote(match[0])
        return text if text.isprintable() and "\ufffd" not in text else match[0]

    return ESCAPED_NON_ASCII.sub(decode, url)
