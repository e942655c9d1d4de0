"""Fixtures for all tests, and their distribution over pytest-xdist workers."""

import pytest
from filelock import FileLock

from tools.browsers.server import serve_pages
from tools.build import build_extension

BROWSER_FIXTURES = ("browser_session", "tab")


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """Group the tests that share a browser, so that only one worker launches it."""
    for item in items:
        parameters = item.callspec.params if hasattr(item, "callspec") else {}
        for fixture in parameters.keys() & BROWSER_FIXTURES:
            item.add_marker(pytest.mark.xdist_group(f"{fixture}-{parameters[fixture]}"))


@pytest.fixture(scope="session")
def build_once(tmp_path_factory, worker_id):
    """build_once(name, stats_url) returns a directory laid out like build/, shared by workers."""
    root = tmp_path_factory.getbasetemp()
    root = root if worker_id == "master" else root.parent

    def build(name, stats_url=""):
        with FileLock(root / "build.lock"):
            build_extension(root / name, stats_url)  # Does nothing if the build is up to date.
        return root / name

    return build


@pytest.fixture(scope="session")
def build_directory(build_once):
    """A build of the current sources without STATS_URL."""
    return build_once("build")


@pytest.fixture(scope="session")
def server():
    with serve_pages() as page_server:
        yield page_server
