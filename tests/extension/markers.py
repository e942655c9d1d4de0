"""Markers that restrict a test to one browser."""

import pytest

chrome_only = pytest.mark.parametrize("browser_session", ["chrome"], indirect=True, scope="session")
firefox_only = pytest.mark.parametrize(
    "browser_session", ["firefox"], indirect=True, scope="session"
)
