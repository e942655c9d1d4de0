"""Reads toasts that close by themselves."""

from tools.browsers.processes import wait_until


def watch_toasts(page):
    """Record each toast's text, which polling could miss on a slow machine."""
    page.evaluate("""setInterval(() => {
      const text = $(".toast .message")?.textContent;
      if (text) document.documentElement.dataset.toast = text;
    }, 20)""")
    return lambda: wait_until(
        lambda: page.evaluate("document.documentElement.dataset.toast"), "a toast"
    )
