"""Dragging over text in the picker."""

from datetime import UTC, datetime

from tests.extension.site import TITLE
from tests.extension.test_picker import get_body, start_picker
from tools.e2e.page_driver import CLICK, VIEWPORT_ORIGIN

HIGHLIGHTS_TEMPLATE = "{% for item in highlights %}{{item.text}}@{{item.timestamp}}{% endfor %}"


def locate_text(page, selector, text):
    """Return the screen points at the start and the end of `text`, a part of a child text node."""
    return page.evaluate(f"""(() => {{
      const node = [...$("{selector}").childNodes].find((child) => child.data?.includes("{text}"));
      const range = new Range(), [left, top] = {VIEWPORT_ORIGIN};
      range.setStart(node, node.data.indexOf("{text}"));
      range.setEnd(node, range.startOffset + {len(text)});
      const box = range.getBoundingClientRect(), y = top + box.top + box.height / 2;
      return [[left + box.left + 1, y], [left + box.right - 1, y]].map((p) => p.map(Math.round));
    }})()""")


def drag(browser, start, end):
    browser.display.run_xdotool(
        "mousemove", *start, "mousedown", 1, "mousemove", *end, "mouseup", 1
    )


def test_dragged_ranges_join_the_picked_blocks_in_page_order(browser, site):
    started = datetime.now(UTC).replace(microsecond=0)
    page = start_picker(browser, site.article_url)
    page.shift_click("#knot")
    drag(browser, *reversed(locate_text(page, "#lead", "after dawn")))
    drag(browser, *locate_text(page, "#lead", "We reached"))
    drag(browser, *locate_text(page, "#lead", "reached the mudflats"))  # Overlaps the last one.
    drag(browser, *locate_text(page, "#knot", "along"))  # Inside a picked block.
    drag(browser, locate_text(page, "#second a", "table")[0], locate_text(page, "#second", "us")[1])
    start, end = locate_text(page, "#curlew", "outer bank")
    drag(browser, start, end)
    page.wait_for_text(".label", "1 block added · 5 highlights")
    browser.display.run_xdotool(
        "mousemove", start[0] + 9, start[1], "keydown", "shift", *CLICK, "keyup", "shift"
    )
    page.wait_for_text(".label", "4 highlights")
    browser.press("Return")
    assert get_body(browser.wait_for_clipboard(TITLE)) == (
        "We reached the mudflats … after dawn\n\n[table](https://example.com/tides) gave us\n\n"
        "- Knot along the tideline\n"
    )
    popup = browser.wait_for_popup()
    browser.store_templates({"body": HIGHLIGHTS_TEMPLATE})
    popup.click("#front_matter")  # Clips again.
    highlights = [item.split("@") for item in browser.wait_for_clipboard("@").splitlines()]
    assert [text for text, _ in highlights] == [
        "We reached the mudflats",
        "after dawn",
        "table gave us",
        "Knot along the tideline",
    ]
    times = [datetime.fromisoformat(timestamp) for _, timestamp in highlights]
    assert started <= times[3] < times[1] < times[0] < times[2] <= datetime.now(UTC)
