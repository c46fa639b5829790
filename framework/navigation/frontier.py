# cython: nonecheck=False, boundscheck=False, wraparound=False, overflowcheck=False
"""What A* keeps while it runs, over polygons or over points."""

# kernel
from __future__ import annotations

from math import floor, sqrt
from typing import Any, final

from framework.core.native import native
from framework.physics.path_search import Frontier as Heap


@native
class Stop:
    """A place that a search may reach. All but its position counts only while `search` is that search's number."""

    x: float = 0.0
    y: float = 0.0
    z: float = 0.0
    search: int = 0
    cost: float = 0.0
    """Of the best way here so far."""
    guess: float = 0.0
    offer: int = 0
    """The number of its latest entry in the heap, or -1 once that has been taken."""
    before: Any = None

    def distance_to(self, x: float, y: float, z: float) -> float:
        return sqrt((x - self.x) * (x - self.x) + (y - self.y) * (y - self.y) + (z - self.z) * (z - self.z))


@final
@native
class Frontier:
    """The stops that wait their turn. Of two that promise the same, the one with less to go is first."""

    def __init__(self) -> None:
        self.heap: Heap = Heap(256)
        self.offers: list[Stop] = []
        self.search, self.room = 0, 256

    def begin(self, start: Stop) -> None:
        self.search += 1
        self.heap.clear()
        self.offers.clear()
        start.search, start.cost, start.offer, start.before = self.search, 0.0, -1, None

    def improves(self, stop: Stop, cost: float) -> bool:
        return stop.search != self.search or cost < stop.cost - 1e-9

    def offer(self, stop: Stop, before: Stop, cost: float, guess: float) -> None:
        """Adds a stop, or gives it a better way."""
        stop.search, stop.before, stop.cost, stop.guess, stop.offer = self.search, before, cost, guess, len(self.offers)
        if stop.offer == self.room:
            self.room *= 4
            self.heap.grow(self.room)
        self.offers.append(stop)
        self.heap.push(cost + guess, floor(min(max(guess * 64, 0.0), 1e9)) << 25 | stop.offer, True)

    def pop(self) -> Any:
        """The best, or None."""
        while self.heap.count:
            number = self.heap.pop()
            stop: Stop = self.offers[number]
            if stop.offer == number:
                stop.offer = -1
                return stop
        return None
