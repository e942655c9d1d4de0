"""Parses triggers, and selects the template for a page."""

from collections.abc import Awaitable, Callable

from browser.lang import RegExp
from interop.lang import find_first, has_any, substitute
from templates.diagnostics import Diagnostic, create_diagnostic
from templates.model import Template
from text.urls import ENCODED_NON_ASCII, decode_percent

REGEX_TRIGGER = RegExp(r"^/(.+)/([imsu]*)$")
SCHEMA_TRIGGER = RegExp(r"^schema:(@[^\s=]+|[^\s=@][^\s=]*)(?:\s*=\s*(.*))?$")
SCHEME_AND_WWW = RegExp(r"^https?://(?:www\.)?|^www\.", "i")
ORIGIN = RegExp(r"^(?:\w+://)?[^/]*")

type Matcher = Callable[[list[str]], Awaitable[list[str]]]  # Returns the triggers that match.


def is_schema_trigger(trigger: str) -> bool:
    return trigger.startswith("schema:")


def is_regex_trigger(trigger: str) -> bool:
    return trigger.startswith("/")


def decode_non_ascii(url: str) -> str:
    """For matching only: unlike `make_url_readable`, it also decodes invisible characters."""
    return substitute(url, ENCODED_NON_ASCII, decode_percent)


def matches_regex(trigger: str, url: str) -> bool:
    """Raise an error if `trigger` is invalid. It may never return, so run it in a worker."""
    found = REGEX_TRIGGER.exec(trigger)
    pattern = RegExp("(" if found is None else found[1], "" if found is None else found[2])
    return pattern.test(url) or pattern.test(decode_non_ascii(url))


def matches_prefix(trigger: str, url: str) -> bool:
    """A prefix may be typed as the address bar shows it: decoded, and without its scheme."""
    prefix = decode_non_ascii(substitute(trigger, ORIGIN, lambda origin: origin.lower()))
    url = decode_non_ascii(url)
    if "://" in prefix:
        return url.startswith(prefix)
    return substitute(url, SCHEME_AND_WWW, "").startswith(substitute(prefix, SCHEME_AND_WWW, ""))


def get_trigger_error(trigger: str) -> str:
    """Return the code of the diagnostic with `trigger`, or ""."""
    if is_schema_trigger(trigger):
        return "" if SCHEMA_TRIGGER.test(trigger) else "schema_trigger"
    if not is_regex_trigger(trigger):
        return "prefix_trigger" if "*" in trigger or trigger.startswith("^") else ""
    try:
        matches_regex(trigger, "")
    except Exception:
        return "regex_trigger"
    return ""


def check_triggers(triggers: list[str]) -> list[Diagnostic]:
    return [
        create_diagnostic(
            "triggers", index + 1, get_trigger_error(triggers[index]), triggers[index]
        )
        for index in range(len(triggers))
        if get_trigger_error(triggers[index])
    ]


def list_triggers(templates: list[Template], is_included: Callable[[str], bool]) -> list[str]:
    return [item for template in templates for item in template["triggers"] if is_included(item)]


def find_triggered(templates: list[Template], matched: list[str]) -> Template | None:
    return find_first(
        templates, lambda template: has_any(template["triggers"], lambda item: item in matched)
    )


async def select_template(
    templates: list[Template], url: str, match_regexes: Matcher, match_schemas: Matcher
) -> Template:
    """URL triggers precede schema triggers. Without a match, the first template applies."""
    regexes = list_triggers(templates, is_regex_trigger)
    schemas = list_triggers(templates, is_schema_trigger)
    prefixes = list_triggers(templates, lambda item: item != "" and matches_prefix(item, url))
    matched = await match_regexes(regexes) if len(regexes) > 0 else []
    template = find_triggered(templates, [*prefixes, *matched])
    if template is None and len(schemas) > 0:
        template = find_triggered(templates, await match_schemas(schemas))
    return template or templates[0]
