"""Lists the assigned shortcuts, since the browser silently skips a key that is already in use."""

from browser.build import BROWSER
from browser.ui import Element, window
from browser.webext import chrome
from extension.dom import add_listener, create_element, get_element
from extension.i18n import get_message
from extension.tasks import spawn_task

MAIN_COMMANDS = ["_execute_action", "copy", "save", "pick", "obsidian"]
ALL_COMMANDS = [*MAIN_COMMANDS, "quote", "link", "review"]


def connect_shortcuts(names: list[str]) -> None:
    add_listener("change-shortcuts", "click", lambda _: open_shortcut_settings())
    window.addEventListener("focus", lambda _: render_shortcuts(names))
    spawn_task(render_shortcuts(names))


async def render_shortcuts(names: list[str]) -> None:
    assigned = await chrome.commands.getAll()
    rows: list[Element] = []
    for name in names:
        keys = "".join([command.shortcut or "" for command in assigned if command.name == name])
        label = get_message("command_popup" if name == MAIN_COMMANDS[0] else f"command_{name}")
        value = (
            create_element("kbd", "", [keys])
            if keys
            else create_element("span", "hint", [get_message("no_key")])
        )
        rows.append(
            create_element(
                "div", "", [create_element("dt", "", [label]), create_element("dd", "", [value])]
            )
        )
    get_element("shortcuts").replaceChildren(*rows)


async def open_shortcut_settings() -> None:
    if BROWSER == "firefox":
        await chrome.commands.openShortcutSettings()
    else:
        await chrome.tabs.create({"url": "chrome://extensions/shortcuts"})
