"""Turns lines of several points into ribs, between which the shader draws."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from enum import IntEnum
from itertools import accumulate, pairwise
from math import ceil, cos, pi, sin
from typing import NamedTuple

from framework.canvas import quads
from framework.canvas.polygons import MITRE_LIMIT, mitre
from framework.canvas.quads import Rib
from framework.core import Color, Vector2

_ROUND_STEPS = 6  # to a quarter turn


class LineJointMode(IntEnum):
    """How a line turns a corner. A sharp joint that would be very long is bevelled."""

    SHARP = 0
    BEVEL = 1
    ROUND = 2


class LineCapMode(IntEnum):
    """How a line ends: at its point, half its width further on, or in a half circle."""

    NONE = 0
    BOX = 1
    ROUND = 2


class Pen(NamedTuple):
    """`width` and `color` are functions of the fraction of the line's length."""

    width: Callable[[float], float]
    color: Callable[[float], Color]
    joint: LineJointMode = LineJointMode.SHARP
    begin_cap: LineCapMode = LineCapMode.NONE
    end_cap: LineCapMode = LineCapMode.NONE
    tile_length: float = 0.0
    """How much of the line one copy of a texture covers. With 0, all of it."""


def stroke(points: Sequence[Vector2], pen: Pen, closed: bool = False) -> bytes:
    """Rows for a line that never covers a pixel twice at a joint, so that it can be translucent."""
    path = [point for index, point in enumerate(points) if index == 0 or point != points[index - 1]]
    if closed and path and path[0] != path[-1]:
        path.append(path[0])
    if len(path) < 2:
        return b""
    return b"".join(quads.segment(a, b, pen.tile_length > 0) for a, b in pairwise(_ribs(path, pen, closed)))


def _ribs(path: list[Vector2], pen: Pen, closed: bool) -> Iterator[Rib]:
    lengths = [a.distance_to(b) for a, b in pairwise(path)]
    normals = [a.direction_to(b).orthogonal() for a, b in pairwise(path)]
    total, last = sum(lengths), len(lengths)
    for index, (point, along) in enumerate(zip(path, accumulate(lengths, initial=0.0), strict=True)):
        half_width, color = pen.width(along / total) / 2, pen.color(along / total)
        if closed or 0 < index < last:
            room = min(lengths[index - 1], lengths[index % last]) / max(half_width, 1e-6)
            edges = _joint(normals[index - 1], normals[index % last], pen.joint, room)[-1 if index == 0 else 0 :]
        elif index == 0:
            edges = _cap(normals[0], normals[0].orthogonal(), pen.begin_cap)[::-1]
        else:
            edges = _cap(normals[-1], -normals[-1].orthogonal(), pen.end_cap)
        for left, right in edges:
            yield Rib(point, left, right, half_width, color, along / (pen.tile_length or total))


def _joint(first: Vector2, second: Vector2, mode: LineJointMode, room: float) -> list[tuple[Vector2, Vector2]]:
    corner, angle = mitre(first, second), first.angle_to(second)
    if abs(angle) < 0.1 or (mode is LineJointMode.SHARP and 0.5 < corner.length() <= MITRE_LIMIT):
        return [(corner, -corner)]
    steps = ceil(abs(angle) / (pi / 2) * _ROUND_STEPS) if mode is LineJointMode.ROUND else 1
    fan = [first.rotated(angle * step / steps) for step in range(steps + 1)]
    if not 0.25 < corner.length_squared() <= 1 + room * room:  # the inner edges meet beyond a neighbouring point
        return [(each, -each) for each in fan]
    return [(each, -corner) if angle > 0 else (corner, -each) for each in fan]


def _cap(normal: Vector2, outwards: Vector2, mode: LineCapMode) -> list[tuple[Vector2, Vector2]]:
    if mode is LineCapMode.ROUND:
        angles = (pi / 2 * step / _ROUND_STEPS for step in range(_ROUND_STEPS + 1))
        shape = [(cos(angle), sin(angle)) for angle in angles]
    else:
        shape = [(1.0, 0.0), (1.0, 1.0)] if mode is LineCapMode.BOX else [(1.0, 0.0)]
    return [(outwards * reach + normal * side, outwards * reach - normal * side) for side, reach in shape]
