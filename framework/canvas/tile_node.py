"""`TileNode`: where the cells of a `TileMapLayer` or a `TileMap` lie."""

# kernel
from __future__ import annotations

from math import floor
from typing import cast

from framework.canvas.node2d import Node2D
from framework.canvas.tile_cells import as_coords
from framework.canvas.tile_lattice import CellNeighbor, Lattice, StaggeredLattice
from framework.canvas.tile_pattern import TileMapPattern
from framework.canvas.tile_set import TileSet
from framework.core import Property, Signal, Vector2, Vector2i
from framework.core.conversions import none_or
from framework.core.native import new_tuple
from framework.core.vector2 import Vector2Like, as_vector, vector


class TileNode(Node2D):
    """A node that places the tiles of a tile set."""

    changed = Signal[()]()
    """Emitted after each change of a cell."""

    tile_set = Property[TileSet | None](None, none_or(TileSet), "_fw_tile_set_changed")
    """The size of its cells, and the tiles that they can hold."""

    _fw_follows_view = True
    _fw_square_size: Vector2 | None = None  # of its cells if they are square, which is the quick way

    def get_neighbor_cell(self, coords: Vector2Like, neighbor: CellNeighbor) -> Vector2i:
        """The cell beyond a side or a corner of this one. It is an error to name one that its shape lacks."""
        lattice = self._fw_get_lattice()
        if neighbor not in lattice.steps:
            known = ", ".join([each.name for each in lattice.steps])
            raise ValueError(f"cells of this shape have no {CellNeighbor(neighbor).name} neighbour, only {known}")
        return new_tuple(Vector2i, lattice.beside(*as_coords(coords), lattice.steps[neighbor]))

    def get_surrounding_cells(self, coords: Vector2Like) -> list[Vector2i]:
        """The four or six cells that share a side with this one, clockwise from the right."""
        x, y = as_coords(coords)
        if self._fw_square_size is not None or self.tile_set is None:
            return [new_tuple(Vector2i, each) for each in ((x + 1, y), (x, y + 1), (x - 1, y), (x, y - 1))]
        lattice = self._fw_get_lattice()
        return [new_tuple(Vector2i, lattice.beside(x, y, step)) for way, step in lattice.steps.items() if way % 2 == 0]

    def local_to_map(self, local_position: Vector2Like) -> Vector2i:
        """The cell at a point in its own coordinates."""
        point = as_vector(local_position)
        if self._fw_square_size is None:
            return new_tuple(Vector2i, cast(StaggeredLattice, self._fw_get_lattice()).cell_at(point))
        size: Vector2 = self._fw_square_size
        return new_tuple(Vector2i, (floor(point.x / size.x), floor(point.y / size.y)))

    def map_to_local(self, map_position: Vector2Like) -> Vector2:
        """The middle of a cell, in its own coordinates."""
        if self._fw_square_size is None:
            return self._fw_get_lattice().middle_of(*as_coords(map_position))
        (x, y), size = map_position, as_vector(self._fw_square_size)
        return vector((x + 0.5) * size.x, (y + 0.5) * size.y)

    def map_pattern(self, position: Vector2Like, coords_in_pattern: Vector2Like, pattern: TileMapPattern) -> Vector2i:
        """Where a cell of a pattern lands when that is set at a position."""
        lattice = self._fw_get_lattice()
        return Vector2i(
            lattice.beside(*as_coords(position), lattice.step_between((0, 0), as_coords(coords_in_pattern)))
        )

    def _fw_tile_set_changed(self) -> None:
        """Called after `tile_set` is assigned, or edited."""
        tiles = self.tile_set
        self._fw_square_size = tiles.tile_size if tiles is not None and tiles._fw_lattice.is_square else None

    def _fw_has_runtime_data(self) -> bool:
        """Whether the game has overridden `_use_tile_data_runtime_update`."""
        return False

    def _fw_get_tile_set(self) -> TileSet:
        if (tile_set := self.tile_set) is None:
            raise RuntimeError(f"{self!r} has no tile_set, so its cells have no size")
        return tile_set

    def _fw_get_lattice(self) -> Lattice:
        return self._fw_get_tile_set()._fw_lattice
