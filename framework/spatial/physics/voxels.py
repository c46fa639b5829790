"""Grids of cubes: walking a ray through one, and one that is solid."""

# kernel
from __future__ import annotations

from collections.abc import Iterator
from itertools import product
from math import ceil, floor, inf
from operator import itemgetter
from typing import Any, NamedTuple

from framework.core import Basis, Vector3
from framework.core.vector3 import vector3
from framework.spatial.physics.solids import Bounds, Box, Contact

Cell = tuple[int, int, int]


def cells_along(start: Vector3, motion: Vector3, low: Cell, high: Cell) -> Iterator[tuple[Cell, float, int]]:
    """The unit cells from `low` to `high` on a segment, each with when it is entered and along which axis.

    The axis is -1 for the cell that the segment starts in.
    """
    time, end, axis = 0.0, 1.0, -1
    for index, (at, speed) in enumerate(zip(start, motion, strict=True)):
        if speed:
            enters, leaves = sorted(((low[index] - at) / speed, (high[index] + 1 - at) / speed))
            end = min(end, leaves)
            if enters >= time:
                time, axis = enters, index
        elif not low[index] <= at <= high[index] + 1:
            return
    if time > end:
        return
    cell = [min(max(floor(at), a), b) for at, a, b in zip(start + motion * time, low, high, strict=True)]
    steps = [1 if speed > 0 else -1 for speed in motion]
    strides = [abs(1 / speed) if speed else inf for speed in motion]
    exits = [(c + (speed > 0) - at) / speed if speed else inf for c, at, speed in zip(cell, start, motion, strict=True)]
    while time <= end and (axis < 0 or low[axis] <= cell[axis] <= high[axis]):
        yield (cell[0], cell[1], cell[2]), time, axis
        time = min(exits)
        axis = exits.index(time)
        cell[axis] += steps[axis]
        exits[axis] += strides[axis]


class Voxels(NamedTuple):
    cells: Any
    corner: Vector3
    cell_size: Vector3

    def get_bounds(self) -> Bounds:
        low, high = self.corner, self.corner + self.cell_size * vector3(*self.cells.shape)
        return low.x, low.y, low.z, high.x, high.y, high.z

    def slices(self, bounds: Bounds) -> tuple[slice, ...]:
        """The part of `cells` within the bounds."""
        axes = zip(bounds, bounds[3:], self.corner, self.cell_size, strict=False)
        spans = [(floor((low - first) / width), ceil((high - first) / width)) for low, high, first, width in axes]
        return tuple([slice(max(start, 0), max(stop, 0)) for start, stop in spans])

    def pieces(self, bounds: Bounds) -> list[Box]:
        """A box for each solid cell within the bounds."""
        within = self.slices(bounds)
        return self._cubes(self.cells[within], within)

    def tops(self, bounds: Bounds) -> list[Box]:
        """Those of them that have no solid cell on top, within the bounds."""
        within = self.slices(bounds)
        solid = self.cells[within] != 0
        solid[:, :-1] &= ~solid[:, 1:]
        return self._cubes(solid, within)

    def _cubes(self, cells: Any, within: tuple[slice, ...]) -> list[Box]:
        (i, j, k), corner, size = [each.start for each in within], self.corner, self.cell_size
        places = zip(*[axis.tolist() for axis in cells.nonzero()], strict=True)
        return [Box(corner + vector3(i + x + 0.5, j + y + 0.5, k + z + 0.5) * size, size * 0.5) for x, y, z in places]

    def cast_ray(self, start: Vector3, motion: Vector3) -> Contact | None:
        """As with any shape, the solid that a ray starts in does not stop it."""
        cells, corner, size = self
        x, y, z = cells.shape
        is_inside = False
        for cell, time, axis in cells_along((start - corner) / size, motion / size, (0, 0, 0), (x - 1, y - 1, z - 1)):
            if axis >= 0 and cells[cell] and not is_inside:
                return time, Basis.IDENTITY[axis] * (-1 if motion[axis] > 0 else 1)
            is_inside = bool(cells[cell]) and (axis < 0 or is_inside)
        return None

    def way_out(self, cube: Box, other: Box) -> Contact:
        """How far, and which way, a box that is in one of its cubes must go to leave by a face that is not buried."""
        cells, corner, size = self
        home, ways = [floor(each) for each in (cube.center - corner) / size], []
        for axis, step in product((1, 0, 2), (1, -1)):
            cell = home.copy()
            while 0 <= cell[axis] < cells.shape[axis] and cells[tuple(cell)]:
                cell[axis] += step
            face = corner[axis] + (cell[axis] + (step < 0)) * size[axis]
            ways.append(((face - other.center[axis]) * step + other.half[axis], Basis.IDENTITY[axis] * step))
        return min(ways, key=itemgetter(0))
