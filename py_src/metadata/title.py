"""The article's title, without the site's name, and the block that shows it."""

from browser.lang import RegExp, Set
from dom.access import get_node_attribute, get_source_text
from dom.builder import FORMULA_PLACEHOLDER
from dom.computed_style import get_font_size, get_visible_text_nodes
from dom.elements.math import read_formula
from dom.model import (
    Block,
    Node,
    Snapshot,
    get_block_end,
    get_node_text,
    get_text_nodes,
    is_button_block,
)
from dom.node_types import (
    BREAK,
    HEADING,
    HIDDEN,
    IN_ARTICLE,
    IN_ASIDE,
    IN_CAPTION,
    IN_CONTROL,
    IN_DIALOG,
    IN_FOOTER,
    IN_HEADER,
    IN_ITEM,
    IN_LINK,
    IN_MAIN,
    IN_NAV,
    LINK,
    MATH,
    PARAGRAPH,
    TEXT,
    TIME,
)
from dom.structured_data import StructuredData
from interop.lang import find_first, has_any, split_by_pattern, substitute
from metadata.declared_titles import SEPARATOR, DeclaredTitles
from text.urls import get_file_name, remove_query, resolve_url
from text.whitespace import normalize_whitespace
from text.words import split_words

TRAILING_SIGN = RegExp(r" ?[¶§]$| #$")
NUMBERED_PART = RegExp(r"[a-zа-я] (?:\d+|[IVX]+)\W*$")  # As in "Part 2".
STATUS_BADGE = RegExp(r"^\s*(?:deprecated|obsolete|removed|retracted|experimental|устарел)", "i")
LINK_HOST = RegExp(r" \([\w.-]+\.[a-z]{2,}(?:/\S+)?\)$")
CURSOR = RegExp(r"[_|]$")
MAX_TITLE_LENGTH = 300
MIN_PARAGRAPH_LENGTH = 100
MIN_RANK = 0.55
MIN_BODY_LENGTH = 1000
BODY_MARGIN = 0.25  # What a heading below an article needs beyond the rank of the <h1> above it.
MIN_CONFIRMED_RANK = 0.7  # Below it, no title in the head agrees with the heading.
MAX_BADGE_LENGTH = 16
SITE_ROOTS = ["/", "./", "../", "/index.html", "/index.php"]


class Title:
    def __init__(self, text: str, block: Block | None) -> None:
        self.text = text
        self.block = block
        self.remainder: list[Node] = []  # The block's text nodes after the title: a subtitle.


def is_paragraph(block: Block) -> bool:
    return len(block.text) - block.link_length > MIN_PARAGRAPH_LENGTH


def get_headline_text(snapshot: Snapshot, block: Block) -> str:
    """An aggregator follows a linked headline with a link that names its host."""
    if block.link_count != 2 or "//" not in block.link or not LINK_HOST.test(block.text):
        return block.text
    linked = find_first(get_text_nodes(snapshot, block), lambda node: node.parent.kind == LINK)
    return block.text if linked is None else get_node_text(snapshot, linked.parent)


def follows_prose(snapshot: Snapshot, heading: Block) -> bool:
    parent = heading.container.parent
    prose_length = 0
    for block in snapshot.blocks[max(0, heading.index - 5) : heading.index]:
        container = block.container
        if container.kind == PARAGRAPH and (
            container.parent is parent or container.parent is parent.parent
        ):
            prose_length += len(block.text) - block.link_length
    return prose_length > MAX_TITLE_LENGTH


def is_section_heading(snapshot: Snapshot, heading: Block) -> bool:
    """Return whether an <h1> follows prose or has a sibling <h1>, as a section's heading does."""
    return follows_prose(snapshot, heading) or has_any(
        snapshot.blocks[max(0, heading.index - 30) : heading.index + 30],
        lambda block: (
            block.container.tag == "h1"
            and block is not heading
            and block.container.parent is heading.container.parent
        ),
    )


def is_masthead(block: Block, declared: DeclaredTitles) -> bool:
    is_site_header = block.flags & (IN_HEADER | IN_MAIN | IN_ARTICLE) == IN_HEADER
    return is_site_header and declared.is_suffix(block.text)


def is_home_link(block: Block, declared: DeclaredTitles) -> bool:
    return block.link in SITE_ROOTS or block.link.endswith(declared.host + "/")


def rank_block(snapshot: Snapshot, block: Block, declared: DeclaredTitles, is_part: bool) -> float:
    rank = 1.0 if is_part else declared.get_similarity(split_words(block.text))
    if (
        block.container.kind == HEADING
        and len(block.text) > 12
        and block.text in declared.end_parts
    ):
        rank = max(rank, 0.8)
    if block.container.tag == "h1":
        is_unmatched = rank <= MIN_RANK and len(declared.texts) > 0
        is_button = is_button_block(block)
        rank += 0 if is_unmatched and (is_button or is_section_heading(snapshot, block)) else 0.6
    elif block.container.kind != HEADING:
        is_large = get_font_size(snapshot.nodes[block.start].parent) >= 20
        rank += (
            0.45
            if is_large
            else -0.3
            if block.flags & (IN_ITEM | IN_CAPTION) or block.table
            else -0.1
        )
        following: Block | None = snapshot.blocks[block.index + 1]
        if following is not None and following.container.tag == "h1":  # That may be a subtitle.
            rank += 0.4 if "title" in block.container.classes else 0
    if rank < MIN_RANK:
        return rank
    if (
        is_home_link(block, declared)
        or declared.is_site_name(block.text)
        or is_masthead(block, declared)
    ):
        rank -= 1.1
    if block.link_length > 0 and not block.link.startswith("#"):
        is_self_link = remove_query(resolve_url(block.link, snapshot.url)) == remove_query(
            snapshot.url
        )
        rank -= 0.05 if is_self_link else 0.1 if rank > 1.2 else 0.25
    if block.flags & (IN_NAV | IN_ASIDE | IN_FOOTER | IN_DIALOG | HIDDEN):
        rank -= 0.3
    return rank + 0.04 if block.flags & IN_ARTICLE else rank


def is_decoration(node: Node, block: Block, declared: DeclaredTitles) -> bool:
    """Return whether the text `node` is a button, a permalink or a cursor inside the headline."""
    parent = node.parent
    if parent.flags & IN_CONTROL and not is_button_block(block):
        words = split_words(node.text)
        return len(words) == 0 or not has_any(declared.word_sets, lambda known: known.has(words[0]))
    is_sign = len(node.text.strip()) < 3 and len(split_words(node.text)) == 0
    return is_sign and (
        parent.flags & IN_LINK != 0 or get_node_attribute(parent, "aria-hidden") != ""
    )


def remove_badges(nodes: list[Node], declared: DeclaredTitles) -> list[Node]:
    """If one of `nodes` is the whole declared title, short elements beside it are labels."""
    whole = find_first(
        nodes,
        lambda node: len(node.text) > 15 and declared.is_main_part(normalize_whitespace(node.text)),
    )
    return [
        node
        for node in nodes
        if whole is None
        or node.parent is whole.parent
        or not (node.parent.classes or node.parent.flags & IN_LINK)
        or len(node.text.strip()) > MAX_BADGE_LENGTH
        or NUMBERED_PART.test(node.text)
        or STATUS_BADGE.test(node.text)
    ]


def read_title(snapshot: Snapshot, block: Block, declared: DeclaredTitles) -> Title:
    title = Title(get_headline_text(snapshot, block), block)
    if title.text != block.text:
        return title
    if len(get_text_nodes(snapshot, block)) > 1 or FORMULA_PLACEHOLDER in block.text:
        visible = Set(remove_badges(get_visible_text_nodes(snapshot, block), declared))
        text = ""
        is_new_line = False
        for node in snapshot.nodes[block.start : get_block_end(snapshot, block)]:
            if node.kind == MATH:
                formula = read_formula(node)
                text += formula.tex or formula.fallback_text or get_source_text(node)
            elif node.kind != TEXT:
                is_new_line = (
                    is_new_line or node.kind in [BREAK, TIME] or node.tag in ["small", "div"]
                )
                text += " " if node.kind == BREAK or node.tag == "div" else ""
            elif not node.text.strip():
                text += node.text
            elif visible.has(node) and not is_decoration(node, block, declared):
                is_separate = is_new_line or STATUS_BADGE.test(node.text)
                is_subtitle = is_separate and declared.is_main_part(normalize_whitespace(text))
                if len(title.remainder) > 0 or (is_subtitle and text.strip()):
                    title.remainder.append(node)
                else:
                    text += node.text
                is_new_line = False
        title.text = normalize_whitespace(text) or block.text
    if block.link_count > 0:
        title.text = substitute(title.text, TRAILING_SIGN, "")
    suffix = split_by_pattern(title.text, SEPARATOR)[-1]
    is_name = f" | {suffix[:1].upper()}" in title.text or declared.is_site_name(suffix)
    if is_name and title.text in declared.full_texts:
        title.text = declared.strip_site_name(title.text)
    return title


def find_largest_text(
    snapshot: Snapshot, heading: Block | None, declared: DeclaredTitles
) -> Block | None:
    """Return the line above the first paragraph that is drawn much larger than `heading`."""
    paragraph = find_first(snapshot.blocks, is_paragraph)
    if paragraph is None:
        return heading
    best = heading
    best_size = 1.3 * get_font_size(snapshot.nodes[(heading or paragraph).start].parent)
    for block in snapshot.blocks[max(paragraph.index - 5, 0) : paragraph.index]:
        is_other = block.flags & (HIDDEN | IN_DIALOG) or is_masthead(block, declared)
        if len(block.text) > 8 and block.link_count == 0 and not is_other:
            size = get_font_size(snapshot.nodes[block.start].parent)
            is_related = (
                block.container.kind == HEADING
                and declared.get_similarity(split_words(block.text)) > 0.15
            )
            if size > best_size or (best is None and is_related):
                best = block
                best_size = size
    return best


def is_subsection(snapshot: Snapshot, heading: Block, headline: Block | None) -> bool:
    """The head of a manual's page may name a section that follows the <h1> and its introduction."""
    if headline is None or headline.container.tag != "h1" or heading.container.tag == "h1":
        return False
    introduction = snapshot.blocks[headline.index + 1]
    return (
        heading.container.parent is headline.container.parent
        and headline.flags & IN_ARTICLE != 0
        and introduction is not heading
        and len(introduction.text) > MIN_PARAGRAPH_LENGTH
    )


def is_below_masthead(
    snapshot: Snapshot, heading: Block, masthead: Block | None, declared: DeclaredTitles
) -> bool:
    """Return whether `heading` opens the text, and `masthead` above it is the site's name."""
    if masthead is None or heading.container.kind != HEADING:
        return False
    if f"{masthead.text}: {heading.text}" in declared.full_texts:  # As Blogger writes it.
        return "post-title" in heading.container.classes
    return (
        declared.are_ends(heading.text, masthead.text)
        and not masthead.flags & (IN_ARTICLE | IN_MAIN)
        and not heading.flags & (IN_NAV | IN_ASIDE | IN_FOOTER | IN_DIALOG | HIDDEN)
        and masthead.container.parent is not heading.container.parent
        and not (is_home_link(heading, declared) or declared.is_site_name(heading.text))
        and has_any(snapshot.blocks[heading.index + 1 : heading.index + 5], is_paragraph)
    )


def is_plain_title(snapshot: Snapshot, block: Block, declared: DeclaredTitles) -> bool:
    """Return whether `block` is an end of the declared title, at most a line above a paragraph."""
    return (
        block.link_count == 0
        and block.text in declared.end_parts
        and not declared.is_site_name(block.text)
        and has_any(snapshot.blocks[block.index + 1 : block.index + 3], is_paragraph)
    )


def find_title(snapshot: Snapshot, data: StructuredData) -> Title:
    declared = DeclaredTitles(snapshot, data)
    joined_titles = "\n".join(declared.full_texts)
    best: Block | None = None
    plain: Block | None = None
    best_rank = MIN_RANK
    body_length = 0  # Of the paragraphs since `best`.
    is_below_h1 = False
    for block in snapshot.blocks:
        text = get_headline_text(snapshot, block)
        body_length += len(text) if is_paragraph(block) else 0
        if 0 < len(text) < MAX_TITLE_LENGTH:
            is_in_title = text[:-1] in joined_titles
            is_part = is_in_title and declared.is_main_part(substitute(text, CURSOR, ""))
            if is_in_title and plain is None and is_plain_title(snapshot, block, declared):
                plain = block
            if is_part or block.container.kind == HEADING:
                rank = rank_block(snapshot, block, declared, is_part)
                has_body = (
                    best is not None
                    and best.container.tag == "h1"
                    and len(best.text) < MIN_PARAGRAPH_LENGTH
                    and body_length > MIN_BODY_LENGTH
                )
                is_repeat = best is not None and best.text == text
                margin = BODY_MARGIN if has_body and (is_repeat or not is_part) else 0
                is_better = rank > best_rank + margin and not is_subsection(snapshot, block, best)
                may_open_text = is_in_title and (is_part or body_length == 0)
                if is_better or (
                    may_open_text and is_below_masthead(snapshot, block, best, declared)
                ):
                    is_below_h1 = best is not None and best.container.tag == "h1"
                    best = block
                    best_rank = max(rank, best_rank)
                    body_length = 0
    if best_rank < MIN_CONFIRMED_RANK:
        best = find_largest_text(snapshot, best, declared) or plain
    if best is not None:
        title = read_title(snapshot, best, declared)
        # A section's heading may repeat the title, and does not mark where the article begins.
        is_section = is_below_h1 and best.container.tag != "h1" and follows_prose(snapshot, best)
        return Title(title.text, None) if is_section else title
    fallbacks = [*declared.texts, data.title, get_file_name(snapshot.url), declared.host]
    return Title([*[text for text in fallbacks if text], ""][0], None)
