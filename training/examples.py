"""Writes each labelled page and its augmented copies, and reads them as the learners see them."""

import json
import math
import random
from collections import defaultdict
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from score import LISTING_KINDS, READABLE_KINDS
from training.augmentation import Fragments, augment_page, collect_card_lists, collect_fragments
from training.corpus import CASES, OWN_PAGES, Sample
from training.labels import EXTRACTION_AREAS, FORBIDDEN_LABEL, REQUIRED_LABEL, Labels, label_blocks
from training.replayer import Replayer
from training.snapshots import get_snapshot_path
from training.tree import replace_labels

DATASET_WEIGHTS = {"russian": 2.5, "world": 2.5, "news": 2, OWN_PAGES: 1.2, CASES: 0.6}
KIND_WEIGHTS = {"forum": 1.5, "documentation": 1.3, "service": 1.1, "product": 0.9}
LISTING_WEIGHT = 0.65  # Its labels keep teasers, which an article's page must exclude.
VARIANT_COUNTS = {"russian": 3, "world": 3, "news": 3, OWN_PAGES: 4, "multilingual": 0}
VARIANT_WEIGHT = 0.22
CONVERSION_CASE_WEIGHT = 0.15
CASE_CHECK_WEIGHT = 2
PARAGRAPH_WEIGHT = 1.5  # Losing a paragraph is worse than keeping a label.
MIN_PARAGRAPH_LENGTH = 60


@dataclass(frozen=True)
class Rows:
    tokens: list[list[str]]
    labels: Labels
    weights: Labels  # They add up to about the page's weight. Unlabelled rows have none.
    is_check: NDArray[np.bool_]  # A case requires or forbids the row.


@dataclass(frozen=True)
class Example:
    sample: Sample
    weight: float
    elements: Rows
    segments: Rows


def is_original_case(example: Example) -> bool:
    return example.sample.dataset == CASES and not example.sample.variant


def get_page_weight(sample: Sample) -> float:
    if sample.kind in LISTING_KINDS and sample.dataset != "wcxb":
        return 0  # Its labelled text means nothing.
    if sample.dataset == CASES and sample.truth["id"].split("/")[0] not in EXTRACTION_AREAS:
        return CONVERSION_CASE_WEIGHT  # Hundreds of them share one page.
    weight = DATASET_WEIGHTS.get(sample.dataset, 1) * KIND_WEIGHTS.get(
        sample.kind, LISTING_WEIGHT if sample.kind in LISTING_KINDS else 1
    )
    return weight * (VARIANT_WEIGHT if sample.variant else 1)


def create_rows(rows: list[Any], exponent: float, page_weight: float) -> Rows:
    """Each of `rows` is its tokens, its label and its length."""
    labels = np.array([math.nan if row[1] is None else row[1] for row in rows], dtype=float)
    lengths = np.array([row[2] for row in rows], dtype=float)
    weights = np.where(np.isnan(labels), 0, (lengths + 30) ** exponent)
    weights *= page_weight / max(weights.sum(), 1)
    weights[(labels > 0.5) & (lengths > MIN_PARAGRAPH_LENGTH)] *= PARAGRAPH_WEIGHT
    is_check = np.isin(labels, [REQUIRED_LABEL, FORBIDDEN_LABEL])
    weights[is_check] = np.maximum(weights[is_check], page_weight / 8) * CASE_CHECK_WEIGHT
    return Rows([row[0] for row in rows], np.nan_to_num(labels).clip(0, 1), weights, is_check)


def is_trimming_case(sample: Sample) -> bool:
    return str(sample.truth["id"]).startswith(("trim/", "keep/", "find/"))


def count_variants(sample: Sample) -> int:
    if sample.kind not in READABLE_KINDS | LISTING_KINDS:
        return 0
    if sample.dataset == CASES:
        return 4 if sample.kind in LISTING_KINDS else 2 if is_trimming_case(sample) else 0
    return VARIANT_COUNTS.get(sample.dataset, 1)


def write_labelled_pages(
    samples: list[Sample], snapshot_directory: Path, replayer: Replayer
) -> list[Sample]:
    """Return `samples` and their variants. A variant borrows only from its own fold."""
    fragments: dict[int, Fragments] = defaultdict(Fragments)
    for sample in samples:
        page = json.loads(get_snapshot_path(snapshot_directory, sample).read_text())
        labels = label_blocks(sample, page.pop("blocks"))
        replace_labels(
            page["tree"],
            [None if math.isnan(label) else round(label, 2) for label in labels.tolist()],
        )
        replayer.get_path(sample).write_text(json.dumps(page))
        if (
            sample.kind in ("article", "news")
            and "text" in sample.truth
            or sample.kind in LISTING_KINDS
        ):
            collect_card_lists(page["tree"], fragments[sample.fold], sample.kind in LISTING_KINDS)
        if sample.kind in ("article", "news") and (
            sample.dataset != CASES or is_trimming_case(sample)
        ):
            is_exact = sample.dataset in (OWN_PAGES, CASES)
            for _ in range(3 if is_exact else 1):
                collect_fragments(page["tree"], fragments[sample.fold], is_exact)
    variants = []
    for sample in samples:
        for number in range(1, count_variants(sample) + 1):
            variant = replace(sample, variant=number)
            page = json.loads(replayer.get_path(sample).read_text())
            augment_page(page, sample.kind, fragments[sample.fold], random.Random(variant.name))
            replayer.get_path(variant).write_text(json.dumps(page))
            variants.append(variant)
    return [*samples, *variants]


def read_examples(samples: list[Sample], replayer: Replayer) -> list[Example]:
    examples = []
    for sample, rows in zip(samples, replayer.run_task("tokens", samples, {}), strict=True):
        weight = get_page_weight(sample)
        examples.append(
            Example(
                sample,
                weight,
                create_rows(rows["names"], 0.4, weight),
                create_rows(rows["words"], 0.6, weight),
            )
        )
    return examples
