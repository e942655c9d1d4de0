"""The authors: those that the page declares for machines, or else those that it shows."""

from typing import Any

from browser.lang import RegExp
from dom.access import get_node_attribute
from dom.model import (
    Block,
    Node,
    Snapshot,
    contains_node,
    count_blocks,
    get_name_tokens,
    get_node_text,
    get_text_nodes,
    is_bold_block,
)
from dom.node_types import (
    BOLD,
    HEADING,
    IMAGE,
    IN_ARTICLE,
    IN_ASIDE,
    IN_NAV,
    IN_QUOTE,
    ITEM,
    LINK,
    SUPERSCRIPT,
    TIME,
)
from dom.structured_data import (
    StructuredData,
    decode_entities,
    get_meta,
    get_strings,
    get_types,
    to_list,
)
from interop.lang import (
    find_first,
    get_type_name,
    has_any,
    split_by_pattern,
)
from metadata.byline import BylineCandidate, is_about_other_item
from metadata.names import (
    JOINT_LABEL,
    MAX_AUTHORS,
    NAME_SEPARATOR,
    STRICT_SEPARATOR,
    add_name,
    add_names,
    add_visible_names,
    find_label_end,
    is_capitalized_name,
    remove_byline_tail,
)
from text.urls import get_host, is_profile_url
from text.whitespace import normalize_whitespace
from text.words import has_token, normalize_for_comparison, split_words

META_NAMES = (
    "citation_author author article:author parsely-author dc.creator sailthru.author byl"
    " dcterms.creator mediator_author author.name"
)
OTHER_TYPES = "WebSite Comment ImageObject Product Answer"
AUTHOR_TOKENS = "author authors byline autor avtor username ljuser writer creator"
NON_NAME_TOKENS = "bio avatar date time label image photo title role job desc description comment"
# These people are credited, but are no authors.
CONTRIBUTOR_WORDS = "reviewed edited checked photo image speaker фото редактор лектор спикер гость"
CREDIT = RegExp(r"(?:[:：] ?| by )\S")  # A label that has its own value.
# A theme's maker signs with a URL, a site's makers with their roles, and its owner with a notice.
SITE_CREDIT = RegExp(r"://|: [^:]+: |^copyright .*rights reserved", "i")
LOWER_CASE_WORD = RegExp(r"^[^,]* \p{Ll}{5}", "u")
CYRILLIC_NAME = RegExp(r"^[А-ЯЁ][а-яё]+ [А-ЯЁ][а-яёА-ЯЁ-]+\.?$")
INITIALS = RegExp(r"^[A-ZА-ЯЁ]{1,2}$")
FULL_NAME = RegExp(r"^\p{Lu}\S* (?:\S+ ){0,2}\p{Lu}[^\s.]+$", "u")
TRAILING_BLOCK_COUNT = 12
MAX_CONJUNCTION_LENGTH = 5


def get_person_name(person: Any, data: StructuredData) -> str:
    if person is None or get_type_name(person) != "object":
        return decode_entities("".join(get_strings(person)))
    name = person["name"]
    for json_ld in data.json_ld_objects if person["@id"] is not None else []:
        # A person is defined at the first mention, which may be as the site's publisher.
        inner = [*to_list(json_ld["publisher"]), *to_list(json_ld["creator"])]
        for entity in [json_ld, *[item for item in inner if item and "Person" in get_types(item)]]:
            name = name or (entity["name"] if entity["@id"] == person["@id"] else None)
    return decode_entities(", ".join(get_strings(name)))


def read_declared_names(person: Any, data: StructuredData) -> list[str]:
    names: list[str] = []
    is_organization = person is not None and "Organization" in get_types(person)
    separator = STRICT_SEPARATOR if is_organization else NAME_SEPARATOR
    add_names(names, get_person_name(person, data), separator)
    return names


def find_declared_authors(data: StructuredData) -> list[str]:
    names: list[str] = []
    for json_ld in data.json_ld_objects:
        if len(names) == 0 and json_ld["author"] is not None:
            if not has_token(get_types(json_ld).split(" "), OTHER_TYPES):
                for person in to_list(json_ld["author"])[:MAX_AUTHORS]:
                    for name in read_declared_names(person, data):
                        add_name(names, name)
    for meta_name in META_NAMES.split(" "):
        for value in data.metas.get(meta_name) or [] if len(names) == 0 else []:
            parts = value.split(", ") if meta_name == "citation_author" else []
            text = f"{parts[1]} {parts[0]}" if len(parts) == 2 else decode_entities(value)
            label_end = find_label_end(text.lower()) if ": " in text and "://" not in text else 0
            if label_end > 0:
                add_visible_names(names, text[label_end:])
            elif not SITE_CREDIT.test(text):
                add_names(names, text)
    return names


def is_author_element(snapshot: Snapshot, node: Node) -> bool:
    if node.classes or node.semantics:
        if node.semantics == " user-name" or (
            node.semantics == " name" and "author" in node.parent.semantics
        ):
            return True
        tokens = get_name_tokens(node)
        if has_token(tokens, AUTHOR_TOKENS) and not has_token(tokens, NON_NAME_TOKENS):
            return True
    if node.kind != LINK:
        return False
    if "author" in get_node_attribute(node, "rel") or is_profile_url(node.text):
        return True
    # A portrait whose description is the name beside it.
    image = snapshot.nodes[node.index + 1]
    name = get_node_text(snapshot, node)
    return (
        image is not None
        and image.kind == IMAGE
        and name == get_node_attribute(image, "alt") != ""
        and len(name.split(" ")) < 4
    )


def find_sender(snapshot: Snapshot, byline: BylineCandidate) -> str:
    """A mail archive shows the sender's name in bold, and then a link to the address."""
    first = byline.elements[0]
    if not byline.block.link.startswith("mailto:") or first.kind != BOLD:
        return ""
    words = get_node_text(snapshot, first).split(" ")
    is_name = len(words) > 1 and not has_any(
        words, lambda word: ":" in word or not is_capitalized_name(word)
    )
    return " ".join(words) if is_name else ""


def find_paper_authors(snapshot: Snapshot, byline: BylineCandidate) -> str:
    """A paper lists its authors with no label, each followed by the marks of an affiliation."""
    nodes = get_text_nodes(snapshot, byline.block)
    texts = [node.text for node in nodes if node.parent.kind != SUPERSCRIPT]
    is_marked = len(texts) < len(nodes) and nodes[0].parent.kind != SUPERSCRIPT
    if not is_marked or byline.block.container.kind == HEADING or "®" in byline.block.text:
        return ""
    text = normalize_whitespace("".join(texts))
    names = [name.strip() for name in split_by_pattern(text, NAME_SEPARATOR) if name.strip()]
    is_list = len(names) > 1 and not has_any(names, lambda name: not FULL_NAME.test(name))
    return text if is_list else ""


def is_avatar(snapshot: Snapshot, block: Block) -> bool:
    """Recognize initials that lead where the name after them does."""
    following: Block | None = snapshot.blocks[block.index + 1]
    return (
        INITIALS.test(block.text) and following is not None and following.link == block.link != ""
    )


def is_source_term(snapshot: Snapshot, block: Block) -> bool:
    """A government's page credits a linked department under the term "From:"."""
    value: Block | None = snapshot.blocks[block.index + 1]
    return (
        block.text == "From:"
        and block.container.tag == "dt"
        and value is not None
        and value.link_count > 0
    )


def is_ordinary_phrase(snapshot: Snapshot, block: Block, label: str, rest: str) -> bool:
    """A preposition also opens sentences, subtitles and headings such as "By Train"."""
    word_count = len(rest.split(" "))
    above = snapshot.blocks[max(block.index - 1, 0)].container
    is_section_heading = block.container.kind == HEADING and (
        above.kind != HEADING or block.container.tag == "h2"
    )
    return (
        (block.text.endswith(".") and word_count > 4)
        or (is_section_heading and word_count == 1 and block.link_count == 0)
        or (block.link.startswith("#") and block.container.kind == ITEM)
        or (
            label in ["von", "par", "por", "di"]
            and block.link_count == 0
            and LOWER_CASE_WORD.test(remove_byline_tail(rest))
        )
    )


def read_credit(
    snapshot: Snapshot, byline: BylineCandidate, label_end: int, authors: list[Node]
) -> str:
    """Return the text after the label, up to the end of an inline element that has both."""
    for node in authors if byline.block.link_count == 0 else []:
        text = get_node_text(snapshot, node)
        is_opening = node.container is not node and byline.text.startswith(text)
        has_coauthor = NAME_SEPARATOR.test(
            byline.text[len(text) - 1 : len(text) + MAX_CONJUNCTION_LENGTH]
        )
        if is_opening and len(text) > label_end + 1 and not has_coauthor:
            return text[label_end:]
    return byline.text[label_end:]


def read_labelled_names(
    snapshot: Snapshot,
    byline: BylineCandidate,
    label_end: int,
    authors: list[Node],
    needs_markup: bool,
) -> list[str]:
    """Read the names that follow the label which ends at `label_end`."""
    names: list[str] = []
    block = byline.block
    label = byline.text[:label_end].lower()
    rest = read_credit(snapshot, byline, label_end, authors).lstrip()
    rest = rest[2:] if rest.startswith("| ") else rest
    following = [
        other for other in snapshot.blocks[block.index + 1 : block.index + 3] if other.text
    ]
    link_texts = [get_node_text(snapshot, node) for node in authors if node.kind == LINK]
    for text in link_texts[1:]:
        rest = rest.replace(f" / {text}", f", {text}")
    is_explicit = label[-1] in ":：" or len(authors) > 0
    may_be_name = is_capitalized_name(rest) or (block.link_count > 0 and not needs_markup)
    if rest == "" and len(following) > 0:
        add_visible_names(names, following[0].text)
    elif is_explicit or (may_be_name and not is_ordinary_phrase(snapshot, block, label, rest)):
        if len(link_texts) == 1 and link_texts[0] and link_texts[0] in remove_byline_tail(rest):
            add_visible_names(names, link_texts[0], STRICT_SEPARATOR)
        else:
            add_visible_names(names, rest)
    return names


def read_author_element(snapshot: Snapshot, byline: BylineCandidate, node: Node) -> str:
    """An hCard marks where the label ends and the names begin, in any language."""
    text = byline.text if node.container is node else get_node_text(snapshot, node)
    name = find_first(
        byline.elements,
        lambda inner: contains_node(node, inner) and has_token(["fn"], inner.classes),
    )
    is_person = name is not None and not has_token(["org"], name.classes)
    return text[max(0, text.find(get_node_text(snapshot, name))) :] if name and is_person else text


def find_visible_authors(snapshot: Snapshot, block: Block, needs_markup: bool) -> list[str]:
    names: list[str] = []
    byline = BylineCandidate(snapshot, block)
    lower = byline.text.lower()
    previous_text = snapshot.blocks[max(block.index - 1, 0)].text
    label_end = len(lower) if is_source_term(snapshot, block) else find_label_end(lower)
    is_under_label = label_end == 0 and len(previous_text) < 30 and not CREDIT.test(previous_text)
    # Each credit of a line with several has a label of its own.
    opening = lower[max(0, label_end - 20) : max(20, label_end)]
    opening += " " + previous_text if is_under_label else ""
    authors = [
        node
        for node in byline.elements
        if count_blocks(node) < 6 and is_author_element(snapshot, node)
    ]
    if label_end == 0 and len(authors) == 0:
        if not needs_markup:
            add_names(names, find_sender(snapshot, byline) or find_paper_authors(snapshot, byline))
        return names
    is_declared = len(authors) > 0 and "author" in [
        get_node_attribute(authors[0], "rel"),
        authors[0].semantics.strip(),
    ]
    is_declared = is_declared or (len(authors) > 0 and "p-author" in authors[0].classes)
    is_contributor = has_token(split_words(opening), CONTRIBUTOR_WORDS) and not JOINT_LABEL.test(
        lower
    )
    if is_contributor and not is_declared:
        return names
    if label_end > 0:
        return read_labelled_names(snapshot, byline, label_end, authors, needs_markup)
    used: list[Node] = [
        node
        for node in byline.elements
        if node.kind == TIME
        and len(byline.elements) < 5
        and get_node_text(snapshot, node) == byline.text
    ]
    for node in authors if byline.text else []:
        if len([inner for inner in used if contains_node(node, inner)]) == 0:
            used.append(node)
            text = read_author_element(snapshot, byline, node)
            add_visible_names(
                names, "" if is_avatar(snapshot, block) else normalize_whitespace(text)
            )
    return names


def is_site_name(names: list[str], snapshot: Snapshot, data: StructuredData) -> bool:
    name = normalize_for_comparison("".join(names))
    site_name = normalize_for_comparison(get_meta(data, "og:site_name"))
    return name == site_name or name in get_host(snapshot.url).replace(".", "").replace("-", "")


def get_article_author_name(title: Block | None) -> str:
    """Return the name, often only a login, that the <article> around `title` gives to scripts."""
    names: list[str] = []
    post = None if title is None else title.container
    while post is not None and post.flags & IN_ARTICLE and post.tag != "article":
        post = post.parent
    add_name(names, "" if post is None else get_node_attribute(post, "data-author-name"))
    return "".join(names)


def find_author(snapshot: Snapshot, data: StructuredData, byline_blocks: list[Block]) -> str:
    declared = find_declared_authors(data)
    if len(declared) == 0 or is_site_name(declared, snapshot, data):
        for index in range(len(byline_blocks)):
            shown = find_visible_authors(snapshot, byline_blocks[index], False)
            if len(shown) > 0:
                # Each further author may have a block of the same shape.
                first = byline_blocks[index].container
                for block in byline_blocks[index + 1 : index + 4]:
                    other = block.container
                    is_near = other.parent.parent is first.parent.parent or (
                        first.classes != "" and is_profile_url(block.link)
                    )
                    if other.classes == first.classes and is_near:
                        add_names(shown, ", ".join(find_visible_authors(snapshot, block, True)))
                return ", ".join(shown)
    return ", ".join(declared)


def is_author_line(block: Block) -> bool:
    """Russian has no title case, so two capitalized words in a bold line are a name."""
    is_bold_line = is_bold_block(block) and block.link_count == 0
    return is_bold_line and block.container.tag[0] != "h" and CYRILLIC_NAME.test(block.text)


def is_in_author_box(block: Block) -> bool:
    """Return whether the <aside> around `block` is named for the author."""
    aside = block.container
    while aside.parent is not None and aside.parent.flags & IN_ASIDE:
        aside = aside.parent
    tokens = get_name_tokens(aside)
    is_sidebar = has_token(tokens, "widget sidebar featured")
    return not is_sidebar and has_token(tokens, "author byline autor avtor")


def find_trailing_author(
    snapshot: Snapshot, title: Block | None, last_block: int, end_block: int
) -> str:
    """Find an author who is named at or after `last_block`, the article's last."""
    signature = ""
    end = min(end_block, last_block + TRAILING_BLOCK_COUNT)
    for block in snapshot.blocks[max(last_block - 1, 0) : end]:
        is_candidate = (
            0 < len(block.text) < 100
            and not block.flags & (IN_NAV | IN_QUOTE)
            and (not block.flags & IN_ASIDE or is_in_author_box(block))
        )
        if (
            is_candidate
            and block.link_length > 25
            and " " in block.text
            and block.container.tag[0] == "h"
        ):
            break  # Another article's headline; the names after it are not this one's.
        is_candidate = is_candidate and not is_about_other_item(
            block, -1 if title is None else title.index
        )
        names = find_visible_authors(snapshot, block, True) if is_candidate else []
        if len(names) > 0:
            return ", ".join(names)
        if is_candidate and last_block <= block.index <= last_block + 1 and is_author_line(block):
            signature = remove_byline_tail(block.text)
    return signature
