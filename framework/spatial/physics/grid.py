"""Finds what is near a box or a ray without looking at everything else."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from itertools import product
from math import floor, isfinite
from typing import Generic, TypeVar

from framework.core import Vector3
from framework.spatial.physics.solids import Bounds
from framework.spatial.physics.voxels import Cell, cells_along

Item = TypeVar("Item")
Span = tuple[int, int, int, int, int, int]

_FINEST, _COARSER = 2.0, 4.0
_FEW = 8  # this many are quicker to try than to look up


class Level(Generic[Item]):
    """A spatial hash of the items that are no larger than its cells, so that each is in at most eight."""

    def __init__(self, size: float) -> None:
        self.size = size
        self.spans: dict[Item, Span] = {}
        self._cells: dict[Cell, dict[Item, None]] = {}
        self._extent: Span | None = None  # of all that it has ever held

    def put(self, item: Item, bounds: Bounds) -> None:
        span = self._span(bounds)
        if self.spans.get(item) != span:
            self.remove(item)
            self.spans[item] = span
            for cell in _cells_of(span):
                self._cells.setdefault(cell, {})[item] = None
            old = self._extent or span
            self._extent = (*map(min, old[:3], span[:3]), *map(max, old[3:], span[3:]))  # type: ignore[assignment]

    def remove(self, item: Item) -> None:
        for cell in _cells_of(self.spans.pop(item)) if item in self.spans else ():
            del self._cells[cell][item]
            if not self._cells[cell]:
                del self._cells[cell]

    def near(self, bounds: Bounds) -> Iterable[Item]:
        if len(self.spans) <= _FEW:
            return self.spans
        x, y, z, far_x, far_y, far_z = span = self._span(bounds)
        if (far_x - x + 1) * (far_y - y + 1) * (far_z - z + 1) > len(self.spans):
            return self.spans
        if span[:3] == span[3:]:
            return self._cells.get(span[:3], ())
        found: dict[Item, None] = {}
        for items in filter(None, map(self._cells.get, _cells_of(span))):
            found |= items
        return found

    def along(self, start: Vector3, motion: Vector3) -> Iterator[tuple[float, Iterable[Item]]]:
        """The items in each cell on a segment, nearest first, with when it enters that cell."""
        extent = self._extent
        if extent is None or len(self.spans) <= _FEW:
            yield 0.0, self.spans
            return
        path = cells_along(start / self.size, motion / self.size, extent[:3], extent[3:])
        for steps, (cell, time, _) in enumerate(path):
            if steps > 4 * len(self.spans):  # so sparse that trying them all is quicker
                yield time, self.spans
                return
            if cell in self._cells:
                yield time, self._cells[cell]

    def _span(self, bounds: Bounds) -> Span:
        (a, b, c, d, e, f), size = bounds, self.size
        return floor(a / size), floor(b / size), floor(c / size), floor(d / size), floor(e / size), floor(f / size)


class Grid(Generic[Item]):
    """A level for each size of thing, so that a coin and a mountain are both cheap."""

    def __init__(self) -> None:
        self.levels: dict[float, Level[Item]] = {}
        self._homes: dict[Item, Level[Item]] = {}

    def put(self, item: Item, bounds: Bounds) -> None:
        if not isfinite(sum(bounds)):
            raise ValueError(f"the position or size of {item!r} is infinite or not a number")
        size, width = _FINEST, max(bounds[3] - bounds[0], bounds[4] - bounds[1], bounds[5] - bounds[2])
        while size < width:
            size *= _COARSER
        level = self._homes.get(item)
        if level is None or level.size != size:
            self.remove(item)
            level = self._homes[item] = self.levels.get(size) or self.levels.setdefault(size, Level(size))
        level.put(item, bounds)

    def remove(self, item: Item) -> None:
        if (level := self._homes.pop(item, None)) is not None:
            level.remove(item)
            if not level.spans:
                del self.levels[level.size]


def _cells_of(span: Span) -> Iterable[Cell]:
    x, y, z, far_x, far_y, far_z = span
    return product(range(x, far_x + 1), range(y, far_y + 1), range(z, far_z + 1))
