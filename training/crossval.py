"""Scores the real engine on every page, with weights that never saw the page's site."""

import shutil
from collections import defaultdict
from concurrent.futures import ProcessPoolExecutor
from itertools import chain, repeat
from pathlib import Path

import engines
from cases import find_failures
from score import Metrics, Truth, measure_page, print_table, summarize_metrics
from tools.bundle import ROOT, SOURCE_DIRECTORY, bundle_entry
from training.corpus import CASES, FOLD_COUNT, OWN_PAGES, Sample
from training.examples import Example
from training.fit import fit_weights
from training.labels import EXTRACTION_AREAS
from training.replayer import Replayer, Weights
from training.snapshots import WORK_DIRECTORY, WORKER_COUNT
from training.weights_file import WEIGHTS_MODULE, write_weights

type PageMetrics = list[tuple[str, float]]
type MetricsByEngine = dict[str, PageMetrics]

PEER = "readability"


def build_engine(weights: Weights, fold: int) -> Path:
    source = WORK_DIRECTORY / f"fold-{fold}"
    shutil.rmtree(source, ignore_errors=True)
    shutil.copytree(SOURCE_DIRECTORY, source)
    write_weights(weights, source / WEIGHTS_MODULE)
    bundle_entry(source / "content.py", source / "engine.js", source=source)
    shutil.copyfile(ROOT / "build" / "mathml.js", source / "mathml.js")
    return source / "engine.js"


def score_case(tab: engines.Tab, truth: Truth) -> PageMetrics:
    area = "extraction" if truth["id"].split("/")[0] in EXTRACTION_AREAS else "conversion"
    return [
        (f"{area} cases passed", float(not any(find_failures(truth["case"], tab.clip("ours")))))
    ]


def score_doubt(tab: engines.Tab, metrics: PageMetrics) -> PageMetrics:
    has_lost = dict(metrics).get("pages with a lost paragraph")
    if has_lost is None:
        return []
    name = "doubt, with a lost paragraph" if has_lost else "doubt, with none"
    return [(name, float(tab.clip("ours").doubt_count > 0))]


def score_fold(
    script: Path, samples: list[Sample], notes_directory: Path | None
) -> list[MetricsByEngine]:
    engines.BUNDLE_PATH, engines.MATH_BUNDLE_PATH = script, script.with_name("mathml.js")
    engines.load_source.cache_clear()
    results = []
    with engines.open_tab() as tab:
        for sample in samples:
            html = sample.read_html()
            tab.load_page(html, sample.truth["url"])
            if sample.dataset == CASES:
                results.append({"ours": score_case(tab, sample.truth)})
                continue
            directory = notes_directory and notes_directory / sample.dataset
            metrics = {
                engine: measure_page(tab, engine, sample.truth, html, directory)
                for engine in ("ours", PEER)
            }
            metrics["ours"] += score_doubt(tab, metrics["ours"])
            results.append(metrics)
    return results


def print_results(samples: list[Sample], results: list[MetricsByEngine]) -> None:
    tables: dict[str, dict[str, Metrics]] = defaultdict(
        lambda: defaultdict(lambda: defaultdict(list))
    )
    for sample, metrics_by_engine in zip(samples, results, strict=True):
        for engine, metrics in metrics_by_engine.items():
            for name, value in metrics:
                if not name.startswith("ms"):  # Browsers ran side by side.
                    title = "all sets" if name.startswith("doubt") else sample.dataset
                    tables[title][engine][name].append(value)
    for title, table in sorted(tables.items()):
        print_table(title, {engine: summarize_metrics(table[engine]) for engine in table})


def cross_validate(
    replayer: Replayer, examples: list[Example], notes_directory: Path | None
) -> None:
    scripts, held_out = [], []
    for fold in range(FOLD_COUNT):
        training = [example for example in examples if example.sample.fold != fold]
        scripts.append(build_engine(fit_weights(replayer, training), fold))
        samples = [example.sample for example in examples if example.sample.fold == fold]
        held_out.append(
            [sample for sample in samples if not sample.variant and sample.dataset != OWN_PAGES]
        )
    with ProcessPoolExecutor(WORKER_COUNT) as pool:
        results = list(pool.map(score_fold, scripts, held_out, repeat(notes_directory)))
    print_results(list(chain(*held_out)), list(chain(*results)))
