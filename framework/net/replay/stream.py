"""The file format that recordings and tapes share: a stream of checked msgpack records.

A file is the string `framework <kind>`, its version, then pairs of a running CRC-32 and a binary that holds one
packed record, and last the string `end of file`. Without that ending, it was cut short by a crash.
"""

from __future__ import annotations

import os
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from typing import Any
from zlib import crc32

from framework.core.assets import globalize_path
from framework.core.files import clear_litter
from framework.core.terminal import printable

VERSIONS = {"recording": 2, "tape": 1}
"""What is written. Earlier versions can be read too."""
MAX_FILE_BYTES = 256 << 20
MAX_LIST_LENGTH = 1024
_ENDING = "end of file"

Shapes = Mapping[str, tuple[type, ...]]  # for each kind of record, the types of its fields


class ReplayError(Exception):
    """A recording or tape that is missing, damaged, too new, or from another game."""

    def __str__(self) -> str:
        return printable(super().__str__())


def is_stream(path: Path, kind: str) -> bool:
    """Whether a file begins as one of this kind does, in any version."""
    magic = StreamWriter(kind).take()[:-1]
    with path.open("rb") as file:
        return magic.startswith(file.read(len(magic)))


class StreamWriter:
    def __init__(self, kind: str) -> None:
        import msgpack

        self._pack = msgpack.Packer(unicode_errors="replace").pack
        self._checksum = VERSIONS[kind] - 1
        self._pending = [self._pack(f"framework {kind}"), self._pack(VERSIONS[kind])]

    def add(self, *record: object) -> None:
        payload = self._pack(record)
        self._checksum = crc32(payload, self._checksum)
        self._pending += self._pack(self._checksum), self._pack(payload)

    def end(self) -> None:
        self._pending.append(self._pack(_ENDING))

    def take(self) -> bytes:
        """The bytes added since the last call."""
        data, self._pending = b"".join(self._pending), []
        return data


class StreamReader:
    """Checks the whole file at once, and then unpacks records as they are asked for."""

    def __init__(self, path: str | os.PathLike[str], kind: str, shapes: Shapes, ahead: Iterable[str] = ()) -> None:
        import msgpack

        self.path, self._shapes = globalize_path(path), shapes
        try:
            with self.path.open("rb") as file:
                if os.fstat(file.fileno()).st_size > MAX_FILE_BYTES:
                    raise ReplayError(f"{path} is over the limit of {MAX_FILE_BYTES >> 20} MB for a {kind}")
                data = file.read(MAX_FILE_BYTES)
        except OSError as error:
            raise ReplayError(f"cannot read {path}: {error.strerror}") from None
        clear_litter(self.path)
        magic, ending = msgpack.packb(f"framework {kind}"), msgpack.packb(_ENDING)
        if not data.startswith(magic) or data == magic:
            raise ReplayError(f"{path} is not a {kind}, or its beginning is damaged")
        self.version = data[len(magic)]
        if not 1 <= self.version <= VERSIONS[kind]:
            raise ReplayError(f"{path} is damaged, or needs a newer framework: its format is version {self.version}")
        self.is_complete = data.endswith(ending)
        self._body = data[len(magic) + 1 :].removesuffix(ending)
        wanted = tuple(map(msgpack.packb, ahead))
        self.ahead = list(self._unpack(each for each in self._payloads() if each.startswith(wanted, 1)))
        """The records of those kinds, from anywhere in the file."""

    def __iter__(self) -> Iterator[list[Any]]:
        return self._unpack(self._payloads())

    def _unpack(self, payloads: Iterable[bytes]) -> Iterator[list[Any]]:
        import msgpack

        for payload in payloads:
            try:
                record = msgpack.unpackb(
                    payload, max_array_len=MAX_LIST_LENGTH, max_map_len=MAX_LIST_LENGTH, max_ext_len=0
                )
            except (ValueError, msgpack.UnpackException):
                raise self.damaged("a record cannot be read") from None
            match record:
                case [str(kind), *fields] if self._shapes.get(kind) == tuple(map(type, fields)):
                    yield record
                case _:
                    raise self.damaged("a record has the wrong shape")

    def damaged(self, cause: object) -> ReplayError:
        return ReplayError(f"{self.path} is damaged: {cause}")

    def _payloads(self) -> Iterator[bytes]:
        import msgpack

        unpacker = msgpack.Unpacker(max_buffer_size=MAX_FILE_BYTES, max_array_len=0, max_map_len=0, max_ext_len=0)
        unpacker.feed(self._body)
        checksum, checked_bytes = self.version - 1, 0  # so that a damaged version fails the first sum
        try:
            for stated, payload in zip(unpacker, unpacker, strict=False):
                if not isinstance(payload, bytes) or stated != (checksum := crc32(payload, checksum)):
                    raise self.damaged(f"its checksum fails after byte {checked_bytes}")
                checked_bytes = unpacker.tell()
                yield payload
        except (ValueError, msgpack.UnpackException):
            raise self.damaged(f"it cannot be read after byte {checked_bytes}") from None
        if self.is_complete and checked_bytes != len(self._body):
            raise self.damaged(f"it cannot be read after byte {checked_bytes}")
