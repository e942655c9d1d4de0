"""The only module that makes network requests. It receives enumerated values, never a note."""

from browser.build import BROWSER, STATS_URL
from browser.lang import JSON
from browser.ui import fetch
from browser.webext import chrome
from extension.errors import get_recovery_actions, get_stats_result
from extension.settings import load_settings
from extension.tasks import spawn_task

FIREFOX_CONSENT = "technicalAndInteraction"


async def record_clip_event(is_private: bool, trigger: str, mode: str, error_code: str) -> None:
    result = get_stats_result(error_code)
    if result:
        await send_event(is_private, "clip", {"trigger": trigger, "mode": mode, "result": result})


async def record_rescue_event(is_private: bool, error_code: str, action: str) -> None:
    """Send an event only if `action` overrides or reports a "no article" result."""
    if "anyway" in get_recovery_actions(error_code) and action != "retry":
        await send_event(is_private, "rescue", {"action": action})


async def record_export_event(is_private: bool, to: str) -> None:
    await send_event(is_private, "export", {"to": to})


async def has_consent() -> bool:
    if BROWSER == "firefox":
        granted = await chrome.permissions.getAll()
        return FIREFOX_CONSENT in granted["data_collection"]
    settings = await load_settings()
    return settings["statistics"]


async def send_event(is_private: bool, name: str, properties: dict[str, str]) -> None:
    """Return once the request has started, without waiting for the response."""
    if STATS_URL == "" or is_private or not await has_consent():
        return
    version = chrome.runtime.getManifest()["version"]
    event = {
        "name": name,
        "domain": "clean-web-clipper",
        "url": "app://localhost/",
        "props": {"version": version, "browser": BROWSER, **properties},
    }
    request = {
        "method": "POST",
        "body": JSON.stringify(event),
        "credentials": "omit",
        "keepalive": True,  # The popup may close first.
        # Without these two, Firefox sends a per-install UUID in the Origin header.
        "mode": "no-cors",
        "referrerPolicy": "no-referrer",
    }
    spawn_task(fetch(f"{STATS_URL}/api/event", request))
