"""All that can be checked of the native builds without the Flutter SDK."""

import inspect
import os
import shutil
import socket
import subprocess
import sys
import tomllib
from contextlib import contextmanager

import msgpack
import pytest
from flet_cli.commands import build_base

from scorekeeper.history.store import open_store
from scripts.web_python import ROOT, distributions
from tests.matches import WORKED, match_from
from tests.serving import wait_until

SETTINGS = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["tool"]["flet"]
DESKTOP_ONLY = {"flet-web", "fastapi", "uvicorn", "click", "platformdirs", "ifaddr"}

needs_unix = pytest.mark.skipif(os.name != "posix", reason="uses links and a Unix socket")


def keys(table, prefix=""):
    for key, value in table.items():
        yield from keys(value, f"{prefix}{key}.") if isinstance(value, dict) else [prefix + key]


@pytest.mark.parametrize("key", list(keys(SETTINGS)))
def test_flet_cli_reads_each_setting(key):
    source = "".join(inspect.getsource(build_base).split())
    ways = (
        f'get_pyproject("tool.flet.{key}")',
        f'get_platform_setting("{key.removeprefix("android.")}"',
        f'self.options.{key.replace(".", "_")},"{key.removeprefix("splash.")}"',
    )
    assert any(way in source for way in ways)


@pytest.mark.parametrize("system", ["Android", "iOS", "Emscripten"])
def test_a_phone_gets_no_desktop_package(system):
    assert {each.name for each in distributions("Linux")} >= DESKTOP_ONLY
    assert DESKTOP_ONLY.isdisjoint(each.name for each in distributions(system))


@pytest.fixture
def phone(tmp_path):
    """The command and options that run Python with what an Android package holds, and no more."""
    app, packages = tmp_path / "app", tmp_path / "packages"
    for folder in ("scorekeeper", "assets"):
        shutil.copytree(ROOT / folder, app / folder)
    shutil.copy(ROOT / "main.py", app)
    for excluded in SETTINGS["app"]["exclude"]:
        assert (ROOT / excluded).exists()
        shutil.rmtree(app / excluded, ignore_errors=True)
    packages.mkdir()
    for each in distributions("Android"):
        for top in {file.parts[0] for file in each.files} - {"..", "__pycache__"}:
            (packages / top).symlink_to(each.locate_file(top))
    environment = {"PYTHONPATH": str(packages), "FLET_APP_STORAGE_DATA": str(tmp_path / "data")}
    environment |= {"FLET_PLATFORM": "android", "FLET_SERVER_UDS_PATH": "flet.sock"}
    return [sys.executable, "-S"], {"cwd": app, "env": environment}


@contextmanager
def connected(path, app):
    with socket.socket(socket.AF_UNIX) as client:
        # By a relative name, since a socket's path may not be long.
        wait_until(lambda: app.poll() is not None or not client.connect_ex(os.path.relpath(path)))
        assert app.poll() is None, "main.py ended"
        client.settimeout(30)
        yield client


@needs_unix
def test_main_shows_the_match_kept_in_app_storage(phone, tmp_path, monkeypatch):
    python, options = phone
    open_store(tmp_path / "data").start(match_from(WORKED, rounds=2))
    monkeypatch.chdir(options["cwd"])
    page = {"route": "/", "platform": "android", "width": 390, "height": 844}
    hello = b"\0" + msgpack.packb([1, {"session_id": "", "page_name": "", "page": page}])
    with subprocess.Popen([*python, "main.py"], **options) as app:
        try:
            with connected(options["cwd"] / "flet.sock", app) as client:
                client.sendall(len(hello).to_bytes(4, "little") + hello)
                screen = b""
                while b"New match" not in screen or b"Nathan" not in screen:
                    received = client.recv(1 << 16)
                    screen += received
                    assert received and b"Traceback" not in screen, screen
        finally:
            app.kill()


@needs_unix
def test_every_screen_and_format_imports_with_a_phones_packages(phone):
    python, options = phone
    script = """if True:
        import importlib, pathlib
        for folder in ("ui", "play", "formats", "history"):
            for path in pathlib.Path("scorekeeper", folder).rglob("[a-z]*.py"):
                importlib.import_module(".".join(path.with_suffix("").parts))
    """
    subprocess.run([*python, "-c", script], check=True, **options)
