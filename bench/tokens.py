"""Measure text/tokens.py against the o200k_base tokenizer, on notes of real pages.

Sites are split in two by a hash. --fit uses one half, and the table reports only the other.
"""

import argparse
import gzip
import json
import re
import subprocess
import sys
import zlib
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path
from statistics import median, quantiles
from typing import Any
from urllib.parse import urlsplit

sys.path.append(str(Path(__file__).parent.parent))

from clean_web_clipper import clip_html
from py_src.text.tokens import count_token_features, estimate_tokens

TOKENIZER_DIRECTORY = Path.home() / ".cache" / "clean-web-clipper-tokenizer"
TOKENIZER_PACKAGE = "gpt-tokenizer@4.1.2"
COUNT_TOKENS = """
const {countTokens} = require("gpt-tokenizer/encoding/o200k_base");
const texts = JSON.parse(require("fs").readFileSync(0, "utf8"));
console.log(JSON.stringify(texts.map(text => countTokens(text, {disallowedSpecial: new Set()}))));
"""
CODE_BLOCK = re.compile(r"^ *(`{3,}).*?^ *\1", re.MULTILINE | re.DOTALL)
LINK_TARGET = re.compile(r"\]\([^)\s]*\)")
TOLERANCE = 0.15
MIN_WEIGHT = 0.02  # So that more text never gives fewer tokens.

type Note = dict[str, Any]


def clip_corpus_page(corpus: Path, truth: dict[str, Any]) -> Note:
    html = gzip.decompress((corpus / f"{truth['id']}.html.gz").read_bytes())
    result = clip_html(html, truth["url"], force=True, timeout=60)
    site = truth.get("template") or urlsplit(truth["url"]).hostname
    return {"site": site, "markdown": result.markdown}


def create_notes(corpora: list[Path]) -> list[Note]:
    notes: list[Note] = []
    with ThreadPoolExecutor() as pool:
        for corpus in corpora:
            truths = json.loads(gzip.decompress((corpus / "truth.json.gz").read_bytes()))
            notes += pool.map(partial(clip_corpus_page, corpus), truths)
    notes = [note for note in notes if note["markdown"]]
    if not TOKENIZER_DIRECTORY.exists():
        install = ["npm", "install", "--silent", "--prefix", TOKENIZER_DIRECTORY, TOKENIZER_PACKAGE]
        subprocess.run(install, check=True)
    texts = json.dumps([note["markdown"] for note in notes]).encode()
    counts = subprocess.check_output(
        ["node", "-e", COUNT_TOKENS], input=texts, cwd=TOKENIZER_DIRECTORY
    )
    return [note | {"tokens": count} for note, count in zip(notes, json.loads(counts), strict=True)]


def classify_note(markdown: str) -> str:
    def get_ratio(pattern: str | re.Pattern[str]) -> float:
        return sum(len(match[0]) for match in re.finditer(pattern, markdown)) / len(markdown)

    if get_ratio(CODE_BLOCK) >= 0.3:
        return "code"
    if get_ratio(LINK_TARGET) >= 0.3:
        return "link-heavy"
    if get_ratio(r"[а-яё]+") >= 0.3 and get_ratio(r"[ыэ]") >= 0.003:
        return "Russian prose"
    return "English prose" if get_ratio(r" (the|and|of|to) ") >= 0.03 else "other"


def fit_weights(notes: list[Note]) -> list[float]:
    """Minimize the relative error, with the same total weight for each category."""
    import numpy  # Both are in requirements/train.txt.
    from scipy.optimize import lsq_linear

    categories = [classify_note(note["markdown"]) for note in notes]
    scales = numpy.array([categories.count(category) ** -0.5 for category in categories])
    features = numpy.array([count_token_features(note["markdown"]) for note in notes])
    rows = features * (scales / [note["tokens"] for note in notes])[:, None]
    weights = lsq_linear(rows, scales, bounds=(MIN_WEIGHT, numpy.inf)).x
    return [round(float(weight), 2) for weight in weights]


def print_errors(notes: list[Note]) -> None:
    by_category = defaultdict(list)
    for note in notes:
        by_category[classify_note(note["markdown"])].append(note)
    print("| Category | Notes | Within 15% | Median error | p90 error | Length / 4 passes |")
    print("|---|--:|--:|--:|--:|--:|")
    for category, group in sorted(by_category.items()):
        errors = [abs(estimate_tokens(note["markdown"]) / note["tokens"] - 1) for note in group]
        baseline = [abs(len(note["markdown"]) / 4 / note["tokens"] - 1) for note in group]
        passed, baseline_passed = (
            sum(error <= TOLERANCE for error in values) / len(group)
            for values in (errors, baseline)
        )
        print(
            f"| {category} | {len(group)} | {passed:.1%} | {median(errors):.1%} "
            f"| {quantiles(errors, n=10)[-1]:.1%} | {baseline_passed:.1%} |"
        )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", type=Path, nargs="+", help="NAME.html.gz and truth.json.gz")
    parser.add_argument("--cache", type=Path, help="keep the notes in this file between runs")
    parser.add_argument("--fit", action="store_true", help="print new WEIGHTS")
    arguments = parser.parse_args()
    if arguments.cache and arguments.cache.exists():
        notes = json.loads(arguments.cache.read_text())
    else:
        notes = create_notes(arguments.corpus)
        if arguments.cache:
            arguments.cache.write_text(json.dumps(notes))
    notes = [note for note in notes if zlib.crc32(note["site"].encode()) % 2 == arguments.fit]
    if arguments.fit:
        print("WEIGHTS =", fit_weights(notes))
    else:
        print_errors(notes)


if __name__ == "__main__":
    main()
