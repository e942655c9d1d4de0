"""The Firefox driver. Marionette's chrome context reaches the popup and the browser UI."""

import shutil
from functools import partial
from pathlib import Path
from typing import Any

from marionette_driver.addons import Addons
from marionette_driver.errors import JavascriptException
from marionette_driver.marionette import Marionette

from tools.browsers.display import Display
from tools.browsers.firefox import Prefs, open_firefox
from tools.browsers.processes import TIMEOUT_SECONDS, wait_until
from tools.e2e.browser_driver import BrowserDriver, Context, Permissions
from tools.e2e.page_driver import CLICK, RIGHT_CLICK, DocumentUnavailableError

ADDON_ID = "@clean-web-clipper"
PRELUDE = f"""
const top = Services.wm.getMostRecentWindow("navigator:browser"), gBrowser = top.gBrowser;
const extension = WebExtensionPolicy.getByID("{ADDON_ID}")?.extension;
const system = {{triggeringPrincipal: Services.scriptSecurityManager.getSystemPrincipal()}};
const createInstance = (name, kind) => Cc["@mozilla.org/" + name + ";1"].createInstance(kind);
const getService = (name, kind) => Cc["@mozilla.org/" + name + ";1"].getService(kind);
"""
EVALUATE = """
const [context, script] = arguments;
if (context == "background") await extension.wakeupBackground();
const browser = {
  page: () => gBrowser.selectedBrowser,
  popup: () =>
    top.document.querySelector(".webextension-popup-browser:not(.webextension-preload-browser)"),
  background: () => extension.backgroundContext.xulBrowser,
}[context]();
return browser.browsingContext.currentWindowGlobal.getActor("MarionetteCommands")
  .executeScript("return " + script, [], {});
"""
GET_CENTER = """
const element = top.document.querySelector(arguments[0]), box = element?.getBoundingClientRect();
const isOpen = (element?.closest("menupopup, panel")?.state ?? "open") == "open";
return box?.width && isOpen && [element.screenX + box.width / 2, element.screenY + box.height / 2];
"""
REGISTER_OBSIDIAN = """
const program = createInstance("uriloader/local-handler-app", Ci.nsILocalHandlerApp);
program.executable = await IOUtils.getFile(arguments[0]);
const protocol = getService("uriloader/external-protocol-service", Ci.nsIExternalProtocolService)
  .getProtocolHandlerInfo("obsidian");
protocol.preferredApplicationHandler = program;
protocol.preferredAction = protocol.useHelperApp;
protocol.alwaysAskBeforeHandling = false;
getService("uriloader/handler-service", Ci.nsIHandlerService).store(protocol);
Services.perms.addFromPrincipal(
  extension.principal, "open-protocol-handler^obsidian", Services.perms.ALLOW_ACTION);
"""
UNREGISTER_OBSIDIAN = """
getService("uriloader/handler-service", Ci.nsIHandlerService).remove(
  getService("uriloader/external-protocol-service", Ci.nsIExternalProtocolService)
    .getProtocolHandlerInfo("obsidian"));
"""
LIST_PUBLIC_DOWNLOADS = """
const downloads = await (await top.Downloads.getList(top.Downloads.PUBLIC)).getAll();
return downloads.map((download) => PathUtils.filename(download.target.path));
"""
GRANT_PERMISSIONS = f"""
const {{ExtensionPermissions}} =
  ChromeUtils.importESModule("resource://gre/modules/ExtensionPermissions.sys.mjs");
await ExtensionPermissions.add("{ADDON_ID}",
  {{permissions: [], origins: [], ...arguments[0]}}, extension);
"""
GET_ADDON = f'(await AddonManager.getAddonByID("{ADDON_ID}"))'
PREFS: Prefs = {
    "browser.download.folderList": 2,
    "browser.download.alwaysOpenPanel": False,
    "browser.download.panel.shown": True,
    "security.notification_enable_delay": 0,
    "xpinstall.signatures.required": False,
}
# These save the CPU time of animations and of starting a process for each tab.
LOW_CPU_PREFS: Prefs = {
    "ui.prefersReducedMotion": 1,
    "dom.ipc.processPrelaunch.enabled": False,
    "dom.ipc.processCount.webIsolated": 1,
    "dom.ipc.processReuse.unusedGraceMs": 60_000,
}


class FirefoxDriver(BrowserDriver):
    name = "firefox"

    def __init__(self, display: Display, home: Path, is_low_cpu: bool) -> None:
        super().__init__(display, home)
        self.prefs = {
            **PREFS,
            **(LOW_CPU_PREFS if is_low_cpu else {}),
            "browser.download.dir": str(self.download_directory),
        }
        self.session: Any = None

    def prepare_session(self) -> None:
        self.session.timeout.script = TIMEOUT_SECONDS
        self.session.set_context("chrome")
        self.session.execute_script("")  # Registers the actor that EVALUATE uses.

    def load_extension(self) -> None:
        if self.session is None:
            self.session = self.exit_stack.enter_context(
                open_firefox(None, self.display, prefs=self.prefs)
            )
            self.prepare_session()
        else:
            self.create_tab("about:blank")  # Uninstalling closes the extension's tabs.
            self.close_other_tabs()
            self.execute_privileged(f"await {GET_ADDON}.uninstall()")
        # Unlike a temporary add-on, an archive stays installed across a restart.
        archive = shutil.make_archive(
            str(self.extension_directory), "zip", self.extension_directory
        )
        Addons(self.session).install(archive)
        get_origin = partial(self.execute_privileged, "return extension?.baseURL")
        self.origin = wait_until(get_origin, "the extension to start").rstrip("/")
        self.execute_privileged(REGISTER_OBSIDIAN, str(self.uri_handler))

    def restart(self) -> None:
        port_file = Path(self.session.session_capabilities["moz:profile"]) / "MarionetteActivePort"
        port_file.unlink()
        self.session._send_message("Marionette:Quit", {"flags": ["eForceQuit", "eRestart"]})
        self.session.delete_session(send_request=False)
        port = wait_until(lambda: port_file.exists() and port_file.read_text(), "the restart")
        self.session = Marionette("127.0.0.1", port=int(port))
        self.session.start_session(timeout=TIMEOUT_SECONDS)
        self.exit_stack.callback(self.session.delete_session, send_request=False)
        self.prepare_session()

    def execute_privileged(self, script: str, *arguments: object) -> Any:
        body = f"{PRELUDE} return (async () => {{ {script} }})()"
        return self.session.execute_script(body, arguments, sandbox="system")

    def evaluate_script(self, context: Context, script: str) -> Any:
        try:
            result = self.execute_privileged(EVALUATE, context, script)
        except JavascriptException as error:
            raise DocumentUnavailableError(error) from error
        if result is None:
            raise DocumentUnavailableError
        return result

    def switch_to_tab(self, url_substring: str) -> None:
        wait_until(
            lambda: url_substring in (self.page.try_evaluate("document.URL") or ""), url_substring
        )

    def create_tab(self, url: str) -> None:
        self.execute_privileged(
            "gBrowser.selectedTab = gBrowser.addTab(arguments[0], system);"
            "gBrowser.selectedBrowser.focus()",
            url,
        )

    def close_other_tabs(self) -> None:
        self.execute_privileged("gBrowser.removeTabs(gBrowser.tabs.filter((tab) => !tab.selected))")

    def hover(self, selector: str) -> None:
        x, y = wait_until(lambda: self.execute_privileged(GET_CENTER, selector), selector)
        self.display.run_xdotool("mousemove", round(x), round(y))

    def hover_toolbar_button(self) -> None:
        self.hover("#_clean-web-clipper-BAP")

    def hover_until_active(self, selector: str) -> None:
        """A menu that is still opening ignores the pointer."""

        def is_active() -> bool:
            self.hover(selector)
            self.display.run_xdotool("mousemove_relative", 1, 0, "sleep", "0.05")
            return bool(self.execute_privileged(GET_CENTER, f"{selector}[_moz-menuactive]"))

        wait_until(is_active, f"{selector} to be active")

    def hover_menu_item(self, item_index: int = 0) -> tuple[str | int, ...]:
        self.display.run_xdotool(*RIGHT_CLICK)
        top_item = "#contentAreaContextMenu > [id^='_clean-web-clipper']"
        self.hover_until_active(top_item)
        if self.execute_privileged(GET_CENTER, f"{top_item}:is(menu)"):  # Two items make a submenu.
            self.press("Right")  # A click would close a submenu that hovering has opened.
            self.hover_until_active(f"{top_item} menuitem:nth-of-type({item_index + 1})")
        return CLICK

    def stop_background(self) -> None:
        script = (
            "await extension.terminateBackground(); return extension.backgroundState == 'stopped'"
        )
        wait_until(lambda: self.execute_privileged(script), "the background to stop")

    def answer_prompt(self, accepts: bool) -> None:
        button_type = "primary" if accepts else "secondary"
        button = f"#addon-webext-permissions-notification .popup-notification-{button_type}-button"
        wait_until(lambda: self.execute_privileged(GET_CENTER, button), "the prompt")

        def is_closed() -> bool:  # A prompt that is still sliding in ignores the mouse.
            if position := self.execute_privileged(GET_CENTER, button):
                self.display.run_xdotool("mousemove", *map(round, position), *CLICK, "sleep", "0.1")
            return not position

        wait_until(is_closed, "the prompt to close")

    def grant_permissions(self, permissions: Permissions) -> None:
        self.execute_privileged(GRANT_PERMISSIONS, permissions)

    def assign_shortcut(self, command: str, keys: str) -> None:
        details = {"name": command, "shortcut": keys}
        self.execute_privileged("await extension.shortcuts.updateCommand(arguments[0])", details)

    def open_private_window(self, url: str) -> None:
        self.installation = None
        self.grant_permissions({"permissions": ["internal:privateBrowsingAllowed"]})
        self.execute_privileged(f"await {GET_ADDON}.reload()")
        self.execute_privileged(
            "top.openTrustedLinkIn(arguments[0], 'window', {private: true})", url
        )
        self.switch_to_tab(url)
        self.page.wait_until("document.readyState == 'complete' && document.hasFocus()")

    def list_public_downloads(self) -> list[str]:
        return list(self.execute_privileged(LIST_PUBLIC_DOWNLOADS))

    def unregister_uri_handler(self) -> None:
        self.installation = None
        self.execute_privileged(UNREGISTER_OBSIDIAN)

    def close_private_window(self) -> None:
        self.execute_privileged("top.close()")
        wait_until(lambda: len(self.session.chrome_window_handles) == 1, "the window to close")
