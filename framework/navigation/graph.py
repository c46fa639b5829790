# cython: nonecheck=False, boundscheck=False, overflowcheck=False
"""A* over points that a game has connected."""

# kernel
from __future__ import annotations

from math import inf
from typing import Any, final

from framework.core.native import native
from framework.core.vector3 import Vector3, vector3
from framework.navigation.frontier import Frontier, Stop

_INFINITY: float = inf


@final
@native
class Point(Stop):
    weight: float = 0.0
    is_disabled: bool = False

    def __init__(self, id: Any) -> None:
        self.id = id
        self.onward: list[Point] = []
        self.inward: list[Point] = []
        """Those that lead here."""

    def position(self) -> Vector3:
        return vector3(self.x, self.y, self.z)

    def move_to(self, position: Vector3) -> None:
        self.x, self.y, self.z = position.x, position.y, position.z

    def connect(self, to: Point, is_two_way: bool) -> None:
        if to not in self.onward:
            self.onward.append(to)
            to.inward.append(self)
        if is_two_way:
            to.connect(self, False)


def find_path(frontier: Frontier, start: Point, goal: Point, is_partial: bool, hooks: Any) -> list[Point]:
    """`hooks` price a step, guess what remains and refuse a step, each from two ids. Any may be None."""
    price, guess, refuses = hooks
    frontier.begin(start)
    start.guess = start.distance_to(goal.x, goal.y, goal.z) if guess is None else guess(start.id, goal.id)
    at: Point | None = start
    best: Point = start
    to: Point
    cost: float
    left: float
    while at is not None and at is not goal:
        if at.guess < best.guess or (at.guess == best.guess and at.cost < best.cost):
            best = at
        for to in at.onward:
            is_settled: bool = to.search == frontier.search and to.offer < 0
            if is_settled or to.is_disabled or (refuses is not None and refuses(at.id, to.id)):
                continue
            cost = at.distance_to(to.x, to.y, to.z) if price is None else price(at.id, to.id)
            cost = at.cost + cost * to.weight
            if cost < _INFINITY and frontier.improves(to, cost):
                left = to.distance_to(goal.x, goal.y, goal.z) if guess is None else guess(to.id, goal.id)
                frontier.offer(to, at, cost, left)
        at = frontier.pop()
    path: list[Point] = []
    at = best if at is None and is_partial else at
    while at is not None:
        path.append(at)
        at = at.before
    path.reverse()
    return path


def nearest_point(points: Any, to: Vector3, takes_disabled: bool) -> int:
    """Of equals, the lowest id. -1 if there is none."""
    best: int = -1
    least: float = _INFINITY
    point: Point
    for point in points:
        gap = point.distance_to(to.x, to.y, to.z)
        if (gap < least or (gap == least and point.id < best)) and (takes_disabled or not point.is_disabled):
            best, least = point.id, gap
    return best
