# cython: nonecheck=False
"""Turns a corridor of polygons into points."""

# kernel
from __future__ import annotations

from typing import Any, final

from framework.core.native import native
from framework.core.vector2 import vector
from framework.core.vector3 import Vector3, vector3
from framework.navigation.corridor import Corridor
from framework.navigation.polygons import Polygon, Portal, Zone, closest_on_segment, turn


@final
@native
class Route:
    """Points, each with the zone that it leads into."""

    def __init__(self) -> None:
        self.points: list[Any] = []
        self.zones: list[Zone] = []

    def trace(self, corridor: Corridor, postprocessing: int) -> None:
        """Takes the points of a corridor, by a `PathPostProcessing`. It works backwards, as that is linked."""
        polygons: list[Polygon] = [corridor.last]
        at: Polygon = corridor.last
        while at.before is not None:
            at = at.before
            polygons.append(at)
        at.portal = Portal(at, corridor.start, corridor.start)
        self._add(corridor.end, corridor.last.zone)
        if postprocessing == 0:
            self._pull_taut(polygons)
        for at in polygons[:-1] if postprocessing else ():
            assert at.portal is not None
            self._add(
                at.portal.start.lerp(at.portal.end, 0.5) if postprocessing == 1 else vector3(at.x, at.y, at.z), at.zone
            )
        if postprocessing or len(self.points) == 1 or self.points[-1] != corridor.start:
            self._add(corridor.start, polygons[-1].zone)
        polygons[-1].portal = None
        self.points.reverse()
        self.zones.reverse()

    def flatten(self) -> None:
        """Makes its points 2D."""
        point: Vector3
        for index, point in enumerate(self.points):
            self.points[index] = vector(point.x, point.z)

    def _add(self, point: Vector3, zone: Zone) -> None:
        self.points.append(point)
        self.zones.append(zone)

    def _pull_taut(self, polygons: list[Polygon]) -> None:
        """The funnel algorithm: two sides close in from the last corner, and where they cross is the next."""
        apex: Vector3 = self.points[0]
        left: Vector3 = apex
        right: Vector3 = apex
        portal: Portal
        apex_at: int = 0
        left_at: int = 0
        right_at: int = 0
        index: int = 0
        while index < len(polygons):
            portal = polygons[index].portal  # type: ignore[assignment]
            corner: Vector3 | None = None
            if left is apex and right is apex and _is_at(apex, closest_on_segment(apex, portal.start, portal.end)):
                index += 1  # from a point on an edge, all of the polygon beyond is in sight
                continue
            if turn(apex, left, portal.end) >= 0:
                if _is_at(left, apex) or _is_at(right, apex) or turn(apex, portal.end, right) >= 0:
                    left, left_at = portal.end, index
                else:
                    corner, index = right, right_at
            if corner is None and turn(apex, right, portal.start) <= 0:
                if _is_at(right, apex) or _is_at(left, apex) or turn(apex, portal.start, left) <= 0:
                    right, right_at = portal.start, index
                else:
                    corner, index = left, left_at
            if corner is not None:
                self._go_to(corner, polygons, apex_at, index)
                apex = left = right = corner
                apex_at = index
            index += 1
        if not _is_at(apex, portal.start):
            self._go_to(portal.start, polygons, apex_at, len(polygons) - 1)

    def _go_to(self, corner: Vector3, polygons: list[Polygon], first: int, last: int) -> None:
        """Adds a corner, after a point on each edge on the way there. Those keep a path on the ground over hills."""
        start: Vector3 = self.points[-1]
        portal: Portal
        for index in range(first, last):
            portal = polygons[index].portal  # type: ignore[assignment]
            one, other = turn(start, corner, portal.start), turn(start, corner, portal.end)
            if polygons[index].zone.is_link or polygons[index + 1].zone.is_link:
                self._add_once(portal.start, polygons[index].zone)
            elif abs(one - other) > 1e-9 and -1e-5 <= (share := one / (one - other)) <= 1 + 1e-5:
                point = portal.start.lerp(portal.end, share)
                if not (_is_at(point, corner) or _is_at(point, self.points[-1])):
                    self._add(point, polygons[index + 1].zone)
        self._add_once(corner, polygons[last].zone)

    def _add_once(self, point: Vector3, zone: Zone) -> None:
        if not _is_at(point, self.points[-1]):
            self._add(point, zone)
        elif zone.is_link:
            self.zones[-1] = zone


def _is_at(one: Vector3, other: Vector3) -> bool:
    return one.distance_squared_to(other) < 1e-10
