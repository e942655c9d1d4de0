"""File and directory names that are valid on every OS, because vaults are synced across them."""

from typing import Any, cast

from browser.lang import RegExp, globalThis
from interop.lang import split_by_pattern, substitute

TextEncoder = globalThis.TextEncoder

MAX_BYTES = 180
MARKDOWN_EXTENSION = RegExp(r"\.md$", "i")
SEPARATORS = RegExp(r'[\\/:*?"<>|#^[\]%\s\x85]+', "g")
# A directory is the user's own, so the characters that only break Obsidian links are kept.
DIRECTORY_SEPARATORS = RegExp(r'[:*?"<>|\s\x85]+', "g")
INVISIBLE = RegExp(r"(?![\t-\r\x85])[\p{Cc}\p{Cf}\p{Cs}\p{NChar}]", "gu")
UNSAFE_EDGES = RegExp(r"^[. ~]+|(?<![. ~])[. ~]+$", "g")
WINDOWS_DEVICE = RegExp(r"^(?:con|prn|aux|nul|clock\$|(?:com|lpt)[\d¹²³])(?= *(?:\.|$))", "i")
SLASH = RegExp(r"[\\/]")
OUTSIDE_DIRECTORY = RegExp(r"^(?:[a-z]:|~)[\\/]|(?:^|[\\/])\s*\.\.\s*(?:[\\/]|$)", "i")


def choose_file_name(raw_name: str, domain: str) -> str:
    """Return the file name without the ".md" extension."""
    return sanitize_name(raw_name) or sanitize_name(domain) or "clip"


def join_safe_path(directory: str, name: str) -> str:
    safe_directory = sanitize_directory(directory)
    return f"{safe_directory}/{name}" if safe_directory else name


def sanitize_directory(directory: str, separators: RegExp = DIRECTORY_SEPARATORS) -> str:
    segments = [
        sanitize_name(segment, separators) for segment in split_by_pattern(directory, SLASH)
    ]
    return "/".join([segment for segment in segments if segment != ""])


def sanitize_name(raw_name: str, separators: RegExp = SEPARATORS) -> str:
    name = cast(Any, substitute(raw_name, INVISIBLE, "")).normalize("NFC")
    name = trim_name(truncate_name(trim_name(substitute(name, separators, " "))))
    return substitute(name, WINDOWS_DEVICE, "$&_")


def trim_name(name: str) -> str:
    return substitute(name, UNSAFE_EDGES, "")


def truncate_name(name: str) -> str:
    encoder = TextEncoder()
    prefix = ""
    for character in list(name):
        if len(encoder.encode(prefix + character)) > MAX_BYTES:
            word_end = (prefix + character).rfind(" ")
            return prefix[:word_end] if word_end > 0 else prefix
        prefix += character
    return prefix
