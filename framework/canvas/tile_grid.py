"""`TileGrid`: the cells of a tile map. `TileMapLayer` adds their collision."""

from __future__ import annotations

from collections.abc import Sequence
from math import floor
from typing import Any

from framework.canvas.node2d import Node2D
from framework.canvas.quads import Command
from framework.canvas.tile_chunks import Cell, Chunks, Row
from framework.canvas.tile_set import Coords, TileData, TileSet, as_coords
from framework.core import Property, Rect2, Signal, Vector2
from framework.core.vector2 import Vector2Like, vector

_NO_CELL = Cell(-1, -1, -1, -1)


class TileGrid(Node2D):
    """A grid of tiles. Only those near the view are drawn, so its size costs nothing in a frame."""

    changed = Signal[()]()
    """Emitted after each change of a cell."""

    enabled = Property(True, bool, "_fw_enabled_changed")
    """Whether its tiles take any part in the game."""

    _fw_follows_view = True
    _fw_tile_set: TileSet | None = None
    _fw_chunks: Chunks | None = None
    _fw_tile_time = 0.0

    def __new__(cls, *_: Any, **__: Any) -> Any:
        grid = super().__new__(cls)
        grid._fw_cells, grid._fw_sorted_rows = {}, {}
        return grid

    _fw_cells: dict[Coords, Cell]
    _fw_sorted_rows: dict[float, Row]

    @property
    def tile_set(self) -> TileSet | None:
        """The size of its cells, and the tiles that they can hold."""
        return self._fw_tile_set

    @tile_set.setter
    def tile_set(self, tile_set: TileSet | None) -> None:
        if self._fw_tile_set is not None:
            self._fw_tile_set.changed.disconnect(self._fw_forget_chunks)
        self._fw_tile_set = tile_set
        if tile_set is not None and self._fw.is_inside_tree:
            tile_set.changed.connect(self._fw_forget_chunks)
        self._fw_forget_chunks()
        self._fw_tile_set_changed()

    def set_cell(
        self, coords: Vector2Like, source_id: int = -1, atlas_coords: Vector2Like = (-1, -1), alternative_tile: int = 0
    ) -> None:
        """Places a tile or, with none named, erases one. `alternative_tile` holds the TRANSFORM flags of a source."""
        place, (column, row) = as_coords(coords), as_coords(atlas_coords)
        cell = None if source_id < 0 or column < 0 or row < 0 else Cell(source_id, column, row, alternative_tile)
        if cell == self._fw_cells.get(place):
            return
        if cell is None:
            del self._fw_cells[place]
        else:
            if self._fw_tile_set is not None:
                self._fw_tile_set.get_source(source_id).get_tile_data((column, row))  # raises if there is no such tile
            self._fw_cells[place] = cell
        if self._fw_chunks is not None:
            self._fw_chunks.cell_changed(*place)
        self._fw_cell_changed(*place)
        self._fw.emit("changed")

    def erase_cell(self, coords: Vector2Like) -> None:
        """Empties a cell."""
        self.set_cell(coords)

    def clear(self) -> None:
        """Empties every cell."""
        for coords in list(self._fw_cells):
            self.set_cell(coords)

    def get_cell_source_id(self, coords: Vector2Like) -> int:
        """The source of a cell's tile, or -1."""
        return self._fw_cell_at(coords).source_id

    def get_cell_atlas_coords(self, coords: Vector2Like) -> Vector2:
        """The place of a cell's tile in its source, or (-1, -1)."""
        cell = self._fw_cell_at(coords)
        return vector(cell.atlas_x, cell.atlas_y)

    def get_cell_alternative_tile(self, coords: Vector2Like) -> int:
        """The TRANSFORM flags of a cell's tile, or -1."""
        return self._fw_cell_at(coords).alternative

    def get_cell_tile_data(self, coords: Vector2Like) -> TileData | None:
        """The data of a cell's tile, or None."""
        cell = self._fw_cell_at(coords)
        if cell is _NO_CELL or self._fw_tile_set is None:
            return None
        return self._fw_tile_set.get_source(cell.source_id).get_tile_data((cell.atlas_x, cell.atlas_y))

    def get_used_cells(self) -> list[Vector2]:
        """Every cell that holds a tile."""
        return [vector(x, y) for x, y in self._fw_cells]

    def get_used_cells_by_id(
        self, source_id: int = -1, atlas_coords: Vector2Like = (-1, -1), alternative_tile: int = -1
    ) -> list[Vector2]:
        """The cells that hold a certain tile. -1 stands for any."""
        wanted = source_id, *as_coords(atlas_coords), alternative_tile
        kinds = {
            cell
            for cell in set(self._fw_cells.values())
            if all(a in (-1, b) for a, b in zip(wanted, cell, strict=True))
        }
        return [vector(x, y) for (x, y), cell in self._fw_cells.items() if cell in kinds]

    def get_used_rect(self) -> Rect2:
        """The smallest rectangle of cells round every tile."""
        if not self._fw_cells:
            return Rect2()
        xs, ys = zip(*self._fw_cells, strict=True)
        return Rect2(min(xs), min(ys), max(xs) - min(xs) + 1, max(ys) - min(ys) + 1)

    def get_surrounding_cells(self, coords: Vector2Like) -> list[Vector2]:
        """The four cells that share a side with this one."""
        x, y = as_coords(coords)
        return [vector(x + 1, y), vector(x, y + 1), vector(x - 1, y), vector(x, y - 1)]

    def local_to_map(self, local_position: Vector2Like) -> Vector2:
        """The cell at a point in its own coordinates."""
        (x, y), size = local_position, self._fw_cell_size()
        return vector(floor(x / size.x), floor(y / size.y))

    def map_to_local(self, map_position: Vector2Like) -> Vector2:
        """The middle of a cell, in its own coordinates."""
        (x, y), size = map_position, self._fw_cell_size()
        return vector((x + 0.5) * size.x, (y + 0.5) * size.y)

    def _fw_copy_from(self, original: Any, copied: Any) -> None:
        super()._fw_copy_from(original, copied)
        self._fw_cells = original._fw_cells.copy()

    def _fw_cell_changed(self, x: int, y: int) -> None:
        """Called after each change of a cell."""

    def _fw_tile_set_changed(self) -> None:
        """Called after `tile_set` is assigned."""

    def _fw_enabled_changed(self) -> None:
        self._fw_forget_chunks()

    def _fw_cell_at(self, coords: Vector2Like) -> Cell:
        return self._fw_cells.get(as_coords(coords), _NO_CELL)

    def _fw_cell_size(self) -> Vector2:
        if self._fw_tile_set is None:
            raise RuntimeError(f"{self!r} has no tile_set, so its cells have no size")
        return self._fw_tile_set.tile_size

    def _fw_forget_chunks(self) -> None:
        self._fw_chunks = None
        self._fw_show_rows({})
        self.queue_redraw()

    def _fw_view_changed(self, view: Rect2) -> None:
        if self._fw_tile_set is None or not self.enabled:
            return
        if self._fw_chunks is None or self._fw_chunks.is_sorted != self.y_sort_enabled:
            self._fw_chunks = Chunks(self._fw_cells, self._fw_tile_set, self.y_sort_enabled)
        if self._fw_chunks.look_at(view, self._fw_tile_time):
            self._fw_show_rows(self._fw_chunks.strips if self._fw_chunks.is_sorted else {})
            self.queue_redraw()

    def _fw_show_rows(self, strips: dict[float, Any]) -> None:
        """Tiles that sort by y are drawn by a stand-in child for each row, which only the renderer knows."""
        rows = self._fw_sorted_rows
        if rows.keys() != strips.keys():
            for height in rows.keys() - strips.keys():
                rows.pop(height).discard()
            rows |= {height: Row(self, height) for height in strips if height not in rows}
            self._fw_stand_ins = [row._fw for row in rows.values()]
        for height, commands in strips.items():
            rows[height].show_tiles(commands)

    def _fw_get_drawing(self) -> Sequence[Command]:
        chunks = self._fw_chunks
        return [*(() if chunks is None or chunks.is_sorted else chunks.strips.get(0, ())), *self._fw_own_drawing]

    def _fw_process(self, delta: float) -> None:
        self._fw_tile_time += delta

    def _fw_enter_tree(self) -> None:
        super()._fw_enter_tree()
        if self._fw_tile_set is not None:
            self._fw_tile_set.changed.connect(self._fw_forget_chunks)

    def _fw_exit_tree(self) -> None:
        if self._fw_tile_set is not None:
            self._fw_tile_set.changed.disconnect(self._fw_forget_chunks)
        self._fw_forget_chunks()
