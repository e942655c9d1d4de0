"""Compare the transpiler's output, run in Node, with CPython's results for the same source."""

import asyncio
import inspect
import json
import runpy
import subprocess
import sys
from pathlib import Path
from types import SimpleNamespace

import pytest

from tools.bundle import bundle_entry
from tools.subset import find_violations

EXAMPLES = Path(__file__).parent / "compiled" / "examples.py"
CHECKS = [
    line.partition("def ")[2].partition("(")[0]
    for line in EXAMPLES.read_text().splitlines()
    if "def check_" in line
]


class Error(Exception):
    def __init__(self, message):
        self.message = message


def run_compiled(directory, program):
    (directory / "entry.py").write_text(program)
    bundle_entry(directory / "entry.py", directory / "entry.js", source=EXAMPLES.parent)
    return subprocess.run(["node", directory / "entry.js"], capture_output=True, check=True).stdout


@pytest.fixture(scope="module")
def compiled_results(tmp_path_factory):
    program = f"""
from browser.lang import JSON, console
from examples import {", ".join(CHECKS)}
async def main():
    console.log(JSON.stringify({{{", ".join(f"{name!r}: await {name}()" for name in CHECKS)}}}))
main()
"""
    return json.loads(run_compiled(tmp_path_factory.mktemp("compiled"), program))


@pytest.mark.parametrize("name", CHECKS)
def test_compiled_result_equals_cpython_result(name, compiled_results, monkeypatch):
    monkeypatch.setitem(sys.modules, "browser.lang", SimpleNamespace(Error=Error))
    expected = runpy.run_path(str(EXAMPLES))[name]()
    if inspect.iscoroutine(expected):
        expected = asyncio.run(expected)
    assert json.dumps(compiled_results[name]) == json.dumps(expected)


def test_subset_check_accepts_the_examples():
    assert list(find_violations(EXAMPLES.parent)) == []


def test_modules_run_in_the_order_of_their_imports(tmp_path):
    for name in ("first", "second"):
        (tmp_path / f"{name}.py").write_text(
            f"from browser.lang import console\nconsole.log({name!r})\n{name} = 1\n"
        )
    program = "from first import first\nfrom second import second\n"
    assert run_compiled(tmp_path, program) == b"first\nsecond\n"


def test_bundle_is_strict_and_contains_no_runtime(tmp_path):
    program = "from browser.lang import console\nconsole.log(len('abc'))\n"
    assert run_compiled(tmp_path, program) == b"3\n"
    script = (tmp_path / "entry.js").read_text()
    assert script.startswith('"use strict";')
    assert len(script) < 100
