# cython: nonecheck=False, boundscheck=False, overflowcheck=False
"""A* from polygon to polygon. As in Godot, each is entered at the point that is nearest to where the last one was."""

# kernel
from __future__ import annotations

from math import inf
from typing import final

from framework.core.native import native
from framework.core.vector3 import Vector3
from framework.navigation.frontier import Frontier
from framework.navigation.polygons import Polygon, Portal, share_along
from framework.navigation.surface import Filter, Surface

_INFINITY: float = inf


@final
@native
class Corridor:
    """Finds the polygons between two points. They stay linked, from `last` back to the first, until the next search."""

    filter: Filter
    max_polygons: int = 0
    max_distance: float = 0.0
    start: Vector3
    last: Polygon
    end: Vector3

    def __init__(self, surface: Surface) -> None:
        self.surface, self.frontier = surface, Frontier()

    def find(self, start: Vector3, target: Vector3) -> bool:
        """With no way to the target, it ends as near as it can. False if the map has nothing that it may use."""
        first = self.surface.nearest(start, self.filter, _INFINITY)
        if first.polygon is None:
            return False
        last = self.surface.nearest(target, self.filter, _INFINITY)
        self.start, self.end, self.last = first.point, last.point, last.polygon or first.polygon
        reached = self._explore(first.polygon, target)
        if reached is not self.last:
            at_home, away = first.polygon.closest_to(target), reached.closest_to(target)
            is_home: bool = at_home.distance_squared_to(target) < away.distance_squared_to(target)
            self.last, self.end = first.polygon if is_home else reached, at_home if is_home else away
            self.max_polygons, self.max_distance = 0, 0.0
            self._explore(first.polygon, target)
        return True

    def _explore(self, first: Polygon, target: Vector3) -> Polygon:
        """Returns `last` or, if that is out of reach, the polygon that was entered nearest to the target."""
        self.frontier.begin(first)
        first.portal, first.x, first.y, first.z = None, self.start.x, self.start.y, self.start.z
        at: Polygon | None = first
        best: Polygon = first
        least: float = _INFINITY
        count: int = 0
        portal: Portal
        start = self.start
        while at is not None and at is not self.last:
            if at is not first and (gap := at.distance_to(target.x, target.y, target.z)) < least:
                best, least = at, gap
            count += 1
            is_too_far: bool = 0 < self.max_distance < at.distance_to(start.x, start.y, start.z)
            if count == self.max_polygons or is_too_far:
                return best
            for portal in self.surface.portals_of(at):
                if portal.to is not at.before:
                    self._cross(at, portal)
            at = self.frontier.pop()
        return best if at is None else at

    def _cross(self, at: Polygon, portal: Portal) -> None:
        to, a, b = portal.to, portal.start, portal.end
        if not self.frontier.improves(to, at.cost) or (to.zone is not at.zone and not self.filter.passes(to.zone)):
            return
        share = min(max(share_along(at.x, at.y, at.z, a, b), 0.0), 1.0)
        x, y, z = a.x + (b.x - a.x) * share, a.y + (b.y - a.y) * share, a.z + (b.z - a.z) * share
        cost = (
            at.cost
            + at.distance_to(x, y, z) * at.zone.travel_cost
            + (0.0 if to.zone is at.zone else to.zone.enter_cost)
        )
        if self.frontier.improves(to, cost):
            to.portal, to.x, to.y, to.z = portal, x, y, z
            self.frontier.offer(to, at, cost, to.distance_to(self.end.x, self.end.y, self.end.z) * to.zone.travel_cost)
