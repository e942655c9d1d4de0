"""Validates a template for the options page, and renders its sample."""

from typing import Any, TypedDict, cast

from browser.lang import RegExp
from extension.i18n import get_message
from extension.pages.yaml_validation import validate_front_matter_yaml
from extension.template_service import describe_diagnostic, render_in_worker
from extension.validation import MAX_LENGTH
from templates.model import Template
from templates.render_request import RenderResult
from templates.sample import render_sample
from templates.yaml_lines import find_body_start

FRONT_MATTER_START = RegExp(r"^---[ \t]*\n[\w-]+:\s")


class TemplateCheck(TypedDict):
    sample: RenderResult
    invalid_field: str  # "" if the template is valid.
    error_message: str


async def check_template(template: Template) -> TemplateCheck:
    sample = await render_sample(template, get_message, render_in_worker)
    field, message = find_error(template, sample)
    return {"sample": sample, "invalid_field": message and field, "error_message": message}


def find_error(template: Template, sample: RenderResult) -> tuple[str, str]:
    """Return the first error's field and message. The message is "" if there is none."""
    for field in ["name", "note_name", "path", "body"]:
        if len(cast(Any, template)[field]) > MAX_LENGTH:
            return field, get_message("invalid_too_long")
    if len(sample["errors"]) > 0:
        return sample["errors"][0]["field"], describe_diagnostic(sample["errors"][0])
    note = sample["note"]
    if FRONT_MATTER_START.test(note) and find_body_start(note.split("\n")) == 0:
        return "body", get_message("invalid_unclosed_front_matter")
    return "body", validate_front_matter_yaml(note)
