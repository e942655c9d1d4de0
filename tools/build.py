"""Build the unpacked extension for Chrome and for Firefox, and the engine on its own."""

import argparse
import hashlib
import json
import re
import shutil
from pathlib import Path
from urllib.parse import urlsplit

from tools.bundle import ROOT, SOURCE_DIRECTORY, link_module, transpile_entries
from tools.locales import write_locales
from tools.manifest import build_manifest
from tools.notices import render_notices
from tools.subset import check_subset

BUILD_DIRECTORY = ROOT / "build"
BROWSERS = ("chrome", "firefox")
ENGINE_SCRIPTS = {"content": "clean-web-clipper.js", "mathml": "mathml.js"}
PACKAGE_SCRIPTS = ENGINE_SCRIPTS | {  # For the Python package.
    "page_host": "page_host.js",
    "template_host": "template_host.js",
}
EXTENSION_ENTRIES = (
    "background offscreen popup preview_math options welcome tabs obsidian picker review toast"
    " page_reader template_worker trigger_worker"
).split()
STATIC_DIRECTORIES = ("popup", "pages", "icons")
BUILD_INPUTS = (
    "py_src",
    "stubs",
    "tools",
    "_locales",
    *STATIC_DIRECTORIES,
    "manifest.json",
    "package-lock.json",
)
LOOPBACK_HOSTS = ("localhost", "127.0.0.1", "::1")


def validate_stats_url(url: str) -> str:
    url = url.strip().rstrip("/")
    if not url:
        return ""
    try:
        parts = urlsplit(url)
        is_plain = parts.hostname and parts.port != 0 and not re.search(r"[\s?#@]", url)
        if is_plain and (
            parts.scheme == "https" or (parts.scheme == "http" and parts.hostname in LOOPBACK_HOSTS)
        ):
            return parts.geturl()
    except ValueError:
        pass
    raise SystemExit(
        f"STATS_URL is {url!r}. It must be an https:// URL, or http:// on localhost or"
        " 127.0.0.1, with no user name, query or fragment."
    )


def list_files(path: Path) -> list[Path]:
    """Return the files at or under `path`, except caches and dotfiles, which vary by checkout."""
    if path.is_file():
        return [path]
    return sorted(
        file
        for file in path.rglob("*")
        if file.is_file()
        and not any(part.startswith((".", "__pycache__")) for part in file.relative_to(path).parts)
    )


def compute_fingerprint(stats_url: str) -> str:
    digest = hashlib.sha256(stats_url.encode())
    for file in (file for name in BUILD_INPUTS for file in list_files(ROOT / name)):
        digest.update(bytes(file.relative_to(ROOT)) + file.read_bytes())
    return digest.hexdigest()


def is_packaged_for(browser: str, name: str) -> bool:
    return browser == "chrome" or name != "offscreen"


def write_static_files(output_directory: Path, browser: str, stats_url: str) -> None:
    for file in (file for name in STATIC_DIRECTORIES for file in list_files(ROOT / name)):
        if is_packaged_for(browser, file.stem):
            destination = output_directory / file.relative_to(ROOT)
            destination.parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(file, destination)
    write_locales(output_directory)
    (output_directory / "THIRD-PARTY-NOTICES.txt").write_text(render_notices(), encoding="utf-8")
    (output_directory / "manifest.json").write_text(
        json.dumps(build_manifest(browser, stats_url), indent=2) + "\n"
    )


def build_extension(output_directory: Path, stats_url: str = "") -> None:
    """Write chrome/, firefox/ and the engine scripts to `output_directory`, if out of date."""
    stats_url = validate_stats_url(stats_url)
    fingerprint_file, fingerprint = (
        output_directory / ".fingerprint",
        compute_fingerprint(stats_url),
    )
    is_complete = all(
        (output_directory / name).exists() for name in (fingerprint_file.name, *BROWSERS)
    )
    if is_complete and fingerprint_file.read_text() == fingerprint:
        return
    check_subset(SOURCE_DIRECTORY)
    fingerprint_file.unlink(missing_ok=True)
    names = [*PACKAGE_SCRIPTS, *EXTENSION_ENTRIES]
    with transpile_entries([SOURCE_DIRECTORY / f"{name}.py" for name in names]) as module_directory:
        for browser in BROWSERS:
            shutil.rmtree(output_directory / browser, ignore_errors=True)
            (output_directory / browser).mkdir(parents=True)
            write_static_files(output_directory / browser, browser, stats_url)
        for name in names:
            module = module_directory / f"{name}.js"
            if script := PACKAGE_SCRIPTS.get(name):
                link_module(module, output_directory / script)
                for browser in BROWSERS if name in ENGINE_SCRIPTS else ():
                    shutil.copyfile(output_directory / script, output_directory / browser / script)
                continue
            for browser in (browser for browser in BROWSERS if is_packaged_for(browser, name)):
                constants = {"BROWSER": browser, "STATS_URL": stats_url}
                link_module(module, output_directory / browser / module.name, constants=constants)
    fingerprint_file.write_text(fingerprint)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--stats-url", default="", help="the URL of the statistics collector")
    build_extension(BUILD_DIRECTORY, parser.parse_args().stats_url)
