"""A game's values in the form that a recording keeps, compares and shows."""

from __future__ import annotations

from collections import deque
from collections.abc import Mapping, Set
from dataclasses import fields, is_dataclass
from enum import Enum
from types import SimpleNamespace
from typing import Any
from zlib import crc32

from framework.core import Object, Vector2, Vector2i, Vector3, Vector3i
from framework.core.subclassing import is_engine_class
from framework.scene import Node

MAX_VALUE_BYTES = 4_096
"""Of a larger value, only a checksum and the beginning are kept."""
MAX_ITEMS = 100_000
"""Of a larger collection, only the length is kept."""
VECTORS = (Vector2, Vector3, Vector2i, Vector3i)

_SET, _WHOLE_NUMBER, _WORDS = range(3)
_SHOWN_LETTERS = 80
_OPAQUE = "<object>"


class _Dict(frozenset[Any]):
    """Its pairs, since a dict's order does not count."""


class _Words(str):
    """Stands for an enum, or for a value that is too large to keep."""


def pack(value: object) -> bytes:
    import msgpack

    return bytes(msgpack.packb(value, default=_simplify, unicode_errors="surrogatepass", buf_size=1_024))


def unpack(data: bytes, **options: Any) -> Any:
    """Lists come back as tuples. Raises ValueError, TypeError or RecursionError for damaged data."""
    import msgpack

    options |= {"use_list": False, "strict_map_key": False, "unicode_errors": "surrogatepass"}
    return msgpack.unpackb(data, ext_hook=_read_extension, **options)


def freeze(value: Any) -> bytes | None:
    """Text, a collection or a dataclass as it is now; or None for any other object, such as a node."""
    if isinstance(value, Object):
        return None
    try:
        if (count := _count_items(value)) > MAX_ITEMS:
            return pack(_in_words(f"<{count} items>"))
        data = pack(value)
    except (ValueError, RecursionError, AttributeError):  # it holds itself, or lacks a field
        return None
    if len(data) > MAX_VALUE_BYTES:
        start = repr(value[:20]) if isinstance(value, str | bytes) else f"{count} items"
        return pack(_in_words(f"<{start}... with the checksum {crc32(data):08x}>"))
    return None if data[1:] == _OPAQUE.encode() else data


def thaw(value: Any) -> Any:
    """What `freeze` gave, or a plain value, in a form that compares by value alone."""
    if type(value) is bytes:
        return unpack(value, object_pairs_hook=_Dict)
    return tuple(value) if isinstance(value, VECTORS) else value


def are_alike(first: Any, second: Any) -> bool:
    """For thawed values. `1` is like `1.0`, and every nan is alike."""
    if first == second:
        return True
    if type(first) is type(second) is tuple:
        return len(first) == len(second) and all(map(are_alike, first, second))
    return _show(first) == _show(second)


def contrast(name: str, first: Any, second: Any) -> tuple[str, str, str]:
    """The name and the text of two thawed values. Where they are long, it is those of the first item that differs."""
    texts = _show(first), _show(second)
    if max(map(len, texts)) <= _SHOWN_LETTERS:
        return name, *texts
    if type(first) is type(second) and type(first) in (tuple, _Dict):
        old, new = (dict(enumerate(each) if type(each) is tuple else each) for each in (first, second))
        for key in sorted(old | new, key=None if type(first) is tuple else _show):
            if key not in old or key not in new:
                was, now = (_clip(_show(each[key])) if key in each else "absent" for each in (old, new))
                return f"{name}[{_show(key)}]", was, now
            if not are_alike(old[key], new[key]):
                return contrast(f"{name}[{_show(key)}]", old[key], new[key])
    alike = next((index for index, (a, b) in enumerate(zip(*texts, strict=False)) if a != b), 0)
    return name, _clip(texts[0], alike - _SHOWN_LETTERS // 2), _clip(texts[1], alike - _SHOWN_LETTERS // 2)


def _clip(text: str, start: int = 0) -> str:
    start = max(start, 0)
    return "..." * bool(start) + text[start : start + _SHOWN_LETTERS] + "..." * (len(text) > start + _SHOWN_LETTERS)


def _show(value: Any) -> str:
    if type(value) is _Dict:
        return f"{{{', '.join(sorted(f'{_show(key)}: {_show(each)}' for key, each in value))}}}"
    if type(value) is frozenset:
        return f"{{{', '.join(sorted(map(_show, value)))}}}" if value else "set()"
    if type(value) is tuple:
        return f"[{', '.join(map(_show, value))}]"
    if type(value) is int and value.bit_length() > 256:
        return hex(value)
    return value if type(value) is _Words else repr(value)


def _count_items(value: Any) -> int:
    """A grid is taken to have rows like its first."""
    if isinstance(value, (list, tuple)):
        return len(value) * (max(len(value[0]), 1) if value and isinstance(value[0], (list, tuple)) else 1)
    if isinstance(value, (dict, set, frozenset, deque)):
        return len(value)
    return value.size if _is_array(value) else 1


def _is_array(value: object) -> bool:
    return type(value).__module__ == "numpy" and hasattr(value, "tolist")


def _simplify(value: Any) -> object:
    if isinstance(value, (*VECTORS, deque)):
        return tuple(value)
    if isinstance(value, int):  # msgpack asks only about those that do not fit in 64 bits
        return _extension(_WHOLE_NUMBER, value.to_bytes(value.bit_length() // 8 + 1, signed=True))
    if isinstance(value, Enum):
        return _in_words(f"{type(value).__name__}.{value.name}")
    if isinstance(value, Node):  # the names of the engine's nodes may depend on decorations
        return _OPAQUE if is_engine_class(type(value)) or value._fw.is_freed else f"<{value._fw.kind.name}>"
    if isinstance(value, Set):
        items = sorted(map(pack, value))
        return _extension(_SET, b"\xdd" + len(items).to_bytes(4) + b"".join(items))  # a msgpack array
    if isinstance(value, Mapping):
        return dict(value)
    if isinstance(value, SimpleNamespace):
        return vars(value)
    if is_dataclass(value) and not isinstance(value, type | Object):
        return {each.name: getattr(value, each.name) for each in fields(value) if each.compare and each.name[0] != "_"}
    if _is_array(value):
        return plain if type(plain := value.tolist()) in (list, bool, int, float, str) else _OPAQUE
    return _OPAQUE


def _in_words(text: str) -> object:
    return _extension(_WORDS, text.encode())


def _extension(code: int, data: bytes) -> object:
    from msgpack import ExtType

    return ExtType(code, data)


def _read_extension(code: int, data: bytes) -> object:
    if code == _SET:
        return frozenset(thaw(data))
    return int.from_bytes(data, signed=True) if code == _WHOLE_NUMBER else _Words(data.decode())
