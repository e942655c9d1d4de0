"""One session of each browser serves all tests, on its own virtual display."""

import pytest

from tests.extension.site import CLIPBOARD_SENTINEL, FixtureSite
from tools.e2e.launch import launch_browser
from tools.e2e.ui_states import STATS_URL


@pytest.fixture(scope="session", params=["chrome", "firefox"])
def browser_session(request, build_directory):
    with launch_browser(build_directory, request.param) as driver:
        yield driver


@pytest.fixture(scope="session")
def stats_build_directory(build_once):
    return build_once("stats-build", STATS_URL)


@pytest.fixture
def browser(browser_session, build_directory):
    """The default build with default settings, and CLIPBOARD_SENTINEL on the clipboard."""
    if browser_session.installation != (build_directory, "en"):
        browser_session.install(build_directory)
    browser_session.reset()
    browser_session.display.set_clipboard(CLIPBOARD_SENTINEL)
    yield browser_session
    browser_session.close_popup()


@pytest.fixture
def install(browser_session, build_directory):
    """install(directory, language) returns the browser with a new installation."""

    def install(directory=build_directory, language="en"):
        browser_session.install(directory, language)
        browser_session.installation = None  # The test may change what `reset` cannot undo.
        browser_session.reset()
        browser_session.display.set_clipboard(CLIPBOARD_SENTINEL)
        return browser_session

    yield install
    browser_session.close_popup()


@pytest.fixture
def site(server):
    return FixtureSite(server)
