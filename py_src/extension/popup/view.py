"""Stateless functions that update the popup's DOM."""

from api import ClipResult
from browser.ui import Element, document
from extension.clip_response import ClipResponse, get_doubt_count
from extension.dom import fill_select, get_element
from extension.errors import get_recovery_actions
from extension.i18n import format_count, format_message, get_message
from extension.popup.preview import show_preview
from extension.settings import Settings
from extension.template_service import list_template_options
from interop.lang import has_any
from templates.model import Template

PANELS = ["note", "error", "report"]
TOGGLES = ["links", "images", "front_matter"]


def show_settings(settings: Settings) -> None:
    show_template(settings["templates"], settings["templates"][0])
    get_element("front_matter").checked = settings["front_matter"]
    get_element("view-" + settings["view"]).checked = True


def show_template(templates: list[Template], selected: Template) -> None:
    is_listed = has_any(templates, lambda template: template["id"] == selected["id"])
    options = list_template_options(templates if is_listed else [*templates, selected])
    choices = get_element("template")
    if len(choices.children) != len(options):
        fill_select(choices, options)
    choices.value, choices.hidden = selected["id"], len(options) == 1
    get_element("links").checked = selected["links"]
    get_element("images").checked = selected["images"]


def show_panel(name: str) -> None:
    for panel in PANELS:
        get_element(panel).hidden = panel != name
    get_element("actions").hidden = name != "note"
    get_element("toggle-bar").hidden = name != "note"


def show_modes(response: ClipResponse) -> None:
    mode = response["mode"]
    get_element(f"mode-{mode}").checked = True
    get_element("mode-selection").disabled = mode != "selection" and not response["selected_words"]
    get_element("selection-option").title = (
        get_message("select_first") if get_element("mode-selection").disabled else ""
    )
    if mode == "element":
        get_element("element-option").hidden = False
    show_review_button(response)


def show_review_button(response: ClipResponse) -> None:
    count = 0 if response["clip"] is None else get_doubt_count(response)
    get_element("review").hidden = response["mode"] != "article"
    get_element("doubt-count").hidden = count == 0
    get_element("doubt-count").textContent = str(count)
    get_element("review").title = (
        format_count("doubts", count) if count > 0 else get_message("command_review")
    )


def show_status(severity: str, headline: str, details: str) -> None:
    get_element("status").dataset["severity"] = severity
    get_element("headline").textContent = headline
    get_element("details").textContent = f" · {details}" if details else ""
    get_element("conflict").hidden = True


def set_again_visible(is_visible: bool) -> None:
    get_element("again").hidden = not is_visible


def show_note(note: str, clip: ClipResult, view: str) -> None:
    show_panel("note")
    get_element("actions").disabled = False
    get_element("views").disabled = False
    show_view(view)
    if view == "source":  # Only the visible view is filled: a long note is slow to lay out.
        get_element("source").value = note
    else:
        show_preview(get_element("preview"), note, clip)


def show_view(view: str) -> None:
    get_element(f"view-{view}").checked = True
    get_element("source").hidden = view != "source"
    get_element("preview").hidden = view != "preview"


def make_save_primary() -> None:
    get_element("copy").className, get_element("save").className = "", "primary"


def select_source(note: str) -> None:
    source = get_element("source")
    if document.activeElement != source:  # The next keystroke would replace the selected text.
        show_view("source")
        source.value = note
        source.focus()
        source.select()
        source.scrollTop = 0


def set_edited_state(is_edited: bool) -> None:
    """While `is_edited`, disable the controls that would clip again and discard the edit."""
    for name in ["modes", "template", "toggles", "pick", "review"]:
        get_element(name).disabled = is_edited
    get_element("revert").hidden = not is_edited


def show_error(error_code: str, subject: str = "") -> None:
    show_panel("error")
    can_switch = error_code in ["no_article", "template"] and not get_element("template").hidden
    # A toggle can empty a note.
    get_element("toggle-bar").hidden = error_code != "empty" and not can_switch
    get_element("copy-link").hidden = error_code != "no_article"
    get_element("error").dataset["code"] = error_code
    get_element("error-title").textContent = get_message(f"failed_{error_code}")
    get_element("error-detail").textContent = format_message(
        f"failed_{error_code}_detail", [subject]
    )
    recovery_actions = get_recovery_actions(error_code)
    for button in get_element("recovery-actions").children:
        button.hidden = button.value not in recovery_actions
        button.className = "primary" if button.value == recovery_actions[0] else ""


def restore_focus(force: bool) -> None:
    """Focus the primary control if `force` is set or no visible element has focus."""
    focused = document.activeElement
    if force or focused is None or focused == document.body or not focused.checkVisibility():
        get_primary_control().focus()


def get_primary_control() -> Element:
    if not get_element("report").hidden:
        return get_element("report-url")
    if get_element("error").hidden:
        return get_element("actions").querySelector(".primary") or get_element("copy")
    return get_element("recovery-actions").querySelector(".primary") or get_element("error")
