"""Decides when a pawn sets off on a link. It does so only once that very flight has been seen to end well."""

# kernel
from __future__ import annotations

from collections.abc import Mapping
from typing import Any, final

from framework.core import Vector3
from framework.core.native import native
from framework.navigation.planning.atlas import Atlas
from framework.navigation.planning.budget import Budget, finish
from framework.navigation.planning.ferries import Crossing, Deck
from framework.navigation.planning.graph import Leap, Link, gap_between
from framework.navigation.planning.handling import Handling
from framework.navigation.planning.pilot import Course, Flight, IsSafe, Manoeuvre, Pilot, fly, rehearsal
from framework.navigation.planning.stand_in import UP, StandIn, box_round, level
from framework.navigation.planning.techniques import Technique, open_arc
from framework.navigation.planning.tracks import Track
from framework.navigation.planning.wayfinder import Wayfinder

NEVER = 1000
_EXACTLY = 2e-4  # in widths
_SLOWEST = 0.1  # in slower motion than this, a rehearsal would take too many ticks
_PATIENCE = 1.5  # seconds for which a link that has worked is tried again: a dash may be cooling down
_STUMBLE = 0.3  # seconds
_MOST_PROVEN = 8
_LANDING_SIGHT = 14  # cells


@final
@native
class Launcher:
    def __init__(self, atlas: Atlas, is_safe: IsSafe | None, navigators: Mapping[int, Any]) -> None:
        self._navigators = navigators
        self.graph, self.is_safe = atlas.graph, is_safe
        self.stand_in: StandIn = atlas.graph.stand_in
        self.handling: Handling = atlas.graph.handling
        self.budget: Budget = atlas.graph.budget
        self.blocker: Any = None
        """A character that it is waiting for to get out of the way."""
        self._link: Link | None = None
        self._tries = self._version = 0
        self._has_tried_running = self._has_worked = False
        self._waiting_since: int | None = None
        self._rehearsed_at = -NEVER

    def consider(
        self, pawn: Any, position: Vector3, velocity: Vector3, way: Wayfinder, stop_distance: float
    ) -> tuple[Pilot | None, int]:
        """Returns a pilot if it is time to go, and how many ticks may pass before it is called again."""
        link, self.blocker = way.link, None
        if link is not self._link:
            self._link, self._tries, self._waiting_since = link, 0, None
            self._has_tried_running = self._has_worked = False
        if way.time_stuck > _STUMBLE and pawn.is_on_wall() and (manoeuvre := self._hop(pawn, position, way)):
            wait = 1
        elif way.refused:
            manoeuvre, wait = self._vault(pawn, position, way), 2
        elif isinstance(link, Leap):
            manoeuvre, wait = self._leap(pawn, position, level(velocity).length(), link)
        elif isinstance(link, Crossing):
            manoeuvre, wait = self._cross(pawn, position, link), 3
        else:
            manoeuvre, wait = self._reach_up(pawn, position, way, stop_distance), NEVER
        if manoeuvre is None:
            return None, wait
        self._link, self._version = None, self._level_version()
        return Pilot(manoeuvre, self.graph.repertoire, position), wait

    def look_for_landing(self, pawn: Any, position: Vector3, way: Wayfinder) -> Pilot | None:
        """For a pawn that has been thrown into the air, over nothing or over a floor that leads nowhere."""
        route, terrain = way.route, way.terrain
        if route is None or way.spot in route.steps or way.track or self._is_too_soon() or not self.can_rehearse:
            return None
        cells = _LANDING_SIGHT if self.stand_in.is_side_view else 2
        spots = terrain.spots_round(position, cells, -terrain.storey, terrain.storey)
        self._rehearsed_at = self.stand_in.tree.physics_frames
        self.budget.spent += 4 * _LANDING_SIGHT + len(spots)
        if not (spots := [each for each in spots if each in route.steps]):
            return None
        near = min(spots, key=lambda each: each.point.distance_to(position))
        heading = level(near.point - position).normalized() or Vector3.RIGHT
        end = self.graph.walks.along(near, heading, self.stand_in.width)
        manoeuvre = Manoeuvre(
            Course(position, position, heading, end.point), open_arc(Technique(jumps=False), end.point - position + UP)
        )
        return Pilot(manoeuvre, self.graph.repertoire, position) if self.rehearse(pawn, manoeuvre) else None

    def still_works(self, pawn: Any, pilot: Pilot) -> bool:
        """The level may change during a run-up."""
        if self._version == self._level_version() or not self.can_rehearse:
            return True
        self._version = self._level_version()
        return bool(self.rehearse(pawn, Manoeuvre(pilot.course, pilot.arc)))

    @property
    def can_rehearse(self) -> bool:
        return self.stand_in.tree.physics_delta >= _SLOWEST * self.handling.delta and self.budget.take_turn()

    def rehearse(self, pawn: Any, manoeuvre: Manoeuvre, tracks: list[Track] | None = None) -> Flight:
        """Tries it from the pawn's own state."""
        graph, delta = self.graph, self.stand_in.tree.physics_delta
        course, self._rehearsed_at = manoeuvre.course, self.stand_in.tree.physics_frames
        if tracks is None:
            ends = [
                point + (t.position if t else Vector3.ZERO)
                for point, t in ((course.start, course.origin), (course.aim, course.destination))
            ]
            tracks = self._tracks_near(*box_round(ends), graph.repertoire.height)
        self.budget.spent += 30 + 100 * len(tracks)
        with rehearsal(self.stand_in, pawn, tracks, delta):
            return finish(fly(manoeuvre, graph.repertoire, pawn.motion, delta, self.is_safe, tracks))

    def _leap(self, pawn: Any, position: Vector3, speed: float, leap: Leap) -> tuple[Manoeuvre | None, int]:
        graph, width, manoeuvre = self.graph, self.stand_in.width, leap.manoeuvre
        ground, budget, delta = self.handling.ground, self.budget, self.handling.delta
        distance, stride = level(manoeuvre.course.start - position).length(), ground.top_speed * delta
        runway = ground.stopping_distance(speed) + 3 * stride + width
        if distance > runway:
            return None, int((distance - runway) / stride) + 1
        self.blocker = self._character_on(leap, pawn)
        if self.blocker is not None:
            self._waiting_since = None
            return None, 4
        tracks = self._tracks_near(leap.low, leap.high, 0.0)
        if not self._has_tried_running and distance > _EXACTLY * width and budget.spare > 0 and self.can_rehearse:
            spent, flight = budget.spent, self.rehearse(pawn, manoeuvre, tracks)
            budget.spare -= budget.spent - spent
            self._has_tried_running = True
            return manoeuvre if flight else None, 1
        if distance > 0.3 * width:
            return None, 2

        # Every pawn that stops on the very spot flies alike, so one rehearsal serves them all.
        is_exact = (
            distance <= _EXACTLY * width and not speed and self.stand_in.tree.physics_delta == delta and not tracks
        )
        if leap.version != self.stand_in.version or self.stand_in.misses_changes:
            leap.proven, leap.version = [], self.stand_in.version
        if is_exact and pawn.motion in leap.proven and (self.is_safe is None or all(map(self.is_safe, leap.path))):
            return manoeuvre, 1
        waited = self._wait()
        is_settled = (
            is_exact
            or waited > 0.25 + 2 * ground.run_up / ground.top_speed
            or (tracks and speed < 0.1 * ground.top_speed)
        )
        if not is_settled or (self._tries and self._is_too_soon()) or not self.can_rehearse:
            return None, 1
        flight = self.rehearse(pawn, manoeuvre, tracks)
        self._tries += 1
        if flight and is_exact:
            leap.proven, leap.path = [*leap.proven[-_MOST_PROVEN:], pawn.motion], flight.path
        laps = max((len(each.lap) * delta or 10.0 for each in tracks), default=0.0)
        if not flight and (waited > _PATIENCE + laps or (is_exact and self._has_no_memory(pawn))):
            graph.give_up(leap)
        return manoeuvre if flight else None, 1

    def _cross(self, pawn: Any, position: Vector3, link: Crossing) -> Manoeuvre | None:
        graph, start = self.graph, link.start
        place = start.track.position + start.middle if isinstance(start, Deck) else start.point
        if level(place - position).length() > self.stand_in.width or not self.can_rehearse:
            return None
        laps = [len(each.lap) * self.handling.delta for each in (start, link.end) if isinstance(each, Deck)]
        if self._wait() > (2.2 if len(laps) == 1 else 8) * max(laps):
            graph.give_up(link)
        if not (options := list(link.manoeuvres(graph, position))):
            return None
        manoeuvre = options[self._tries % len(options)]
        flight = self.rehearse(pawn, manoeuvre)
        # The first moment at which a jump works is the riskiest, so it goes at the next.
        has_worked, self._has_worked = self._has_worked, bool(flight) and link.has_margin(graph, flight)
        self._tries += not self._has_worked
        return manoeuvre if has_worked and self._has_worked else None

    def _hop(self, pawn: Any, position: Vector3, way: Wayfinder) -> Manoeuvre | None:
        """Clears a lip that has tripped it where the stand-in walked."""
        arcs = [each for each in self.graph.repertoire.arcs if each.technique.jumps]
        met = [pawn.get_slide_collision(index).get_collider() for index in range(pawn.get_slide_collision_count())]
        if [each for each in met if self.stand_in.is_character(each)]:
            return None
        if not arcs or way.aim is None or way.spot is None or self._is_too_soon() or not self.can_rehearse:
            return None
        heading = level(way.aim - position).normalized()
        end = self.graph.walks.along(way.spot, heading, 2 * self.stand_in.width)
        manoeuvre = Manoeuvre(Course(position, position, heading, end.point), arcs[0])
        return manoeuvre if end is not way.spot and self.rehearse(pawn, manoeuvre) else None

    def _vault(self, pawn: Any, position: Vector3, way: Wayfinder) -> Manoeuvre | None:
        """Jumps over a danger that its graph does not know of."""
        plain = [each for each in self.graph.repertoire.arcs if each.technique == Technique()]
        offset = level(way.refused[0] - position)
        if not plain or way.spot is None or offset.length() > 0.3 * plain[0].reach(0.0) or not self.can_rehearse:
            return None
        self._tries += 1
        end = self.graph.walks.along(way.spot, offset.normalized(), plain[0].reach(0.0) * (0.9 - self._tries % 3 * 0.2))
        manoeuvre = Manoeuvre(Course(position, position, offset.normalized(), end.point), plain[0])
        return manoeuvre if self.rehearse(pawn, manoeuvre) else None

    def _reach_up(self, pawn: Any, position: Vector3, way: Wayfinder, stop_distance: float) -> Manoeuvre | None:
        """Jumps for a target that hangs overhead."""
        target, height = way.target, self.stand_in.height
        if target is None or not (way.is_last_leg and way.is_target_still) or way.track is not None:
            return None
        rise = target.y - position.y
        if rise <= max(0.75 * height, stop_distance) or level(target - position).length() > self.stand_in.width / 2:
            return None
        arcs = [each for each in self.graph.repertoire.arcs if each.technique.jumps and not each.technique.climb]
        arc = next(
            (each for each in arcs if each.height >= rise), max(arcs, key=lambda each: each.height, default=None)
        )
        if arc is None or arc.height < rise - height or self._is_too_soon() or not self.can_rehearse:
            return None
        course = Course(position, position, Vector3.RIGHT, position, via=position, turn_height=position.y + arc.height)
        return Manoeuvre(course, arc) if self.rehearse(pawn, Manoeuvre(course, arc)) else None

    def _level_version(self) -> int:
        return self.graph.version if self.stand_in.misses_changes else self.stand_in.version

    def _wait(self) -> float:
        """For how many seconds it has been at the start of its link."""
        tree = self.stand_in.tree
        self._waiting_since = tree.physics_frames if self._waiting_since is None else self._waiting_since
        return (tree.physics_frames - self._waiting_since) * tree.physics_delta

    def _is_too_soon(self) -> bool:
        return (self.stand_in.tree.physics_frames - self._rehearsed_at) * self.handling.delta < 0.12

    def _has_no_memory(self, pawn: Any) -> bool:
        """Whether waiting would leave its motion as it is."""
        handling, motion = self.handling, pawn.motion
        later = handling.apply(handling.blank_controls(), motion, handling.delta)
        return bool(later.replace(velocity=motion.velocity) == motion)

    def _tracks_near(self, low: Vector3, high: Vector3, headroom: float) -> list[Track]:
        """The moving bodies that may come into a box in the next few seconds."""
        near, stand_in = [], self.stand_in
        for track in stand_in.tracks.values():
            if track.is_moving:
                first, last = box_round([track.expected(ticks / self.handling.delta) for ticks in (0, 0.5, 1, 1.5, 2)])
                room = Vector3.ONE * (track.radius + 2 * stand_in.height)
                first, last = first - room, last + room
                if not gap_between(low, high, first, last) and first.y < high.y + headroom and last.y > low.y:
                    near.append(track)
                self.budget.spent += 10
        return near

    def _character_on(self, leap: Leap, pawn: Any) -> Any:
        """One that it would bump into, if any."""
        stand_in, here = self.stand_in, self.stand_in.locate(pawn)
        self.budget.spent += len(stand_in.characters)
        for other in stand_in.characters:
            if self._is_oncoming(self._navigators.get(id(other)), leap):
                return other
            there: Vector3 = stand_in.locate(other)
            is_behind = (there - here).dot(leap.manoeuvre.course.heading) < 0 and there.y - here.y < stand_in.height / 2
            if other is pawn or is_behind or gap_between(leap.low, leap.high, there, there) > stand_in.width:
                continue
            for point in leap.path[:-4:2]:
                if level(point - there).length() < stand_in.width and abs(point.y - there.y) < 1.1 * stand_in.height:
                    return other
        return None

    def _is_oncoming(self, navigator: Any, leap: Leap) -> bool:
        """Whether another has set off through the same air, the other way."""
        if navigator is None or navigator.pilot is None:
            return False
        course, room = navigator.pilot.course, 2 * self.stand_in.height
        low, high = box_round([course.start, course.aim])
        is_near = (
            not gap_between(leap.low, leap.high, low, high)
            and low.y - room < leap.high.y
            and high.y + room > leap.low.y
        )
        return is_near and course.heading.dot(leap.manoeuvre.course.heading) < 0.5
