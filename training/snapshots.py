"""Takes the compiled engine's snapshot of each page in Chromium, and caches it."""

import hashlib
import sys
from concurrent.futures import ProcessPoolExecutor
from itertools import repeat
from pathlib import Path

from engines import ENGINES, Engine, open_tab
from tools.bundle import ROOT, bundle_entry
from training.corpus import Sample

WORK_DIRECTORY = ROOT / "build" / "training"
COMPILED_DIRECTORY = Path(__file__).parent / "compiled"
WORKER_COUNT = 2


def compute_digest(text: str) -> str:
    return hashlib.sha256(text.encode(errors="replace")).hexdigest()[:16]


def get_snapshot_path(directory: Path, sample: Sample) -> Path:
    version = (
        compute_digest(sample.truth["url"] + sample.source)
        if isinstance(sample.source, str)
        else ""
    )
    return directory / f"{sample.name}{version}.json"


def write_snapshots(samples: list[Sample], script: str, directory: Path) -> None:
    call = f"(() => {{ {script}; return {{markdown: serializeSnapshot(document)}} }})()"
    ENGINES["snapshot"] = Engine((), call)
    with open_tab() as tab:
        for sample in samples:
            tab.load_page(sample.read_html(), sample.truth["url"])
            result = tab.clip("snapshot")
            if result.status != "ok":
                raise SystemExit(f"The snapshot of {sample.name} failed: {result.status}")
            get_snapshot_path(directory, sample).write_text(result.markdown)


def take_snapshots(samples: list[Sample]) -> Path:
    """Return the snapshots' directory, which is reused until the code that takes them changes."""
    WORK_DIRECTORY.mkdir(parents=True, exist_ok=True)
    bundle_entry(COMPILED_DIRECTORY / "serialize.py", WORK_DIRECTORY / "serialize.js")
    script = (WORK_DIRECTORY / "serialize.js").read_text()
    directory = WORK_DIRECTORY / f"snapshots-{compute_digest(script)}"
    directory.mkdir(exist_ok=True)
    missing = [sample for sample in samples if not get_snapshot_path(directory, sample).exists()]
    if missing:
        print(f"Taking {len(missing)} snapshots", file=sys.stderr)
        with ProcessPoolExecutor(WORKER_COUNT) as pool:
            batches = [missing[start::WORKER_COUNT] for start in range(WORKER_COUNT)]
            list(pool.map(write_snapshots, batches, repeat(script), repeat(directory)))
    return directory
