"""What a page declares about itself in <title>, <meta> and JSON-LD."""

from typing import Any

from browser.dom import Document, DOMParser, Element, performance
from browser.lang import JSON, URL, Array, Map, RegExp, Set
from dom.access import get_attribute
from interop.lang import get_type_name, has_any, substitute
from text.url_sanitizer import sanitize_url
from text.urls import resolve_url
from text.whitespace import normalize_whitespace
from text.words import split_words

MAX_JSON_LD_LENGTH = 200_000
MIN_COMPARED_WORDS = 2
CDATA_MARKER = RegExp(r"(?://|/\*)? ?(?:<!\[CDATA\[|\]\]>)(?: ?\*/)?", "g")
OTHER_ITEMS = "[itemtype$=Comment],[itemtype$=Answer],[itemtype$=ImageObject],[itemtype$=Book]"
SITE_WIDE_METAS = ["og:site_name", "generator", "application-name"]


class StructuredData:
    def __init__(self) -> None:
        self.title = ""
        self.language = ""
        self.home_link_text = ""  # Usually the site's name, in a menu that the snapshot skips.
        self.metas: Map[str, list[str]] = Map()  # By lower-case name, property or itemprop.
        self.json_ld_objects: list[Any] = []  # Top-level ones, and those of a graph.
        self.types = ""  # The schema.org types of those objects, space-separated.


def get_meta(data: StructuredData, name: str) -> str:
    values = data.metas.get(name)
    return "" if values is None else normalize_whitespace(values[0])


def to_list(value: Any) -> list[Any]:
    """JSON-LD allows one value wherever it allows several."""
    if value is None:
        return []
    return list(value) if Array.isArray(value) else [value]


def get_strings(value: Any) -> list[str]:
    return [item for item in to_list(value) if get_type_name(item) == "string"]


def get_types(json_ld: Any) -> str:
    return " ".join(get_strings(json_ld["@type"]))


def decode_entities(text: str) -> str:
    """Publishing systems leave HTML entities in JSON-LD."""
    if "&" not in text or ";" not in text:
        return text
    body = DOMParser().parseFromString(text.replace("<", "&lt;"), "text/html").body
    return text if body is None else body.textContent


def parse_json_ld(source: str) -> list[Any]:
    objects: list[Any] = []
    pending: list[Any] = []
    try:
        # A CDATA wrapper and raw line breaks in strings are invalid JSON, and common.
        source = substitute(source, CDATA_MARKER, "")
        pending = to_list(
            JSON.parse(source.replace("\n", " ").replace("\t", " ").replace("\r", ""))
        )
    except Exception:
        return objects
    for value in pending:
        if value is not None and get_type_name(value) == "object":
            objects.append(value)
            for inner in [*to_list(value["@graph"]), *to_list(value["mainEntity"])]:
                pending.append(inner)
    return objects


def get_page_key(url: str, base_url: str) -> str:
    """Return the path and query that identify a page within its site, or "" for no URL."""
    parsed = URL.parse(sanitize_url(url), base_url) if url else None
    return (
        ""
        if parsed is None
        else parsed.pathname.replace("/", " ").strip() + "?" + parsed.search[1:]
    )


def get_json_ld_url(json_ld: Any) -> str:
    page: Any = json_ld["mainEntityOfPage"] or json_ld["url"] or json_ld["@id"] or ""
    return "".join(get_strings(page["@id"] or page)[:1])


def is_headline_of(json_ld: Any, title: str) -> bool:
    return has_any(get_strings(json_ld["headline"]), lambda headline: headline in title)


def remove_stale_data(data: StructuredData, document: Document, load_url: str) -> None:
    """After `pushState`, drop what still names `load_url`, from which `document` was loaded."""
    current = get_page_key(document.URL, load_url)
    loaded = get_page_key(load_url, load_url)
    if current == loaded:
        return
    link = document.querySelector("link[rel=canonical i]")
    canonical = get_page_key("" if link is None else get_attribute(link, "href"), load_url)
    declared = get_page_key(get_meta(data, "og:url"), load_url) or canonical
    # A parameter that was only added, as for a tab or a page number, keeps the article.
    if current.startswith(loaded) and len(loaded) > 1:
        return
    # A bare fragment fits every page, so only the headline tells which one it means.
    has_headline = has_any(
        data.json_ld_objects, lambda json_ld: is_headline_of(json_ld, data.title)
    )
    urls = [get_json_ld_url(json_ld) for json_ld in data.json_ld_objects]
    keys = [
        get_page_key(url, load_url) for url in urls if not (has_headline and url.startswith("#"))
    ]
    if current not in keys and (loaded in keys or declared == loaded or canonical == loaded):
        data.json_ld_objects = []
    if declared == loaded:
        stale_title = get_meta(data, "og:title")
        data.title = "" if stale_title and stale_title in data.title else data.title
        for name in list(data.metas.keys()):
            if name not in SITE_WIDE_METAS:
                data.metas.delete(name)


def has_mismatched_og_title(data: StructuredData, url: str) -> bool:
    """Return whether the Open Graph tags name another page, with a title unrelated to <title>."""
    # Tags that are the same on every page name the site or a section above `url`.
    if url.startswith(resolve_url(get_meta(data, "og:url") or url, url)):
        return False
    words = [word for word in split_words(get_meta(data, "og:title")) if len(word) > 3]
    title_words = Set(split_words(data.title))
    return (
        get_page_key(get_meta(data, "og:url"), url) != "?"
        and min(len(words), title_words.size) >= MIN_COMPARED_WORDS
        and not has_any(words, lambda word: title_words.has(word))
    )


def get_microdata_name(meta: Element) -> str:
    name = get_attribute(meta, "itemprop")
    if name == "" or meta.closest(OTHER_ITEMS) is not None:
        return ""
    return "author.name" if meta.matches("[itemprop~=author]>[itemprop=name]") else name


def add_meta(data: StructuredData, name: str, content: str) -> None:
    key = name.strip().lower()
    values = data.metas.get(key) or []
    values.append(content)
    data.metas.set(key, values)


def read_structured_data(document: Document) -> StructuredData:
    data = StructuredData()
    data.title = normalize_whitespace(document.title)
    root = document.documentElement
    data.language = "" if root is None else get_attribute(root, "lang").strip().lower()
    home_link = document.querySelector('a[href="/"]')
    data.home_link_text = "" if home_link is None else normalize_whitespace(home_link.textContent)
    for meta in document.querySelectorAll("meta[content]"):
        name = meta.getAttribute("property") or meta.name or get_microdata_name(meta)
        add_meta(data, name, meta.content)
        if meta.name and meta.name != name:
            add_meta(data, meta.name, meta.content)
    for script in document.querySelectorAll('script[type="application/ld+json" i]'):
        source = script.textContent
        if len(source) <= MAX_JSON_LD_LENGTH:
            data.json_ld_objects = [*data.json_ld_objects, *parse_json_ld(source)]
    navigation = performance.getEntriesByType("navigation")[0]
    # A saved page has no record of its navigations.
    if has_mismatched_og_title(data, document.URL):
        remove_stale_data(data, document, resolve_url(get_meta(data, "og:url"), document.URL))
    elif navigation is not None and navigation.name != document.URL and document.defaultView:
        remove_stale_data(data, document, navigation.name)
    data.types = " ".join([get_types(json_ld) for json_ld in data.json_ld_objects])
    return data


def declares_article(data: StructuredData) -> bool:
    return "Article" in data.types or "BlogPosting" in data.types
