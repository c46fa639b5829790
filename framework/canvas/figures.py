"""`Polygon2D` and `Line2D`."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from enum import IntEnum
from itertools import pairwise
from operator import index

from framework.canvas.node2d import Node2D
from framework.canvas.polygons import MITRE_LIMIT, inverted
from framework.canvas.quads import Command
from framework.canvas.ramps import Curve, Gradient, as_curve, as_gradient
from framework.canvas.strokes import ROUND_STEPS, LineCapMode, LineJointMode, Pen, stroke
from framework.core import Color, Property, Vector2
from framework.core.color import as_color
from framework.core.conversions import finite, finite_vector, not_negative
from framework.core.vector2 import Vector2Like, as_vector
from framework.graphics.texture import Pixels, Texture2D, as_texture

_RAMP_STEPS = 16
_MAX_ROUND_STEPS = 256


def _as_points(points: Iterable[Vector2Like]) -> Sequence[Vector2]:
    return tuple(map(as_vector, points))


def _as_colors(colors: Iterable[Color]) -> Sequence[Color]:
    return tuple(map(as_color, colors))


def _as_pieces(pieces: Iterable[Iterable[int]]) -> Sequence[Sequence[int]]:
    return tuple(tuple(map(index, piece)) for piece in pieces)


def _as_precision(steps: int) -> int:
    if not 1 <= steps <= _MAX_ROUND_STEPS:
        raise ValueError(f"it is from 1 to {_MAX_ROUND_STEPS}")
    return int(steps)


class Polygon2D(Node2D):
    """A filled polygon, which may be concave but must not cross itself."""

    polygon = Property[Sequence[Vector2]]((), _as_points)
    """Its corners, in either winding. To change one, assign them all."""
    polygons = Property[Sequence[Sequence[int]]]((), _as_pieces)
    """Pieces to draw in place of the whole, each as indices into `polygon`. One with a wrong index is skipped."""
    internal_vertex_count = Property(0, int)
    """How many of the last points of `polygon` are for `polygons` alone, and no part of its outline."""
    invert_enabled = Property(False, bool)
    """Whether it fills what is round its outline instead."""
    invert_border = Property(100.0, not_negative)
    """How far that fill reaches beyond its bounds."""
    color = Property(Color.WHITE)
    """Its fill, which multiplies a texture."""
    vertex_colors = Property[Sequence[Color]]((), _as_colors)
    """A colour for each corner, in place of `color`."""
    offset = Property(Vector2.ZERO, finite_vector)
    """Moves the polygon, but not the node."""
    antialiased = Property(False, bool)
    """Whether its edges are smooth. Those of a textured, inverted or divided polygon never are."""
    texture = Property[Texture2D | None](None, as_texture)
    """Fills it, and repeats."""
    uv = Property[Sequence[Vector2]]((), _as_points)
    """The texture's pixel at each corner. By default, the corner's own coordinates."""
    texture_offset = Property(Vector2.ZERO, finite_vector)
    """Adds to `uv`."""
    texture_scale = Property(Vector2.ONE, finite_vector)
    """Multiplies `uv`, so larger numbers shrink the texture."""
    texture_rotation = Property(0.0, finite)
    """Turns `uv`, in radians."""

    def _fw_draw(self) -> None:
        points, texture = [point + self.offset for point in self.polygon], self.texture
        outline = range(len(points) - max(self.internal_vertex_count, 0))
        if self.invert_enabled:
            points = inverted(points[: len(outline)], self.invert_border)
            pieces: Sequence[Sequence[int]] = [range(len(points))]
        elif self.polygons:
            pieces = [piece for piece in self.polygons if all(0 <= each < len(points) for each in piece)]
        else:
            pieces, points = [outline], points[: len(outline)]
        colors = self.vertex_colors if len(self.vertex_colors) == len(points) else [self.color] * len(points)
        uvs = []
        if texture is not None:
            pixels, scale = self.uv if len(self.uv) == len(points) else points, self.texture_scale / texture.get_size()
            uvs = [(each.rotated(self.texture_rotation) + self.texture_offset) * scale for each in pixels]
        is_smooth = self.antialiased and not (self.invert_enabled or self.polygons)  # or its seams would show
        for piece in pieces:
            corners, inks = [points[each] for each in piece], [colors[each] for each in piece]
            self.draw_polygon(corners, inks, uvs and [uvs[each] for each in piece], texture, antialiased=is_smooth)


class LineTextureMode(IntEnum):
    """Whether a texture repeats along a line, or covers it once. With NONE, only its first pixel tints the line."""

    NONE = 0
    TILE = 1
    STRETCH = 2


class Line2D(Node2D):
    """A smooth thick line through points: a rope, a beam or a trail."""

    points = Property[Sequence[Vector2]]((), _as_points)
    """Assign them all, or use `add_point` and its kin."""
    closed = Property(False, bool)
    """Whether the last point is joined to the first."""
    width = Property(10.0, finite)
    """In pixels."""
    width_curve = Property[Curve | None](None, as_curve)
    """Multiplies the width along its length."""
    default_color = Property(Color.WHITE)
    """Its colour, if it has no gradient."""
    gradient = Property[Gradient | None](None, as_gradient)
    """Its colours along its length."""
    joint_mode = Property(LineJointMode.SHARP, LineJointMode)
    """How it turns corners."""
    begin_cap_mode = Property(LineCapMode.NONE, LineCapMode)
    """How it begins."""
    end_cap_mode = Property(LineCapMode.NONE, LineCapMode)
    """How it ends."""
    sharp_limit = Property(MITRE_LIMIT, not_negative)
    """A sharp joint that would stick out by more than this many half widths is bevelled."""
    round_precision = Property(ROUND_STEPS, _as_precision)
    """The straight steps to a half turn, in round joints and caps."""
    antialiased = True
    """It is smooth whatever this says."""
    texture = Property[Texture2D | None](None, as_texture)
    """Runs along it, left to right."""
    texture_mode = Property(LineTextureMode.STRETCH, LineTextureMode)
    """How the texture covers it."""

    def add_point(self, position: Vector2Like, index: int = -1) -> None:
        """Adds a point, by default at the end."""
        points = list(self.points)
        points.insert(len(points) if index < 0 else index, as_vector(position))
        self.points = points

    def remove_point(self, index: int) -> None:
        """Removes a point."""
        points = list(self.points)
        del points[index]
        self.points = points

    def clear_points(self) -> None:
        """Removes every point."""
        self.points = ()

    def get_point_count(self) -> int:
        """How many points it has."""
        return len(self.points)

    def get_point_position(self, index: int) -> Vector2:
        """One point."""
        return self.points[index]

    def set_point_position(self, index: int, position: Vector2Like) -> None:
        """Moves one point."""
        points = list(self.points)
        points[index] = as_vector(position)
        self.points = points

    def _fw_get_drawing(self) -> Sequence[Command]:
        width, color, curve, gradient = self.width, self.default_color, self.width_curve, self.gradient
        texture, tint = self.texture if self.texture_mode else None, Color.WHITE
        if texture is None and self.texture is not None and isinstance(self.texture._fw_source, Pixels):
            tint = Color(*(each / 255 for each in self.texture.image.crop((0, 0, 1, 1)).tobytes()))
            color *= tint
        is_tiled = texture is not None and self.texture_mode is LineTextureMode.TILE
        pen = Pen(
            (lambda _: width) if curve is None else lambda along: width * curve.sample(along),
            (lambda _: color)
            if gradient is None
            else gradient.sample
            if tint is Color.WHITE
            else lambda along: gradient.sample(along) * tint,
            self.joint_mode,
            self.begin_cap_mode,
            self.end_cap_mode,
            width * texture.get_size().aspect() if texture is not None and is_tiled else 0.0,
            self.sharp_limit,
            self.round_precision,
        )
        is_bent = any(ramp is not None and ramp._fw_is_bent() for ramp in (curve, gradient))
        points = _subdivided(self.points) if is_bent else self.points
        return (None if texture is None else texture._fw_whole, stroke(points, pen, self.closed)), *self._fw_own_drawing


def _subdivided(points: Sequence[Vector2]) -> list[Vector2]:
    """Cuts long segments up, so that the stops of a ramp show within them."""
    longest, finer = sum(a.distance_to(b) for a, b in pairwise(points)) / _RAMP_STEPS, list(points[:1])
    for a, b in pairwise(points) if longest else ():
        parts = max(round(a.distance_to(b) / longest), 1)
        finer += (a.lerp(b, part / parts) for part in range(1, parts + 1))
    return finer
