"""The ways to one spot from everywhere, worked out only as far as pawns ask."""

# kernel
from __future__ import annotations

from heapq import heapify, heappop, heappush
from itertools import count
from math import inf
from typing import Any

from framework.core import Vector3
from framework.core.native import native
from framework.navigation.planning.budget import Budget, Job
from framework.navigation.planning.ferries import Deck, Ferries
from framework.navigation.planning.graph import Gap, Graph, Link
from framework.navigation.planning.surfaces import Surface
from framework.navigation.planning.terrain import Spot

MOST_SPOTS = 200_000
_GREED = 1.1  # a guess that is a little high saves looking at the many routes that are nearly as good
_HASTY_GREED = 2.0
_DETOUR, _HASTY_DETOUR = 8, 60  # in widths: how much further it would go by known ways, before it looks for new ones
_CROWD = 4  # with more pawns than this waiting, the search spreads evenly
_DANGER_ROOM = 12
_FORGOTTEN = 60  # ticks
_TIGHT, _EDGY = 1.6, 2.0  # how much dearer it is to walk along a wall, or a drop

_Entry = tuple[float, int, float, Vector3, Any, Any]
"""A guess at the whole cost, a tie-breaker, the cost from here to the goal, where here is, what it is, and its step."""


@native
class Route:
    """An A* search backwards from the goal. It can be taken up again for each pawn, so they all share it."""

    def __init__(self, graph: Graph, ferries: Ferries, goal: Spot, is_hasty: bool) -> None:
        """A hasty search takes the first route that it finds, and walks a long way round before it tries any jump."""
        self.is_hasty = is_hasty
        self.graph, self.ferries, self.goal, self.version = graph, ferries, goal, graph.version
        self.steps: dict[Spot, Spot | Link | None] = {}
        """What to do next from each spot that has been settled."""
        self.costs: dict[Spot, float] = {}
        self.dead_ends: dict[Spot, None] = {}
        self.asked_at = graph.stand_in.tree.physics_frames
        self._wanted: dict[Spot, None] = {}
        self._serials = count()
        self._heap: list[_Entry] = [(0.0, -1, 0.0, goal.point, goal, None)]
        self._outside: list[_Entry] = []
        self._offered: dict[Spot, float] = {}
        self._opened: dict[Surface, None] = {}
        self._reluctance: float = (_HASTY_DETOUR if is_hasty else _DETOUR) * graph.stand_in.width
        """How much dearer it takes a link to be that it has yet to look for."""
        self._focus: Vector3 | None = None
        self._low: Vector3 = goal.point
        self._high: Vector3 = goal.point

    def ask(self, spot: Spot) -> bool:
        """Whether it knows yet what there is to know of the way from a spot."""
        self.asked_at = self.graph.stand_in.tree.physics_frames
        if spot not in self.steps and spot not in self.dead_ends and spot not in self._wanted:
            self._wanted[spot] = None
            if len(self._wanted) == 1:
                self.graph.budget.start(self._search())
        return spot in self.steps or spot in self.dead_ends

    def _search(self) -> Job[None]:
        graph, budget, wanted = self.graph, self.graph.budget, self._wanted
        try:
            yield from self.ferries.link()
            while wanted:
                spot = next(iter(wanted))
                if spot not in self.steps and spot.is_alive:
                    self._aim_at(spot.point)
                while spot not in self.steps and spot.is_alive and self._heap and len(self.steps) < MOST_SPOTS:
                    if graph.stand_in.tree.physics_frames - self.asked_at > _FORGOTTEN:
                        return
                    self._settle_spots(spot)
                    if budget.is_spent:
                        yield
                    elif self._heap and not isinstance(self._heap[0][4], Spot):
                        yield from self._look_for_links(heappop(self._heap))
                if spot not in self.steps:
                    self.dead_ends[spot] = None
                del wanted[spot]
        except BaseException:
            self.version = -1  # what it was in the middle of is lost
            raise
        finally:
            wanted.clear()

    def _aim_at(self, point: Vector3) -> None:
        """Past the level, the pawn and the goal there is only more of the same, so the search stops there."""
        terrain, heap, old = self.graph.terrain, self._heap, self._focus
        (low, high), room = terrain.extent(), Vector3.ONE * (3 * terrain.cell)
        if self.graph.walks.is_safe is not None:  # a danger may reach further than anything solid
            room *= _DANGER_ROOM
        low, high = low.min(point).min(self.goal.point) - room, high.max(point).max(self.goal.point) + room
        is_wider = self._low.min(low) != self._low or self._high.max(high) != self._high
        if is_wider:
            self._low, self._high = self._low.min(low), self._high.max(high)
            heap += self._outside
            self._outside = []
        self._focus = None if len(self._wanted) > _CROWD else point
        if (
            old is not None
            and self._focus is not None
            and old.distance_to(point) < self.graph.terrain.span * terrain.cell
        ):
            self._focus = old
        if is_wider or old is not self._focus:
            heap[:] = [(entry[2] + self._guess(entry[3]), *entry[1:]) for entry in heap]
            heapify(heap)
            terrain.budget.spent += len(heap)

    def _guess(self, point: Vector3) -> float:
        if (focus := self._focus) is None:
            return 0.0
        x, z = abs(point.x - focus.x), abs(point.z - focus.z)
        return (_HASTY_GREED if self.is_hasty else _GREED) * (max(x, z) + 0.414 * min(x, z)) + 0.5 * abs(
            point.y - focus.y
        )

    def _push(self, cost: float, point: Vector3, item: Any, step: Any) -> None:
        heappush(self._heap, (cost + self._guess(point), next(self._serials), cost, point, item, step))

    def _offer(self, spot: Spot, cost: float, step: Spot | Link) -> None:
        if cost < self._offered.get(spot, inf) and spot not in self.steps:
            self._offered[spot] = cost
            self._push(cost, spot.point, spot, step)

    def _settle_spots(self, wanted: Spot) -> None:
        """Goes on until the next thing in the heap is something else."""
        graph, heap, steps, stand_in = self.graph, self._heap, self.steps, self.graph.stand_in
        low, high = self._low, self._high
        budget: Budget = graph.budget
        spot: Spot
        point: Vector3
        cost: float
        while heap and isinstance(heap[0][4], Spot) and wanted not in steps and budget.spent < budget.limit:
            _, _, cost, point, spot, step = entry = heappop(heap)
            budget.spent += 1
            if spot in steps or not spot.is_alive:
                continue
            if not (low.x <= point.x <= high.x and low.z <= point.z <= high.z):
                self._outside.append(entry)
                continue
            steps[spot], self.costs[spot] = step, cost
            ways, weight = graph.walks.ways(spot), _TIGHT if spot.is_tight else 1.0
            if stand_in.has_gravity:
                weight = _EDGY if not stand_in.is_side_view and graph.terrain.is_near_drop(spot) else weight
                for link in graph.links_into.get(spot, ()):
                    if link.is_open:
                        self._offer(link.start, cost + link.cost, link)
                if graph.walks.surface_of.get(spot) not in self._opened and not isinstance(spot, Deck):
                    self._push(cost + self._reluctance + graph.risk, point, 1, spot)
            for other, length in ways.items():
                if other not in steps:
                    self._offer(other, cost + length * weight, spot)
            budget.spent += 1 + 0.25 * len(ways)

    def _look_for_links(self, entry: _Entry) -> Job[None]:
        """The entry is for a gap, or for the gaps in a ring of chunks round a spot."""
        graph, (_, _, cost, point, item, spot) = self.graph, entry
        graph.budget.spent += 6
        if isinstance(item, Gap):
            if item.source.spots[0] not in self.steps and not item.is_bridged:
                yield from graph.bridge(item)
                if item.link is not None and item.is_bridged:
                    self._offer_link(item.link)
                elif item.cost < inf:
                    self._push_gap(item, spot)
            elif item.link is not None and item.is_bridged:  # another route has found it meanwhile
                self._offer_link(item.link)
            return
        yield from graph.walks.surfaces(spot.chunk.key)
        surface = graph.walks.surface_of.get(spot)
        if surface is None or (item == 1 and surface in self._opened):
            return
        self._opened[surface] = None
        gaps = yield from graph.gaps_into(surface, item)
        for gap in gaps:
            if gap.link is not None and gap.is_bridged:
                self._offer_link(gap.link)
            elif gap.cost < inf and gap.source.spots[0] not in self.steps:
                self._push_gap(gap, spot)
        graph.budget.spent += 2 * len(gaps)
        if item < graph.rings:
            self._push(
                cost + 0.7 * graph.terrain.span * graph.terrain.cell + 3 * self._reluctance, point, item + 1, spot
            )

    def _push_gap(self, gap: Gap, spot: Spot) -> None:
        cost = self.costs[spot] + self._reluctance + gap.cost * (_HASTY_GREED if self.is_hasty else 1.0)
        self._push(cost, gap.destination.middle.clamp(gap.source.low, gap.source.high), gap, spot)

    def _offer_link(self, link: Link) -> None:
        if link.end in self.costs:
            self._offer(link.start, self.costs[link.end] + link.cost, link)
