"""How to get nearer to a goal that has no route. A spring or a door that the planner cannot see may help there."""

from __future__ import annotations

from math import inf

from framework.core import Vector3
from framework.navigation.planning.budget import Job
from framework.navigation.planning.graph import Gap, Graph, Link
from framework.navigation.planning.terrain import Spot

_MOST_GAPS, _MOST_TRIES = 6, 6
_WORTHWHILE = 2.0  # widths


class Onward:
    """Looks for one link from the end of a walk to somewhere nearer to a target."""

    def __init__(self, graph: Graph, spot: Spot, target: Vector3) -> None:
        self.graph, self.spot, self.target, self.version = graph, spot, target, graph.version
        self.link: Link | None = None
        self.has_failed = False
        graph.budget.start(self._search())

    def serves(self, spot: Spot, target: Vector3) -> bool:
        return spot is self.spot and self.leads_to(target) and self.version == self.graph.version

    def leads_to(self, target: Vector3 | None) -> bool:
        return target is not None and target.distance_to(self.target) <= 0.3 * target.distance_to(self.spot.point)

    def _search(self) -> Job[None]:
        gaps = yield from self._gaps()
        for gap in sorted(gaps, key=lambda each: each.destination.middle.distance_to(self.spot.point))[:_MOST_GAPS]:
            while not gap.is_bridged and gap.tried < _MOST_TRIES and gap.cost < inf:
                yield from self.graph.bridge(gap)
            if gap.link is not None and gap.is_bridged and self._is_nearer(gap.link.end):
                self.link = gap.link
                return
        self.has_failed = True

    def _gaps(self) -> Job[list[Gap]]:
        graph, key, found = self.graph, self.spot.chunk.key, []
        yield from graph.walks.surfaces(key)
        if (source := graph.walks.surface_of.get(self.spot)) is None:
            return []
        for ring in range(1, min(graph.rings, 3) + 1):
            for other in (yield from graph.surfaces_round(key, ring, source.low, source.high)):
                if other is not source and self._is_nearer(other.nearest(self.target)):
                    found += [gap for gap in (yield from graph.gaps_into(other, ring)) if gap.source is source]
        return found

    def _is_nearer(self, spot: Spot) -> bool:
        gain = self.spot.point.distance_to(self.target) - spot.point.distance_to(self.target)
        return gain > _WORTHWHILE * self.graph.stand_in.width
