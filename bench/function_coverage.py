"""List the engine's functions that few pages call, for the transpiler to leave uncompiled."""

import argparse
import gzip
import json
import re
from collections import Counter
from pathlib import Path

from engines import ENGINES, Engine, open_tab
from tools.bundle import ROOT, SOURCE_DIRECTORY, link_module, transpile_entries

OUTPUT_PATH = ROOT / "tools" / "rare_functions.txt"
# Parsing a function twice costs about half as much again as compiling it at once.
MAX_PAGE_SHARE = 0.4
PAGES_PER_CORPUS = 60
DEFINITION = re.compile(
    r"^(?:export var (?P<name>\w+)|(?P<owner>\w+)\.prototype\.(?P<method>\w+)) = \(?function.*\{$",
    re.MULTILINE,
)


def build_instrumented_engine() -> tuple[str, list[str]]:
    """Return a script whose functions each add their name to `CALLED`, and all those names."""
    names = []
    with transpile_entries([SOURCE_DIRECTORY / "content.py"]) as directory:
        for path in directory.glob("*.js"):

            def record_call(found: re.Match[str], module: str = path.stem) -> str:
                name = found["name"] or f"{found['owner']}.{found['method']}"
                names.append(
                    f"{module}.{name}"
                    + (".__init__" if name[0].isupper() and not found["owner"] else "")
                )
                return f"{found[0]} CALLED.add({names[-1]!r});"

            path.write_text(DEFINITION.sub(record_call, path.read_text()))
        link_module(directory / "content.js", directory / "engine.out", minify=False)
        return (directory / "engine.out").read_text(), names


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", type=Path, nargs="+", help="a directory with truth.json.gz")
    script, names = build_instrumented_engine()
    call = f"{script}; CleanWebClipper.clip(document); return {{markdown: [...CALLED].join(' ')}}"
    ENGINES["coverage"] = Engine((), f"(CALLED => {{ {call} }})(new Set)")
    page_counts: Counter[str] = Counter()
    total = 0
    with open_tab() as tab:
        for corpus in parser.parse_args().corpus:
            labels = json.loads(gzip.decompress((corpus / "truth.json.gz").read_bytes()))
            for label in labels[:: max(1, len(labels) // PAGES_PER_CORPUS)]:
                html = gzip.decompress((corpus / f"{label['id']}.html.gz").read_bytes()).decode()
                tab.load_page(html, label["url"])
                page_counts.update(tab.clip("coverage").markdown.split())
                total += 1
    rare_names = sorted(name for name in names if page_counts[name] < MAX_PAGE_SHARE * total)
    OUTPUT_PATH.write_text("".join(f"{name}\n" for name in rare_names))
    print(f"{len(rare_names)} of {len(names)} functions are rare on {total} pages.")


if __name__ == "__main__":
    main()
