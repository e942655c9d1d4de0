"""The engine's pure functions, compiled and running in Node."""

from pathlib import Path

import pytest

from tests.node_caller import open_node_caller

ENTRY = Path(__file__).parent / "compiled" / "exports.py"


@pytest.fixture(scope="session")
def call(tmp_path_factory):
    """call(name, *arguments) runs a function of compiled/exports.py."""
    with open_node_caller(ENTRY, tmp_path_factory.mktemp("unit")) as call:
        yield call
