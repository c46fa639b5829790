"""Curves and gradients."""

from __future__ import annotations

from typing import Any

from framework.canvas import Curve, Curve2D, Gradient
from framework.core import Color, Vector2
from framework.project.godot.conversion import fitted
from framework.project.godot.properties import Properties


def make_curve_2d(given: Properties) -> Curve2D:
    given.drop("point_count", "bake_interval")  # ours is baked at least as finely as anyone could see
    curve, points = Curve2D(), given.take("_data", dict[str, list[Vector2]], {}).get("points", [])
    for before, after, position in zip(points[::3], points[1::3], points[2::3], strict=True):
        curve.add_point(position, before, after)
    return curve


def make_curve(given: Properties) -> Curve:
    """A point is its place, two tangents, and their modes, which only say how the editor keeps those up to date."""
    given.drop("point_count", "bake_resolution", "_limits", "min_value", "max_value", "min_domain", "max_domain")
    source, data = given.source("_data"), given.take("_data", list[Any], [])
    if len(data) % 5:
        source.fail("a curve has five values for each point")
    curve = Curve(() if data else [0])
    with source.blamed(TypeError):
        for point, left, right in zip(data[::5], data[1::5], data[2::5], strict=True):
            curve.add_point(fitted(point, Vector2), fitted(left, float), fitted(right, float))
    return curve


def make_gradient(given: Properties) -> Gradient:
    source, offsets = given.source("offsets"), given.take("offsets", list[float], [0.0, 1.0])
    colors = given.take("colors", list[Color], [Color.BLACK, Color.WHITE])
    if len(offsets) != len(colors):
        source.fail(f"a gradient has an offset for each colour, and this has {len(offsets)} for {len(colors)}")
    gradient = Gradient(() if colors else [Color.BLACK])
    for offset, color in sorted(zip(offsets, colors, strict=True), key=lambda stop: stop[0]):
        gradient.add_point(offset, color)
    return gradient
