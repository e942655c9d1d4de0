"""Check that the engine accounts for all visible text, and that what it keeps reaches the note.

Accounting    every painted text node is kept, moved to the metadata, or excluded with a rule id
Conservation  the letters, digits and images of kept blocks are in the rendered Markdown, in order
"""

import argparse
import gzip
import json
import re
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import Any
from urllib.parse import unquote

from engines import ENGINES, MATH_BUNDLE_PATH, Engine, open_tab
from rendered import normalize_letters, render_markdown
from tools.bundle import ROOT, bundle_entry

type Report = dict[str, Any]

AUDIT_ENTRY = Path(__file__).parent / "compiled" / "audit.py"
UNPRINTABLE = re.compile("[\0-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")


def find_violations(report: Report) -> Iterator[str]:
    yield from (f"unaccounted text: {text[:80]!r}" for text in report.get("unaccounted", []))
    note = render_markdown("\n" + UNPRINTABLE.sub(" ", report.get("content", "")))
    for generated in note.cssselect("a.footnote-backref"):
        generated.drop_tree()
    letters = normalize_letters(note.text_content()).casefold()  # `lower` keeps a final sigma.
    for sequence in report.get("sequences", []):
        offset = 0
        for text in sequence:
            offset = letters.find(expected := normalize_letters(text).casefold(), offset)
            if offset < 0:
                yield f"kept text is missing or out of order: {text.strip()[:80]!r}"
                break
            offset += len(expected)
    shown_urls = Counter(unquote(url) for url in note.xpath("//img/@src"))
    for url in Counter(map(unquote, report.get("images", []))) - shown_urls:
        yield f"a kept image is missing: {url[:120]}"


def main() -> int:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("corpus", type=Path, help="a directory with one or more truth.json.gz")
    parser.add_argument("--mode", action="append", choices=["article", "page"])
    parser.add_argument("--every", type=int, default=1, help="only every Nth page")
    args = parser.parse_args()
    script_path = ROOT / "build" / "audit.js"
    bundle_entry(AUDIT_ENTRY, script_path)
    script = script_path.read_text() + MATH_BUNDLE_PATH.read_text()
    modes = json.dumps(args.mode or ["article"])
    reports = f"{modes}.map(mode => CleanWebClipper.audit(document, {{mode}}))"
    ENGINES["audit"] = Engine(
        (), f"(() => {{ {script}; return {{markdown: `[${{{reports}}}]`}} }})()"
    )
    page_count = failure_count = 0
    with open_tab() as tab:
        for path in sorted(args.corpus.glob("**/truth.json.gz")):
            for truth in json.loads(gzip.decompress(path.read_bytes()))[:: args.every]:
                page_path = path.with_name(f"{truth['id']}.html.gz")
                tab.load_page(gzip.decompress(page_path.read_bytes()).decode(), truth["url"])
                result = tab.clip("audit")
                violations = [result.status] * (result.status != "ok")
                for report in json.loads(result.markdown or "[]"):
                    violations += find_violations(report)
                page_count += 1
                failure_count += bool(violations)
                if violations:
                    print(
                        f"FAIL {path.parent.name}/{truth['id']}: {'; '.join(violations[:3])}",
                        flush=True,
                    )
    print(
        f"Accounting and conservation hold on {page_count - failure_count} of {page_count} pages."
    )
    return int(failure_count > 0)


if __name__ == "__main__":
    raise SystemExit(main())
