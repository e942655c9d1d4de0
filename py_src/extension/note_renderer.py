"""Turns a clip into a note, a name and a path. The default template needs no renderer."""

from api import ClipResult
from browser.lang import JSON
from browser.webext import Tab
from extension.note import render_bare_selection, render_plain_note
from extension.template_service import query_page, render_in_worker
from markdown.template import format_part, get_domain
from templates.model import QUOTATION_TEMPLATE, Template, has_default_layout
from templates.render_request import (
    RenderResult,
    create_render_request,
    create_result,
    run_render_request,
)
from text.file_name import choose_file_name

MENU_TEXT_MODE = "menu_text"  # A selection that has no range in the page, so no link to it.


def wrap_note(clip: ClipResult, note: str) -> RenderResult:
    name = choose_file_name(clip["title"], get_domain(clip["source"]))
    return {**create_result([]), "note": note, "name": name, "uses_content": True}


async def render_note(
    tab: Tab, clip: ClipResult, mode: str, template: Template, has_front_matter: bool
) -> RenderResult:
    """`clip` must be the last one made in `tab`."""
    is_quotation = template["id"] == QUOTATION_TEMPLATE["id"]
    is_selection = mode in ["selection", MENU_TEXT_MODE]
    if has_default_layout(template):
        result = wrap_note(clip, render_plain_note(clip, has_front_matter))
    else:
        render_request = create_render_request(template, clip, has_front_matter)
        if is_selection:
            render_request["variables"]["selection"] = format_part(clip)
        if is_quotation and mode == "selection":
            responses = await query_page(tab, [JSON.stringify(["quotation_url", "", ""])])
            render_request["variables"]["url"] = responses[0]["value"]
        result = await run_render_request(
            render_request, render_in_worker, lambda requests: query_page(tab, requests)
        )
    is_bare = is_selection and not has_front_matter and not is_quotation
    if is_bare:
        result["note"] = render_bare_selection(clip)
    result["uses_content"] = result["uses_content"] or is_bare or is_quotation
    return result
