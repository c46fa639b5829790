"""`AStarGrid2D`."""

from __future__ import annotations

from collections.abc import Iterator
from enum import IntEnum
from typing import TYPE_CHECKING, Any

from framework.canvas.tile_lattice import TileLayout, TileShape
from framework.core import Object, Property, Rect2, Rect2i, Transform2D, Vector2, Vector2i
from framework.core.conversions import finite_vector, not_negative
from framework.core.vector2 import Vector2Like, as_vector, vector
from framework.physics.path_search import Cells, Search, measure, positions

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


class CellShape(IntEnum):
    """How a grid's cells lie. Isometric ones are diamonds, whose x runs up to the RIGHT or DOWN to the right."""

    SQUARE = 0
    ISOMETRIC_RIGHT = 1
    ISOMETRIC_DOWN = 2


_DIAMONDS = {TileLayout.DIAMOND_RIGHT: CellShape.ISOMETRIC_RIGHT, TileLayout.DIAMOND_DOWN: CellShape.ISOMETRIC_DOWN}


def _cells(region: Rect2) -> Rect2i:
    width, height = Rect2(*region).size
    if not (width >= 0 and height >= 0 and (width + 2) * (height + 2) <= MAX_CELLS * 1.001):
        raise ValueError(f"it may have from 0 to {MAX_CELLS:,} cells")
    return Rect2i(*region)


class AStarGrid2D(Object):
    """Finds the cheapest way between two cells of a grid. Cells are `Vector2i`s, or any pairs of whole numbers."""

    region = Property(Rect2i(), _cells, "_fw_drop_cells")
    """The cells that there are. Changing it makes them all walkable again."""
    cell_size = Property(Vector2.ONE, finite_vector)
    """The distance from one cell to the next, for `get_point_path`."""
    offset = Property(Vector2.ZERO, finite_vector)
    """The position of cell (0, 0), for `get_point_path`. Half a cell gives centres."""
    cell_shape = Property(CellShape.SQUARE, CellShape)
    """For `get_point_path`. The positions of isometric cells are their centres, with no `offset`."""
    diagonal_mode = Property(DiagonalMode.ALWAYS, DiagonalMode, "_fw_rules_changed")
    """When a path may step diagonally."""
    default_compute_heuristic = Property(Heuristic.EUCLIDEAN, Heuristic, "_fw_rules_changed")
    """What a step costs, before weights."""
    default_estimate_heuristic = Property(Heuristic.EUCLIDEAN, Heuristic, "_fw_rules_changed")
    """How the distance that remains is guessed. MANHATTAN with diagonals is quick, and may miss the best path."""
    jumping_enabled = False
    """Whether paths list only the cells at which they turn."""

    _fw_cells: Cells | None = None
    _fw_idle_searches: list[Search]

    def __getstate__(self) -> dict[str, Any]:
        return {**vars(self), "_fw_idle_searches": []}

    @classmethod
    def from_tile_map_layer(cls, layer: TileMapLayer) -> AStarGrid2D:
        """A grid over a layer's used cells. Tiles that collide are solid, and paths run through global cell centres."""
        origin = layer.to_global(layer.map_to_local((0, 0)))
        grid = cls(region=layer.get_used_rect(), offset=origin, diagonal_mode=DiagonalMode.ONLY_IF_NO_OBSTACLES)
        if (tiles := layer.tile_set) is None or tiles.tile_shape == TileShape.SQUARE:
            grid.cell_size = layer.to_global(layer.map_to_local((1, 1))) - origin
        elif tiles.tile_shape == TileShape.ISOMETRIC and tiles.tile_layout in _DIAMONDS:
            grid.cell_shape, grid.offset = _DIAMONDS[tiles.tile_layout], layer.global_position
            grid.cell_size = layer.to_global(tiles.tile_size) - grid.offset
        else:
            raise ValueError("AStarGrid2D needs square cells, or isometric ones in a DIAMOND layout")
        for cell in layer.get_solid_cells():
            grid.set_point_solid(cell)
        return grid

    def update(self) -> None:
        """Lays the grid out, if `region` has changed. Every other method does this for you."""
        self._fw_laid_out()

    def is_dirty(self) -> bool:
        """Whether `update` has work to do."""
        return self._fw_cells is None

    def clear(self) -> None:
        """Leaves no cells."""
        self.region = Rect2i()

    def is_in_bounds(self, x: float, y: float) -> bool:
        """Whether the grid has this cell."""
        return self.region.has_point(vector(x, y))

    def is_in_boundsv(self, id: Vector2Like) -> bool:
        """Whether the grid has this cell."""
        return self.is_in_bounds(*id)

    def set_point_solid(self, id: Vector2Like, solid: bool = True) -> None:
        """Blocks or opens a cell."""
        cells = self._fw_laid_out()
        cells.solid[cells.index(id)] = bool(solid)

    def is_point_solid(self, id: Vector2Like) -> bool:
        """Whether a cell is blocked."""
        cells = self._fw_laid_out()
        return bool(cells.solid[cells.index(id)])

    def fill_solid_region(self, region: Rect2, solid: bool = True) -> None:
        """Blocks or opens every cell in a rectangle."""
        for row in self._fw_rows(region):
            self._fw_laid_out().solid[row.start : row.stop] = bytes([bool(solid)]) * len(row)

    def set_point_weight_scale(self, id: Vector2Like, weight_scale: float) -> None:
        """Multiplies the cost of entering a cell."""
        cells = self._fw_laid_out()
        index = cells.index(id)
        cells.weigh(index, index + 1, not_negative(weight_scale))

    def get_point_weight_scale(self, id: Vector2Like) -> float:
        """A cell's weight: 1 unless it was set."""
        cells = self._fw_laid_out()
        return cells.weight(cells.index(id))

    def fill_weight_scale_region(self, region: Rect2, weight_scale: float) -> None:
        """Sets the weight of every cell in a rectangle."""
        for row in self._fw_rows(region):
            self._fw_laid_out().weigh(row.start, row.stop, not_negative(weight_scale))

    def get_point_position(self, id: Vector2Like) -> Vector2:
        """Where a cell is. A square one is at `offset + id * cell_size`."""
        if self.cell_shape:
            return self._fw_diamonds() * as_vector(id)
        return self.offset + as_vector(id) * self.cell_size

    def get_id_at(self, position: Vector2Like) -> Vector2i:
        """The cell whose position is nearest, which may be outside the region."""
        if self.cell_shape:
            return Vector2i((self._fw_diamonds().affine_inverse() * as_vector(position) + vector(0.5, 0.5)).floor())
        return Vector2i(((as_vector(position) - self.offset) / self.cell_size + vector(0.5, 0.5)).floor())

    def get_id_path(self, from_id: Vector2Like, to_id: Vector2Like, allow_partial_path: bool = False) -> list[Vector2i]:
        """The cells from one to the other, both included. Empty if there is no way.

        With `allow_partial_path` it leads to the nearest cell that can be reached instead.
        """
        cells, kind = self._fw_cells or self._fw_laid_out(), type(self)
        start, goal, idle = cells.index(from_id), cells.index(to_id), self._fw_idle_searches
        search = idle.pop() if idle else self._fw_instructed(Search(cells))  # a cost hook may ask for a path too
        search.price = None if kind._compute_cost is AStarGrid2D._compute_cost else self._compute_cost
        search.guess = None if kind._estimate_cost is AStarGrid2D._estimate_cost else self._estimate_cost
        path = search.find(start, goal, allow_partial_path, self.jumping_enabled)
        idle.append(search)
        return path

    def get_point_path(
        self, from_id: Vector2Like, to_id: Vector2Like, allow_partial_path: bool = False
    ) -> list[Vector2]:
        """`get_id_path`, as positions."""
        path = self.get_id_path(from_id, to_id, allow_partial_path)
        if type(self).get_point_position is AStarGrid2D.get_point_position and not self.cell_shape:
            return positions(path, self.offset, self.cell_size)
        return [self.get_point_position(cell) for cell in path]

    def _compute_cost(self, from_id: Vector2i, to_id: Vector2i) -> float:
        """Override this to price a step between neighbours yourself."""
        return measure(self.default_compute_heuristic, to_id[0] - from_id[0], to_id[1] - from_id[1])

    def _estimate_cost(self, from_id: Vector2i, end_id: Vector2i) -> float:
        """Override this to guess the cost that remains yourself."""
        return measure(self.default_estimate_heuristic, end_id[0] - from_id[0], end_id[1] - from_id[1])

    def _fw_diamonds(self) -> Transform2D:
        """From isometric cells to their positions."""
        x, y = half = self.cell_size / 2
        axes = (vector(x, -y), half) if self.cell_shape == CellShape.ISOMETRIC_RIGHT else (half, vector(-x, y))
        return Transform2D(*axes, self.offset + half)

    def _fw_laid_out(self) -> Cells:
        if self._fw_cells is None:
            self._fw_cells = Cells(*self.region.position, *self.region.size)
            self._fw_idle_searches = [self._fw_instructed(Search(self._fw_cells))]
        return self._fw_cells

    def _fw_drop_cells(self) -> None:
        self._fw_cells, self._fw_idle_searches = None, []

    def _fw_rules_changed(self) -> None:
        if self._fw_cells is not None:
            self._fw_idle_searches = [self._fw_instructed(each) for each in self._fw_idle_searches]

    def _fw_instructed(self, search: Search) -> Search:
        search.adopt(self.diagonal_mode, self.default_compute_heuristic, self.default_estimate_heuristic)
        return search

    def _fw_rows(self, region: Rect2) -> Iterator[range]:
        corner, (width, height) = Rect2(self.region).intersection(region)
        for y in range(int(height)):
            first = self._fw_laid_out().index((corner.x, corner.y + y))
            yield range(first, first + int(width))
