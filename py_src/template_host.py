"""The entry point of template_host.js: the command's `--template`, loaded beside page_host.js."""

from typing import Any

from browser.lang import JSON, RegExp, globalThis, require
from interop.lang import substitute
from templates.diagnostics import Diagnostic, format_diagnostic
from templates.exchange import import_template_text
from templates.page.reader import PageReader
from templates.render_request import PageResponse, create_render_request, run_render_request
from templates.renderer import render_template
from templates.sample import render_sample
from text.tokens import estimate_tokens

MESSAGE_PLACEHOLDER = RegExp(r"\$(\d)", "g")

task_result: object = None


def format_message(key: str, values: list[str]) -> str:
    message = require("english-messages")[key]["message"]
    return substitute(message, MESSAGE_PLACEHOLDER, lambda _, number: values[int(number) - 1])


def format_diagnostics(errors: list[Diagnostic]) -> list[str]:
    return [format_diagnostic(diagnostic, format_message) for diagnostic in errors]


async def check_template(text: str) -> object:
    imported = import_template_text(text)
    errors, warnings = imported["errors"], imported["warnings"]
    if len(errors) == 0:
        sample = await render_sample(
            imported["template"], lambda key: format_message(key, []), render_template
        )
        errors, warnings = sample["errors"], sample["warnings"]
    return {"errors": format_diagnostics(errors), "warnings": format_diagnostics(warnings)}


async def render_last_clip(has_front_matter: bool) -> object:
    """Return the fields of the last clip's result that its template replaces."""
    clip: Any = globalThis.CleanWebClipperHost.getLastClip()
    reader = PageReader(clip["document"], clip["options"])

    async def resolve_requests(requests: list[str]) -> list[PageResponse]:
        return [reader.resolve_request(request) for request in requests]

    render_request = create_render_request(clip["template"], clip["result"], has_front_matter)
    rendered = await run_render_request(render_request, render_template, resolve_requests)
    changes: object = {
        "status": "ok",
        "markdown": rendered["note"],
        "tokens": estimate_tokens(rendered["note"]),
        "file_name": rendered["name"],
        "directory": rendered["path"],
    }
    if len(rendered["errors"]) > 0:
        changes = {"error": format_diagnostics(rendered["errors"])[0]}
    elif rendered["uses_content"] and clip["result"]["status"] != "ok":
        changes = {}
    return changes


async def start_task(name: str, argument: Any) -> None:
    """A task awaits only microtasks, so it ends, or is terminated, within the calling script."""
    global task_result
    task_result = None
    try:
        task_result = await (check_template if name == "check" else render_last_clip)(argument)
    except Exception as error:
        task_result = {"error": f"The template failed: {str(error)}"}


globalThis.CleanWebClipperTemplates = {
    "parse": lambda text: import_template_text(text)["template"],
    "startTask": start_task,
    "getTaskResult": lambda: JSON.stringify(task_result),
}
