"""Curves and gradients."""

from __future__ import annotations

from framework.canvas import Curve2D
from framework.core import Vector2
from framework.project.godot.properties import Properties


def make_curve_2d(given: Properties) -> Curve2D:
    given.drop("point_count")
    curve, points = Curve2D(), given.take("_data", dict[str, list[Vector2]], {}).get("points", [])
    for before, after, position in zip(points[::3], points[1::3], points[2::3], strict=True):
        curve.add_point(position, before, after)
    return curve
