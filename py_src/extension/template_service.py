"""Selects and renders templates: knap runs in a worker, and its variables are read in the tab."""

from typing import Any, cast

from browser.lang import JSON, Error, globalThis
from browser.webext import Tab
from extension.export.offscreen_tasks import dispatch_offscreen_task
from extension.i18n import format_message, get_message
from extension.injection import call_in_page, inject_script
from extension.workers import run_in_worker
from templates.diagnostics import Diagnostic, create_diagnostic, format_diagnostic
from templates.model import QUOTATION_TEMPLATE, Template
from templates.render_request import PageResponse, RenderRequest, RenderResult, create_result
from templates.triggers import select_template


def get_template_name(template: Template) -> str:
    is_quotation = template["id"] == QUOTATION_TEMPLATE["id"]
    return template["name"] or get_message(
        "template_quotation" if is_quotation else "template_default"
    )


def list_template_options(templates: list[Template]) -> list[tuple[str, str]]:
    return [(template["id"], get_template_name(template)) for template in templates]


def describe_diagnostic(diagnostic: Diagnostic) -> str:
    return format_diagnostic(diagnostic, format_message)


async def call_worker(script: str, request: object) -> Any:
    """Return None on a timeout, and raise an error on any other failure."""
    text = JSON.stringify(request)
    response = await (
        dispatch_offscreen_task({"type": "worker", "script": script, "request": text})
        if globalThis.Worker is None  # Chrome's service worker cannot start one.
        else run_in_worker(script, text)
    )
    if response is None:
        raise Error(f"The worker {script} failed.")
    return response["value"]


async def render_in_worker(render_request: RenderRequest) -> RenderResult:
    result: RenderResult | None = await call_worker("template_worker.js", render_request)
    return result or create_result([create_diagnostic("template", 0, "timeout")])


def read_in_page(requests: list[str]) -> object:
    return globalThis.CleanWebClipperReader(globalThis.CleanWebClipperOptions or {}, requests)


async def query_page(tab: Tab, requests: list[str]) -> list[PageResponse]:
    """Raise an error if the page cannot be read."""
    await inject_script(tab, "page_reader.js")
    result = await call_in_page(tab, read_in_page, requests)
    if result is not None and result["needs_math"]:
        await inject_script(tab, "mathml.js")
        result = await call_in_page(tab, read_in_page, requests)
    if result is None:
        raise Error("page_reader.js returned no result for the template's requests.")
    return cast(list[PageResponse], result["responses"])


async def select_tab_template(tab: Tab, templates: list[Template]) -> Template | None:
    """Return None if a regular expression timed out."""
    url, is_timeout = tab.url or "", False

    async def match_regexes(triggers: list[str]) -> list[str]:
        nonlocal is_timeout
        request = {"triggers": triggers, "url": url}
        matched: list[str] | None = await call_worker("trigger_worker.js", request)
        is_timeout = matched is None
        return matched or []

    async def match_schemas(triggers: list[str]) -> list[str]:
        requests = [JSON.stringify(["trigger", trigger, ""]) for trigger in triggers]
        responses = await query_page(tab, requests)
        return [triggers[index] for index in range(len(triggers)) if responses[index]["value"]]

    template = await select_template(templates, url, match_regexes, match_schemas)
    return None if is_timeout else template
