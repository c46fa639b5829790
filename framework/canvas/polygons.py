"""Turns polygons into triangles."""

from __future__ import annotations

from collections.abc import Sequence

from framework.canvas import quads
from framework.canvas.quads import Corner
from framework.core import Color, Vector2

MITRE_LIMIT = 2.0


def triangulate(points: Sequence[Vector2]) -> list[tuple[int, int, int]]:
    """Indices of triangles that cover a polygon, concave or not, in either winding. It clips ears."""
    ring = _clockwise_ring(points)
    before = dict(zip(ring, ring[-1:] + ring[:-1], strict=True))
    after = dict(zip(ring, ring[1:] + ring[:1], strict=True))

    def turn(index: int) -> float:
        return (points[index] - points[before[index]]).cross(points[after[index]] - points[index])

    dents = {index: (points[index].x, points[index].y) for index in ring if turn(index) <= 0}
    triangles, left, refusals, index = [], len(ring), 0, ring[0] if ring else 0
    while left > 2:
        a, c, bend = before[index], after[index], turn(index)
        is_ear = bend > 0 and not _holds_any(points[a], points[index], points[c], dents)
        # A polygon that crosses itself runs out of ears. Clipping all the same draws something close.
        if is_ear or bend == 0 or refusals > left:
            if bend > 0:
                triangles.append((a, index, c))
            after[a], before[c] = c, a
            dents.pop(index, None)
            for neighbour in (a, c):
                if turn(neighbour) > 0:
                    dents.pop(neighbour, None)
            left, refusals, index = left - 1, 0, after[c]
        else:
            refusals, index = refusals + 1, c
    return triangles


def fill(points: Sequence[Vector2], colors: Sequence[Color], antialiased: bool) -> bytes:
    """Rows for a polygon. A smooth one ends half a pixel short, and fades out over the next pixel."""
    corners = [Corner(point, Vector2.ZERO, color) for point, color in zip(points, colors, strict=True)]
    ring = _clockwise_ring(points) if antialiased else []
    faded = {}
    for a, b, c in zip(ring[-1:] + ring[:-1], ring, ring[1:] + ring[:1], strict=True):
        normals = points[a].direction_to(points[b]).orthogonal(), points[b].direction_to(points[c]).orthogonal()
        push = mitre(*normals).limit_length(MITRE_LIMIT) * 0.5
        corners[b], faded[b] = Corner(points[b], -push, colors[b]), Corner(points[b], push, colors[b].with_alpha(0))
    triangles = [[corners[index] for index in each] for each in triangulate(points)]
    for a, b in zip(ring, ring[1:] + ring[:1], strict=True) if triangles else ():
        triangles += [corners[a], faded[a], faded[b]], [corners[a], faded[b], corners[b]]
    return b"".join(map(quads.triangle, triangles))


def mitre(first: Vector2, second: Vector2) -> Vector2:
    """Where two edges with these unit normals meet, once each has moved one unit along its normal."""
    return (first + second) / max(1 + first.dot(second), 1e-6)


def _clockwise_ring(points: Sequence[Vector2]) -> list[int]:
    ring = [index for index in range(len(points)) if points[index] != points[index - 1]]
    area = sum(points[index - 1].cross(points[index]) for index in ring)
    return ring if area >= 0 else ring[::-1]


def _holds_any(a: Vector2, b: Vector2, c: Vector2, others: dict[int, tuple[float, float]]) -> bool:
    (ax, ay), (bx, by), (cx, cy) = corners = (a.x, a.y), (b.x, b.y), (c.x, c.y)
    left, right = min(ax, bx, cx), max(ax, bx, cx)
    return any(
        (bx - ax) * (y - ay) >= (by - ay) * (x - ax)
        and (cx - bx) * (y - by) >= (cy - by) * (x - bx)
        and (ax - cx) * (y - cy) >= (ay - cy) * (x - cx)
        and (x, y) not in corners
        for x, y in others.values()
        if left <= x <= right
    )
