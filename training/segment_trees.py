"""Fits the two sets of trees that score segments."""

from collections.abc import Callable
from typing import Any

import numpy as np

from extraction.model_layout import SEGMENT_FEATURE_COUNT
from training.examples import Example, is_original_case
from training.replayer import PageRows, Replayer, Weights
from training.trees import Ensemble, boost_trees

MIN_ROW_WEIGHT = 0.004  # Lighter rows are sampled, in proportion to their weight.
SEGMENT_TREES = {
    "num_iterations": 110,
    "num_leaves": 48,
    "learning_rate": 0.15,
    "max_bin": 63,
    "min_data_in_leaf": 100,
    "lambda_l2": 30,
    "feature_fraction_bynode": 0.2,
}
CONTEXT_TREES = SEGMENT_TREES | {"num_iterations": 45, "num_leaves": 34}
# Small leaves, so that a correction reaches few other rows.
CORRECTION_TREES = SEGMENT_TREES | {
    "num_iterations": 2,
    "num_leaves": 24,
    "learning_rate": 0.4,
    "min_data_in_leaf": 15,
    "feature_fraction_bynode": 0.6,
}
HARD_CHECK_FACTORS = (3, 2)  # For a misclassified row that a case requires, or forbids.
FAILED_CHECK_FACTOR = 2.5
MAX_CORRECTION_ROUNDS = 10
MIN_CORRECTED_ERROR = 0.02  # A row that the trees get this right fails for another reason.


class TrainingRows:
    """The sampled rows of `examples`."""

    def __init__(self, examples: list[Example], rows: dict[str, PageRows]) -> None:
        self.examples = [example for example in examples if example.weight]
        self.pages = [rows[example.sample.name] for example in self.examples]
        self.is_sampled: Any = slice(None)
        weights = self.gather_column(lambda example: example.segments.weights)
        self.is_sampled = np.random.default_rng(1).random(len(weights)) * MIN_ROW_WEIGHT < weights
        self.features = np.concatenate([page.features for page in self.pages])[self.is_sampled]
        self.labels = self.gather_column(lambda example: example.segments.labels)
        weights = np.maximum(weights[self.is_sampled], MIN_ROW_WEIGHT)
        self.weights = weights / weights.mean()

    def gather_column(self, get_values: Callable[[Example], np.ndarray]) -> np.ndarray:
        """`get_values` returns a value for each segment of an example."""
        columns = [
            get_values(example)[page.segment_indexes]
            for example, page in zip(self.examples, self.pages, strict=True)
        ]
        return np.asarray(np.concatenate(columns)[self.is_sampled])


def fit_segment_trees(rows: TrainingRows, is_final: bool) -> str:
    is_check = rows.gather_column(
        lambda example: example.segments.is_check & is_original_case(example)
    )
    factors = np.where(is_check, np.where(rows.labels > 0.5, *HARD_CHECK_FACTORS), 1)
    features = rows.features[:, :SEGMENT_FEATURE_COUNT]
    return boost_trees(
        features, rows.labels, rows.weights, SEGMENT_TREES, factors if is_final else None
    ).pack()


def fit_context_trees(rows: TrainingRows) -> Ensemble:
    ensemble = Ensemble(rows.features, rows.labels, rows.features[:, SEGMENT_FEATURE_COUNT] / 100)
    ensemble.add_trees(rows.weights, CONTEXT_TREES)
    return ensemble


def find_failed_checks(replayer: Replayer, rows: TrainingRows, weights: Weights) -> np.ndarray:
    """Return which of `rows` a case requires or forbids, and the engine decides otherwise."""
    cases = [example.sample for example in rows.examples if is_original_case(example)]
    names = [case.name for case in cases]
    results = dict(zip(names, replayer.run_task("decide", cases, weights), strict=True))

    def find_failures(example: Example) -> np.ndarray:
        segments = example.segments
        if (result := results.get(example.sample.name)) is None:
            return np.zeros_like(segments.is_check)
        is_wrong = np.where(segments.labels > 0.5, result["isExcluded"], result["isKept"])
        return segments.is_check & is_wrong.astype(bool)

    return rows.gather_column(find_failures)


def fit_corrected_context_trees(replayer: Replayer, rows: TrainingRows, weights: Weights) -> str:
    """Append trees, with more weight on the failed checks each time, until the cases pass."""
    ensemble = fit_context_trees(rows)
    row_weights = rows.weights
    for _ in range(MAX_CORRECTION_ROUNDS):
        is_failed = find_failed_checks(replayer, rows, weights | {"context_trees": ensemble.pack()})
        is_failed &= ensemble.compute_errors() > MIN_CORRECTED_ERROR
        if not is_failed.any():
            break
        row_weights = np.where(is_failed, FAILED_CHECK_FACTOR * row_weights, row_weights)
        ensemble.add_trees(row_weights, CORRECTION_TREES)
    return ensemble.pack()
