"""The template modules, compiled and running in Node."""

from pathlib import Path

import pytest

from tests.node_caller import open_node_caller
from tests.templates.samples import CLIP

ENTRY = Path(__file__).parent / "compiled" / "template_exports.py"


@pytest.fixture(scope="session")
def call(tmp_path_factory):
    """call(name, *arguments) runs a function of compiled/template_exports.py."""
    with open_node_caller(ENTRY, tmp_path_factory.mktemp("templates")) as call:
        yield call


@pytest.fixture(scope="session")
def render(call):
    """render(template_fields, clip_fields, page_variables) returns the renderer's result."""

    def render(template, clip=None, page=None, has_front_matter=True):
        template = {"properties": [], "body": "", "omits_empty": False, **template}
        return call("render", template, CLIP | (clip or {}), page or {}, has_front_matter)

    return render
