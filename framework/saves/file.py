"""A save's file, and the last good copy beside it.

The file has three lines: `framework save FORMAT CHECKSUM`, a JSON header, and the data as JSON. The checksum is the
CRC-32 of the format's number and all that follows the first line. Later formats must keep that line.
"""

from __future__ import annotations

import json
import os
import re
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path
from typing import NamedTuple
from zlib import crc32

from framework.core.files import FileClaim, clear_litter, make_folders, replacing
from framework.saves.errors import DamagedSaveError, NewerSaveError, SaveError

FORMAT = 1
MAX_BYTES = 256 << 20
COPY_SUFFIX = ".bak"

_FIRST_LINE = re.compile(rb"framework save (\d{1,6}) ([0-9a-f]{8})\n")


class Stored(NamedTuple):
    version: int
    saved_at: float
    body: bytes

    def to_bytes(self) -> bytes:
        header = json.dumps({"version": self.version, "saved_at": self.saved_at}).encode()
        rest = b"%b\n%b\n" % (header, self.body)
        return b"framework save %d %08x\n%b" % (FORMAT, crc32(rest, FORMAT), rest)


class Found(NamedTuple):
    stored: Stored
    damage: str
    """What is wrong with the file, if this is from its copy."""


class SaveFile:
    def __init__(self, path: Path, version: int) -> None:
        self.path, self.copy, self._version = path, path.with_name(path.name + COPY_SUFFIX), version

    def exists(self) -> bool:
        return os.path.isfile(self.path) or os.path.isfile(self.copy)

    def find(self) -> Found | None:
        """The newest that is whole, of whichever version; or None if nothing is saved."""
        with self._reporting("read"):
            try:
                return Found(_read(self.path), "")
            except FileNotFoundError:
                damage = "it is missing"
            except ValueError as error:
                damage = str(error)
            try:
                return Found(_read(self.copy), damage)
            except (FileNotFoundError, ValueError):
                if self.exists():
                    raise DamagedSaveError(f"{self.path} is damaged ({damage}), and has no good copy") from None
                return None

    def load(self) -> Found | None:
        """`find`, for a game that is to use it."""
        clear_litter(self.path)
        clear_litter(self.copy)
        if (found := self.find()) is not None:
            self._refuse_newer(found.stored)
        return found

    def save(self, stored: Stored) -> None:
        """Each step replaces one whole file, so a kill between or within them leaves the old save or the new."""
        if len(data := stored.to_bytes()) > MAX_BYTES:
            raise SaveError(f"{self.path} would be over the limit of {MAX_BYTES >> 20} MB")
        with self._reporting("write"):
            make_folders(self.path.parent)
            with FileClaim(self.path) as claim:
                try:
                    found = self.find()
                except DamagedSaveError:
                    found = None
                if found is not None:
                    self._refuse_newer(found.stored)
                if (found is None or found.damage) and self.path.exists():
                    self._keep_damaged()
                if found is not None and not found.damage:
                    self._write_copy(found.stored.to_bytes())
                claim.save(data)
                if found is None:
                    self._write_copy(data)

    def delete(self) -> None:
        """The file that `load` would give goes last, or a kill would leave an older or a damaged one in its place."""
        if self.exists():
            with self._reporting("delete"), FileClaim(self.path):
                order = self.copy, self.path
                with suppress(SaveError):
                    if (found := self.find()) is not None and found.damage:
                        order = self.path, self.copy
                for file in order:
                    file.unlink(missing_ok=True)

    def _refuse_newer(self, stored: Stored) -> None:
        if stored.version > self._version:
            raise NewerSaveError(
                f"{self.path} is from a newer game: its version is {stored.version}, and this one's is {self._version}"
            )

    def _write_copy(self, data: bytes) -> None:
        with replacing(self.copy) as draft:
            draft.write_bytes(data)

    def _keep_damaged(self) -> None:
        """Someone may be able to mend it."""
        names = (self.path.with_name(f"{self.path.name}.damaged-{number}") for number in count(1))
        self.path.rename(next(name for name in names if not name.exists()))

    @contextmanager
    def _reporting(self, verb: str) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            raise SaveError(f"cannot {verb} {self.path}: {error.strerror}") from error


def _read(path: Path) -> Stored:
    """Raises ValueError if it is damaged."""
    if path.stat().st_size > MAX_BYTES:
        raise ValueError(f"it is over the limit of {MAX_BYTES >> 20} MB")
    data = path.read_bytes().replace(b"\r\n", b"\n")  # as Git for Windows checks out a save that a game ships
    if (first := _FIRST_LINE.match(data)) is None:
        raise ValueError("it does not begin as a save does")
    number, rest = int(first[1]), data[first.end() :]
    if crc32(rest, number) != int(first[2], 16):
        raise ValueError("it has been cut short or changed")
    if number > FORMAT:
        raise NewerSaveError(f"{path} is from a newer game: its format is {number}, and this one reads {FORMAT}")
    header, _, body = rest.partition(b"\n")
    match json.loads(header[:1000]):
        case {"version": int(version), "saved_at": float(saved_at)} if version >= 1:
            return Stored(version, saved_at, body.removesuffix(b"\n"))
    raise ValueError("it has no version")
