"""Validate the fields of a page report."""

import re
from collections.abc import Mapping
from dataclasses import dataclass

from collector.events import FIELD_CHOICES, VERSION_PATTERN
from collector.urls import normalize_url

MAX_URL_LENGTH = 4000
MAX_COMMENT_LENGTH = 2000
MAX_SELECTORS_LENGTH = 2000
CHOICE_FIELDS = ("browser", "mode", "result")
CONTROL_CHARACTERS = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")  # With CR; not tab or LF.


@dataclass(frozen=True)
class Report:
    url: str
    version: str
    browser: str
    mode: str
    result: str
    comment: str
    selectors: str = ""  # One on each line, after "+" to keep or "-" to exclude.


class InvalidReportError(ValueError):
    def __init__(self, errors: dict[str, str]) -> None:
        super().__init__(errors)
        self.errors = errors  # Field name to message key.


def parse_report(form: Mapping[str, str]) -> Report:
    """Return the validated report or raise InvalidReportError. Only `url` is required."""

    def read_field(name: str) -> str:
        return CONTROL_CHARACTERS.sub("", form.get(name, "")).strip()

    errors = {}
    url = read_field("url")
    if len(url) <= MAX_URL_LENGTH:
        try:
            url = normalize_url(url)
        except ValueError:
            errors["url"] = "bad_url"
    if len(url) > MAX_URL_LENGTH:  # Escaping can lengthen it.
        errors["url"] = "long_url"
    comment = read_field("comment")
    if len(comment) > MAX_COMMENT_LENGTH:
        errors["comment"] = "long_comment"
    selectors = read_field("selectors")
    if len(selectors) > MAX_SELECTORS_LENGTH:
        errors["selectors"] = "long_selectors"
    version = read_field("version").lower().removeprefix("v")
    if version and not VERSION_PATTERN.fullmatch(version):
        errors["version"] = "bad_version"
    choices = {name: read_field(name).lower() for name in CHOICE_FIELDS}
    for name, value in choices.items():
        if value and value not in FIELD_CHOICES[name]:
            errors[name] = "bad_choice"
    if errors:
        raise InvalidReportError(errors)
    return Report(url=url, version=version, comment=comment, selectors=selectors, **choices)
