"""Where a segment meets a 3D map, or comes nearest to it."""

from __future__ import annotations

from heapq import heappop, heappush
from itertools import count
from math import inf

from framework.core import AABB, Vector3
from framework.navigation.boxes import Box
from framework.navigation.map import Triangle, fan_of
from framework.navigation.polygons import Polygon, closest_on_segment, share_along


def first_hit(root: Box, start: Vector3, end: Vector3) -> Vector3 | None:
    hits, boxes = [], [root]
    for box in boxes:
        if box.parts is None:
            hits += [hit for each in fan_of(box.item) if (hit := _hit(each, start, end)) is not None]
        else:
            boxes += [part for part in box.parts if _aabb(part).grow(1e-6).intersects_segment(start, end) is not None]
    return min(hits, key=start.distance_to, default=None)


def nearest_miss(root: Box, start: Vector3, end: Vector3) -> Vector3:
    """It opens the boxes in the order of how near the balls round them come."""
    best, least, ties = Vector3.ZERO, inf, count(1)
    waiting = [(0.0, 0, root)]
    while waiting and waiting[0][0] < least:
        box = heappop(waiting)[2]
        for point in _candidates(box.item, start, end) if box.parts is None else ():
            if (gap := point.distance_to(closest_on_segment(point, start, end))) < least:
                best, least = point, gap
        for part in box.parts or ():
            middle, radius = _aabb(part).get_center(), _aabb(part).size.length() / 2
            heappush(waiting, (middle.distance_to(closest_on_segment(middle, start, end)) - radius, next(ties), part))
    return best


def _aabb(box: Box) -> AABB:
    low = Vector3(box.low_x, box.low_y, box.low_z)
    return AABB(low, Vector3(box.high_x, box.high_y, box.high_z) - low)


def _hit(triangle: Triangle, start: Vector3, end: Vector3) -> Vector3 | None:
    a, b, c = triangle
    normal = (b - a).cross(c - a)
    above, below = normal.dot(start - a), normal.dot(end - a)
    if above * below > 0 or above == below:
        return None
    point = start.lerp(end, above / (above - below))
    sides = ((to - at).cross(point - at).dot(normal) for at, to in ((a, b), (b, c), (c, a)))
    return point if min(sides) >= -1e-9 * normal.length_squared() else None


def _candidates(polygon: Polygon, start: Vector3, end: Vector3) -> list[Vector3]:
    """The nearest point is the nearest to an end of the segment, or is where an edge passes nearest to its line."""
    points, along = [polygon.closest_to(start), polygon.closest_to(end)], start.direction_to(end)
    for a, b in zip(polygon.corners, polygon.corners[1:] + polygon.corners[:1], strict=True):
        share = share_along(0.0, 0.0, 0.0, (a - start).slide(along), (b - start).slide(along))
        points.append(a.lerp(b, min(max(share, 0.0), 1.0)))
    return points
