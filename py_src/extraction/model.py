"""The learned parts: three lexicons, three sets of gradient-boosted trees and the rule weights."""

from typing import TypedDict

from browser.lang import Float32Array, Math, Uint8Array
from extraction.model_layout import (
    FIRST_LEAF_CODE,
    LEAF_SCALE,
    THRESHOLD_COUNT,
    ZERO_LEAF_CODE,
    compute_threshold,
)
from interop.lang import create_word_table

EARLY_EXIT_INTERVAL = 5  # Trees between two checks of the sum.
THRESHOLDS = Float32Array([compute_threshold(code) for code in range(THRESHOLD_COUNT)])


class Weights(TypedDict):
    class_tokens: list[tuple[int, str]]  # Words of classes and ids, grouped by weight.
    words: list[tuple[int, str]]  # Words that begin a block.
    notice_words: list[tuple[int, str]]  # Words anywhere in a short block.
    segment_trees: str
    context_trees: str
    page_trees: str
    decision: list[float]  # Indexed as in extraction/rules.py.
    no_article_logit: float
    min_doubt: float


class Model:
    def __init__(self, weights: Weights) -> None:
        self.class_tokens = create_word_table(weights["class_tokens"])
        self.words = create_word_table(weights["words"])
        self.notice_words = create_word_table(weights["notice_words"])
        self.segment_trees = Uint8Array.fromBase64(weights["segment_trees"])
        self.context_trees = Uint8Array.fromBase64(weights["context_trees"])
        self.page_trees = Uint8Array.fromBase64(weights["page_trees"])
        self.decision_weights = weights["decision"]
        self.no_article_logit = weights["no_article_logit"]
        self.min_doubt = weights["min_doubt"]


def predict_logit(
    trees: Uint8Array, features: Float32Array, offset: int, exit_logit: float
) -> float:
    """Sum the trees for the row at `offset`, stopping early once the sum passes ±`exit_logit`.

    Each tree is its length, then its nodes in pre-order. A split is three bytes: a feature, an
    index in THRESHOLDS and the distance to its right child. A leaf is one byte.
    """
    total = 0
    limit = exit_logit * LEAF_SCALE
    start = 0
    countdown = EARLY_EXIT_INTERVAL
    end = len(trees)
    while start < end:
        index = start + 1
        code = trees[index]
        while code < FIRST_LEAF_CODE:
            is_left = features[offset + code] < THRESHOLDS[trees[index + 1]]
            index += 3 if is_left else trees[index + 2]
            code = trees[index]
        total += code - ZERO_LEAF_CODE
        start += trees[start]
        countdown -= 1
        if countdown == 0:
            if total > limit or total < -limit:
                break
            countdown = EARLY_EXIT_INTERVAL
    return total / LEAF_SCALE


def to_probability(logit: float) -> float:
    return 1 / (1 + Math.exp(-logit))
