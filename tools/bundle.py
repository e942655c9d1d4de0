"""Compile Python entry points and bundle each into one script."""

import json
import re
import subprocess
import sys
import tempfile
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path

ROOT = Path(__file__).parent.parent
SOURCE_DIRECTORY = ROOT / "py_src"
ESBUILD = ROOT / "node_modules" / ".bin" / "esbuild"


def find_matches(directory: Path, glob: str, pattern: str) -> set[str]:
    sources = (path.read_text(encoding="utf-8") for path in directory.rglob(glob))
    return {match for source in sources for match in re.findall(pattern, source)}


def build_mangle_pattern() -> str:
    """Return a regex for the members of compiled classes that no browser stub declares."""
    browser_members = find_matches(ROOT / "stubs", "*.pyi", r"(?m)^ +(?:async )?(?:def )?(\w+)")
    browser_members.add("length")  # `len` compiles to it.
    own_members = find_matches(SOURCE_DIRECTORY, "*.py", r"self\.(\w+)") - browser_members
    return f"[a-z]_[a-z]|^({'|'.join(sorted(own_members))})$"


@contextmanager
def transpile_entries(entries: Sequence[Path], source: Path = SOURCE_DIRECTORY) -> Iterator[Path]:
    """Yield a directory of JavaScript modules. Imports resolve beside `entries`, then `source`."""
    temporary_root = ROOT / "build"  # Inside the checkout, so that esbuild finds node_modules.
    temporary_root.mkdir(exist_ok=True)
    with tempfile.TemporaryDirectory(dir=temporary_root, prefix=".") as directory:
        module_directory, root_module = Path(directory) / "js", Path(directory) / "all_entries.py"
        root_module.write_text("".join(f"import {entry.stem}\n" for entry in entries))
        directories = [*(entry.parent for entry in entries), source]
        search_path = "$".join(str(path.resolve()) for path in dict.fromkeys(directories))
        launcher = [sys.executable, "-W", "ignore", "-m", "tools.transpile"]
        options = ["-b", "-n", "-xp", search_path, "-od", str(module_directory)]
        command = [*launcher, *options, str(root_module)]
        result = subprocess.run(command, capture_output=True, text=True, cwd=ROOT)
        if result.returncode:
            raise SystemExit(f"Transcrypt failed:\n{result.stdout}{result.stderr}")
        yield module_directory


def link_module(
    module: Path,
    target: Path,
    *,
    minify: bool = True,
    constants: Mapping[str, str] | None = None,
) -> None:
    """Bundle a transpiled module with its transitive imports."""
    flags = ["--bundle", "--format=iife", '--banner:js="use strict";', "--log-level=warning"]
    flags += ["--legal-comments=none", "--minify" if minify else "--minify-syntax"]
    flags.append(f"--alias:english-messages={ROOT / '_locales' / 'en' / 'templates.json'}")
    if module.stem == "content" and minify:  # It uses no library, so its members can be renamed.
        flags += ["--charset=utf8", f"--mangle-props={build_mangle_pattern()}"]
    flags += [f"--define:{name}={json.dumps(value)}" for name, value in (constants or {}).items()]
    command = [str(ESBUILD), module.name, *flags, f"--outfile={target.resolve()}"]
    if subprocess.run(command, cwd=module.parent).returncode:
        raise SystemExit(f"esbuild failed to bundle {module.name}.")


def bundle_entry(
    entry: Path, target: Path, *, minify: bool = True, source: Path = SOURCE_DIRECTORY
) -> None:
    with transpile_entries([entry], source) as module_directory:
        link_module(module_directory / f"{entry.stem}.js", target, minify=minify)
