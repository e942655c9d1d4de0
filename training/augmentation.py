"""Makes new training pages from labelled ones, by changes that keep every label true."""

import json
import random
from collections.abc import Callable
from dataclasses import dataclass, field
from itertools import batched
from typing import Any

from dom.node_types import (
    CELL,
    CONTAINER,
    HEADING,
    IN_ARTICLE,
    IN_ASIDE,
    IN_FOOTER,
    IN_HEADER,
    IN_MAIN,
    IN_NAV,
    LINK,
    PARAGRAPH,
    ROW,
    TABLE,
    TEXT,
)
from training.tree import (
    CHILDREN,
    CLASSES,
    FLAGS,
    ID,
    KIND,
    ROLE,
    SEMANTICS,
    TAG,
    TreeNode,
    clear_labels,
    create_container,
    measure_labels,
    walk_elements,
)

type Page = dict[str, Any]

SECTIONING_TAGS = {"article", "main", "section", "header", "footer", "nav", "aside"}
SECTIONING_FLAGS = IN_ARTICLE | IN_MAIN | IN_HEADER | IN_FOOTER | IN_NAV | IN_ASIDE
BLANK_PATHS = ["p/1", "notes/post", "a.html", "news/4821", "blog/post", "2025/03/a-short-title/"]
WRAPPER_CLASSES = ["row", "col", "container", "section", "block", "wrap", "inner", "r7", ""]
SHORT_LENGTHS = [1, 200, 400, 700, 1200]
MIN_PARAGRAPH_LENGTH = 60
MAX_FRAGMENT_LENGTH = 1200
MAX_BODY_LENGTH = 6000
CARD_LENGTHS = range(60, 600)
MIN_CARD_COUNT = 4
MAX_CARD_COUNT = 12


@dataclass
class Fragments:
    """Serialized subtrees that other pages can borrow."""

    bodies: list[str] = field(default_factory=list)  # The children of an article's container.
    content: list[str] = field(default_factory=list)
    inner_boilerplate: list[str] = field(default_factory=list)  # From inside that container.
    outer_boilerplate: list[str] = field(default_factory=list)
    card_lists: list[str] = field(default_factory=list)  # Teasers of other pages, or products.


def is_block_element(node: TreeNode) -> bool:
    return bool(node[KIND] >= CONTAINER)


def find_body_path(root: TreeNode) -> list[TreeNode]:
    """Return the elements from `root` down to the narrowest that holds most of the article."""
    path = [root]
    min_length = 0.7 * measure_labels(root)[0]
    while min_length > 0:
        children = [
            child for child in path[-1][CHILDREN] if child[KIND] in (CONTAINER, TABLE, ROW, CELL)
        ]
        child = next((child for child in children if measure_labels(child)[0] > min_length), None)
        if child is None:
            break
        path.append(child)
    return path


def has_headline(node: TreeNode) -> bool:
    return any(element[TAG] == "h1" for element in walk_elements(node))


def collect_fragments(root: TreeNode, fragments: Fragments, is_exact: bool) -> None:
    """Only labels that are `is_exact` are trusted inside the article's container."""
    path = find_body_path(root)
    body = path[-1]
    kept_length, other_length = measure_labels(body)
    if 4 * other_length < kept_length < MAX_BODY_LENGTH and not has_headline(body):
        fragments.bodies.append(json.dumps(body[CHILDREN]))
    for parent in path[-4:] if kept_length else []:
        for child in filter(is_block_element, parent[CHILDREN]):
            kept_length, other_length = measure_labels(child)
            if kept_length + other_length > MAX_FRAGMENT_LENGTH * (
                1 if parent is body else 4
            ) or has_headline(child):
                continue
            if child[KIND] == HEADING:  # It means nothing without its section.
                continue
            if other_length and not kept_length and parent is not body:
                fragments.outer_boilerplate.append(json.dumps(child))
            elif is_exact and parent is body and not (kept_length and other_length):
                pool = fragments.content if kept_length else fragments.inner_boilerplate
                pool += [json.dumps(child)] * bool(kept_length + other_length)


def is_card(node: TreeNode) -> bool:
    return (
        is_block_element(node)
        and sum(measure_labels(node)) in CARD_LENGTHS
        and any(inner[KIND] == LINK for inner in walk_elements(node))
    )


def collect_card_lists(root: TreeNode, fragments: Fragments, is_listing: bool) -> None:
    """The cards of a listing are labelled as its text, but under an article they are not."""
    for node in walk_elements(root):
        children = [child for child in node[CHILDREN] if child[KIND] != TEXT]
        if len(children) >= MIN_CARD_COUNT and all(map(is_card, children)):
            if not has_headline(node) and (is_listing or not measure_labels(node)[0]):
                cards = json.loads(json.dumps([*node[:CHILDREN], children[:MAX_CARD_COUNT]]))
                clear_labels(cards)
                fragments.card_lists.append(json.dumps(cards))


def append_card_lists(page: Page, fragments: Fragments, rng: random.Random) -> None:
    """With `shorten_article`, this makes a poem or a brief that teasers outweigh."""
    path = find_body_path(page["tree"])
    for _ in range(rng.randint(1, 3) if len(path) > 2 and fragments.card_lists else 0):
        parent = rng.choice(path[1:-1])
        parent[CHILDREN].append(json.loads(rng.choice(fragments.card_lists)))


def shorten_article(page: Page, fragments: Fragments, rng: random.Random) -> None:
    """The corpora have few short articles, and those are where boilerplate costs most."""
    body = find_body_path(page["tree"])[-1]
    budget = rng.choice(SHORT_LENGTHS)
    children = []
    for child in body[CHILDREN]:
        length = measure_labels(child)[0]
        if budget > 0 or not length or (child[KIND] != TEXT and has_headline(child)):
            children.append(child)
            budget -= length if length >= MIN_PARAGRAPH_LENGTH else 0
    body[CHILDREN] = children


def prune_boilerplate(page: Page, fragments: Fragments, rng: random.Random) -> None:
    share = rng.choice([0.1, 0.3, 0.6])
    for parent in find_body_path(page["tree"])[:-1]:
        parent[CHILDREN] = [
            child
            for child in parent[CHILDREN]
            if not is_block_element(child)
            or rng.random() < share
            or measure_labels(child)[0]
            or has_headline(child)
        ]


def transplant_article(page: Page, fragments: Fragments, rng: random.Random) -> None:
    body = find_body_path(page["tree"])[-1]
    if fragments.bodies and len(find_body_path(page["tree"])) > 2 and not has_headline(body):
        body[CHILDREN] = json.loads(rng.choice(fragments.bodies))


def insert_fragments(page: Page, fragments: Fragments, rng: random.Random) -> None:
    children = find_body_path(page["tree"])[-1][CHILDREN]
    indexes = [
        i
        for i, child in enumerate(children)
        if is_block_element(child) and measure_labels(child)[0]
    ]
    for pool in (fragments.content, fragments.inner_boilerplate, fragments.content):
        for _ in range(rng.randint(0, 2) if pool and indexes else 0):
            index = rng.choice([indexes[-1], rng.choice(indexes)]) + 1
            children.insert(index, json.loads(rng.choice(pool)))
            indexes = [i + (i >= index) for i in indexes]


def append_boilerplate(page: Page, fragments: Fragments, rng: random.Random) -> None:
    """Sometimes the boilerplate is repeated until it is longer than the article."""
    path = find_body_path(page["tree"])
    for _ in range(rng.randint(1, 4) if len(path) > 2 and fragments.outer_boilerplate else 0):
        level = rng.randrange(1, len(path) - 1)
        children = path[level][CHILDREN]
        index = next(i for i, child in enumerate(children) if child is path[level + 1])
        fragment = json.loads(rng.choice(fragments.outer_boilerplate))
        if rng.random() < 0.25 and fragments.inner_boilerplate:
            notices = [
                json.loads(rng.choice(fragments.inner_boilerplate))
                for _ in range(rng.randint(3, 20))
            ]
            page["tree"][CHILDREN][0][CHILDREN].append(create_container([fragment, *notices]))
        else:
            children.insert(rng.choice([index + 1, len(children)]), fragment)


def wrap_paragraphs(page: Page, fragments: Fragments, rng: random.Random) -> None:
    body = find_body_path(page["tree"])[-1]
    for _ in range(rng.randint(1, 2)):
        body[CHILDREN] = [
            create_container([child]) if is_block_element(child) and rng.random() < 0.9 else child
            for child in body[CHILDREN]
        ]


def wrap_sections(page: Page, fragments: Fragments, rng: random.Random) -> None:
    """A page builder puts every few paragraphs in several nested wrappers."""
    body = find_body_path(page["tree"])[-1]
    class_names = rng.sample(WRAPPER_CLASSES, rng.randint(2, 4))
    children = [child for child in body[CHILDREN] if child[KIND] != TEXT or child[1].strip()]
    if all(map(is_block_element, children)):
        body[CHILDREN] = []
        for section in batched(children, rng.randint(1, 3), strict=False):
            nodes = list(section)
            for class_name in class_names:
                nodes = [create_container(nodes)]
                nodes[0][CLASSES] = class_name
            body[CHILDREN] += nodes


def split_article(page: Page, fragments: Fragments, rng: random.Random) -> None:
    """Move the article's end into a copy of its container, after some boilerplate."""
    path = find_body_path(page["tree"])
    for _ in range(rng.randint(1, 2)):
        children = path[-1][CHILDREN]
        indexes = [i for i, child in enumerate(children) if child[KIND] == PARAGRAPH][1:]
        if len(path) > 2 and indexes and fragments.inner_boilerplate:
            index = rng.choice(indexes)
            siblings = path[-2][CHILDREN]
            position = next(i for i, child in enumerate(siblings) if child is path[-1]) + 1
            siblings[position:position] = [
                json.loads(rng.choice(fragments.inner_boilerplate)),
                [*path[-1][:CHILDREN], children[index:]],
            ]
            del children[index:]


def hash_class_names(page: Page, fragments: Fragments, rng: random.Random) -> None:
    hashes: dict[str, str] = {}
    for node in walk_elements(page["tree"]):
        for index in (CLASSES, ID):
            names = [
                hashes.setdefault(name, "".join(rng.choices("bcdfgjkqvxz0123456789", k=6)))
                for name in node[index].split()
            ]
            node[index] = " ".join(names)


def add_misleading_class(page: Page, fragments: Fragments, rng: random.Random) -> None:
    """Give some paragraphs a class from the page's boilerplate."""
    names = [
        node[CLASSES].split()[0] for node in walk_elements(page["tree"]) if node[CLASSES].strip()
    ]
    for child in find_body_path(page["tree"])[-1][CHILDREN] if names else []:
        if (
            child[KIND] == PARAGRAPH
            and measure_labels(child)[0] > MIN_PARAGRAPH_LENGTH
            and rng.random() < 0.15
        ):
            child[rng.choice([CLASSES, ID])] += " " + rng.choice(names)


def remove_semantic_tags(page: Page, fragments: Fragments, rng: random.Random) -> None:
    for node in walk_elements(page["tree"]):
        if node[TAG] in SECTIONING_TAGS and is_block_element(node):
            node[TAG], node[ROLE], node[SEMANTICS] = "div", "", ""
            node[FLAGS] &= ~SECTIONING_FLAGS


def blank_head(page: Page, fragments: Fragments, rng: random.Random) -> None:
    page["data"] |= {"metas": [], "json_ld_objects": [], "types": ""}


def blank_url(page: Page, fragments: Fragments, rng: random.Random) -> None:
    page["url"] = "/".join([*page["url"].split("/")[:3], rng.choice(BLANK_PATHS)])


type Change = Callable[[Page, Fragments, random.Random], None]

# Each change with its probability, in the order in which they apply.
ARTICLE_CHANGES: list[tuple[Change, float]] = [
    (transplant_article, 0.3),
    (shorten_article, 0.45),
    (insert_fragments, 0.6),
    (prune_boilerplate, 0.4),
    (append_boilerplate, 0.5),
    (append_card_lists, 0.3),
    (add_misleading_class, 0.2),
    (split_article, 0.12),
    (wrap_paragraphs, 0.08),
    (wrap_sections, 0.15),
    (blank_url, 0.5),
]
MARKUP_CHANGES: list[tuple[Change, float]] = [
    (hash_class_names, 0.35),
    (remove_semantic_tags, 0.3),
    (blank_head, 0.55),
]
LISTING_CHANGES: list[tuple[Change, float]] = [(prune_boilerplate, 0.5), (blank_url, 0.3)]


def augment_page(page: Page, kind: str, fragments: Fragments, rng: random.Random) -> None:
    is_article = kind in ("article", "news", "documentation")
    changes = (
        ARTICLE_CHANGES
        if is_article
        else LISTING_CHANGES
        if kind in ("listing", "collection")
        else []
    )
    for change, probability in [*changes, *MARKUP_CHANGES]:
        if rng.random() < probability:
            change(page, fragments, rng)
