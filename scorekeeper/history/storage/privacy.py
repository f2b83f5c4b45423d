"""Keeping the data folder from the computer's other accounts."""

import os
import re
import stat
from contextlib import suppress
from pathlib import Path

FILE_MODE, FOLDER_MODE = 0o600, 0o700
_OTHERS = 0o077
_LISTS = (
    "players|settings|games|game_changes|calculator|rooms|seasons|nights|sharing"
    "|table_answers|unsaved"
)
# With the copies that sync tools make of the lists.
_AT_THE_TOP = re.compile(
    rf"(Copy of )?({_LISTS})([ ._(\[-].*)?\.json|index\.cache|lock(\.next)?"
    r"|server\.(lock|port)|\.saving|matches|trash|backups|damaged|merged"
)
_FURTHER_DOWN = re.compile(r".*\.json|lock(\.next)?|\.saving\d*|format-\d+|matches|trash")
_LEFT_BY_THE_SYSTEM = {".DS_Store", ".directory"}


def private_opener(path: str, flags: int) -> int:
    """An `opener` for `open`, whose new files only their owner can read."""
    return os.open(path, flags, FILE_MODE)


def make_private_folder(path: Path, top: Path) -> None:
    """Make a folder at or under `top`. What is missing above `top` gets the usual permissions."""
    if path != top:
        make_private_folder(path.parent, top)
    path.mkdir(FOLDER_MODE, parents=True, exist_ok=True)


def make_private(data_dir: Path) -> None:
    """Take other accounts' access from what is ours in a data folder. It never fails.

    A folder that also holds other things keeps its permissions, and so do those things.
    On Windows, a folder has the permissions of the user's profile.
    """
    if os.name == "posix":
        with suppress(OSError):
            names = {each.name for each in data_dir.iterdir()} - _LEFT_BY_THE_SYSTEM
            # Where we have never saved, a "settings.json" is somebody else's.
            if not names or names & {"lock", "server.lock", "players.json", "matches"}:
                _tighten_folder(data_dir, _AT_THE_TOP)


def _tighten_folder(folder: Path, ours: re.Pattern[str]) -> None:
    """The folder itself comes last, so a private one needs no second look at the next start."""
    shared = bool(folder.stat().st_mode & stat.S_ISVTX)
    for path in folder.iterdir():
        if not ours.fullmatch(path.name):
            shared = shared or path.name not in _LEFT_BY_THE_SYSTEM
            continue
        with suppress(OSError):
            mode = path.lstat().st_mode
            if stat.S_ISREG(mode):
                _tighten(path)
            elif stat.S_ISDIR(mode) and mode & _OTHERS:
                _tighten_folder(path, _FURTHER_DOWN)
    if not shared:
        _tighten(folder)


def _tighten(path: Path) -> None:
    status = path.stat()
    if status.st_mode & _OTHERS and status.st_uid == os.geteuid():
        path.chmod(stat.S_IMODE(status.st_mode) & ~_OTHERS)
