"""Drives one document: reads it through the browser and sends it real mouse input."""

import json
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from tools.browsers.display import Display
from tools.browsers.processes import wait_until

CLICK = ("mousedown", 1, "mouseup", 1)  # The xdotool command `click` sleeps for 100 ms.
RIGHT_CLICK = ("mousedown", 3, "mouseup", 3)
DEFINE_QUERY = """const $ = (selector) => document.querySelector(selector)
  ?? document.querySelector("clean-web-clipper-ui")?.shadowRoot.querySelector(selector);"""
VIEWPORT_ORIGIN = """window.mozInnerScreenX === undefined
  ? [screenX + (outerWidth - innerWidth) / 2,
     screenY + outerHeight - innerHeight - (outerWidth - innerWidth) / 2]
  : [mozInnerScreenX, mozInnerScreenY]"""


class DocumentUnavailableError(Exception):
    """The document is not open yet, or has closed."""


@dataclass(frozen=True)
class PageDriver:
    display: Display
    evaluate_script: Callable[[str], Any]

    def evaluate(self, expression: str) -> Any:
        """In `expression`, `$` queries the document and then the overlay's shadow root."""
        result = f"JSON.stringify(await ({expression})) ?? 'null'"
        return json.loads(
            self.evaluate_script(f"(async () => {{ {DEFINE_QUERY} return {result} }})()")
        )

    def try_evaluate(self, expression: str) -> Any:
        try:
            return self.evaluate(expression)
        except DocumentUnavailableError:
            return None

    def wait_until(self, expression: str) -> None:
        """Poll until `expression`, or the promise that it returns, is truthy."""
        wait_until(lambda: self.try_evaluate(f"!!await ({expression})"), expression)

    def wait_until_closed(self) -> None:
        wait_until(lambda: not self.try_evaluate("true"), "the document to close")

    def get_text(self, selector: str) -> str:
        """Return the visible text of `selector`, or "" if it is hidden or absent."""
        element = f"$({json.dumps(selector)})"
        return str(self.try_evaluate(f"{element}?.checkVisibility() && {element}.innerText") or "")

    def wait_for_text(self, selector: str, substring: str) -> str:
        try:
            return wait_until(
                lambda: substring in (text := self.get_text(selector)) and text or None, substring
            )
        except TimeoutError as error:
            raise TimeoutError(
                f"{selector} says {self.get_text(selector)!r}, not {substring!r}"
            ) from error

    def hover(self, selector: str) -> None:
        element = f"$({json.dumps(selector)})"
        self.wait_until(f"{element}?.checkVisibility()")
        x, y = self.evaluate(f"""(async () => {{
          {element}.scrollIntoView({{block: "nearest"}});
          await new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)));
          const box = {element}.getBoundingClientRect(), [left, top] = {VIEWPORT_ORIGIN};
          return [left + box.left + box.width / 2, top + box.top + box.height / 2]
            .map((offset) => offset * devicePixelRatio);
        }})()""")
        self.display.run_xdotool("mousemove", round(x) - 1, round(y), "mousemove_relative", 1, 0)

    def click(self, selector: str) -> None:
        self.hover(selector)
        self.display.run_xdotool(*CLICK)

    def click_with_activation(self, selector: str) -> None:
        """Release the button only once Chromium's browser process has the user activation.

        A file picker request uses another IPC channel, and is refused if it arrives first.
        """
        self.hover(selector)
        self.display.run_xdotool("mousedown", 1)
        self.wait_until(f"$({json.dumps(selector)}).matches(':active')")
        self.display.run_xdotool("mouseup", 1)

    def shift_click(self, selector: str) -> None:
        self.hover(selector)
        self.display.run_xdotool("keydown", "shift", *CLICK, "keyup", "shift")

    def fill(self, selector: str, text: str) -> None:
        """Replace the field's text in one input event, as pasting does."""
        field = f"$({json.dumps(selector)})"
        self.wait_until(f"{field}?.checkVisibility()")
        self.evaluate(f"""({field}.focus(), {field}.select(),
          document.execCommand("insertText", false, {json.dumps(text)}))""")

    def select(self, selector: str) -> None:
        self.evaluate(f"getSelection().selectAllChildren($({json.dumps(selector)}))")
