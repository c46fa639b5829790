"""Reads a YAML file into `Value`s.

Loading PyYAML is a sixth of a game's start-up. So what it parsed is kept in the project's `__pycache__`, as Python
keeps what it compiled, and is used for as long as the file's bytes are the same.
"""

from __future__ import annotations

import marshal
import sys
from contextlib import suppress
from pathlib import Path
from typing import Any
from zlib import crc32

from framework.project.yaml.value import MAX_BYTES, Entry, Value
from framework.scene.source import Fault

_CACHE_FORMAT = 2  # raise it when the parser gives something else for the same file


def read_document(path: Path, folder: Path, fault: Fault) -> Value:
    try:
        with path.open("rb") as file:
            data = file.read(MAX_BYTES + 1)
    except OSError as error:
        raise fault(None, f"cannot be read: {error.strerror}") from None
    if len(data) > MAX_BYTES:
        raise fault(None, "the file is too large: the limit is 1 MB")
    cache = folder / "__pycache__" / f"{path.parent.name}.{path.name}.marshal"
    with suppress(OSError, EOFError, ValueError, TypeError):  # there is none, or it is damaged
        key, packed = marshal.loads(_unsealed(cache.read_bytes()))
        if key == (_CACHE_FORMAT, data):
            return _unpacked(packed, fault, {})
    from framework.project.yaml.parser import parse

    document = parse(data, fault)
    if not (sys.dont_write_bytecode or sys.pycache_prefix):
        with suppress(OSError, ValueError):
            cache.parent.mkdir(exist_ok=True)
            cache.write_bytes(_sealed(marshal.dumps(((_CACHE_FORMAT, data), _packed(document, {})))))
    return document


def _sealed(body: bytes) -> bytes:
    """With a checksum, a cache that a kill or a second writer has torn is only a miss. A lock would slow the start."""
    return crc32(body).to_bytes(4) + body


def _unsealed(stored: bytes) -> bytes:
    if stored != _sealed(stored[4:]):
        raise ValueError("the cache is damaged")
    return stored[4:]


def _packed(value: Value, done: dict[int, Any]) -> Any:
    """An alias stays the very value of its anchor, here and in `marshal`."""
    if id(value) not in done:
        data: Any = value.data
        if isinstance(data, dict):
            data = {name: (_packed(key, done), _packed(each, done)) for name, (key, each) in data.items()}
        elif isinstance(data, list):
            data = [_packed(each, done) for each in data]
        done[id(value)] = data, value.line, value.is_quoted
    return done[id(value)]


def _unpacked(packed: Any, fault: Fault, done: dict[int, Value]) -> Value:
    if (value := done.get(id(packed))) is None:
        data, line, is_quoted = packed
        if isinstance(data, dict):
            data = {
                name: Entry(_unpacked(key, fault, done), _unpacked(each, fault, done))
                for name, (key, each) in data.items()
            }
        elif isinstance(data, list):
            data = [_unpacked(each, fault, done) for each in data]
        value = done[id(packed)] = Value(data, line, fault, is_quoted)
    return value
