"""Installed away from the checkout, with only the dependencies that it declares."""

import json
import os
import shutil
import subprocess
import sys

import pytest
from pypdf import PdfReader

from tests.remote import cookie_from, fetch, owner_of, play_worked_match
from tests.serving import ROOT, Server


@pytest.fixture(autouse=True)
def _no_checkout_on_the_path(monkeypatch):
    monkeypatch.delenv("PYTHONPATH", raising=False)
    # What the new environment imports is then compiled once, and the rest never.
    monkeypatch.delenv("PYTHONDONTWRITEBYTECODE", raising=False)


def run(*command, cwd):
    result = subprocess.run(command, cwd=cwd, capture_output=True, text=True, check=False)
    assert result.returncode == 0, result.stdout + result.stderr
    return result.stdout


@pytest.fixture(scope="module")
def programs(tmp_path_factory):
    """The folder of programs in a new virtual environment."""
    venv = tmp_path_factory.mktemp("venv")
    run(sys.executable, "-m", "venv", "--without-pip", venv, cwd=venv)
    return venv / ("Scripts" if os.name == "nt" else "bin")


def built_wheel(folder):
    run(sys.executable, "-m", "build", "--outdir", folder, ROOT, cwd=folder)
    return next(folder.glob("*.whl"))


def git_address(_folder):
    if not ((ROOT / ".git").exists() and shutil.which("git")):
        pytest.skip("needs git, and a copy that is a git checkout")
    return f"git+{ROOT.as_uri()}"


@pytest.mark.parametrize("source", [built_wheel, git_address])
def test_an_install_plays_the_worked_match_and_prints_a_sheet(source, programs, tmp_path):
    pip = (sys.executable, "-m", "pip", "--python", programs.parent)
    scorekeeper = programs / "scorekeeper"
    run(*pip, "uninstall", "-y", "scorekeeper", cwd=tmp_path)
    run(*pip, "install", "--no-compile", source(tmp_path), cwd=tmp_path)

    run(scorekeeper, "sheet", "--output", "sheet.pdf", "--player", "Дмитрий", cwd=tmp_path)
    assert "Дмитрий" in PdfReader(tmp_path / "sheet.pdf").pages[0].extract_text()

    with Server(tmp_path / "data", command=[scorekeeper], cwd=tmp_path) as server:
        manifest = json.loads(fetch(f"{server.url}/manifest.json").body)
        icons = [icon["src"] for icon in manifest["icons"]]
        fonts = [f"fonts/{font.name}" for font in (ROOT / "assets/fonts").glob("*.[ot]tf")]
        assert icons and fonts
        for path in (*icons, *fonts, "icons/bull.svg"):
            assert fetch(f"{server.url}/{path}").body == (ROOT / "assets" / path).read_bytes()
        script = (ROOT / "web/shell/shell.js").read_bytes()
        assert fetch(f"{server.url}/web/shell.js").body == script
        host = owner_of(server)
        play_worked_match(host)
        host.tap("Rematch")
        host.sees("No rounds yet")
        link = host.share_table()
        assert b"Who are you?" in fetch(link.split("join/")[0], Cookie=cookie_from(link)).body
