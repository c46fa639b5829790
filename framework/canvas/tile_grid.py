"""`TileGrid`: the cells of a tile map. `TileMapLayer` adds their collision."""

# kernel
from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Sequence
from operator import attrgetter, index, itemgetter
from random import Random
from typing import Any

from framework.canvas.quads import Command
from framework.canvas.tile_atlas import TileSetAtlasSource
from framework.canvas.tile_cells import NO_CELL, Cell, TileCells, as_coords
from framework.canvas.tile_chunks import Chunks, Order
from framework.canvas.tile_data import TileData
from framework.canvas.tile_lattice import Coords
from framework.canvas.tile_node import TileNode
from framework.canvas.tile_pattern import TileMapPattern, pattern_of
from framework.canvas.tile_rows import LAYERS_OWN, Plane, Row
from framework.canvas.tile_terrain import Painting
from framework.canvas.tile_updates import Placed, Updates
from framework.core import Property, Rect2, Rect2i, Vector2i
from framework.core.conversions import finite, none_or, not_negative
from framework.core.native import new_tuple
from framework.core.vector2 import Vector2Like


def as_quadrant_size(size: int) -> int:
    return int(not_negative(index(size)))


class TileGrid(TileNode):
    """A grid of tiles. Only those near the view are drawn, so its size costs nothing in a frame."""

    enabled = Property(True, bool, "_fw_enabled_changed")
    """Whether its tiles take any part in the game."""
    navigation_enabled = Property(True, bool, "_fw_forget_kinds")
    """Whether agents can walk on the tiles that have navigation polygons."""
    x_draw_order_reversed = Property(False, bool)
    """Whether each row is drawn from right to left, which shows where tiles overlap."""
    y_draw_order_reversed = Property(False, bool)
    """Whether the rows are drawn from the bottom up. `y_sort_enabled` comes before it."""
    y_sort_origin = Property(0.0, finite)
    """Added to the height by which each tile is sorted."""
    rendering_quadrant_size = Property(0, as_quadrant_size)
    """Above 0, tiles overlap as in Godot: in squares of so many cells, each of which is drawn column by column."""

    _fw_derived = ("tile_map_data",)
    _fw_chunks: Chunks | None = None
    _fw_used_rect: Rect2i | None = None
    _fw_tile_time = 0.0
    _fw_cell_listeners: Sequence[Any] = ()  # what stands for it in physics and navigation
    _fw_navigation_map: object = None  # unless it is its world's
    _fw_updates: Updates | None = None  # once it has had scenes or hooks

    _fw_cells: dict[Coords, Cell]
    _fw_kinds: dict[tuple[int, int, int, int], Cell]  # those that its tile set is known to have, for cells to share
    _fw_data: dict[Cell, TileData | None]
    _fw_counts: tuple[dict[int, int], dict[int, int]]  # of the tiles in each column, and in each row
    _fw_sorted_rows: dict[Plane, Row]

    def __new__(cls, *_: Any, **__: Any) -> Any:
        grid = super().__new__(cls)
        grid._fw_cells, grid._fw_kinds, grid._fw_counts, grid._fw_sorted_rows = {}, {}, ({}, {}), {}
        grid._fw_data = {}
        return grid

    @property
    def tile_map_data(self) -> TileCells:
        """A copy of all its cells. Setting it replaces them."""
        return TileCells({Vector2i(place): cell for place, cell in self._fw_cells.items()})

    @tile_map_data.setter
    def tile_map_data(self, cells: TileCells) -> None:
        tiles = (none_or(TileCells)(cells) or TileCells())._fw_tiles
        for kind in dict.fromkeys(tiles.values()):
            self._fw_new_kind(kind)
        if not (tiles or self._fw_cells):
            return
        if self._fw_updates is not None:
            for place in (*self._fw_cells, *tiles):
                self._fw_updates.queue(self, place)
        self._fw_cells, self._fw_used_rect = dict(tiles), None
        self._fw_counts = dict(Counter(map(itemgetter(0), tiles))), dict(Counter(map(itemgetter(1), tiles)))
        self._fw_forget_kinds()
        self._fw_host()._fw.emit("changed")

    def set_cell(
        self, coords: Vector2Like, source_id: int = -1, atlas_coords: Vector2Like = (-1, -1), alternative_tile: int = 0
    ) -> None:
        """Places a tile or, with none named, erases one. Add TRANSFORM flags to `alternative_tile` to flip it."""
        place, (column, row) = as_coords(coords), as_coords(atlas_coords)
        kind, old = (source_id, column, row, alternative_tile), self._fw_cells.get(place)
        if source_id < 0 or column < 0 or row < 0 or alternative_tile < 0:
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
        if self._fw_updates is not None:
            self._fw_updates.queue(self, place)
        self._fw_show_cell(*place)
        self._fw_host()._fw.emit("changed")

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
        """The alternative of a cell's tile with its TRANSFORM flags, or -1."""
        return _cell_at(self, coords).alternative

    def is_cell_flipped_h(self, coords: Vector2Like) -> bool:
        """Whether a cell has `TRANSFORM_FLIP_H`."""
        return _has_flag(self, coords, TileSetAtlasSource.TRANSFORM_FLIP_H)

    def is_cell_flipped_v(self, coords: Vector2Like) -> bool:
        """Whether a cell has `TRANSFORM_FLIP_V`."""
        return _has_flag(self, coords, TileSetAtlasSource.TRANSFORM_FLIP_V)

    def is_cell_transposed(self, coords: Vector2Like) -> bool:
        """Whether a cell has `TRANSFORM_TRANSPOSE`."""
        return _has_flag(self, coords, TileSetAtlasSource.TRANSFORM_TRANSPOSE)

    def get_cell_tile_data(self, coords: Vector2Like) -> TileData | None:
        """The data of a cell's tile. None if it is empty, or holds a scene."""
        return self._fw_data_of(_cell_at(self, coords))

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

    def get_pattern(self, coords_array: Iterable[Vector2Like]) -> TileMapPattern:
        """A copy of these cells, empty ones too, moved to start at (0, 0)."""
        return pattern_of(self._fw_cells, self._fw_get_lattice(), list(map(as_coords, coords_array)))

    def set_pattern(self, position: Vector2Like, pattern: TileMapPattern) -> None:
        """Sets the cells of a pattern, from a position."""
        for place, cell in list(pattern._fw_tiles.items()):
            self.set_cell(self.map_pattern(position, place, pattern), cell[0], cell[1:3], cell[3])

    def set_cells_terrain_connect(
        self, cells: Iterable[Vector2Like], terrain_set: int, terrain: int, ignore_empty_terrains: bool = True
    ) -> None:
        """Paints cells with a terrain, or erases them with -1. They and their neighbours get tiles that join up."""
        painting = Painting(self._fw_cells, self._fw_get_tile_set(), terrain_set, terrain)
        painting.connect(list(map(as_coords, cells)))
        self._fw_paint(painting, ignore_empty_terrains)

    def set_cells_terrain_path(
        self, path: Iterable[Vector2Like], terrain_set: int, terrain: int, ignore_empty_terrains: bool = True
    ) -> None:
        """The same, but each cell is joined only to the one before it and the one after."""
        painting = Painting(self._fw_cells, self._fw_get_tile_set(), terrain_set, terrain)
        painting.follow(list(map(as_coords, path)))
        self._fw_paint(painting, ignore_empty_terrains)

    def fix_invalid_tiles(self) -> None:
        """Erases the cells whose tiles its tile set lacks."""
        for place, cell in list(self._fw_cells.items()):
            if self._fw_get_tile_set()._fw_lacks(cell):
                self.erase_cell(place)

    def update_internals(self) -> None:
        """Adds and frees the scenes of its cells, and runs its hooks, now and not at the end of the frame."""
        if self._fw_updates is not None:
            self._fw_updates.run(self)

    def notify_runtime_tile_data_update(self) -> None:
        """Has the two hooks below called again for every cell, at the end of the frame."""
        tile_set = self.tile_set
        if self._fw_host()._fw_has_runtime_data() or (tile_set is not None and tile_set._fw_has_scenes()):
            self._fw_updates = self._fw_updates or Updates()
        if self._fw_updates is not None:
            self._fw_updates.queue(self, None)

    def _use_tile_data_runtime_update(self, coords: Vector2i) -> bool:
        """Return True for a cell that needs `_tile_data_runtime_update`."""
        return False

    def _tile_data_runtime_update(self, coords: Vector2i, tile_data: TileData) -> None:
        """Change `tile_data`, which is a copy, to change how this one cell is drawn, collides and is walked on."""

    def _fw_copy_from(self, original: Any, copied: Any) -> None:
        super()._fw_copy_from(original, copied)
        self._fw_cells, self._fw_counts = original._fw_cells.copy(), tuple(map(dict, original._fw_counts))  # type: ignore[assignment]
        if original._fw_updates is not None:
            self._fw_updates, scenes = Updates(), original._fw_updates.scenes
            self._fw_updates.scenes = {place: Placed(scene, copied(node)) for place, (scene, node) in scenes.items()}

    def _fw_host(self) -> TileNode:
        """The node in the tree that it is a part of."""
        return self

    def _fw_has_runtime_data(self) -> bool:
        return type(self)._use_tile_data_runtime_update is not TileGrid._use_tile_data_runtime_update

    def _fw_data_of(self, cell: Cell) -> TileData | None:
        if cell is NO_CELL or self.tile_set is None:
            return None
        return self._fw_data.get(cell) or self._fw_data.setdefault(cell, self.tile_set._fw_data_of(Cell(*cell)))

    def _fw_paint(self, painting: Painting, ignores_empty: bool) -> None:
        tree = self._fw_host()._fw.tree
        chance = Random(len(self._fw_cells)) if tree is None else tree.random  # either way, a replay paints the same
        for place, cell in painting.finish(ignores_empty, chance):
            self.set_cell(place, cell[0], cell[1:3], cell[3])

    def _fw_show_cell(self, x: int, y: int) -> None:
        """Called after each change of a cell."""
        if self._fw_chunks is not None:
            self._fw_chunks.cell_changed(x, y)
        for listener in self._fw_cell_listeners:
            listener.cell_changed(x, y)

    def _fw_forget_kinds(self) -> None:
        """Called when any cell may look or collide differently."""
        self._fw_kinds.clear()
        self._fw_data.clear()
        self._fw_forget_chunks()

    def _fw_tile_set_changed(self) -> None:
        super()._fw_tile_set_changed()
        self._fw_enabled_changed()

    def _fw_enabled_changed(self) -> None:
        self.notify_runtime_tile_data_update()
        self._fw_forget_kinds()

    def _fw_new_kind(self, cell: Cell) -> Cell:
        if self.tile_set is not None:
            self.tile_set._fw_data_of(cell)  # raises if there is no such tile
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
        order = Order(self.y_sort_origin if self.y_sort_enabled else None, x_step, y_step, self.rendering_quadrant_size)
        if self._fw_chunks is None or self._fw_chunks.order != order:
            self._fw_chunks = Chunks(self._fw_cells, self.tile_set, order)
        if self._fw_chunks.look_at(view, self._fw_tile_time):
            self._fw_show_rows({plane: each for plane, each in self._fw_chunks.strips.items() if plane != LAYERS_OWN})
            self.queue_redraw()

    def _fw_show_rows(self, strips: dict[Plane, Any]) -> None:
        rows = self._fw_sorted_rows
        if rows.keys() != strips.keys():
            for plane in rows.keys() - strips.keys():
                rows.pop(plane).discard()
            rows |= {plane: Row(self, plane) for plane in strips if plane not in rows}
            self._fw_stand_ins = sorted([row._fw for row in rows.values()], key=attrgetter("rank"))
        for plane, commands in strips.items():
            rows[plane].show_tiles(commands)

    def _fw_retint(self) -> None:
        super()._fw_retint()
        for row in self._fw_sorted_rows.values():
            row.self_modulate = self.self_modulate

    def _fw_get_drawing(self) -> Sequence[Command]:
        return [*(() if self._fw_chunks is None else self._fw_chunks.strips.get(LAYERS_OWN, ())), *self._fw_own_drawing]

    def _fw_process(self, delta: float) -> None:
        self._fw_tile_time += delta

    def _fw_enter_tree(self) -> None:
        super()._fw_enter_tree()
        self.notify_runtime_tile_data_update()

    def _fw_exit_tree(self) -> None:
        super()._fw_exit_tree()
        self._fw_forget_chunks()


def _cell_at(grid: TileGrid, coords: Vector2Like) -> Cell:
    cells: dict[Coords, Cell] = grid._fw_cells
    return cells.get(coords if type(coords) is Vector2i else as_coords(coords), NO_CELL)


def _has_flag(grid: TileGrid, coords: Vector2Like, flag: int) -> bool:
    return bool(max(_cell_at(grid, coords).alternative, 0) & flag)
