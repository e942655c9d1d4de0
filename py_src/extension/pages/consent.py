"""The statistics consent UI and event disclosure. It is hidden in a build without STATS_URL."""

from browser.build import BROWSER, STATS_URL
from browser.lang import URL
from browser.ui import Element
from browser.webext import chrome
from extension.dom import add_listener, create_element, get_element
from extension.i18n import format_message, get_message
from extension.pages.host_permission import add_permission_listener
from extension.settings import add_settings_listener, save_setting
from extension.stats import FIREFOX_CONSENT, has_consent

EVENTS = [
    (
        "clip",
        [
            "trigger: popup, shortcut, menu, tabs",
            "mode: article, selection, page, element",
            "result: ok, no_article, too_large, protected, error",
        ],
    ),
    ("rescue", ["action: anyway, pick, report"]),
    ("export", ["to: file, obsidian"]),
]


def connect_consent_question() -> None:
    """Firefox has asked already, in its own install prompt."""
    if STATS_URL and BROWSER == "chrome":
        render_disclosure()
        add_listener("yes", "click", lambda _: save_setting("statistics", True))
        add_listener("no", "click", lambda _: save_setting("statistics", False))
        add_settings_listener(render_answer)


async def render_answer() -> None:
    key = "statistics_on" if await has_consent() else "statistics_off"
    get_element("answer").textContent = get_message(key)


async def connect_consent_switch() -> None:
    if STATS_URL:
        await render_switch()
        add_listener("statistics-switch", "change", lambda event: set_consent(event.target.checked))
        add_permission_listener(render_switch)
        add_settings_listener(render_switch)
        render_disclosure()


async def render_switch() -> None:
    get_element("statistics-switch").checked = await has_consent()


async def set_consent(is_granted: bool) -> None:
    if BROWSER == "firefox":
        permissions = {"data_collection": [FIREFOX_CONSENT]}
        await (
            chrome.permissions.request(permissions)
            if is_granted
            else chrome.permissions.remove(permissions)
        )
    else:
        await save_setting("statistics", is_granted)
    await render_switch()


def render_disclosure() -> None:
    server = URL.parse(STATS_URL)
    headings: list[Element | str] = [
        create_element("th", "", [get_message(f"statistics_{column}")])
        for column in ["event", "when", "values"]
    ]
    rows: list[Element | str] = [create_event_row(name, values) for name, values in EVENTS]
    head = create_element("thead", "", [create_element("tr", "", headings)])
    get_element("disclosure").replaceChildren(
        create_element(
            "p", "", [format_message("statistics_about", [server.hostname if server else ""])]
        ),
        create_element("table", "", [head, create_element("tbody", "", rows)]),
        create_element("p", "hint", [get_message("statistics_never")]),
    )
    get_element("statistics").hidden = False


def create_event_row(name: str, values: list[str]) -> Element:
    cells: list[Element | str] = [
        create_element("td", "", [create_element("code", "", [name])]),
        create_element("td", "", [get_message(f"statistics_when_{name}")]),
        create_element("td", "", [create_element("code", "", ["\n".join(values)])]),
    ]
    return create_element("tr", "", cells)
