"""The notices that ship in each package: of the bundled libraries and of the training data."""

import json

from tools.bundle import ROOT

TRAINING_DATA = """\
Training data

The article finder's weights were learned from these labelled pages. No page is included.

- WCXB, by Murrough Foley. CC BY 4.0, https://creativecommons.org/licenses/by/4.0/
  https://github.com/Murrough-Foley/web-content-extraction-benchmark
- The evaluation set of Trafilatura, by Adrien Barbaresi and contributors. Apache 2.0.
  https://github.com/adbar/trafilatura
- The article extraction benchmark, by Scrapinghub, now Zyte. MIT.
  https://github.com/scrapinghub/article-extraction-benchmark
- The DAnIEL corpus v2.1, by Lejeune and Zhu. GPL-3.0. https://github.com/rundimeco/waddle
- The test data of fundus, by its contributors. MIT. https://github.com/flairNLP/fundus
- The gold standard of Harvest, by its contributors. Apache 2.0. https://github.com/fhgr/harvest
- Model-labelled Russian pages and rendered site templates, whose sources docs/training.md lists.
"""


def render_library_notice(package_directory: str, version: str) -> str:
    licence_files = sorted((ROOT / package_directory).glob("licen[cs]e*", case_sensitive=False))
    if not licence_files:
        raise SystemExit(f"{package_directory} has no licence file.")
    texts = [path.read_text(encoding="utf-8").strip() for path in licence_files]
    return (
        "\n\n".join([f"{package_directory.rpartition('node_modules/')[2]} {version}", *texts])
        + "\n"
    )


def render_notices() -> str:
    packages = json.loads((ROOT / "package-lock.json").read_text(encoding="utf-8"))["packages"]
    libraries = [
        render_library_notice(package_directory, package["version"])
        for package_directory, package in packages.items()
        if package_directory and not package.keys() & {"dev", "optional", "devOptional"}
    ]
    return f"\n{'-' * 79}\n\n".join([TRAINING_DATA, *libraries])
