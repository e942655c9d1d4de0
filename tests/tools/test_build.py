import json

import pytest

from tools.build import BROWSERS, build_extension, validate_stats_url
from tools.bundle import ROOT

COLLECTOR_URL = "https://stats.example.com/clipper"


def read_manifest(directory):
    return json.loads((directory / "manifest.json").read_text())


def read_scripts(directory):
    return "".join(path.read_text() for path in directory.glob("*.js"))


@pytest.mark.parametrize("script", ["clean-web-clipper.js", "mathml.js"])
def test_both_browsers_ship_the_standalone_engine_script(build_directory, script):
    assert {(build_directory / browser / script).read_bytes() for browser in BROWSERS} == {
        (build_directory / script).read_bytes()
    }


def test_each_browser_gets_only_its_own_manifest_keys_and_files(build_directory):
    chrome, firefox = (
        read_manifest(build_directory / "chrome"),
        read_manifest(build_directory / "firefox"),
    )
    assert list(chrome["background"]) == ["service_worker"]
    assert list(firefox["background"]) == ["scripts"]
    assert "browser_specific_settings" not in chrome
    assert set(chrome["permissions"]) - set(firefox["permissions"]) == {"offscreen"}
    assert list((build_directory / "chrome").rglob("offscreen.*"))
    assert not list((build_directory / "firefox").rglob("offscreen.*"))


@pytest.mark.parametrize("browser", BROWSERS)
def test_notices_name_each_library_and_the_training_data(build_directory, browser):
    notices = (build_directory / browser / "THIRD-PARTY-NOTICES.txt").read_text()
    libraries = json.loads((ROOT / "package.json").read_text())["dependencies"]
    for expected in [*map(" ".join, libraries.items()), "WCXB", "Trafilatura", "Zyte"]:
        assert expected in notices
    assert "web-ext" not in notices


def test_build_reruns_only_when_stats_url_changes(tmp_path):
    build_extension(tmp_path, f"{COLLECTOR_URL}/")
    assert all(COLLECTOR_URL in read_scripts(tmp_path / browser) for browser in BROWSERS)
    assert COLLECTOR_URL not in read_scripts(tmp_path)
    marker_file = tmp_path / "chrome" / "marker.txt"
    marker_file.touch()

    build_extension(tmp_path, COLLECTOR_URL)
    assert marker_file.exists()

    build_extension(tmp_path)
    assert not marker_file.exists()
    assert not any(COLLECTOR_URL in read_scripts(tmp_path / browser) for browser in BROWSERS)


@pytest.mark.parametrize(
    ("url", "expected"),
    [
        ("", ""),
        (" https://example.com/ ", "https://example.com"),
        ("HTTPS://example.com:8443/a//", "https://example.com:8443/a"),
        ("http://localhost:8787", "http://localhost:8787"),
        ("http://127.0.0.1:8787/", "http://127.0.0.1:8787"),
        ("http://[::1]:8787", "http://[::1]:8787"),
    ],
)
def test_stats_url_is_normalized(url, expected):
    assert validate_stats_url(url) == expected


@pytest.mark.parametrize(
    "url",
    [
        "example.com",
        "http://example.com",
        "http://localhost.example.com",
        "http://localhost@example.com",
        "https://",
        "https://example.com:port",
        "https://example.com/?a=1",
        "https://[",
    ],
)
def test_invalid_stats_url_is_rejected_before_any_file_is_written(url, tmp_path):
    with pytest.raises(SystemExit, match="must be an https:// URL"):
        build_extension(tmp_path, url)
    assert list(tmp_path.iterdir()) == []
