"""The checksum of one node."""

from __future__ import annotations

from enum import Enum
from functools import lru_cache
from operator import attrgetter
from struct import Struct
from types import UnionType
from typing import TYPE_CHECKING, Any, get_args
from zlib import crc32

from framework.core import Property, Vector2, Vector2i, Vector3, Vector3i
from framework.core.property_list import properties_of

if TYPE_CHECKING:
    from framework.scene import Node

_NUMERIC = (int, float, Vector2, Vector3, Vector2i, Vector3i)
_DERIVED = ("frame_coords", "progress_ratio", "volume_linear")  # other views of properties that are summed
_EXACT = 1 << 53
_ONE, _TWO, _THREE = (Struct(f"<{count}d").pack for count in (1, 2, 3))

_Field = tuple[int, Any]  # the sum of a name, and its default; with none, zero stands for that


def checksum_of(node: Node) -> int:
    """Sums its numeric properties, and the numbers that the game keeps on it under public names.

    Only values count, and not their types or where they are kept. One at its default adds nothing, so that a class
    can gain a property.
    """
    kind: type = type(node)
    layout, total = _layout_of(kind), 0
    entries = [*zip(layout.fields, layout.read(node), strict=True)]
    for key, value in vars(node).items():
        if (field := layout[key]) is not None:
            entries.append((field, value))
    for (start, default), value in entries:
        if value is not default and isinstance(value, _NUMERIC) and (value if default is None else value != default):
            total += crc32(_packed(value), start)
    return total & 0xFFFFFFFF


def _packed(value: Any) -> bytes:
    """Adding zero makes -0.0 plain, and every nan is written alike."""
    if isinstance(value, float):
        return _ONE(value + 0.0) if value == value else b"nan"
    if isinstance(value, int):
        return _ONE(value) if -_EXACT <= value <= _EXACT else hex(value).encode()
    x, y = value.x + 0.0, value.y + 0.0
    if isinstance(value, (Vector2, Vector2i)):
        return _TWO(x, y) if x == x and y == y else b"nan"
    z = value.z + 0.0
    return _THREE(x, y, z) if x == x and y == y and z == z else b"nan"


class _Layout(dict[str, _Field | None]):
    """Where the nodes of one class keep their numbers: under these keys of `vars(node)`, and behind accessors."""

    def __init__(self, kind: type) -> None:
        accessors = {}
        for name, info in properties_of(kind).items():
            home = next((base for base in kind.__mro__ if name in vars(base)), kind)
            member = vars(home).get(name)
            is_accessor = hasattr(member, "__set__") and not isinstance(member, Property)
            is_derived = name.startswith("global_") or name.endswith("_degrees") or name in _DERIVED
            is_ours = home.__module__.startswith("framework.")  # a game's own accessor might do anything
            if is_accessor and (is_derived or not is_ours or not _is_numeric(info.type)):
                continue
            field = None if isinstance(info.default, Enum) else _field(name, info.default)
            if not is_accessor:
                self[member.storage if isinstance(member, Property) else name] = field
            elif field is not None:
                accessors[name] = field
        self.read, self.fields = attrgetter(*accessors), list(accessors.values())

    def __missing__(self, key: str) -> _Field | None:
        return self.setdefault(key, None if key.startswith("_") else _field(key, None))


_layout_of = lru_cache(maxsize=512)(_Layout)


def _field(name: str, default: object) -> _Field:
    return crc32(name.encode()), default if isinstance(default, _NUMERIC) else None


def _is_numeric(declared: Any) -> bool:
    options = get_args(declared) if isinstance(declared, UnionType) else (declared,)
    return any(isinstance(each, type) and issubclass(each, _NUMERIC) for each in options)
