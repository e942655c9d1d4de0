"""Install the package into a new virtual environment, as its users do."""

import json
import os
import shutil
import subprocess
import sys
import venv

import pytest

from tests.package.pages import FORMULA, create_article, create_mhtml
from tools.bundle import ROOT
from tools.dist import build_wheel
from tools.manifest import load_root_manifest


def create_repository(directory):
    """Commit the working tree, so that the test also covers uncommitted changes."""
    ignored = shutil.ignore_patterns(*(ROOT / ".gitignore").read_text().split(), ".git", "tests")
    shutil.copytree(ROOT, directory, symlinks=True, ignore=ignored)
    identity = ["-c", "user.name=test", "-c", "user.email=test@example.com"]
    for arguments in (["init"], ["add", "."], ["commit", "--no-gpg-sign", "-m", "Test"]):
        subprocess.run(["git", *identity, *arguments], cwd=directory, check=True)
    return f"git+{directory.as_uri()}"


@pytest.mark.parametrize("create_requirement", [build_wheel, create_repository])
def test_installed_command_clips_each_kind_of_input(create_requirement, tmp_path, server):
    requirement = create_requirement(tmp_path / "source")
    venv.create(tmp_path / "venv", symlinks=True)
    scripts = tmp_path / "venv" / "bin"
    pip = [sys.executable, "-m", "pip", "--python", scripts / "python"]
    subprocess.run([*pip, "install", "--quiet", "--no-compile", requirement], check=True)
    shutil.rmtree(tmp_path / "source")

    html = create_article(FORMULA)
    (tmp_path / "page.html").write_text(html)
    (tmp_path / "page.mhtml").write_bytes(create_mhtml(html, "https://example.com/"))
    inputs = [server.add_page("/installed", html), "page.html", "page.mhtml", "-"]
    # With no Node.js and no checkout on the paths.
    environment = {"PATH": os.defpath, "CHROMIUM": os.environ["CHROMIUM"], "HOME": str(tmp_path)}

    def run(*arguments):
        command = [scripts / "clean-web-clipper", *arguments]
        return subprocess.check_output(
            command, input=html, text=True, cwd=tmp_path, env=environment
        )

    output = run("--format=json", "--timeout=60", *inputs)
    assert ["$r^{2}$" in json.loads(line)["content"] for line in output.splitlines()] == [True] * 4
    assert run("--version") == f"clean-web-clipper {load_root_manifest()['version']}\n"
