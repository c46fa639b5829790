"""Plain values to bytes and back, within limits that make bytes from a stranger safe to decode."""

from __future__ import annotations

import struct
from collections.abc import Callable, Iterable
from enum import Enum
from functools import partial
from itertools import islice
from math import isfinite
from numbers import Integral, Real
from typing import Any, NamedTuple

import msgpack

from framework.core import AABB, Basis, Color, NodePath, Quaternion, Rect2, Transform2D, Transform3D, Vector2, Vector3
from framework.core.integer_vectors import Rect2i, Vector2i, Vector3i
from framework.core.vector2 import vector
from framework.net.session.limits import (
    MAX_DEPTH,
    MAX_FLOAT,
    MAX_ITEMS,
    MAX_MAGNITUDE,
    MAX_MESSAGE_BYTES,
    MAX_PATH_BYTES,
)


class DecodeError(ValueError):
    """Bytes that are not a well-formed value within the limits."""


class _Extension(NamedTuple):
    """A value type that travels as a row of numbers."""

    kind: type
    length: int
    build: Callable[..., object]
    flatten: Callable[[Any], Iterable[float]] = iter
    widths: str = "df"
    """How `struct` writes each number: exactly, and compactly."""


def _made_of(kind: type, *parts: _Extension) -> _Extension:
    def build(*numbers: float) -> object:
        rest = iter(numbers)
        return kind(*(part.build(*islice(rest, part.length)) for part in parts))

    def flatten(value: Any) -> Iterable[float]:
        return (number for part, each in zip(parts, value, strict=True) for number in part.flatten(each))

    return _Extension(kind, sum(part.length for part in parts), build, flatten, parts[0].widths)


_VECTOR2, _VECTOR3 = _Extension(Vector2, 2, vector), _Extension(Vector3, 3, Vector3)
_CELL = _Extension(Vector2i, 2, Vector2i, widths="qq")
_BASIS = _made_of(Basis, _VECTOR3, _VECTOR3, _VECTOR3)
_EXTENSIONS = (
    *(_VECTOR2, _VECTOR3, _BASIS),
    _Extension(Color, 4, Color),
    _Extension(Quaternion, 4, Quaternion),
    _made_of(Rect2, _VECTOR2, _VECTOR2),
    _made_of(Transform2D, _VECTOR2, _VECTOR2, _VECTOR2),
    _made_of(Transform3D, _BASIS, _VECTOR3),
    _made_of(AABB, _VECTOR3, _VECTOR3),
    _CELL,
    _Extension(Vector3i, 3, Vector3i, widths="qq"),
    _made_of(Rect2i, _CELL, _CELL),
)
_PATH_CODE = 64
_CODES = {extension.kind: code for code, extension in enumerate(_EXTENSIONS)}
_FORMATS = {
    (code, layout.size): layout
    for code, extension in enumerate(_EXTENSIONS)
    for layout in (struct.Struct(f"<{extension.length}{width}") for width in extension.widths)
}
_PLAIN_KINDS: Any = ((tuple | list, list), (dict, dict), (str, str), (Integral, int), (Real, float))
LEAF_TYPES = frozenset({type(None), bool, int, str, bytes, NodePath, *_CODES})
"""With float, list and dict, all that `unpack` can give."""
GEOMETRY_TYPES = frozenset(each.kind for each in _EXTENSIONS if each.widths == "df")
WIDER_TYPES: dict[type, type] = {int: float, Vector2i: Vector2, Vector3i: Vector3, Rect2i: Rect2, NodePath: str}
"""For each, the type that holds all of its values."""


def pack(value: object, compact: bool = False) -> bytes:
    """Raises TypeError for a kind of value that cannot travel. `compact` rounds floats to 32 bits."""
    try:
        default = partial(_simplify, compact=compact)
        return bytes(msgpack.packb(value, default=default, strict_types=True, use_single_float=compact, buf_size=2_048))
    except (OverflowError, struct.error) as error:
        raise ValueError(f"a number is too large to send: {error}") from None


def unpack(data: bytes) -> Any:
    """Undoes `pack`; tuples come back as lists and enums as their values. Raises only DecodeError."""
    if len(data) > MAX_MESSAGE_BYTES:
        raise DecodeError(f"{len(data)} bytes is over the limit of {MAX_MESSAGE_BYTES}")
    try:
        value = msgpack.unpackb(data, **UNPACK_OPTIONS)
    except ValueError as error:
        raise DecodeError(str(error) or "not msgpack") from None
    except TypeError:
        raise DecodeError("a dict's key cannot be a tuple: use text, a number or a vector") from None
    check(value)
    return value


def check(value: object) -> None:
    """Raises DecodeError for what msgpack lets through: deep nesting, NaN, infinity and timestamps."""
    level: list[Any] = [value]
    for _ in range(MAX_DEPTH + 1):
        if LEAF_TYPES.issuperset(map(type, level)):
            return
        below: list[Any] = []
        for each in level:
            kind = type(each)
            if kind in LEAF_TYPES:
                continue
            if kind is list:
                below += each
            elif kind is dict:
                below += (*each, *each.values())
            elif kind is not float:
                raise DecodeError(f"a {kind.__name__} is not a plain value")
            elif not isfinite(each):
                raise DecodeError(f"{each} is not a finite number")
        if not below:
            return
        level = below
    raise DecodeError(f"values are nested more than {MAX_DEPTH} deep")


def check_magnitude(value: Any) -> None:
    """Raises ValueError if it holds a float, vector or transform so large that physics or drawing would overflow."""
    if type(value) is float and abs(value) > MAX_FLOAT:
        raise ValueError(f"from a client, a number cannot be over {MAX_FLOAT}")
    if type(value) in GEOMETRY_TYPES:
        if max(map(abs, _EXTENSIONS[_CODES[type(value)]].flatten(value))) > MAX_MAGNITUDE:
            raise ValueError(f"from a client, a {type(value).__name__} cannot hold a number over {MAX_MAGNITUDE:,}")
    elif isinstance(value, (list, tuple, dict)):
        for each in (*value, *value.values()) if isinstance(value, dict) else value:
            check_magnitude(each)


def _simplify(value: Any, compact: bool) -> object:
    if (code := _CODES.get(type(value))) is not None:
        extension = _EXTENSIONS[code]
        layout = f"<{extension.length}{extension.widths[compact]}"
        return msgpack.ExtType(code, struct.pack(layout, *extension.flatten(value)))
    if type(value) is NodePath:
        return msgpack.ExtType(_PATH_CODE, value.encode())
    if isinstance(value, Enum):
        return value.value
    if type(value) is int:  # msgpack asks only about those that do not fit in 64 bits
        raise OverflowError("whole numbers have 64 bits")
    for base, plain in _PLAIN_KINDS:
        if isinstance(value, base):
            return plain(value)
    hint = ": send its path" if hasattr(value, "get_path") else ""
    raise TypeError(f"a {type(value).__name__} cannot be sent{hint}")


def _read_extension(code: int, data: bytes) -> object:
    if code == _PATH_CODE:
        return NodePath(data.decode())
    layout = _FORMATS.get((code, len(data)))
    if layout is None:
        raise DecodeError("an unknown kind of value")
    numbers = layout.unpack(data)
    if not all(map(isfinite, numbers)):
        raise DecodeError(f"a {_EXTENSIONS[code].kind.__name__} is not finite")
    return _EXTENSIONS[code].build(*numbers)


UNPACK_OPTIONS: dict[str, Any] = {
    "max_array_len": MAX_ITEMS,
    "max_map_len": MAX_ITEMS,
    "max_str_len": MAX_MESSAGE_BYTES,
    "max_bin_len": MAX_MESSAGE_BYTES,
    "max_ext_len": MAX_PATH_BYTES,
    "strict_map_key": False,
    "ext_hook": _read_extension,
}
"""For a streaming `msgpack.Unpacker`, which also needs `max_buffer_size`, and `check` on each value."""
