"""Localised messages from _locales/, with the plural forms that chrome.i18n lacks."""

from browser.lang import Intl
from browser.webext import chrome

NumberFormat = Intl.NumberFormat
PluralRules = Intl.PluralRules


def get_message(key: str) -> str:
    return format_message(key, [])


def format_message(key: str, values: list[str]) -> str:
    return chrome.i18n.getMessage(key, values)


def get_language() -> str:
    """Return the language of the messages: English if the browser's locale has no translation."""
    return get_message("language")


def format_count(noun: str, count: int) -> str:
    form = PluralRules(get_language()).select(count)
    return format_message(f"{noun}_{form}", [NumberFormat(get_language()).format(count)])


def join_status_parts(parts: list[str]) -> str:
    return " · ".join([part for part in parts if part != ""])
