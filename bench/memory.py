"""Peak memory of one clip, on a large page and on one ten times its size.

The figure is how far the resident memory of Chromium's renderers rises over its level with the
page loaded, sampled every millisecond. It counts garbage that is not yet collected, the engine's
script and the copies of the result. "walk" only reads each node: it is the floor.
"""

import argparse
import threading
from collections.abc import Callable

import psutil

from cases import DEFAULT_URL
from engines import ENGINES, Clip, open_tab
from stress_pages import SENTENCE, create_article, create_table, repeat

SECTION = f"""<section><h2>Site {{n}}</h2>
<p>Plot {{n}} {SENTENCE} The <em>bank</em> {SENTENCE} See <a href="/map/{{n}}">the map</a>.</p>
<p>Channel {{n}} {SENTENCE} The <code>reed</code> bed beside it {SENTENCE}</p>
<ul><li>Dunlin {{n}}</li><li>Redshank {{n}}</li></ul>
{create_table("<tr><td>North {n}</td><td>{n}</td><td>seen at dawn</td></tr>")}
<pre><code>count({{n}})</code></pre></section>"""


def measure_peak_rise(run_clip: Callable[[], Clip]) -> tuple[Clip, int]:
    children = psutil.Process().children(recursive=True)
    renderers = [
        process for process in children if "--type=renderer" in " ".join(process.cmdline())
    ]
    done = threading.Event()

    def get_resident_bytes() -> int:
        return sum(renderer.memory_info().rss for renderer in renderers)

    def collect_samples() -> None:
        while not done.wait(0.001):
            samples.append(get_resident_bytes())

    samples = [get_resident_bytes()]
    sampler = threading.Thread(target=collect_samples)
    sampler.start()
    try:
        clip = run_clip()
    finally:
        done.set()
        sampler.join()
    return clip, max(samples) - samples[0]


def measure_engine(engine: str, html: str) -> str:
    with open_tab() as tab:  # A new browser, since a heap that has grown does not shrink at once.
        tab.load_page(html, DEFAULT_URL)
        tab._cdp.send("HeapProfiler.collectGarbage")
        clip, rise = measure_peak_rise(lambda: tab.clip(engine, timeout_s=120))
    outcome = f"note of {len(clip.markdown) / 1e6:.2f} MB" if clip.status == "ok" else clip.status
    return f"{engine:12} page of {len(html) / 1e6:5.2f} MB: peak +{rise / 1e6:6.1f} MB, {outcome}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--engine", action="append", choices=ENGINES)
    parser.add_argument("--sections", type=int, default=1000, help="of the smaller page")
    args = parser.parse_args()
    for engine in args.engine or ["ours", "walk"]:
        for sections in (args.sections, 10 * args.sections):
            print(measure_engine(engine, create_article(repeat(SECTION, sections))), flush=True)


if __name__ == "__main__":
    main()
