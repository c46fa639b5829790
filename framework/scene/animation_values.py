"""What tweens and animations share: reaching a property by its path, and blending two values."""

from __future__ import annotations

from collections.abc import Callable
from enum import Enum
from functools import partial
from types import MethodType
from typing import Any

from framework.core import Color, Vector2
from framework.core.errors import unknown
from framework.core.vector2 import vector

Blend = Callable[[float], Any]
"""Gives the value at a weight: 0 for the start, 1 for the end, and beyond them when a curve overshoots."""


class Property:
    """A property of an object, or a part of one: `"position"`, `"position:x"`, `"modulate:a"`."""

    def __init__(self, target: object, path: str) -> None:
        self.target = target
        self._names = names = path.replace(".", ":").split(":")
        self.write: Callable[[Any], object] = partial(_write, target, names)
        if len(names) == 1:
            setter = getattr(getattr(type(target), path, None), "fset", None)
            self.write = partial(setattr, target, path) if setter is None else MethodType(setter, target)
        holder = value = target
        for name in names:
            holder = value
            if not hasattr(holder, name):
                public = (each for each in dir(holder) if not each.startswith("_"))
                raise AttributeError(unknown(f"{type(holder).__name__} property", name, public))
            value = getattr(holder, name)
        self.may_be_whole = isinstance(value, int) and not _holds_float(holder, names[-1])
        """Python lets `rotation = 0` pass for a float, so an int alone does not make it a whole number."""

    def read(self) -> Any:
        value = self.target
        for name in self._names:
            value = getattr(value, name)
        return value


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
    if isinstance(start, Enum) or isinstance(end, Enum):
        return None
    if isinstance(start, int | float) and isinstance(end, int | float):
        span = end - start
        if isinstance(start, bool) and isinstance(end, bool):
            return lambda weight: end if weight >= 0.5 else start
        if may_be_whole and isinstance(start, int) and isinstance(end, int):
            return lambda weight: round(start + span * weight)
        return lambda weight: start + span * weight
    if type(start) is not type(end):
        return None
    if isinstance(start, Vector2):
        x, y, dx, dy = start.x, start.y, end.x - start.x, end.y - start.y
        return lambda weight: vector(x + dx * weight, y + dy * weight)
    if isinstance(start, Color):
        (r, g, b, a), (dr, dg, db, da) = start, end - start
        return lambda w: tuple.__new__(Color, (r + dr * w, g + dg * w, b + db * w, a + da * w))
    if isinstance(start, str):
        return partial(_retype, start, end)
    for method in ("interpolate_with", "lerp", "slerp"):
        if hasattr(start, method):
            return partial(getattr(start, method), end)
    if isinstance(start, tuple) and len(start) == len(end):
        parts = [part for pair in zip(start, end, strict=True) if (part := blend(*pair, may_be_whole=False))]
        if len(parts) == len(start):
            return lambda weight: tuple.__new__(type(start), [part(weight) for part in parts])
    return None


def _retype(start: str, end: str, weight: float) -> str:
    """Types one text over another."""
    weight = min(max(weight, 0.0), 1.0)
    length = round(len(start) + (len(end) - len(start)) * weight)
    typed = length if not start else round(length * weight)
    return end[:typed].ljust(typed) + start[typed:length].ljust(length - typed)
