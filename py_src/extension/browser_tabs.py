"""Operations on a tab that may have been closed."""

from typing import cast

from browser.webext import Tab, chrome


async def find_tab(tab_id: int) -> Tab | None:
    return cast(Tab | None, await chrome.tabs.get(tab_id).catch(lambda _: None))


async def activate_tab(tab_id: int) -> None:
    tab = await find_tab(tab_id)
    if tab is not None:
        await chrome.tabs.update(tab_id, {"active": True})
        await chrome.windows.update(tab.windowId, {"focused": True})
