"""Starts Review in a tab, and stores the site rule that it returns."""

from typing import TypedDict

from browser.lang import globalThis
from browser.tasks import Promise
from browser.ui import document
from browser.webext import Tab
from extension.injection import call_in_page, inject_script
from extension.site_rules import SiteRule, load_site_rule, save_site_rule
from text.urls import get_host


class ReviewRequest(TypedDict):
    trigger: str
    site_rule: SiteRule
    can_remember: bool


def start_review_in_page(request: ReviewRequest) -> object:
    if document.contentType == "application/pdf":
        return "pdf"
    return globalThis.CleanWebClipperReview(request)


async def start_review(tab: Tab, trigger: str) -> str:
    """Return "" once Review is running, or an error code."""
    site_rule, engine_error, review_error = await Promise.all(
        [
            load_site_rule(tab.url),
            inject_script(tab, "clean-web-clipper.js"),
            inject_script(tab, "review.js"),
        ]
    )
    request: ReviewRequest = {
        "trigger": trigger,
        "site_rule": site_rule,
        "can_remember": not tab.incognito and site_rule["host"] != "",
    }
    error_code: str | None = (
        engine_error or review_error or await call_in_page(tab, start_review_in_page, request)
    )
    return "error" if error_code is None else error_code


async def remember_site_rule(tab: Tab, rule: SiteRule | None) -> str:
    """Return the `site_rule_state` to report: "saved", "not_saved", or "" if `rule` is None."""
    if rule is None:
        return ""
    is_allowed = not tab.incognito and rule["host"] == get_host(tab.url or "")
    return "saved" if is_allowed and await save_site_rule(rule) else "not_saved"
