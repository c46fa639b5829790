"""`AStarGrid2D`."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from enum import IntEnum
from heapq import heappop, heappush
from itertools import pairwise
from math import hypot, inf, sqrt
from typing import TYPE_CHECKING

from framework.core import Object, Property, Rect2, Vector2
from framework.core.conversions import finite_vector, not_negative
from framework.core.vector2 import Vector2Like, vector

if TYPE_CHECKING:
    from framework.physics.tile_map import TileMapLayer

MAX_CELLS = 4096 * 4096


class DiagonalMode(IntEnum):
    """When a path may step diagonally, given the two cells beside that step."""

    ALWAYS = 0
    NEVER = 1
    AT_LEAST_ONE_WALKABLE = 2
    ONLY_IF_NO_OBSTACLES = 3


class Heuristic(IntEnum):
    """A way to measure between two cells."""

    EUCLIDEAN = 0
    MANHATTAN = 1
    OCTILE = 2
    CHEBYSHEV = 3


_MEASURES: dict[Heuristic, Callable[[int, int], float]] = {
    Heuristic.EUCLIDEAN: hypot,
    Heuristic.MANHATTAN: lambda x, y: x + y,
    Heuristic.OCTILE: lambda x, y: x + (sqrt(2) - 1) * y if x > y else y + (sqrt(2) - 1) * x,
    Heuristic.CHEBYSHEV: max,
}
_MOST_SOLID_SIDES = {
    DiagonalMode.ALWAYS: 2,
    DiagonalMode.AT_LEAST_ONE_WALKABLE: 1,
    DiagonalMode.ONLY_IF_NO_OBSTACLES: 0,
}


def _cells(region: Rect2) -> Rect2:
    (x, y), (width, height) = region if len(region) == 2 else Rect2(*region)
    if not (width >= 0 and height >= 0 and (width + 2) * (height + 2) <= MAX_CELLS * 1.001):
        raise ValueError(f"it may have from 0 to {MAX_CELLS:,} cells")
    return Rect2(int(x), int(y), int(width), int(height))


class AStarGrid2D(Object):
    """Finds the cheapest way between two cells of a grid. Cells are `Vector2`s or pairs of whole numbers."""

    region = Property(Rect2(), _cells)
    """The cells that there are. Changing it makes them all walkable again."""
    cell_size = Property(Vector2.ONE, finite_vector)
    """The distance from one cell to the next, for `get_point_path`."""
    offset = Property(Vector2.ZERO, finite_vector)
    """The position of cell (0, 0), for `get_point_path`. Half a cell gives centres."""
    diagonal_mode = Property(DiagonalMode.ALWAYS, DiagonalMode)
    """When a path may step diagonally."""
    default_compute_heuristic = Property(Heuristic.EUCLIDEAN, Heuristic)
    """What a step costs, before weights."""
    default_estimate_heuristic = Property(Heuristic.EUCLIDEAN, Heuristic)
    """How the distance that remains is guessed. MANHATTAN with diagonals is quick, and may miss the best path."""
    jumping_enabled = False
    """Whether paths list only the cells at which they turn."""

    _fw_laid_out: Rect2 | None = None

    @classmethod
    def from_tile_map_layer(cls, layer: TileMapLayer) -> AStarGrid2D:
        """A grid over a layer's used cells. Tiles that collide are solid, and paths run through global cell centres."""
        origin = layer.to_global(layer.map_to_local((0, 0)))
        grid = cls(region=layer.get_used_rect(), offset=origin, diagonal_mode=DiagonalMode.ONLY_IF_NO_OBSTACLES)
        grid.cell_size = layer.to_global(layer.map_to_local((1, 1))) - origin
        for cell in layer.get_solid_cells():
            grid.set_point_solid(cell)
        return grid

    def update(self) -> None:
        """Lays the grid out, if `region` has changed. Every other method does this for you."""
        region = self.region
        if self._fw_laid_out is not region:
            # Cells are numbered in rows, with a solid border so that a search needs no bounds checks.
            width, height = map(int, region.size)
            self._fw_left, self._fw_top, self._fw_row = (
                int(region.position.x) - 1,
                int(region.position.y) - 1,
                width + 2,
            )
            self._fw_solid = bytearray(
                b"\1" * self._fw_row + (b"\1" + bytes(width) + b"\1") * height + b"\1" * self._fw_row
            )
            self._fw_weights: dict[int, float] = {}
            self._fw_laid_out = region

    def is_dirty(self) -> bool:
        """Whether `update` has work to do."""
        return self._fw_laid_out is not self.region

    def clear(self) -> None:
        """Leaves no cells."""
        self.region = Rect2()

    def is_in_bounds(self, x: float, y: float) -> bool:
        """Whether the grid has this cell."""
        return self.region.has_point(vector(x, y))

    def is_in_boundsv(self, id: Vector2Like) -> bool:
        """Whether the grid has this cell."""
        return self.is_in_bounds(*id)

    def set_point_solid(self, id: Vector2Like, solid: bool = True) -> None:
        """Blocks or opens a cell."""
        index = self._fw_index(id)
        self._fw_solid[index] = bool(solid)

    def is_point_solid(self, id: Vector2Like) -> bool:
        """Whether a cell is blocked."""
        index = self._fw_index(id)
        return bool(self._fw_solid[index])

    def fill_solid_region(self, region: Rect2, solid: bool = True) -> None:
        """Blocks or opens every cell in a rectangle."""
        for row in self._fw_rows(region):
            self._fw_solid[row.start : row.stop] = bytes([bool(solid)]) * len(row)

    def set_point_weight_scale(self, id: Vector2Like, weight_scale: float) -> None:
        """Multiplies the cost of entering a cell."""
        index = self._fw_index(id)
        self._fw_weights[index] = not_negative(weight_scale)

    def get_point_weight_scale(self, id: Vector2Like) -> float:
        """A cell's weight: 1 unless it was set."""
        index = self._fw_index(id)
        return self._fw_weights.get(index, 1.0)

    def fill_weight_scale_region(self, region: Rect2, weight_scale: float) -> None:
        """Sets the weight of every cell in a rectangle."""
        for row in self._fw_rows(region):
            self._fw_weights.update(dict.fromkeys(row, not_negative(weight_scale)))

    def get_point_position(self, id: Vector2Like) -> Vector2:
        """Where a cell is: `offset + id * cell_size`."""
        return self.offset + vector(*id) * self.cell_size

    def get_id_at(self, position: Vector2Like) -> Vector2:
        """The cell whose position is nearest, which may be outside the region."""
        return ((vector(*position) - self.offset) / self.cell_size + vector(0.5, 0.5)).floor()

    def get_id_path(self, from_id: Vector2Like, to_id: Vector2Like, allow_partial_path: bool = False) -> list[Vector2]:
        """The cells from one to the other, both included. Empty if there is no way.

        With `allow_partial_path` it leads to the nearest cell that can be reached instead.
        """
        path = self._fw_search(self._fw_index(from_id), self._fw_index(to_id), allow_partial_path)
        if self.jumping_enabled and len(path) > 2:
            steps = pairwise(pairwise(path))
            path = [path[0], *(at for (before, at), (_, after) in steps if at - before != after - at), path[-1]]
        return [self._fw_cell(index) for index in path]

    def get_point_path(
        self, from_id: Vector2Like, to_id: Vector2Like, allow_partial_path: bool = False
    ) -> list[Vector2]:
        """`get_id_path`, as positions."""
        return [self.get_point_position(cell) for cell in self.get_id_path(from_id, to_id, allow_partial_path)]

    def _compute_cost(self, from_id: Vector2, to_id: Vector2) -> float:
        """Override this to price a step between neighbours yourself."""
        return _MEASURES[self.default_compute_heuristic](*map(int, (to_id - from_id).abs()))

    def _estimate_cost(self, from_id: Vector2, end_id: Vector2) -> float:
        """Override this to guess the cost that remains yourself."""
        return _MEASURES[self.default_estimate_heuristic](*map(int, (end_id - from_id).abs()))

    def _fw_index(self, cell: Vector2Like) -> int:
        self.update()
        x, y = cell
        if not self.is_in_bounds(x, y):
            left, top, right, bottom = map(int, (*self.region.position, *self.region.end))
            raise IndexError(f"cell ({x}, {y}) is outside the region, ({left}, {top}) to ({right - 1}, {bottom - 1})")
        return (int(y // 1) - self._fw_top) * self._fw_row + int(x // 1) - self._fw_left

    def _fw_cell(self, index: int) -> Vector2:
        return vector(index % self._fw_row + self._fw_left, index // self._fw_row + self._fw_top)

    def _fw_rows(self, region: Rect2) -> Iterator[range]:
        corner, (width, height) = self.region.intersection(region)
        for y in range(int(height)):
            first = self._fw_index((corner.x, corner.y + y))
            yield range(first, first + int(width))

    def _fw_steps(self) -> list[tuple[int, float, int, int]]:
        """Each step's offset and cost and, for a diagonal one, the offsets of the cells beside it."""
        row, measure = self._fw_row, _MEASURES[self.default_compute_heuristic]
        steps = [(offset, measure(1, 0), 0, 0) for offset in (-row, 1, row, -1)]
        if self.diagonal_mode is not DiagonalMode.NEVER:
            steps += [(x + y, measure(1, 1), x, y) for x, y in ((-1, -row), (1, -row), (1, row), (-1, row))]
        return steps

    def _fw_estimator(self, goal: int) -> Callable[[int], float]:
        if type(self)._estimate_cost is not AStarGrid2D._estimate_cost:
            return lambda index: self._estimate_cost(self._fw_cell(index), self._fw_cell(goal))
        row, heuristic = self._fw_row, self.default_estimate_heuristic
        if heuristic is Heuristic.EUCLIDEAN and not self._fw_has_own_costs():
            # The exact distance over open ground gives as good a path as the straight line, in far fewer steps.
            is_straight = self.diagonal_mode is DiagonalMode.NEVER
            if self.default_compute_heuristic is Heuristic.EUCLIDEAN or is_straight:
                heuristic = Heuristic.MANHATTAN if is_straight else Heuristic.OCTILE
        measure, (goal_y, goal_x) = _MEASURES[heuristic], divmod(goal, row)
        return lambda index: measure(abs(index % row - goal_x), abs(index // row - goal_y))

    def _fw_has_own_costs(self) -> bool:
        return type(self)._compute_cost is not AStarGrid2D._compute_cost

    def _fw_search(self, start: int, goal: int, allow_partial: bool) -> list[int]:
        solid, weights, steps, estimate = self._fw_solid, self._fw_weights, self._fw_steps(), self._fw_estimator(goal)
        if solid[start] or (solid[goal] and not allow_partial):
            return []
        most_solid, has_own_costs = _MOST_SOLID_SIDES.get(self.diagonal_mode, 0), self._fw_has_own_costs()
        costs, came_from = {start: 0.0}, {start: start}
        frontier, row = [(0.0, 0.0, start)], self._fw_row
        goal_y, goal_x = divmod(goal, row)
        while frontier:
            at = heappop(frontier)[2]
            if at == goal:
                break
            so_far = costs[at]
            if so_far < 0.0:
                continue
            costs[at] = -1.0 - so_far  # a negative cost marks it as settled
            for offset, cost, side, other_side in steps:
                to = at + offset
                if solid[to] or (side and solid[at + side] + solid[at + other_side] > most_solid):
                    continue
                if has_own_costs:
                    cost = self._compute_cost(self._fw_cell(at), self._fw_cell(to))
                cost = so_far + (cost * weights.get(to, 1.0) if weights else cost)
                if cost + 1e-9 < costs.get(to, inf):
                    costs[to], came_from[to] = cost, at
                    total = (cost + estimate(to) + 5e-8) // 1e-7  # rounded, so that of equal ways the straightest wins
                    heappush(frontier, (total, hypot(to % row - goal_x, to // row - goal_y), to))
        else:
            if not allow_partial:
                return []
            end = self._fw_cell(goal)
            at = min(costs, key=lambda index: (self._estimate_cost(self._fw_cell(index), end), -costs[index]))
        path = [at]
        while path[-1] != start:
            path.append(came_from[path[-1]])
        return path[::-1]
