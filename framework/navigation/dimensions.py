"""What lets one piece of code serve 2D and 3D. Inside the package, the 2D point (x, y) is the 3D point (x, 0, y)."""

# kernel
from __future__ import annotations

from collections.abc import Iterable
from typing import Any, TypeVar

from framework.collision.limits import bounded
from framework.core.vector2 import Vector2, as_vector, vector
from framework.core.vector3 import Vector3, as_vector3, vector3

Vector = TypeVar("Vector", Vector2, Vector3)


def lifted(point: Any) -> Vector3:
    if isinstance(point, Vector3):
        return point
    flat = as_vector(point)
    return vector3(flat.x, 0.0, flat.y)


def lowered(point: Vector3, is_flat: bool) -> Any:
    return vector(point.x, point.z) if is_flat else point


def checked_point(given: Any, is_flat: bool) -> Vector3:
    """For a point that a game has given."""
    point: Vector3 = lifted(as_vector(given)) if is_flat else as_vector3(given)
    if not point.length_squared() < 1e36:
        bounded(point.length())  # which raises
    return point


def bounded_vector3(given: Any) -> Vector3:
    return checked_point(given, False)


def bounded_points3(points: Iterable[Any]) -> tuple[Vector3, ...]:
    return tuple([bounded_vector3(each) for each in points])
