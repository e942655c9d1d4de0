"""The operations that the Chromium and Firefox drivers share."""

import json
import shutil
from abc import ABC, abstractmethod
from collections.abc import Mapping
from contextlib import ExitStack
from functools import partial
from pathlib import Path
from typing import Any, Literal

from tools.browsers.display import Display
from tools.browsers.processes import wait_until
from tools.e2e.page_driver import PageDriver

POPUP_PATH = "/popup/popup.html"
ALL_SITES = {"origins": ["<all_urls>"]}
DOWNLOADS = {"permissions": ["downloads"]}
BLANK_TEMPLATE = {
    "name": "",
    "note_name": "{{title}}",
    "path": "",
    "properties": [],
    "body": "{{content}}",
    "triggers": [],
    "behavior": "create",
    "links": True,
    "images": True,
    "omits_empty": False,
}

type Context = Literal["page", "popup", "background"]
type Permissions = Mapping[str, list[str]]


class BrowserDriver(ABC):
    name: str
    origin: str  # Of the extension's pages.

    def __init__(self, display: Display, home: Path) -> None:
        self.display, self.home = display, home
        self.download_directory = home / "Downloads"
        self.download_directory.mkdir()
        self.extension_directory = home / "extension"
        self.uri_handler = write_uri_handler(home)
        self.exit_stack = ExitStack()  # Closing it quits the browser.
        # The build directory and language, or None once `reset` cannot restore the installation.
        self.installation: tuple[Path, str] | None = None
        self.page = PageDriver(display, partial(self.evaluate_script, "page"))  # The active tab.
        self.popup = PageDriver(display, partial(self.evaluate_script, "popup"))
        self.background = PageDriver(display, partial(self.evaluate_script, "background"))

    @abstractmethod
    def load_extension(self) -> None:
        """Install `extension_directory`, with no state left from an earlier installation."""

    @abstractmethod
    def restart(self) -> None:
        """Quit the browser and start it again with the same profile."""

    @abstractmethod
    def evaluate_script(self, context: Context, script: str) -> Any: ...
    @abstractmethod
    def switch_to_tab(self, url_substring: str) -> None:
        """Wait for a tab whose URL contains `url_substring`, and direct `page` to it."""

    @abstractmethod
    def create_tab(self, url: str) -> None: ...
    @abstractmethod
    def close_other_tabs(self) -> None: ...
    @abstractmethod
    def hover_toolbar_button(self) -> None: ...
    @abstractmethod
    def hover_menu_item(self, item_index: int = 0) -> tuple[str | int, ...]:
        """Open the context menu and return the xdotool command that activates our item."""

    @abstractmethod
    def stop_background(self) -> None: ...
    @abstractmethod
    def answer_prompt(self, accepts: bool) -> None: ...
    @abstractmethod
    def grant_permissions(self, permissions: Permissions) -> None: ...
    @abstractmethod
    def assign_shortcut(self, command: str, keys: str) -> None: ...
    @abstractmethod
    def open_private_window(self, url: str) -> None: ...
    @abstractmethod
    def list_public_downloads(self) -> list[str]:
        """Return the file names in the download list of the windows that are not private."""

    @abstractmethod
    def close_private_window(self) -> None: ...

    def install(self, build_directory: Path, language: str = "en") -> None:
        """Install the extension anew, and wait for its welcome page."""
        copy_extension(build_directory / self.name, self.extension_directory, language)
        self.load_extension()
        self.installation = build_directory, language
        self.switch_to_tab("/pages/welcome.html")
        self.page.wait_until("$('#shortcuts dt')")

    def reset(self) -> None:
        """Remove the stored data, the optional permissions and the downloaded files."""
        self.background.evaluate(f"""Promise.all([
          chrome.storage.local.clear(), chrome.storage.session.clear(),
          chrome.permissions.remove({json.dumps(ALL_SITES | DOWNLOADS)})])""")
        shutil.rmtree(self.download_directory)
        self.download_directory.mkdir()
        (self.home / "uri").unlink(missing_ok=True)

    def open_tab(self, url: str) -> PageDriver:
        """Load `url` in a new tab. A path resolves against the extension's origin."""
        self.create_tab(self.origin + url if url.startswith("/") else url)
        self.page.wait_until("document.readyState == 'complete' && document.URL != 'about:blank'")
        if url == "/pages/options.html":
            self.page.wait_until("!$('#settings').hidden")
        return self.page

    def visit(self, url: str) -> PageDriver:
        """Load `url` in a new tab and close all other tabs."""
        self.open_tab(url)
        self.close_other_tabs()
        return self.page

    def press(self, *keys: str) -> None:
        self.display.run_xdotool("key", *keys)

    def type_text(self, text: str) -> None:
        self.display.run_xdotool("type", "--delay", 2, text)

    def open_popup(self) -> PageDriver:
        self.press("alt+m")
        return self.wait_for_popup()

    def wait_for_popup(self) -> PageDriver:
        # Chromium shows a popup at its minimum size first.
        self.popup.wait_until("""outerWidth >= document.body.offsetWidth
          && document.hasFocus() && document.activeElement != document.body""")
        return self.popup

    def close_popup(self) -> None:
        if self.popup.try_evaluate("true"):
            self.popup.try_evaluate("setTimeout(() => window.close())")
            self.popup.wait_until_closed()

    def clip_by_menu(self, selector: str, item_index: int = 0) -> None:
        self.page.hover(selector)
        self.display.run_xdotool(*self.hover_menu_item(item_index))

    def open_tabs_page(self) -> PageDriver:
        self.open_popup().click("#tabs")
        self.switch_to_tab("/pages/tabs.html")
        self.page.wait_until("$('section:not([hidden])') && document.hasFocus()")
        return self.page

    def store_settings(self, settings: Mapping[str, object]) -> None:
        self.background.evaluate(f"chrome.storage.local.set({json.dumps(settings)})")

    def store_templates(self, *changes: Mapping[str, object]) -> None:
        """Store one template for each of `changes` to a template that has only a body."""
        templates = [
            BLANK_TEMPLATE | {"id": f"template-{index}", **fields}
            for index, fields in enumerate(changes)
        ]
        self.store_settings({"format": 2, "templates": templates})

    def wait_for_clipboard(self, substring: str) -> str:
        """Return the clipboard's text once it contains `substring`."""
        get_clipboard = self.display.get_clipboard
        try:
            return wait_until(
                lambda: substring in (text := get_clipboard()) and text or None, substring
            )
        except TimeoutError as error:
            raise TimeoutError(
                f"The clipboard holds {get_clipboard()[:2000]!r}, not {substring!r}"
            ) from error

    def wait_for_file(self, path: str) -> bytes:
        file = self.download_directory / path
        wait_until(lambda: file.exists() and file.stat().st_size, f"the file {path}")
        return file.read_bytes()

    def wait_for_obsidian_uri(self) -> str:
        """Return the URI that the browser has passed to the handler since the last call."""
        uri_file = self.home / "uri"
        wait_until(uri_file.exists, "the URI handler to run")
        uri = uri_file.read_text()
        uri_file.unlink()
        return uri


def write_uri_handler(home: Path) -> Path:
    """Return a mock obsidian:// handler that records its URI."""
    uri_handler = home / "xdg-open"
    uri_handler.write_text(f'#!/bin/sh\ncd "{home}" && printf %s "$1" > new && mv new uri\n')
    uri_handler.chmod(0o755)
    return uri_handler


def copy_extension(source: Path, destination: Path, language: str) -> None:
    """Make `language` the default locale, since the browser's language pack may be missing."""
    shutil.rmtree(destination, ignore_errors=True)
    shutil.copytree(source, destination)
    if language != "en":
        shutil.rmtree(destination / "_locales" / "en")
        manifest_file = destination / "manifest.json"
        manifest = json.loads(manifest_file.read_text())
        manifest_file.write_text(json.dumps({**manifest, "default_locale": language}))
