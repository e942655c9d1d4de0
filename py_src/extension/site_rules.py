"""Site rules: the selectors that Review remembers for a host, stored apart from the settings."""

from collections.abc import Callable
from typing import Any, TypedDict, cast

from browser.lang import Array, RegExp
from browser.ui import navigator
from browser.webext import chrome
from interop.lang import find_first, get_type_name, has_any
from text.urls import get_host

STORAGE_KEY = "site_rules"
HOST = RegExp(r"^(?:[a-z\d_.-]{1,253}|\[[a-f\d:.]+\])$")
MAX_SELECTOR_COUNT = 200
MAX_SELECTOR_LENGTH = 1_000


class SiteRule(TypedDict):
    host: str  # As `URL.hostname` gives it.
    include_selectors: list[str]
    exclude_selectors: list[str]


def create_empty_rule(host: str) -> SiteRule:
    return {"host": host, "include_selectors": [], "exclude_selectors": []}


def count_selectors(rule: SiteRule) -> int:
    return len(rule["include_selectors"]) + len(rule["exclude_selectors"])


def format_selector_lines(rule: SiteRule) -> list[str]:
    return [
        *[f"+ {selector}" for selector in rule["include_selectors"]],
        *[f"- {selector}" for selector in rule["exclude_selectors"]],
    ]


def is_selector_list(value: Any) -> bool:
    """CSS syntax is not checked, since a service worker has no parser. A clip skips bad syntax."""
    return (
        bool(Array.isArray(value))
        and len(value) <= MAX_SELECTOR_COUNT
        and not has_any(
            value,
            lambda item: (
                get_type_name(item) != "string" or not 0 < len(item) <= MAX_SELECTOR_LENGTH
            ),
        )
    )


def is_site_rule(value: Any) -> bool:
    return (
        value is not None
        and get_type_name(value["host"]) == "string"
        and HOST.test(value["host"])
        and is_selector_list(value["include_selectors"])
        and is_selector_list(value["exclude_selectors"])
    )


def validate_site_rules(value: Any) -> bool:
    """Return whether `value`, such as parsed JSON, is a list that `replace_site_rules` accepts."""
    return bool(Array.isArray(value)) and not has_any(value, lambda rule: not is_site_rule(rule))


async def load_site_rules() -> list[SiteRule]:
    """Return the stored rules, or none if the storage cannot be read."""
    return parse_site_rules(await chrome.storage.local.get(STORAGE_KEY).catch(lambda _: {}))


def parse_site_rules(stored: Any) -> list[SiteRule]:
    """Return the rules in `stored`, without the damaged ones."""
    rules = cast(list[SiteRule], stored[STORAGE_KEY] if Array.isArray(stored[STORAGE_KEY]) else [])
    return [rule for rule in rules if is_site_rule(rule)]


async def load_site_rule(url: str | None) -> SiteRule:
    """Return the rule for the host of `url`, which has no selectors if none is stored."""
    host = get_host(url or "")
    rules = await load_site_rules()
    return find_first(rules, lambda rule: rule["host"] == host) or create_empty_rule(host)


async def write_site_rules(rules: list[SiteRule]) -> bool:
    """The caller holds the lock STORAGE_KEY, since all rules share one key."""
    if not validate_site_rules(rules):
        return False
    records = [
        {
            "host": rule["host"],
            "include_selectors": rule["include_selectors"],
            "exclude_selectors": rule["exclude_selectors"],
        }
        for rule in rules
        if count_selectors(rule) > 0
    ]
    try:
        await chrome.storage.local.set({STORAGE_KEY: records})
    except Exception:
        return False
    return True


async def replace_site_rules(rules: list[SiteRule]) -> bool:
    """Return False, and store nothing, if `rules` is invalid or exceeds the storage quota."""
    return bool(await navigator.locks.request(STORAGE_KEY, lambda: write_site_rules(rules)))


async def save_site_rule(rule: SiteRule) -> bool:
    """Replace the rule for `rule["host"]`. A rule without selectors deletes it."""

    async def read_and_write() -> bool:
        try:
            rules = parse_site_rules(await chrome.storage.local.get(STORAGE_KEY))
        except Exception:  # A write would delete the rules of all other hosts.
            return False
        other_rules = [other for other in rules if other["host"] != rule["host"]]
        return await write_site_rules([*other_rules, rule])

    return bool(await navigator.locks.request(STORAGE_KEY, read_and_write))


def add_site_rules_listener(listener: Callable[[], object]) -> None:
    chrome.storage.local.onChanged.addListener(
        lambda changes: listener() if changes[STORAGE_KEY] else None
    )
