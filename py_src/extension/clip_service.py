"""The service behind every entry point: injects the engine, clips and renders the note."""

from typing import Any, TypedDict, cast

from browser.build import BROWSER
from browser.lang import RegExp, console, globalThis
from browser.tasks import Promise
from browser.ui import document
from browser.webext import Tab
from extension.clip_response import ClipResponse
from extension.i18n import get_message
from extension.injection import call_in_page, inject_script
from extension.note import render_tab_section
from extension.note_renderer import MENU_TEXT_MODE, render_note, wrap_note
from extension.settings import Settings, load_settings
from extension.site_rules import SiteRule, load_site_rule
from extension.template_service import describe_diagnostic, select_tab_template
from interop.lang import find_first, split_by_pattern, to_well_formed
from markdown.escape import escape_plain_line, replace_unprintable
from templates.diagnostics import create_diagnostic
from templates.model import QUOTATION_TEMPLATE, Template
from text.words import count_words

TABS_LAYOUT_ID = "tabs"  # In place of a template's id: the title, the source and the text.
FIREFOX_MENU_TEXT_LIMIT = 16_384
# Chrome replaces each newline of `selectionText` with a space, so a paragraph break is two.
MENU_TEXT_BREAK = RegExp(r"\n| {2,}" if BROWSER == "chrome" else r"\n")


class ClipRequest(TypedDict, total=False):
    mode: str  # The engine's modes, or "auto": the selection if there is one, else the article.
    force: bool
    template_id: str  # If absent, the triggers select the template.
    on_conflict: str  # See NoteExport.
    menu_text: str  # The menu's `selectionText`, which is also set in inaccessible frames.
    is_cross_origin: bool  # The menu was opened in a cross-origin frame.
    site_rule_state: str  # Replaces that of the response, after Review has stored a rule.


def clip_in_page(options: dict[str, Any]) -> ClipResponse:
    if document.contentType == "application/pdf":
        return {"error_code": "pdf", "mode": "article"}
    engine = globalThis.CleanWebClipper
    selected_words = engine.selectedWords(document)
    mode = options["mode"]
    if mode == "auto":  # One selected word is usually an accidental double click.
        mode = "selection" if selected_words > 1 else "article"

    def has_match(selector: str) -> bool:
        try:  # Site rules and Review do not override what the user selected or picked.
            return mode == "article" and document.querySelector(selector) is not None
        except Exception:  # An imported selector may be invalid in this browser.
            return False

    include_selectors = [item for item in options["include_selectors"] if has_match(item)]
    exclude_selectors = [item for item in options["exclude_selectors"] if has_match(item)]
    get_choices = globalThis.CleanWebClipperGetChoices
    choices = get_choices() if get_choices and mode == "article" else None
    globalThis.CleanWebClipperOptions = {  # page_reader.js reads them too.
        **options,
        **(choices or {}),
        "mode": mode,
        "elements": globalThis.CleanWebClipperPicked,
        "include_selectors": include_selectors,
        "exclude_selectors": exclude_selectors,
    }
    clip = engine.clip(document, globalThis.CleanWebClipperOptions)
    clip["markdown"] = ""  # Halves the result's size: the note is rendered from the other fields.
    is_loading = document.readyState == "loading" or clip["is_loading"]
    return {
        "clip": clip,
        "mode": mode,
        "selected_words": selected_words,
        "is_loading": is_loading,
        "is_reviewed": choices is not None,
        "site_rule_state": "applied" if len(include_selectors) + len(exclude_selectors) else "",
    }


async def clip_tab(tab: Tab, request: ClipRequest) -> ClipResponse:
    settings, site_rule, injection_error = await Promise.all(
        [load_settings(), load_site_rule(tab.url), inject_script(tab, "clean-web-clipper.js")]
    )
    if injection_error:
        return create_error_response(injection_error, request["mode"])
    try:
        template = await find_template(tab, settings, request["template_id"] or "")
        if template is None:
            subject = describe_diagnostic(create_diagnostic("triggers", 0, "timeout"))
            return {**create_error_response("template", request["mode"]), "error_subject": subject}
        response = await run_engine(tab, request, template, site_rule)
        if not response["error_code"]:
            response["settings"], response["template"] = settings, template
            await add_note(tab, request, response)
        return response
    except Exception as error:  # The tab has navigated, or a worker has failed.
        console.warn(error)
        return create_error_response("error", request["mode"])


async def find_template(tab: Tab, settings: Settings, template_id: str) -> Template | None:
    """Return None if a trigger timed out."""
    templates = settings["templates"]
    if template_id == TABS_LAYOUT_ID:
        return templates[0]
    candidates = [*templates, settings["quotation_template"]]
    chosen = find_first(candidates, lambda template: template["id"] == template_id)
    return chosen or await select_tab_template(tab, templates)


async def run_engine(
    tab: Tab, request: ClipRequest, template: Template, site_rule: SiteRule
) -> ClipResponse:
    options = {
        "mode": request["mode"],
        "force": bool(request["force"]),
        "links": template["links"],
        "images": template["images"],
        "include_selectors": site_rule["include_selectors"],
        "exclude_selectors": site_rule["exclude_selectors"],
    }
    response = cast(ClipResponse | None, await call_in_page(tab, clip_in_page, options))
    if response is not None and not response["error_code"] and response["clip"]["needs_math"]:
        await inject_script(tab, "mathml.js")
        response = await call_in_page(tab, clip_in_page, options)
    if response is None:
        return create_error_response("error", request["mode"])
    if response["error_code"]:
        return response
    clip = response["clip"]
    if request["menu_text"] and (request["is_cross_origin"] or clip["status"] == "no_article"):
        use_menu_text(response, request["menu_text"])
    response["site_rule_state"] = request["site_rule_state"] or response["site_rule_state"]
    return response


async def add_note(tab: Tab, request: ClipRequest, response: ClipResponse) -> None:
    """Set the note, its name and path, and the error code of `response`."""
    clip, has_front_matter = response["clip"], response["settings"]["front_matter"]
    mode = MENU_TEXT_MODE if response["is_menu_text"] else response["mode"]
    rendered = (
        wrap_note(clip, render_tab_section(clip, get_message("source_line")))
        if request["template_id"] == TABS_LAYOUT_ID
        else await render_note(tab, clip, mode, response["template"], has_front_matter)
    )
    response["note"], response["name"] = rendered["note"], rendered["name"]
    response["path"] = rendered["path"]
    response["error_code"] = get_error_code(response, bool(request["force"]))
    is_quotation = request["template_id"] == QUOTATION_TEMPLATE["id"]
    if len(rendered["errors"]) > 0:
        response["error_code"] = "template"
        response["error_subject"] = describe_diagnostic(rendered["errors"][0])
    elif is_quotation and not response["selected_words"] and not request["menu_text"]:
        response["error_code"] = "no_selection"
    elif not rendered["uses_content"] and response["error_code"] != "too_large":
        response["error_code"] = "" if rendered["note"] else "empty"


def create_error_response(error_code: str, mode: str) -> ClipResponse:
    return {"error_code": error_code, "mode": "article" if mode == "auto" else mode}


def get_error_code(response: ClipResponse, force: bool) -> str:
    clip, may_refuse = response["clip"], response["mode"] == "article" and not force
    if clip["status"] == "too_large":
        return "too_large"
    is_missing = clip["status"] == "no_article"
    if may_refuse and response["is_loading"]:
        return "loading" if is_missing else ""
    if is_missing:
        return "no_article" if may_refuse else "empty"
    return ""


def use_menu_text(response: ClipResponse, selected_text: str) -> None:
    response["is_truncated"] = (
        BROWSER == "firefox" and len(selected_text) >= FIREFOX_MENU_TEXT_LIMIT
    )
    clip = response["clip"]
    text = replace_unprintable(to_well_formed(selected_text))
    lines = [line.strip() for line in split_by_pattern(text, MENU_TEXT_BREAK)]
    clip["content"] = "\n\n".join([escape_plain_line(line) for line in lines if line != ""])
    clip["words"] = count_words(selected_text)
    clip["status"], clip["has_headline"] = "ok", False
    response["is_menu_text"] = True
