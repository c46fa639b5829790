# cython: nonecheck=False, boundscheck=False, overflowcheck=False
"""The convex polygons that paths cross."""

# kernel
from __future__ import annotations

from typing import Any, final

from framework.core.native import native
from framework.core.vector3 import Vector3, vector3
from framework.navigation.boxes import Box
from framework.navigation.frontier import Stop


@final
@native
class Zone:
    """What the polygons of one region, link or layer of tiles have in common."""

    def __init__(self, node: Any, layers: int, enter_cost: float = 0.0, travel_cost: float = 1.0) -> None:
        self.node, self.layers, self.enter_cost, self.travel_cost = node, layers, enter_cost, travel_cost
        self.is_link = False
        self.joins_near_edges = True


@final
@native
class Portal:
    """A way into a polygon. Its ends run as the corners of the polygon that it leaves do."""

    def __init__(self, to: Polygon, start: Vector3, end: Vector3) -> None:
        self.to, self.start, self.end = to, start, end


@final
@native
class Polygon(Stop):
    """Its corners turn from x towards z. How it joins others is worked out when a search first comes to it."""

    zone: Zone
    corners: list[Vector3]
    piece: int = 0
    """Which region or tile of its map it is a part of."""
    edges: list[Any] | None = None
    portals: list[Portal] | None = None
    portal: Portal | None = None
    """How a search came in. Its `x`, `y` and `z` are where."""

    def forget(self) -> None:
        """Lets go of every other polygon."""
        self.edges = self.portals = self.portal = self.before = None

    def make_box(self) -> Box:
        box: Box = Box()
        box.item = self
        for corner in self.corners:
            box.expand(corner)
        return box

    def closest_to(self, point: Vector3) -> Vector3:
        """Its corners need not lie in one plane, so it counts as a fan of triangles."""
        best: Vector3 = self.corners[0]
        for index in range(2, len(self.corners)):
            near = _closest_on_triangle(point, self.corners[0], self.corners[index - 1], self.corners[index])
            best = _nearer(point, best, near)
        return best


def place_polygons(corners: list[Vector3], shapes: Any, offset: Vector3, zone: Zone, piece: int) -> list[Box]:
    """A polygon, in its box, for each of some lists of indices."""
    corner: Vector3
    moved: list[Vector3] = []
    for corner in corners:
        moved.append(vector3(corner.x + offset.x, corner.y + offset.y, corner.z + offset.z))
    boxes: list[Box] = []
    for shape in shapes:
        polygon: Polygon = Polygon()
        polygon.zone, polygon.piece, polygon.corners = zone, piece, [moved[index] for index in shape]
        area: float = 0.0
        for last in range(2, len(polygon.corners)):
            area += turn(polygon.corners[0], polygon.corners[last - 1], polygon.corners[last])
        if area < 0:
            polygon.corners[1:] = polygon.corners[:0:-1]
        box = polygon.make_box()
        if area or box.low_y < box.high_y:  # a mere line has no inside to tell which way its edges face
            boxes.append(box)
    return boxes


def turn(a: Vector3, b: Vector3, c: Vector3) -> float:
    """Twice the area of a triangle as it is seen from above: positive if it turns from x towards z."""
    return (b.x - a.x) * (c.z - a.z) - (b.z - a.z) * (c.x - a.x)


def share_along(x: float, y: float, z: float, start: Vector3, end: Vector3) -> float:
    """Where a point falls on a line: 0 at its start and 1 at its end."""
    along_x, along_y, along_z = end.x - start.x, end.y - start.y, end.z - start.z
    length = along_x * along_x + along_y * along_y + along_z * along_z
    return ((x - start.x) * along_x + (y - start.y) * along_y + (z - start.z) * along_z) / length if length else 0.0


def closest_on_segment(point: Vector3, start: Vector3, end: Vector3) -> Vector3:
    share = share_along(point.x, point.y, point.z, start, end)
    return start if share <= 0 else end if share >= 1 else start.lerp(end, share)


def _closest_on_triangle(point: Vector3, a: Vector3, b: Vector3, c: Vector3) -> Vector3:
    normal: Vector3 = _from(a, b).cross(_from(a, c))
    size = normal.length_squared()
    if size and _is_inward(point, a, b, normal) and _is_inward(point, b, c, normal) and _is_inward(point, c, a, normal):
        height = normal.dot(_from(a, point)) / size
        return vector3(point.x - normal.x * height, point.y - normal.y * height, point.z - normal.z * height)
    near = _nearer(point, closest_on_segment(point, a, b), closest_on_segment(point, b, c))
    return _nearer(point, near, closest_on_segment(point, c, a))


def _is_inward(point: Vector3, start: Vector3, end: Vector3, normal: Vector3) -> bool:
    return _from(start, end).cross(_from(start, point)).dot(normal) >= 0


def _from(start: Vector3, end: Vector3) -> Vector3:
    return vector3(end.x - start.x, end.y - start.y, end.z - start.z)


def _nearer(point: Vector3, one: Vector3, other: Vector3) -> Vector3:
    return other if point.distance_squared_to(other) < point.distance_squared_to(one) else one
