"""The geometry of a 2D blend space."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from itertools import pairwise
from math import inf

from framework.core import Vector2

Triangle = tuple[int, int, int]


def triangulate(points: Sequence[Vector2]) -> list[Triangle]:
    """Delaunay's triangles, by Bowyer and Watson's method. Of equally good ones, the earlier points' are kept."""
    if len(points) < 3:
        return []
    xs, ys, count = [each.x for each in points], [each.y for each in points], len(points)
    size, x, y = max(max(xs) - min(xs), max(ys) - min(ys)), (min(xs) + max(xs)) / 2, (min(ys) + max(ys)) / 2
    around = [*points, Vector2(x - 16 * size, y - size), Vector2(x, y + 16 * size), Vector2(x + 16 * size, y - size)]
    triangles = [(count, count + 1, count + 2)]
    for index, point in enumerate(points):
        broken = [each for each in reversed(triangles) if _is_in_circle(point, *(around[corner] for corner in each))]
        edges = Counter((min(edge), max(edge)) for each in broken for edge in pairwise((*each, each[0])))
        triangles = [each for each in triangles if each not in broken]
        triangles += [(*edge, index) for edge, uses in edges.items() if uses == 1]
    return [as_triangle(each) for each in triangles if max(each) < count]


def as_triangle(corners: Sequence[int]) -> Triangle:
    first, second, third = sorted(corners)
    return first, second, third


def chain(points: Sequence[Vector2]) -> list[Triangle]:
    """Flat triangles, for points that are too few for real ones, or all in a line."""
    order = sorted(range(len(points)), key=lambda index: tuple(points[index]))
    return [(first, second, second) for first, second in pairwise(order * 2 if len(order) == 1 else order)]


def shares_at(at: Vector2, points: Sequence[Vector2], triangles: Sequence[Triangle]) -> dict[int, float]:
    """The weights of the corners of the triangle that a place is in, or nearest to."""
    for first, second, third in triangles:
        origin = points[first]
        along, across, offset = points[second] - origin, points[third] - origin, at - origin
        if area := along.cross(across):
            u, v = offset.cross(across) / area, along.cross(offset) / area
            if u >= 0.0 and v >= 0.0 and u + v <= 1.0:
                return {first: 1.0 - u - v, second: u, third: v}
    shares: dict[int, float] = {}
    least = inf
    for triangle in triangles:
        for start, end in pairwise((*triangle, triangle[0])):
            edge, offset = points[end] - points[start], at - points[start]
            way = min(max(offset.dot(edge) / (edge.length_squared() or 1.0), 0.0), 1.0)
            if (distance := (offset - edge * way).length()) < least - 1e-9:
                least, shares = distance, dict.fromkeys(sorted(triangle), 0.0) | {end: way} | {start: 1.0 - way}
    return shares


def _is_in_circle(point: Vector2, *corners: Vector2) -> bool:
    a, b, c = (each - point for each in corners)
    lifted = a.length_squared() * b.cross(c) + b.length_squared() * c.cross(a) + c.length_squared() * a.cross(b)
    area = (b - a).cross(c - a)
    return lifted * area > 1e-9 * area * area * (b - a).length_squared()
