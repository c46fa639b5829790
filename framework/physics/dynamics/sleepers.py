"""Sleeping bodies, which a step does not visit."""

from __future__ import annotations

from itertools import product
from math import floor

from framework.physics.dynamics.dynamic_body import DynamicBody, by_serial
from framework.physics.dynamics.surfaces import Level, Surfaces, level_of
from framework.physics.hull import Box

_CELL = 128.0
_MOST_CELLS = 64


class Sleepers:
    """Finds them by place.

    Any change to the level has every body survey it afresh, and the order of pymunk's shapes, and so its last digits,
    depend on that. A sleeper's next survey is made as it falls asleep, and is carried out only when that matters.
    """

    def __init__(self, surfaces: Surfaces) -> None:
        self.bodies: dict[DynamicBody, list[tuple[int, int] | None]] = {}
        """With the cells that each is filed under."""
        self._surfaces = surfaces
        self._cells: dict[tuple[int, int] | None, dict[DynamicBody, None]] = {}
        self.planned: dict[DynamicBody, tuple[Box, Level]] = {}
        self.overdue: dict[DynamicBody, tuple[Box, Level]] = {}

    def add(self, body: DynamicBody) -> None:
        box = left, top, right, bottom = body.surroundings()
        if box != (body.left, body.top, body.right, body.bottom):
            self.planned[body] = box, level_of(body.find(False, *box))
        corners = min(left, body.left), min(top, body.top), max(right, body.right), max(bottom, body.bottom)
        self.bodies[body] = _cells_in(*corners) or [None]
        for cell in self.bodies[body]:
            self._cells.setdefault(cell, {})[body] = None

    def remove(self, body: DynamicBody) -> None:
        self.planned.pop(body, None)
        for cell in self.bodies.pop(body):
            del self._cells[cell][body]
            if not self._cells[cell]:
                del self._cells[cell]

    def near(self, left: float, top: float, right: float, bottom: float) -> list[DynamicBody]:
        """Those whose surveys may reach into a rectangle. One may be listed twice."""
        if cells := _cells_in(left, top, right, bottom):
            return [body for cell in (None, *cells) for body in self._cells.get(cell, ())]
        return list(self.bodies)

    def postpone_surveys(self) -> None:
        if self.planned:
            self.overdue, self.planned = self.planned, {}

    def catch_up(self) -> None:
        """Call before anything else happens in pymunk."""
        overdue, self.overdue = self.overdue, {}
        for body in sorted(overdue, key=by_serial):
            (body.left, body.top, body.right, body.bottom), level = overdue[body]
            self._surfaces.hold(level, body.level)
            body.level = level


def wake_jostled(bodies: list[DynamicBody]) -> dict[DynamicBody, None]:
    """Wakes those that sleep against something awake, and returns the ones that still sleep."""
    while jostled := [each for each in bodies if each.shaped.is_jostled()]:
        for each in jostled:
            each.body.activate()
    return {each: None for each in bodies if each.body.is_sleeping}


def _cells_in(left: float, top: float, right: float, bottom: float) -> list[tuple[int, int] | None]:
    """None of them, if they are too many to list."""
    if not (right - left + _CELL) * (bottom - top + _CELL) <= _MOST_CELLS * _CELL * _CELL:
        return []
    columns = range(floor(left / _CELL), floor(right / _CELL) + 1)
    return list(product(columns, range(floor(top / _CELL), floor(bottom / _CELL) + 1)))
