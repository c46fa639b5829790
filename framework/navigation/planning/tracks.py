"""Watches a body that moves, until its way repeats and so can be foreseen."""

from __future__ import annotations

from typing import Any

from framework.core import Vector3

_PLATFORM_REST, _OTHER_REST = 2.5, 0.3
"""The seconds for which it must stand still to count as part of the level."""
_UNDER_WAY = 8  # ticks of movement before a place is marked, so that the mark is not at a turn
_FIRST_WAIT = 1500  # ticks to wait for it to pass the mark again
_LONGEST_LAP = 20_000
_NOTHING, _TREMBLE = 1e-6, 1e-3


class Track:
    def __init__(self, body: Any, position: Vector3, carries: bool = True, is_expected_to_move: bool = False) -> None:
        self.body, self.position, self.carries = body, position, carries
        self.form: object = None
        self.ghost: Any = None
        self.radius = 0.0
        self.deck: tuple[Vector3, Vector3] | None = None
        """The middle of where a pawn could stand on it, from its origin, and half the size of that."""
        self.is_moving = True
        self.step = Vector3.ZERO
        """How far it went in the last tick."""
        self.lap: list[Vector3] = []
        """Where it is in each tick of a round trip, once it has been seen to make one."""
        self.phase = 0
        self.ahead = 0.0
        """How many ticks into the future a rehearsal has got."""
        self._seen: list[Vector3] = []
        self._heading = Vector3.ZERO
        self._age, self._moves, self._patience = 0, 0, _FIRST_WAIT
        self._rested = self._slack = 0.0
        self._rest = _PLATFORM_REST if is_expected_to_move else _OTHER_REST

    @property
    def is_puzzling(self) -> bool:
        """Whether it may yet prove to make round trips."""
        return self.carries and self.is_moving and not self.lap and self._age < _FIRST_WAIT

    def expected(self, ticks: float = 0.0) -> Vector3:
        """Where it will be. With no lap to go by, it is taken to carry on as it is."""
        ticks += self.ahead
        if not self.lap:
            return self.position + self.step * ticks
        return self.position + self.lap[(self.phase + round(ticks)) % len(self.lap)] - self.lap[self.phase]

    def velocity(self, delta: float) -> Vector3:
        return (self.expected(1) - self.expected()) / delta

    def note(self, position: Vector3, form: object, delta: float, scale: float) -> None:
        """Call once a tick. `scale` is a length against which a tremble is nothing."""
        self.step, self.position = position - self.position, position
        has_moved, has_changed = (
            self.step.length() > scale * (_NOTHING if self.carries else _TREMBLE),
            form != self.form,
        )
        self._age += 1
        if has_moved and self.carries and not self._rested:
            self._rest = _PLATFORM_REST
        self._rested = 0.0 if has_moved or has_changed else self._rested + delta
        if has_changed:
            self.form, self.ghost, self.deck, self.radius = form, None, None, 0.0
            self._forget()
        elif self.lap:
            self._keep_up()
        elif self.carries:
            self._learn(has_moved)
        self.is_moving = bool(self.lap) or self._rested < self._rest

    def _forget(self) -> None:
        self.lap, self._seen, self._moves = [], [], 0

    def _keep_up(self) -> None:
        """A round trip is seldom a whole number of ticks, so the phase may slip by one."""
        lap, position = self.lap, self.position
        phases = [(self.phase + ticks) % len(lap) for ticks in (1, 0, 2)]
        self.phase = min(phases, key=lambda phase: lap[phase].distance_to(position) + (phase != phases[0]) * _NOTHING)
        if lap[self.phase].distance_to(position) > self._slack:
            self._forget()

    def _learn(self, has_moved: bool) -> None:
        seen, position = self._seen, self.position
        if not seen:
            self._moves += has_moved
            if has_moved and self._moves >= _UNDER_WAY:
                self._seen, self._heading = [position], self.step.normalized()
            return
        offset, stride = position - seen[0], self.step.length()
        past = offset.dot(self._heading)
        if (
            -stride / 2 <= past < stride / 2
            and offset.length() < stride
            and self.step.dot(self._heading) > 0.9 * stride
        ):
            strides = sorted(filter(None, map(Vector3.distance_to, seen, seen[1:])))
            if strides:
                self.lap, self._seen, self.phase, self._slack = seen, [], 0, 2.5 * strides[len(strides) * 3 // 4]
                return
        seen.append(position)
        if len(seen) > self._patience:  # the mark was not on the round trip, or that is longer
            self._seen, self._patience = [], min(self._patience * 2, _LONGEST_LAP)
