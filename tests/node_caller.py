"""Calls the functions of a compiled module that runs in Node."""

import json
import subprocess
from contextlib import contextmanager

from tools.bundle import bundle_entry


@contextmanager
def open_node_caller(entry, output_directory):
    """Yield call(name, *arguments). `entry` reads and writes one line of JSON per call."""
    script = output_directory / "exports.js"
    bundle_entry(entry, script, minify=False)
    with subprocess.Popen(
        ["node", script], stdin=subprocess.PIPE, stdout=subprocess.PIPE, encoding="utf-8"
    ) as node:

        def call(name, *arguments):
            print(json.dumps([name, arguments]), file=node.stdin, flush=True)
            return json.loads(node.stdout.readline())

        yield call
