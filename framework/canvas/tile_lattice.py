"""Where the cells of a tile map lie, whether they are squares, diamonds or hexagons."""

from __future__ import annotations

from collections.abc import Iterable
from enum import IntEnum
from functools import cached_property
from itertools import pairwise, product
from math import floor

from framework.core import Vector2

Coords = tuple[int, int]


class TileShape(IntEnum):
    """The shape of a tile set's cells. With any but SQUARE, every other line of cells is moved by half of one."""

    SQUARE = 0
    ISOMETRIC = 1
    HALF_OFFSET_SQUARE = 2
    HEXAGON = 3


class TileLayout(IntEnum):
    """How cells that are not SQUARE are numbered. STACKED moves the odd lines, and STACKED_OFFSET the even ones."""

    STACKED = 0
    STACKED_OFFSET = 1
    STAIRS_RIGHT = 2
    STAIRS_DOWN = 3
    DIAMOND_RIGHT = 4
    DIAMOND_DOWN = 5


class TileOffsetAxis(IntEnum):
    """Whether it is rows that are moved by half a cell, or columns."""

    HORIZONTAL = 0
    VERTICAL = 1


class CellNeighbor(IntEnum):
    """A way from a cell to the next, as it is seen on the screen."""

    RIGHT_SIDE = 0
    RIGHT_CORNER = 1
    BOTTOM_RIGHT_SIDE = 2
    BOTTOM_RIGHT_CORNER = 3
    BOTTOM_SIDE = 4
    BOTTOM_CORNER = 5
    BOTTOM_LEFT_SIDE = 6
    BOTTOM_LEFT_CORNER = 7
    LEFT_SIDE = 8
    LEFT_CORNER = 9
    TOP_LEFT_SIDE = 10
    TOP_LEFT_CORNER = 11
    TOP_SIDE = 12
    TOP_CORNER = 13
    TOP_RIGHT_SIDE = 14
    TOP_RIGHT_CORNER = 15


_COMPASS = (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1), (0, -1), (1, -1)  # a side's or a corner's, by twos
_POINTS = 12  # two, three or four cells meet at a point
# What a step in x, and one in y, add to the half cells along a row and to the rows.
_SLANTS = {
    TileLayout.STAIRS_RIGHT: ((2, 0), (1, 1)),
    TileLayout.STAIRS_DOWN: ((1, 1), (0, 2)),
    TileLayout.DIAMOND_RIGHT: ((1, -1), (1, 1)),
    TileLayout.DIAMOND_DOWN: ((1, 1), (-1, 1)),
}


class Lattice:
    """Square cells.

    Whatever their shape and numbering, cells stand in level rows on the screen. A cell's slot is its place there,
    so that drawing and collision can find those in a rectangle. A square cell's slot is its own coordinates.
    """

    is_square = True

    def __init__(self, size: Vector2) -> None:
        self.size = size
        self.pitch = size
        """From one slot to the next."""
        self.shifts = Vector2.ZERO, Vector2.ZERO
        """From the middle of a slot to that of its cell, in even rows and in odd ones."""
        self.outline = [
            size * corner / 2 for corner in (Vector2(-1, -1), Vector2(1, -1), Vector2(1, 1), Vector2(-1, 1))
        ]
        """A cell's, about its middle."""
        self.steps = {CellNeighbor(2 * way + way % 2): step for way, step in enumerate(_COMPASS)}
        """The neighbours that a cell has, clockwise."""

    def slot_of(self, x: int, y: int) -> Coords:
        return x, y

    def slots_of(self, cells: Iterable[Coords]) -> Iterable[Coords]:
        return cells

    def cells_in(self, columns: range, row: int) -> Iterable[Coords]:
        return product(columns, (row,))

    def middle_of(self, x: int, y: int) -> Vector2:
        column, row = self.slot_of(x, y)
        return Vector2(column + 0.5, row + 0.5) * self.pitch + self.shifts[row % 2]

    def overhang_of(self, point: Vector2) -> float:
        """How far out of its slot a point of a cell can be, given from the cell's middle."""
        return max(max((point + shift).abs() - self.pitch / 2) for shift in self.shifts)

    def beside(self, x: int, y: int, step: Coords) -> Coords:
        return x + step[0], y + step[1]

    def step_between(self, start: Coords, end: Coords) -> Coords:
        (x, y), (far_x, far_y) = self._place_of(*start), self._place_of(*end)
        return far_x - x, far_y - y

    def point_of(self, x: int, y: int) -> Coords:
        """The middle of a cell, in units that give its sides and corners whole numbers too."""
        right, down = self._place_of(x, y)
        return right * _POINTS, down * _POINTS

    @cached_property
    def offsets(self) -> dict[CellNeighbor, Coords]:
        """From there to each side and corner, which is the mean of the cells that meet at it."""
        return {
            bit: (sum(x for x, _ in steps) * _POINTS // len(steps), sum(y for _, y in steps) * _POINTS // len(steps))
            for bit, steps in self._meetings().items()
        }

    @cached_property
    def sharers(self) -> dict[CellNeighbor, list[tuple[Coords, CellNeighbor]]]:
        """The steps to those cells, with the name that each has for the point. They go clockwise from the top."""
        names, found = {offset: bit for bit, offset in self.offsets.items()}, {}
        first = 2 if CellNeighbor.RIGHT_CORNER in self.steps else 0
        for bit, steps in self._meetings().items():
            x, y = self.offsets[bit]
            sharers = [(step, names[x - step[0] * _POINTS, y - step[1] * _POINTS]) for step in steps]
            found[bit] = sorted(sharers, key=lambda each: (each[1] - first) % 16)
        return found

    def _meetings(self) -> dict[CellNeighbor, list[Coords]]:
        sides = {bit: step for bit, step in self.steps.items() if bit % 2 == 0}
        meetings, ring = {bit: [(0, 0), step] for bit, step in sides.items()}, list(sides.values())
        for a, b in pairwise([*ring, ring[0]]):
            x, y = a[0] + b[0], a[1] + b[1]
            corner = CellNeighbor(2 * _COMPASS.index(((x > 0) - (x < 0), (y > 0) - (y < 0))) + 1)
            meetings[corner] = [(0, 0), a, b, *([(x, y)] if len(sides) == 4 else [])]
        return meetings

    def _place_of(self, x: int, y: int) -> tuple[int, ...]:
        return x, y


class StaggeredLattice(Lattice):
    """Hexagons. With no straight sides they are diamonds, and with no slanted ones they are bricks.

    A place is a count of steps right and down. The cells are at every other one, like one colour of a chessboard.
    """

    is_square = False

    def __init__(self, size: Vector2, side: float, layout: TileLayout, axis: TileOffsetAxis) -> None:
        """`side` is the length of the two sides that run straight across the offset axis."""
        self.size, self._way = size, -1 if axis else 1  # a pair's `[::way]` begins with what is along the offset axis
        self._parity = int(layout == TileLayout.STACKED_OFFSET)
        self._slant = _SLANTS.get(TileLayout(layout ^ axis))  # with x and y swapped, right is down
        length, breadth = size[:: self._way]
        self._cap = (breadth - side) / 2
        step = Vector2(*(length / 2, breadth - self._cap)[:: self._way])
        self.pitch = step * Vector2(2, 1)
        even, odd = ((size - self.pitch) / 2 + step.with_y(0) * ((row + self._parity) % 2) for row in (0, 1))
        self.shifts = even, odd
        half = [(0, -breadth), (length, -side), (length, side)]
        corners = (Vector2(*corner[:: self._way]) * sign for sign in (0.5, -0.5) for corner in half)
        self.outline = list(dict.fromkeys(corners))
        self.steps = {}
        for way, (x, y) in enumerate(_COMPASS):
            if x and y:
                self.steps[CellNeighbor(2 * way)] = x, y
            elif not side or (x, y)[axis]:
                self.steps[CellNeighbor(2 * way + (not side))] = 2 * x, 2 * y

    def slot_of(self, x: int, y: int) -> Coords:
        right, down = self._place_of(x, y)
        return right // 2, down

    def slots_of(self, cells: Iterable[Coords]) -> Iterable[Coords]:
        return (self.slot_of(x, y) for x, y in cells)

    def cells_in(self, columns: range, row: int) -> Iterable[Coords]:
        return [self.cell_in(column, row) for column in columns]

    def cell_in(self, column: int, row: int) -> Coords:
        return self._cell_of(2 * column + (row + self._parity) % 2, row)

    def beside(self, x: int, y: int, step: Coords) -> Coords:
        right, down = self._place_of(x, y)
        return self._cell_of(right + step[0], down + step[1])

    def cell_at(self, point: Vector2) -> Coords:
        (along, across), (length, breadth) = point[:: self._way], self.size[:: self._way]
        line = floor(across / (breadth - self._cap))
        is_moved = (line + self._parity) % 2
        halves = 2 * floor(along / length - is_moved / 2) + is_moved
        aside, depth = (2 * along / length - halves - 1) * self._way, across - line * (breadth - self._cap)
        # Beside its tip are two cells of the line before. Which of them owns an edge is as in Godot.
        if depth <= -aside * self._cap:
            halves, line = halves - self._way, line - 1
        elif depth < aside * self._cap:
            halves, line = halves + self._way, line - 1
        return self._cell_of(*(halves, line)[:: self._way])

    def _place_of(self, x: int, y: int) -> tuple[int, ...]:
        x, y = (x, y)[:: self._way]
        if self._slant is None:
            return (2 * x + (y + self._parity) % 2, y)[:: self._way]
        (a, b), (c, d) = self._slant
        return (a * x + c * y, b * x + d * y)[:: self._way]

    def _cell_of(self, right: int, down: int) -> Coords:
        halves, line = (right, down)[:: self._way]
        x, y = halves // 2, line
        if self._slant is not None:
            (a, b), (c, d) = self._slant
            x, y = (d * halves - c * line) // 2, (a * line - b * halves) // 2
        return (y, x) if self._way < 0 else (x, y)
