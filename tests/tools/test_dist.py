import json
import os
import re
import shutil
import subprocess
import sys
import zipfile

import pytest

from cases import ARTICLE
from tools.browsers.processes import wait_until
from tools.build import BROWSERS
from tools.bundle import ROOT
from tools.dist import write_archives
from tools.e2e.launch import launch_browser
from tools.manifest import load_root_manifest


@pytest.fixture(scope="module")
def archives(build_directory, tmp_path_factory):
    return write_archives(tmp_path_factory.mktemp("dist"), build_directory)


def test_source_archive_reproduces_every_archive_in_another_environment(archives, tmp_path):
    directory = tmp_path / "другая папка"
    shutil.unpack_archive(archives["source"], directory)
    (directory / "node_modules").symlink_to(ROOT / "node_modules")
    (directory / "icons" / ".DS_Store").touch()
    variables = {"TZ": "Pacific/Auckland", "LC_ALL": "C", "PYTHONHASHSEED": "7", "PYTHONPATH": ""}
    command = [sys.executable, "-m", "tools.dist"]
    subprocess.run(command, cwd=directory, env=os.environ | variables, umask=0o077, check=True)
    for original in archives.values():
        assert (directory / "dist" / original.name).read_bytes() == original.read_bytes(), (
            original.name
        )


def test_source_archive_contains_the_build_setup(archives):
    names = zipfile.ZipFile(archives["source"]).namelist()
    assert {"BUILD.txt", "Makefile", "package-lock.json", "requirements/build.txt"} <= {*names}


@pytest.mark.parametrize("browser", BROWSERS)
def test_unpacked_archive_installs_and_clips_a_page(browser, archives, tmp_path, server):
    shutil.unpack_archive(archives[browser], tmp_path / browser)
    formula = "<p>It is <math><msup><mi>r</mi><mn>2</mn></msup></math> or so.</p>"
    url = server.add_page("/packaged", ARTICLE.replace("{body}", formula))
    with launch_browser(tmp_path, browser) as driver:
        driver.visit(url)
        driver.press("alt+k")
        note = wait_until(driver.display.get_clipboard, "the note")
    assert "# Field notes from the estuary" in note
    assert "It is $r^{2}$ or so." in note
    assert (tmp_path / browser / "THIRD-PARTY-NOTICES.txt").exists()


def test_web_ext_lint_warns_only_about_dompurify(archives, tmp_path):
    shutil.unpack_archive(archives["firefox"], tmp_path)
    command = [ROOT / "node_modules/.bin/web-ext", "lint", "--no-config-discovery", "-o", "json"]
    environment = os.environ | {"NO_UPDATE_NOTIFIER": "1"}
    report = json.loads(
        subprocess.run(command, cwd=tmp_path, env=environment, capture_output=True).stdout
    )
    findings = [
        (finding["code"], finding["file"]) for finding in report["errors"] + report["warnings"]
    ]
    assert findings == [("UNSAFE_VAR_ASSIGNMENT", "popup.js")]  # DOMPurify's own parsing.


def test_release_guide_justifies_each_permission():
    manifest = load_root_manifest()
    permissions = {
        name for key in manifest if key.endswith("permissions") for name in manifest[key]
    }
    section = (ROOT / "docs" / "releasing.md").read_text().partition("## Permissions")[2]
    assert set(re.findall(r"^\| `(.+?)` \|", section, re.MULTILINE)) == permissions
