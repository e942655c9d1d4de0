"""Run the acceptance cases: small pages, each with what its reader must get."""

import argparse
import tomllib
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from engines import ENGINES, Clip, open_tab
from rendered import collapse_whitespace, render_markdown

type Case = dict[str, Any]

CASES_DIRECTORY = Path(__file__).parent.parent / "tests" / "cases"
DEFAULT_URL = "https://example.com/blog/post"
ARTICLE = """<!doctype html><html lang="en"><head><title>Field notes from the estuary</title></head>
<body><header><nav><a href="/">Home</a> <a href="/blog">Blog</a> <a href="/about">About</a></nav>
</header><main><article><h1>Field notes from the estuary</h1>
<p>We reached the mudflats shortly after dawn, when the tide had gone out far enough to walk the
whole length of the old sea wall, and the first waders were already feeding along the channel.</p>
<p>The survey takes three mornings in all. Each one follows the same route, at the same pace, so
that the counts from one season can be laid beside those of the next without any correction.</p>
{body}
<p>By noon the water had come back over the lower path, so we packed the instruments, wrote up the
results while they were still fresh, and walked inland along the drainage ditch to the station.</p>
<p>The next visit falls in early spring, when the winter flocks have thinned and the marsh is quiet
enough to hear the smaller birds that stay hidden in the reeds for the rest of the year.</p>
</article></main><footer><a href="/privacy">Privacy</a> <a href="/terms">Terms</a></footer>
</body></html>"""


def load_cases(directory: Path = CASES_DIRECTORY) -> Iterator[tuple[str, Case]]:
    """Yield each case with its name, such as "code/highlighters/prism-line-numbers"."""
    for path in sorted(directory.rglob("*.toml")):
        topic = path.relative_to(directory).with_suffix("").as_posix()
        for case in tomllib.loads(path.read_text(encoding="utf-8"))["case"]:
            yield f"{topic}/{case['name']}", case


def get_page_html(case: Case) -> str:
    return case.get("page") or ARTICLE.replace("{body}", case["body"])


def find_failures(case: Case, clip: Clip) -> Iterator[str]:
    if clip.status != case.get("status", "ok"):
        yield f"status is {clip.status}"
        return
    note = render_markdown(clip.markdown)
    seen = collapse_whitespace(note.text_content())
    yield from (f"lacks {t!r}" for t in case.get("has", []) if collapse_whitespace(t) not in seen)
    yield from (f"has {t!r}" for t in case.get("lacks", []) if collapse_whitespace(t) in seen)
    yield from (f"source lacks {t!r}" for t in case.get("raw_has", []) if t not in clip.markdown)
    yield from (f"source has {t!r}" for t in case.get("raw_lacks", []) if t in clip.markdown)
    for selector, expected in case.get("count", {}).items():
        if (found := len(note.cssselect(selector))) != expected:
            yield f"{found} of {selector!r}, expected {expected}"
    for selector, expected in case.get("text", {}).items():
        matches = note.cssselect(selector)
        normalize_text = (
            str.strip
            if matches and matches[0].xpath("ancestor-or-self::pre")
            else collapse_whitespace
        )
        text = normalize_text(matches[0].text_content()) if matches else None
        if text != normalize_text(expected):
            yield f"{selector!r} reads {text!r}, expected {expected!r}"
    for field, expected in case.get("meta", {}).items():
        value = getattr(clip, field)
        if (value[:10] if field == "published" else value) != expected:
            yield f"{field} is {value!r}, expected {expected!r}"


def find_heading_failures(clip: Clip) -> Iterator[str]:
    """Our notes begin with "# title", once. The peers make no such promise."""
    note, title = render_markdown(clip.markdown), collapse_whitespace(clip.title)
    titles = [h1 for h1 in note.iter("h1") if collapse_whitespace(h1.text_content()) == title]
    if clip.status == "ok" and (not titles or titles != note[:1]):
        yield f"does not begin with the heading {title!r}, once"


def get_example_clip(case: Case) -> Clip:
    """The case's own model answer, which proves that its checks can be met."""
    return Clip(case.get("status", "ok"), case.get("example", ""), **case.get("meta", {}))


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--engine", action="append", choices=[*ENGINES, "example"])
    parser.add_argument("--cases", type=Path, default=CASES_DIRECTORY)
    parser.add_argument("--only", default="", help="run cases whose group/name contains this")
    parser.add_argument("--show", action="store_true", help="print the Markdown of failures")
    args = parser.parse_args()
    engines = args.engine or ["ours"]

    total: Counter[str] = Counter()
    passed: dict[str, Counter[str]] = {engine: Counter() for engine in engines}
    with open_tab() as tab:
        for name, case in load_cases(args.cases):
            area = name.split("/")[0]
            if args.only not in name:
                continue
            total[area] += 1
            page = get_page_html(case)
            for engine in engines:
                if engine == "example":
                    clip = get_example_clip(case)
                else:
                    tab.load_page(page, case.get("url", DEFAULT_URL))
                    clip = tab.clip(engine)
                found = [
                    *find_failures(case, clip),
                    *(find_heading_failures(clip) if engine == "ours" else ()),
                ]
                if found:
                    print(f"FAIL {engine} {name}: {'; '.join(found)}")
                    if args.show:
                        print(clip.markdown)
                else:
                    passed[engine][area] += 1
    for engine, counts in passed.items():
        groups = ", ".join(f"{group} {counts[group]}/{n}" for group, n in total.items())
        print(f"{engine}: {counts.total()}/{total.total()} ({groups})")
    return 0 if total and passed[engines[0]].total() == total.total() else 1


if __name__ == "__main__":
    raise SystemExit(main())
