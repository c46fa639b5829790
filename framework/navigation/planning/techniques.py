"""The ways through the air that a controller offers, found by trying its buttons in empty space."""

# kernel
from __future__ import annotations

from bisect import bisect_right
from itertools import accumulate, product
from math import atan2, inf
from operator import attrgetter
from typing import Any, Literal, NamedTuple

from framework.core import Vector2, Vector3
from framework.core.native import native
from framework.core.vector3 import vector3
from framework.navigation.planning.budget import Job
from framework.navigation.planning.handling import Handling

_LONGEST_FLIGHT = 3.0  # seconds
_MOST_PRESSES = 3
_AIMING = 0.1  # seconds
_WORTHWHILE = 1.03
_WALL_JUMPS = 10  # a climb is tried up to this many times the height of a jump
_ENDINGS = "pressed", "held", "released"
_FORWARD = Vector3.RIGHT

Climb = Literal["", "hug", "zigzag", "scale"]
"""Jumping off one wall again and again, from each wall to the other, or pushing the stick up a wall."""


class Press(NamedTuple):
    button: str
    """The name of some input fields, less their `_pressed` or `_held`."""
    time: float
    """Seconds after the take-off."""
    tilt: float = 0.0
    """In a side view, how far up the stick points meanwhile: 1 is diagonal."""


class Move(NamedTuple):
    """The input of one tick."""

    push: Vector3
    buttons: tuple[str, ...]


class Technique(NamedTuple):
    jumps: bool = True
    hold: float = inf
    """For how many seconds the jump is held."""
    presses: tuple[Press, ...] = ()
    climb: Climb = ""
    script: tuple[Move, ...] = ()
    """Played as it stands, from a standstill, in place of all that."""


@native
class Arc:
    """Where a technique takes a pawn that runs straight ahead into empty space."""

    def __init__(self, technique: Technique, path: list[Vector3], delta: float) -> None:
        self.technique, self._path, self._delta = technique, path, delta
        self._depths = [-height for height in accumulate((each.y for each in reversed(path)), max)][::-1]
        self.height: float = -self._depths[0]
        self.rise_time = max(bisect_right(self._depths, self._depths[0]) - 1, 0) * delta

    def reach(self, rise: float) -> float:
        """How far it gets before it is lower than `rise` for good."""
        if rise > self.height:
            return -inf
        ticks: float = self.time(rise) / self._delta
        last: int = len(self._path) - 1
        if ticks <= last:
            return self._path[round(ticks)].x
        return self._path[last].x + (ticks - last) * (self._path[last].x - self._path[last - 1].x)

    def time(self, rise: float) -> float:
        """When that is."""
        if (ticks := bisect_right(self._depths, -rise)) < len(self._path):
            return ticks * self._delta
        fall = self._path[-2].y - self._path[-1].y
        return (ticks + min((self._path[-1].y - rise) / fall if fall > 0 else 0.0, ticks * 3)) * self._delta


@native
class Buttons:
    """Sets a controller's input fields as a technique says."""

    def __init__(self, handling: Handling) -> None:
        names = [each.name for each in handling.fields if each.kind is bool and each.name != "sprint_held"]
        self._fields: dict[str, list[tuple[str, str]]] = {}
        for name in names:
            button, _, ending = name.rpartition("_")
            self._fields.setdefault(button if ending in _ENDINGS else name, []).append((name, ending))
        self.names = list(self._fields)

    def set(self, controls: Any, button: str, is_down: bool, was_down: bool) -> None:
        for name, ending in self._fields[button]:
            if ending == "pressed":
                setattr(controls, name, is_down and not was_down)
            else:
                setattr(controls, name, was_down and not is_down if ending == "released" else is_down)

    def play(self, controls: Any, how: Technique, time: float, delta: float, down: dict[str, bool]) -> float | None:
        """Presses what is due `time` seconds after the take-off. Returns the tilt of a press that needs aiming."""
        now, tilt = {"jump": how.jumps and time < how.hold}, None
        for button, start, up in how.presses:
            if time + delta / 2 >= start:
                now[button], tilt = True, up if time < start + _AIMING and button != "jump" else None
            elif time + 1.5 * delta >= start:  # it must come up before it can go down again
                now[button] = False
        for button, is_down in now.items():
            self.set(controls, button, is_down, down.get(button, False))
        down.update(now)
        return tilt

    def perform(self, controls: Any, move: Move, down: dict[str, bool]) -> None:
        for button in self.names:
            self.set(controls, button, button in move.buttons, down.get(button, False))
            down[button] = button in move.buttons

    def release(self, controls: Any, down: dict[str, bool]) -> None:
        for button in down:
            self.set(controls, button, False, False)


class Repertoire:
    def __init__(self, handling: Handling) -> None:
        self.handling, self.buttons = handling, Buttons(handling)
        self.is_ready = False
        self.arcs: list[Arc] = []
        """Plainest first. The first is a step off an edge."""
        self.grace = 0.0
        """For how many seconds after running off an edge it can still jump."""
        self.height = 0.0
        """The most that it can rise."""

    def reach(self, rise: float) -> float:
        return max([arc.reach(rise) for arc in self.arcs]) + self.grace * self.handling.ground.top_speed

    def discover(self) -> Job[None]:
        drop, jump = (yield from self._fly(Technique(jumps=False))), (yield from self._fly(Technique()))
        arcs = [drop]
        if jump.height > drop.height:
            for share in 0.0, 0.3, 0.6:
                hop = yield from self._fly(Technique(hold=max(share * jump.rise_time, self.handling.delta / 2)))
                arcs += [hop] if arcs[-1].height * 1.1 < hop.height < 0.9 * jump.height else []
            arcs.append(jump)
            self.grace = self._measure_grace()
        best = [arcs[-1]]
        for _ in range(_MOST_PRESSES):
            best = (yield from self._improve(best)) if best else []
            arcs += best
        self.arcs = arcs + self._climbs(max(arcs, key=attrgetter("height")))
        self.height = max(arc.height for arc in self.arcs)

    def _improve(self, arcs: list[Arc]) -> Job[list[Arc]]:
        """With one more press: whatever goes highest, furthest, and furthest at a height, if it beats these."""
        tried, tilts = [], [0.0, 1.0, 100.0] if self.handling.stand_in.is_side_view else [0.0]
        for base, button in product(arcs, self.buttons.names):
            presses, peak, end = base.technique.presses, base.rise_time, min(base.time(0.0), 2 * base.rise_time + 0.5)
            times = sorted({0.0, 0.3 * peak, peak, (peak + end) / 2, 0.95 * end})
            times = [each for each in times if each > (presses[-1].time + 0.05 if presses else -(button != "jump"))]
            for time, tilt in product(times, tilts[: 1 if button == "jump" else 3]):
                tried.append(
                    (yield from self._fly(base.technique._replace(presses=(*presses, Press(button, time, tilt)))))
                )
        height, width = max(arc.height for arc in arcs), self.handling.stand_in.width
        found: dict[Arc, None] = {}
        for rise in [None, 0.9 * height, 0.0, -height] if tried else []:
            scores = {arc: arc.height if rise is None else arc.reach(rise) for arc in (*arcs, *tried)}
            winner = max(tried, key=scores.__getitem__)
            if scores[winner] > max(scores[arc] for arc in arcs) * _WORTHWHILE + 0.1 * width:
                found[winner] = None
        return list(found)

    def _fly(self, technique: Technique) -> Job[Arc]:
        handling, stand_in, delta = self.handling, self.handling.stand_in, self.handling.delta
        controls, down, path = handling.blank_controls(), dict[str, bool](), [Vector3.ZERO]
        motion, depth = self._running(controls), 4 * stand_in.height
        while len(path) * delta < _LONGEST_FLIGHT and path[-1].y > -depth:
            tilt = self.buttons.play(controls, technique, (len(path) - 1) * delta, delta, down)
            controls.move_direction = tilted(handling.stick(_FORWARD, controls.yaw), tilt)
            motion = handling.apply(controls, motion, delta).replace(on_floor=False)
            path.append(path[-1] + stand_in.to_plan(motion.velocity) * delta)
            depth = max(depth, path[-1].y)
            stand_in.budget.spent += 3
            if stand_in.budget.is_spent:
                yield
        return Arc(technique, path, delta)

    def _running(self, controls: Any) -> Any:
        """Its motion at full speed on a floor, with the controls to match."""
        handling, stand_in = self.handling, self.handling.stand_in
        controls.yaw = yaw_of(_FORWARD)
        controls.move_direction = handling.stick(_FORWARD, controls.yaw)
        velocity, motion = stand_in.to_world(_FORWARD * handling.ground.top_speed), handling.movement.initial_motion()
        motion = handling.apply(controls, motion.replace(velocity=velocity, on_floor=True), handling.delta)
        return motion.replace(velocity=velocity, on_floor=True)

    def _rises(self, controls: Any, motion: Any) -> bool:
        handling = self.handling
        return handling.stand_in.to_plan(handling.apply(controls, motion, handling.delta).velocity).y > 0

    def _measure_grace(self) -> float:
        handling, idle, jumping = self.handling, self.handling.blank_controls(), self.handling.blank_controls()
        self.buttons.set(jumping, "jump", True, False)
        motion, ticks = self._running(idle), 0
        while ticks * handling.delta < 0.25:
            motion = handling.apply(idle, motion, handling.delta).replace(on_floor=False)
            if not self._rises(jumping, motion):
                break
            ticks += 1
        return ticks * handling.delta

    def _climbs(self, highest: Arc) -> list[Arc]:
        """A wall gives what empty space cannot, so these arcs only say what is worth trying."""
        handling, controls = self.handling, self.handling.blank_controls()
        motion, climbs = self._running(controls), list[Climb]()
        for _ in range(round(0.3 / handling.delta)):
            motion = handling.apply(controls, motion, handling.delta).replace(on_floor=False)
        on_wall = motion.replace(on_wall=True, velocity=motion.velocity * 0.01)
        if handling.stand_in.is_side_view:
            controls.move_direction = tilted(controls.move_direction, 1.0)
            climbs += ["scale"] if self._rises(controls, on_wall) else []
        controls.move_direction = handling.stick(_FORWARD, controls.yaw)
        self.buttons.set(controls, "jump", True, False)
        kick, leap = (handling.apply(controls, on_wall.replace(on_wall=each), handling.delta) for each in (True, False))
        climbs += ["hug", "zigzag"] if self._rises(controls, on_wall) and kick.velocity != leap.velocity else []
        top = vector3(1.5 * highest.reach(0.0), _WALL_JUMPS * max(highest.height, handling.stand_in.height), 0.0)
        return [open_arc(Technique(climb=each), top) for each in climbs]


def open_arc(technique: Technique, top: Vector3) -> Arc:
    """For a flight that empty space says nothing about. It may take its time, and get as far as `top`."""
    return Arc(technique, [top] * 3, _LONGEST_FLIGHT)


def tilted(stick: Vector2, tilt: float | None) -> Vector2:
    return (stick + Vector2.UP * tilt).normalized() if tilt else stick


def yaw_of(heading: Vector3) -> float:
    return atan2(-heading.x, -heading.z)
