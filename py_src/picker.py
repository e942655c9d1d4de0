"""The injected script that starts the element picker."""

from browser.lang import globalThis
from extension.overlay.picker import Picker

globalThis.CleanWebClipperPicker = lambda trigger: Picker(trigger)
