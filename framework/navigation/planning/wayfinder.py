"""Keeps a pawn's route up to date, and picks the point on it to walk to."""

# kernel
from __future__ import annotations

from itertools import pairwise
from math import ceil, inf
from typing import final

from framework.core import Vector3
from framework.core.native import native
from framework.navigation.planning.atlas import Atlas, Goal
from framework.navigation.planning.budget import Budget
from framework.navigation.planning.ferries import Deck
from framework.navigation.planning.graph import Leap, Link
from framework.navigation.planning.handling import Handling
from framework.navigation.planning.onward import Onward
from framework.navigation.planning.pilot import IsSafe
from framework.navigation.planning.routes import Route
from framework.navigation.planning.stand_in import StandIn, level
from framework.navigation.planning.terrain import Spot, Terrain
from framework.navigation.planning.tracks import Track

_SOON, _LATER = 0.05, 0.2  # seconds to the next thought
_LEISURE = 30  # ticks
_NEWS_PER_TICK = 12  # thoughts
_FAR_SIGHT, _STRAIGHT_SIGHT = 16, 100  # cells
_DOUBT = 1.0  # seconds for which a goal may hang over nothing before it is given up
_PASSING = 0.8  # seconds for which a danger is taken to be on the move, and is not planned round
_STUCK, _WRIGGLE = 0.4, 0.15


@final
@native
class Wayfinder:
    def __init__(self, atlas: Atlas, is_safe: IsSafe | None) -> None:
        self.atlas, self.graph, self.is_safe = atlas, atlas.graph, is_safe
        self.terrain: Terrain = atlas.graph.terrain
        self.stand_in: StandIn = self.terrain.stand_in
        self.handling: Handling = atlas.graph.handling
        self.budget: Budget = self.terrain.budget
        self.aim: Vector3 | None = None
        self.track: Track | None = None
        """The platform that it rides, from whose origin `aim` is then given."""
        self.spot: Spot | None = None
        self.target: Vector3 | None = None
        self.goal: Goal | None = None
        self.route: Route | None = None
        self.link: Link | None = None
        """The one that starts at `aim`."""
        self.is_last_leg = self.is_given_up = False
        self.is_target_still = self._is_grounded = False
        self.time_stuck = 0.0
        self.is_reachable: bool | None = None
        """None until it knows."""
        self.refused: list[Vector3] = []
        """Points that its graph thought safe, and it does not."""
        self.onward: Onward | None = None
        self._pending: Route | None = None
        self._blocked_at: float = inf  # since when a danger has been in its way
        self._grounded_at = self._moved_at = self._now()
        self._was_at: Vector3 = Vector3.ZERO

    @property
    def distance_left(self) -> float:
        if self.route is not None and self.spot in self.route.costs:
            return self.route.costs[self.spot]
        return 0.0 if self.target is None else self.target.distance_to(self._was_at)

    def think(self, position: Vector3, velocity: Vector3, is_grounded: bool, target: Vector3 | None) -> int:
        """Returns how many ticks may pass before it is called again."""
        terrain, delta = self.terrain, self.handling.delta
        soon, later = ceil(_SOON / delta - 0.01), ceil(_LATER / delta - 0.01)
        self.is_target_still, self.target = target == self.target, target
        self._is_grounded = is_grounded
        self.link, self.is_last_leg, self.is_given_up, self.refused = None, False, False, []
        self.budget.spent += 20
        spot = self.spot = self._locate(position, is_grounded)
        if target is None or spot is None or not self.handling.ground.top_speed:
            self.is_reachable = None if target is None else self.is_reachable
            self.aim = self.aim if target is not None or not is_grounded else None
            return 1 if target is None else soon
        self.goal = self.atlas.goal_at(target)
        if self.goal is not None and self.goal.is_exact:
            self._grounded_at = self._now()
        points = self._straight_to_goal(spot, position) or self._follow(spot, target, velocity.length())
        if isinstance(spot, Deck):
            return soon
        points = self._safe_part(spot, position, points)
        self.aim = self._furthest(position, velocity, points)
        if self.aim is not points[-1]:
            self.link, self.is_last_leg = None, False
        if not spot.is_alive:
            self.aim = None
            return 1
        ground, left = self.handling.ground, level(self.aim - position).length()
        if self.is_last_leg or left < terrain.cell / 2:  # it has only to keep up with the news, as have many others
            return max(soon if left < 4 * terrain.cell else 2 * soon, self.budget.headcount // _NEWS_PER_TICK)
        if self.is_safe is not None or not is_grounded:
            return soon
        spare = (left - ground.stopping_distance(ground.top_speed) - terrain.cell) / (ground.top_speed * delta)
        return later if self.is_reachable is False else max(min(int(spare), later), soon)

    def is_walkable(self, position: Vector3, end: Vector3) -> bool:
        spot, walks = self.spot, self.graph.walks
        if spot is None or isinstance(spot, Deck) or not walks.allows(position, end, self.is_safe):
            return False
        if not self.stand_in.is_side_view:
            return self.terrain.is_straight(spot, position, end)
        last = walks.along(spot, level(end - spot.point).normalized(), level(end - spot.point).length())
        return abs(last.point.x - end.x) < 0.6 * self.terrain.cell and not walks.rims(last)

    def has_room(self, position: Vector3, heading: Vector3) -> bool:
        """Whether it can take a step in a direction, and still stop."""
        ground, stand_in = self.handling.ground, self.stand_in
        reach = 0.25 * stand_in.width + ground.stopping_distance(ground.top_speed) * stand_in.has_gravity
        self.spot = self.terrain.spot_at(position) or self.spot
        return self.is_walkable(position, position + heading * reach)

    def _now(self) -> float:
        return self.stand_in.tree.physics_frames * self.handling.delta

    def _locate(self, position: Vector3, is_grounded: bool) -> Spot | None:
        """In the air, the spot that it is falling towards."""
        terrain, stand_in, ferries, was_riding = self.terrain, self.stand_in, self.atlas.ferries, self.track
        terrain.use(terrain.chunk(terrain.key_at(position)))
        spot = terrain.spot_at(position) if is_grounded else None
        self.track = None if spot else ferries.track_under(position, stand_in.height * (1 if is_grounded else 4))
        if self.track is not None and self.track.deck is not None:
            self.aim = self.track.deck[0]
            return ferries.decks.get(self.track)
        self.aim = None if was_riding else self.aim
        if spot is not None:
            return spot
        if not stand_in.has_gravity:
            self._head_for_nearest(position, 2, 0.0)
        elif is_grounded:  # on something that the graph leaves out, such as another character
            self._head_for_nearest(position.move_toward(self.target or position, terrain.cell), 2, 2 * stand_in.height)
        elif below := terrain.spots_round(position, 0, -terrain.storey, 0.1 * terrain.cell):
            return max(below, key=lambda each: each.point.y)
        else:
            self._head_for_nearest(position, 8 if stand_in.is_side_view else 2, terrain.storey)
        return None

    def _head_for_nearest(self, point: Vector3, cells: int, depth: float) -> None:
        if near := self.terrain.spots_round(point, cells, -depth, 0.5 * self.terrain.cell):
            self.aim = min(
                near, key=lambda each: level(each.point - point).length() + 0.1 * (point.y - each.point.y)
            ).point

    def _time_stuck(self, position: Vector3, is_going: bool) -> float:
        if not is_going or position.distance_to(self._was_at) > self.terrain.cell:
            self._was_at, self._moved_at = position, self._now()
        return self._now() - self._moved_at

    def _straight_to_goal(self, spot: Spot, position: Vector3) -> list[Vector3]:
        """Across open ground there is nothing to plan."""
        goal, stand_in = self.goal, self.stand_in
        if goal is None or stand_in.is_side_view or isinstance(goal.spot, Deck):
            return []
        sight = (_FAR_SIGHT if stand_in.has_gravity or self.is_safe else _STRAIGHT_SIGHT) * self.terrain.cell
        is_roundabout = self.distance_left > 1.5 * position.distance_to(goal.point) + 4 * self.terrain.cell
        if (
            position.distance_to(goal.point) > sight
            or (is_roundabout and self.is_target_still)
            or not self.is_walkable(position, goal.point)
        ):
            return []
        self.route, self._pending, self.is_last_leg = None, None, True
        self._report(True)
        return [goal.point]

    def _follow(self, spot: Spot, target: Vector3, speed: float) -> list[Vector3]:
        """The next stretch of its way."""
        self._update_route(spot)
        graph, route, goal, cell = self.graph, self.route, self.goal, self.terrain.cell
        ground, points = self.handling.ground, [spot.point]
        sight = ground.stopping_distance(max(speed, ground.top_speed)) + 1.5 * _LATER * ground.top_speed + 2 * cell
        count = ceil(max(sight / cell, 0 if self.stand_in.is_side_view else _FAR_SIGHT))
        is_routed = route is not None and spot in route.steps
        for _ in range(count):
            if goal is not None and spot is goal.spot:
                self.is_last_leg = True
                self._stand_on_deck(spot, target)
                return [*points[:-1], goal.point] if self.stand_in.is_side_view else [*points, goal.point]
            step = route.steps.get(spot) if is_routed and route is not None else self._step_onward(spot)
            if isinstance(step, Link):
                self.link = step if step.is_open else None
                return [*points, step.manoeuvre.course.start] if isinstance(step, Leap) else points
            if step is None:
                step = graph.walks.nearer(spot, target)
                if step is None and self.is_reachable is False:
                    self._look_onward(spot, target)
                    return points
                if step is None:  # with no route yet, it does not run into a corner that it may have to leave again
                    return points if is_routed or self.stand_in.is_side_view else points[:1]
            if step.chunk is not spot.chunk:
                self.terrain.use(step.chunk)
            if not step.is_alive or (spot.ways is None and step not in self.terrain.ways(spot)):
                break
            points += spot.points_to(step)[1:] if spot.bends else (step.point,)
            spot = step
        self.budget.spent += len(points)
        return points

    def _look_onward(self, spot: Spot, target: Vector3) -> None:
        if self.stand_in.has_gravity and (self.onward is None or not self.onward.serves(spot, target)):
            self.onward = None if isinstance(spot, Deck) else Onward(self.graph, spot, target)
        self.is_given_up = self.onward is None or self.onward.has_failed

    def _step_onward(self, spot: Spot) -> Spot | Link | None:
        if self.onward is None or (link := self.onward.link) is None:
            return None
        step = link if spot is link.start else self.graph.walks.nearer(spot, link.start.point)
        if step is None or not link.is_open or self.is_reachable or not self.onward.leads_to(self.target):
            self.onward = step = None
        return step

    def _stand_on_deck(self, spot: Spot, target: Vector3) -> None:
        if isinstance(spot, Deck):
            room = (spot.half - Vector3.ONE * self.stand_in.width).max(Vector3.ZERO)
            self.aim = (target - spot.track.position).clamp(spot.middle - room, spot.middle + room)

    def _update_route(self, spot: Spot) -> None:
        """It keeps to the route that it has until a better one is ready."""
        graph, route, goal = self.graph, self.route, self.goal
        if goal is None:
            self._report(False if self._now() - self._grounded_at > _DOUBT else None)
            return
        is_current = route is not None and route.version == graph.version and self.atlas.serves(route, spot, goal.spot)
        has_leisure = self.budget.idle_ticks > _LEISURE if self.budget.is_crowded else self.is_target_still
        if self._pending is None or not self._pending.goal.is_alive:
            is_best = is_current and route is not None and not (route.is_hasty and spot in route.steps and has_leisure)
            self._pending = route if is_best else self.atlas.route(spot, goal.spot, not is_current)
        assert self._pending is not None
        if self.atlas.is_pressed and not (is_current or self._pending.is_hasty):
            self._pending = self.atlas.route(spot, goal.spot, True)
        if route is not None and route is not self._pending and spot not in route.steps:
            route.ask(spot)
        if self._pending.ask(spot):
            self.route, self._pending = self._pending, None
            if self.route.version == graph.version:
                self._judge(self.route, spot, goal)

    def _judge(self, route: Route, spot: Spot, goal: Goal) -> None:
        if spot in route.steps:
            self._report(True)
            return
        if route.goal is not goal.spot and self.is_target_still:  # where the goal lately was says nothing of that
            self._pending = self.atlas.route(goal.spot, goal.spot, True)
        elif self._is_grounded and not any(track.is_puzzling for track in self.stand_in.tracks.values()):
            self._report(False)
        self.atlas.retry()

    def _report(self, is_reachable: bool | None) -> None:
        if is_reachable is not None:
            self.is_reachable = is_reachable and self._now() - self._grounded_at <= _DOUBT

    def _safe_part(self, spot: Spot, position: Vector3, points: list[Vector3]) -> list[Vector3]:
        """Its own `is_safe` has the last word. If it is in danger already, this is the shortest way out."""
        walks, is_safe = self.graph.walks, self.is_safe
        if is_safe is None:
            return points
        if not is_safe(spot.point):
            walks.doubt(spot)
            self.link, self.is_last_leg = None, False
            return self._way_out(spot, position, is_safe)
        for index, (start, end) in enumerate(pairwise(points)):
            if not walks.allows(start, end, is_safe):
                self.link, self.is_last_leg, self.refused = None, False, [end]
                self._blocked_at = min(self._blocked_at, self._now())
                is_lasting = self._now() - self._blocked_at > _PASSING or not self.stand_in.has_gravity
                if is_lasting and (last := self.terrain.spot_at(start)) is not None:
                    walks.doubt(last)
                return points[: index + 1]
        self._blocked_at = inf
        return points

    def _way_out(self, spot: Spot, position: Vector3, is_safe: IsSafe) -> list[Vector3]:
        paths = {spot: [spot.point]}
        for each in (queue := [spot]):
            for other in sorted(self.terrain.ways(each), key=lambda other: other.point.distance_to(position)):
                if other not in paths and len(paths) < 4 * _FAR_SIGHT:
                    paths[other] = [*paths[each], other.point]
                    if is_safe(other.point):
                        return paths[other][1:]
                    queue.append(other)
        return [position]

    def _furthest(self, position: Vector3, velocity: Vector3, points: list[Vector3]) -> Vector3:
        """The furthest of some points that it can walk straight to."""
        stand_in, terrain = self.stand_in, self.terrain
        stuck = self.time_stuck = self._time_stuck(position, level(points[-1] - position).length() > terrain.cell)
        if stand_in.is_side_view or len(points) == 1:
            return points[-1]
        if stuck > _STUCK and (way_out := self._wriggle(position, points, stuck)):
            return way_out
        skid = level(velocity).normalized() * self.handling.ground.stopping_distance(velocity.length())
        stop = terrain.spot_at(position + skid) if stand_in.has_gravity and skid.length() > terrain.cell / 2 else None
        index = len(points) - 1
        while index > 1:
            point = points[index]
            if self.is_walkable(position, point) and (not stop or terrain.is_straight(stop, position + skid, point)):
                return point
            index = index * 3 // 4
        return self._on_rails(position, points)

    def _on_rails(self, position: Vector3, points: list[Vector3]) -> Vector3:
        """Along a ledge or through a door it cuts no corners, and goes on from the point that it is nearest to."""
        slack, offsets = 0.1 * self.terrain.cell, [level(each - position) for each in points]
        nearest = min(range(min(len(points) - 1, 4)), key=lambda index: offsets[index].length())
        heading, index = level(points[nearest + 1] - points[nearest]).normalized(), nearest + 1
        while (
            heading
            and index + 1 < len(points)
            and max(offsets[each].slide(heading).length() for each in (index, index + 1)) < slack
        ):
            index += 1
        for each in dict.fromkeys((index, nearest + 1)):
            is_sloping = abs(points[each].y - position.y) > 0.1 * slack
            if is_sloping or self.stand_in.is_clear(position, points[each].with_y(position.y)):
                return points[each]
        return points[nearest + (offsets[nearest].length() < 0.01 * slack)]

    def _wriggle(self, position: Vector3, points: list[Vector3], stuck: float) -> Vector3 | None:
        """A controller that cannot make small moves may never line up with a door, so it comes at it from a side."""
        if int(stuck / _WRIGGLE) % 2:
            return None
        onward = next((each for each in points if level(each - position).length() > self.terrain.cell), points[-1])
        aim = position + level(onward - position).rotated(
            Vector3.UP, (0, 0.8, -0.8, 2, -2)[int(stuck / _WRIGGLE) // 2 % 5]
        )
        is_harmless = not self.stand_in.has_gravity and self.graph.walks.allows(position, aim, self.is_safe)
        return aim if is_harmless or self.is_walkable(position, aim) else None
