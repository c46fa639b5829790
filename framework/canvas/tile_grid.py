"""`TileGrid`: the cells of a tile map. `TileMapLayer` adds their collision."""

# kernel
from __future__ import annotations

from collections.abc import Sequence
from math import floor
from typing import Any, cast

from framework.canvas.node2d import Node2D
from framework.canvas.quads import Command
from framework.canvas.tile_cells import TileCells
from framework.canvas.tile_chunks import Cell, Chunks, Order, Row
from framework.canvas.tile_data import TileData
from framework.canvas.tile_lattice import CellNeighbor, Lattice, StaggeredLattice
from framework.canvas.tile_set import Coords, TileSet, as_coords
from framework.core import Property, Rect2, Rect2i, Signal, Vector2, Vector2i
from framework.core.conversions import none_or
from framework.core.native import new_tuple
from framework.core.vector2 import Vector2Like, as_vector, vector

_NO_CELL = Cell(-1, -1, -1, -1)


class TileGrid(Node2D):
    """A grid of tiles. Only those near the view are drawn, so its size costs nothing in a frame."""

    changed = Signal[()]()
    """Emitted after each change of a cell."""

    enabled = Property(True, bool, "_fw_enabled_changed")
    """Whether its tiles take any part in the game."""
    tile_set = Property[TileSet | None](None, none_or(TileSet), "_fw_tile_set_was_set")
    """The size of its cells, and the tiles that they can hold."""
    x_draw_order_reversed = Property(False, bool)
    """Whether each row is drawn from right to left, which shows where tiles overlap."""
    y_draw_order_reversed = Property(False, bool)
    """Whether the rows are drawn from the bottom up. `y_sort_enabled` comes before it."""

    _fw_derived = ("tile_map_data",)
    _fw_follows_view = True
    _fw_chunks: Chunks | None = None
    _fw_used_rect: Rect2i | None = None
    _fw_tile_time = 0.0
    _fw_square_size: Vector2 | None = None  # of its cells if they are square, which is the quick way

    _fw_cells: dict[Coords, Cell]
    _fw_kinds: dict[tuple[int, int, int, int], Cell]  # those that its tile set is known to have, for cells to share
    _fw_counts: tuple[dict[int, int], dict[int, int]]  # of the tiles in each column, and in each row
    _fw_sorted_rows: dict[float, Row]

    def __new__(cls, *_: Any, **__: Any) -> Any:
        grid = super().__new__(cls)
        grid._fw_cells, grid._fw_kinds, grid._fw_counts, grid._fw_sorted_rows = {}, {}, ({}, {}), {}
        return grid

    @property
    def tile_map_data(self) -> TileCells:
        """A copy of all its cells. Setting it replaces them."""
        return TileCells({Vector2i(place): cell for place, cell in self._fw_cells.items()})

    @tile_map_data.setter
    def tile_map_data(self, cells: TileCells) -> None:
        tiles = (none_or(TileCells)(cells) or TileCells())._fw_tiles
        self.clear()
        for place, tile in tiles.items():
            self.set_cell(place, tile[0], tile[1:3], tile[3])

    def set_cell(
        self, coords: Vector2Like, source_id: int = -1, atlas_coords: Vector2Like = (-1, -1), alternative_tile: int = 0
    ) -> None:
        """Places a tile or, with none named, erases one. `alternative_tile` holds the TRANSFORM flags of a source."""
        place, (column, row) = as_coords(coords), as_coords(atlas_coords)
        kind, old = (source_id, column, row, alternative_tile), self._fw_cells.get(place)
        if source_id < 0 or column < 0 or row < 0:
            if old is None:
                return
            del self._fw_cells[place]
            self._fw_count(place, -1)
        elif kind == old:
            return
        else:
            self._fw_cells[place] = self._fw_kinds.get(kind) or self._fw_new_kind(Cell(*kind))
            if old is None:
                self._fw_count(place, 1)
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
        return _cell_at(self, coords).source_id

    def get_cell_atlas_coords(self, coords: Vector2Like) -> Vector2i:
        """The place of a cell's tile in its source, or (-1, -1)."""
        return new_tuple(Vector2i, _cell_at(self, coords)[1:3])

    def get_cell_alternative_tile(self, coords: Vector2Like) -> int:
        """The TRANSFORM flags of a cell's tile, or -1."""
        return _cell_at(self, coords).alternative

    def get_cell_tile_data(self, coords: Vector2Like) -> TileData | None:
        """The data of a cell's tile, or None."""
        cell = _cell_at(self, coords)
        if cell is _NO_CELL or self.tile_set is None:
            return None
        return self.tile_set.get_source(cell.source_id).get_tile_data((cell.atlas_x, cell.atlas_y))

    def get_used_cells(self) -> list[Vector2i]:
        """Every cell that holds a tile."""
        return [new_tuple(Vector2i, place) for place in self._fw_cells]

    def get_used_cells_by_id(
        self, source_id: int = -1, atlas_coords: Vector2Like = (-1, -1), alternative_tile: int = -1
    ) -> list[Vector2i]:
        """The cells that hold a certain tile. -1 stands for any."""
        wanted = source_id, *as_coords(atlas_coords), alternative_tile
        kinds = {
            cell
            for cell in set(self._fw_cells.values())
            if all(a in (-1, b) for a, b in zip(wanted, cell, strict=True))
        }
        return [new_tuple(Vector2i, place) for place, cell in self._fw_cells.items() if cell in kinds]

    def get_used_rect(self) -> Rect2i:
        """The smallest rectangle of cells round every tile."""
        if self._fw_used_rect is None:
            (left, right), (top, bottom) = ((min(each, default=0), max(each, default=-1)) for each in self._fw_counts)
            self._fw_used_rect = Rect2i(left, top, right - left + 1, bottom - top + 1)
        return self._fw_used_rect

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

    def _fw_copy_from(self, original: Any, copied: Any) -> None:
        super()._fw_copy_from(original, copied)
        self._fw_cells = original._fw_cells.copy()

    def _fw_cell_changed(self, x: int, y: int) -> None:
        """Called after each change of a cell."""

    def _fw_tile_set_changed(self) -> None:
        """Called after `tile_set` is assigned, or edited."""

    def _fw_tile_set_was_set(self) -> None:
        tiles = self.tile_set
        self._fw_square_size = tiles.tile_size if tiles is not None and tiles._fw_lattice.is_square else None
        self._fw_kinds.clear()
        self._fw_forget_chunks()
        self._fw_tile_set_changed()

    def _fw_enabled_changed(self) -> None:
        self._fw_forget_chunks()

    def _fw_get_lattice(self) -> Lattice:
        if (tile_set := self.tile_set) is None:
            raise RuntimeError(f"{self!r} has no tile_set, so its cells have no size")
        return tile_set._fw_lattice

    def _fw_new_kind(self, cell: Cell) -> Cell:
        if self.tile_set is not None:
            self.tile_set.get_source(cell.source_id).get_tile_data(cell[1:3])  # raises if there is no such tile
        return self._fw_kinds.setdefault(cell, cell)

    def _fw_count(self, place: Coords, change: int) -> None:
        for axis in 0, 1:
            counts, line = self._fw_counts[axis], place[axis]
            count = counts[line] = counts.get(line, 0) + change
            if count == 0:
                del counts[line]
            if count <= 1:
                self._fw_used_rect = None

    def _fw_forget_chunks(self) -> None:
        self._fw_chunks = None
        self._fw_show_rows({})
        self.queue_redraw()

    def _fw_view_changed(self, view: Rect2) -> None:
        if self.tile_set is None or not self.enabled:
            return
        x_step, y_step = -1 if self.x_draw_order_reversed else 1, -1 if self.y_draw_order_reversed else 1
        if self._fw_chunks is None or self._fw_chunks.order != (self.y_sort_enabled, x_step, y_step):
            self._fw_chunks = Chunks(self._fw_cells, self.tile_set, Order(self.y_sort_enabled, x_step, y_step))
        if self._fw_chunks.look_at(view, self._fw_tile_time):
            self._fw_show_rows(self._fw_chunks.strips if self.y_sort_enabled else {})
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
        return [*(() if chunks is None or chunks.order.is_sorted else chunks.strips.get(0, ())), *self._fw_own_drawing]

    def _fw_process(self, delta: float) -> None:
        self._fw_tile_time += delta

    def _fw_exit_tree(self) -> None:
        self._fw_forget_chunks()


def _cell_at(grid: TileGrid, coords: Vector2Like) -> Cell:
    cells: dict[Coords, Cell] = grid._fw_cells
    return cells.get(coords if type(coords) is Vector2i else as_coords(coords), _NO_CELL)
