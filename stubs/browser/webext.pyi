"""The subset of the WebExtensions API that is used. Both browsers return promises."""

from collections.abc import Callable, Mapping
from typing import Any

from browser.tasks import Promise

type _Details = Mapping[str, object]

class Tab:
    id: int
    index: int
    windowId: int
    incognito: bool
    discarded: bool
    frozen: bool | None  # Chrome only.
    status: str
    url: str | None  # Absent without access to the tab.
    title: str | None

class MenuClick:
    menuItemId: str
    pageUrl: str
    frameUrl: str | None
    selectionText: str | None

class Sender:
    tab: Tab

class Command:
    name: str
    shortcut: str

class DownloadItem:
    id: int
    state: str
    error: str | None
    filename: str  # An absolute path.

class InjectionResult:
    result: Any

class _Event:
    def addListener(self, listener: Callable[..., object]) -> None: ...

class _Action:
    def openPopup(self, details: _Details) -> Promise[None]: ...
    def setBadgeText(self, details: _Details) -> Promise[None]: ...
    def setPopup(self, details: _Details) -> Promise[None]: ...
    def setTitle(self, details: _Details) -> Promise[None]: ...

class _Commands:
    onCommand: _Event
    def getAll(self) -> Promise[list[Command]]: ...
    def openShortcutSettings(self) -> Promise[None]: ...  # Firefox only.

class _ContextMenus:
    onClicked: _Event
    def create(self, details: _Details) -> None: ...
    def removeAll(self) -> Promise[None]: ...

class _Downloads:
    def download(self, details: _Details) -> Promise[int]: ...
    def erase(self, query: _Details) -> Promise[object]: ...
    def search(self, query: _Details) -> Promise[list[DownloadItem]]: ...

class _Extension:
    def isAllowedFileSchemeAccess(self) -> Promise[bool]: ...

class _I18n:
    def getMessage(self, key: str, values: list[str]) -> str: ...

class _Offscreen:
    def createDocument(self, details: _Details) -> Promise[None]: ...

class _Permissions:
    onAdded: _Event
    onRemoved: _Event
    def contains(self, permissions: _Details) -> Promise[bool]: ...
    def getAll(self) -> Promise[dict[str, list[str]]]: ...
    def remove(self, permissions: _Details) -> Promise[bool]: ...
    def request(self, permissions: _Details) -> Promise[bool]: ...

class _Runtime:
    id: str
    onInstalled: _Event
    onMessage: _Event
    onStartup: _Event
    def getContexts(self, query: _Details) -> Promise[list[object]]: ...
    def getManifest(self) -> dict[str, str]: ...
    def getPlatformInfo(self) -> Promise[dict[str, str]]: ...
    def openOptionsPage(self) -> Promise[None]: ...
    def sendMessage(self, message: _Details) -> Promise[Any]: ...

class _Scripting:
    def executeScript(self, details: _Details) -> Promise[list[InjectionResult | None]]: ...

class _StorageArea:
    onChanged: _Event
    def get(self, key: str | None) -> Promise[dict[str, object]]: ...
    def remove(self, key: str) -> Promise[None]: ...
    def set(self, values: _Details) -> Promise[None]: ...

class _Storage:
    local: _StorageArea
    session: _StorageArea

class _Tabs:
    onAttached: _Event
    onCreated: _Event
    onDetached: _Event
    onMoved: _Event
    onRemoved: _Event
    onReplaced: _Event
    onUpdated: _Event
    def create(self, details: _Details) -> Promise[Tab]: ...
    def get(self, tab_id: int) -> Promise[Tab]: ...
    def getCurrent(self) -> Promise[Tab]: ...
    def query(self, query: _Details) -> Promise[list[Tab]]: ...
    def reload(self, tab_id: int) -> Promise[None]: ...
    def remove(self, tab_id: int) -> Promise[None]: ...
    def update(self, tab_id: int, details: _Details) -> Promise[Tab]: ...

class _Windows:
    def update(self, window_id: int, details: _Details) -> Promise[object]: ...

class _Chrome:
    action: _Action
    commands: _Commands
    contextMenus: _ContextMenus
    downloads: _Downloads
    extension: _Extension
    i18n: _I18n
    offscreen: _Offscreen  # Chrome only.
    permissions: _Permissions
    runtime: _Runtime
    scripting: _Scripting
    storage: _Storage
    tabs: _Tabs
    windows: _Windows

chrome: _Chrome
