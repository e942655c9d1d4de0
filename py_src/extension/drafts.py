"""Edited notes, kept per tab in storage.session so that they outlive the popup."""

from typing import TypedDict, cast

from browser.webext import Tab, chrome
from extension.browser_tabs import find_tab
from extension.clip_response import ClipResponse
from text.page_url import get_page_key


class NoteLocation(TypedDict, total=False):
    """What the user has typed. An absent field follows the template."""

    name: str
    path: str


class Draft(TypedDict):
    page_key: str
    note: str
    location: NoteLocation
    force: bool
    response: ClipResponse  # Its note is the one that Revert restores.


type DraftsByKey = dict[str, Draft | None]


def get_storage_key(tab_id: int) -> str:
    return f"draft:{tab_id}"


async def load_drafts(key: str | None) -> DraftsByKey:
    """Return the draft stored under `key`, or all drafts if it is None."""
    return cast(DraftsByKey, await chrome.storage.session.get(key).catch(lambda _: {}))


def find_draft(drafts: DraftsByKey, tab: Tab) -> Draft | None:
    draft = drafts[get_storage_key(tab.id)]
    return draft if draft is not None and draft["page_key"] == get_page_key(tab.url) else None


async def save_draft(
    tab: Tab, note: str, location: NoteLocation, force: bool, response: ClipResponse
) -> bool:
    """Return False if the draft exceeds the storage quota."""
    draft: Draft = {
        "page_key": get_page_key(tab.url),
        "note": note,
        "location": location,
        "force": force,
        "response": {**response, "clip": {**response["clip"], "content": ""}},
    }
    try:
        await chrome.storage.session.set({get_storage_key(tab.id): draft})
    except Exception:
        await discard_draft(tab.id)  # An earlier version must not be restored as the edit.
        return False
    return True


async def discard_draft(tab_id: int) -> None:
    await chrome.storage.session.remove(get_storage_key(tab_id))


async def discard_draft_if_navigated(tab_id: int) -> None:
    key = get_storage_key(tab_id)
    drafts = await load_drafts(key)
    if drafts[key] is not None:
        # Firefox's onUpdated event hides the URL even after a move to an anchor. Here it is
        # absent only once a navigation has ended the activeTab grant.
        tab = await find_tab(tab_id)
        if tab is None or find_draft(drafts, tab) is None:
            await discard_draft(tab_id)
