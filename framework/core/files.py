"""Saves a file in one step, and one writer at a time, so that no crash or rival leaves it half written."""

from __future__ import annotations

import errno
import os
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Self

_WAIT_SECONDS = 5.0
_LONGEST_NAME = 60  # letters of four bytes each, with our additions, still fit in a file's name
_RETRY_PAUSES = (0.01, 0.05, 0.2, 0.5)


class FileClaim:
    """The sole right to write a file, from when it is made until `release()` or the end of a `with` block.

    Raises OSError if the folder cannot be written, or if another writer keeps the file for over `wait` seconds.
    The lock and the draft have fixed names, so the next claim clears away what a killed writer left.
    """

    def __init__(self, path: str | os.PathLike[str], wait: float = _WAIT_SECONDS) -> None:
        from filelock import FileLock, Timeout

        self._is_device = Path(path).is_char_device() or Path(path).is_fifo()  # such as /dev/null: never replace it
        self.path = Path(path if self._is_device else os.path.realpath(path))  # so that a link to it stays a link
        self._draft, self._lock_file = _companions(self.path)
        self._lock = FileLock(self._lock_file, timeout=wait, thread_local=False)
        if self._is_device:
            return
        self.path.parent.stat()  # or the lock would make a mistyped folder
        if self.path.is_dir():
            raise IsADirectoryError(errno.EISDIR, "it is a folder", os.fspath(path))
        if self.path.exists() and not os.access(self.path, os.W_OK):
            raise PermissionError(errno.EACCES, "it is read-only", os.fspath(path))
        try:
            self._lock.acquire()
        except Timeout:
            raise BlockingIOError(errno.EAGAIN, "another game is writing it", os.fspath(path)) from None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.release()

    @contextmanager
    def replacing(self) -> Iterator[Path]:
        """Gives a draft to write, with the same suffix. It becomes the file unless the block raises."""
        if self._is_device:
            yield self.path
            return
        self._draft.unlink(missing_ok=True)
        yield self._draft
        with self._draft.open("r+b") as written:
            os.fsync(written.fileno())
        with suppress(OSError):
            self._draft.chmod(self.path.stat().st_mode)
        for pause in _RETRY_PAUSES:
            with suppress(PermissionError):  # Windows refuses while a reader or a virus scanner has it open
                self._draft.replace(self.path)
                break
            time.sleep(pause)
        else:
            self._draft.replace(self.path)
        _sync_folder(self.path.parent)

    def save(self, data: bytes) -> None:
        with self.replacing() as draft:
            draft.write_bytes(data)

    def release(self) -> None:
        """Leaves nothing beside the file. Releasing twice is harmless."""
        if self._lock.is_locked:
            for litter in (self._draft, self._lock_file):  # a waiter notices that its lock has gone, and makes another
                with suppress(OSError):  # on Windows, the lock removes itself
                    litter.unlink()
            self._lock.release()


@contextmanager
def replacing(path: str | os.PathLike[str]) -> Iterator[Path]:
    """Claims a file for one save: `with replacing(path) as draft: draft.write_bytes(data)`."""
    with FileClaim(path) as claim, claim.replacing() as draft:
        yield draft


def clear_litter(path: str | os.PathLike[str]) -> None:
    """Removes what a killed save of this file left, unless someone is writing it now."""
    with suppress(OSError):
        if any(each.exists() for each in _companions(Path(os.path.realpath(path)))):
            FileClaim(path, wait=0).release()


def make_folders(folder: Path) -> None:
    """Makes a folder and those above it, so that they outlast a power cut."""
    missing = [each for each in (folder, *folder.parents) if not each.exists()]
    folder.mkdir(parents=True, exist_ok=True)
    for each in missing:
        _sync_folder(each.parent)


def _sync_folder(folder: Path) -> None:
    """A new name is not on the disk until its folder is."""
    with suppress(OSError):  # Windows opens no folder, and some file systems sync none
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)


def _companions(path: Path) -> tuple[Path, Path]:
    name = path.name[-_LONGEST_NAME:]
    return path.parent / f".draft.{name}", path.parent / f".{name}.lock"
