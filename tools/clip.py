"""`make clip`: run the command on one page, by default the sample page."""

import argparse
import sys

from clean_web_clipper.cli import main
from tools.browsers.programs import require_programs
from tools.page_url import open_page_url

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--url", default="", help="a URL or a file; the sample page if empty")
    arguments, command_options = parser.parse_known_args()
    require_programs("chromium")
    with open_page_url(arguments.url) as url:
        sys.exit(main([url, *command_options]))
