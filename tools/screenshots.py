"""Capture every UI state in Chromium: light and dark, English and Russian.

All screenshots go to build/screenshots/, and those that the docs use to docs/images/.
"""

import argparse
from base64 import b64decode, b64encode
from typing import cast

from tools.browsers.server import PageServer, serve_pages
from tools.build import BUILD_DIRECTORY, build_extension
from tools.bundle import ROOT
from tools.e2e.chromium import ChromiumDriver
from tools.e2e.launch import launch_browser
from tools.e2e.page_driver import PageDriver
from tools.e2e.pages import RUSSIAN_ARTICLE
from tools.e2e.ui_states import STATS_URL, visit_all_screens

SCREENSHOT_DIRECTORY = BUILD_DIRECTORY / "screenshots"
DOCS_IMAGE_DIRECTORY = ROOT / "docs" / "images"
LANGUAGES = ("en", "ru")
DOCS_IMAGES = {"picker": "picker.png", "review": "review.png", "tabs-done": "tabs.png"}
SCALE = 2
DOCS_WIDTH = 1280
FULL_PAGE_AREA = """[0, 0, innerWidth, location.protocol == "chrome-extension:"
  ? Math.max(innerHeight, document.body.scrollHeight) : innerHeight]"""
MAIN_AREA = "((box) => [box.x, box.y, box.width, box.height])($('main').getBoundingClientRect())"
COVER_HTML = """<body style="margin: 0"><main style="display: flex; gap: 24px; width: fit-content;
  padding: 24px; background: #c4e4df"><style>img {{ width: 560px; border-radius: 12px }}</style>
<img src="data:image/png;base64,{}"><img src="data:image/png;base64,{}"></main>"""


def capture_screenshot(
    browser: ChromiumDriver,
    page_driver: PageDriver,
    scheme: str,
    area: str = FULL_PAGE_AREA,
    output_width: int = 0,
) -> bytes:
    """`area` evaluates to [x, y, width, height]. A non-zero `output_width` scales the image."""
    browser.emulate_color_scheme(page_driver, scheme)
    x, y, width, height = page_driver.evaluate(area)
    scale = output_width / (width * SCALE) if output_width else 1
    clip = {"x": x, "y": y, "width": width, "height": height, "scale": scale}
    exceeds_viewport = y + height > page_driver.evaluate("innerHeight")
    session = browser.get_session("popup" if page_driver is browser.popup else "page")
    screenshot = browser.send_command(
        "Page.captureScreenshot", session, clip=clip, captureBeyondViewport=exceeds_viewport
    )
    return b64decode(screenshot["data"])


def capture_all_screens(browser: ChromiumDriver, server: PageServer, language: str) -> None:
    for name, page_driver in visit_all_screens(browser, server):
        for scheme in ("dark", "light"):
            screenshot = capture_screenshot(browser, page_driver, scheme)
            (SCREENSHOT_DIRECTORY / f"{name}-{language}-{scheme}.png").write_bytes(screenshot)
        if language == "en" and name in DOCS_IMAGES:
            area = FULL_PAGE_AREA if name in ("picker", "review") else MAIN_AREA
            screenshot = capture_screenshot(browser, page_driver, "light", area, DOCS_WIDTH)
            (DOCS_IMAGE_DIRECTORY / DOCS_IMAGES[name]).write_bytes(screenshot)


def capture_cover(browser: ChromiumDriver, server: PageServer, url: str, name: str) -> None:
    """Write the README image: the light preview beside the dark source view."""
    browser.visit(url)
    popup = browser.open_popup()
    preview = capture_screenshot(browser, popup, "light")
    popup.click("#view-source")
    popup.wait_until("!$('#source').hidden")
    screenshots = [
        b64encode(screenshot).decode()
        for screenshot in (preview, capture_screenshot(browser, popup, "dark"))
    ]
    browser.close_popup()
    page = browser.visit(server.add_page("/cover.html", COVER_HTML.format(*screenshots)))
    (DOCS_IMAGE_DIRECTORY / name).write_bytes(
        capture_screenshot(browser, page, "light", MAIN_AREA, DOCS_WIDTH)
    )


def main(languages: list[str]) -> None:
    build_directory = SCREENSHOT_DIRECTORY / "extension"
    DOCS_IMAGE_DIRECTORY.mkdir(parents=True, exist_ok=True)
    build_extension(build_directory, STATS_URL)
    for language in languages:
        with (
            serve_pages() as server,
            launch_browser(build_directory, "chrome", language, SCALE) as driver,
        ):
            browser = cast(ChromiumDriver, driver)
            capture_all_screens(browser, server, language)
            if language == "en":
                capture_cover(browser, server, f"{server.origin}/index.html", "popup.png")
            else:
                capture_cover(
                    browser, server, server.add_page("/priliv", RUSSIAN_ARTICLE), "popup-ru.png"
                )
    print(f"Wrote {SCREENSHOT_DIRECTORY} and {DOCS_IMAGE_DIRECTORY}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "--language", action="append", choices=LANGUAGES, help="capture only this language"
    )
    main(parser.parse_args().language or list(LANGUAGES))
