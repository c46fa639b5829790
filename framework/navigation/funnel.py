# cython: nonecheck=False
"""Pulls a path taut through a corridor of polygons."""

# kernel
from __future__ import annotations

from typing import final

from framework.core.native import native
from framework.core.vector3 import Vector3
from framework.navigation.polygons import Polygon, Portal, Zone, closest_on_segment, turn


@final
@native
class Funnel:
    """Works from the end of a path back to its start, and adds to the lists that it is given."""

    def __init__(self, points: list[Vector3], zones: list[Zone]) -> None:
        self.points, self.zones = points, zones

    def pull_taut(self, polygons: list[Polygon]) -> None:
        """Two sides close in from the last corner, and where they cross is the next."""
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
                if not _is_at(point, corner):
                    self._add_once(point, polygons[index + 1].zone)
        self._add_once(corner, polygons[last].zone)

    def _add_once(self, point: Vector3, zone: Zone) -> None:
        if not _is_at(point, self.points[-1]):
            self.points.append(point)
            self.zones.append(zone)
        elif zone.is_link:
            self.zones[-1] = zone


def _is_at(one: Vector3, other: Vector3) -> bool:
    return one.distance_squared_to(other) < 1e-10
