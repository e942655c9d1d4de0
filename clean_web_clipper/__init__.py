"""Convert the article of a web page to Markdown, with the engine of the browser extension."""

from clean_web_clipper.api import clip_file, clip_html, clip_page, clip_page_async, clip_url
from clean_web_clipper.errors import BrowserError, OptionError
from clean_web_clipper.options import ClipOptions
from clean_web_clipper.result import ClipResult

__all__ = [
    "BrowserError",
    "ClipOptions",
    "ClipResult",
    "OptionError",
    "clip_file",
    "clip_html",
    "clip_page",
    "clip_page_async",
    "clip_url",
]
