"""Runs the compiled engine in Node on stored snapshots, so training has no copy of its code."""

import json
import subprocess
from collections.abc import Iterator
from itertools import batched
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from tools.bundle import bundle_entry
from training.corpus import Sample
from training.snapshots import COMPILED_DIRECTORY, WORK_DIRECTORY

type Weights = dict[str, Any]

BATCH_SIZE = 200
EMPTY_WEIGHTS: Weights = {
    "class_tokens": [],
    "words": [],
    "notice_words": [],
    "segment_trees": "",
    "context_trees": "",
    "page_trees": "",
    "decision": [],
    "no_article_logit": 0,
    "min_doubt": 0,
}


class PageRows(NamedTuple):
    features: np.ndarray
    segment_indexes: list[int]


class Replayer:
    def __init__(self) -> None:
        self.page_directory = WORK_DIRECTORY / "labelled"
        self.page_directory.mkdir(parents=True, exist_ok=True)
        bundle_entry(COMPILED_DIRECTORY / "replay.py", WORK_DIRECTORY / "replay.js", minify=False)
        self.process = subprocess.Popen(
            [
                "node",
                "--max-old-space-size=8000",
                "--stack-size=4000",
                WORK_DIRECTORY / "replay.js",
            ],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            text=True,
        )

    def get_path(self, sample: Sample) -> Path:
        return self.page_directory / f"{sample.name}.json"

    def send_request(self, **request: Any) -> Any:
        assert self.process.stdin and self.process.stdout
        print(json.dumps(request), file=self.process.stdin, flush=True)
        return json.loads(self.process.stdout.readline())

    def run_task(
        self, task: str, samples: list[Sample], weights: Weights, **options: Any
    ) -> Iterator[Any]:
        """Yield the result of `task` for each of `samples`."""
        for batch in batched(samples, BATCH_SIZE, strict=False):
            paths = [str(self.get_path(sample)) for sample in batch]
            yield from self.send_request(
                task=task, paths=paths, weights=EMPTY_WEIGHTS | weights, **options
            )

    def compute_rows(self, samples: list[Sample], weights: Weights) -> list[PageRows]:
        """Without segment trees in `weights`, every segment has a row."""
        output = WORK_DIRECTORY / "rows.bin"
        output.write_bytes(b"")
        indexes = list(self.run_task("rows", samples, weights, output=str(output)))
        ends = np.cumsum([len(page_indexes) for page_indexes in indexes])
        rows = np.fromfile(output, dtype=np.float32).reshape(ends[-1], -1)
        return list(map(PageRows, np.split(rows, ends[:-1]), indexes, strict=True))

    def collect_pages(
        self, samples: list[Sample], page_weights: list[float], weights: Weights
    ) -> None:
        """Score `samples`, and keep the scores in Node for `fit_decision`."""
        paths = [str(self.get_path(sample)) for sample in samples]
        self.send_request(
            task="collect", paths=paths, weights=EMPTY_WEIGHTS | weights, pageWeights=page_weights
        )

    def fit_decision(self) -> list[float]:
        return list(self.send_request(task="fit"))

    def close(self) -> None:
        self.process.communicate()
