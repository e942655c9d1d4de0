"""Imports and exports templates as the JSON files of Obsidian Web Clipper."""

from browser.files import File
from browser.ui import Element
from extension.dom import add_listener, create_element, get_element
from extension.i18n import format_message, get_message
from extension.pages.json_files import connect_file_chooser, download_json
from extension.pages.template_check import check_template
from extension.pages.template_list import TemplateList
from extension.template_service import describe_diagnostic, get_template_name
from templates.exchange import export_template, import_template_text
from templates.model import Template
from text.file_name import choose_file_name


def connect_template_transfer(template_list: TemplateList) -> None:
    add_listener("template-import", "click", lambda _: toggle_import_panel())
    add_listener("template-export", "click", lambda _: export_file(template_list.get_selected()))
    add_listener("import-pasted", "click", lambda _: import_pasted_text(template_list))
    connect_file_chooser("import-files", lambda files: import_files(template_list, files))


def toggle_import_panel() -> None:
    panel = get_element("import-panel")
    panel.hidden = not panel.hidden
    get_element("template-import").setAttribute(
        "aria-expanded", "false" if panel.hidden else "true"
    )
    get_element("import-text").focus()


def export_file(template: Template) -> None:
    name = get_template_name(template)
    text = export_template({**template, "name": name})
    download_json(choose_file_name(f"{name}-clipper", ""), text)


async def import_pasted_text(template_list: TemplateList) -> None:
    get_element("import-results").replaceChildren()
    if await import_text(template_list, "", get_element("import-text").value):
        get_element("import-text").value = ""


async def import_files(template_list: TemplateList, files: list[File]) -> None:
    get_element("import-results").replaceChildren()
    for file in files:
        await import_text(template_list, file.name, await file.text())


async def import_text(template_list: TemplateList, file_name: str, text: str) -> bool:
    """Add the template in `text` if it is valid, and report the result."""
    imported = import_template_text(text)
    template, warnings = imported["template"], imported["warnings"]
    errors = [describe_diagnostic(diagnostic) for diagnostic in imported["errors"]]
    if len(errors) == 0:
        check = await check_template(template)
        errors = [check["error_message"]] if check["invalid_field"] else []
        warnings = [*warnings, *check["sample"]["warnings"]]
    if len(errors) > 0:
        label = file_name or get_message("import_pasted_text")
        add_result(format_message("import_failed", [label]), errors, "invalid")
        return False
    template["name"] = template["name"].strip() or get_message("template_new_name")
    await template_list.add_templates([template])
    details = [describe_diagnostic(warning) for warning in warnings]
    add_result(format_message("import_done", [template["name"]]), details, "")
    return True


def add_result(headline: str, details: list[str], class_name: str) -> None:
    lines: list[Element | str] = [create_element("p", "", [detail]) for detail in details]
    result = create_element("div", class_name, [create_element("b", "", [headline]), *lines])
    get_element("import-results").js_append(result)
