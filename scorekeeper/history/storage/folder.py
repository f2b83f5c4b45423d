"""The place that holds the files: a folder on disk, or anything that behaves like one."""

import errno
import os
from collections.abc import Callable, Iterator, Mapping
from contextlib import AbstractContextManager, ExitStack, contextmanager, suppress
from io import FileIO
from pathlib import Path
from threading import Lock
from time import sleep, time_ns
from typing import TYPE_CHECKING, Protocol, TypeVar

from scorekeeper.history.errors import StorageError
from scorekeeper.history.storage.privacy import FILE_MODE, make_private_folder, private_opener
from scorekeeper.i18n import _

if TYPE_CHECKING:
    from filelock import BaseFileLock

P = TypeVar("P")
T = TypeVar("T")

LOCK_SECONDS = 10
# macOS lets a process have 256 files open.
_OPEN_AT_ONCE = 100
_FLUSHED_AT_ONCE = 8
_WINDOWS = os.name == "nt"
# File times move in ticks, so a time this young may hide a second change. A tick is some
# milliseconds, but up to two seconds on a file system that keeps no fractions.
_TICK_NS, _LONG_TICK_NS = 50_000_000, 2_500_000_000


class Folder(Protocol):
    """A set of files.

    Names are relative, with "/": "matches/1f3a.json". Failures raise StorageError.
    """

    def read(self, name: str) -> bytes | None:
        """The content, or None if there is no such file."""

    def write(self, name: str, content: bytes) -> None:
        """Replace the file whole or not at all."""

    def write_all(self, files: Mapping[str, bytes]) -> None:
        """Replace each of these files of one subfolder whole or not at all."""

    def sync(self) -> None:
        """Make lasting what has been written, without waiting for the lock to end."""

    def move(self, name: str, new_name: str) -> None: ...

    def remove(self, name: str) -> None: ...

    def stamp(self, subfolder: str) -> str | None:
        """A cheap value that changes when a file comes, goes or is replaced; None when unsure."""

    def stamps(self, subfolder: str) -> dict[str, str]:
        """A value per JSON file, by bare file name, that changes whenever the file does."""

    def lock(self, wait: bool = True) -> AbstractContextManager[object]:
        """Keeps other writers out. Re-entrant. What was written inside is lasting once it ends.

        Without `wait`, it raises StorageError at once if another writer is busy.
        """


def default_data_dir() -> Path:
    if chosen := os.environ.get("SCOREKEEPER_DATA_DIR"):
        return Path(chosen).expanduser()
    from platformdirs import user_data_path

    return user_data_path("scorekeeper", appauthor=False)


def _stamp(status: os.stat_result) -> str:
    return f"{status.st_mtime_ns:x}.{status.st_size:x}.{status.st_ino:x}"


def flush_to_disk(descriptor: int) -> None:
    """On Apple's systems fsync stops at the drive's cache, and only F_FULLFSYNC goes further."""
    if not _WINDOWS:
        import fcntl

        if full_sync := getattr(fcntl, "F_FULLFSYNC", None):
            # Not every file system has it. A real fault shows again in fsync.
            with suppress(OSError):
                fcntl.fcntl(descriptor, full_sync)
                return
    os.fsync(descriptor)


def _sync_folder(path: Path) -> None:
    if not _WINDOWS:
        descriptor = os.open(path, os.O_RDONLY)
        try:
            flush_to_disk(descriptor)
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


def _flush_all(descriptors: list[int]) -> None:
    """A disk takes many flushes at once in hardly more time than one."""
    if len(descriptors) == 1:
        flush_to_disk(descriptors[0])
        return
    from concurrent.futures import ThreadPoolExecutor

    with ThreadPoolExecutor(_FLUSHED_AT_ONCE) as threads:
        list(threads.map(flush_to_disk, descriptors))


def _read(path: str) -> bytes:
    """A Path and a buffer would take longer than reading a match does."""
    with FileIO(path) as file:
        return file.readall()


def _set_time(path: str, moment_ns: int) -> None:
    """The kernel's own times move in ticks of milliseconds, too coarse to tell saves apart."""
    with suppress(OSError):
        os.utime(path, ns=(moment_ns, moment_ns))


class DiskFolder:
    """A Folder on a disk, which several threads and processes may use at once."""

    def __init__(self, path: Path) -> None:
        self.path = path.absolute()
        self._unsynced: Path | None = None
        self._locks: tuple[BaseFileLock, BaseFileLock] | None = None
        self._making_locks = Lock()

    def sync(self) -> None:
        """Many files written to one folder under one lock share a single wait for the disk."""
        path, self._unsynced = self._unsynced, None
        if path:
            with self._writing():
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
            make_private_folder(target.parent, self.path)
            _sync_folder(target.parent.parent)
        return target

    def read(self, name: str) -> bytes | None:
        try:
            if _WINDOWS:
                return _patiently(Path.read_bytes, self.path / name)
            return _read(f"{self.path}/{name}")
        except (FileNotFoundError, NotADirectoryError):
            return None
        except OSError as error:
            raise self._cannot_read(name, error) from error

    def write(self, name: str, content: bytes) -> None:
        self._write({name: content})

    def write_all(self, files: Mapping[str, bytes]) -> None:
        names = list(files)
        for start in range(0, len(names), _OPEN_AT_ONCE):
            self._write({name: files[name] for name in names[start : start + _OPEN_AT_ONCE]})

    def _write(self, files: Mapping[str, bytes]) -> None:
        """All are written before any is waited for, so that the disk can take them together."""
        with self.lock(), self._writing(), ExitStack() as opened:
            place = self._make_room(next(iter(files))).parent
            if self._unsynced != place:
                self.sync()
            # The same names each time, under the lock, so that crashes leave few stray files.
            temporaries = [f"{place}/.saving{at or ''}" for at in range(len(files))]
            try:
                written = []
                for path, content in zip(temporaries, files.values(), strict=True):
                    written.append(opened.enter_context(open(path, "wb", opener=private_opener)))
                    written[-1].write(content)
                    written[-1].flush()
                _flush_all([file.fileno() for file in written])
                opened.close()
                self._unsynced = place
                for path, name in zip(temporaries, files, strict=True):
                    _set_time(path, time_ns())
                    _patiently(Path(path).replace, self.path / name)
            except OSError:
                with suppress(OSError):
                    opened.close()
                for path in temporaries:
                    with suppress(OSError):
                        Path(path).unlink()
                raise

    def move(self, name: str, new_name: str) -> None:
        with self.lock(), self._writing():
            source, target = self.path / name, self._make_room(new_name)
            self.sync()
            _patiently(source.replace, target)
            _sync_folder(target.parent)
            _sync_folder(source.parent)

    def remove(self, name: str) -> None:
        with self._writing():
            (self.path / name).unlink(missing_ok=True)

    def stamp(self, subfolder: str) -> str | None:
        try:
            status = (self.path / subfolder).stat()
        except OSError:
            return None
        tick = _TICK_NS if status.st_mtime_ns % 10**9 else _LONG_TICK_NS
        return _stamp(status) if abs(time_ns() - status.st_mtime_ns) > tick else None

    def stamps(self, subfolder: str) -> dict[str, str]:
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

    def _file_locks(self) -> "tuple[BaseFileLock, BaseFileLock]":
        """Made late, as filelock is slow to import, and once: cached_property may run twice."""
        with self._making_locks:
            if self._locks is None:
                from filelock import FileLock

                self._locks = (
                    FileLock(self.path / "lock", mode=FILE_MODE),
                    FileLock(self.path / "lock.next", mode=FILE_MODE),
                )
            return self._locks

    @contextmanager
    def lock(self, wait: bool = True) -> Iterator[None]:
        from filelock import Timeout

        (lock, next_in_line), seconds = self._file_locks(), LOCK_SECONDS if wait else 0
        if lock.is_locked:
            yield
            return
        with self._writing():
            self._make_room("lock")
            try:
                # Who waits holds the second lock, so an import cannot take turn after turn.
                with next_in_line.acquire(seconds, poll_interval=0.002):
                    lock.acquire(seconds, poll_interval=0.002)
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
                self.sync()
            finally:
                lock.release()
