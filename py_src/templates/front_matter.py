"""Reads and edits the front matter of a note as text, so that the rest keeps its bytes."""

from browser.lang import RegExp
from interop.lang import find_all, split_by_pattern, substitute
from markdown.escape import escape_yaml_string
from templates.values import is_string, parse_json

# A horizontal rule is followed by a blank line and then by anything.
FRONT_MATTER = RegExp(
    r"^(?:\ufeff|\xef\xbb\xbf)?---[ \t]*\r?\n(?=#|---|[^\s:][^\n:]*:\s|\s+[\w-]+: .*\n(?!\r?\n))"
    + r"(?:.*\r?\n)*?---[ \t]*(?:\r?\n|$)"
)
LEADING_BLANK_LINES = RegExp(r"^(?:[ \t]*\r?\n)+")
SCALAR = RegExp(r"\"(?:[^\"\\]|\\.)*\"|'(?:[^']|'')*'|[^\s,[\]\"'-][^,\]\n]*", "g")
TAG_WORD = RegExp(r"[\p{L}\p{M}\p{N}_-]+", "gu")
NUMERIC_TAG = RegExp(r"^\d+$")
SLASH = RegExp(r"/")
TAG_KEYS = ["tags", "tag"]


def get_front_matter(note: str) -> str:
    """Return the front matter with its fences, or "". `note` may be UTF-8 read as Latin-1."""
    found = FRONT_MATTER.exec(note)
    return "" if found is None else found[0]


def strip_front_matter(note: str) -> str:
    length = len(get_front_matter(note))
    return substitute(note[length:], LEADING_BLANK_LINES, "") if length > 0 else note


def create_property_pattern(key: str) -> RegExp:
    return RegExp(f"^{key}:(.*(?:\\r?\\n(?:[ \\t]+\\S|- ).*)*)\\r?\\n", "im")


def unquote_scalar(scalar: str) -> str:
    if len(scalar) > 1 and scalar[0] == "'" and scalar[-1] == "'":
        return scalar[1:-1].replace("''", "'")
    parsed = parse_json(scalar)
    return str(parsed) if is_string(parsed) else scalar


def read_property(note: str, key: str) -> str:
    found = create_property_pattern(key).exec(get_front_matter(note))
    return "" if found is None else unquote_scalar(found[1].strip())


def read_list_property(note: str, key: str) -> list[str]:
    found = create_property_pattern(key).exec(get_front_matter(note))
    scalars = [] if found is None else find_all(found[1], SCALAR)
    return [unquote_scalar(scalar.strip()) for scalar in scalars]


def format_list_property(key: str, items: list[str]) -> str:
    return f"{key}:" + "".join([f"\n  - {escape_yaml_string(item)}" for item in items])


def convert_to_tag_level(text: str) -> str:
    """Return `text` as one level of an Obsidian tag: "example.com" becomes "example-com"."""
    tag = "-".join(find_all(text, TAG_WORD))
    return "_" + tag if NUMERIC_TAG.test(tag) else tag


def convert_to_tags(texts: list[str]) -> list[str]:
    """Return distinct valid tags. A slash nests one tag in another."""
    tags: list[str] = []
    for text in texts:
        levels = ["-".join(find_all(level, TAG_WORD)) for level in split_by_pattern(text, SLASH)]
        levels = [level for level in levels if level != ""]
        tag = "/".join(levels) if len(levels) > 1 else convert_to_tag_level(text)
        if tag != "" and tag not in tags:
            tags.append(tag)
    return tags


def write_tags(note: str, tags: list[str]) -> str:
    """Replace the property `tags` of `note`. The front matter is added or removed as needed."""
    front_matter, pattern = get_front_matter(note), create_property_pattern("tags")
    entry = format_list_property("tags", tags) + "\n" if len(tags) > 0 else ""
    if front_matter == "":
        return entry and f"---\n{entry}---\n\n{note}" or note
    closing = front_matter.rfind("---")
    edited = (
        substitute(front_matter, pattern, lambda: entry)
        if pattern.test(front_matter)
        else front_matter[:closing] + entry + front_matter[closing:]
    )
    is_empty = edited == "---\n---\n"
    return strip_front_matter(note) if is_empty else edited + note[len(front_matter) :]
