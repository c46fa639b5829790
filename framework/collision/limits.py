"""The checks that keep physics within the numbers that it can multiply together."""

from __future__ import annotations

from collections.abc import Iterable

from framework.core.conversions import not_negative, positive
from framework.core.vector2 import Vector2, Vector2Like, as_vector

LARGEST = 1e18
"""Of any distance, speed, force, mass or scale."""
_RULE = f"it must be finite, and no more than {LARGEST:g} either way"


def bounded(value: float) -> float:
    if not -LARGEST <= value <= LARGEST:
        raise ValueError(_RULE)
    return float(value)


def bounded_size(value: float) -> float:
    return bounded(not_negative(value))


def bounded_mass(value: float) -> float:
    if bounded(positive(value)) < 1 / LARGEST:
        raise ValueError(f"it must be at least {1 / LARGEST:g}")
    return float(value)


def bounded_vector(value: Vector2Like) -> Vector2:
    result = as_vector(value)
    if not (-LARGEST <= result.x <= LARGEST and -LARGEST <= result.y <= LARGEST):
        raise ValueError(_RULE)
    return result


def bounded_points(points: Iterable[Vector2Like]) -> tuple[Vector2, ...]:
    return tuple(map(bounded_vector, points))
