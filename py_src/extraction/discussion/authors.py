"""Groups the elements that may name a post's author. Each group is one guess at the posts."""

from browser.lang import Map, RegExp
from dom.model import (
    Block,
    Node,
    Snapshot,
    count_blocks,
    get_node_text,
    get_text_nodes,
    is_bold_block,
)
from dom.node_types import (
    BREAK,
    HIDDEN,
    IN_CAPTION,
    IN_CODE,
    IN_DIALOG,
    IN_LINK,
    IN_NAV,
    IN_QUOTE,
    LINK,
    PARAGRAPH,
    TEXT,
    TIME,
)
from extraction.discussion.post import get_markup_key
from interop.lang import find_first
from text.dates import find_relative_date
from text.urls import is_profile_url
from text.words import OPEN_CLAUSE, ends_sentence, has_token, split_name_tokens

SHOWN_DATE = RegExp(r"\d\d?[./-]\d\d?[./-]\d\d|\d\d?,? (?:\S+,? )?20\d\d|\d:\d\d")
# A name before or after a date and a time that have no element of their own.
SIGNED_TIMESTAMP = RegExp(
    r"^([^\d\s:]\S* (?:[^\d\s:]+ ){0,2})?(\d[\d./-]{5,9},? \d\d?:\d\d(?::\d\d)?)"
    r"( [^\d\s]\S*)?$"
)
TIMESTAMP_LABEL = RegExp(
    r"^[A-Z]{3,4}$|:$|^(?:[Pp]ost|[Ss]ent|[Uu]pdate|[Ee]dit|[Pp]ublish|[Dd]ate|[Ll]ast|Uhr|МСК"
    r"|[Дд]обавлен|[Оо]тправлен|[Оо]публикован|[Оо]бновлен|[Дд]ата)"
)
# These end as a sentence does.
TIMESTAMP_END = RegExp(
    r"^« .*\d:\d\d.* »$|\(\d[\d.]+ \d\d?:\d\d[^()]{0,8}\)$|20\d\d,? \d\d?:\d\d [ap]\.m\.$"
)
TIME_OF_DAY = RegExp(r"^\d\d?:\d\d\D{0,5}$")
NAME = RegExp(r"^[^\d\s#★].{1,31}$")
PUNCTUATED_NAME = RegExp(r"\)$|^\w+\.\w\.$")  # "ann (guest)" and "ann.r." end no sentence.
PROFILE_LINE = RegExp(r"^\D{1,24}[ :]\d[\d ,.]*$")
NON_AUTHOR_TOKENS = "mention rank time title statistics group about"
STATUS_WORDS = "online offline edited asked answered modified updated posted онлайн офлайн оффлайн"
EDIT_LABEL = RegExp(r"^(?:last )?(?:edited|modified)|^(?:измен[её]н|отредакт|bearbeitet)", "i")
LAST_POST_LABEL = RegExp(
    r"^(?:last (?:post|reply)|последн\S+ (?:сообщение|ответ)|letzter beitrag)", "i"
)
LETTER = RegExp(r"[^\d\s#.,:+-]")
SENTENCE_START = RegExp(r"^(?!.*(?:[Pp]osted|written|sent|submitted))\s*(?:[^\d\s:]+ ){3}[^\d:]*$")
SUBJECT_CLASS = RegExp(r"(?:subject|title)$")
AUTHOR_LABEL = RegExp(r"^(?:author|from|posted by|автор|от|autor|von):$", "i")
UNRELATED_FLAGS = IN_QUOTE | IN_NAV | IN_DIALOG | IN_CODE | IN_CAPTION | HIDDEN
MAX_AUTHOR_NODES = 14
MAX_AUTHOR_LENGTH = 60
MAX_HEADER_LENGTH = 120
MAX_PROFILE_BLOCKS = 4
MAX_SIGNATURE_BLOCKS = 6


def has_date(text: str) -> bool:
    return SHOWN_DATE.test(text) or find_relative_date(text) != ""


def is_header_block(block: Block) -> bool:
    text = block.text
    is_sentence = ends_sentence(text) and not TIMESTAMP_END.test(text)
    return len(text) <= MAX_HEADER_LENGTH and not is_sentence and has_date(text)


def is_name(text: str) -> bool:
    """A class such as "author" is also put on a post's date, number, score or status."""
    is_status = has_token([text.lower()], STATUS_WORDS)
    return LETTER.test(text) and not has_date(text) and not is_status


def is_date_or_status(text: str) -> bool:
    is_date = has_date(text) and len(split_signed_timestamp(text)) == 0
    return is_date or text.startswith("#") or has_token([text.lower()], STATUS_WORDS)


def find_name_text(snapshot: Snapshot, author: Node) -> Node | None:
    texts = [
        inner
        for inner in snapshot.nodes[author.index : author.end]
        if inner.kind == TEXT and len(inner.text.strip()) > 1
    ]
    names = [text for text in texts if not is_date_or_status(text.text.strip())]
    if len(names) > 1 and AUTHOR_LABEL.test(names[0].text.strip()):
        names = names[1:]
    return find_first(names, lambda text: text.parent.flags & IN_LINK) or [*names, *texts][0]


def is_editor(snapshot: Snapshot, author: Node) -> bool:
    """Return whether `author` is in a signature that opens with a label such as "edited"."""
    signature = author.container
    while signature.parent is not None and count_blocks(signature) <= MAX_SIGNATURE_BLOCKS:
        text = snapshot.blocks[signature.start_block].text
        if signature.start_block < author.start_block and text != "":
            return EDIT_LABEL.test(text) and is_header_block(snapshot.blocks[signature.start_block])
        signature = signature.parent
    return False


def is_last_post_line(block: Block) -> bool:
    """A board's index names who wrote last in each section."""
    return LAST_POST_LABEL.test(block.text) or block.container.classes == "lastpost"


def is_named_in_sentence(snapshot: Snapshot, author: Node) -> bool:
    """Recognize "The trial was planned by <a>", which is longer than a byline's label."""
    previous = snapshot.nodes[author.index - 1]
    return (
        author.container.kind == PARAGRAPH
        and author.classes + author.container.classes == ""
        and previous.kind == TEXT
        and previous.start_block == author.start_block
        and OPEN_CLAUSE.test(previous.text[-3:])
        and SENTENCE_START.test(previous.text)
    )


def group_by_markup(nodes: list[Node]) -> list[list[Node]]:
    groups: Map[str, list[Node]] = Map()
    for node in nodes:
        # A member's name is a link and a guest's is not, so only a container's tag counts.
        tag = node.tag if node.container is node else ""
        key = f"{split_name_tokens(node.classes[:40])[0]} {tag} {get_markup_key(node.parent)}"
        group = groups.get(key) or []
        groups.set(key, group)
        if len(group) == 0 or group[-1].end_block <= node.start_block:
            group.append(node)
    return list(groups.values())


def is_other_field(node: Node) -> bool:
    """Recognize a class such as "user-title". A link with the class "author" may have one too."""
    is_author_link = node.kind == LINK and "author" in node.classes.split(" ")
    tokens = split_name_tokens(node.classes)
    return has_token(tokens, "mention" if is_author_link else NON_AUTHOR_TOKENS)


def find_marked_authors(snapshot: Snapshot) -> list[Node]:
    """Find the elements whose class, attribute or link marks an author."""
    return [
        node
        for node in snapshot.author_candidates
        if node.end - node.index <= MAX_AUTHOR_NODES
        and not node.flags & UNRELATED_FLAGS
        and 0 < len(get_node_text(snapshot, node)) <= MAX_AUTHOR_LENGTH
        and not is_other_field(node)
        and not (is_editor(snapshot, node) or is_named_in_sentence(snapshot, node))
        and not is_last_post_line(snapshot.blocks[node.start_block])
    ]


def find_opening_name(snapshot: Snapshot, block: Block) -> Node | None:
    texts = [node for node in get_text_nodes(snapshot, block)[:3] if node.text.strip()]
    # An imageboard opens the header with the post's subject.
    has_subject = (
        len(texts) > 1
        and SUBJECT_CLASS.test(texts[0].parent.classes)
        and texts[0].parent is not block.container
    )
    first: Node | None = texts[1 if has_subject else 0]
    if first is None or first.parent.kind == TIME or first.parent.parent is None:
        return None
    if block.link_length > 0 and is_profile_url(block.link) and first.parent.kind == PARAGRAPH:
        return None  # The words before a member's link are no name.
    name = first.text.strip()
    is_short = (
        NAME.test(name)
        and len(name.split(" ")) <= 3
        and (PUNCTUATED_NAME.test(name) or not ends_sentence(name))
    )
    return first.parent if is_short and is_name(name) else None


def split_signed_timestamp(text: str) -> list[str]:
    """Return the name and the time of "guest 01.02.2012, 16:50", in either order, or []."""
    parts = SIGNED_TIMESTAMP.exec(text)
    name = "" if parts is None else (parts[1] or parts[3] or "").strip()
    if parts is None or len(name) < 3 or TIMESTAMP_LABEL.test(name):
        return []
    return [name, parts[2]]


def find_signed_timestamp(snapshot: Snapshot, dated: Block) -> Node | None:
    is_signed = len(split_signed_timestamp(dated.text)) > 0
    if not is_signed or find_opening_name(snapshot, dated) is not None:
        return None
    return get_text_nodes(snapshot, dated)[0].parent


def find_name_at_date(snapshot: Snapshot, dated: Block) -> Node | None:
    """Lines of a profile, such as "Posts: 12", may stand between the name and the date."""
    name = find_opening_name(snapshot, dated)
    index = max(dated.index - 1, 0)
    min_index = max(0, dated.index - MAX_PROFILE_BLOCKS)
    while index > min_index and PROFILE_LINE.test(snapshot.blocks[index].text):
        index -= 1
    return name or find_opening_name(snapshot, snapshot.blocks[index])


def find_bold_name(snapshot: Snapshot, block: Block | None) -> Node | None:
    return (
        find_opening_name(snapshot, block) if block is not None and is_bold_block(block) else None
    )


def is_in_index(snapshot: Snapshot, dated: Block) -> bool:
    """Return whether `dated` is a row of a timetable, or the last post in a board's index."""
    following: Block | None = snapshot.blocks[dated.index + 1]
    is_timetable = (
        following is not None and TIME_OF_DAY.test(dated.text) and TIME_OF_DAY.test(following.text)
    )
    return is_timetable or is_last_post_line(dated)


def opens_with_header_line(snapshot: Snapshot, block: Block) -> bool:
    """Recognize a bold name and a timestamp, with a line break before a text of any length."""
    if block.bold_length == 0 or not SHOWN_DATE.test(block.text[:MAX_AUTHOR_LENGTH]):
        return False
    line = ""
    for node in snapshot.nodes[block.start : block.start + MAX_AUTHOR_NODES]:
        if node.kind == BREAK:
            return node.start_block == block.index and len(split_signed_timestamp(line.strip())) > 0
        line += node.text if node.kind == TEXT else ""
    return False


def find_dated_names(snapshot: Snapshot, start_block: int, is_forum: bool) -> list[Node]:
    """Find the unmarked names directly before a date, and on a forum the bold ones after it."""
    names: list[Node] = []
    time_blocks = Map([(node.start_block, node) for node in snapshot.times])
    for block in snapshot.blocks[start_block:]:
        is_dated = (
            time_blocks.has(block.index)
            or is_header_block(block)
            or opens_with_header_line(snapshot, block)
        )
        if is_dated and not block.flags & UNRELATED_FLAGS and not is_in_index(snapshot, block):
            following = snapshot.blocks[block.index + 1] if is_forum else None
            for name in [
                find_name_at_date(snapshot, block),
                find_bold_name(snapshot, following),
                find_signed_timestamp(snapshot, block),
            ]:
                if name is not None:
                    names.append(name)
    return names
