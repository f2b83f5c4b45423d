"""The build's guards. tests/browser/test_phone.py runs what it makes."""

from pathlib import Path

import pytest

from scripts import build_web, web_python
from scripts.web_python import BuildError


@pytest.mark.parametrize(
    ("path", "old", "message"),
    [
        ("index.html", b'<base href="/">', "index.html matches 0 times.*under any path"),
        ("flutter_bootstrap.js", b"serviceWorkerSettings: {", "unregisters ours"),
        ("main.dart.wasm", b"@rive-app", "animation player"),
        ("main.dart.mjs", b"jsSend", "no longer calls jsSend"),
        ("main.dart.js", b"Wakelock.toggle", "no longer calls Wakelock.toggle"),
        ("manifest.json", b"orientation", "manifest.json no longer"),
        ("assets/FontManifest.json", b"MaterialIcons", "FontManifest.json no longer"),
    ],
)
def test_a_patch_that_no_longer_applies_fails_the_build(tmp_path, monkeypatch, path, old, message):
    read = Path.read_bytes

    def read_changed(file):
        is_it = file == build_web.FLET_FILES / path
        return read(file).replace(old, b"changed") if is_it else read(file)

    monkeypatch.setattr(Path, "read_bytes", read_changed)
    with pytest.raises(BuildError, match=message):
        build_web.build(tmp_path / "site")
    assert not (tmp_path / "site").exists()


def test_a_folder_with_other_files_is_not_wiped(tmp_path):
    (tmp_path / "notes.txt").write_text("mine")
    with pytest.raises(BuildError, match="something other than an earlier build"):
        build_web.build(tmp_path)
    assert (tmp_path / "notes.txt").exists()


def test_a_dot_file_is_left_out_of_the_site(tmp_path):
    for name in (".DS_Store", "bull.svg"):
        (tmp_path / name).touch()
    assert list(build_web.read_folder(tmp_path)) == ["bull.svg"]


def test_without_node_source_is_shipped_and_the_build_says_so(monkeypatch, capsys):
    monkeypatch.setattr(web_python, "find_node", lambda: None)
    archives = web_python.archives(build_web.FLET_FILES / "pyodide", build_web.lock_file())
    assert "No Node found" in capsys.readouterr().err
    assert "scorekeeper/platforms/browser/boot.py" in archives["app"]
    assert "reportlab/pdfgen/canvas.py" in archives["sheets"]
    assert not any(
        name.startswith(("reportlab", "scorekeeper/platforms/desktop")) for name in archives["app"]
    )
