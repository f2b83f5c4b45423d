"""The Python half of the web app: archives of bytecode, split by when they are needed."""

import io
import json
import re
import shutil
import subprocess
import sys
import tomllib
from collections.abc import Iterator
from hashlib import sha256
from importlib import metadata
from importlib.util import find_spec
from pathlib import Path
from tempfile import TemporaryDirectory
from zipfile import ZIP_DEFLATED, ZIP_LZMA, ZIP_STORED, ZipFile, ZipInfo

from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

ROOT = Path(__file__).resolve().parent.parent
COMPILER = ROOT / "web" / "build-tools"
BYTECODE_CACHE = ROOT / "build" / "bytecode.zip"

Files = dict[str, bytes]

_SCREENS = ("scorekeeper/app/", "scorekeeper/platforms/browser/")
# Any other package is part of the start.
FIRST_USE = {
    "sheets": {"reportlab", "PIL", "arabic_reshaper", "bidi"},
    "files": {"openpyxl", "et_xmlfile", "defusedxml", "charset_normalizer", "dateutil", "segno"},
    "statistics": {"openskill"},
}
# These modules wait for a feature too, unless the screens import them.
_LATER_OF_APP = re.compile(
    r"(scorekeeper/(exchange|paper)|cattrs/preconf|flet/(auth|security)"
    r"|flet/controls/(core|cupertino|material|services))/.*\.pyc"
)
_LATER_OF_STDLIB = re.compile(r"(?!_?pyodide/|encodings/(utf_|ascii|latin_1))")
# Pillow has a stand-in, the browser's store locks without filelock, and dates have no zones.
_LEFT_OUT = {"pillow", "filelock", "tzdata"}
_NOT_FOR_BROWSERS = re.compile(
    r"scorekeeper/(platforms/(desktop|serving|native)\b|guests/|cli\b|__main__)"
    r"|flet/(testing|fastapi)/|flet/controls/cupertino/.*\.json|reportlab/graphics/"
)


class BuildError(Exception):
    """The site cannot be built; the message says why."""


def distributions(system: str, python: str = "3.14") -> list[metadata.Distribution]:
    """The installed packages that the app depends on, on this `platform_system`."""
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    environment = {"platform_system": system, "python_version": python, "extra": ""}
    found: dict[str, metadata.Distribution] = {}
    waiting = list(project["dependencies"])
    while waiting:
        requirement = Requirement(waiting.pop())
        name = canonicalize_name(requirement.name)
        if name not in found and (
            not requirement.marker or requirement.marker.evaluate(environment)
        ):
            found[name] = metadata.distribution(name)
            waiting += found[name].requires or ()
    return [found[name] for name in sorted(found)]


def shipped() -> list[metadata.Distribution]:
    return [each for each in distributions("Emscripten") if each.name.lower() not in _LEFT_OUT]


def licences(packages: list[metadata.Distribution]) -> bytes:
    return "\n\n".join(
        f"==== {each.name} {each.version} ====\n\n{file.read_text(encoding='utf-8')}"
        for each in packages
        for file in each.files or ()
        if file.parts[0].endswith(".dist-info") and re.match("LICEN[CS]E|COPYING", file.name)
    ).encode()


def _sources() -> Iterator[tuple[str, Path]]:
    for each in shipped():
        for file in each.files or ():
            if file.suffix in (".py", ".json") and not re.search(r"\.\.|-info", file.parts[0]):
                yield file.as_posix(), Path(file.locate())
    for base, folder in ((ROOT, "scorekeeper"), (COMPILER / "stand-ins", "PIL")):
        for path in (base / folder).rglob("*.py"):
            yield path.relative_to(base).as_posix(), path


def _used_by_screens(files: Files) -> bytes:
    screens = sorted(name for name in files if name.startswith(_SCREENS))
    source = b"\n".join(files[name] for name in screens).decode()
    modules = list(map(_module, screens))
    names = sorted(set(re.findall(r"\bft\.(\w+)", source)))
    return f"MODULES = {modules}\nFLET_NAMES = {names}\n".encode()


def _package(name: str) -> str:
    return re.split(r"[/.]", name)[0]


def _module(name: str) -> str:
    return re.sub(r"(/__init__)?\.pyc?$", "", name).replace("/", ".")


def _take(files: Files, packages: set[str]) -> Files:
    return {name: files.pop(name) for name in list(files) if _package(name) in packages}


def _take_unused(files: Files, used: set[str], which: re.Pattern[str]) -> Files:
    names = [name for name in files if which.match(name) and _module(name) not in used]
    return {name: files.pop(name) for name in names}


def zipped(files: Files, method: int = ZIP_DEFLATED) -> bytes:
    """The same bytes for the same files, so that an update fetches only what changed."""
    buffer = io.BytesIO()
    with ZipFile(buffer, "w") as archive:
        for name in sorted(files):
            archive.writestr(ZipInfo(name), files[name], method)
    return buffer.getvalue()


def zipped_as_one(files: Files) -> bytes:
    """Half the size of an archive whose files are packed one by one. interpreter.js opens it."""
    return zipped({"code.zip": zipped(files, ZIP_STORED)}, ZIP_LZMA)


def unzipped(path: Path) -> Files:
    with ZipFile(path) as archive:
        return {name: archive.read(name) for name in archive.namelist() if name[-1] != "/"}


def find_node() -> str | None:
    """Playwright's own Node, which the development set-up installs, or else the system's."""
    spec = find_spec("playwright")
    bundled = Path(spec.origin).parent / "driver" if spec and spec.origin else None
    return (bundled and shutil.which("node", path=bundled)) or shutil.which("node")


class Pyodide:
    """The browser's Python under Node. Bytecode only runs on the version that made it."""

    def __init__(self, node: str, runtime: Path, lock_file: object, work: Path) -> None:
        self._command = [node, COMPILER / "run.mjs", runtime, work]
        self._work = work
        (work / "lock.json").write_text(json.dumps(lock_file))
        self._salt = json.dumps(lock_file).encode() + b"".join(
            (COMPILER / name).read_bytes() for name in ("compile.py", "run.mjs")
        )

    def _run(self, script: str) -> None:
        command = [*self._command, COMPILER / script]
        done = subprocess.run(command, capture_output=True, encoding="utf-8")
        if done.returncode:
            raise BuildError(f"{script} failed in Pyodide:\n{done.stderr[-3000:]}")

    def compile(self, files: Files) -> Files:
        keys = {
            name: sha256(self._salt + name.encode() + content).hexdigest()
            for name, content in files.items()
            if name.endswith(".py")
        }
        known = unzipped(BYTECODE_CACHE) if BYTECODE_CACHE.exists() else {}
        if new := {name: files[name] for name, key in keys.items() if key not in known}:
            (self._work / "sources.zip").write_bytes(zipped(new, ZIP_STORED))
            self._run("compile.py")
            known |= {keys[n]: code for n, code in unzipped(self._work / "compiled.zip").items()}
            BYTECODE_CACHE.parent.mkdir(exist_ok=True)
            fresh = BYTECODE_CACHE.with_name(self._work.name)
            fresh.write_bytes(zipped({key: known[key] for key in keys.values()}, ZIP_STORED))
            fresh.replace(BYTECODE_CACHE)
        data = {name: content for name, content in files.items() if name not in keys}
        return data | {f"{name}c": known[key] for name, key in keys.items()}

    def modules_at_start(self, app: Files) -> list[set[str]]:
        """Those that it takes to open the app's archive, and those once the screens are there."""
        (self._work / "app.zip").write_bytes(zipped(app, ZIP_STORED))
        self._run("trace.py")
        return list(map(set, json.loads((self._work / "modules.json").read_bytes())))


def archives(runtime: Path, lock_file: object) -> dict[str, Files]:
    """By name: "stdlib" and "app" for the start, "more-stdlib", "more-app" and FIRST_USE's."""
    stdlib = unzipped(runtime / "python_stdlib.zip")
    app = {
        name: path.read_bytes() for name, path in _sources() if not _NOT_FOR_BROWSERS.match(name)
    }
    app["used_by_screens.py"] = _used_by_screens(app)
    standard = set(map(_package, stdlib))
    if not (node := find_node()):
        print(
            "No Node found, so the site ships source instead of bytecode and starts more slowly. "
            "Install Node or Playwright to mend that.",
            file=sys.stderr,
        )
        later = {feature: _take(app, packages) for feature, packages in FIRST_USE.items()}
        return {"stdlib": stdlib, "app": app, "more-stdlib": {}, "more-app": {}, **later}
    with TemporaryDirectory() as work:
        pyodide = Pyodide(node, runtime, lock_file, Path(work))
        app = pyodide.compile(stdlib | app)
        stdlib = _take(app, standard)
        later = {feature: _take(app, packages) for feature, packages in FIRST_USE.items()}
        for_python, for_screens = pyodide.modules_at_start(app)
    later["more-stdlib"] = _take_unused(stdlib, for_screens, _LATER_OF_STDLIB)
    later["more-app"] = _take_unused(app, for_screens, _LATER_OF_APP)
    return {"stdlib": _take(stdlib, set(map(_package, for_python))), "app": app | stdlib, **later}


def archive_of_modules(archives: dict[str, Files]) -> dict[str, str]:
    """Where each module is that the start leaves out, unless it is beside its package."""
    found = {}
    for archive in sorted(archives.keys() - {"stdlib", "app"}):
        modules = {_module(name) for name in archives[archive] if ".py" in name}
        outermost = (each for each in sorted(modules) if each.rpartition(".")[0] not in modules)
        found |= dict.fromkeys(outermost, f"python/{archive}.zip")
    return found
