"""Renders the preview. All URL attributes are removed, so it cannot fetch or run anything."""

from api import ClipResult
from browser.lang import RegExp, require
from browser.ui import Element
from extension.dom import create_element
from extension.i18n import get_message, join_status_parts
from extension.popup.formulas import render_formulas
from extension.popup.markdown_parser import create_markdown_parser
from extension.popup.preview_chunks import ChunkIterator
from extension.tasks import spawn_task
from interop.lang import matches
from markdown.template import get_domain
from templates.front_matter import strip_front_matter

ALLOWED_TAGS = """a b blockquote br caption code dd del details div dl dt em h1 h2 h3 h4 h5 h6
hr i img ins kbd li mark ol p pre s section strong sub summary sup table tbody td tfoot th thead
tr u ul inline-tex display-tex"""
SANITIZER_CONFIG = {
    "ALLOWED_TAGS": ALLOWED_TAGS.replace("\n", " ").split(" "),
    "ALLOWED_ATTR": ["alt", "colspan", "rowspan", "start"],
    "ALLOW_ARIA_ATTR": False,
    "ALLOW_DATA_ATTR": False,
    "RETURN_DOM_FRAGMENT": True,
}
FOOTNOTE_DEFINITION = RegExp(r"^\[\^([^\]\s]+)\]:", "gm")
SCREENS_AHEAD = 3


def show_preview(container: Element, note: str, clip: ClipResult) -> None:
    body = strip_front_matter(note)
    chunks, parser = ChunkIterator(body), create_markdown_parser()
    footnotes: dict[str, dict[str, int]] = {"refs": {}}
    for definition in matches(body, FOOTNOTE_DEFINITION):  # It may be in a later chunk.
        footnotes["refs"][":" + definition[1]] = -1

    def render_ahead() -> None:
        while chunks.has_next() and is_near_end(container):
            fragment = sanitize_html(parser.render(chunks.next_chunk(), {"footnotes": footnotes}))
            spawn_task(render_formulas(list(fragment.querySelectorAll("inline-tex, display-tex"))))
            container.js_append(fragment)

    container.replaceChildren()
    container.scrollTop = 0
    container.onscroll = render_ahead
    render_ahead()
    title = container.querySelector(":scope > h1:first-child")
    if title is not None and body != note:
        metadata = join_status_parts(
            [get_domain(clip["source"]), clip["author"], clip["published"]]
        )
        title.after(create_element("p", "metadata", [metadata]))


def is_near_end(container: Element) -> bool:
    remaining_height = container.scrollHeight - container.scrollTop
    return remaining_height <= SCREENS_AHEAD * max(1, container.clientHeight)


def sanitize_html(html: str) -> Element:
    fragment: Element = require("dompurify").sanitize(html, SANITIZER_CONFIG)
    for image in fragment.querySelectorAll("img"):
        image.replaceWith(
            create_element("span", "image-placeholder", [image.alt or get_message("image")])
        )
    return fragment
