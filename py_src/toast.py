"""The injected script that shows the result of a shortcut or menu command."""

from browser.lang import globalThis
from extension.overlay.toast import show_toast

globalThis.CleanWebClipperToast = show_toast
