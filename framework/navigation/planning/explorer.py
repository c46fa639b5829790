"""The last resort for a gap in a side view: a search over the inputs themselves."""

from __future__ import annotations

from collections import Counter
from heapq import heappop, heappush
from itertools import count, product
from math import inf, sqrt
from typing import Any, NamedTuple

from framework.core import Vector3
from framework.navigation.planning.attempts import LONG_SHOT, Attempt
from framework.navigation.planning.budget import Job
from framework.navigation.planning.pilot import Course, Manoeuvre, advance, is_near, settle
from framework.navigation.planning.surfaces import Surface, Walks
from framework.navigation.planning.techniques import Move, Repertoire, Technique, open_arc

_HOLD = 0.065  # seconds for which an input is held
_GRAIN = 0.3  # in widths: states that are nearer than this count as one
_STATES_AT_A_TIME, _MOST_STATES = 50, 800


class _State(NamedTuple):
    body: Any
    motion: Any
    script: tuple[Move, ...]
    presses: int


class Explorer:
    """It goes on from whichever state is nearest to the destination, and least like those that it has seen."""

    def __init__(self, source: Surface, destination: Surface, walks: Walks, repertoire: Repertoire) -> None:
        self.source, self.destination, self.walks, self.repertoire = source, destination, walks, repertoire
        self.handling, self.stand_in = repertoire.handling, repertoire.handling.stand_in
        self.start = source.nearest(destination.nearest(source.middle).point)
        self._edges = [spot.point + outward * self.stand_in.width for spot, outward in destination.rims]
        others = [each for each in repertoire.buttons.names if each != "jump"]
        chords = [(), ("jump",), *(("jump", each) for each in others)]
        self._moves = [
            Move(push, chord) for push, chord in product((Vector3.LEFT, Vector3.RIGHT, Vector3.ZERO), chords)
        ]
        self._most_presses = 1 + max(len(each.technique.presses) for each in repertoire.arcs)
        motion = settle(repertoire, self.start.point)
        self._heap = [(0.0, -1, _State(self.stand_in.body.get_body_state(), motion, (), 0))]
        self._serials, self._seen, self._visits = count(), set[object](), Counter[Vector3]()
        self.effort = 0
        """How many states it has gone on from."""

    @property
    def is_exhausted(self) -> bool:
        return not self._heap or self.effort >= _MOST_STATES

    def search(self) -> Job[list[Attempt]]:
        """Goes on for a while, and returns the ways that it has come upon."""
        found: list[Attempt] = []
        for _ in range(_STATES_AT_A_TIME):
            if found or self.is_exhausted:
                break
            self.effort += 1
            state = heappop(self._heap)[2]
            for move in self._moves:
                found += self._try(state, move)
                if self.stand_in.budget.is_spent:
                    yield
        return found

    def _try(self, state: _State, move: Move) -> list[Attempt]:
        handling, stand_in, is_safe = self.handling, self.stand_in, self.walks.is_safe
        body, (_, motion, script, presses), controls = stand_in.body, state, handling.blank_controls()
        down = dict.fromkeys(script[-1].buttons if script else (), True)
        presses += sum(each not in down for each in move.buttons)
        if presses > self._most_presses:
            return []
        body.set_body_state(state.body)
        stand_in.budget.spent += 12
        gravity = inf
        for _ in range(round(_HOLD / handling.delta) or 1):
            rising = stand_in.to_plan(body.velocity).y
            self.repertoire.buttons.perform(controls, move, down)
            controls.move_direction = handling.stick(move.push, 0.0)
            motion, script = advance(handling, controls, motion, handling.delta), (*script, move)
            point = stand_in.locate(body)
            gravity = min(gravity, (rising - stand_in.to_plan(body.velocity).y) / handling.delta)
            if is_safe is not None and not is_safe(point):
                return []
            if body.is_on_floor() and is_near(self.destination.nearest(point).point - point, stand_in.width):
                return [self._attempt(script, point)]
        if presses < self._most_presses or gravity <= 0 or not self._falls_short(point, gravity):
            self._keep(_State(body.get_body_state(), motion, script, presses), point)
        return []

    def _keep(self, state: _State, point: Vector3) -> None:
        stand_in, destination, width = self.stand_in, self.destination, self.stand_in.width
        is_grounded, velocity = stand_in.body.is_on_floor(), stand_in.to_plan(stand_in.body.velocity)
        if point.y < min(self.source.low.y, destination.low.y) - stand_in.height:
            return
        pace = (velocity * (4 / self.handling.ground.top_speed)).round()
        key = (point / (_GRAIN * width)).round(), pace, is_grounded, state.presses, state.script[-1].buttons
        if key not in self._seen:
            self._seen.add(key)
            self._visits[region := (point / width).round()] += 1
            is_below = point.y < destination.low.y and not destination.is_one_way
            goals = self._edges if is_below and self._edges else [point.clamp(destination.low, destination.high)]
            distance = min(map(point.distance_to, goals)) / width
            heappush(self._heap, (distance + self._visits[region], next(self._serials), state))

    def _falls_short(self, point: Vector3, gravity: float) -> bool:
        """Whether plain falling cannot get the stand-in there."""
        width, (across, up, _) = self.stand_in.width, self.stand_in.to_plan(self.stand_in.body.velocity)
        square = up * up + 2 * gravity * (point.y - self.destination.low.y + 0.3 * width)
        speed = max(abs(across), self.handling.air.top_speed)
        return square < 0 or self.destination.gap_to(point) - width > speed * (up + sqrt(square)) / gravity

    def _attempt(self, script: tuple[Move, ...], landing: Vector3) -> Attempt:
        start, end = self.start.point, self.destination.nearest(landing)
        course = Course(start, start, Vector3.RIGHT if end.point.x >= start.x else Vector3.LEFT, end.point)
        arc = open_arc(Technique(jumps=False, script=script), end.point - start)
        return Attempt(self.start, end, Manoeuvre(course, arc), LONG_SHOT)
