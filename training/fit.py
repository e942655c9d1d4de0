"""Fits all the weights. Each stage learns from earlier ones that never saw the page's site."""

import random
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from extraction.model_layout import OPENING_WORD_COUNT
from score import LISTING_KINDS, READABLE_KINDS
from training.corpus import CASES, OWN_PAGES
from training.examples import Example, Rows, is_original_case
from training.lexicon import learn_lexicon
from training.replayer import PageRows, Replayer, Weights
from training.segment_trees import (
    TrainingRows,
    fit_context_trees,
    fit_corrected_context_trees,
    fit_segment_trees,
)
from training.trees import boost_trees

INNER_FOLD_COUNT = 3
CLASS_TOKEN_COUNT = 900
WORD_COUNT = 700
NOTICE_WORD_COUNT = 800
NOTICE_MIN_SITE_COUNT = 3
NOTICE_REGULARIZATION = 0.1
LEXICON_DROPOUT = 0.1  # The share of pages that are read as if in an unknown language.
PAGE_TREES = {
    "num_iterations": 90,
    "num_leaves": 14,
    "learning_rate": 0.11,
    "min_data_in_leaf": 6,
    "lambda_l2": 5,
    "feature_fraction": 0.25,
}
PAGE_CORRECTION_TREES = PAGE_TREES | {
    "num_iterations": 2,
    "learning_rate": 0.3,
    "min_data_in_leaf": 3,
}
REAL_LISTING_WEIGHT = 2
MODEL_WRITTEN_PAGE_WEIGHT = 0.35
HARD_PAGE_FACTOR = 2
MAX_PAGE_CORRECTION_ROUNDS = 8
MIN_CASE_MARGIN = 0.15  # A logit, since the packed leaves are rounded.
NO_ARTICLE_LOGIT = 0.55
MAX_FALSE_DOUBT_RATE = 0.18
MIN_PARAGRAPH_WORDS = 10


@dataclass
class Split:
    training: list[Example]
    held_out: list[Example]
    weights: Weights  # Fitted on `training` alone.


def split_examples(examples: list[Example]) -> list[Split]:
    folds = sorted({example.sample.fold for example in examples})
    groups = [folds[start::INNER_FOLD_COUNT] for start in range(INNER_FOLD_COUNT)]
    return [
        Split(
            [example for example in examples if example.sample.fold not in group],
            [example for example in examples if example.sample.fold in group],
            {},
        )
        for group in groups
    ]


def get_openings(rows: Rows) -> Rows:
    return replace(rows, tokens=[tokens[:OPENING_WORD_COUNT] for tokens in rows.tokens])


def fit_lexicons(examples: list[Example]) -> Weights:
    originals = [example for example in examples if not example.sample.variant]
    return {
        "class_tokens": learn_lexicon(
            [(example.sample.site, example.elements) for example in originals], CLASS_TOKEN_COUNT
        ),
        "words": learn_lexicon(
            [(example.sample.site, get_openings(example.segments)) for example in originals],
            WORD_COUNT,
        ),
        # The corpora often label a notice inside the article as text, and these pages never do.
        "notice_words": learn_lexicon(
            [
                (example.sample.site, example.segments)
                for example in originals
                if example.sample.dataset in (OWN_PAGES, CASES)
            ],
            NOTICE_WORD_COUNT,
            NOTICE_MIN_SITE_COUNT,
            NOTICE_REGULARIZATION,
        ),
    }


def compute_held_out_rows(replayer: Replayer, splits: list[Split]) -> dict[str, PageRows]:
    rows: dict[str, PageRows] = {}
    for split in splits:
        samples = [example.sample for example in split.held_out if example.weight]
        is_dropped = [
            random.Random(sample.name).random() < LEXICON_DROPOUT and sample.dataset != CASES
            for sample in samples
        ]
        for drops_words in (False, True):
            chosen = [
                sample
                for sample, flag in zip(samples, is_dropped, strict=True)
                if flag == drops_words
            ]
            weights: Weights = split.weights | (
                {"words": [], "notice_words": []} if drops_words else {}
            )
            rows |= dict(
                zip(
                    [sample.name for sample in chosen],
                    replayer.compute_rows(chosen, weights),
                    strict=True,
                )
            )
    return rows


def fit_decision(replayer: Replayer, splits: list[Split]) -> list[float]:
    for split in splits:
        examples = [example for example in split.held_out if example.weight]
        replayer.collect_pages(
            [example.sample for example in examples],
            [
                example.weight * (1 if example.sample.kind in READABLE_KINDS else -1)
                for example in examples
            ],
            split.weights,
        )
    return replayer.fit_decision()


def decide_held_out_pages(replayer: Replayer, splits: list[Split]) -> Iterator[tuple[Example, Any]]:
    for split in splits:
        samples = [example.sample for example in split.held_out]
        yield from zip(
            split.held_out, replayer.run_task("decide", samples, split.weights), strict=True
        )


def is_required_page(example: Example) -> bool:
    """Return whether the trees are boosted again if they misclassify `example`."""
    sample = example.sample
    return not sample.variant and (sample.dataset == CASES or sample.kind in READABLE_KINDS)


def fit_page_trees(
    examples: list[Example], rows: list[list[float]], case_priors: list[float]
) -> str:
    """The last `rows` are the cases as the engine will score them, with their `case_priors`."""
    kinds = [example.sample.kind for example in examples]
    labels = np.array([kind in LISTING_KINDS for kind in kinds], dtype=float)
    # Product and service pages are worth keeping, but less surely so.
    weights = np.array([1 if kind in READABLE_KINDS | LISTING_KINDS else 0.3 for kind in kinds])
    # The small model-written pages would otherwise outweigh the real ones.
    is_real = np.array([example.sample.dataset not in (CASES, OWN_PAGES) for example in examples])
    weights *= np.where(
        is_real, np.where(labels, REAL_LISTING_WEIGHT, 1), MODEL_WRITTEN_PAGE_WEIGHT
    )
    weights *= [0.5 if example.sample.variant else 1 for example in examples]
    weights *= [
        2
        if example.sample.dataset == CASES
        and example.sample.truth["id"].startswith(("refuse", "find"))
        else 1
        for example in examples
    ]
    factors = np.array(
        [HARD_PAGE_FACTOR if is_required_page(example) else 1 for example in examples]
    )
    ensemble = boost_trees(np.array(rows, dtype=float), labels, weights, PAGE_TREES, factors)
    weights /= weights.mean()
    cases = slice(len(rows) - len(case_priors), None)
    for _ in range(MAX_PAGE_CORRECTION_ROUNDS):
        margins = ensemble.logits[cases] + case_priors - NO_ARTICLE_LOGIT
        is_failed = np.where(labels[cases], margins, -margins) < MIN_CASE_MARGIN
        if not is_failed.any():
            break
        weights[cases] *= np.where(is_failed, 2 * HARD_PAGE_FACTOR, 1)
        ensemble.add_trees(weights, PAGE_CORRECTION_TREES)
    return ensemble.pack()


def get_doubt_of_complete_page(example: Example, blocks: list[Any]) -> float | None:
    """Return the page's greatest doubt, or None unless it is a real article that lost nothing."""
    sample = example.sample
    if (
        sample.variant
        or "text" not in sample.truth
        or sample.kind not in READABLE_KINDS - {"forum"}
    ):
        return None
    for text, label, rule_id, *_ in blocks:
        if (
            (label or 0) > 0.8
            and rule_id not in ("", "title")
            and len(text.split()) >= MIN_PARAGRAPH_WORDS
        ):
            return None
    return float(max((block[4] for block in blocks), default=0))


def fit_weights(replayer: Replayer, examples: list[Example]) -> Weights:
    splits = split_examples(examples)
    final = Split(examples, [], {})
    for split in [*splits, final]:
        split.weights |= fit_lexicons(split.training)
    rows = compute_held_out_rows(replayer, splits)
    for split in [*splits, final]:
        split.weights["segment_trees"] = fit_segment_trees(
            TrainingRows(split.training, rows), split is final
        )
    rows = compute_held_out_rows(replayer, splits)
    for split in splits:
        split.weights["context_trees"] = fit_context_trees(
            TrainingRows(split.training, rows)
        ).pack()
    decision = fit_decision(replayer, splits)
    for split in [*splits, final]:
        split.weights["decision"] = decision
    # The final trees must get the cases right as the engine will score them, not as held out.
    cases = [example.sample for example in examples if is_original_case(example)]
    names = [case.name for case in cases]
    rows |= dict(zip(names, replayer.compute_rows(cases, final.weights), strict=True))
    final.weights["context_trees"] = fit_corrected_context_trees(
        replayer, TrainingRows(examples, rows), final.weights
    )
    decided, page_rows, doubts = [], [], []
    for example, result in decide_held_out_pages(replayer, splits):
        decided.append(example)
        page_rows.append(result["features"])
        if (doubt := get_doubt_of_complete_page(example, result["blocks"])) is not None:
            doubts.append(doubt)
    decided += [example for example in examples if is_original_case(example)]
    case_results = list(replayer.run_task("decide", cases, final.weights))
    page_rows += [result["features"] for result in case_results]
    case_priors = [result["prior"] for result in case_results]
    return final.weights | {
        "page_trees": fit_page_trees(decided, page_rows, case_priors),
        "no_article_logit": NO_ARTICLE_LOGIT,
        "min_doubt": round(float(np.quantile(doubts, 1 - MAX_FALSE_DOUBT_RATE)), 3),
    }
