"""Builds this system's download with PyInstaller, and prints the path of the program last.

Usage: python scripts/package.py [--output DIR]
"""

import argparse
import os
import platform
import shutil
import subprocess
import sys
import sysconfig
import tarfile
import tomllib
from importlib import metadata
from importlib.util import find_spec
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parent.parent))

from scripts.build_web import ASSETS, CLIENT, FLET_FILES, RENDERERS
from scripts.web_python import COMPILER, ROOT, distributions, licences

MOST_MEGABYTES = 45
_SETTINGS = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))
VERSION = _SETTINGS["project"]["version"]
WHY_NETWORK = _SETTINGS["tool"]["flet"]["ios"]["info"]["NSLocalNetworkUsageDescription"]

# As in the web app, Pillow has a stand-in and dates have no zones.
_LEFT_OUT = {"pillow", "tzdata"}
_NEVER_RUN = (
    *("flet.testing", "flet.cli", "flet.pytest_plugin", "scorekeeper.platforms.browser"),
    *("tkinter", "unittest", "doctest", "pydoc", "pdb", "sqlite3", "readline", "curses"),
    *("distutils", "lib2to3", "xmlrpc", "pydantic.mypy", "pydantic.v1.mypy"),
)
# These import their modules by name, where PyInstaller cannot follow.
_WHOLE = ("scorekeeper", "flet", "flet_charts", "flet_web", "uvicorn", "charset_normalizer")


def _folder_of(package: str) -> Path:
    return Path(find_spec(package).origin).parent


def _modules_of(package: str) -> list[str]:
    folder = _folder_of(package)
    paths = (path.relative_to(folder.parent).with_suffix("") for path in folder.rglob("*.py"))
    names = (".".join(path.parts).removesuffix(".__init__") for path in paths)
    return sorted(name for name in names if not name.startswith(_NEVER_RUN))


def _notices(packages: list[metadata.Distribution], work: Path) -> list[tuple[Path, str]]:
    """The licences, and what `--version` reads."""
    (work / "python-packages.txt").write_bytes(licences(packages))
    (work / "METADATA").write_text(f"Name: scorekeeper\nVersion: {VERSION}\n")
    places = (sysconfig.get_path("stdlib"), sys.base_prefix)
    pythons = [path for place in places for path in Path(place).glob("LICENSE*.txt")]
    return [
        (work / "METADATA", f"scorekeeper-{VERSION}.dist-info"),
        (work / "python-packages.txt", "licences"),
        (ROOT / "LICENSE", "licences/scorekeeper"),
        (FLET_FILES / "assets" / "NOTICES", "licences/flutter"),
        *((path, "licences/python") for path in pythons[:1]),
    ]


def _data() -> list[tuple[Path, str]]:
    """Each file, and the folder that it goes to."""
    client = (*CLIENT, *RENDERERS["skwasm"], *RENDERERS["canvaskit"])
    folders = {
        "scorekeeper": _folder_of("scorekeeper").rglob("*.*"),
        "flet": _folder_of("flet").rglob("*.json"),
        "flet_web": (FLET_FILES / name for name in client),
    }
    inside = [
        (path, path.parent.relative_to(_folder_of(package).parent).as_posix())
        for package, paths in folders.items()
        for path in paths
        if path.suffix not in (".py", ".pyc")
    ]
    return [*inside, (ASSETS, "scorekeeper/assets"), (ROOT / "web/shell", "scorekeeper/web/shell")]


def contents(work: str) -> dict[str, object]:
    """For package.spec. Whatever else is installed here stays out, even if a library tries it."""
    needed = distributions(platform.system(), sysconfig.get_python_version())
    packages = [each for each in needed if each.name.lower() not in _LEFT_OUT]
    ours = {"scorekeeper", "PIL"} | {
        file.parts[0].partition(".")[0] for each in packages for file in each.files or ()
    }
    installed = set(metadata.packages_distributions()) - sys.stdlib_module_names
    # flet-cli's hook would pack Flet's own window, and Pillow's would look into the stand-in.
    for module in ("flet", "PIL", "PIL.Image"):
        Path(work, f"hook-{module}.py").touch()
    return {
        "hookspath": [work],
        "pathex": [str(ROOT), str(COMPILER / "stand-ins")],
        "hiddenimports": [name for package in _WHOLE for name in _modules_of(package)],
        "excludes": [*sorted(installed - ours), *_NEVER_RUN],
        "datas": [(str(path), to) for path, to in (*_data(), *_notices(packages, Path(work)))],
    }


def _pack(folder: Path, name: str) -> Path:
    """Into an archive beside the folder."""
    base = os.fspath(folder.with_name(name))
    if sys.platform == "win32":
        return Path(shutil.make_archive(base, "zip", folder.parent, folder.name))
    # This is gzip's own level. Python's takes much longer, and saves next to nothing.
    with tarfile.open(f"{base}.tar.gz", "w:gz", compresslevel=6) as archive:
        archive.add(folder, folder.name)
    return Path(f"{base}.tar.gz")


def build(output: Path) -> tuple[Path, Path]:
    """The packed download, and the program in its unpacked folder."""
    command = [sys.executable, "-m", "PyInstaller", "--noconfirm", "--log-level", "WARN"]
    command += ["--distpath", output, "--workpath", ROOT / "build" / "pyinstaller"]
    if subprocess.call([*command, ROOT / "scripts/package.spec"], cwd=ROOT, stdout=sys.stderr):
        sys.exit("The download was not built, because PyInstaller failed.")
    system, folder, program = {
        "win32": ("windows", "Scorekeeper", "Scorekeeper.exe"),
        "darwin": ("macos", "Scorekeeper.app", "Contents/MacOS/Scorekeeper"),
    }.get(sys.platform, (sys.platform, "Scorekeeper", "Scorekeeper"))
    name = f"Scorekeeper-{VERSION}-{system}-{platform.machine().lower()}"
    return _pack(output / folder, name), output / folder / program


def main() -> None:
    parser = argparse.ArgumentParser(description="Build this system's download.")
    parser.add_argument("--output", type=Path, default=ROOT / "build" / "package", metavar="DIR")
    packed, program = build(parser.parse_args().output.resolve())
    megabytes = packed.stat().st_size / 1e6
    if megabytes > MOST_MEGABYTES:
        sys.exit(f"{packed} has {megabytes:.1f} MB, and a download may have {MOST_MEGABYTES}.")
    print(f"Packed {packed}: {megabytes:.1f} MB. The program is:\n{program}")


if __name__ == "__main__":
    main()
