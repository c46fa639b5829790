"""What a sound file says about itself that its decoder does not pass on."""

from __future__ import annotations

import re
import struct
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

FORWARD, PING_PONG, BACKWARD = range(3)
_LONGEST_OGG_PAGE = 65_307
_UNKNOWN_SIZE = 0x7FFF_0000  # a WAV that was written to a pipe gives at least this as its size
_EXTENSIBLE = b"\xfe\xff"
_FIRST_BYTES = 200  # enough for the fields that are read here


class LoopPoints(NamedTuple):
    direction: int
    begin: int
    end: int
    """The first row that is not in the loop."""


def start_of(file: Path) -> bytes:
    """Its first bytes after any ID3 tag."""
    with file.open("rb") as stream:
        tag = stream.read(10)
        size = sum(byte << 7 * place for place, byte in enumerate(reversed(tag[6:])))
        stream.seek(10 + size if tag.startswith(b"ID3") else 0)
        return stream.read(_FIRST_BYTES)


def loop_points_of(file: Path, frames: int) -> LoopPoints | None:
    """The first loop of a WAV, if any of it is within the sound."""
    for name, fields in _wav_chunks(file):
        if name == b"smpl" and len(fields) >= 52:
            count, direction, first, last = struct.unpack_from("<I8xIII", fields, 28)
            if count and first < min(last, frames):
                return LoopPoints(direction if direction <= BACKWARD else FORWARD, first, min(last + 1, frames))
    return None


def speakers_of(file: Path) -> list[int]:
    """The speaker of each channel, by its place in a WAV's mask; or none, if the file does not say."""
    for name, fields in _wav_chunks(file):
        if name == b"fmt " and fields.startswith(_EXTENSIBLE):
            return [place for place in range(32) if int.from_bytes(fields[20:24], "little") >> place & 1]
    return []


def is_cut_short(file: Path, log: str) -> bool:
    """Decoders play what there is of such a file. libsndfile says so, but only in its log."""
    size = file.stat().st_size
    if stated := re.match(rb"\xff.{12,37}(?:Xing|Info)\0\0\0[\3\7\13\17].{4}(.{4})", start_of(file), re.DOTALL):
        return size < 0.98 * int.from_bytes(stated[1])  # some encoders count tags that were since removed
    if "Junk after the last page" in log:  # a part of a page, or a harmless tag
        with file.open("rb") as stream:
            stream.seek(max(size - _LONGEST_OGG_PAGE, 0))
            page = stream.read().rpartition(b"OggS\0")[2]
        table_end = 22 + sum(page[21:22])
        return len(page) < table_end + sum(page[22:table_end])
    sizes = re.search(r"^data : (\d+) \(should be (\d+)\)", log, re.MULTILINE)
    return sizes is not None and int(sizes[2]) < int(sizes[1]) < _UNKNOWN_SIZE


def _wav_chunks(file: Path) -> Iterator[tuple[bytes, bytes]]:
    with file.open("rb") as stream:
        if stream.read(12).startswith(b"RIFF"):
            while len(header := stream.read(8)) == 8 and any(header):
                name, size = struct.unpack("<4sI", header)
                end = stream.tell() + size + size % 2
                yield name, stream.read(min(size, _FIRST_BYTES))
                stream.seek(end)
