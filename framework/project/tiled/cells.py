"""Decodes the cells of tile layers, in every form that Tiled saves them."""

from __future__ import annotations

import gzip
import zlib
from base64 import b64decode
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from io import BytesIO
from struct import unpack
from typing import Any, NamedTuple

from framework.project.tiled.document import Raw, is_true, whole


class Block(NamedTuple):
    """A whole layer, or a chunk of an infinite one."""

    left: int
    top: int
    width: int
    height: int
    data: Any


def blocks_of(layer: Raw, top: Raw) -> list[Block]:
    x, y = whole(layer, "x"), whole(layer, "y")
    if layer.get("chunks"):
        return [_block(each, x + whole(each, "x"), y + whole(each, "y")) for each in layer["chunks"]]
    if layer.get("data") is None or (not layer["data"] and is_true(top.get("infinite"))):
        return []  # nothing is painted on it
    sized = {"width": top.get("width"), "height": top.get("height")} | layer
    return [_block(sized, x + whole(layer, "startx"), y + whole(layer, "starty"))]


def _block(raw: Raw, left: int, top: int) -> Block:
    width, height = whole(raw, "width", None), whole(raw, "height", None)
    if min(width, height) < 0:
        raise ValueError(f"a layer cannot be {width} by {height} cells")
    return Block(left, top, width, height, raw.get("data") or "")


def numbers_in(block: Block, layer: Raw) -> Sequence[int | str]:
    """Its tiles' global numbers, row by row. Those that were saved as text still are."""
    count, numbers = block.width * block.height, block.data
    found: float
    if layer.get("encoding") == "base64":
        data = _inflated(b64decode(numbers), layer.get("compression"), 4 * count + 1)
        numbers, found = unpack(f"<{count}I", data) if len(data) == 4 * count else (), len(data) / 4
    else:
        numbers = numbers.replace(",", " ").split(maxsplit=count) if isinstance(numbers, str) else numbers
        found = len(numbers)
    if found != count:
        amount = "more" if found > count else f"{found:.10g}"
        raise ValueError(f'layer "{layer.get("name", "")}" should have {count} cells, and has {amount}')
    return numbers  # type: ignore[no-any-return]


def _inflated(data: bytes, compression: str | None, limit: int) -> bytes:
    """At most `limit` bytes, however many members or frames there are."""
    if not compression:
        return data
    if compression == "zstd":
        from zstandard import ZstdDecompressor, ZstdError

        with _as_damage(ZstdError):
            return ZstdDecompressor().stream_reader(data, read_across_frames=True).read(limit)
    if compression not in ("gzip", "zlib"):
        raise ValueError(f'its cells are compressed by "{compression}", and not by gzip, zlib or zstd')
    with _as_damage(zlib.error, gzip.BadGzipFile, EOFError):
        if data.startswith(b"\x1f\x8b"):  # Tiled takes either kind under either name
            enough = data[: 16 * limit + 4096]  # or empty members could keep it busy
            return gzip.GzipFile(fileobj=BytesIO(enough)).read(limit)
        stream = zlib.decompressobj()
        return stream.decompress(data, limit) + stream.unused_data


@contextmanager
def _as_damage(*kinds: type[Exception]) -> Iterator[None]:
    try:
        yield
    except kinds as error:
        raise ValueError(f"its cells cannot be decompressed: {error}") from None
