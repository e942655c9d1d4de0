"""The result of clipping one input."""

from dataclasses import dataclass
from typing import Literal

from clean_web_clipper.url_sanitizer import find_secrets, remove_parameters


@dataclass(frozen=True, kw_only=True, slots=True)
class ClipResult:
    """The fields up to `error` are those of the command's JSON output."""

    input: str
    status: Literal["ok", "no_article", "too_large", "error"]
    title: str = ""
    author: str = ""
    published: str = ""
    source: str = ""
    content: str = ""
    markdown: str = ""
    words: int = 0
    tokens: int = 0
    error: str | None = None
    explanation: str = ""
    file_name: str = ""  # The note's portable file name, without an extension.
    directory: str = ""  # The relative directory that the template gives the note.


def redact_url(url: str) -> str:
    """Return `url` without credentials, for results and messages."""
    return remove_parameters(url, find_secrets(url), False)
