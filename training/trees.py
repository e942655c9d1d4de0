"""Boosts trees with LightGBM, and packs them as py_src/extraction/model.py reads them."""

import base64
import math
from typing import Any

import lightgbm
import numpy as np

from extraction.model_layout import (
    LEAF_SCALE,
    THRESHOLD_COUNT,
    ZERO_LEAF_CODE,
    compute_threshold,
)

MAX_LEAF_VALUE = 63 / LEAF_SCALE
THRESHOLDS = np.array([compute_threshold(code) for code in range(THRESHOLD_COUNT)], np.float32)
REWEIGHTING_ROUNDS = 2
MAX_EASY_ERROR = 0.2
SETTINGS = {
    "objective": "cross_entropy",
    "boost_from_average": False,
    "verbose": -1,
    "deterministic": True,
    "force_row_wise": True,
    "num_threads": 1,
    "seed": 1,
}


def pack_node(node: dict[str, Any]) -> list[int]:
    if "leaf_value" in node:
        return [ZERO_LEAF_CODE + round(node["leaf_value"] * LEAF_SCALE)]
    left, right = pack_node(node["left_child"]), pack_node(node["right_child"])
    return [node["split_feature"], math.floor(node["threshold"]), len(left) + 3, *left, *right]


class Ensemble:
    """Trees that are added in stages. Each stage starts from the logits of the earlier ones."""

    def __init__(
        self, rows: np.ndarray, labels: np.ndarray, initial_logits: np.ndarray | None = None
    ) -> None:
        codes = np.searchsorted(THRESHOLDS, rows.astype(np.float32), side="right")
        self.codes = codes.astype(np.float32)
        self.labels = labels
        self.logits = np.zeros(len(labels)) if initial_logits is None else initial_logits
        self.trees: list[list[int]] = []

    def add_trees(self, weights: np.ndarray, settings: dict[str, Any]) -> None:
        data = lightgbm.Dataset(self.codes, self.labels, weight=weights, init_score=self.logits)
        max_step = MAX_LEAF_VALUE / settings["learning_rate"]
        booster = lightgbm.train(SETTINGS | settings | {"max_delta_step": max_step}, data)
        self.logits = self.logits + booster.predict(self.codes, raw_score=True)
        self.trees += [
            pack_node(tree["tree_structure"]) for tree in booster.dump_model()["tree_info"]
        ]

    def compute_errors(self) -> np.ndarray:
        return np.asarray(np.abs(1 / (1 + np.exp(-self.logits)) - self.labels))

    def pack(self) -> str:
        codes = bytes(code for tree in self.trees for code in (len(tree) + 1, *tree))
        return base64.b64encode(codes).decode()


def boost_trees(
    rows: np.ndarray,
    labels: np.ndarray,
    weights: np.ndarray,
    settings: dict[str, Any],
    hard_factors: np.ndarray | None = None,
) -> Ensemble:
    """With `hard_factors`, multiply the weights of misclassified rows by them and boost again."""
    ensemble = Ensemble(rows, labels)
    ensemble.add_trees(weights / weights.mean(), settings)
    for _ in range(0 if hard_factors is None else REWEIGHTING_ROUNDS):
        is_hard = ensemble.compute_errors() > MAX_EASY_ERROR
        weights = np.where(is_hard, weights * hard_factors, weights)
        ensemble = Ensemble(rows, labels)
        ensemble.add_trees(weights / weights.mean(), settings)
    return ensemble
