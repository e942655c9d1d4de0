"""Time Review's overlay in both browsers, on a median page and on one of 5,000 blocks.

A time starts with a real key press or pointer move, as the page sees it, and ends with the frame
that shows its result; of several events, the slowest counts.
Opening starts before xdotool sends the click on the popup's button.
"""

import argparse
import sys
import time
from collections import defaultdict
from collections.abc import Iterator
from statistics import median

from engines import PAGE_HEADERS
from gestures import BROWSERS, LONG_WORDS, MEDIAN_WORDS, generate_page, visit_and_settle
from tools.browsers.server import serve_pages
from tools.build import BUILD_DIRECTORY
from tools.e2e.browser_driver import BrowserDriver
from tools.e2e.launch import launch_browser
from tools.e2e.page_driver import CLICK

# Added before the overlay's listeners, which stop propagation. The overlay draws in the next
# animation frame after it handles an event, so the timer that ends a measurement follows both.
RECORD_TIMES = """(() => {
  const {dataset} = document.documentElement;
  const record = (name, value) => dataset[name] = Math.max(value, dataset[name] ?? 0);
  const afterFrame = (callback) => requestAnimationFrame(() => setTimeout(callback));
  for (const type of ["keydown", "pointermove", "scroll"])
    addEventListener(type, ({timeStamp}) => afterFrame(() =>
      record(type, performance.now() - timeStamp)), true);
  const timer = setInterval(() => {
    if ($(".outlines .kept")) clearInterval(timer), record("opened", Date.now());
  }, 5);
})()"""
SETTLE_SECONDS = 2  # Review runs the engine again within a second of a toggle.
# A row of the table, the event that is timed, and the xdotool command that causes it.
ACTIONS = [
    ("Next block", "keydown", ("key", "Right")),
    ("Toggle a block", "keydown", ("key", "space")),
    ("Toggle it back", "keydown", ("key", "space")),
    ("Scroll", "scroll", ("click", 5)),
]


def read_time(browser: BrowserDriver, name: str) -> float:
    value = f"document.documentElement.dataset.{name}"
    time.sleep(SETTLE_SECONDS)  # Polling would compete with the page.
    browser.page.wait_until(value)
    return float(browser.page.evaluate(value))


def time_review(browser: BrowserDriver, url: str) -> Iterator[tuple[str, float]]:
    visit_and_settle(browser, url)
    browser.open_popup().hover("#review")
    browser.page.evaluate(RECORD_TIMES)
    started = time.time()
    browser.display.run_xdotool(*CLICK)
    yield "Open", read_time(browser, "opened") - started * 1000
    browser.page.wait_until("document.hasFocus()")
    browser.page.hover("article p + p")
    yield "Point at a block", read_time(browser, "pointermove")
    for row, event_type, command in ACTIONS:
        browser.page.evaluate(f"delete document.documentElement.dataset.{event_type}")
        browser.display.run_xdotool(*command)
        yield row, read_time(browser, event_type)


def main(browser_names: list[str], runs: int) -> None:
    times: dict[str, dict[str, list[float]]] = defaultdict(lambda: defaultdict(list))
    for name in browser_names:
        with (
            serve_pages() as server,
            launch_browser(BUILD_DIRECTORY, name, is_low_cpu=False) as browser,
        ):
            for word_count in (MEDIAN_WORDS, LONG_WORDS):
                url = server.add_page(f"/{word_count}", generate_page(word_count), PAGE_HEADERS)
                column = f"{BROWSERS[name]}, {word_count:,} words"
                for _ in range(runs):
                    for row, elapsed in time_review(browser, url):
                        times[row][column].append(elapsed)
                legend = " ".join(browser.page.get_text(".legend").split())
                print(f"{column}: {legend}", file=sys.stderr)
    columns = list(times["Open"])
    print(f"Milliseconds: the median of {runs} runs.\n")
    print(f"| Action | {' | '.join(columns)} |\n|---|{'---:|' * len(columns)}")
    for row, row_times in times.items():
        print(
            f"| {row} | {' | '.join(f'{median(row_times[column]):,.0f}' for column in columns)} |"
        )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "--browser", action="append", choices=BROWSERS, help="measure only this browser"
    )
    parser.add_argument("--runs", type=int, default=3, choices=range(1, 100), metavar="N")
    arguments = parser.parse_args()
    main(arguments.browser or list(BROWSERS), arguments.runs)
