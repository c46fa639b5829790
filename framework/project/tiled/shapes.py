"""The outlines of objects, whether they lie on a map or give a tile its collision."""

from __future__ import annotations

from math import tau
from typing import NamedTuple

from framework.core import Rect2, Vector2
from framework.project.tiled.document import Raw, pair

SHAPES = "text", "point", "capsule", "ellipse", "polyline", "polygon"
_CORNERS = Vector2(0, 0), Vector2(1, 0), Vector2(1, 1), Vector2(0, 1)
_SIDES = 16  # of a circle


class Outline(NamedTuple):
    points: tuple[Vector2, ...]
    is_closed: bool = True
    is_one_way: bool = False


def shape_of(raw: Raw) -> str:
    """One that is unknown is a rectangle, as it would be to an older Tiled."""
    return next((each for each in SHAPES if raw.get(each) not in (None, False)), "rectangle")


def corners_of(rect: Rect2) -> tuple[Vector2, ...]:
    return tuple(rect.position + rect.size * corner for corner in _CORNERS)


def points_of(raw: Raw, shape: str, size: Vector2) -> tuple[Vector2, ...]:
    """An object's corners, from its own origin. A point has none."""
    if shape in ("polygon", "polyline"):
        return tuple(pair(point, default=None) for point in raw[shape])
    if shape == "point" or not size:
        return ()
    if shape == "ellipse":
        return tuple((Vector2.from_angle(tau * i / _SIDES) + Vector2.ONE) * size / 2 for i in range(_SIDES))
    if shape == "capsule":
        radius, steps = min(size.abs()) / 2, _SIDES // 4
        centres = corners_of(Rect2(Vector2.ZERO, size).abs().grow(-radius))
        arcs = (
            centre + Vector2.from_angle(tau * (quarter * steps + step) / _SIDES) * radius
            for quarter, centre in enumerate(centres, 2)
            for step in range(steps + 1)
        )
        return tuple(dict.fromkeys(Vector2(round(x, 9), round(y, 9)) for x, y in arcs))
    return corners_of(Rect2(Vector2.ZERO, size))
