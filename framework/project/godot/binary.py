"""Reads a binary resource, a .res file, into the sections that the same resource would have as text."""

from __future__ import annotations

from pathlib import Path
from struct import Struct
from struct import error as StructError
from typing import Any

from framework.core import NodePath
from framework.project.godot.syntax import GODOT_3, MAX_BYTES, MAX_DEPTH, Reference, Section, read_bytes
from framework.project.godot.variants import PACKED_TYPES, VALUE_TYPES
from framework.scene.source import Fault

_NEWEST_FORMAT, _ZSTANDARD = 6, 2
_HAS_UIDS, _HAS_DOUBLES, _HAS_SCRIPT_CLASS = 2, 4, 8
# By the number that comes before each value. "r" is a float or a double, as Godot was built.
_SCALARS = {3: "i", 4: "r", 40: "q", 41: "d"}
_VALUES = {
    10: "Vector2",
    11: "Rect2",
    12: "Vector3",
    13: "Plane",
    14: "Quaternion",
    15: "AABB",
    16: "Basis",
    17: "Transform3D",
    18: "Transform2D",
    20: "Color",
    45: "Vector2i",
    46: "Rect2i",
    47: "Vector3i",
    50: "Vector4",
    51: "Vector4i",
    52: "Projection",
}
_NUMBER_ARRAYS = {32: "i", 33: "f", 48: "q", 49: "d"}
_VALUE_ARRAYS = {35: "Vector3", 36: "Color", 37: "Vector2", 53: "Vector4"}


def read_binary_sections(file: Path, fault: Fault) -> list[Section]:
    data = read_bytes(file, fault)
    try:
        if not data.startswith((b"RSRC", b"RSCC")):
            raise ValueError("it does not start as one")
        return (_Reader(data, 4) if data.startswith(b"RSRC") else _Reader(_decompressed(data), 0)).sections()
    except (StructError, LookupError, TypeError, ValueError, OverflowError) as error:
        cause = "it is cut short" if isinstance(error, StructError) else error
        raise fault(
            None, f"this binary resource cannot be read ({cause}): in Godot, save it again as a .tres file"
        ) from None


def _decompressed(data: bytes) -> bytes:
    from zstandard import ZstdDecompressor, ZstdError

    reader, blocks = _Reader(data, 4), []
    method, block_size, total = reader.numbers("I", 3)
    if method != _ZSTANDARD or not block_size or total > MAX_BYTES:
        raise ValueError(f"it is not Zstandard data of at most {MAX_BYTES // 1_000_000} MB")
    for index, size in enumerate(reader.numbers("I", total // block_size + 1)):
        try:
            blocks.append(
                ZstdDecompressor().stream_reader(reader.take(size)).read(min(block_size, total - index * block_size))
            )
        except ZstdError as error:
            raise ValueError(error) from None
    return b"".join(blocks)


class _Reader:
    def __init__(self, data: bytes, at: int) -> None:
        self._data, self._at, self._real = data, at, "f"
        self._names: list[str] = []

    def sections(self) -> list[Section]:
        is_big_endian, _, major, _, version = self.numbers("I", 5)
        if is_big_endian or major < 4 or version > _NEWEST_FORMAT:
            raise ValueError(GODOT_3 if major < 4 else "its format is not one that loads")
        found = [Section("", 1), _section("gd_resource", type=self._text())]
        flags = self.numbers("I", 5)[2]
        self._real = "d" if flags & _HAS_DOUBLES else "f"
        if flags & _HAS_SCRIPT_CLASS:
            self._text()
        self.numbers("I", 11)
        self._names = [self._text() for _ in range(self._count())]
        for index in range(self._count()):
            found.append(_section("ext_resource", id=index, type=self._text(), path=self._text()))
            self.take(8 if flags & _HAS_UIDS else 0)
        starts = [(self._text(), self.numbers("Q")[0]) for _ in range(self._count())]
        for index, (_, start) in enumerate(starts):
            if start < self._at:
                raise ValueError("its resources overlap")
            self._at = start
            found.append(
                _section("sub_resource" if index < len(starts) - 1 else "resource", id=index, type=self._text())
            )
            found[-1].entries = {self._name(): (self._value(0), 1) for _ in range(self._count())}
        return found

    def take(self, size: int) -> bytes:
        if self._at + size > len(self._data):
            raise StructError
        self._at += size
        return self._data[self._at - size : self._at]

    def numbers(self, code: str, count: int = 1) -> tuple[Any, ...]:
        layout = Struct(f"<{count}{self._real if code == 'r' else code}")
        return layout.unpack(self.take(layout.size))

    def _count(self) -> int:
        return int(self.numbers("I")[0])

    def _text(self, size: int | None = None) -> str:
        return self.take(self._count() if size is None else size).partition(b"\0")[0].decode()

    def _name(self) -> str:
        number = self._count()
        return self._text(number & 0x7FFF_FFFF) if number >> 31 else self._names[number]

    def _value(self, depth: int) -> Any:
        if depth > MAX_DEPTH:
            raise ValueError(f"values are nested more than {MAX_DEPTH} deep")
        match kind := self._count():
            case 1 | 42 | 43:  # null, and a callable or a signal, which mean nothing in a file
                return None
            case 2:
                return bool(self._count())
            case 5 | 44:
                return self._text()
            case 22:
                return self._node_path()
            case 24:
                way = self._count()
                return Reference({2: "SubResource", 3: "ExtResource"}[way], str(self._count())) if way else None
            case 26:
                pairs = [(self._value(depth + 1), self._value(depth + 1)) for _ in range(self._count() & 0x7FFF_FFFF)]
                return {tuple(key) if type(key) is list else key: value for key, value in pairs}
            case 30:
                return [self._value(depth + 1) for _ in range(self._count() & 0x7FFF_FFFF)]
            case 31:
                size = self._count()
                return self.take(size + -size % 4)[:size]
            case 34:
                return [self._text() for _ in range(self._count())]
        return self._numeric(kind)

    def _numeric(self, kind: int) -> Any:
        if kind in _SCALARS:
            return self.numbers(_SCALARS[kind])[0]
        if kind in _NUMBER_ARRAYS:
            return list(self.numbers(_NUMBER_ARRAYS[kind], self._count()))
        if (name := _VALUES.get(kind) or _VALUE_ARRAYS.get(kind)) is None:
            raise ValueError(f"it has a value of the unknown type {kind}")
        (size, make), code = VALUE_TYPES[name], "i" if name.endswith("i") else "f" if name == "Color" else "r"
        if kind in _VALUES:
            return make(*self.numbers(code, size))
        return PACKED_TYPES[f"Packed{name}Array"](list(self.numbers(code, size * self._count())))

    def _node_path(self) -> NodePath:
        names, subnames = self.numbers("H", 2)
        path = "/" * (subnames >> 15) + "/".join([self._name() for _ in range(names)])
        return NodePath(":".join([path, *(self._name() for _ in range(subnames & 0x7FFF))]))


def _section(tag: str, **attributes: object) -> Section:
    section = Section(tag, 1)
    section.attributes = attributes
    return section
