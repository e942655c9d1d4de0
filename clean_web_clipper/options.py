"""The options of a clip, their defaults and their validation."""

import math
import os
from collections.abc import Sequence
from pathlib import Path
from typing import Literal, TypedDict
from urllib.parse import urlsplit

from clean_web_clipper.errors import OptionError

MODES = ("article", "page")
DEFAULT_TIMEOUT_SECONDS = 10


class ClipOptions(TypedDict, total=False):
    """The keyword arguments of every `clip_*` function. docs/command-line.md describes them."""

    mode: Literal["article", "page"]
    selector: str | None
    include: Sequence[str]
    exclude: Sequence[str]
    links: bool
    images: bool
    front_matter: bool
    template: str | os.PathLike[str] | None
    wait_for: str | None
    timeout: float
    force: bool
    explain: bool


DEFAULT_OPTIONS = ClipOptions(
    mode="article",
    selector=None,
    include=(),
    exclude=(),
    links=True,
    images=True,
    front_matter=True,
    template=None,
    wait_for=None,
    timeout=DEFAULT_TIMEOUT_SECONDS,
    force=False,
    explain=False,
)


def resolve_options(overrides: ClipOptions) -> ClipOptions:
    """Return `overrides` with the defaults added, and the template's text in place of its path.

    Only a browser can validate the selectors and the template.
    """
    if unknown_names := sorted(overrides.keys() - DEFAULT_OPTIONS.keys()):
        raise TypeError(f"unknown option {unknown_names[0]!r}")
    options = DEFAULT_OPTIONS | overrides
    if options["mode"] not in MODES:
        raise OptionError(f"mode must be 'article' or 'page', not {options['mode']!r}")
    if options["mode"] == "page" and options["selector"] is not None:
        raise OptionError("selector cannot be combined with mode 'page'")
    if not 0 < options["timeout"] < math.inf:
        raise OptionError(f"timeout must be a positive number, not {options['timeout']!r}")
    for name in ("include", "exclude"):
        selectors = options[name]
        options[name] = [selectors] if isinstance(selectors, str) else list(selectors)
    if options["template"] is not None:
        options["template"] = read_template(Path(options["template"]))
    return options


def read_template(path: Path) -> str:
    try:
        return path.read_text(encoding="utf-8")
    except OSError as error:
        raise OptionError(f"cannot read the template {path}: {error.strerror}") from error
    except UnicodeDecodeError as error:
        raise OptionError(f"the template {path} is not UTF-8") from error


def list_selectors(options: ClipOptions) -> list[str]:
    selectors = [options["selector"], options["wait_for"], *options["include"], *options["exclude"]]
    return [selector for selector in selectors if selector is not None]


def is_http_url(text: str) -> bool:
    try:
        parts = urlsplit(text)
        return parts.scheme in ("http", "https") and bool(parts.hostname) and parts.port != 0
    except ValueError:
        return False


def validate_base_url(base_url: str | None) -> None:
    if base_url is not None and not is_http_url(base_url):
        raise OptionError(f"the base URL must be an absolute http(s) URL, not {base_url!r}")
