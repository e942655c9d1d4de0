"""The toast in the page's top right corner. It takes focus only when the user presses Tab."""

from browser.tasks import setTimeout
from browser.ui import Element, Event, document, location
from extension.dom import create_button, create_element
from extension.i18n import get_message
from extension.messaging import send_message
from extension.notifications import Notification
from extension.overlay.overlay_host import OverlayHost
from extension.tasks import sleep_ms, spawn_task
from text.page_url import get_page_key

DURATION_MS = 3_000
ACTIONABLE_DURATION_MS = 8_000
NAVIGATION_POLL_MS = 200
STYLE = """
.toast {
  inset: 16px 16px auto auto; max-width: min(480px, 100vw - 32px); padding: 12px 16px 12px 12px;
  display: grid; grid-template-columns: auto 1fr auto; align-items: start; overflow-wrap: anywhere;
}
.message { white-space: pre-line }
.icon {
  width: 20px; margin-right: 10px; border-radius: 50%; text-align: center;
  font-size: 12px; font-weight: 700; color: var(--surface); background: var(--accent);
}
.error .icon { background: light-dark(#9a5b00, #f0b95e) }
.recovery-actions { grid-column: 2 / 4; display: flex; flex-wrap: wrap; gap: 8px; margin-top: 10px }
.recovery-actions :first-child {
  color: var(--surface); background: var(--accent); border-color: transparent;
}
.dismiss {
  grid-area: 1 / 3; width: 24px; margin: -2px -6px 0 8px; padding: 2px 0; border: 0;
  font-size: 18px;
}
@media (prefers-reduced-motion: no-preference) { .toast { animation: enter .12s ease-out } }
@keyframes enter { from { translate: 0 -8px } }
"""


def show_toast(notification: Notification) -> bool:
    """Return False in a document that renders no HTML, such as an SVG image."""
    if document.body is None:
        return False
    is_error = notification["is_error"]
    icon = create_element("span", "icon", ["!" if is_error else "✓"])
    icon.setAttribute("aria-hidden", "true")
    message = create_element("div", "message", [])
    message.setAttribute("role", "alert" if is_error else "status")
    toast = create_element("div", "card toast error" if is_error else "card toast", [icon, message])
    overlay = OverlayHost(STYLE, toast)
    # A live region announces only the text that arrives after the region itself.
    setTimeout(lambda: message.js_append(notification["message"]), 0)
    if is_error or len(notification["recovery_actions"] or []) > 0:
        add_controls(toast, overlay, notification)
        spawn_task(close_on_navigation(overlay))
        if not is_error:
            spawn_task(close_when_unused(toast, overlay))
    else:
        setTimeout(lambda: overlay.close(), DURATION_MS)
    return True


async def close_when_unused(toast: Element, overlay: OverlayHost) -> None:
    await sleep_ms(ACTIONABLE_DURATION_MS)
    while toast.matches(":hover, :focus-within"):
        await sleep_ms(DURATION_MS)
    overlay.close()


def add_controls(toast: Element, overlay: OverlayHost, notification: Notification) -> None:
    buttons: list[Element | str] = [
        create_action_button(action, overlay, notification)
        for action in notification["recovery_actions"] or []
    ]
    if len(buttons) > 0:
        toast.js_append(create_element("div", "recovery-actions", buttons))
    dismiss = create_button("×", "dismiss", lambda: overlay.close())
    dismiss.setAttribute("aria-label", get_message("dismiss"))
    toast.js_append(dismiss)
    was_focused = False

    def on_key(event: Event) -> None:
        nonlocal was_focused
        if event.key == "Escape":
            overlay.close()
        elif event.key == "Tab" and not event.shiftKey and not was_focused and overlay.is_open():
            was_focused = True
            event.preventDefault()  # In document order the buttons follow the whole page.
            overlay.move_focus(toast.querySelector("button") or dismiss)

    overlay.add_listener("keydown", on_key)


def create_action_button(action: str, overlay: OverlayHost, notification: Notification) -> Element:
    def run_action() -> None:
        overlay.close()
        spawn_task(send_message("recovery_action", {**notification, "action": action}))

    return create_button(get_message(f"recovery_{action}"), action, run_action)


async def close_on_navigation(overlay: OverlayHost) -> None:
    """Poll, since `pushState` fires no event in Firefox versions without the Navigation API."""
    page_key = get_page_key(location.href)
    while overlay.is_open() and get_page_key(location.href) == page_key:
        await sleep_ms(NAVIGATION_POLL_MS)
    overlay.close()
