"""Takes a pawn, or its stand-in, from one floor to another."""

# kernel
from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from enum import Enum, auto
from typing import Any, NamedTuple, final

from framework.core import Vector3
from framework.core.native import native
from framework.navigation.planning.budget import Job
from framework.navigation.planning.handling import FLAT_OUT, Handling, Response
from framework.navigation.planning.stand_in import StandIn, level
from framework.navigation.planning.techniques import Arc, Buttons, Repertoire, tilted, yaw_of
from framework.navigation.planning.tracks import Track

IsSafe = Callable[[Vector3], bool]

_STEP_COST = 4.0
_PATIENCE = 0.6  # seconds, beyond what a run or a flight should take
_DEEPEST = 8  # heights below both of its ends, since games end a fall somewhere down there


class Course(NamedTuple):
    """Where a manoeuvre goes. A point on a moving platform is given from that platform's origin."""

    start: Vector3
    takeoff: Vector3
    heading: Vector3
    aim: Vector3
    via: Vector3 | None = None
    """Where it steers for until it has passed `turn_height`, to get round the edge of a floor."""
    turn_height: float = 0.0
    pace: float = FLAT_OUT
    """Of the run-up, as a share of the top speed."""
    is_rushed: bool = False
    """Whether it passes `via` at full speed and comes back to it, which gets it out from under a ledge sooner."""
    origin: Track | None = None
    destination: Track | None = None


class Manoeuvre(NamedTuple):
    course: Course
    arc: Arc


class Phase(Enum):
    RUNNING = auto()
    LEAVING = auto()
    FLYING = auto()
    LANDED = auto()
    ARRIVED = auto()
    FAILED = auto()


_RUNNING, _LEAVING, _FLYING, _LANDED, _ARRIVED, _FAILED = Phase  # an enum is slow to give its members


@final
@native
class Pilot:
    """Decides from where the body is in each tick: the same start gives the same flight, and a nudge is corrected."""

    def __init__(self, manoeuvre: Manoeuvre, repertoire: Repertoire, position: Vector3) -> None:
        self.course = manoeuvre.course
        self.arc: Arc = manoeuvre.arc
        self.buttons: Buttons = repertoire.buttons
        self.handling: Handling = repertoire.handling
        self.width: float = self.handling.stand_in.width
        self.height: float = self.handling.stand_in.height
        self.phase = _RUNNING
        self.yaw = yaw_of(self.course.heading)
        self.landing = Vector3.ZERO
        """Where it came down, from its aim."""
        self._via, self._down = self.course.via, dict[str, bool]()
        self._time, self._side, self._is_braced = 0.0, self.course.heading, False
        self._technique, self._flight_time = self.arc.technique, 0.0
        self._is_rushing: bool = self.course.is_rushed
        self._start_height: float = position.y
        self._time_left: float = self._time_to_run(_placed(self.course.takeoff, self.course.origin) - position)

    def steer(self, controls: Any, position: Vector3, velocity: Vector3, body: Any, delta: float) -> Phase:
        """Sets the controls for one tick."""
        course, handling, on_floor = self.course, self.handling, body.is_on_floor()
        aim: Vector3 = _placed(course.aim, course.destination)
        width: float = self.width
        script = self.arc.technique.script
        if script and (tick := round(self._time / handling.delta)) < len(script):
            self.buttons.perform(controls, script[tick], self._down)
            controls.move_direction = handling.stick(script[tick].push, self.yaw)
            self.phase, self._time = _FLYING, self._time + delta
            return self.phase
        self._time_left -= delta
        if self.phase is _RUNNING:
            ahead = level(_placed(course.takeoff, course.origin) - position)
            if ahead.dot(course.heading) > velocity.dot(course.heading) * delta + 0.01 * width:
                wanted = (ahead + course.heading * width).normalized() * (handling.ground.top_speed * course.pace)
                controls.move_direction = handling.stick(handling.ground.push(wanted, velocity), self.yaw)
                return self._in_time(controls)
            self.phase, self._time_left = _LEAVING, self._time_to_run(aim - position)
            self._flight_time = flight_time(self.arc, course.aim, course.destination, position, delta)
        if self.phase is _LEAVING and not on_floor:
            self.phase, self._time_left = _FLYING, self.arc.time(aim.y - position.y) * 1.5 + _PATIENCE
        elif self.phase is _FLYING and on_floor:
            self.phase, self._time_left, self.landing = _LANDED, self._time_to_run(aim - position), position - aim
            self.let_go(controls)

        if self.phase is _LANDED:
            self._finish(controls, aim - position, velocity, on_floor, delta)
        elif self.phase is _LEAVING and not self.arc.technique.jumps and is_near(aim - position, width):
            self.phase, self.landing = _LANDED, position - aim
        else:
            self._fly(controls, aim, position, velocity, body, delta)
        return self._in_time(controls)

    @property
    def is_done(self) -> bool:
        """In a side view, a pawn that has landed on firm ground needs no more help."""
        is_down = self.phase is _LANDED and self.handling.stand_in.is_side_view and self.course.destination is None
        return is_down or self.phase is _ARRIVED or self.phase is _FAILED

    def let_go(self, controls: Any) -> None:
        self.buttons.release(controls, self._down)

    def _in_time(self, controls: Any) -> Phase:
        if self._time_left < 0:
            self.phase = _FAILED
            self.let_go(controls)
        return self.phase

    def _time_to_run(self, offset: Vector3) -> float:
        ground = self.handling.ground
        return (level(offset).length() + 2 * ground.run_up) / (ground.top_speed * min(self.course.pace, 1)) + _PATIENCE

    def _fly(self, controls: Any, aim: Vector3, position: Vector3, velocity: Vector3, body: Any, delta: float) -> None:
        course, handling, technique, time = self.course, self.handling, self._technique, self._time
        height, self._time = self.height, time + delta
        presses = technique.presses
        is_spent = velocity.y < 0 and not technique.climb and (not presses or time > presses[-1].time)
        if position.y < (aim.y - 1.5 * height if is_spent else min(aim.y, self._start_height) - _DEEPEST * height):
            self._time_left = -1.0
        if self._via is not None:
            is_climb = course.turn_height > course.takeoff.y
            if (position.y >= course.turn_height or is_spent) if is_climb else position.y <= course.turn_height:
                self._via = None
        ticks_left = (self._flight_time - time) / delta
        if course.destination is not None and ticks_left > 0:
            aim = course.aim + course.destination.expected(ticks_left)
        offset: Vector3 = (aim if self._via is None else self._via) - position
        if self._via is None and offset.y < -0.5 * height and level(offset).length() < 0.5 * self.width:
            # What hovers while the jump is held must come down.
            self._technique = technique = technique._replace(jumps=False) if technique.jumps else technique
        tilt = self.buttons.play(controls, technique, time, delta, self._down)

        response: Response = handling.ground if self.phase is _LEAVING else handling.air
        wanted = (handling.air if handling.air.braking else response).approach(offset, delta)
        self._is_rushing = self._is_rushing and self._via is not None and offset.dot(course.heading) > 0
        if self._is_rushing:
            wanted = course.heading * (FLAT_OUT * handling.ground.top_speed)
        if course.destination is not None and ticks_left <= 0:
            wanted += course.destination.velocity(delta)
        push = response.push(wanted, velocity) if tilt is None else level(offset).normalized()
        if technique.climb and position.y < aim.y:
            push, tilt = self._climb(controls, body.is_on_wall() and self.phase is _FLYING)
        controls.move_direction = tilted(handling.stick(push, self.yaw), tilt)

    def _climb(self, controls: Any, is_on_wall: bool) -> tuple[Vector3, float]:
        side, climb = self._side, self.arc.technique.climb
        if climb == "scale":
            return side, float(is_on_wall)
        if is_on_wall:
            is_kicking, self._is_braced = self._is_braced, not self._is_braced  # the button comes up for a tick first
            self.buttons.set(controls, "jump", is_kicking, not is_kicking)
            self._side = -side if is_kicking and climb == "zigzag" else side
        return side, 0.0

    def _finish(self, controls: Any, offset: Vector3, velocity: Vector3, on_floor: bool, delta: float) -> None:
        ground, width = self.handling.ground, self.width
        controls.move_direction = self.handling.stick(ground.push(ground.approach(offset, delta), velocity), self.yaw)
        if not on_floor or abs(offset.y) > width + level(offset).length():
            self._time_left = -1.0
        elif is_near(offset, width):
            stop = level(velocity).normalized() * ground.stopping_distance(level(velocity).length())
            self.phase = _ARRIVED if stop.length() < 0.05 * width or _is_short_of(stop, offset) else _LANDED


class Flight(NamedTuple):
    """What came of trying a manoeuvre."""

    phase: Phase
    path: list[Vector3]
    landing: Vector3
    """From its aim."""
    is_unsafe: bool = False

    def __bool__(self) -> bool:
        return self.phase is _ARRIVED


def fly(
    manoeuvre: Manoeuvre,
    repertoire: Repertoire,
    motion: Any,
    delta: float,
    is_safe: IsSafe | None,
    tracks: Sequence[Track] = (),
) -> Job[Flight]:
    """Tries a manoeuvre on the stand-in, from where that now is."""
    handling: Handling = repertoire.handling
    stand_in: StandIn = handling.stand_in
    body, budget, controls, path = stand_in.body, stand_in.budget, handling.blank_controls(), list[Vector3]()
    pilot: Pilot = Pilot(manoeuvre, repertoire, stand_in.locate(body))
    controls.yaw, is_leaving_danger = pilot.yaw, True
    while True:
        path.append(position := stand_in.locate(body))
        if is_safe is not None:
            if is_safe(position):
                is_leaving_danger = False
            elif not is_leaving_danger:
                return Flight(_FAILED, path, position, True)
        phase = pilot.steer(controls, position, stand_in.to_plan(body.velocity), body, delta)
        if phase is _ARRIVED or phase is _FAILED:
            return Flight(phase, path, pilot.landing)
        motion = advance(handling, controls, motion, delta)
        for track in tracks:
            track.ahead += 1
            stand_in.move_ghost(track.ghost, track.expected(), delta)
        if budget.is_spent:
            state = body.get_body_state()
            yield
            body.set_body_state(state)  # others use the stand-in meanwhile


def advance(handling: Handling, controls: Any, motion: Any, delta: float) -> Any:
    """Moves the stand-in by one tick, as a pawn would move, and returns its motion."""
    stand_in, body = handling.stand_in, handling.stand_in.body
    motion = motion.replace(velocity=body.velocity, on_floor=body.is_on_floor(), on_wall=body.is_on_wall())
    motion = handling.apply(controls, motion, delta)
    body.velocity = motion.velocity
    body.move_and_slide()
    stand_in.budget.spent += _STEP_COST + stand_in.step_cost
    return motion


def settle(repertoire: Repertoire, point: Vector3) -> Any:
    """Stands the stand-in still at a point, and returns its motion."""
    handling = repertoire.handling
    handling.stand_in.put(point)
    motion, controls = handling.movement.initial_motion().replace(on_floor=True), handling.blank_controls()
    return handling.apply(controls, motion, handling.delta)


@contextmanager
def rehearsal(stand_in: StandIn, pawn: Any, tracks: Sequence[Track], delta: float) -> Iterator[None]:
    """Puts the stand-in where a pawn is, among ghosts of the bodies that are moving."""
    stand_in.refresh()
    stand_in.set_delta(delta)
    try:
        for track in tracks:
            track.ghost = track.ghost or stand_in.make_ghost(track.body)
            track.ghost.position = stand_in.to_world(track.expected(-1))
            stand_in.shadow.root.add_child(track.ghost)
            for ticks in -1, 0:
                stand_in.move_ghost(track.ghost, track.expected(ticks), delta)
        stand_in.copy_state(pawn)
        yield
    finally:
        for track in tracks:
            track.ahead = 0
            if track.ghost is not None and track.ghost.is_inside_tree():
                stand_in.shadow.root.remove_child(track.ghost)
        stand_in.set_delta(1 / stand_in.tree.ticks_per_second)


def flight_time(arc: Arc, aim: Vector3, destination: Track | None, start: Vector3, delta: float) -> float:
    """How high a platform will be depends on how long the jump takes, and the other way round."""
    time = 0.0
    for _ in range(3 if destination else 0):
        assert destination is not None
        time = arc.time(min((aim + destination.expected(time / delta) - start).y, arc.height))
    return time


def _placed(point: Vector3, track: Track | None) -> Vector3:
    return point if track is None else point + track.expected()


def is_near(offset: Vector3, width: float) -> bool:
    return level(offset).length() < width and abs(offset.y) < 0.1 * width + level(offset).length()


def _is_short_of(stop: Vector3, offset: Vector3) -> bool:
    return stop.dot(level(offset) - stop) >= 0 and stop.normalized().dot(level(offset).normalized()) > 0.95
