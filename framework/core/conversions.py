"""The checks and conversions that properties share."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from math import inf, isfinite, isnan
from typing import Any, TypeVar

from framework.core.color import Color, as_color
from framework.core.rect2 import Rect2, as_rect
from framework.core.vector2 import Vector2, Vector2Like, as_vector
from framework.core.vector3 import Vector3, as_vector3

Kind = TypeVar("Kind")

_BY_TYPE: dict[type, Callable[[Any], Any]] = {Vector2: as_vector, Vector3: as_vector3, Color: as_color, Rect2: as_rect}


def conversion_for(default: object) -> Callable[[Any], Any] | None:
    """What lets a property with this default take a tuple for a vector, or a name for a colour."""
    return _BY_TYPE.get(type(default))


def checked(name: str, value: Any, convert: Callable[[Any], Kind]) -> Kind:
    """Converts a value, or says whose it was to be."""
    try:
        return convert(value)
    except (TypeError, ValueError) as error:
        name_the_value(error, name, value)
        raise


def name_the_value(error: Exception, name: str, value: object) -> None:
    error.args = (f"{name} cannot be {value!r:.80}: {error}",)


def not_nan(value: float) -> float:
    if isnan(value):
        raise ValueError("it must be a number")
    return float(value)


def finite(value: float) -> float:
    if not isfinite(value):
        raise ValueError("it must be finite")
    return float(value)


def not_negative(value: float) -> float:
    if not 0 <= value < inf:
        raise ValueError("it must be 0 or more")
    return float(value)


def positive(value: float) -> float:
    if not 0 < value < inf:
        raise ValueError("it must be more than 0")
    return float(value)


def finite_vector(value: Vector2Like) -> Vector2:
    if not (result := as_vector(value)).is_finite():
        raise ValueError("it must be finite")
    return result


def point_list(points: Iterable[Vector2Like]) -> tuple[Vector2, ...]:
    return tuple(map(finite_vector, points))


def none_or(kind: type[Kind]) -> Callable[[object], Kind | None]:
    """The check for a property that holds an object of a class, or nothing."""

    def check(value: object) -> Kind | None:
        if value is None or isinstance(value, kind):
            return value
        hint = f"; did you mean {value.__name__}()?" if isinstance(value, type) else ""
        raise TypeError(f"it takes a {kind.__name__}{hint}")

    return check


def as_character(char: int | str) -> str:
    return chr(char) if isinstance(char, int) else char
