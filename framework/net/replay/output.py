"""The file that a recorder writes."""

from __future__ import annotations

import os
from contextlib import suppress
from typing import BinaryIO

from framework.core.files import FileClaim


class RecordingFile:
    """It has one writer at a time. An older file stays as it is until `begin()`."""

    def __init__(self, path: str | os.PathLike[str]) -> None:
        self._claim = FileClaim(path, wait=0)
        self._held: list[bytes] = []
        self._file: BinaryIO | None = None
        self.size = 0
        self.spares_older = self._claim.path.is_file() and self._claim.path.stat().st_size > 0
        """Whether there is an older file, which has not been replaced yet."""

    def begin(self) -> None:
        self.spares_older = False

    def write(self, data: bytes) -> None:
        self.size += len(data)
        if self._file is not None:
            self._file.write(data)
            self._file.flush()
            return
        self._held.append(data)
        if not self.spares_older:
            self._claim.save(b"".join(self._held))
            self._file = self._claim.path.open("ab")

    def close(self) -> None:
        with self._claim, suppress(OSError):  # a failure to write has been reported already
            if self._file is not None:
                self._file.close()
