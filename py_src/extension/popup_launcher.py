"""Opens the popup from the background, in a state that its URL's query selects."""

from browser.webext import Tab, chrome

POPUP_PATH = "/popup/popup.html"


async def launch_popup(tab: Tab, query: str) -> bool:
    """Return False if the popup cannot open, for example in an unfocused window."""
    await chrome.action.setPopup({"tabId": tab.id, "popup": f"{POPUP_PATH}?{query}"})
    try:
        await chrome.action.openPopup({"windowId": tab.windowId})
    except Exception:
        await reset_popup(tab)
        return False
    return True


async def reset_popup(tab: Tab) -> None:
    await chrome.action.setPopup({"tabId": tab.id, "popup": POPUP_PATH})
