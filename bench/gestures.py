"""Time every entry point, from a real gesture to its result, in both browsers.

Each clip is the first on a freshly loaded page. A time includes starting xdotool, which sends
the gesture, and ends when the clipboard changes owner or the file appears. "Copied" ends once the
frame that says so is drawn, and an action in the popup with the next frame. The 1,500-word page
stands for a median one.
"""

import argparse
import json
import math
import re
import subprocess
import sys
import time
from collections import defaultdict
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from random import Random
from statistics import median
from threading import Timer

from tools.browsers.processes import TIMEOUT_SECONDS, wait_until
from tools.browsers.programs import find_program
from tools.browsers.server import PageServer, serve_pages
from tools.build import BUILD_DIRECTORY
from tools.e2e.browser_driver import ALL_SITES, BrowserDriver
from tools.e2e.chromium import ChromiumDriver
from tools.e2e.launch import launch_browser
from tools.e2e.page_driver import CLICK
from tools.e2e.pages import PROSE, render_document

type Timings = Iterator[tuple[str, float]]  # A row of the table, and milliseconds.
type Gesture = Callable[[BrowserDriver], float]

BROWSERS = {"chrome": "Chromium", "firefox": "Firefox"}
MEDIAN_WORDS, LONG_WORDS = 1_500, 100_000
TABS = 30
SECTION_WORDS = 100
STARTUP_SECONDS = 5  # A browser on a new profile is busy for a while.
SETTLE_SECONDS = 0.4
VOCABULARY = re.findall(r"\w+", PROSE.lower())
NO_SCRIPTS = {"Content-Security-Policy": "default-src 'none'; style-src 'unsafe-inline'"}
NEXT_FRAME = "new Promise((drawn) => requestAnimationFrame(() => setTimeout(drawn)))"
CUSTOM_TEMPLATE = {
    "properties": [{"name": "tags", "type": "multitext", "value": "web, {{domain}}"}],
    "body": "# {{selector:h1|upper}}\n\n{{content}}",
}
POPUP_ACTIONS = {
    "Popup: scroll the preview": "$('#preview').scrollTo(0, 1e7)",
    "Popup: switch to Source": "$('#view-source').click()",
    "Popup: type a letter": "$('#source').focus(); document.execCommand('insertText', false, 'a')",
    "Popup: switch to Preview": "$('#view-preview').click()",
}


def generate_section(number: int, rng: Random) -> str:
    def generate_sentence(length: int) -> str:
        return " ".join(rng.choices(VOCABULARY, k=length)).capitalize() + "."

    link = f"See <a href='/plot/{number}'>the <em>map</em></a>."
    paragraphs = "".join(
        f"<p>{generate_sentence(12)} {generate_sentence(13)} {link}</p>" for _ in range(3)
    )
    items = f"<li>{generate_sentence(7)}<li>{generate_sentence(7)}"
    return f"<h2>Plot {number}</h2>{paragraphs}<ul>{items}</ul>"


def generate_page(words: int, title: str = "A survey of the estuary") -> str:
    """Return an article of `words` words among 450 links, with no duplicate line."""
    links = "".join(f"<li><a href='/{n}'><span>Section {n}</span></a></li>" for n in range(150))
    rng = Random(words)
    body = "".join(generate_section(n, rng) for n in range(math.ceil(words / SECTION_WORDS)))
    link_list = f"<ul style='height: 20px; overflow: auto'>{links}</ul>"
    return render_document(
        title,
        f"<nav>{link_list}</nav><article><h1>{title}</h1>{body}</article>"
        f"<aside>{link_list}</aside><footer>{link_list}</footer>",
    )


def run_copy_gesture(browser: BrowserDriver, *gesture: str | int) -> tuple[float, float]:
    """Return the start and end times. xclip exits as soon as it loses clipboard ownership."""
    command = [find_program("xclip"), "-quiet", "-selection", "clipboard"]
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    environment = browser.display.environment
    with subprocess.Popen(
        command, stdin=subprocess.PIPE, env=environment, **quiet
    ) as clipboard_owner:
        clipboard_owner.stdin.write(b"before")
        clipboard_owner.stdin.close()
        wait_until(lambda: browser.display.get_clipboard() == "before", "xclip")
        watchdog = Timer(TIMEOUT_SECONDS, clipboard_owner.kill)
        watchdog.start()
        started = time.time()
        browser.display.run_xdotool(*gesture)
        clipboard_owner.wait()
        ended = time.time()
        watchdog.cancel()
    browser.wait_for_clipboard("\n")
    return started, ended


def time_copy(browser: BrowserDriver, *gesture: str | int) -> float:
    started, ended = run_copy_gesture(browser, *gesture)
    return (ended - started) * 1000


def time_toolbar(browser: BrowserDriver) -> float:
    """Read the popup's performance mark afterwards, since polling would slow the popup."""
    browser.hover_toolbar_button()
    started, _ = run_copy_gesture(browser, *CLICK)
    mark = "performance.timeOrigin + performance.getEntriesByName('copied')[0].startTime"
    return browser.wait_for_popup().evaluate(mark) - started * 1000


def time_shortcut(browser: BrowserDriver) -> float:
    return time_copy(browser, "key", "--delay", 0, "alt+k")


def time_cold_shortcut(browser: BrowserDriver) -> float:
    browser.stop_background()
    return time_shortcut(browser)


def time_menu(browser: BrowserDriver) -> float:
    browser.display.run_xdotool("mousemove", 12, 400)
    return time_copy(browser, *browser.hover_menu_item())


def time_selection(browser: BrowserDriver) -> float:
    browser.page.select("body")
    return time_shortcut(browser)


def time_picker(browser: BrowserDriver) -> float:
    browser.press("alt+l")
    browser.page.wait_until("$('.backdrop')")
    browser.press(*["Up"] * 30)
    browser.page.evaluate(NEXT_FRAME)
    elapsed = time_copy(browser, "key", "--delay", 0, "Return")
    browser.wait_for_popup()
    return elapsed


def time_review(browser: BrowserDriver) -> float:
    browser.open_popup().click("#review")
    browser.page.wait_until("$('.outline') && document.hasFocus()")
    browser.press("space")
    browser.page.wait_until("$('.chosen')")
    return time_copy(browser, "key", "--delay", 0, "Return")


def time_quotation(browser: BrowserDriver) -> float:
    browser.page.select("article > p:last-of-type")
    browser.page.hover("article > p:last-of-type")
    return time_copy(browser, *browser.hover_menu_item(1))


def time_custom_template(browser: BrowserDriver, time_gesture: Gesture) -> float:
    browser.store_templates(CUSTOM_TEMPLATE)
    elapsed = time_gesture(browser)
    browser.background.evaluate("chrome.storage.local.clear()")
    return elapsed


def time_file(browser: BrowserDriver, directory: Path, *gesture: str | int) -> float:
    before = set(directory.glob("*.md"))
    started = time.time()
    browser.display.run_xdotool(*gesture)
    while not any(file.stat().st_size for file in set(directory.glob("*.md")) - before):
        if time.time() - started > TIMEOUT_SECONDS:
            raise TimeoutError("No file was saved")
        time.sleep(0.003)
    return (time.time() - started) * 1000


def time_save(browser: BrowserDriver) -> float:
    return time_file(browser, browser.download_directory, "key", "--delay", 0, "alt+j")


def time_directory_save(browser: BrowserDriver, directory: Path) -> float:
    popup = browser.open_popup()
    popup.hover("#save")
    elapsed = time_file(browser, directory, *CLICK)
    popup.wait_for_text("#status", "Saved")
    browser.close_popup()
    for file in directory.glob("*.md"):  # The next run would be "Already saved".
        file.unlink()
    return elapsed


GESTURES: dict[str, Gesture] = {
    'Toolbar button, to "Copied"': time_toolbar,
    "Shortcut": time_shortcut,
    "Shortcut, background stopped": time_cold_shortcut,
    "Menu": time_menu,
    "Selection of the whole page": time_selection,
    "Picker on the whole page": time_picker,
    "Review with one change, from Enter": time_review,
    "Quotation from the menu": time_quotation,
    "Shortcut, custom template": partial(time_custom_template, time_gesture=time_shortcut),
    "Shortcut, custom template, background stopped": partial(
        time_custom_template, time_gesture=time_cold_shortcut
    ),
    "Save as a file": time_save,
}


def visit_and_settle(browser: BrowserDriver, url: str) -> None:
    """Return once `url` is laid out and the previous tab has finished closing."""
    browser.visit(url).evaluate(NEXT_FRAME)
    time.sleep(SETTLE_SECONDS)


def time_popup(browser: BrowserDriver, url: str) -> Timings:
    visit_and_settle(browser, url)
    popup = browser.open_popup()
    for name, action in POPUP_ACTIONS.items():
        timed = f"""(async () => {{
          await {NEXT_FRAME};
          const started = performance.now();
          {action};
          await {NEXT_FRAME};
          return performance.now() - started;
        }})()"""
        yield name, popup.evaluate(timed)
    browser.close_popup()


def time_tabs(browser: BrowserDriver, server: PageServer) -> Timings:
    """Time the tabs page, and exit if a tab is missing from the result."""
    titles = [f"Survey number {n}" for n in range(TABS)]
    pages = [
        server.add_page(f"/tab{n}", generate_page(MEDIAN_WORDS, titles[n])) for n in range(TABS)
    ]
    browser.grant_permissions(ALL_SITES)
    browser.visit(pages[0])
    page = browser.open_tabs_page()
    page.evaluate(
        f"{json.dumps(pages[1:])}.map((url) => chrome.tabs.create({{url, active: false}}))"
    )
    loaded = "chrome.tabs.query({status: 'complete', title: 'Survey *'})"
    page.wait_until(f"(await {loaded}).length == {TABS}")
    page.wait_for_text("#checked-count", f"{TABS} of {TABS}")
    page.hover("#copy")
    yield f"{TABS} tabs as one note", time_copy(browser, *CLICK)
    note = browser.display.get_clipboard()
    if missing_titles := [title for title in titles if f"# {title}\n" not in note]:
        raise SystemExit(f"Missing from the note: {', '.join(missing_titles)}")
    page.wait_for_text("#summary", "Copied")
    page.hover("#save")
    started = time.time()
    browser.display.run_xdotool(*CLICK)
    for title in titles:
        browser.wait_for_file(f"{title}.md")
    yield f"{TABS} tabs as files", (time.time() - started) * 1000


def measure_browser(
    browser_name: str, pages: dict[str, bytes], runs: int
) -> Iterator[tuple[str, str, float]]:
    """Yield the row label, the page name and the milliseconds of each measurement."""
    with (
        serve_pages() as server,
        launch_browser(BUILD_DIRECTORY, browser_name, is_low_cpu=False) as browser,
    ):
        urls = {
            page: server.add_page(f"/page{n}", pages[page], NO_SCRIPTS)
            for n, page in enumerate(pages)
        }
        time.sleep(STARTUP_SECONDS)
        samples = list(urls.items()) * runs
        for row, time_gesture in GESTURES.items():
            for page, url in samples:
                visit_and_settle(browser, url)
                yield row, page, time_gesture(browser)
                browser.close_popup()
        for page, url in samples:
            yield from ((row, page, elapsed) for row, elapsed in time_popup(browser, url))
        yield from (
            (row, next(iter(pages)), elapsed) for row, elapsed in time_tabs(browser, server)
        )
        if isinstance(browser, ChromiumDriver):
            (directory := browser.home / "Vault").mkdir()
            browser.choose_output_directory(directory)
            for page, url in samples:
                visit_and_settle(browser, url)
                yield "Popup: save in a directory", page, time_directory_save(browser, directory)


def main(browser_names: list[str], files: list[Path], runs: int) -> None:
    pages = {f"{n:,} words": generate_page(n).encode() for n in (MEDIAN_WORDS, LONG_WORDS)}
    pages |= {file.name: file.read_bytes() for file in files}
    columns = [
        f"{BROWSERS[browser_name]}, {page}" for browser_name in browser_names for page in pages
    ]
    times: dict[str, dict[str, list[float]]] = defaultdict(lambda: defaultdict(list))
    for browser_name in browser_names:
        for row, page, elapsed in measure_browser(browser_name, pages, runs):
            column = f"{BROWSERS[browser_name]}, {page}"
            times[row][column].append(elapsed)
            print(f"{column}: {row}: {elapsed:.0f} ms", file=sys.stderr)
    print(f"Milliseconds: the median of {runs} runs, and one run for the tabs.\n")
    print(f"| Gesture | {' | '.join(columns)} |\n|---|{'---:|' * len(columns)}")
    for row, row_times in times.items():
        cells = [
            f"{median(row_times[column]):,.0f}" if row_times[column] else "" for column in columns
        ]
        print(f"| {row} | {' | '.join(cells)} |")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "--browser", action="append", choices=BROWSERS, help="measure only this browser"
    )
    parser.add_argument("--page", action="append", type=Path, help="also time this saved article")
    parser.add_argument("--runs", type=int, default=3, choices=range(1, 100), metavar="N")
    arguments = parser.parse_args()
    main(arguments.browser or list(BROWSERS), arguments.page or [], arguments.runs)
