"""What the pawns of one kind share: a graph, and the routes on it."""

from __future__ import annotations

from typing import NamedTuple

from framework.core import Vector3
from framework.navigation.planning.ferries import Ferries
from framework.navigation.planning.graph import Graph
from framework.navigation.planning.routes import Route
from framework.navigation.planning.stand_in import level
from framework.navigation.planning.terrain import Spot

_DRIFT, _CROWD_DRIFT = 0.3, 0.5  # a route serves while its goal is off by less than this share of the distance left
_UNUSED = 90  # ticks
_REMEMBERED = 64  # goals


class Goal(NamedTuple):
    spot: Spot
    point: Vector3
    """Where to stand."""
    is_exact: bool
    """False if that is only as near as a pawn can get."""


class Atlas:
    def __init__(self, graph: Graph) -> None:
        self.graph, self.ferries = graph, Ferries(graph)
        self.routes: list[Route] = []
        self.used_at = graph.stand_in.tree.physics_frames
        self.is_retired = False
        self._retry_at = 0
        self._goals: dict[Vector3, Goal | None] = {}
        self._version = graph.version

    @property
    def is_pressed(self) -> bool:
        """Whether planning takes long enough that a poor route soon beats the best one later."""
        return self.graph.stand_in.is_slow or self.graph.budget.is_crowded

    def watch(self) -> None:
        """Call once a tick."""
        graph, tick = self.graph, self.graph.stand_in.tree.physics_frames
        self.ferries.watch()
        self.routes = [each for each in self.routes if each.version == graph.version and tick - each.asked_at < _UNUSED]
        if self._version != graph.version or len(self._goals) > _REMEMBERED or self.ferries.decks:
            self._goals, self._version = {}, graph.version

    def retry(self) -> None:
        """Call when there is no way: now and then, what has failed gets another chance."""
        tick = self.graph.stand_in.tree.physics_frames
        if tick >= self._retry_at:
            self._retry_at = tick + _UNUSED
            self.graph.retry()
            self.ferries.retry()

    def serves(self, route: Route, start: Spot, goal: Spot) -> bool:
        drift = route.goal.point.distance_to(goal.point)
        share = _CROWD_DRIFT if self.graph.budget.is_crowded else _DRIFT
        return route.goal is goal or drift < share * start.point.distance_to(goal.point) - self.graph.terrain.cell

    def route(self, start: Spot, goal: Spot, is_hasty: bool) -> Route:
        """Far from a goal that moves, a route to where it lately was is as good as a new one, and is known already."""
        version, is_hasty = self.graph.version, is_hasty and self.is_pressed
        routes = [each for each in self.routes if each.version == version and each.is_hasty <= is_hasty]
        self.graph.budget.spent += 4 + len(self.routes)
        if fitting := [each for each in reversed(routes) if self.serves(each, start, goal)]:
            return max(
                fitting, key=lambda each: (start in each.steps, each.is_hasty, each.goal is goal, len(each.steps))
            )
        self.routes.append(Route(self.graph, self.ferries, goal, is_hasty))
        return self.routes[-1]

    def goal_at(self, point: Vector3) -> Goal | None:
        found = self._goals.get(point)
        if point not in self._goals or (found is not None and not found.spot.is_alive):
            found = self._goals[point] = self._find(point)
        return found

    def _find(self, point: Vector3) -> Goal | None:
        graph = self.graph
        terrain, height, leap = graph.terrain, graph.stand_in.height, graph.repertoire.height
        track = self.ferries.track_under(point, height + leap)
        if track is not None and (deck := self.ferries.decks.get(track)) is not None:
            return Goal(deck, point, True)
        # A target may be smaller than the pawn, or have its origin at its feet, or be in the middle of a jump.
        for cells, depth in (
            (1, 0.75 * height),
            (1, height + leap),
            (2, height + leap),
            (1, terrain.storey),
            (3, height + leap),
        ):
            spots = terrain.spots_round(point, cells, -depth, 0.75 * height)
            spots = [each for each in spots if graph.walks.allows(each.point, each.point, graph.walks.is_safe)]
            graph.budget.spent += 25 + 5 * len(spots)
            if spots:
                spot = min(spots, key=lambda each: each.point.distance_to(point))
                return Goal(spot, self._footing(spot, point), cells < 3 and depth <= height + leap)
        return None

    def _footing(self, spot: Spot, point: Vector3) -> Vector3:
        """As near to a point as a pawn can safely stand, in a step from a spot."""
        graph, terrain = self.graph, self.graph.terrain
        offset = level(point - spot.point).limit_length(1.5 * terrain.cell)
        free = terrain.stand(spot.point + offset) or graph.stand_in.push_out(spot.point + offset, terrain.cell)
        if free is None or not graph.walks.allows(spot.point, free, graph.walks.is_safe):
            return spot.point
        if graph.stand_in.has_gravity and graph.walks.rims(spot):
            is_firm = terrain.stand(free + offset.normalized() * (0.1 * terrain.cell)) is not None
            return free if is_firm and abs(free.y - spot.point.y) <= offset.length() else spot.point
        return free if abs(free.y - spot.point.y) > 1e-6 or graph.stand_in.is_clear(spot.point, free) else spot.point
