"""The report form of the popup and the tabs page. Every value is shown and editable."""

from collections.abc import Callable

from browser.build import BROWSER, STATS_URL
from browser.lang import encodeURIComponent, globalThis
from browser.ui import Element, Event
from browser.webext import Tab, chrome
from extension.dom import create_button, create_element, get_element
from extension.errors import get_stats_result
from extension.export.clipboard import write_clipboard
from extension.i18n import get_language, get_message
from extension.injection import call_in_page
from extension.site_rules import format_selector_lines, load_site_rule
from extension.stats import record_rescue_event
from extension.tasks import spawn_task
from text.url_sanitizer import sanitize_url
from text.urls import make_url_readable

FIELDS = ["url", "version", "browser", "mode", "result"]


def render_report_form(
    tab: Tab,
    mode: str,
    error_code: str,
    on_submit: Callable[[], object],
    on_back: Callable[[], object],
) -> None:
    """Fill the visible element #report. `on_submit` runs once the report is opened or copied."""

    async def submit(event: Event) -> None:
        event.preventDefault()
        await record_rescue_event(tab.incognito, error_code, "report")
        if await submit_report(tab):
            on_submit()

    version = chrome.runtime.getManifest()["version"]
    url = make_url_readable(sanitize_url(tab.url or ""))
    values = [url, version, BROWSER, mode, get_stats_result(error_code)]
    fields: list[Element | str] = [
        create_field(FIELDS[index], values[index]) for index in range(len(FIELDS))
    ]
    about = get_message("report_by_form" if STATS_URL else "report_by_copy")
    form = get_element("report")
    attachment = create_element("div", "attachment", [])
    attachment.hidden = True
    form.replaceChildren(
        create_element("h2", "", [get_message("recovery_report")]),
        create_element("p", "hint", [about]),
        create_element("div", "fields", fields),
        attachment,
        create_buttons(on_back),
    )
    form.onsubmit = submit
    get_element("report-url").required = True
    get_element("report-url").focus()
    spawn_task(offer_selectors(tab, attachment))


def get_proposed_rule_in_page(_argument: None) -> object:
    choices = globalThis.CleanWebClipperGetChoices and globalThis.CleanWebClipperGetChoices()
    return choices and choices["proposed_rule"]


async def offer_selectors(tab: Tab, attachment: Element) -> None:
    """Offer the selectors of this page's Review, or else those of the site's rule."""
    rule = await load_site_rule(tab.url)
    # An unresponsive tab never responds, so the stored selectors do not wait for it.
    show_selectors(attachment, format_selector_lines(rule))
    proposed_rule = await call_in_page(tab, get_proposed_rule_in_page, None)
    if proposed_rule and not attachment.querySelector(":checked"):
        show_selectors(attachment, format_selector_lines(proposed_rule))


def show_selectors(attachment: Element, lines: list[str]) -> None:
    if len(lines) == 0:
        return
    checkbox = create_element("input", "", [])
    checkbox.setAttribute("type", "checkbox")
    field = create_element("textarea", "", [])
    field.setAttribute("aria-label", get_message("report_selectors"))
    field.title = get_message("report_selectors")
    checkbox.id, field.id, field.value = "report-attach", "report-selectors", "\n".join(lines)
    label = create_element("label", "", [checkbox, get_message("report_attach_selectors")])
    attachment.replaceChildren(label, field)
    attachment.hidden = False


def create_field(name: str, value: str) -> Element:
    field = create_element("input", "", [])
    field.setAttribute("type", "text")
    field.id, field.value = f"report-{name}", value
    return create_element("label", "field", [get_message(f"report_{name}"), field])


def create_buttons(on_back: Callable[[], object]) -> Element:
    label = get_message("report_open" if STATS_URL else "report_copy")
    send_button = create_element("button", "primary", [label])
    back_button = create_button(get_message("back"), "", on_back)
    back_button.setAttribute("type", "button")
    status = create_element("p", "", [])
    status.setAttribute("role", "status")
    send_button.id, back_button.id, status.id = "report-send", "report-back", "report-status"
    return create_element("div", "buttons", [send_button, back_button, status])


def get_field_value(name: str) -> str:
    value = get_element(f"report-{name}").value.strip()
    return sanitize_url(value) if name == "url" else value


async def submit_report(tab: Tab) -> bool:
    has_selectors = get_element("report").querySelector("#report-attach:checked") is not None
    names = [*FIELDS, "selectors"] if has_selectors else FIELDS
    if STATS_URL:  # In the fragment, the values stay in the browser until the form is submitted.
        values = [f"{name}={encodeURIComponent(get_field_value(name))}" for name in names]
        url = f"{STATS_URL}/report?lang={get_language()}#{'&'.join(values)}"
        # The URL of a private tab must not enter the history of a normal window.
        await chrome.tabs.create({"url": url, "windowId": tab.windowId})
        return True
    lines = [f"{name}: {get_field_value(name)}\n" for name in names]
    is_copied = await write_clipboard("".join(lines))
    get_element("report-status").textContent = get_message(
        "report_copied" if is_copied else "failed_copy"
    )
    return is_copied
