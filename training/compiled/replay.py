"""Runs in Node: answers the trainer's requests by running the engine's code on stored snapshots."""

from typing import Any, cast

from browser.lang import JSON, Map, globalThis
from deserialize import ReplayedPage
from dom.model import get_name_tokens
from dom.overrides import Overrides
from extraction.ancestors import MAX_CLASS_TOKENS
from extraction.decision import EXCLUDED, KEPT, MOVED, Decision, decide_blocks, move_metadata_blocks
from extraction.decoder import classify_boundaries
from extraction.model import Model
from extraction.page_classifier import compute_classifier_features, compute_no_article_prior
from extraction.page_features import PageFeatures
from extraction.scoring import ROW_LENGTH, score_segments
from extraction.segment import Segment
from extraction.segment_words import get_stem, split_scored_words
from extraction.segmentation import Segmentation
from extraction.signal_bits import CONTROL
from extraction.signals import set_signals
from objective import FORBIDDEN_LABEL, REQUIRED_LABEL, LabelledPage, fit_decision_weights

MIN_FORBIDDEN_SHARE = 0.2
FILES = globalThis.process.getBuiltinModule("fs")
PAGES: Map[str, ReplayedPage] = Map()
LABELLED_PAGES: list[LabelledPage] = []


def load_page(path: str) -> ReplayedPage:
    page = PAGES.get(path) or ReplayedPage(JSON.parse(FILES.readFileSync(path, "utf8")))
    PAGES.set(path, page)
    return page


def get_range_label(page: ReplayedPage, start_block: int, end_block: int) -> list[float | None]:
    """Return the mean label of the blocks and their labelled length. The title has no label."""
    title = page.metadata.title.block
    total = length = 0.0
    highest = 0.0
    forbidden_length = range_length = 0
    for index in range(start_block, end_block):
        label = page.labels[index]
        block = page.snapshot.blocks[index]
        range_length += len(block.text) + 1
        if label is not None and block is not title:
            total += max(0, min(label, 1)) * (len(block.text) + 1)
            length += len(block.text) + 1
            forbidden_length += len(block.text) + 1 if label == FORBIDDEN_LABEL else 0
            highest = max(highest, label)
    # A case's check holds for a whole table or run of links, if no block contradicts it.
    if forbidden_length > MIN_FORBIDDEN_SHARE * range_length and total == 0:
        return [FORBIDDEN_LABEL, length]
    if highest == REQUIRED_LABEL and total == length:
        return [highest, length]
    return [total / length if length else None, length]


def get_segment_label(page: ReplayedPage, segment: Segment) -> float | None:
    return get_range_label(page, segment.start_block, segment.end_block)[0]


def list_tokens(page: ReplayedPage, segmentation: Segmentation) -> Any:
    """Return the rows that the lexicons learn from: tokens, a label and a length."""
    names = [
        [get_name_tokens(node), *get_range_label(page, node.start_block, node.end_block)]
        for node in page.snapshot.containers
    ]
    return {
        "names": [
            row
            for row in cast(list[Any], names)
            if row[0][0] and len(row[0]) <= MAX_CLASS_TOKENS and row[2]
        ],
        "words": [
            [
                [get_stem(word) for word in split_scored_words(segment.block.text)],
                *get_range_label(page, segment.start_block, segment.end_block),
            ]
            for segment in segmentation.segments
        ],
    }


def run_task(request: Any, index: int, model: Model) -> Any:
    page = load_page(request["paths"][index])
    segmentation = Segmentation(page.snapshot, model, page.metadata.title.block, page.discussion)
    task = request["task"]
    if task == "tokens":
        return list_tokens(page, segmentation)
    features = PageFeatures(segmentation, page.data)
    set_signals(segmentation, features)
    rows = score_segments(segmentation, features)
    if task == "rows":
        length = ROW_LENGTH * len(rows.segment_indexes)
        FILES.appendFileSync(request["output"], cast(Any, rows.features).subarray(0, length))
        return rows.segment_indexes
    if task == "collect":
        classify_boundaries(segmentation.segments)
        moved = Decision(len(page.snapshot.blocks))
        move_metadata_blocks(moved, segmentation, page.metadata)
        labels = [
            None
            if moved.dispositions[segment.start_block] == MOVED
            else get_segment_label(page, segment)
            for segment in segmentation.segments
        ]
        LABELLED_PAGES.append(
            LabelledPage(segmentation.segments, labels, request["pageWeights"][index])
        )
        return None
    decision = decide_blocks(segmentation, page.metadata, Overrides())
    return {
        "features": compute_classifier_features(segmentation, features, decision, page.metadata),
        "prior": compute_no_article_prior(segmentation, features),
        "isExcluded": [
            decision.dispositions[segment.start_block] == EXCLUDED
            and not segment.signals & CONTROL  # A case that requires all text does not mean these.
            for segment in segmentation.segments
        ],
        "isKept": [
            decision.dispositions[segment.start_block] == KEPT for segment in segmentation.segments
        ],
        "blocks": [
            [
                block.text,
                page.labels[block.index],
                decision.rule_ids[block.index],
                decision.scores[block.index],
                decision.doubts[block.index],
            ]
            for block in page.snapshot.blocks
        ],
    }


def handle_request(line: str) -> None:
    request = JSON.parse(line)
    response: Any = None
    if request["task"] == "fit":
        response = fit_decision_weights(LABELLED_PAGES)
        while len(LABELLED_PAGES) > 0:
            LABELLED_PAGES.pop()
    else:
        model = Model(request["weights"])
        response = [run_task(request, position, model) for position in range(len(request["paths"]))]
    globalThis.process.stdout.write(JSON.stringify(response) + "\n")


READLINE = globalThis.process.getBuiltinModule("readline")
READLINE.createInterface({"input": globalThis.process.stdin}).on("line", handle_request)
