"""Finds the corridor of polygons between two points, and turns that into a line."""

from __future__ import annotations

from math import inf
from typing import Any

from framework.core.vector2 import vector
from framework.core.vector3 import Vector3, vector3
from framework.navigation.corridor import Corridor
from framework.navigation.funnel import Funnel
from framework.navigation.polygons import Polygon, Portal, Zone


class Route:
    """Points, each with the zone that it leads into."""

    __slots__ = "points", "zones"

    def __init__(self) -> None:
        self.points: list[Any] = []
        self.zones: list[Zone] = []

    def find(self, corridor: Corridor, start: Vector3, target: Vector3, postprocessing: int) -> None:
        """With no way to the target, it ends as near as it can. It stays empty if the corridor may use nothing."""
        source = corridor.surface.nearest(start, corridor.filter, inf)
        if (first := source.polygon) is None:
            return
        goal = corridor.surface.nearest(target, corridor.filter, inf)
        start, end, last = source.point, goal.point, goal.polygon or first
        if (reached := corridor.explore(first, start, last, end, target)) is not last:
            last = min(reached, first, key=lambda each: each.closest_to(target).distance_squared_to(target))
            end, corridor.max_polygons, corridor.max_distance = last.closest_to(target), 0, 0.0
            corridor.explore(first, start, last, end, target)
        polygons = [last]
        while (before := polygons[-1].before) is not None:
            polygons.append(before)
        self._trace(polygons, start, end, postprocessing)

    def flatten(self) -> None:
        """Makes its points 2D."""
        self.points = [vector(each.x, each.z) for each in self.points]

    def _trace(self, polygons: list[Polygon], start: Vector3, end: Vector3, postprocessing: int) -> None:
        """By a `PathPostProcessing`. The polygons run backwards."""
        first, points, zones = polygons[-1], [end], [polygons[0].zone]
        if postprocessing:
            points += [
                _middle_of(at.portal) if postprocessing == 1 else vector3(at.x, at.y, at.z) for at in polygons[:-1]
            ]
            zones += [at.zone for at in polygons[:-1]]
        else:
            first.portal = Portal(first, start, start)
            Funnel(points, zones).pull_taut(polygons)
            first.portal = None
        if postprocessing or len(points) == 1 or points[-1] != start:
            points.append(start)
            zones.append(first.zone)
        self.points, self.zones = points[::-1], zones[::-1]


def _middle_of(portal: Portal | None) -> Vector3:
    assert portal is not None
    return portal.start.lerp(portal.end, 0.5)
