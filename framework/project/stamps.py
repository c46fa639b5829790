"""Tells whether the files that something was read from have changed."""

from __future__ import annotations

from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from weakref import WeakSet


class Stamps:
    """The times and sizes of a file, and of the others that went into what was read from it."""

    def __init__(self, file: Path) -> None:
        self._by_file = _stamps([file])
        self._users: WeakSet[Stamps] = WeakSet()

    def add_files(self, files: Iterable[Path]) -> None:
        self._add(_stamps(files))

    def include(self, other: Stamps) -> None:
        """With what that gains later: a scene may read its resource files only when it is first built."""
        other._users.add(self)
        self._add(other._by_file)

    def are_current(self) -> bool:
        with suppress(OSError):
            return _stamps(self._by_file) == self._by_file
        return False

    def _add(self, stamps: dict[Path, tuple[int, int]]) -> None:
        if not stamps.keys() <= self._by_file.keys():
            self._by_file = stamps | self._by_file
            for user in list(self._users):
                user._add(stamps)


def _stamps(files: Iterable[Path]) -> dict[Path, tuple[int, int]]:
    return {file: ((status := file.stat()).st_mtime_ns, status.st_size) for file in files}
