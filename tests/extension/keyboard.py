"""Helpers for keyboard-only navigation and non-Latin layouts."""

from contextlib import contextmanager
from subprocess import run

KEY_M, KEY_S = 58, 39  # X11 key codes, which do not depend on the layout.
WATCH_FOCUS = """(() => {
  const controls = [...document.querySelectorAll(
      "button, input, select, textarea, a, [tabindex='0']")]
    .filter((element) => element.checkVisibility() && element.matches(":not(:disabled)"));
  controls.forEach((element) => element.dataset.missed = "");
  document.addEventListener("focusin", ({target}) => {
    if (getComputedStyle(target).outlineStyle == "solid") delete target.dataset.missed;
  });
  document.addEventListener("keyup", () => document.body.dataset.presses += "x");
  document.body.dataset.presses = "";
  document.body.tabIndex = -1;
  document.body.focus();
  return controls.length;
})()"""


def find_controls_missed_by_tab(browser):
    """Return the controls that Tab does not focus with a visible outline."""
    count = browser.page.evaluate(WATCH_FOCUS)
    assert count > 0
    browser.press(*["Tab"] * count)
    browser.page.wait_until(f"document.body.dataset.presses.length == {count}")
    return browser.page.evaluate(
        "[...document.querySelectorAll('[data-missed]')].map((e) => e.outerHTML)"
    )


@contextmanager
def use_russian_layout(display):
    """Set the layouts to ru,us. Firefox needs a Latin layout to match a shortcut."""
    run(["setxkbmap", "ru,us"], env=display.environment, check=True)
    try:
        yield
    finally:
        run(["setxkbmap", "us"], env=display.environment, check=True)
