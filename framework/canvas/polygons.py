"""Turns polygons into triangles. Inside, points are complex numbers."""

from __future__ import annotations

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from itertools import pairwise

from framework.canvas import quads
from framework.core import Color, Vector2
from framework.core.vector2 import Vector2Like

MITRE_LIMIT = 2.0
_TRIANGLE_START = quads.row_start(quads.TRIANGLE, True)


def triangulate(points: Sequence[Vector2]) -> list[tuple[int, int, int]]:
    """Indices of triangles that cover a polygon, concave or not, in either winding. It clips ears."""
    path = [complex(point.x, point.y) for point in points]
    ring = _clockwise_ring(path)
    before = dict(zip(ring, ring[-1:] + ring[:-1], strict=True))
    after = dict(zip(ring, ring[1:] + ring[:1], strict=True))

    def turn(index: int) -> float:
        return _cross(path[index] - path[before[index]], path[after[index]] - path[index])

    dents = _Dents(path, [index for index in ring if turn(index) <= 0])
    triangles, left, refusals, index = [], len(ring), 0, ring[0] if ring else 0
    while left > 2:
        a, c, bend = before[index], after[index], turn(index)
        is_ear = bend > 0 and not dents.any_within(path[a], path[index], path[c])
        # A polygon that crosses itself runs out of ears, and must still come to an end.
        if is_ear or bend == 0 or refusals > left:
            if bend > 0:
                triangles.append((a, index, c))
            after[a], before[c] = c, a
            dents.remaining -= {index, *(each for each in (a, c) if turn(each) > 0)}
            left, refusals, index = left - 1, 0, after[c]
        else:
            refusals, index = refusals + 1, c
    return triangles


class _Dents:
    """The corners that turn inwards, from left to right. Only these can lie inside an ear."""

    def __init__(self, path: list[complex], indices: list[int]) -> None:
        self.remaining = set(indices)
        self._sorted = sorted((path[index].real, path[index].imag, index) for index in indices)
        self._xs = [x for x, _, _ in self._sorted]

    def any_within(self, a: complex, b: complex, c: complex) -> bool:
        (ax, ay), (bx, by), (cx, cy) = corners = (a.real, a.imag), (b.real, b.imag), (c.real, c.imag)
        near = self._sorted[bisect_left(self._xs, min(ax, bx, cx)) : bisect_right(self._xs, max(ax, bx, cx))]
        return any(
            (bx - ax) * (y - ay) >= (by - ay) * (x - ax)
            and (cx - bx) * (y - by) >= (cy - by) * (x - bx)
            and (ax - cx) * (y - cy) >= (ay - cy) * (x - cx)
            and (x, y) not in corners
            for x, y, index in near
            if index in self.remaining
        )


def inverted(points: Sequence[Vector2], border: float) -> list[Vector2]:
    """The outline of a rectangle with a polygon cut out of it. A slit of no width joins the two at the bottom."""
    hole = [points[index] for index in reversed(_clockwise_ring([complex(*point) for point in points]))]
    if len(hole) < 3:
        return []
    xs, ys = zip(*hole, strict=True)
    left, top, right, bottom = min(xs) - border, min(ys) - border, max(xs) + border, max(ys) + border
    lowest = ys.index(max(ys))
    frame = (xs[lowest], bottom), (left, bottom), (left, top), (right, top), (right, bottom), (xs[lowest], bottom)
    return [*hole[: lowest + 1], *(Vector2(x, y) for x, y in frame), *hole[lowest:]]


def fill(points: Sequence[Vector2], colors: Sequence[Color], antialiased: bool) -> bytes:
    """Rows for a polygon. A smooth one ends half a pixel short, and fades out over the next pixel."""
    triangles, path = triangulate(points), [complex(point.x, point.y) for point in points]
    corners = [quads.corner(point.x, point.y, 0, 0, *color) for point, color in zip(points, colors, strict=True)]
    ring = _clockwise_ring(path) if antialiased and triangles else []
    for place, index in enumerate(ring):
        before, point, after = path[ring[place - 1]], path[index], path[ring[(place + 1) % len(ring)]]
        push = mitre(normal_of(point - before), normal_of(after - point))
        push /= 2 * max(abs(push) / MITRE_LIMIT, 1)
        corners[index] = quads.corner(point.real, point.imag, -push.real, -push.imag, *colors[index])
        corners.append(quads.corner(point.real, point.imag, push.real, push.imag, *colors[index][:3], 0))
        faded, faded_before = len(path) + place, len(path) + (place - 1) % len(ring)
        triangles += (ring[place - 1], faded_before, faded), (ring[place - 1], faded, index)
    return _triangle_rows(corners, triangles)


def fill_with_texture(points: Sequence[Vector2], colors: Sequence[Color], uvs: Sequence[Vector2Like]) -> bytes:
    corners = [quads.corner(*point, *uv, *color) for point, uv, color in zip(points, uvs, colors, strict=True)]
    return _triangle_rows(corners, triangulate(points))


def fan(corners: Sequence[bytes]) -> bytes:
    """Rows for a polygon that can all be seen from its first corner, and so needs no search for triangles."""
    start = _TRIANGLE_START + corners[0]
    return b"".join([start + first + second for first, second in pairwise(corners[1:])])


def _triangle_rows(corners: Sequence[bytes], triangles: list[tuple[int, int, int]]) -> bytes:
    return b"".join([_TRIANGLE_START + corners[a] + corners[b] + corners[c] for a, b, c in triangles])


def normal_of(span: complex) -> complex:
    """The unit vector to its left, on screen."""
    return span * -1j / abs(span)


def mitre(first: complex, second: complex) -> complex:
    """Where two edges with these unit normals meet, once each has moved one unit along its normal."""
    return (first + second) / max(1 + (second / first).real, 1e-6)


def _cross(a: complex, b: complex) -> float:
    return a.real * b.imag - a.imag * b.real


def _clockwise_ring(path: list[complex]) -> list[int]:
    ring = [index for index in range(len(path)) if path[index] != path[index - 1]]
    return ring if sum(_cross(path[index - 1], path[index]) for index in ring) >= 0 else ring[::-1]
