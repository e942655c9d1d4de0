"""Measure the command: against its peers, in memory over a long batch, and on single pages."""

import argparse
import gzip
import json
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import partial
from itertools import cycle, islice
from pathlib import Path
from statistics import mean, median
from typing import Any

import psutil

ROOT = Path(__file__).resolve().parent.parent
sys.path.append(str(ROOT))

from cases import ARTICLE, DEFAULT_URL  # noqa: E402
from clean_web_clipper import clip_file  # noqa: E402
from engines import PEERS_DIR, load_source  # noqa: E402
from rendered import render_markdown  # noqa: E402
from score import compute_f1, count_words  # noqa: E402

COMMAND = [sys.executable, "-m", "clean_web_clipper", "--format=json", "--timeout=60"]
TRAFILATURA_PACKAGE = "trafilatura==2.4.0"
TRAFILATURA_DIRECTORY = Path.home() / ".cache" / "clean-web-clipper-trafilatura"
CORE_COUNT = os.process_cpu_count() or 1
PAGE_KINDS = ("article", "documentation", "forum")
PARAGRAPH = "<p>Plot {0} was counted twice, and <a href='/{0}'>its map</a> shows why. {1}</p>"
SENTENCE = "The first waders were already feeding along the channel at dawn. "

type Truth = dict[str, Any]


def write_pages(corpus: Path, page_count: int, directory: Path) -> dict[Path, Truth]:
    truths = json.loads(gzip.decompress((corpus / "truth.json.gz").read_bytes()))
    truths = [truth for truth in truths if truth["kind"] in PAGE_KINDS]
    truths = truths[:: max(1, len(truths) // page_count)][:page_count]
    directory.mkdir()
    pages = {directory / f"{truth['id']}.html": truth for truth in truths}
    for path in pages:
        path.write_bytes(gzip.decompress((corpus / f"{path.name}.gz").read_bytes()))
    return pages


def measure_seconds[T](function: Callable[[], T]) -> tuple[float, T]:
    start = time.perf_counter()
    result = function()
    return time.perf_counter() - start, result


def run_ours(paths: list[Path]) -> list[str]:
    output = subprocess.run([*COMMAND, *paths], cwd=ROOT, capture_output=True).stdout
    return [json.loads(line)["content"] for line in output.splitlines()]


def run_defuddle(paths: list[Path], process_count: int) -> list[str]:
    """Its command takes one input per process."""

    def convert(path: Path) -> str:
        command = [PEERS_DIR / "node_modules/.bin/defuddle", "parse", "--markdown", path]
        return subprocess.run(command, capture_output=True, text=True).stdout

    with ThreadPoolExecutor(process_count) as pool:
        return list(pool.map(convert, paths))


def install_trafilatura() -> None:
    if not (TRAFILATURA_DIRECTORY / "bin/trafilatura").exists():
        subprocess.run([sys.executable, "-m", "venv", TRAFILATURA_DIRECTORY], check=True)
        pip = TRAFILATURA_DIRECTORY / "bin/pip"
        subprocess.run([pip, "install", "--quiet", TRAFILATURA_PACKAGE], check=True)


def run_trafilatura(paths: list[Path]) -> list[str]:
    input_directory = paths[0].parent
    with tempfile.TemporaryDirectory() as output_directory:
        command = [TRAFILATURA_DIRECTORY / "bin/trafilatura", "--markdown", "--keep-dirs"]
        command += [f"--input-dir={input_directory.name}", f"--output-dir={output_directory}"]
        command += [f"--parallel={CORE_COUNT}"]
        subprocess.run(command, cwd=input_directory.parent, capture_output=True, check=True)
        notes = {path.stem: path.read_text() for path in Path(output_directory).rglob("*.*")}
    return [notes.get(path.stem, "") for path in paths]


def compare_with_peers(pages: dict[Path, Truth]) -> None:
    load_source("defuddle")  # Installs it.
    install_trafilatura()
    runners = {
        "Ours": run_ours,
        "Defuddle, one process at a time": partial(run_defuddle, process_count=1),
        f"Defuddle, {CORE_COUNT} at a time": partial(run_defuddle, process_count=CORE_COUNT),
        f"Trafilatura, {CORE_COUNT} processes": run_trafilatura,
    }
    print(f"| {len(pages)} saved pages | Seconds | F1 | No output |\n|---|--:|--:|--:|")
    for name, run in runners.items():
        seconds, notes = measure_seconds(partial(run, list(pages)))
        f1 = mean(
            compute_f1(
                count_words(render_markdown(note).text_content()), count_words(truth["text"])
            )
            for note, truth in zip(notes, pages.values(), strict=True)
        )
        print(f"| {name} | {seconds:.1f} | {f1:.3f} | {notes.count('')} |", flush=True)


def measure_tree_memory(process: psutil.Process) -> int:
    """Return the private resident memory, which other running browsers do not affect."""
    total = 0
    with suppress(psutil.NoSuchProcess):
        for member in (process, *process.children(recursive=True)):
            with suppress(psutil.NoSuchProcess):
                memory = member.memory_info()
                total += memory.rss - memory.shared
    return total


def compare_memory(paths: list[Path]) -> None:
    print("| Inputs | Seconds | Median MB | Peak MB |\n|--:|--:|--:|--:|")
    for input_count in (len(paths), 10 * len(paths)):
        command = [*COMMAND, *islice(cycle(paths), input_count)]
        start, samples = time.perf_counter(), []
        output = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
        with psutil.Popen(command, cwd=ROOT, **output) as process:
            while process.poll() is None:
                samples.append(measure_tree_memory(process) / 1e6)
                time.sleep(0.5)
        if process.returncode not in (0, 3):
            sys.exit(f"The command exited with status {process.returncode}.")
        seconds = time.perf_counter() - start
        print(f"| {input_count} | {seconds:.0f} | {median(samples):.0f} | {max(samples):.0f} |")


def time_single_pages(directory: Path, run_count: int) -> None:
    print("| Words | Command, s | API with its browser running, s |\n|--:|--:|--:|")
    for paragraph_count in (4, 2325):
        body = "".join(PARAGRAPH.format(index, SENTENCE * 3) for index in range(paragraph_count))
        (path := directory / "single.html").write_text(ARTICLE.replace("{body}", body))
        call_api = partial(clip_file, path, DEFAULT_URL, timeout=60)
        word_count = call_api().words
        command_seconds, api_seconds = (
            median(measure_seconds(function)[0] for _ in range(run_count))
            for function in (partial(run_ours, [path]), call_api)
        )
        print(f"| {word_count:,} | {command_seconds:.2f} | {api_seconds:.3f} |")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", type=Path, help="a directory of NAME.html.gz and truth.json.gz")
    parser.add_argument("--only", action="append", choices=("peers", "memory", "single"))
    parser.add_argument("--pages", type=int, default=200, help="memory also runs ten times this")
    parser.add_argument("--runs", type=int, default=5, help="of each single page")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as directory:
        pages = write_pages(arguments.corpus, arguments.pages, Path(directory, "pages"))
        measurements = {
            "peers": partial(compare_with_peers, pages),
            "memory": partial(compare_memory, list(pages)),
            "single": partial(time_single_pages, Path(directory), arguments.runs),
        }
        for name in arguments.only or measurements:
            measurements[name]()
            print(flush=True)


if __name__ == "__main__":
    main()
