"""The values between two others."""

# kernel
from __future__ import annotations

from collections.abc import Callable
from enum import Enum
from functools import partial
from typing import Any

from framework.core import Color
from framework.core.integer_vectors import IntegerVector, Vector2i, Vector3i
from framework.core.native import native
from framework.core.vector2 import Vector2, vector
from framework.core.vector3 import Vector3, vector3

_new_tuple = tuple.__new__  # skips the checks in the constructors of colours and the like


@native
class Blend:
    """A float, a vector or a colour, as up to four numbers and their changes."""

    size: int = 0
    x: float = 0.0
    y: float = 0.0
    z: float = 0.0
    w: float = 0.0
    dx: float = 0.0
    dy: float = 0.0
    dz: float = 0.0
    dw: float = 0.0

    def at(self, weight: float) -> Any:
        """0 gives the start and 1 the end. A curve may overshoot them."""
        x = self.x + self.dx * weight
        if self.size == 1:
            return x
        y = self.y + self.dy * weight
        if self.size == 2:
            return vector(x, y)
        z = self.z + self.dz * weight
        return vector3(x, y, z) if self.size == 3 else _new_tuple(Color, (x, y, z, self.w + self.dw * weight))


@native
class FunctionBlend(Blend):
    """Any other kind of value."""

    def __init__(self, function: Callable[[float], Any]) -> None:
        self.function = function

    def at(self, weight: float) -> Any:
        return self.function(weight)


def blend(start: Any, end: Any, may_be_whole: bool) -> Blend | None:
    """None if there is nothing between the two values."""
    made = Blend()
    if isinstance(start, (float, int)) and isinstance(end, (float, int)):
        if type(start) is not float and (isinstance(start, Enum) or isinstance(end, Enum)):
            return None
        if isinstance(start, int) and isinstance(end, int) and (may_be_whole or type(start) is type(end) is bool):
            return FunctionBlend(partial(_whole_between, start, end))
        made.size, made.x, made.dx = 1, start, end - start
    elif type(start) is Vector2 and isinstance(end, (Vector2, Vector2i)):
        made.size, made.x, made.y = 2, start.x, start.y
        made.dx, made.dy = end.x - made.x, end.y - made.y
    elif type(start) is Vector3 and isinstance(end, (Vector3, Vector3i)):
        made.size, made.x, made.y, made.z = 3, start.x, start.y, start.z
        made.dx, made.dy, made.dz = end.x - made.x, end.y - made.y, end.z - made.z
    elif type(start) is not type(end):  # as with numbers, whole and fractional give fractions
        is_mixed = (type(start), type(end)) in ((Vector2i, Vector2), (Vector3i, Vector3))
        return blend(like(end, start), end, False) if is_mixed else None
    elif isinstance(start, Color):
        made.size, made.x, made.y, made.z, made.w = 4, start.r, start.g, start.b, start.a
        made.dx, made.dy, made.dz, made.dw = end.r - made.x, end.g - made.y, end.b - made.z, end.a - made.w
    else:
        function = _function_between(start, end)
        return None if function is None else FunctionBlend(function)
    return made


def like(model: Any, value: Any) -> Any:
    """The value as the model's type, if it is a shorthand for one: a pair for a vector, a name for a colour."""
    if type(value) is type(model):
        return value
    if isinstance(value, str):
        return Color(value) if isinstance(model, Color) else value
    is_plain = type(value) is tuple or type(value) is list or isinstance(value, IntegerVector)
    if is_plain and (isinstance(model, tuple) or hasattr(model, "with_x")):
        return tuple(value) if type(model) is tuple else type(model)(*value)
    return value


def _function_between(start: Any, end: Any) -> Any:
    if isinstance(start, Enum):
        return None
    if isinstance(start, str):
        return partial(_retype, start, end)
    is_whole = isinstance(start, IntegerVector)
    for method in () if is_whole else ("interpolate_with", "lerp", "slerp"):
        if hasattr(start, method):
            return partial(getattr(start, method), end)
    if not isinstance(start, tuple) or len(start) != len(end):
        return None
    parts = [blend(start[index], end[index], is_whole) for index in range(len(start))]
    return None if None in parts else partial(_tuple_between, type(start), parts)


def _tuple_between(kind: Any, parts: list[Any], weight: float) -> Any:
    return _new_tuple(kind, [part.at(weight) for part in parts])


def _whole_between(start: Any, end: Any, weight: float) -> Any:
    if type(start) is type(end) is bool:
        return end if weight >= 0.5 else start
    return round(start + (end - start) * weight)


def _retype(start: str, end: str, weight: float) -> str:
    """Types one text over another."""
    weight = min(max(weight, 0.0), 1.0)
    length = round(len(start) + (len(end) - len(start)) * weight)
    typed = length if not start else round(length * weight)
    return end[:typed].ljust(typed) + start[typed:length].ljust(length - typed)
