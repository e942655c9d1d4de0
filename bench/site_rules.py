"""Check that the selectors which Review remembers work on a site template's other pages.

A part is a block or a box without labelled article text. On each page, every outermost part and a
sample of the inner ones is toggled both ways, and its selector is run on the template's other
pages. Another page has the same part if exactly one part on each page has that text or, failing
that, the same tag path, class and id. A part that gets no selector counts as a miss.
"""

import argparse
import gzip
import json
from collections import Counter, defaultdict
from dataclasses import dataclass, field
from itertools import permutations
from pathlib import Path
from typing import Any

from engines import ENGINES, Engine, Tab, load_source, open_tab
from tools.bundle import ROOT, bundle_entry

PROBE_ENTRY = Path(__file__).with_name("compiled") / "rule_probe.py"
PROBE_PATH = ROOT / "build" / "rule_probe.js"
MAX_INNER_PARTS = 12
MIN_MATCH_RATE = 0.9
CHOICES = ("include", "exclude")

type Record = dict[str, Any]


@dataclass
class Counts:
    """Of pairs of a toggled part and another page that has it."""

    pairs: Counter[str] = field(default_factory=Counter)
    matches: Counter[str] = field(default_factory=Counter)

    def format_rate(self, group: str) -> str:
        total = self.pairs[group]
        return f"{self.matches[group] / total:.1%} of {total:,}" if total else ""


def call_probe(tab: Tab, corpus: Path, truth: Record, function: str, argument: object) -> Any:
    html = gzip.decompress((corpus / f"{truth['id']}.html.gz").read_bytes()).decode()
    tab.load_page(html, truth["url"])
    labels = {key: truth[key] for key in ("text", "content_selector")}
    call = f"RuleProbe.{function}({json.dumps(labels)}, {json.dumps(argument)})"
    scripts = f"{load_source('ours')};{PROBE_PATH.read_text()}"
    ENGINES["probe"] = Engine(
        (), f"(() => {{ {scripts}; return {{markdown: JSON.stringify({call})}} }})()"
    )
    result = tab.clip("probe", timeout_s=120)
    if result.status != "ok":
        raise SystemExit(f"{function} failed on {truth['id']}: {result.status}")
    return json.loads(result.markdown)


def find_same_part(part: Record, own_parts: list[Record], other_parts: list[Record]) -> int | None:
    for key in ("text", "markup"):
        indexes = [index for index, other in enumerate(other_parts) if other[key] == part[key]]
        if part[key] and len(indexes) == 1 == sum(own[key] == part[key] for own in own_parts):
            return indexes[0]
    return None


def check_template(
    tab: Tab, corpus: Path, truths: list[Record], is_verbose: bool
) -> tuple[Counts, set[str], set[str]]:
    """Return the counts, all exclude selectors, and those that hit article text on some page."""
    pages = [call_probe(tab, corpus, truth, "describeParts", MAX_INNER_PARTS) for truth in truths]
    selectors = sorted({part[c] for parts in pages for part in parts for c in CHOICES} - {None})
    effects = [
        dict(
            zip(selectors, call_probe(tab, corpus, truth, "applySelectors", selectors), strict=True)
        )
        for truth in truths
    ]
    counts, problems = Counts(), Counter[str]()
    for source, target in permutations(range(len(pages)), 2):
        for part in (part for part in pages[source] if part["is_tried"]):
            index = find_same_part(part, pages[source], pages[target])
            for choice in CHOICES if index is not None else ():
                group = choice if part["is_outermost"] else "inner"
                is_match = bool(part[choice]) and index in effects[target][part[choice]]["parts"]
                counts.pairs[group] += 1
                counts.matches[group] += is_match
                if not is_match:
                    name = part[choice] or f"no selector for {part['markup'][-40:]}"
                    problems[f"miss, {group}: {name} ({part['text'][:20]})"] += 1
    exclusions = {p["exclude"]: p["text"] for parts in pages for p in parts if p["exclude"]}
    harmful = set()
    for selector, text in exclusions.items():
        for truth, effect in zip(truths, effects, strict=True):
            if damaged := effect[selector]["damaged"]:
                harmful.add(selector)
                problems[
                    f"article text: {selector} ({text[:40]}) on {truth['id']}: {damaged[0]!r}"
                ] += 100
    for problem, count in problems.most_common(12 if is_verbose else 0):
        print(f"    {count:4} {problem}")
    return counts, set(exclusions), harmful


def main() -> int:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("corpus", type=Path, help="its records need template and content_selector")
    parser.add_argument("--template", action="append", help="check only this template")
    parser.add_argument("--verbose", action="store_true", help="list the most frequent failures")
    args = parser.parse_args()
    bundle_entry(PROBE_ENTRY, PROBE_PATH)
    templates = defaultdict(list)
    for truth in json.loads(gzip.decompress((args.corpus / "truth.json.gz").read_bytes())):
        if truth["kind"] != "listing" and truth["template"] in (
            args.template or [truth["template"]]
        ):
            templates[truth["template"]].append(truth)
    print("| Template | Include | Exclude | Inner parts | Exclusions that hit article text |")
    print("|---|---:|---:|---:|---:|")
    total, exclusion_count, harmful_count, verdicts = Counts(), 0, 0, []
    groups = (*CHOICES, "inner")
    with open_tab() as tab:
        for name, truths in sorted(templates.items()):
            counts, exclusions, harmful = check_template(tab, args.corpus, truths, args.verbose)
            rates = " | ".join(map(counts.format_rate, groups))
            print(f"| {name} | {rates} | {len(harmful)} of {len(exclusions)} |", flush=True)
            total.pairs += counts.pairs
            total.matches += counts.matches
            exclusion_count += len(exclusions)
            harmful_count += len(harmful)
            if counts.pairs["include"]:
                verdicts.append(
                    not harmful
                    and all(counts.matches[c] >= MIN_MATCH_RATE * counts.pairs[c] for c in CHOICES)
                )
    rates = " | ".join(map(total.format_rate, groups))
    print(f"| All | {rates} | {harmful_count} of {exclusion_count} |")
    print(
        f"\n{sum(verdicts)} of the {len(verdicts)} templates with a recurring part match"
        f" {MIN_MATCH_RATE:.0%} of their outermost parts both ways and exclude no article text."
    )
    return int(not all(verdicts))


if __name__ == "__main__":
    raise SystemExit(main())
