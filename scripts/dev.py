"""Set up .venv when needed, then do one job. Further arguments go to the job.

python scripts/dev.py run       open the app
python scripts/dev.py test      run all tests
python scripts/dev.py lint      check style, types and the direction of imports
python scripts/dev.py bench     run the benchmarks
python scripts/dev.py pwa       build the phone web app into build/web/
python scripts/dev.py package   build this system's download into build/package/
python scripts/dev.py windows   run the tests that need no browser on Windows Python, in Wine
"""

import hashlib
import os
import signal
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
VENV = ROOT / ".venv"
PYTHON = str(VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python"))
INSTALLED = VENV / "scorekeeper-installed.txt"

LINT_IMPORTS = "from importlinter.cli import lint_imports_command; lint_imports_command()"
JOBS = {
    "run": [["-m", "scorekeeper"]],
    "test": [["-m", "pytest", "--numprocesses=auto", "--dist=loadfile", "--no-loadscope-reorder"]],
    "lint": [
        ["-m", "ruff", "check"],
        ["-m", "ruff", "format", "--check"],
        ["-m", "mypy"],
        ["-c", LINT_IMPORTS],
    ],
    "bench": [["-m", "benchmarks"]],
    "pwa": [["scripts/build_web.py"]],
    "package": [["scripts/package.py"]],
    "windows": [["scripts/windows.py"]],
}


def succeeds(*command: str, quiet: bool = False) -> bool:
    # Standard output belongs to the job: `run history --json` may be piped.
    output = subprocess.DEVNULL if quiet else sys.stderr
    try:
        return subprocess.call(command, cwd=ROOT, stdout=output, stderr=output) == 0
    except OSError:
        return False


def make_venv() -> None:
    """Keep a .venv that works; replace one whose Python is gone or too old."""
    if not succeeds(PYTHON, "-c", "import tomllib", quiet=True):
        if not succeeds(sys.executable, "-m", "venv", "--clear", str(VENV)):
            sys.exit("Could not make .venv. On Debian or Ubuntu, install python3-venv first.")
    elif not succeeds(PYTHON, "-c", "import pip", quiet=True):
        succeeds(PYTHON, "-m", "ensurepip")


def set_up(extras: "set[str]") -> None:
    """Install again when the dependencies have changed or the checkout has moved."""
    inputs = [(ROOT / name).read_bytes() for name in ("pyproject.toml", "constraints.txt")]
    state = hashlib.sha256(b"".join([*inputs, bytes(ROOT)])).hexdigest()
    installed = set(INSTALLED.read_text().split()) if INSTALLED.exists() else set()
    if {state, *extras} <= installed and Path(PYTHON).exists():
        return
    print("Setting up .venv. This takes a minute, and only happens once.", file=sys.stderr)
    make_venv()
    project = f".[{','.join(sorted(extras))}]" if extras else "."
    install = [PYTHON, "-m", "pip", "install", "-q", "--disable-pip-version-check", "-e", project]
    if not succeeds(*install, "-c", "constraints.txt"):
        print("The tested versions do not install here; trying the newest.", file=sys.stderr)
        if not succeeds(*install):
            sys.exit("Could not install the dependencies. Is this machine online?")
    kept = installed if state in installed and INSTALLED.exists() else set()
    INSTALLED.write_text("\n".join(sorted({state, *extras, *kept})))


def main(job: str = "", *arguments: str) -> int:
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit("Scorekeeper needs Python 3.11 or newer.")
    if job not in JOBS:
        print(__doc__)
        return 0 if job in ("-h", "--help") else 2
    if job == "run":
        set_up(set())
    else:
        set_up({"dev"})
        os.chdir(ROOT)
    commands = [[PYTHON, *command, *arguments] for command in JOBS[job]]
    if len(commands) == 1 and os.name == "posix":
        os.execv(PYTHON, commands[0])
    # Ctrl-C reaches the job too, which is left to end in its own way.
    signal.signal(signal.SIGINT, lambda *_args: None)
    return max(abs(subprocess.call(command)) for command in commands)


if __name__ == "__main__":
    try:
        sys.exit(main(*sys.argv[1:]))
    except KeyboardInterrupt:
        sys.exit(130)
