"""What a layer does for its cells at the end of a frame: it adds their scenes, and asks the game for their data."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, NamedTuple

from framework.canvas.tile_cells import Cell, RuntimeCell
from framework.canvas.tile_lattice import Coords
from framework.core import Vector2i

if TYPE_CHECKING:
    from framework.canvas.tile_grid import TileGrid


class Placed(NamedTuple):
    scene: Any
    node: Any


class Updates:
    def __init__(self) -> None:
        self.scenes: dict[Coords, Placed] = {}
        self._changed: dict[Coords, None] = {}
        self._is_all_due = self._is_queued = False
        self._runtime_cells = 0  # each is a kind of its own to drawing and collision, until they start again

    def queue(self, grid: TileGrid, place: Coords | None) -> None:
        """For one cell, or all."""
        if place is None:
            self._is_all_due = True
        else:
            self._changed[place] = None
        if not self._is_queued and grid._fw_host()._fw.is_inside_tree:
            self._is_queued = True
            grid._fw_host().call_deferred(grid.update_internals)

    def run(self, grid: TileGrid) -> None:
        """A cell that raises is not tried again, and the others wait for the next frame."""
        self._is_queued, host = False, grid._fw_host()
        if not host._fw.is_inside_tree:
            return
        places = dict.fromkeys((*grid._fw_cells, *self.scenes), False) if self._is_all_due else {}
        todo = list((places | dict.fromkeys(self._changed, True)).items())[::-1]
        self._changed, self._is_all_due = {}, False
        try:
            while todo and host._fw.is_inside_tree and not grid._fw.is_freed:
                place, is_new = todo.pop()
                self._ask_for_data(grid, place)
                self._show_scene(grid, place, is_new)
        finally:
            if not grid._fw.is_freed:
                self._finish(grid, todo)

    def _finish(self, grid: TileGrid, left: list[tuple[Coords, bool]]) -> None:
        for place, is_new in left:
            self.queue(grid, place if is_new else None)
        if self._runtime_cells > len(grid._fw_cells):
            self._runtime_cells = 0
            grid._fw_forget_kinds()

    def _ask_for_data(self, grid: TileGrid, place: Coords) -> None:
        old, tile_set = grid._fw_cells.get(place), grid.tile_set
        if old is None or tile_set is None or not grid._fw_host()._fw_has_runtime_data():
            return
        new = Cell(*old)
        if (data := tile_set._fw_data_of(new)) is not None and grid._use_tile_data_runtime_update(Vector2i(place)):
            new = RuntimeCell(*old)
            new.data = data.duplicate()
            grid._tile_data_runtime_update(Vector2i(place), new.data)
            self._runtime_cells += 1
        if RuntimeCell in (type(old), type(new)) and grid._fw_cells.get(place) is old:  # the hooks may edit cells
            grid._fw_cells[place] = new
            grid._fw_show_cell(*place)

    def _show_scene(self, grid: TileGrid, place: Coords, is_new: bool) -> None:
        cell, tile_set, host = grid._fw_cells.get(place), grid.tile_set, grid._fw_host()
        scene = tile_set._fw_scene_of(cell) if cell is not None and tile_set is not None and grid.enabled else None
        if (old := self.scenes.get(place)) is not None:
            if old.scene is scene and not is_new:
                return
            del self.scenes[place]
            if old.node._fw.parent is host._fw:  # or it has been freed, or the game has taken it over
                old.node.queue_free()
        if scene is not None:
            node = scene.instantiate()
            if hasattr(node, "get_global_transform_with_canvas"):
                node.position += grid.map_to_local(place)
            self.scenes[place] = Placed(scene, node)
            host.add_child(node)
