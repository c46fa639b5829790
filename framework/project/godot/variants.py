"""Godot's value types, from the numbers that its files list. Packed arrays become lists."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import Any

from framework.core import (
    AABB,
    Basis,
    Color,
    Quaternion,
    Rect2,
    Rect2i,
    Transform2D,
    Transform3D,
    Vector2,
    Vector2i,
    Vector3,
    Vector3i,
)


def _floats(*numbers: float) -> tuple[float, ...]:
    """For the types that we have no class for."""
    return tuple(map(float, numbers))


def _basis(*rows: float) -> Basis:
    return Basis(*(Vector3(*rows[column:9:3]) for column in range(3)))


VALUE_TYPES: dict[str, tuple[int, Callable[..., Any]]] = {
    "Vector2": (2, Vector2),
    "Vector2i": (2, Vector2i),
    "Vector3": (3, Vector3),
    "Vector3i": (3, Vector3i),
    "Vector4": (4, _floats),
    "Vector4i": (4, lambda *numbers: tuple(map(int, numbers))),
    "Rect2": (4, Rect2),
    "Rect2i": (4, Rect2i),
    "Color": (4, lambda *numbers: Color(*_floats(*numbers))),
    "Quaternion": (4, lambda *numbers: Quaternion(*_floats(*numbers))),
    "Plane": (4, _floats),
    "AABB": (6, lambda *numbers: AABB(numbers[:3], numbers[3:])),
    "Transform2D": (6, lambda *numbers: Transform2D(*map(Vector2, numbers[::2], numbers[1::2]))),
    "Basis": (9, _basis),
    "Transform3D": (12, lambda *numbers: Transform3D(_basis(*numbers), Vector3(*numbers[9:]))),
    "Projection": (16, _floats),
}
"""How many numbers each takes, and what makes it."""


def _each(kind: type, values: list[Any]) -> list[Any]:
    if kind is not str and str in map(type, values):
        raise TypeError("it takes numbers")
    return list(map(kind, values))


def _groups(kind: str, numbers: list[float]) -> list[Any]:
    count, make = VALUE_TYPES[kind]
    if len(numbers) % count:
        raise ValueError(f"each {kind} takes {count} numbers")
    return list(map(make, *(numbers[start::count] for start in range(count))))


PACKED_TYPES: dict[str, Callable[[list[Any]], Any]] = {
    "PackedByteArray": bytes,
    "PackedStringArray": partial(_each, str),
    **{f"PackedInt{bits}Array": partial(_each, int) for bits in (32, 64)},
    **{f"PackedFloat{bits}Array": partial(_each, float) for bits in (32, 64)},
    **{f"Packed{kind}Array": partial(_groups, kind) for kind in ("Vector2", "Vector3", "Vector4", "Color")},
}
