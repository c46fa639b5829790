# cython: nonecheck=False, boundscheck=False, overflowcheck=False
"""Finds the velocity nearest to a wanted one that keeps within a top speed and some half-spaces.

It is Seidel's linear program, in three dimensions. Limits that are all upright give an answer that is level.
"""

# kernel
from __future__ import annotations

from math import sqrt
from typing import final

from framework.core.native import native
from framework.core.vector3 import Vector3, vector3

_ZERO: Vector3 = Vector3.ZERO


@final
@native
class Limit:
    """Allows the velocities whose part along a unit normal is at least `least`."""

    x: float = 0.0
    y: float = 0.0
    z: float = 0.0
    least: float = 0.0

    def normal(self) -> Vector3:
        return vector3(self.x, self.y, self.z)

    def breach(self, velocity: Vector3) -> float:
        return self.least - (self.x * velocity.x + self.y * velocity.y + self.z * velocity.z)


def limit_of(x: float, y: float, z: float, least: float) -> Limit:
    """The normal may have any length."""
    made: Limit = Limit()
    size: float = sqrt(x * x + y * y + z * z) or 1.0
    made.x, made.y, made.z, made.least = x / size, y / size, z / size, least
    return made


def best_velocity(limits: list[Limit], firm: int, wanted: Vector3, speed: float) -> Vector3:
    """If no velocity keeps them all, it keeps the first `firm` of them, and breaks the rest as little as it can."""
    program: _Program = _Program(limits, wanted, speed, False)
    if program.solve(len(limits), _ZERO, _ZERO, _ZERO):
        return program.best
    best: Vector3 = program.best
    worst: float = 0.0
    limit: Limit
    other: Limit
    for index in range(max(program.broken, firm), len(limits)):
        limit = limits[index]
        if limit.breach(best) > worst:
            no_worse: list[Limit] = limits[:firm]
            for other in limits[firm:index]:
                x, y, z = other.x - limit.x, other.y - limit.y, other.z - limit.z
                if (size := sqrt(x * x + y * y + z * z)) > 1e-5:
                    no_worse.append(limit_of(x, y, z, (other.least - limit.least) / size))
            program = _Program(no_worse, limit.normal(), speed, True)
            if program.solve(len(no_worse), _ZERO, _ZERO, _ZERO):
                best = program.best
            worst = limit.breach(best)
    return best


@final
@native
class _Program:
    best: Vector3
    broken: int = 0

    def __init__(self, limits: list[Limit], wanted: Vector3, speed: float, is_direction: bool) -> None:
        """With `is_direction`, the best is the furthest along `wanted`."""
        self.limits, self.wanted, self.speed, self.is_direction = limits, wanted, speed, is_direction

    def solve(self, count: int, middle: Vector3, fixed: Vector3, also_fixed: Vector3) -> bool:
        """Keeps the first limits, in the plane or line through `middle` that is square to up to two unit vectors."""
        room = self.speed * self.speed - _dot(middle, middle)
        if room < 0:
            return False
        free = _without(_without(self.wanted, fixed), also_fixed)
        size = _dot(free, free)
        is_too_far: bool = size > (1e-12 if self.is_direction else room)
        best: Vector3 = plus(middle, free, sqrt(room / size) if is_too_far else 1.0)
        limit: Limit
        for index in range(count):
            limit = self.limits[index]
            if limit.breach(best) > 1e-9:
                across = _without(_without(limit.normal(), fixed), also_fixed)
                size = sqrt(_dot(across, across))
                if size < 1e-5 or not self._solve_on(index, middle, across, size, fixed, also_fixed):
                    self.best, self.broken = best, index
                    return False
                best = self.best
        self.best = best
        return True

    def _solve_on(self, index: int, middle: Vector3, way: Vector3, size: float, fixed: Vector3, also: Vector3) -> bool:
        """On the boundary of one limit. Where two are fixed already, that is a single point."""
        limit: Limit = self.limits[index]
        unit = plus(_ZERO, way, 1 / size)
        middle = plus(middle, unit, limit.breach(middle) / size)
        if also is _ZERO:
            return self.solve(index, middle, unit, fixed)
        for limit in self.limits[:index]:
            if limit.breach(middle) > 1e-9:
                return False
        self.best = middle
        return _dot(middle, middle) <= self.speed * self.speed


def plus(start: Vector3, step: Vector3, times: float) -> Vector3:
    return vector3(start.x + step.x * times, start.y + step.y * times, start.z + step.z * times)


def _without(whole: Vector3, unit: Vector3) -> Vector3:
    return whole if unit is _ZERO else plus(whole, unit, -_dot(whole, unit))


def _dot(one: Vector3, other: Vector3) -> float:
    return one.x * other.x + one.y * other.y + one.z * other.z
