"""Reads an image's real URL, wherever lazy loading has put it, and its size."""

from browser.dom import DOMParser, Element
from browser.lang import RegExp, parseFloat
from dom.access import get_attribute, get_computed_style
from dom.model import Node
from interop.lang import matches
from text.urls import resolve_url
from text.whitespace import normalize_whitespace

LAZY_SOURCE_ATTRIBUTE = RegExp(
    r"^(?:data-(?:[a-z]+-){0,2}(?:src|original|lazy|lazyload|echo|img|image)"
    r"|data-(?:img-|image-)?url|nitro-lazy-src)$"
)
IMAGE_URL = RegExp(
    r"^(?:[^\s{]+\.(jpe?g|png|webp|avif|gif|svg)(?:[?#/!]|$)|(?:https?:)?//\S+$)", "i"
)
# A URL runs to the next space, so the commas inside it do not end it.
SRCSET_CANDIDATE = RegExp(r"([^\s,](?:\S*[^\s,])?)(?:\s{1,80}([\d.]+)([wx]))?", "g")
PLACEHOLDER_URL = RegExp(
    r"(?:(?:^|/)(?:pixel|transparent|clear|empty|1px|lazy|load|grey)|(?:^|[/_-])(?:spacer|1x1"
    r"|placeholder)|(?:^|/)(?:[a-z]{1,10}[_-])?blank)"
    r"(?:ing|er|[_-]?(?:load|pixel))?[\d_-]{0,12}\.(?:gif|png|svg)(?:\?|$)"
    r"|^data:|^\s*$|\{width\}",
    "i",
)
CSS_URL = RegExp(r'url\("(.*?)"\)')
ICON_NAME = RegExp(  # After a library's prefix, and before the names of a variant.
    r"[\s#](?:[a-z]+[-_](?:icon[-_])?)?(?:(check|checkmark|tick|done)|x|xmark|times|cross|close|clear"
    r"|cancel)(?:[-_](?:circle|square|mark|fill|outline|bold|lg|o))*\s"
)
MIN_PHOTO_PX = 100
MAX_SOURCES = 12
ZERO_SIZE = 0.5  # A declared size of 0, since 0 stands for an unknown one.
MIN_INLINE_IMAGE_LENGTH = 4000  # A shorter data: URL is a blurred placeholder.


class ImageSource:
    def __init__(self, url: str, alt: str) -> None:
        self.url = url
        self.alt = alt
        self.is_lazy = False  # Its placeholder says nothing about its size or visibility.
        self.width = 0.0  # As far as markup or the loaded file says; 0 if unknown.
        self.height = 0.0


def select_srcset_candidate(srcset: str) -> str:
    best_url = ""
    best_size = 0.0
    for candidate in matches(srcset, SRCSET_CANDIDATE):
        size = float(candidate[2]) if candidate[2] else 1
        if size > best_size and not candidate[1].startswith("data:"):
            best_url = candidate[1]
            best_size = size
    return best_url


def filter_placeholder(url: str) -> str:
    return "" if not url or PLACEHOLDER_URL.test(url[:500]) else url


def select_picture_source(picture: Element) -> str:
    """The last <source> suits any browser. Those with `media` are crops or dark variants."""
    url = ""
    for source in list(picture.getElementsByTagName("source"))[:MAX_SOURCES]:
        media = get_attribute(source, "media")
        if not media or not (url or "dark" in media or "max-width" in media):
            srcset = get_attribute(source, "data-srcset") or get_attribute(source, "srcset")
            url = select_srcset_candidate(srcset) or url
    return filter_placeholder(url)


def get_declared_size(element: Element, name: str) -> float:
    value = get_attribute(element, name)
    if element.hasAttribute("style"):
        value = element.style.getPropertyValue(name) or value
    is_pixels = value != "" and (value.endswith("px") or float(value) >= 0)
    return (parseFloat(value) or ZERO_SIZE) if is_pixels else 0


def rank_unknown_url(name: str, url: str) -> int:
    """Return how likely the `url` in attribute `name` is that of an image; 0 if it is not."""
    found = IMAGE_URL.exec(url)
    if found is None:
        return 0
    return 3 if found[1] else 1 if "link" in name or "href" in name or ".htm" in url else 2


def read_size(element: Element, image: ImageSource) -> None:
    width = get_declared_size(element, "width")
    height = get_declared_size(element, "height")
    natural_width = element.naturalWidth or 0
    natural_height = element.naturalHeight or 0
    # A declared size of zero is a framework's way to leave the size to a style sheet.
    is_zero = ZERO_SIZE in [width, height]
    if width + height == 0 or (is_zero and min(element.clientWidth, element.clientHeight) > 3):
        width, height = natural_width, natural_height
    elif max(width, height) < MIN_PHOTO_PX < min(element.clientWidth, element.clientHeight):
        width, height = element.clientWidth, element.clientHeight  # It declares an aspect ratio.
    elif width == 0 and natural_height > 0:
        width = height * natural_width / natural_height
    image.width = width
    image.height = height


def read_image_element(element: Element, base_url: str) -> ImageSource:
    srcset_url = ""
    lazy_url = ""
    unknown_url = ""  # In an attribute that only the site's own script knows.
    unknown_rank = 0
    for name in element.getAttributeNames():
        if name.endswith("srcset"):
            srcset = get_attribute(element, name)
            srcset_url = srcset_url or filter_placeholder(select_srcset_candidate(srcset))
        elif "-" in name or name not in "src alt class width height loading style title":
            value = filter_placeholder(get_attribute(element, name).strip())
            if "." in value and LAZY_SOURCE_ATTRIBUTE.test(name):
                lazy_url = value if not lazy_url or name == "data-src" else lazy_url
            elif value:
                value = (
                    select_srcset_candidate(value) if " " in value and value[-1] in "wx" else value
                )
                rank = rank_unknown_url(name, value)
                unknown_url = value if rank > unknown_rank else unknown_url
                unknown_rank = max(rank, unknown_rank)
    parent = element.parentElement
    if not srcset_url and parent is not None and parent.localName == "picture":
        srcset_url = select_picture_source(parent)
    source = get_attribute(element, "src") or get_attribute(element, "data")
    url = srcset_url or lazy_url or filter_placeholder(source) or unknown_url
    if not url and IMAGE_URL.test(source) and "placeholder" not in source:
        url = source if element.naturalWidth > MIN_PHOTO_PX else ""  # Such as "pixel-9.png".
    image = ImageSource(
        resolve_url(url, base_url), normalize_whitespace(get_attribute(element, "alt"))
    )
    if not url and source.startswith("data:image/") and len(source) > MIN_INLINE_IMAGE_LENGTH:
        image.url = "" if source.startswith("data:image/svg") else source.replace("\n", "")
    image.is_lazy = (
        url != "" and (url == lazy_url or not filter_placeholder(source)) and url != source
    )
    if not image.is_lazy:
        read_size(element, image)
    return image


def read_image(node: Node) -> ImageSource:
    element = node.element
    if node.role == "img" and node.tag != "img":
        background = CSS_URL.exec(get_computed_style(element).backgroundImage)
        url = "" if background is None else resolve_url(background[1], element.baseURI)
        return ImageSource(url, normalize_whitespace(get_attribute(element, "aria-label")))
    if element.hasAttribute("data-placeholder-image"):
        return ImageSource("", "")
    if node.tag != "noscript":
        return read_image_element(element, element.baseURI)
    # While scripts are on, a <noscript> holds its markup as text. An inert document loads nothing.
    inner = DOMParser().parseFromString(element.textContent, "text/html").querySelector("img")
    if (
        inner is None
        or "none" in get_attribute(inner, "style")
        or "-999" in get_attribute(inner, "style")
    ):
        return ImageSource("", "")
    return read_image_element(inner, element.baseURI)


def looks_like_preview(image: Node) -> bool:
    is_decorative = get_attribute(image.element, "aria-hidden") == "true"
    return is_decorative or "blur" in get_computed_style(image.element).filter


def is_preview_of(image: Node, other: Node) -> bool:
    """Return whether `image` is the blurred copy that a loader stacks under the image `other`."""
    if not looks_like_preview(image) or looks_like_preview(other):
        return False
    rect = image.element.getBoundingClientRect()
    bounds = other.element.getBoundingClientRect()
    is_covered = bounds.left < rect.left + rect.width / 2 < bounds.right
    return is_covered and bounds.top < rect.top + rect.height / 2 < bounds.bottom


def read_icon_name(cell: Node) -> str:
    """Return a tick or a cross, if an icon's class, symbol or ligature names one."""
    names = [
        get_attribute(icon, name)
        for icon in list(cell.element.querySelectorAll("i,svg,use,span[class*=icon]"))[:3]
        for name in ["class", "href", "xlink:href", "data-icon"]
    ]
    found = ICON_NAME.exec(f" {' '.join(names)} {cell.element.textContent[:80]} ")
    return "" if found is None else "✓" if found[1] else "✗"


def get_icon_label(cell: Node) -> str:
    """Return what a screen reader says of a `cell` that shows only an icon, such as a tick."""
    checkbox = cell.element.querySelector("input[type=checkbox i]")
    if checkbox is not None:
        return "☑" if checkbox.checked else "☐"
    icon = cell.element.querySelector("[aria-label],[title],title,.sr-only,.visually-hidden")
    label = icon and (
        get_attribute(icon, "aria-label") or get_attribute(icon, "title") or icon.textContent
    )
    return normalize_whitespace(label or "")[:80] or read_icon_name(cell)
