"""Render the PNG icons of the manifest from icons/icon.svg."""

import json

from clean_web_clipper.browser import open_browser
from tools.bundle import ROOT

STORE_SIZE, STORE_MARGIN = 128, 16  # The Chrome Web Store requires this transparent margin.


def main() -> None:
    svg = (ROOT / "icons" / "icon.svg").read_text()
    icons = json.loads((ROOT / "manifest.json").read_text())["icons"]
    with open_browser() as browser:
        page = browser.new_page()
        for size, path in ((int(size), path) for size, path in icons.items()):
            margin = STORE_MARGIN if size == STORE_SIZE else 0
            page.set_viewport_size({"width": size, "height": size})
            page.set_content(f'<body style="display: grid; margin: {margin}px">{svg}')
            page.screenshot(path=ROOT / path, omit_background=True)


if __name__ == "__main__":
    main()
