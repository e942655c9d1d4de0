"""Runs in Node: calls the compiled function that each line of standard input names."""

from browser.lang import JSON, Array, Map, Object, Uint8Array, globalThis
from extension.export.destination import get_daily_location
from extension.export.insertion import insert_note
from extension.export.obsidian import format_action
from markdown.template import render_default_note
from templates.exchange import export_template, import_template_text
from templates.front_matter import write_tags
from templates.lookup import look_up_schema
from templates.migration import migrate_settings
from templates.model import DEFAULT_TEMPLATE, QUOTATION_TEMPLATE
from templates.render_request import create_render_request, run_render_request
from templates.renderer import render_template
from templates.triggers import matches_regex, select_template


async def render(template, clip, page_variables, has_front_matter):
    """`page_variables` stands for the page: any other variable is empty."""
    variables = Map(Object.entries(page_variables))

    def resolve_request(request):
        request_type, text, _ = JSON.parse(request)
        if request_type != "variable":
            return {"value": JSON.parse(text)}
        return {"value": variables.get(text) if variables.has(text) else ""}

    render_request = create_render_request({**DEFAULT_TEMPLATE, **template}, clip, has_front_matter)
    return await run_render_request(
        render_request,
        render_template,
        lambda requests: [resolve_request(item) for item in requests],
    )


def select(templates, url, matching_schemas):
    return select_template(
        templates,
        url,
        lambda triggers: [trigger for trigger in triggers if matches_regex(trigger, url)],
        lambda _: matching_schemas,
    )


FUNCTIONS = {
    "export_template": export_template,
    "format_obsidian_action": format_action,
    "get_quotation_template": lambda: QUOTATION_TEMPLATE,
    "import_file": import_template_text,
    "insert_note": lambda data, note, is_prepended: Array["from"](
        insert_note(Uint8Array(data), note, is_prepended)
    ),
    "look_up_schema": look_up_schema,
    "migrate_settings": migrate_settings,
    "get_daily_location": get_daily_location,
    "render": render,
    "render_default_note": render_default_note,
    "select_template": select,
    "write_tags": write_tags,
}


async def handle_line(line):
    name, values = JSON.parse(line)
    globalThis.console.log(JSON.stringify(await FUNCTIONS[name](*values)))


READLINE = globalThis.process.getBuiltinModule("readline")
READLINE.createInterface({"input": globalThis.process.stdin}).on("line", handle_line)
