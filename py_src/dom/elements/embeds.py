"""Reads the URL and label of a video, a frame or a drawing."""

from browser.lang import RegExp
from dom.access import get_attribute
from dom.model import Node
from text.urls import get_file_name, resolve_url
from text.whitespace import normalize_whitespace

YOUTUBE_EMBED = RegExp(r"^https?://[\w.]*youtube(?:-nocookie)?\.com/embed/([\w-]{11})(?![\w-])")
SOURCE_ATTRIBUTES = ["data-src", "data-lazy-src", "src", "data"]
MAX_LABEL_LENGTH = 300


class EmbedSource:
    def __init__(self, url: str, label: str) -> None:
        self.url = url
        self.label = label
        self.width = 0.0
        self.height = 0.0
        self.has_box = False
        self.is_player = False


def read_embed(node: Node) -> EmbedSource:
    element = node.element
    label = ""
    for name in ["title", "aria-label", "playlabel"]:
        label = label or get_attribute(element, name)
    if not label and node.tag in ["canvas", "svg"]:
        label = (
            (element.querySelector("title") or element).textContent
            if node.tag == "canvas" or element.querySelector("title")
            else ""
        )
    embed = EmbedSource("", normalize_whitespace(label)[:MAX_LABEL_LENGTH])
    rect = element.getBoundingClientRect()
    embed.width = rect.width
    embed.height = rect.height
    embed.has_box = element.checkVisibility()
    embed.is_player = element.hasAttribute("allowfullscreen") or node.tag not in ["iframe", "frame"]
    video_id = get_attribute(element, "videoid") or get_attribute(element, "data-videoid")
    if video_id:
        prefix = "vimeo.com/" if "vimeo" in node.tag else "www.youtube.com/watch?v="
        embed.url = resolve_url(f"https://{prefix}{video_id}", element.baseURI)
    for source in [element, *element.querySelectorAll("video,audio,source,iframe")]:
        for name in SOURCE_ATTRIBUTES:
            embed.url = embed.url or resolve_url(get_attribute(source, name), element.baseURI)
    youtube = YOUTUBE_EMBED.exec(embed.url)
    if youtube is not None and youtube[1] != "videoseries":
        embed.url = "https://www.youtube.com/watch?v=" + youtube[1]
    if not embed.label and node.tag in ["video", "audio"]:
        embed.label = get_file_name(embed.url)
    return embed
