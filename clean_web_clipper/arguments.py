"""The command's arguments."""

import argparse
from collections.abc import Sequence
from pathlib import Path
from typing import Any, cast

from clean_web_clipper.errors import OptionError
from clean_web_clipper.options import (
    DEFAULT_OPTIONS,
    DEFAULT_TIMEOUT_SECONDS,
    MODES,
    ClipOptions,
    resolve_options,
    validate_base_url,
)

PROGRAM_NAME = "clean-web-clipper"
STDIN_NAME = "-"


class VersionAction(argparse.Action):
    def __call__(self, parser: argparse.ArgumentParser, *_: Any, **__: Any) -> None:
        from importlib.metadata import distributions  # Slow to import.

        versions = [package.version for package in distributions(name=PROGRAM_NAME)]
        print(PROGRAM_NAME, versions[0] if versions else "(not installed)")
        parser.exit()


def create_parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog=PROGRAM_NAME,
        usage="%(prog)s [options] INPUT [INPUT ...]",
        description="Convert the article of each web page to Markdown.",
        epilog="Exit status: 0 all inputs clipped; 1 an input failed; 2 invalid arguments;"
        " 3 no failure, but a page had no article or was too large.",
        allow_abbrev=False,
    )
    add = parser.add_argument
    add("inputs", nargs="+", metavar="INPUT", help="a URL, an HTML or MHTML file, or - for stdin")
    add("--version", action=VersionAction, nargs=0, help="print the version and exit")

    add = parser.add_argument_group("output").add_argument
    add("--format", choices=("markdown", "json"), default="markdown", help="json: one per line")
    add("--output-directory", type=Path, metavar="DIRECTORY", help="write one file per note")
    add("--template", metavar="FILE", help="a template in Obsidian Web Clipper's JSON format")
    add("--no-links", dest="links", action="store_false", help="keep only the text of links")
    add("--no-images", dest="images", action="store_false", help="keep only image captions")
    add("--no-front-matter", dest="front_matter", action="store_false", help="omit the YAML block")
    add("--explain", action="store_true", help="list the kept and excluded blocks, with reasons")

    add = parser.add_argument_group("content").add_argument
    add("--mode", choices=MODES, default="article", help="page: all visible content")
    add("--selector", metavar="CSS", help="clip the matching elements instead of the article")
    add("--include", metavar="CSS", action="append", default=[], help="keep these; repeatable")
    add("--exclude", metavar="CSS", action="append", default=[], help="omit these; repeatable")
    add("--force", action="store_true", help="clip a page even if it has no article")

    add = parser.add_argument_group("loading").add_argument
    add("--base-url", metavar="URL", help="the original URL of a file or of stdin")
    add("--wait-for", metavar="CSS", help="wait until an element matches")
    add(
        "--timeout",
        type=float,
        default=DEFAULT_TIMEOUT_SECONDS,
        metavar="SECONDS",
        help="the longest wait for each page (default: %(default)s)",
    )
    return parser


def is_url_argument(argument: str) -> bool:
    return argument.lower().startswith(("http://", "https://"))


def parse_arguments(argv: Sequence[str] | None) -> tuple[argparse.Namespace, ClipOptions]:
    """Exit with status 2 if `argv` is invalid."""
    parser = create_parser()
    arguments = parser.parse_intermixed_args(argv)
    if arguments.inputs.count(STDIN_NAME) > 1:
        parser.error("standard input (-) can be read only once")
    if arguments.base_url and all(map(is_url_argument, arguments.inputs)):
        parser.error("--base-url applies only to files and standard input")
    overrides = {name: getattr(arguments, name) for name in DEFAULT_OPTIONS}
    try:
        validate_base_url(arguments.base_url)
        return arguments, resolve_options(cast(ClipOptions, overrides))
    except OptionError as error:
        parser.error(str(error))
