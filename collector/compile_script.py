"""Compile the report form's script. It is kept in static/, so that a server needs no compiler."""

from pathlib import Path

from tools.bundle import bundle_entry
from tools.subset import check_subset

SOURCE_PATH = Path(__file__).with_name("compiled") / "prefill.py"
SCRIPT_PATH = Path(__file__).with_name("static") / "prefill.js"
HEADER = "// Generated from collector/compiled/prefill.py by python -m collector.compile_script\n"


def compile_script(target: Path) -> None:
    check_subset(SOURCE_PATH.parent)
    bundle_entry(SOURCE_PATH, target)
    target.write_text(HEADER + target.read_text())


if __name__ == "__main__":
    compile_script(SCRIPT_PATH)
