"""Turns lines of several points into ribs, between which the shader draws. Points are complex numbers."""

from __future__ import annotations

from cmath import phase, rect
from collections.abc import Callable, Iterator, Sequence
from enum import IntEnum
from itertools import accumulate, groupby, pairwise
from math import ceil, pi
from typing import NamedTuple

from framework.canvas import quads
from framework.canvas.polygons import MITRE_LIMIT, mitre, normal_of
from framework.core import Color, Vector2

ROUND_STEPS = 12  # to a half turn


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
    sharp_limit: float = MITRE_LIMIT
    round_steps: int = ROUND_STEPS


def stroke(points: Sequence[Vector2], pen: Pen, closed: bool = False) -> bytes:
    """Rows for a line that never covers a pixel twice at a joint, so that it can be translucent."""
    path = [point for point, _ in groupby(complex(point.x, point.y) for point in points)]
    if closed and path and path[0] != path[-1]:
        path.append(path[0])
    if len(path) < 2:
        return b""
    start = quads.row_start(quads.SEGMENT, pen.tile_length > 0)
    return b"".join([start + a + b for a, b in pairwise(_ribs(path, pen, closed))])


def _ribs(path: list[complex], pen: Pen, closed: bool) -> Iterator[bytes]:
    spans = [b - a for a, b in pairwise(path)]
    lengths, normals = [abs(span) for span in spans], [normal_of(span) for span in spans]
    total, last = sum(lengths), len(lengths)
    for index, (point, along) in enumerate(zip(path, accumulate(lengths, initial=0.0), strict=True)):
        half_width, color, u = (
            pen.width(along / total) / 2,
            pen.color(along / total),
            along / (pen.tile_length or total),
        )
        if closed or 0 < index < last:
            room = min(lengths[index - 1], lengths[index % last]) / (abs(half_width) + 1e-6)
            edges = _joint(normals[index - 1], normals[index % last], pen, room)[-1 if index == 0 else 0 :]
        elif index == 0:
            edges = _cap(normals[0], -1j, pen.begin_cap, pen.round_steps)[::-1]
        else:
            edges = _cap(normals[-1], 1j, pen.end_cap, pen.round_steps)
        for left, right in edges:
            yield quads.rib(point.real, point.imag, half_width, u, left.real, left.imag, right.real, right.imag, *color)


def _joint(first: complex, second: complex, pen: Pen, room: float) -> list[tuple[complex, complex]]:
    corner, angle = mitre(first, second), phase(second / first)
    if abs(angle) < 0.1 or (pen.joint is LineJointMode.SHARP and 0.5 < abs(corner) <= pen.sharp_limit):
        return [(corner, -corner)]
    steps = ceil(abs(angle) / pi * pen.round_steps) if pen.joint is LineJointMode.ROUND else 1
    fan = [first * rect(1, angle * step / steps) for step in range(steps + 1)]
    if not 0.25 < abs(corner) ** 2 <= 1 + room * room:  # the inner edges meet beyond a neighbouring point
        return [(each, -each) for each in fan]
    return [(each, -corner) if angle > 0 else (corner, -each) for each in fan]


def _cap(normal: complex, outwards: complex, mode: LineCapMode, steps: int) -> list[tuple[complex, complex]]:
    """`outwards` is the quarter turn from the normal to the direction that leads off the line."""
    if mode is LineCapMode.ROUND:
        return [(normal * outwards ** (2 * step / steps), -normal) for step in range(steps)]
    box = [(normal * (outwards + 1), normal * (outwards - 1))] if mode is LineCapMode.BOX else []
    return [(normal, -normal), *box]
