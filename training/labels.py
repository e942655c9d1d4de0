"""Turns what is known about a page into a label for each of its blocks."""

import re
from collections import Counter, defaultdict
from typing import Any

import numpy as np
from numpy.typing import NDArray

from dom.node_types import CODE, HEADING, IN_CAPTION, IN_FIGURE, IN_QUOTE
from training.corpus import CASES, OWN_PAGES, Sample

type Labels = NDArray[np.float64]  # From 0 (boilerplate) to 1 (article); NaN where unknown.
type Block = dict[str, Any]

# A case's own checks, which count for more than labels of 1 and 0.
REQUIRED_LABEL = 2
FORBIDDEN_LABEL = -1
COUNTED_TEXT = re.compile(r'\w+:contains\("([^"]+)"\)')
OPENING_LENGTH = 20
GRAM_SIZE = 4
NEIGHBOR_COUNT = 4
EXTRACTION_AREAS = {"find", "trim", "keep", "refuse", "meta", "threads", "russian"}


def tokenize(text: str) -> tuple[str, ...]:
    return tuple(re.findall(r"\w+", text.lower()))


def compute_coverage(words: tuple[str, ...], grams: set[tuple[str, ...]]) -> float:
    covered = np.zeros(len(words))
    for start in range(len(words) - GRAM_SIZE + 1):
        if words[start : start + GRAM_SIZE] in grams:
            covered[start : start + GRAM_SIZE] = 1
    return float(covered.mean())


def label_by_text(blocks: list[Block], labelled_text: str) -> Labels:
    words = tokenize(labelled_text)
    grams = {words[start : start + GRAM_SIZE] for start in range(len(words) - GRAM_SIZE + 1)}
    lines = Counter(tokenize(line) for line in labelled_text.splitlines())
    block_words = [tokenize(block["text"]) for block in blocks]
    labels = np.full(len(blocks), np.nan)
    indexes = [index for index, own_words in enumerate(block_words) if own_words]
    for position, index in enumerate(indexes):
        own_words = block_words[index]
        if own_words in lines:
            labels[index] = 1
        elif len(own_words) >= GRAM_SIZE:
            labels[index] = compute_coverage(own_words, grams)
        else:  # A short block, such as a cell, counts if it runs on into its neighbors.
            before = sum((block_words[i] for i in indexes[max(0, position - 3) : position]), ())
            after = sum((block_words[i] for i in indexes[position + 1 : position + 4]), ())
            count = GRAM_SIZE - len(own_words)
            labels[index] = (
                before[-count:] + own_words in grams or own_words + after[:count] in grams
            )
    unlabel_surplus_copies(labels, blocks, block_words, " ".join(words))
    return labels


def unlabel_surplus_copies(
    labels: Labels, blocks: list[Block], block_words: list[tuple[str, ...]], labelled_text: str
) -> None:
    """Of a text that the page repeats, the unquoted copies amid most labelled text are real."""
    copies = defaultdict(list)
    for index, words in enumerate(block_words):
        if labels[index] > 0.5:
            copies[words].append(index)
    mass = np.nan_to_num(labels) * [
        min(len(words), 40) * (len(copies[words]) < 2 or 0.1) for words in block_words
    ]
    for words, indexes in copies.items():
        if len(indexes) > 1:
            allowed_count = max(1, f" {labelled_text} ".count(f" {' '.join(words)} "))
            indexes.sort(
                key=lambda i: (
                    blocks[i]["flags"] & IN_QUOTE,
                    -mass[max(0, i - NEIGHBOR_COUNT) : i + NEIGHBOR_COUNT + 1].sum(),
                )
            )
            labels[indexes[allowed_count:]] = 0


def find_blocks(blocks: list[Block], snippet: str) -> list[int]:
    snippet = " ".join(snippet.split())
    return [index for index, block in enumerate(blocks) if snippet in block["text"]]


def label_by_snippets(blocks: list[Block], kept: list[str], excluded: list[str]) -> Labels:
    """Blocks with a `kept` snippet, and their siblings in between, are the article."""
    labels = np.full(len(blocks), np.nan)
    matches = [indexes[0] for snippet in kept if len(indexes := find_blocks(blocks, snippet)) == 1]
    positions = {(blocks[index]["kind"], blocks[index]["parent"]) for index in matches}
    for index in range(min(matches, default=0), max(matches, default=-1) + 1):
        if blocks[index]["text"] and (blocks[index]["kind"], blocks[index]["parent"]) in positions:
            labels[index] = 1
    for snippet in excluded:
        labels[find_blocks(blocks, snippet)] = 0
    return labels


def find_spanned_blocks(blocks: list[Block], snippet: str) -> list[int]:
    """Return the blocks that `snippet` overlaps, if the page has it exactly once."""
    text = "".join(block["text"] + " " for block in blocks)
    snippet = " ".join(snippet.split())
    if not snippet or text.count(snippet) != 1:
        return []
    ends = np.cumsum([len(block["text"]) + 1 for block in blocks])
    start = text.index(snippet)
    first, last = np.searchsorted(ends, [start, start + len(snippet) - 1], side="right")
    return list(range(first, last + 1))


def label_counted_blocks(blocks: list[Block], labels: Labels, counts: dict[str, int]) -> None:
    """A case that expects every image, or every paragraph with some text, requires each of them."""
    for selector, expected_count in counts.items():
        if match := COUNTED_TEXT.fullmatch(selector):
            indexes = find_blocks(blocks, match[1])
            labels[indexes if expected_count == len(indexes) else []] = REQUIRED_LABEL
        elif selector == "img":
            indexes = [index for index, block in enumerate(blocks) if not block["text"]]
            if expected_count in (0, len(indexes)):
                labels[indexes] = REQUIRED_LABEL if expected_count else FORBIDDEN_LABEL
            else:  # The surplus images are those above forbidden text, if their number fits.
                surplus = [i for i in indexes if FORBIDDEN_LABEL in labels[i + 1 : i + 2]]
                if expected_count + len(surplus) == len(indexes):
                    labels[indexes] = REQUIRED_LABEL
                    labels[surplus] = FORBIDDEN_LABEL


def label_case(blocks: list[Block], name: str, case: dict[str, Any]) -> Labels:
    is_extraction_case = name.split("/")[0] in EXTRACTION_AREAS
    kept = [*case.get("has", []), *case.get("text", {}).values()]
    excluded = case.get("lacks", []) if is_extraction_case else []
    labels = label_by_snippets(blocks, kept, [])
    if "body" in case:  # The first two and the last two paragraphs are those of the template.
        indexes = [index for index, block in enumerate(blocks) if block["text"]]
        labels[[*indexes[1:3], *indexes[-2:]]] = 1
        if not excluded:
            labels[1:] = 1 if case.get("lacks") else REQUIRED_LABEL
    if not is_extraction_case:
        labels[[i for snippet in case.get("lacks", []) for i in find_blocks(blocks, snippet)]] = (
            np.nan
        )
    for snippet in excluded:
        for index in find_blocks(blocks, snippet):
            if labels[index] != 1 or len(blocks[index]["text"]) < 2 * len(snippet) + 60:
                labels[index] = FORBIDDEN_LABEL
    for snippet in kept:
        if len(indexes := find_blocks(blocks, snippet)) == 1:
            labels[indexes] = REQUIRED_LABEL
        elif not indexes:
            # The block may also have hidden text, which the snippet leaves out.
            indexes = find_spanned_blocks(blocks, snippet)
            labels[indexes or find_spanned_blocks(blocks, snippet[:OPENING_LENGTH])] = (
                REQUIRED_LABEL
            )
    if is_extraction_case:
        label_counted_blocks(blocks, labels, case.get("count", {}))
    return labels


def complete_labels(blocks: list[Block], labels: Labels) -> None:
    """Corpora omit the images, captions and code that a reader wants. Label those by position."""
    positive = np.flatnonzero(labels > 0.5)
    if len(positive) == 0:
        return
    text_indexes = np.array([index for index, block in enumerate(blocks) if block["text"]])
    for index, block in enumerate(blocks):
        is_rich = (
            block["kind"] == CODE or block["flags"] & (IN_CAPTION | IN_FIGURE) or block["isInTable"]
        )
        if block["text"] and not is_rich or labels[index] > 0.5:
            continue
        position = int(np.searchsorted(text_indexes, index))
        before = labels[text_indexes[max(0, position - 2) : position]]
        after = labels[text_indexes[position + bool(block["text"]) :][:2]]
        if (before > 0.5).any() and (after > 0.5).any():
            labels[index] = 1 if block["text"] or (before[-1] > 0.5 or after[0] > 0.5) else np.nan
        elif not block["text"]:
            is_near = positive[0] - 8 < index < positive[-1] + 3
            labels[index] = np.nan if is_near or np.isnan([*before, *after]).all() else 0
        elif block["kind"] != HEADING and positive[0] - 4 < index < positive[-1]:
            labels[index] = np.nan


def label_blocks(sample: Sample, blocks: list[Block]) -> Labels:
    truth = sample.truth
    if sample.dataset == OWN_PAGES:
        return np.array([block["isAnnotated"] for block in blocks], dtype=float)
    if sample.dataset == CASES:
        return label_case(blocks, truth["id"], truth["case"])
    if "text" in truth:
        labels = label_by_text(blocks, truth["text"] or "")
    else:
        labels = label_by_snippets(blocks, truth["with"], truth["without"])
    complete_labels(blocks, labels)
    return labels
