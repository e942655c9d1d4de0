"""Finds the turns of a chat with an AI model, and who speaks in each."""

from browser.lang import RegExp, Set
from dom.access import get_node_attribute, get_source_text
from dom.builder import OWN_NAMES
from dom.model import (
    Node,
    Snapshot,
    contains_node,
    count_blocks,
    get_child_elements,
    get_name_tokens,
)
from dom.node_types import CONTAINER, HEADING, IMAGE, IN_NAV, SKIPPED, TEXT
from extraction.discussion.post import Post
from extraction.discussion.ranges import find_post_root
from interop.lang import find_first, has_any, substitute
from text.words import ends_sentence, has_token, split_name_tokens

SPEECH_VERBS = "said|says|wrote|responded|сказал[аи]?|ответил[аи]?"
SPEECH_VERB = RegExp(f"(?: (?:{SPEECH_VERBS}|message))?:?$|^message from ", "gi")
# A screen reader's heading may go on with the turn's first words.
SPEAKER_HEADING = RegExp(f"^[^:]+ (?:{SPEECH_VERBS})(?=:|$)", "i")
SPEAKER_ATTRIBUTES = ["aria-label", "data-author-name", "data-speaker", "data-name"]
MAX_SPEAKER_LENGTH = 30
MAX_INITIALS_LENGTH = 2
MAX_HEADER_NODES = 14
MAX_ANSWER_DEPTH = 3
MIN_UNMARKED_TURNS = 4
MIN_ANSWER_BLOCKS = 3


def is_own_name(text: str) -> bool:
    """Recognize "You" and "You said:"."""
    return len(text) < 13 and has_token(
        [text.lower().replace(" said", "").replace(":", "").strip()], OWN_NAMES
    )


def get_role(node: Node) -> str:
    """Return "User" or "Assistant" if an attribute or a class marks `node` as a turn."""
    if (
        node.kind < CONTAINER
        and "-" not in node.tag
        or node.flags & IN_NAV
        or count_blocks(node) == 0
    ):
        return ""
    if is_own_name(node.semantics):
        return "User"
    tokens = get_name_tokens(node)
    attribute_tokens = split_name_tokens(node.semantics)
    is_turn = has_token(tokens, "message msg turn bubble query response chat")
    if not is_turn and not (
        len(attribute_tokens) <= 2 and has_token(attribute_tokens, "user assistant human")
    ):
        return ""
    if has_token(tokens, "assistant bot model"):
        return "Assistant"
    is_profile = has_token(tokens, "name username avatar details info title extras")
    return "User" if has_token(tokens, "user human") and not is_profile else ""


def is_screen_reader_heading(node: Node) -> bool:
    return node.kind == SKIPPED and len(node.tag) == 2 and node.tag[0] == "h"


def read_hidden_heading(node: Node) -> str:
    """Return "Helper said:" for any form of that label, and any other heading as it is."""
    text = get_source_text(node)
    found = SPEAKER_HEADING.exec(text)
    return text if found is None else found[0] + ":"


def names_speaker(heading: str) -> bool:
    """Recognize "Helper said:", unlike "From:"."""
    return heading.endswith(":") and " " in heading.strip()


def find_hidden_heading(nodes: list[Node]) -> str:
    """Return the heading that names a speaker, or else the hidden text that opens `nodes`."""
    opening = ""
    has_text = False
    for node in nodes:
        text = read_hidden_heading(node) if node.kind == SKIPPED else ""
        # A button such as "Show thinking" may precede the heading.
        if names_speaker(text) and is_screen_reader_heading(node):
            return text
        opening = opening or ("" if has_text else text)
        has_text = has_text or (node.kind == TEXT and node.text.strip() != "")
    return opening


def find_speaker(snapshot: Snapshot, turn: Post) -> str:
    """Read the name from a screen reader's heading, a label, a short first line or an avatar."""
    first_line = attribute_label = avatar_label = ""
    root = turn.root
    nodes = snapshot.nodes[root.index : min(root.end, root.index + MAX_HEADER_NODES)]
    hidden_heading = find_hidden_heading(nodes)
    for node in nodes:
        if node.kind == TEXT:
            block = snapshot.blocks[node.start_block]
            is_label = (
                block.index + 1 < turn.end_block
                and (block.container.kind == CONTAINER or block.text == attribute_label)
                and block.control_length == 0
                and block.start > root.index
                and not ends_sentence(block.text)
            )
            if (
                is_label
                and len(block.text) <= MAX_INITIALS_LENGTH
                and "avatar" in block.container.classes
            ):
                turn.header_nodes.append(block.container)
                if names_speaker(hidden_heading):  # It tells a name from a short first line.
                    continue
                break
            if (
                is_label
                and (block.text in hidden_heading or not names_speaker(hidden_heading))
                and (2 < len(block.text) < MAX_SPEAKER_LENGTH or is_own_name(block.text))
                and len(block.text.split(" ")) < 3
            ):
                first_line = block.text
                opens_container = block.container.start_block == block.index
                turn.header_nodes.append(block.container if opens_container else node)
            if node.text.strip():
                break
        elif node.kind == IMAGE:
            avatar_label = avatar_label or get_node_attribute(node, "alt").replace(" avatar", "")
        elif node.kind != SKIPPED and (node.kind >= CONTAINER or "-" in node.tag):
            for attribute in SPEAKER_ATTRIBUTES:
                attribute_label = attribute_label or get_node_attribute(node, attribute)
    for name in [first_line, hidden_heading, attribute_label, avatar_label]:
        if 0 < len(name) < MAX_SPEAKER_LENGTH:
            return substitute(name, SPEECH_VERB, "")
    return ""


def get_avatar_label(snapshot: Snapshot, row: Node) -> str:
    """Return the description of the image that opens `row`, or ""."""
    image: Node | None = snapshot.nodes[row.index + 1]
    return get_node_attribute(image, "alt") if image is not None and image.kind == IMAGE else ""


def starts_chat_log(snapshot: Snapshot, node: Node) -> bool:
    """Return whether `node` is in a log, or opens a page of rows that two avatars take in turn."""
    parent = node.parent
    if parent is None or parent.role == "log":
        return parent is not None
    if node.index != parent.index + 1 or 2 * count_blocks(parent) < len(snapshot.blocks):
        return False
    rows = (
        get_child_elements(snapshot, parent)
        if node.classes and get_avatar_label(snapshot, node)
        else []
    )
    names = [get_avatar_label(snapshot, row) for row in rows if row.classes == node.classes]
    return len(names) > 2 and names[0] == names[2] and "" not in names and Set(names).size == 2


def find_labelled_turns(snapshot: Snapshot, markers: list[Node]) -> list[Node]:
    """Find sibling elements that two speakers label in turn, in a log or with one as "You"."""
    prompt = find_first(markers, lambda node: is_own_name(node.semantics)) or find_first(
        snapshot.containers, lambda node: starts_chat_log(snapshot, node)
    )
    if prompt is None:
        label = find_first(
            snapshot.blocks, lambda block: len(block.text) < 10 and is_own_name(block.text)
        )
        if label is None or label.table is not None or label.link_count > 0:
            return []
        prompt = label.container
        while count_blocks(prompt) < 2 and prompt.parent is not None:
            prompt = prompt.parent
    turns: list[Node] = []
    names: list[str] = []
    for node in [] if prompt.parent is None else get_child_elements(snapshot, prompt.parent):
        name = find_speaker(snapshot, Post(node, node)) if node.tag == prompt.tag else ""
        if name and (len(names) < 2 or name in names) and node.index >= prompt.index:
            turns.append(node)
            names = names if name in names else [*names, name]
    return turns if len(names) == 2 else []


def find_speaker_headings(snapshot: Snapshot) -> list[Node]:
    headings = [
        node
        for node in snapshot.skipped
        if is_screen_reader_heading(node) and read_hidden_heading(node).endswith(":")
    ]
    if len(headings) > 1 and is_own_name(read_hidden_heading(headings[0])):
        return headings
    # Without "You said", only a colon tells a speaker from "What the law says".
    headings = [node for node in headings if get_source_text(node).endswith(":")]
    is_chat = len(headings) >= MIN_UNMARKED_TURNS or (
        len(headings) > 1 and len(headings[0].parent.classes) == len(headings[-1].parent.classes)
    )
    return headings if is_chat else []


def find_turn_markers(snapshot: Snapshot) -> list[Node]:
    markers: list[Node] = []
    for node in snapshot.author_candidates:
        if (len(markers) == 0 or node.index >= markers[-1].end) and get_role(node):
            markers.append(node)
    roles = [get_role(node) for node in markers]
    if "User" in roles and "Assistant" in roles:
        return markers
    headings = find_speaker_headings(snapshot)
    if "User" in roles and "message" in markers[0].semantics:
        return headings if len(headings) > len(markers) else markers
    turns = find_labelled_turns(snapshot, markers)
    return turns if len(turns) > 0 else headings


def is_alternating(rows: list[Node]) -> bool:
    keys = [row.classes for row in rows]
    return (
        len(keys) >= MIN_UNMARKED_TURNS
        and "" != keys[0] != keys[1]
        and "\n".join(keys[2:]) == "\n".join(keys[: len(keys) - 2])
    )


def find_unmarked_prompts(snapshot: Snapshot) -> list[Node]:
    """Where classes are hashed, plain rows alternate with rendered Markdown above a text field."""
    field: Node | None = snapshot.text_fields[len(snapshot.text_fields) - 1]
    answer = field and find_first(snapshot.containers, lambda node: "markdown" in node.classes)
    for _ in range(MAX_ANSWER_DEPTH):
        if field is None or answer is None or answer.parent is None or field.end < answer.end:
            break
        rows = [row for row in get_child_elements(snapshot, answer.parent) if count_blocks(row)]
        if is_alternating(rows) and rows[1] is answer:
            opening = snapshot.blocks[: answer.start_block]
            has_headline = has_any(opening, lambda block: block.container.tag in ["h1", "h2"])
            is_plain = opening[-1].link_count == 0 and opening[-1].container.kind != HEADING
            prompts = [row for row in rows if row.classes == rows[0].classes]
            return prompts if is_plain and not has_headline else []
        answer = answer.parent
    return []


def add_unmarked_answers(prompts: list[Node]) -> list[Post]:
    """Where only the prompts are marked, each answer is what follows one."""
    turns: list[Post] = []
    for index in range(len(prompts)):
        prompt = Post(prompts[index], prompts[index])
        prompt.body = prompts[index]
        prompt.author = "User"
        outer = prompts[index]
        while outer.parent is not None and outer.end_block < prompt.end_block + MIN_ANSWER_BLOCKS:
            if index > 0 and contains_node(outer, prompts[0]):
                break
            outer = outer.parent
        answer = Post(prompts[index], outer)
        answer.author = "Assistant"
        answer.start_block = prompt.end_block
        answer.end_block = (
            prompts[index + 1].start_block if index + 1 < len(prompts) else outer.end_block
        )
        turns.append(prompt)
        turns.append(answer)
    return turns


def find_chat_turns(snapshot: Snapshot) -> list[Post]:
    markers = find_turn_markers(snapshot)
    if len(markers) == 0:
        return add_unmarked_answers(find_unmarked_prompts(snapshot))
    roles = [get_role(node) for node in markers]
    if len([role for role in roles if role != "User"]) == 0:
        return add_unmarked_answers(markers)
    turns: list[Post] = []
    for index in range(len(markers)):
        turn = Post(markers[index], find_post_root(markers, index))
        turn.body = markers[index] if roles[index] else turn.root
        turn.has_common_body = True
        turn.author = find_speaker(snapshot, turn) or roles[index]
        turns.append(turn)
    return turns
