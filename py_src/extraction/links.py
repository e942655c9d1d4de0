"""Classifies a link by where it leads."""

from adapters.documentation import RUSTDOC_SOURCE_CLASSES
from browser.lang import RegExp
from dom.model import Block, Node, Snapshot
from dom.node_types import LINK
from dom.structured_data import get_page_key
from text.urls import get_host

NO_LINK = 0
SAME_PAGE_LINK = 1
SHARE_URL_LINK = 2
SAME_SITE_LINK = 3
OTHER_SITE_LINK = 4
IMAGE_FILE_LINK = 5

SHARE_URL = RegExp(
    r"/(?:intent/tweet|sharer|share(?:Article|\.php|/url)?\?|pin/create)|mailto:\?|\?share="
)
IMAGE_FILE = RegExp(r"\.(?:jpe?g|png|webp|gif)(?:$|\?)", "i")
DOCUMENT_FILE = RegExp(
    r"\.(?:pdf|docx?|xlsx?|pptx?|od[tsp]|rtf|csv|zip|rar|7z|epub|fb2|djvu|gpx|kml)(?:$|\?)", "i"
)


def classify_link(href: str, host: str) -> int:
    if href == "":
        return NO_LINK
    if href[0] == "#" or (href[0] == "?" and "#" in href) or href.startswith("javascript:"):
        return SAME_PAGE_LINK
    if "?" in href and SHARE_URL.test(href):
        return SHARE_URL_LINK
    if href[-1] != "/" and IMAGE_FILE.test(href):
        return IMAGE_FILE_LINK
    is_external = ("//" in href and host not in href) or href.startswith("mailto:")
    return OTHER_SITE_LINK if is_external else SAME_SITE_LINK


def get_site_host(snapshot: Snapshot) -> str:
    return get_host(snapshot.url).replace("www.", "")


def is_link_headline(snapshot: Snapshot, title: Block) -> bool:
    """Return whether `title` leads to another site's page, as on an aggregator or a link blog."""
    if classify_link(title.link, get_site_host(snapshot)) != OTHER_SITE_LINK:
        return False
    # A mobile or a former host has the same paths.
    is_permalink = get_page_key(title.link, snapshot.url) == get_page_key(
        snapshot.url, snapshot.url
    )
    return not is_permalink and 2 * title.link_length > len(title.text)


def is_source_link(node: Node) -> bool:
    """Recognize the link that rustdoc puts beside each item."""
    return node.kind == LINK and node.classes in RUSTDOC_SOURCE_CLASSES and ".rs.html" in node.text
