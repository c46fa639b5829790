"""Takes values such as a `PawnState` apart for sending, puts them together again, and blends two of them."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import fields, is_dataclass
from enum import Enum
from functools import cache
from typing import Any

from framework.core import Basis, Color, Quaternion, Transform2D, Transform3D, Vector2, Vector3, lerp_angle
from framework.net.session.packing import LEAF_TYPES, WIDER_TYPES

_WHOLE = LEAF_TYPES | {float}
_NUMBERS = (int, float)
_ANGLES = ("rotation", "global_rotation", "yaw")
_BLENDERS = {
    Vector2: "lerp",
    Vector3: "lerp",
    Color: "lerp",
    Quaternion: "slerp",
    Basis: "slerp",
    Transform2D: "interpolate_with",
    Transform3D: "interpolate_with",
}


def to_plain(value: Any) -> Any:
    """A copy in which tuples and dataclasses are lists, and enums their values."""
    if type(value) in _WHOLE:
        return value
    if isinstance(value, dict):
        return {key: to_plain(each) for key, each in value.items()}
    if isinstance(value, tuple | list) or is_dataclass(value):
        return [each if type(each) in _WHOLE else to_plain(each) for each in _parts(value)]
    return value.value if isinstance(value, Enum) else value


def from_plain(model: Any, plain: Any, may_be_none: bool = False) -> Any:
    """Undoes `to_plain`, given a value of the same shape. Raises TypeError or ValueError if it does not fit."""
    kind = type(model)
    if type(plain) is kind or model is None or (plain is None and may_be_none):
        return plain
    if isinstance(model, Enum):
        return kind(plain)
    if (isinstance(model, _NUMBERS) and isinstance(plain, _NUMBERS)) or are_akin(model, plain):
        return plain
    if type(plain) is list and kind not in _WHOLE:
        if kind is tuple and may_be_none:  # a game's own tuple, of any length
            return tuple(plain)
        if isinstance(model, tuple) or is_dataclass(model):
            layout = _layout(kind) or [("", False)] * len(plain)
            parts = zip(_parts(model), plain, layout, strict=True)
            return _assemble(kind, [from_plain(old, new, is_optional) for old, new, (_, is_optional) in parts])
    if type(plain) in (str, list, dict) and isinstance(model, type(plain)):
        return plain
    raise TypeError(f"expected a {kind.__name__}, and got a {type(plain).__name__}")


def are_akin(first: object, second: object) -> bool:
    """Whether they are a cell and a vector, or a path and text: one attribute may hold each in turn."""
    return WIDER_TYPES.get(type(first), type(first)) is WIDER_TYPES.get(type(second), type(second))


def blend(start: Any, end: Any, weight: float, name: str = "") -> Any:
    """Between two values. What cannot be blended keeps its `start`; what is named as an angle turns the short way."""
    kind = type(end)
    if start == end:
        return start
    if float in (kind, type(start)) and kind in _NUMBERS and type(start) in _NUMBERS:
        return lerp_angle(start, end, weight) if name in _ANGLES else start + (end - start) * weight
    if type(start) is not kind:
        return start
    if kind is Vector3 and name in _ANGLES:
        return Vector3(*(lerp_angle(a, b, weight) for a, b in zip(start, end, strict=True)))
    if kind in _BLENDERS:
        try:
            return getattr(start, _BLENDERS[kind])(end, weight)
        except (ArithmeticError, TypeError, ValueError):  # a flat basis cannot be blended, so it jumps
            return start
    if kind not in _WHOLE and (layout := _layout(kind)):
        parts = zip(_parts(start), _parts(end), layout, strict=True)
        return _assemble(kind, [a if a == b else blend(a, b, weight, field) for a, b, (field, _) in parts])
    if kind is tuple and len(start) == len(end):
        return tuple(blend(a, b, weight) for a, b in zip(start, end, strict=True))
    return start


def _describe(kind: Any) -> tuple[tuple[str, bool], ...]:
    """The name of each field, and whether it may be None."""
    if is_dataclass(kind):
        return tuple((each.name, "None" in str(each.type) or "Optional" in str(each.type)) for each in fields(kind))
    return tuple((name, False) for name in getattr(kind, "_fields", ()))


_layout: Callable[[Any], tuple[tuple[str, bool], ...]] = cache(_describe)


def _parts(value: Any) -> Any:
    return value if isinstance(value, tuple | list) else [getattr(value, name) for name, _ in _layout(type(value))]


def _assemble(kind: Any, parts: list[Any]) -> Any:
    if issubclass(kind, tuple):
        return tuple.__new__(kind, parts)
    whole = object.__new__(kind)
    for (name, _), part in zip(_layout(kind), parts, strict=True):
        object.__setattr__(whole, name, part)
    return whole
