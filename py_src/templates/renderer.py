"""Renders a template: the note's name, path, front matter and body."""

from browser.lang import Date, RegExp
from interop.lang import pad_start, substitute
from markdown.template import format_today, join_blocks
from templates.body import drop_empty_lines, format_body, trim_blank_lines
from templates.diagnostics import PROPERTY_FIELD, create_diagnostic
from templates.evaluator import Evaluator
from templates.model import Template
from templates.properties import format_property, get_property_text
from templates.render_request import RenderRequest, RenderResult, create_result
from templates.skeleton import Output, fill_placeholders, has_only_empty_outputs, has_placeholder
from templates.yaml_lines import find_body_start, find_value_start, format_yaml_line
from text.file_name import (
    MARKDOWN_EXTENSION,
    OUTSIDE_DIRECTORY,
    choose_file_name,
    sanitize_directory,
)

SLASHES = RegExp(r"[\\/]", "g")


async def render_template(render_request: RenderRequest) -> RenderResult:
    template, evaluator = render_request["template"], Evaluator(render_request)
    result, variables = create_result([]), evaluator.variables
    variables.set("created", format_today())
    variables.set("date", format_timestamp())
    variables.set("time", variables.get("date"))
    variables.set("noteName", choose_file_name(variables.get("title") or "", ""))
    result["name"] = await render_name(evaluator, template["note_name"] or "{{title}}")
    variables.set("noteName", result["name"])
    result["path"] = await render_path(evaluator, template["path"])
    front_matter = (
        await render_properties(evaluator, template) if render_request["has_front_matter"] else ""
    )
    body = await render_body(evaluator, template, render_request["has_front_matter"])
    result["note"] = join_blocks([front_matter, body])
    result["uses_content"] = evaluator.uses_content
    result["errors"], result["warnings"] = evaluator.errors, evaluator.warnings
    result["requests"] = list(evaluator.requests.values())
    return result


def format_timestamp() -> str:
    def pad(number: int) -> str:
        return pad_start(str(number), 2, "0")

    now = Date()
    offset = now.getTimezoneOffset()
    zone = f"{'-' if offset > 0 else '+'}{pad(abs(offset) // 60)}:{pad(abs(offset) % 60)}"
    return f"{format_today()}T{now.toTimeString()[:8]}{zone}"


async def render_name(evaluator: Evaluator, source: str) -> str:
    skeleton = await evaluator.evaluate("note_name", substitute(source, MARKDOWN_EXTENSION, ""))
    name = fill_placeholders(skeleton, evaluator.outputs, get_property_text)
    return choose_file_name(name, evaluator.variables.get("domain") or "")


def get_path_text(output: Output) -> str:
    text = get_property_text(output)
    return text if output["is_formatted_date"] else substitute(text, SLASHES, " ")


async def render_path(evaluator: Evaluator, source: str) -> str:
    skeleton = await evaluator.evaluate("path", source)
    if OUTSIDE_DIRECTORY.test(skeleton):
        evaluator.errors.append(create_diagnostic("path", 0, "outside_directory"))
    return sanitize_directory(fill_placeholders(skeleton, evaluator.outputs, get_path_text))


async def render_properties(evaluator: Evaluator, template: Template) -> str:
    lines: list[str] = []
    names: list[str] = []
    for item in template["properties"]:
        name = item["name"].strip()
        field = PROPERTY_FIELD + name
        if name in names or name == "":
            code = "repeated_property" if name else "unnamed_property"
            evaluator.errors.append(create_diagnostic(field if name else "properties", 0, code))
        names.append(name)
        skeleton = await evaluator.evaluate(field, item["value"])
        if not has_only_empty_outputs(skeleton, evaluator.outputs):
            lines.append(format_property(item, skeleton, evaluator.outputs))
    return "\n".join(["---", *lines, "---"]) if len(lines) > 0 else ""


async def render_body(evaluator: Evaluator, template: Template, has_front_matter: bool) -> str:
    """A template without properties may spell its front matter out at the start of the body."""
    skeleton = await evaluator.evaluate("body", template["body"].replace("\r\n", "\n"))
    lines, outputs = skeleton.split("\n"), evaluator.outputs
    if not has_front_matter and len(template["properties"]) == 0:
        lines = lines[find_body_start(lines) :]
    if template["omits_empty"]:
        lines = drop_empty_lines(lines, outputs)
    is_spelled_out = has_front_matter and len(template["properties"]) == 0 and len(lines) > 0
    body_start = find_body_start(lines) if is_spelled_out else 0
    yaml_lines = lines[:body_start]
    for index in range(body_start):
        if has_placeholder(lines[index]):
            if find_value_start(lines[index]) < 0:
                evaluator.errors.append(create_diagnostic("body", index + 1, "not_a_property"))
            yaml_lines[index] = format_yaml_line(lines, index, outputs)
    return trim_blank_lines("\n".join([*yaml_lines, *format_body(lines[body_start:], outputs)]))
