"""What tweens and animations share: reaching a property by its path, and blending two values."""

from __future__ import annotations

from collections.abc import Callable
from enum import Enum
from functools import lru_cache, partial
from operator import attrgetter
from types import MethodType
from typing import Any

from framework.core import Color, Vector2
from framework.core.errors import unknown
from framework.core.vector2 import vector

Blend = Callable[[float], Any]
"""Gives the value at a weight: 0 for the start, 1 for the end, and beyond them when a curve overshoots."""

_MISSING = object()
_new_tuple = tuple.__new__  # skips the checks in the constructors of colours and the like


class Property:
    """A property of an object, or a part of one: `"position"`, `"position:x"`, `"modulate:a"`."""

    __slots__ = ("first_value", "may_be_whole", "read", "write")

    def __init__(self, target: object, path: str) -> None:
        names, reader = _parsed(path)
        holder = value = target
        for name in names:
            if (found := getattr(value, name, _MISSING)) is _MISSING:
                public = (each for each in dir(value) if not each.startswith("_"))
                raise AttributeError(unknown(f"{type(value).__name__} property", name, public))
            holder, value = value, found
        self.first_value: Any = value
        self.read: Callable[[], Any] = partial(reader, target)
        self.write = _writer(target, names, holder)
        self.may_be_whole = isinstance(value, int) and not _holds_float(holder, names[-1])
        """Python lets `rotation = 0` pass for a float, so an int alone does not make it a whole number."""


@lru_cache(maxsize=512)
def _parsed(path: str) -> tuple[list[str], Callable[[object], Any]]:
    dotted = path.replace(":", ".")
    return dotted.split("."), attrgetter(dotted)


def _writer(target: object, names: list[str], holder: object) -> Callable[[Any], object]:
    """`_write`, or a quicker way for the usual paths: a whole property, a part of a vector, and an opacity."""
    name = names[0]
    setter = getattr(getattr(type(target), name, None), "fset", None)
    write: Callable[[Any], object] = partial(setattr, target, name) if setter is None else MethodType(setter, target)
    match names:
        case [_]:
            return write
        case [_, "x"] if type(holder) is Vector2:
            return lambda x: write(vector(x, getattr(target, name).y))
        case [_, "y"] if type(holder) is Vector2:
            return lambda y: write(vector(getattr(target, name).x, y))
        case [_, "a"] if type(holder) is Color:
            return lambda a: write(_new_tuple(Color, getattr(target, name)[:3] + (a,)))  # noqa: RUF005
    return partial(_write, target, names)


def _is_value(holder: object) -> bool:
    return isinstance(holder, tuple) or hasattr(holder, "with_x")


def _write(holder: Any, names: list[str], value: object) -> Any:
    """Returns the holder, or its replacement if it is immutable."""
    name = names[0]
    if len(names) > 1:
        inner = getattr(holder, name)
        if (value := _write(inner, names[1:], value)) is inner:
            return holder
    if hasattr(holder, "with_x"):
        return getattr(holder, f"with_{name}")(value)
    if hasattr(holder, "_replace"):
        return holder._replace(**{name: value})
    setattr(holder, name, value)
    return holder


def _holds_float(holder: object, name: str) -> bool:
    default = getattr(type(holder), name, None)
    declared = [getattr(base, "__annotations__", {}).get(name) for base in type(holder).__mro__]
    if isinstance(default, property):
        declared.append(getattr(default.fget, "__annotations__", {}).get("return"))
        default = getattr(default, "default", None)  # where a `Tracked` property keeps it
    return _is_value(holder) or isinstance(default, float) or "float" in declared or float in declared


def like(model: Any, value: Any) -> Any:
    """The value as the model's type, if it is a shorthand for one: a pair for a vector, a name for a colour."""
    if isinstance(value, str):
        return Color(value) if isinstance(model, Color) else value
    if type(value) in (tuple, list) and _is_value(model):
        return tuple(value) if type(model) is tuple else type(model)(*value)
    return value


def blend(start: Any, end: Any, may_be_whole: bool = True) -> Blend | None:
    """None if there is nothing between the two values."""
    if isinstance(start, (int, float)) and isinstance(end, (int, float)):
        return _blend_numbers(start, end, may_be_whole)
    if type(start) is not type(end) or isinstance(start, Enum):
        return None
    if isinstance(start, Vector2):
        return _blend_vectors(float(start.x), float(start.y), float(end.x - start.x), float(end.y - start.y))
    if isinstance(start, Color):
        return _blend_colors(*start, *(end - start))
    return _blend_others(start, end)


def _blend_numbers(start: float, end: float, may_be_whole: bool) -> Blend | None:
    if type(start) is not float:
        if isinstance(start, Enum) or isinstance(end, Enum):
            return None
        if isinstance(start, bool) and isinstance(end, bool):
            return lambda weight: end if weight >= 0.5 else start
        if may_be_whole and isinstance(start, int) and isinstance(end, int):
            return lambda weight: round(start + (end - start) * weight)
    first, span = float(start), float(end - start)  # arithmetic is quickest on floats alone
    return lambda weight: first + span * weight


def _blend_vectors(x: float, y: float, dx: float, dy: float) -> Blend:
    return lambda weight: vector(x + dx * weight, y + dy * weight)


def _blend_colors(*channels: float) -> Blend:
    r, g, b, a, dr, dg, db, da = channels
    return lambda weight: _new_tuple(Color, (r + dr * weight, g + dg * weight, b + db * weight, a + da * weight))


def _blend_others(start: Any, end: Any) -> Blend | None:
    if isinstance(start, str):
        return partial(_retype, start, end)
    for method in ("interpolate_with", "lerp", "slerp"):
        if hasattr(start, method):
            return partial(getattr(start, method), end)
    if isinstance(start, tuple) and len(start) == len(end):
        parts = [part for pair in zip(start, end, strict=True) if (part := blend(*pair, may_be_whole=False))]
        if len(parts) == len(start):
            return lambda weight: _new_tuple(type(start), [part(weight) for part in parts])
    return None


def _retype(start: str, end: str, weight: float) -> str:
    """Types one text over another."""
    weight = min(max(weight, 0.0), 1.0)
    length = round(len(start) + (len(end) - len(start)) * weight)
    typed = length if not start else round(length * weight)
    return end[:typed].ljust(typed) + start[typed:length].ljust(length - typed)
