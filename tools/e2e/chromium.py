"""The Chromium driver. Selenium cannot reach a popup, so it uses the DevTools protocol."""

import json
import os
import shutil
import time
from itertools import count
from pathlib import Path
from typing import Any
from urllib.request import ProxyHandler, build_opener

from websocket import create_connection

from tools.browsers.chromium import compute_extension_id, open_chromium
from tools.browsers.display import Display
from tools.browsers.processes import TIMEOUT_SECONDS, wait_until
from tools.e2e.browser_driver import DOWNLOADS, POPUP_PATH, BrowserDriver, Context, Permissions
from tools.e2e.page_driver import RIGHT_CLICK, DocumentUnavailableError, PageDriver

TOOLBAR_BUTTON_POSITION = (1072, 63)
PROMPT_INPUT_DELAY_SECONDS = 0.7  # A new prompt ignores input for 500 ms, undetectably.
MENU_REBUILD_SECONDS = 0.7  # Within 500 ms, "Copy link to highlight" resets the selected item.
UNPACKED_LOCATION = 4  # Chromium's ManifestLocation::kUnpacked.
# These save the CPU time of software GL, of animations and of starting a process for each tab.
LOW_CPU_FLAGS = [
    "--disable-gpu",
    "--process-per-site",
    "--force-prefers-reduced-motion",
    # ChromeDriver merges this list with the other --disable-features flag.
    "--disable-features=SpareRendererForSitePerProcess,WebUIOmniboxPopup,WebUIOmniboxAimPopup",
]


class ChromiumDriver(BrowserDriver):
    name = "chrome"

    def __init__(self, display: Display, home: Path, is_low_cpu: bool, scale: int) -> None:
        super().__init__(display, home)
        self.flags = [
            f"--force-device-scale-factor={scale}",
            *(LOW_CPU_FLAGS if is_low_cpu else []),
        ]
        self.profile_directory = home / "profile"
        self.prefs_file = self.profile_directory / "Default" / "Preferences"
        self.extension_id = compute_extension_id(self.extension_directory)
        self.origin = f"chrome-extension://{self.extension_id}"
        self.message_ids = count(1)

    def load_extension(self) -> None:
        self.exit_stack.close()
        self.prompted_permissions: list[Permissions] = []
        prefs = {
            "download": {"default_directory": str(self.download_directory)},
            "savefile": {"default_directory": str(self.download_directory)},
            "download_bubble": {"partial_view_enabled": False},
            "extensions": {"pinned_extensions": [self.extension_id]},
            "protocol_handler": {
                "allowed_origin_protocol_pairs": {self.origin: {"obsidian": True}}
            },
            # Otherwise the first download adds its button and moves the extension's.
            "toolbar": {"pinned_actions": ["kActionShowDownloads"]},
        }
        shutil.rmtree(self.profile_directory, ignore_errors=True)
        self.prefs_file.parent.mkdir(parents=True)
        self.prefs_file.write_text(json.dumps(prefs))
        self.launch(self.extension_directory)

    def restart(self) -> None:
        self.exit_stack.close()
        # --load-extension installs anew at each start, so record it as "Load unpacked" does.
        prefs = json.loads(self.prefs_file.read_text())
        prefs["extensions"]["settings"][self.extension_id]["location"] = UNPACKED_LOCATION
        prefs["extensions"]["ui"] = {"developer_mode": True}
        self.prefs_file.write_text(json.dumps(prefs))
        self.installation = None
        self.launch(None)

    def launch(self, extension: Path | None) -> None:
        flags = [*self.flags, f"--user-data-dir={self.profile_directory}"]
        environment = {"PATH": f"{self.home}{os.pathsep}{os.environ['PATH']}"}
        selenium = self.exit_stack.enter_context(
            open_chromium(extension, self.display, flags=flags, environment=environment)
        )
        address = selenium.capabilities["goog:chromeOptions"]["debuggerAddress"]
        with build_opener(ProxyHandler({})).open(f"http://{address}/json/version") as response:
            url = json.load(response)["webSocketDebuggerUrl"]
        self.socket = create_connection(
            url, timeout=TIMEOUT_SECONDS, suppress_origin=True, skip_utf8_validation=True
        )
        self.exit_stack.callback(self.socket.close)
        self.sessions: dict[str, str] = {}
        self.switch_to_tab("")

    def send_command(self, method: str, session: str | None = None, **parameters: object) -> Any:
        message_id = next(self.message_ids)
        message = {"id": message_id, "method": method, "params": parameters}
        self.socket.send(json.dumps(message | ({"sessionId": session} if session else {})))
        while (response := json.loads(self.socket.recv())).get("id") != message_id:
            is_detached = response.get("method") == "Target.detachedFromTarget"
            if is_detached and response["params"]["sessionId"] == session:
                raise DocumentUnavailableError
        if "error" in response:
            raise DocumentUnavailableError(response["error"])
        return response["result"]

    def find_targets(self, url_substring: str, target_type: str = "page") -> list[str]:
        targets = self.send_command("Target.getTargets")["targetInfos"]
        return [
            target["targetId"]
            for target in targets
            if url_substring in target["url"] and target["type"] == target_type
        ]

    def get_session(self, context: Context) -> str:
        if context == "background":
            target = wait_until(self.start_background, "the service worker")[0]
        elif context == "popup":
            target = next(iter(self.find_targets(POPUP_PATH)), "")
        else:
            target = self.active_target
        if target not in self.sessions:
            attached = self.send_command("Target.attachToTarget", targetId=target, flatten=True)
            self.sessions[target] = attached["sessionId"]
            if context == "background":  # The target exists before the extension APIs do.
                self.background.wait_until("chrome.runtime.onMessage.hasListeners()")
        return self.sessions[target]

    def evaluate_script(self, context: Context, script: str) -> Any:
        response = self.send_command(
            "Runtime.evaluate", self.get_session(context), expression=script, awaitPromise=True
        )
        if "exceptionDetails" in response:
            raise DocumentUnavailableError(response["result"].get("description"))
        return response["result"]["value"]

    def emulate_color_scheme(self, page_driver: PageDriver, scheme: str) -> None:
        """Emulate `scheme`, "light" or "dark", in the document of `page_driver`."""
        features = [{"name": "prefers-color-scheme", "value": scheme}]
        session = self.get_session("popup" if page_driver is self.popup else "page")
        self.send_command("Emulation.setEmulatedMedia", session, features=features)

    def switch_to_tab(self, url_substring: str) -> None:
        self.active_target = wait_until(lambda: self.find_targets(url_substring), url_substring)[0]

    def create_tab(self, url: str) -> None:
        self.active_target = self.send_command("Target.createTarget", url=url)["targetId"]

    def close_other_tabs(self) -> None:
        for target in self.find_targets(""):
            if target != self.active_target:
                self.send_command("Target.closeTarget", targetId=target)
        wait_until(lambda: self.find_targets("") == [self.active_target], "the other tabs to close")

    def hover_toolbar_button(self) -> None:
        self.display.run_xdotool("mousemove", *TOOLBAR_BUTTON_POSITION)

    def list_windows(self) -> set[bytes]:
        result = self.display.run_program("xdotool", "search", "--onlyvisible", "--name", "")
        return set(result.stdout.split())

    def hover_menu_item(self, item_index: int = 0) -> tuple[str | int, ...]:
        has_selection = self.page.evaluate("window.length > 0 || !getSelection().isCollapsed")
        before = self.list_windows()
        self.display.run_xdotool(*RIGHT_CLICK)
        wait_until(lambda: self.list_windows() - before, "the menu")
        if has_selection:
            time.sleep(MENU_REBUILD_SECONDS)
            self.send_command("Browser.getVersion")  # Returns after the menu's timer has fired.
            self.press("Home")
        self.display.run_xdotool("key", "--delay", 30, *["Up"] * (2 if has_selection else 3))
        if has_selection:  # Two items make a submenu.
            before = self.list_windows()
            self.press("Right")
            wait_until(lambda: self.list_windows() - before, "the submenu")
            for _ in range(item_index):
                self.press("Down")
        return "key", "Return"

    def send_worker_command(self, method: str, **parameters: object) -> None:
        session = self.get_session("page")
        self.send_command("ServiceWorker.enable", session)
        self.send_command(f"ServiceWorker.{method}", session, **parameters)

    def start_background(self) -> list[str]:
        """Return the service worker's target in a list, which is empty while it starts."""
        if not (workers := self.find_targets(self.origin, "service_worker")):
            self.send_worker_command("startWorker", scopeURL=f"{self.origin}/")
        return workers

    def stop_background(self) -> None:
        for offscreen in self.find_targets("offscreen.html", "background_page"):
            self.send_command("Target.closeTarget", targetId=offscreen)
        for worker in self.sessions.keys() & self.find_targets(self.origin, "service_worker"):
            self.send_command("Target.detachFromTarget", sessionId=self.sessions.pop(worker))

        def is_stopped() -> bool:
            self.send_worker_command("stopAllWorkers")
            return not self.find_targets(self.origin, "service_worker")

        wait_until(is_stopped, "the service worker to stop")

    def answer_prompt(self, accepts: bool) -> None:
        self.page.wait_until("!document.hasFocus()")
        time.sleep(PROMPT_INPUT_DELAY_SECONDS)
        self.send_command("Browser.getVersion")  # Returns after the prompt's timer has fired.
        self.press(*(["Tab", "space"] if accepts else ["Escape"]))

    def grant_permissions(self, permissions: Permissions) -> None:
        request = f"void chrome.permissions.request({json.dumps(permissions)})"
        self.visit("/pages/options.html").wait_until("document.hasFocus()")
        session = self.get_session("page")
        self.send_command("Runtime.evaluate", session, expression=request, userGesture=True)
        if permissions not in self.prompted_permissions:  # Chromium prompts only once.
            self.answer_prompt(True)
            self.prompted_permissions.append(permissions)
        self.background.wait_until(f"chrome.permissions.contains({json.dumps(permissions)})")

    def configure_extension(self, **configuration: bool) -> None:
        """Apply `configuration` to the extension's entry in chrome://extensions."""
        details = json.dumps({"extensionId": self.extension_id, **configuration})
        self.installation = None
        page = self.visit("chrome://extensions")
        page.evaluate("chrome.developerPrivate.updateProfileConfiguration({inDeveloperMode: true})")
        page.evaluate(f"chrome.developerPrivate.updateExtensionConfiguration({details})")
        state = f"chrome.developerPrivate.getExtensionInfo('{self.extension_id}')"
        page.wait_until(f"{state}.then((entry) => entry.state == 'ENABLED')")

    def assign_shortcut(self, command: str, keys: str) -> None:
        details = {"extensionId": self.extension_id, "commandName": command, "keybinding": keys}
        self.visit("chrome://extensions").evaluate(
            f"chrome.developerPrivate.updateExtensionCommand({json.dumps(details)})"
        )

    def open_private_window(self, url: str) -> None:
        self.configure_extension(incognitoAccess=True)
        self.visit("/pages/options.html").evaluate(
            f"chrome.windows.create({{incognito: true, url: {json.dumps(url)}}})"
        )
        self.switch_to_tab(url)
        self.page.wait_until("document.readyState == 'complete' && document.hasFocus()")

    def list_public_downloads(self) -> list[str]:
        self.grant_permissions(DOWNLOADS)
        items = self.background.evaluate("chrome.downloads.search({})")
        return [Path(item["filename"]).name for item in items if not item["incognito"]]

    def enable_save_dialog(self) -> None:
        self.installation = None
        set_pref = "chrome.settingsPrivate.setPref('download.prompt_for_download', true)"
        self.visit("chrome://settings").evaluate(set_pref)

    def find_dialog(self, title: str) -> bytes:
        return self.display.run_program(
            "xdotool", "search", "--onlyvisible", "--name", title
        ).stdout

    def close_dialog(self, title: str, key: str) -> None:
        def is_closed() -> bool:  # A new dialog ignores keys until it has focus.
            if dialog := self.find_dialog(title):
                self.press(key, "sleep", "0.1")
            return not dialog

        wait_until(lambda: self.find_dialog(title), f"the dialog {title}")
        wait_until(is_closed, f"the dialog {title} to close")

    def answer_save_dialog(self, accepts: bool) -> None:
        self.close_dialog("^Save File$", "alt+s" if accepts else "Escape")

    def choose_output_directory(self, directory: Path) -> None:
        """Choose `directory` in the options page, through the system's dialog."""
        title = "^Select where"
        self.installation = None  # `reset` keeps IndexedDB and the permission.
        page = self.visit("/pages/options.html")
        page.wait_until("$('#sample').textContent")  # Rendering the sample moves the button.
        page.click_with_activation("#choose-directory")
        dialog = wait_until(lambda: self.find_dialog(title), "the directory dialog")

        def has_focus() -> bool:
            self.display.run_program("xdotool", "windowactivate", dialog.decode().strip())
            return self.display.run_program("xdotool", "getactivewindow").stdout == dialog

        wait_until(has_focus, "the directory dialog to have focus")
        self.press("ctrl+l")
        self.type_text(str(directory))
        self.close_dialog(title, "alt+o")
        self.answer_prompt(True)
        self.page.wait_for_text("#directory-state", directory.name)

    def freeze_tab(self, url_substring: str) -> None:
        active_target = self.active_target
        self.switch_to_tab(url_substring)
        self.send_command("Page.setWebLifecycleState", self.get_session("page"), state="frozen")
        self.active_target = active_target

    def close_private_window(self) -> None:
        self.send_command("Target.closeTarget", targetId=self.active_target)
        self.switch_to_tab("/pages/options.html")

        def try_focus() -> bool:  # After a dialog, the window manager may focus no window.
            self.send_command("Target.activateTarget", targetId=self.active_target)
            return bool(self.page.try_evaluate("document.hasFocus()"))

        wait_until(try_focus, "the public window to have focus")
