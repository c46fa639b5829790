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
    """Finds the polygons between two points. Each is linked to the one `before` it until the next search."""

    filter: Filter
    max_polygons: int = 0
    max_distance: float = 0.0
    end: Vector3

    def __init__(self, surface: Surface) -> None:
        self.surface, self.frontier = surface, Frontier()

    def explore(self, first: Polygon, start: Vector3, last: Polygon, end: Vector3, target: Vector3) -> Polygon:
        """Returns `last` or, if that is out of reach, the polygon that was entered nearest to the target."""
        self.frontier.begin(first)
        self.end, first.portal, first.x, first.y, first.z = end, None, start.x, start.y, start.z
        at: Polygon | None = first
        best: Polygon = first
        least: float = _INFINITY
        count: int = 0
        portal: Portal
        while at is not None and at is not last:
            if at is not first and (gap := at.distance_to(target.x, target.y, target.z)) < least:
                best, least = at, gap
            count += 1
            if count == self.max_polygons or 0 < self.max_distance < at.distance_to(start.x, start.y, start.z):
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
        toll: float = 0.0 if to.zone is at.zone else to.zone.enter_cost
        cost = at.cost + at.distance_to(x, y, z) * at.zone.travel_cost + toll
        if self.frontier.improves(to, cost):
            to.portal, to.x, to.y, to.z = portal, x, y, z
            self.frontier.offer(to, at, cost, to.distance_to(self.end.x, self.end.y, self.end.z) * to.zone.travel_cost)
