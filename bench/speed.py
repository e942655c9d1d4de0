"""Time engines as a click does: script load plus first call, each in a new renderer process."""

import argparse
import gzip
import json
import time
from pathlib import Path
from statistics import median, quantiles

from playwright.sync_api import Browser

from engines import ENGINES, Tab, open_browser

SETTLE_S = 0.3  # Lets process start-up and the previous context's teardown finish.


def measure_ms(browser: Browser, engine: str, html: str, url: str) -> float:
    """An engine that shares a process with an earlier one inherits its warm caches."""
    with browser.new_context() as context:
        tab = Tab(context.new_page())
        tab.load_page(html, url)
        tab.clip("walk")  # Stands in for the page's own scripts, which have already run.
        time.sleep(SETTLE_S)
        clip = tab.clip(engine)
    if clip.status.startswith("error"):
        raise SystemExit(f"engine {engine} failed on {url}: {clip.status}")
    return clip.load_ms + clip.ms


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", type=Path, help="a directory of ID.html.gz and truth.json.gz")
    parser.add_argument("--engine", action="append", choices=ENGINES)
    parser.add_argument("--every", type=int, default=1, help="only every Nth page")
    parser.add_argument("--json", action="store_true", help="print the results as JSON")
    args = parser.parse_args()

    labels = json.loads(gzip.decompress((args.corpus / "truth.json.gz").read_bytes()))
    timings: dict[str, list[float]] = {engine: [] for engine in args.engine or ["ours"]}
    with open_browser() as browser:
        for label in labels[:: args.every]:
            html = gzip.decompress((args.corpus / f"{label['id']}.html.gz").read_bytes()).decode()
            for engine, samples in timings.items():
                samples.append(measure_ms(browser, engine, html, label["url"]))

    results = {
        engine: {"median": median(samples), "p95": quantiles(samples, n=20)[-1]}
        for engine, samples in timings.items()
    }
    if args.json:
        print(json.dumps(results))
        return
    for engine, result in results.items():
        print(f"{engine:12} median {result['median']:7.1f} ms   p95 {result['p95']:7.1f} ms")


if __name__ == "__main__":
    main()
