"""Write a zip for each store, the source archive that Mozilla's review needs, and the wheel."""

import argparse
import shlex
import shutil
import stat
import zipfile
from collections.abc import Mapping
from pathlib import Path

from hatchling.builders.wheel import WheelBuilder

from tools.build import (
    BROWSERS,
    BUILD_DIRECTORY,
    BUILD_INPUTS,
    build_extension,
    list_files,
    validate_stats_url,
)
from tools.bundle import ROOT
from tools.manifest import load_root_manifest

DIST_DIRECTORY = ROOT / "dist"
# The build's inputs, and the trainer that generated the weights.
SOURCE_ARCHIVE_PATHS = (
    *BUILD_INPUTS,
    "clean_web_clipper",
    "docs/command-line.md",
    "pyproject.toml",
    "Makefile",
    "package.json",
    "requirements",
    ".python-version",
    "training",
)
BUILD_INSTRUCTIONS = """\
Clean Web Clipper is written in Python (py_src/), compiled by Transcrypt and bundled by esbuild.
With GNU Make, Python 3.14 and Node.js 26, on Linux, run:

    {command}

That installs the pinned packages from PyPI and npm into this directory. It writes the extension to
build/firefox/ and build/chrome/, and the submitted zips to dist/.
"""


def write_zip(target: Path, files: Mapping[str, bytes]) -> None:
    """Write a reproducible zip, with fixed timestamps, file modes and entry order."""
    with zipfile.ZipFile(target, "w") as archive:
        for name in sorted(files):
            entry = zipfile.ZipInfo(name)
            entry.external_attr = (stat.S_IFREG | 0o644) << 16
            archive.writestr(entry, files[name], zipfile.ZIP_DEFLATED, compresslevel=9)


def read_files(root: Path, *names: str) -> dict[str, bytes]:
    files = [file for name in names for file in list_files(root / name)]
    return {file.relative_to(root).as_posix(): file.read_bytes() for file in files}


def build_wheel(output_directory: Path) -> Path:
    (wheel,) = WheelBuilder(str(ROOT)).build(directory=str(output_directory), versions=["standard"])
    return Path(wheel)


def write_archives(
    output_directory: Path, build_directory: Path, stats_url: str = ""
) -> dict[str, Path]:
    """Return the archive paths by name: "chrome", "firefox", "source" and "wheel"."""
    stats_url = validate_stats_url(stats_url)
    build_extension(build_directory, stats_url)
    command = shlex.join(["make", "dist", *([f"STATS_URL={stats_url}"] if stats_url else [])])
    packages = {browser: read_files(build_directory / browser, ".") for browser in BROWSERS}
    packages["source"] = read_files(ROOT, *SOURCE_ARCHIVE_PATHS)
    packages["source"]["BUILD.txt"] = BUILD_INSTRUCTIONS.format(command=command).encode()
    output_directory.mkdir(exist_ok=True)
    version = load_root_manifest()["version"]
    archives = {
        target_name: output_directory / f"clean-web-clipper-{version}-{target_name}.zip"
        for target_name in packages
    }
    for target_name, files in packages.items():
        write_zip(archives[target_name], files)
    return archives | {"wheel": build_wheel(output_directory)}


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--stats-url", default="", help="the URL of the statistics collector")
    stats_url = parser.parse_args().stats_url
    shutil.rmtree(DIST_DIRECTORY, ignore_errors=True)
    for path in write_archives(DIST_DIRECTORY, BUILD_DIRECTORY, stats_url).values():
        print(f"{path.relative_to(ROOT)}  {path.stat().st_size / 1000:.0f} kB")
