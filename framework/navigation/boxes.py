# cython: nonecheck=False, boundscheck=False, overflowcheck=False
"""A tree of bounding boxes, and the search for what lies near a place in it. 2D points lie in the x-z plane."""

# kernel
from __future__ import annotations

from math import ceil, inf, sqrt
from operator import attrgetter
from typing import Any

from framework.core.native import native
from framework.core.vector3 import Vector3

_INFINITY: float = inf
_FAN: int = 6
_by_x, _by_z = attrgetter("low_x"), attrgetter("low_z")


@native
class Box:
    """Holds an item, or other boxes. It starts empty."""

    item: Any = None
    parts: list[Box] | None = None

    def __init__(self) -> None:
        self.low_x: float = _INFINITY
        self.low_y: float = _INFINITY
        self.low_z: float = _INFINITY
        self.high_x: float = -_INFINITY
        self.high_y: float = -_INFINITY
        self.high_z: float = -_INFINITY

    def expand(self, point: Vector3) -> None:
        self.low_x, self.high_x = min(self.low_x, point.x), max(self.high_x, point.x)
        self.low_y, self.high_y = min(self.low_y, point.y), max(self.high_y, point.y)
        self.low_z, self.high_z = min(self.low_z, point.z), max(self.high_z, point.z)

    def merge(self, other: Box) -> None:
        self.low_x, self.high_x = min(self.low_x, other.low_x), max(self.high_x, other.high_x)
        self.low_y, self.high_y = min(self.low_y, other.low_y), max(self.high_y, other.high_y)
        self.low_z, self.high_z = min(self.low_z, other.low_z), max(self.high_z, other.high_z)

    def gap_to(self, other: Box) -> float:
        """The squared distance between them."""
        x: float = max(self.low_x - other.high_x, other.low_x - self.high_x, 0.0)
        y: float = max(self.low_y - other.high_y, other.low_y - self.high_y, 0.0)
        z: float = max(self.low_z - other.high_z, other.low_z - self.high_z, 0.0)
        return x * x + y * y + z * z


@native
class Probe(Box):
    """Meets the items whose boxes are within its reach. A subclass may shorten that as it goes."""

    reach: float
    """Squared."""
    is_far_sighted: bool = False
    """Whether its reach starts much too long. It then tries the nearest box first, to pass over the others."""

    def meet(self, item: Any) -> None:
        raise NotImplementedError

    def search(self, box: Box) -> None:
        if box.parts is None:
            return self.meet(box.item)
        part: Box
        nearest: Box | None = None
        least: float = self.reach
        if self.is_far_sighted:
            for part in box.parts:
                if (gap := self.gap_to(part)) <= least:
                    nearest, least = part, gap
            if nearest is not None:
                self.search(nearest)
        for part in box.parts:
            if part is not nearest and self.gap_to(part) <= self.reach:
                self.search(part)


@native
class _Gatherer(Probe):
    found: list[Any]

    def meet(self, item: Any) -> None:
        self.found.append(item)


def items_near(root: Box, place: Box, distance: float) -> list[Any]:
    probe: _Gatherer = _Gatherer()
    probe.merge(place)
    probe.reach, probe.found = distance * distance, []
    probe.search(root)
    return probe.found


def pack(boxes: list[Box]) -> Box:
    """The root of a tree over some boxes. Each level is cut into strips, and those into runs."""
    while len(boxes) > _FAN:
        ordered: list[Box] = sorted(boxes, key=_by_x)
        width: int = _FAN * ceil(sqrt(len(ordered) / _FAN))
        boxes = []
        for start in range(0, len(ordered), width):
            strip: list[Box] = sorted(ordered[start : start + width], key=_by_z)
            for first in range(0, len(strip), _FAN):
                boxes.append(_round(strip[first : first + _FAN]))
    return _round(boxes)


def _round(parts: list[Box]) -> Box:
    box: Box = Box()
    box.parts = parts
    part: Box
    for part in parts:
        box.merge(part)
    return box
