"""The place that holds the files: a folder on disk, or anything that behaves like one."""

import errno
import os
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, suppress
from pathlib import Path
from threading import Lock
from time import sleep, time_ns
from typing import TYPE_CHECKING, Protocol, TypeVar

from scorekeeper.history.errors import StorageError
from scorekeeper.i18n import _

if TYPE_CHECKING:
    from filelock import BaseFileLock

P = TypeVar("P")
T = TypeVar("T")

LOCK_SECONDS = 10
_WINDOWS = os.name == "nt"
# Some file systems keep times to two seconds, so a younger one may hide a second change.
_SETTLED_NS = 2_500_000_000
# Fewer files than this are looked at every time, which also notices one that was edited in place.
_MANY_FILES = 200
_CHUNK = 65536


class Folder(Protocol):
    """Names are relative, with "/": "matches/1f3a.json". Failures raise StorageError."""

    def read(self, name: str) -> bytes | None:
        """The content, or None if there is no such file."""

    def write(self, name: str, content: bytes) -> None:
        """Replace the file whole or not at all."""

    def move(self, name: str, new_name: str) -> None: ...

    def remove(self, name: str) -> None: ...

    def stamp(self, name: str) -> str | None:
        """A cheap value that changes with a file or a subfolder's list; None when unsure."""

    def stamps(self, subfolder: str) -> dict[str, str]:
        """A value per JSON file, by bare file name, that changes whenever the file does."""

    def lock(self) -> AbstractContextManager[object]:
        """Keeps other writers out. Re-entrant. What was written inside is lasting once it ends."""


def default_data_dir() -> Path:
    if chosen := os.environ.get("SCOREKEEPER_DATA_DIR"):
        return Path(chosen).expanduser()
    from platformdirs import user_data_path

    return user_data_path("scorekeeper", appauthor=False)


def _stamp(status: os.stat_result) -> str:
    # On Windows a listing has 0 for every inode, where a look at one file has the real one.
    return f"{status.st_mtime_ns:x}.{status.st_size:x}.{0 if _WINDOWS else status.st_ino:x}"


def _sync_folder(path: Path) -> None:
    if not _WINDOWS:
        descriptor = os.open(path, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        except OSError as error:
            # Network and phone file systems may not know how.
            if error.errno not in (errno.EINVAL, errno.ENOTSUP):
                raise
        finally:
            os.close(descriptor)


def _patiently(action: Callable[[P], T], path: P) -> T:
    """Windows refuses to replace a file that is open, and to open one that is being replaced."""
    for pause in (0.01, 0.05, 0.2):
        with suppress(PermissionError):
            return action(path)
        sleep(pause)
    return action(path)


def _read(path: str) -> bytes:
    """With half the system calls of `open`, which counts when a whole history is read."""
    descriptor = os.open(path, os.O_RDONLY | getattr(os, "O_BINARY", 0))
    try:
        chunks = []
        while chunk := os.read(descriptor, _CHUNK):
            chunks.append(chunk)
        return b"".join(chunks)
    finally:
        os.close(descriptor)


def _set_time(path: Path, moment_ns: int) -> None:
    """The kernel's own times move in ticks of milliseconds, too coarse to tell saves apart."""
    with suppress(OSError):
        os.utime(path, ns=(moment_ns, moment_ns))


class DiskFolder:
    def __init__(self, path: Path) -> None:
        self.path = path.absolute()
        # By subfolder: its stamp when it was listed, and the stamps of its files.
        self._listed: dict[str, tuple[str | None, dict[str, str]]] = {}
        self._unsynced: Path | None = None
        self._lock: BaseFileLock | None = None
        self._making_lock = Lock()

    def _sync(self) -> None:
        """Many files written to one folder under one lock share a single wait for the disk."""
        path, self._unsynced = self._unsynced, None
        if path:
            _sync_folder(path)

    def _cannot_read(self, name: str, error: OSError) -> StorageError:
        return StorageError(
            _("Cannot read {path}: {reason}.").format(
                path=self.path / name, reason=error.strerror or error
            )
        )

    @contextmanager
    def _writing(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            raise StorageError(
                _("Cannot save to {path}: {reason}.").format(
                    path=self.path, reason=error.strerror or error
                )
            ) from error

    def _make_room(self, name: str) -> Path:
        target = self.path / name
        if not target.parent.is_dir():
            target.parent.mkdir(parents=True, exist_ok=True)
            _sync_folder(target.parent.parent)
        return target

    @contextmanager
    def _keeping_list(self, name: str) -> Iterator[None]:
        """Around a change to one file, under the lock: saves listing thousands of others again."""
        subfolder, _slash, file = name.rpartition("/")
        stamp, files = self._listed.get(subfolder, (None, {}))
        current = stamp is not None and stamp == self.stamp(subfolder)
        yield
        if len(files) < _MANY_FILES:
            return
        # Dated back to a microsecond of our own, the folder shows the very next change by others.
        moment = (time_ns() - _SETTLED_NS) // 1000 * 1000 - 1000
        _set_time(self.path / subfolder, moment)
        stamp = self.stamp(subfolder)
        if not (stamp and stamp.startswith(f"{moment:x}.")):
            _set_time(self.path / subfolder, time_ns())
        elif current:
            try:
                files[file] = _stamp((self.path / name).stat())
            except OSError:
                files.pop(file, None)
            self._listed[subfolder] = stamp, files

    def read(self, name: str) -> bytes | None:
        # A plain string: building a Path costs as much as the read, 10,000 times over.
        path = f"{self.path}/{name}"
        try:
            return _patiently(_read, path) if _WINDOWS else _read(path)
        except (FileNotFoundError, NotADirectoryError):
            return None
        except OSError as error:
            raise self._cannot_read(name, error) from error

    def write(self, name: str, content: bytes) -> None:
        with self.lock(), self._writing(), self._keeping_list(name):
            target = self._make_room(name)
            if self._unsynced != target.parent:
                self._sync()
            # One name is enough under the lock, and a crash then leaves one stray file at most.
            temporary = target.with_name(".saving")
            try:
                with temporary.open("wb") as file:
                    file.write(content)
                    file.flush()
                    os.fsync(file.fileno())
                _set_time(temporary, time_ns())
                _patiently(temporary.replace, target)
            except OSError:
                with suppress(OSError):
                    temporary.unlink()
                raise
            self._unsynced = target.parent

    def move(self, name: str, new_name: str) -> None:
        with self.lock(), self._writing(), self._keeping_list(name), self._keeping_list(new_name):
            source, target = self.path / name, self._make_room(new_name)
            _patiently(source.replace, target)
            _sync_folder(target.parent)
            _sync_folder(source.parent)

    def remove(self, name: str) -> None:
        with self._writing():
            (self.path / name).unlink(missing_ok=True)

    def stamp(self, name: str) -> str | None:
        if name in self._listed and len(self._listed[name][1]) < _MANY_FILES:
            return None
        try:
            status = (self.path / name).stat()
        except OSError:
            return None
        return _stamp(status) if abs(time_ns() - status.st_mtime_ns) > _SETTLED_NS else None

    def stamps(self, subfolder: str) -> dict[str, str]:
        stamp, listed = self.stamp(subfolder), self._listed.get(subfolder)
        if stamp is None or listed is None or listed[0] != stamp:
            listed = self._listed[subfolder] = stamp, self._list(subfolder)
        return listed[1].copy()

    def _list(self, subfolder: str) -> dict[str, str]:
        found = {}
        try:
            with os.scandir(self.path / subfolder) as entries:
                for entry in entries:
                    if entry.name.endswith(".json") and not entry.name.startswith("."):
                        try:
                            found[entry.name] = _stamp(entry.stat())
                        except FileNotFoundError:
                            continue
        except FileNotFoundError:
            return {}
        except OSError as error:
            raise self._cannot_read(subfolder, error) from error
        return found

    @property
    def _file_lock(self) -> "BaseFileLock":
        """Made late, as filelock is slow to import, and once: cached_property may run twice."""
        with self._making_lock:
            if self._lock is None:
                from filelock import FileLock

                self._lock = FileLock(self.path / "lock", timeout=LOCK_SECONDS)
            return self._lock

    @contextmanager
    def lock(self) -> Iterator[None]:
        from filelock import Timeout

        with self._writing():
            try:
                if not self._file_lock.is_locked:
                    self._make_room("lock")
                self._file_lock.acquire(poll_interval=0.002)
            except Timeout as error:
                raise StorageError(
                    _("Another Scorekeeper is keeping {path} busy. Please try again.").format(
                        path=self.path
                    )
                ) from error
        try:
            yield
        finally:
            try:
                if self._file_lock.lock_counter == 1:
                    with self._writing():
                        self._sync()
            finally:
                self._file_lock.release()
