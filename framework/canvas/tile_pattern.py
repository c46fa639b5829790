"""`TileMapPattern`."""

from __future__ import annotations

from framework.canvas.tile_cells import NO_CELL, Cell, TileCells, as_coords
from framework.canvas.tile_lattice import Coords, Lattice
from framework.core import Vector2i
from framework.core.vector2 import Vector2Like


class TileMapPattern(TileCells):
    """Cells to stamp on a layer with `set_pattern`. They are counted from (0, 0)."""

    def set_cell(
        self, coords: Vector2Like, source_id: int = -1, atlas_coords: Vector2Like = (-1, -1), alternative_tile: int = 0
    ) -> None:
        """Gives a cell a tile. With none named, the pattern erases that cell."""
        self._fw_tiles[as_coords(coords)] = Cell(source_id, *as_coords(atlas_coords), alternative_tile)
        self.emit_changed()

    def remove_cell(self, coords: Vector2Like, update_size: bool = True) -> None:
        """Takes a cell out. Its size always follows its cells."""
        self._fw_tiles.pop(as_coords(coords), None)
        self.emit_changed()

    def has_cell(self, coords: Vector2Like) -> bool:
        """Whether it has this cell."""
        return as_coords(coords) in self._fw_tiles

    def is_empty(self) -> bool:
        """Whether it has no cells."""
        return not self._fw_tiles

    def get_used_cells(self) -> list[Vector2i]:
        """All its cells."""
        return list(self.get_cells())

    def get_size(self) -> Vector2i:
        """From (0, 0) to the end of its last column and row."""
        return Vector2i(*(max((place[axis] for place in self._fw_tiles), default=-1) + 1 for axis in (0, 1)))

    def get_cell_source_id(self, coords: Vector2Like) -> int:
        """The source of a cell's tile, or -1."""
        return self._fw_tiles.get(as_coords(coords), NO_CELL).source_id

    def get_cell_atlas_coords(self, coords: Vector2Like) -> Vector2i:
        """The place of a cell's tile in its source, or (-1, -1)."""
        return Vector2i(self._fw_tiles.get(as_coords(coords), NO_CELL)[1:3])

    def get_cell_alternative_tile(self, coords: Vector2Like) -> int:
        """The alternative of a cell's tile with its TRANSFORM flags, or -1."""
        return self._fw_tiles.get(as_coords(coords), NO_CELL).alternative


def pattern_of(cells: dict[Coords, Cell], lattice: Lattice, places: list[Coords]) -> TileMapPattern:
    """The cells keep their places beside each other, even if that moves a line of them by one."""
    pattern, corner = TileMapPattern(), _corner_of(places)
    moved = [lattice.beside(0, 0, lattice.step_between(corner, place)) for place in places]
    left, top = (min(each, 0) for each in _corner_of(moved))
    for (x, y), place in zip(moved, places, strict=True):
        pattern._fw_tiles[x - left, y - top] = Cell(*cells.get(place, NO_CELL))
    return pattern


def _corner_of(places: list[Coords]) -> Coords:
    return min((x for x, _ in places), default=0), min((y for _, y in places), default=0)
