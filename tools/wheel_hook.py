"""Hatchling's build hook: compile the engine into the wheel."""

import shutil
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface

sys.path.insert(0, str(Path(__file__).parent.parent))  # Hatchling loads this file by its path.

from tools.build import BUILD_DIRECTORY, PACKAGE_SCRIPTS, build_extension
from tools.bundle import ESBUILD, ROOT, SOURCE_DIRECTORY, link_module, transpile_entries
from tools.notices import render_notices


def install_node_packages() -> None:
    if ESBUILD.exists():
        return
    if not (npm := shutil.which("npm")):
        raise SystemExit(
            "Building from source needs Node.js 26 with npm on PATH. A wheel does not."
        )
    flags = ["--include=dev", "--ignore-scripts", "--no-audit", "--no-fund"]
    subprocess.run([npm, "ci", *flags], cwd=ROOT, check=True)


def write_scripts(output_directory: Path) -> None:
    entries = [SOURCE_DIRECTORY / f"{name}.py" for name in PACKAGE_SCRIPTS]
    with transpile_entries(entries) as module_directory:
        for name, script in PACKAGE_SCRIPTS.items():
            link_module(module_directory / f"{name}.js", output_directory / script)
    (output_directory / "THIRD-PARTY-NOTICES.txt").write_text(render_notices(), encoding="utf-8")


class EngineBuildHook(BuildHookInterface[Any]):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        install_node_packages()
        self.scripts = tempfile.TemporaryDirectory()
        if version == "editable":
            build_extension(BUILD_DIRECTORY)
            return
        write_scripts(Path(self.scripts.name))
        # In a checkout both destinations are symbolic links.
        build_data["force_include"] |= {
            self.scripts.name: "clean_web_clipper/scripts",
            "py_src/text/url_sanitizer.py": "clean_web_clipper/url_sanitizer.py",
        }

    def finalize(self, version: str, build_data: dict[str, Any], artifact_path: str) -> None:
        self.scripts.cleanup()
