"""The labelled pages: real ones from a corpus, the project's own, and the test cases."""

import gzip
import hashlib
import json
import tomllib
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

from cases import DEFAULT_URL, get_page_html, load_cases

OWN_PAGES_DIRECTORY = Path(__file__).parent / "pages"
OWN_PAGES = "pages"
CASES = "cases"
FOLD_COUNT = 6
COUNTRY_LEVELS = {"co", "com", "org", "net", "ac", "gov", "edu"}


@dataclass(frozen=True)
class Sample:
    dataset: str
    truth: dict[str, Any]
    source: Path | str  # A compressed page, or the HTML itself.
    variant: int = 0  # Numbers the augmented copies of a page.

    @property
    def name(self) -> str:
        return f"{self.dataset}-{self.truth['id']}-{self.variant}".replace("/", "-")

    @property
    def kind(self) -> str:
        return str(self.truth["kind"])

    @property
    def site(self) -> str:
        """Pages with the same value share their markup, so they share a fold."""
        if self.dataset in (OWN_PAGES, CASES) or "template" in self.truth:
            return str(self.truth.get("template", self.truth["id"]))
        labels = (urlsplit(self.truth["url"]).hostname or "").split(".")
        return ".".join(
            labels[-3:] if labels[-2:-1] and labels[-2] in COUNTRY_LEVELS else labels[-2:]
        )

    @property
    def fold(self) -> int:
        return int.from_bytes(hashlib.sha256(self.site.encode()).digest()[:4]) % FOLD_COUNT

    def read_html(self) -> str:
        if isinstance(self.source, str):
            return self.source
        return gzip.decompress(self.source.read_bytes()).decode()


def read_corpus(corpus_directory: Path) -> Iterator[Sample]:
    truth_paths = sorted(corpus_directory.glob("**/truth.json.gz"))
    if not truth_paths:
        raise SystemExit(f"{corpus_directory} contains no truth.json.gz.")
    for path in truth_paths:
        for truth in json.loads(gzip.decompress(path.read_bytes())):
            yield Sample(path.parent.name, truth, path.with_name(f"{truth['id']}.html.gz"))


def read_own_pages() -> Iterator[Sample]:
    for path in sorted(OWN_PAGES_DIRECTORY.glob("*.toml")):
        for page in tomllib.loads(path.read_text(encoding="utf-8"))["page"]:
            truth = {"id": f"{path.stem}/{page['name']}", "url": page["url"], "kind": page["kind"]}
            yield Sample(OWN_PAGES, truth, page["html"])


def read_cases() -> Iterator[Sample]:
    for name, case in load_cases():
        kind = "listing" if case.get("status") == "no_article" else "article"
        truth = {"id": name, "url": case.get("url", DEFAULT_URL), "kind": kind, "case": case}
        yield Sample(CASES, truth, get_page_html(case))


def read_samples(corpus_directory: Path) -> list[Sample]:
    return [*read_corpus(corpus_directory), *read_own_pages(), *read_cases()]
