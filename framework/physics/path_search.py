# cython: boundscheck=False, wraparound=False, initializedcheck=False, nonecheck=False
# cython: overflowcheck=False, cdivision=True
"""A* over a grid of cells. It knows nothing of nodes or physics.

Cells are numbered in rows. A solid border keeps every step inside the arrays, so their bounds go unchecked.
"""

# kernel
from __future__ import annotations

from array import array
from collections.abc import Callable
from heapq import heappop, heappush
from math import floor, inf, sqrt
from mmap import ACCESS_COPY, mmap
from operator import floordiv
from typing import Any, final

from framework.core.integer_vectors import Vector2i
from framework.core.native import native, new_tuple
from framework.core.vector2 import Vector2, vector

Pricer = Callable[[Vector2i, Vector2i], float] | None

_DIRECTIONS = (0, -1), (1, 0), (0, 1), (-1, 0), (-1, -1), (1, -1), (1, 1), (-1, 1)
_INFINITY: float = inf
_NUMBER: int = 2**25 - 1
_FARTHEST: int = 2**38 - 1  # a squared distance that leaves 25 bits for a cell's number
_IS_INTERPRETED: bool = __file__.endswith(".py")
# A cell's mark has the number of the step that leads to it in its three lowest bits.
_REACHED: int = 8
_SETTLED: int = 16
_FLOODED: int = 32


def measure(heuristic: int, x: float, y: float) -> float:
    """The length of an offset by a `Heuristic`: Euclidean, Manhattan, octile or Chebyshev."""
    x, y = abs(x), abs(y)
    if heuristic == 0:
        return sqrt(x * x + y * y)
    if heuristic == 1:
        return x + y
    return max(x, y) + (0.41421356237309515 * min(x, y) if heuristic == 2 else 0.0)


def positions(path: list[Vector2i], offset: Vector2, size: Vector2) -> list[Vector2]:
    places = []
    for cell in path:
        x: float = cell[0]
        y: float = cell[1]
        places.append(vector(offset.x + x * size.x, offset.y + y * size.y))
    return places


def _rank(total: float) -> float:
    """`total // 1e-7`, without its slow division. Ways whose costs differ only by rounding get the same rank."""
    near = total * 1e7
    whole = near - 0.5 + 6755399441055744.0 - 6755399441055744.0  # so large a number has no room for a fraction
    if abs(near - whole - 0.5) < 0.4999 - abs(near) * 1e-15:
        return whole
    return float(floordiv(total, 1e-7))


def _steps_from(x: int, y: int, count: int, leads_away: bool) -> int:
    """Packs the steps from (x, y): all, or those that leave the neighbourhood of (0, 0)."""
    packed: int = 0
    for step in reversed(range(count)):
        across, down = _DIRECTIONS[step]
        if not leads_away or abs(x + across) > 1 or abs(y + down) > 1:
            packed = packed << 4 | 8 | step
    return packed


def _zeros(kind: Any, count: int) -> Any:
    """An array. A large one takes up memory only where it is written to."""
    return memoryview(mmap(-1, 8 * count, access=ACCESS_COPY) if count > 8192 else bytearray(8 * count)).cast(kind)


@final
@native
class Cells:
    """A region's walls and weights."""

    weights: memoryview[float]
    """0 for a weight that was never set, and -1 for a weight of 0."""
    has_weights: bool = False

    def __init__(self, left: int, top: int, width: int, height: int) -> None:
        self.left, self.top, self.width, self.height = left, top, width, height
        self.row: int = width + 2
        self.solid = bytearray(b"\1" * self.row + (b"\1" + bytes(width) + b"\1") * height + b"\1" * self.row)
        self.weights = _zeros("d", len(self.solid))

    def __reduce__(self) -> tuple[Any, ...]:
        fields: dict[str, Any] = {"solid": self.solid}
        if self.has_weights:
            fields |= {"weights": array("d", bytes(self.weights)), "has_weights": True}
        return Cells, (self.left, self.top, self.width, self.height), (None, fields)

    def index(self, cell: Any) -> int:
        across, down = cell
        x: float = across
        y: float = down
        left, top, right, bottom = self.left, self.top, self.left + self.width, self.top + self.height
        if not (left <= x < right and top <= y < bottom):
            raise IndexError(f"cell ({x:.9g}, {y:.9g}) is outside the region, {left, top} to {right - 1, bottom - 1}")
        return (floor(y) - top + 1) * self.row + floor(x) - left + 1

    def weight(self, index: int) -> float:
        return max(self.weights[index], 0.0) if self.weights[index] else 1.0

    def weigh(self, start: int, stop: int, weight: float) -> None:
        self.has_weights = True
        for index in range(start, stop):
            self.weights[index] = weight or -1.0


@final
@native
class Frontier:
    """A heap of cells, ordered by a rank and then by a tie, whose low bits are the cell's number."""

    def __init__(self, cell_count: int) -> None:
        self.ranks: memoryview[float] = _zeros("d", cell_count)
        self.ties: memoryview[int] = _zeros("q", cell_count)
        self.slots: memoryview[int] = _zeros("q", cell_count)
        self.count = 0
        self.pairs: list[tuple[float, int]] = []
        """Interpreted, Python's own heap is the faster, though it may then hold a cell twice."""

    def clear(self) -> None:
        self.count = 0
        self.pairs.clear()

    def grow(self, cell_count: int) -> None:
        ranks, ties = _zeros("d", cell_count), _zeros("q", cell_count)
        for slot in range(0 if _IS_INTERPRETED else self.count):
            ranks[slot], ties[slot] = self.ranks[slot], self.ties[slot]
        self.ranks, self.ties, self.slots = ranks, ties, _zeros("q", cell_count)

    def push(self, rank: float, tie: int, is_new: bool) -> None:
        """Adds a cell, or gives it a lower rank."""
        if _IS_INTERPRETED:
            self.count += 1
            return heappush(self.pairs, (rank, tie))
        slot = self.count if is_new else self.slots[tie & _NUMBER]
        self.count += is_new
        while slot:
            above = (slot - 1) >> 1
            other_rank, other_tie = self.ranks[above], self.ties[above]
            if rank > other_rank or (rank == other_rank and tie > other_tie):
                break
            self.ranks[slot], self.ties[slot], self.slots[other_tie & _NUMBER] = other_rank, other_tie, slot
            slot = above
        self.ranks[slot], self.ties[slot], self.slots[tie & _NUMBER] = rank, tie, slot

    def pop(self) -> int:
        count = self.count = self.count - 1
        if _IS_INTERPRETED:
            return heappop(self.pairs)[1] & _NUMBER
        first, rank, tie = self.ties[0], self.ranks[count], self.ties[count]
        slot: int = 0
        while (below := 2 * slot + 1) < count:
            other_rank, right = self.ranks[below], self.ranks[below + 1]
            if right < other_rank or (right == other_rank and self.ties[below + 1] < self.ties[below]):
                below, other_rank = below + 1, right
            other_tie = self.ties[below]
            if rank < other_rank or (rank == other_rank and tie <= other_tie):
                break
            self.ranks[slot], self.ties[slot], self.slots[other_tie & _NUMBER] = other_rank, other_tie, slot
            slot = below
        self.ranks[slot], self.ties[slot], self.slots[tie & _NUMBER] = rank, tie, slot
        return first & _NUMBER


@final
@native
class Search:
    """The rules of a search, and working space that it leaves clean, so that it costs only what it explores."""

    price: Pricer = None
    """Gives the cost of a step, in place of a heuristic."""
    guess: Pricer = None
    """Gives the cost that remains, in place of a heuristic."""
    heuristic: int
    sharpest: int
    most_solid_sides: int
    step_count: int
    goal: int
    reached: int = 0
    spread: int = 0

    def __init__(self, cells: Cells) -> None:
        self.cells, self.frontier, self.marks = cells, Frontier(len(cells.solid)), bytearray(len(cells.solid))
        self.across: memoryview[int] = _zeros("q", 8)
        self.down: memoryview[int] = _zeros("q", 8)
        self.offsets: memoryview[int] = _zeros("q", 8)
        for step in range(8):
            x, y = _DIRECTIONS[step]
            self.across[step], self.down[step], self.offsets[step] = x, y, x + y * cells.row
        self.step_costs: memoryview[float] = _zeros("d", 8)
        self.onward: memoryview[int] = _zeros("q", 9)
        """The steps worth trying after each step over even ground, and then all steps, in four bits each."""
        self.costs: memoryview[float] = _zeros("d", len(cells.solid))
        self.estimates: memoryview[float] = _zeros("d", len(cells.solid))
        self.trail: memoryview[int] = _zeros("q", len(cells.solid))
        """The first `reached` of these are the cells that have been reached, in order."""
        self.flood: list[int] = []
        self.ids: list[Vector2i | None] = [None] * min(len(cells.solid), 8191)
        """Making a `Vector2i` costs more than searching a cell, so the latest are kept."""
        self.id_cells: memoryview[int] = _zeros("q", len(self.ids))

    def adopt(self, diagonal_mode: int, step_heuristic: int, heuristic: int) -> None:
        is_straight = diagonal_mode == 1
        self.step_count, self.most_solid_sides = 4 if is_straight else 8, (2, 2, 1, 0)[diagonal_mode]
        for step in range(8):
            self.step_costs[step] = measure(step_heuristic, self.across[step], self.down[step])
            # With free diagonals, a neighbour of the cell before has been offered a way that is no dearer.
            self.onward[step] = _steps_from(self.across[step], self.down[step], self.step_count, diagonal_mode == 0)
        self.onward[8] = _steps_from(0, 0, self.step_count, False)
        self.heuristic = self.sharpest = heuristic
        # The exact distance over open ground gives as good a path as the straight line, in far fewer steps.
        if heuristic == 0 and (is_straight or step_heuristic == 0):
            self.sharpest = 1 if is_straight else 2

    def find(self, start: int, goal: int, is_partial: bool, lists_turns: bool) -> list[Vector2i]:
        """The path between two cells' numbers. With `lists_turns` it has only its ends and corners."""
        path: list[Vector2i] = []
        self.goal, solid = goal, self.cells.solid
        at: int = 0 if solid[start] or (solid[goal] and not is_partial) else self._explore(start, is_partial)
        onward: int = -1
        while at:
            step: int = self.marks[at] & 7
            if not lists_turns or at == start or step != onward:
                path.append(self._id(at))
            at, onward = 0 if at == start else at - self.offsets[step], step
        self._clean()
        path.reverse()
        return path

    def _id(self, index: int) -> Any:
        slot, cells = index % 8191, self.cells
        if self.id_cells[slot] != index:
            self.ids[slot] = new_tuple(
                Vector2i, (index % cells.row + cells.left - 1, index // cells.row + cells.top - 1)
            )
            self.id_cells[slot] = index
        return self.ids[slot]

    def _explore(self, start: int, is_partial: bool) -> int:
        """Returns the cell at which the path ends, or 0."""
        cells, marks, frontier, goal = self.cells, self.marks, self.frontier, self.goal
        solid, row, price, guess = cells.solid, cells.row, self.price, self.guess
        goal_x, goal_y, minds_corners = goal % row, goal // row, self.most_solid_sides < 2
        heuristic = self.sharpest if price is None else self.heuristic
        is_in_doubt: bool = not is_partial
        is_even: bool = price is None and not cells.has_weights
        step: int
        turns: int = 0
        cost: float
        self.trail[0], self.reached, self.costs[start] = start, 1, 0.0
        frontier.push(0.0, start, True)
        while frontier.count:
            at = frontier.pop()
            if marks[at] & _SETTLED:
                continue
            if at == goal:
                return at
            marks[at] |= _SETTLED
            turns += 1
            if is_in_doubt and not turns & 15:
                is_in_doubt = self._spread()
                if is_in_doubt and self.spread == len(self.flood):
                    return 0
            so_far, at_x, at_y = self.costs[at], at % row - goal_x, at // row - goal_y
            steps = self.onward[marks[at] & 7 if is_even and at != start else 8]
            while steps:
                step, steps = steps & 7, steps >> 4
                to = at + self.offsets[step]
                mark: int = marks[to]
                if mark & _SETTLED or solid[to] or (minds_corners and self._is_squeeze(at, step)):
                    continue
                cost = self.step_costs[step]
                if price is not None:
                    cost = price(self._id(at), self._id(to))
                cost = so_far + (cost * cells.weight(to) if cells.has_weights else cost)
                if not cost + 1e-9 < (self.costs[to] if mark & _REACHED else _INFINITY):
                    continue
                x, y = at_x + self.across[step], at_y + self.down[step]
                if not mark & _REACHED:
                    self.trail[self.reached] = to
                    self.reached += 1
                    if guess is None:
                        self.estimates[to] = measure(heuristic, x, y)
                    else:
                        self.estimates[to] = guess(self._id(to), self._id(goal))
                self.costs[to], marks[to] = cost, mark & _FLOODED | _REACHED | step
                # Of equal ways the straightest wins, and then the cell with the lowest number.
                tie = min(x * x + y * y, _FARTHEST) << 25 | to
                frontier.push(_rank(cost + self.estimates[to] + 5e-8), tie, not mark & _REACHED)
        return self._nearest() if is_partial else 0

    def _is_squeeze(self, at: int, step: int) -> bool:
        cells = self.cells
        sides: int = cells.solid[at + self.across[step]] + cells.solid[at + self.down[step] * cells.row]
        return step >= 4 and sides > self.most_solid_sides

    def _spread(self) -> bool:
        """Floods one more cell from the goal, to learn early if that is walled in. False once it meets the search."""
        if not self.flood:
            self.flood.append(self.goal)
        at: int = self.flood[self.spread]
        self.spread += 1
        for step in range(self.step_count):
            to = at + self.offsets[step]
            if not (self.marks[to] & _FLOODED or self.cells.solid[to] or self._is_squeeze(at, step)):
                if self.marks[to]:
                    return False
                self.marks[to] = _FLOODED
                self.flood.append(to)
        return True

    def _nearest(self) -> int:
        """The cell that seems nearest to the goal; of equals the cheapest, and then the first that was reached."""
        row, goal, nearest, least = self.cells.row, self.goal, self.trail[0], _INFINITY
        left: float
        for number in range(self.reached):
            at = self.trail[number]
            left = measure(self.heuristic, at % row - goal % row, at // row - goal // row)
            if self.guess is not None:
                left = self.guess(self._id(at), self._id(goal))
            if left < least or (left == least and self.costs[at] + 1.0 < self.costs[nearest] + 1.0):
                nearest, least = at, left
        return nearest

    def _clean(self) -> None:
        at: int
        for number in range(self.reached):
            self.marks[self.trail[number]] = 0
        for at in self.flood:
            self.marks[at] = 0
        self.flood.clear()
        self.frontier.clear()
        self.reached = self.spread = 0
        self.price = self.guess = None
