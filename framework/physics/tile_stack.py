"""`TileMap`: several layers of tiles in one node."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from functools import reduce
from typing import Any

from framework.canvas.tile_cells import NO_CELL, Cell, TileCells, as_coords
from framework.canvas.tile_data import TileData
from framework.canvas.tile_grid import TileGrid, as_quadrant_size
from framework.canvas.tile_pattern import TileMapPattern
from framework.core import Color, Property, Rect2i, Vector2i
from framework.core.vector2 import Vector2Like
from framework.physics.tile_body import TileBody
from framework.physics.tile_stack_layers import Layers, TileRid


class TileMap(TileBody):
    """Godot's older tile node. Its methods are those of `TileMapLayer`, with the number of a layer first.

    It starts with one layer. A negative number counts from the last. The layers are not among its children.
    """

    rendering_quadrant_size = Property(0, as_quadrant_size, "_fw_share_settings")
    """As on a `TileMapLayer`."""
    collision_animatable = False
    """Has no effect: a map that moves always carries what stands on it."""

    _fw_derived = ("tile_map_data",)
    _fw_layers: Layers

    def __new__(cls, *_: Any, **__: Any) -> Any:
        node = super().__new__(cls)
        node._fw_layers = Layers(node)
        node._fw_layers.add(0)
        return node

    def __setstate__(self, state: Any) -> None:
        self._fw_layers.release()
        super().__setstate__(state)
        self._fw_layers.attach(self)

    @property
    def tile_map_data(self) -> Sequence[TileCells]:
        """A copy of each layer's cells. Setting it replaces them, and adds or removes layers to match."""
        return [layer.tile_map_data for layer in self._fw_grids()]

    @tile_map_data.setter
    def tile_map_data(self, layers: Sequence[TileCells]) -> None:
        self._fw_layers.resize(len(layers))
        for layer, cells in zip(list(self._fw_grids()), layers, strict=True):
            layer.tile_map_data = cells

    # Layers

    def get_layers_count(self) -> int:
        """How many layers it has."""
        return len(self._fw_grids())

    def add_layer(self, to_position: int = -1) -> None:
        """Adds an empty layer, by default in front of the others."""
        self._fw_layers.add(to_position)

    def move_layer(self, layer: int, to_position: int) -> None:
        """Moves a layer to just before the one that is now at a position."""
        self._fw_layers.move(layer, to_position)

    def remove_layer(self, layer: int) -> None:
        """Removes a layer, with its cells."""
        self._fw_layers.remove(layer)

    def get_layer_name(self, layer: int) -> str:
        """What a layer is called."""
        return self._fw_layers[layer].title

    def set_layer_name(self, layer: int, name: str) -> None:
        """Names it."""
        self._fw_layers[layer].title = name

    def is_layer_enabled(self, layer: int) -> bool:
        """Whether a layer is drawn and collides."""
        return self._fw_layers[layer].enabled

    def set_layer_enabled(self, layer: int, enabled: bool) -> None:
        """Turns it on or off."""
        self._fw_layers[layer].enabled = enabled

    def get_layer_modulate(self, layer: int) -> Color:
        """A layer's `modulate`."""
        return self._fw_layers[layer].modulate

    def set_layer_modulate(self, layer: int, modulate: Color) -> None:
        """Sets it."""
        self._fw_layers[layer].modulate = modulate

    def is_layer_y_sort_enabled(self, layer: int) -> bool:
        """A layer's `y_sort_enabled`."""
        return self._fw_layers[layer].y_sort_enabled

    def set_layer_y_sort_enabled(self, layer: int, y_sort_enabled: bool) -> None:
        """Sets it. For its tiles to sort among other nodes, the map needs `y_sort_enabled` too."""
        self._fw_layers[layer].y_sort_enabled = y_sort_enabled

    def get_layer_y_sort_origin(self, layer: int) -> float:
        """A layer's `y_sort_origin`."""
        return self._fw_layers[layer].y_sort_origin

    def set_layer_y_sort_origin(self, layer: int, y_sort_origin: float) -> None:
        """Sets it."""
        self._fw_layers[layer].y_sort_origin = y_sort_origin

    def get_layer_z_index(self, layer: int) -> int:
        """A layer's `z_index`."""
        return self._fw_layers[layer].z_index

    def set_layer_z_index(self, layer: int, z_index: int) -> None:
        """Sets it."""
        self._fw_layers[layer].z_index = z_index

    def is_layer_navigation_enabled(self, layer: int) -> bool:
        """A layer's `navigation_enabled`."""
        return self._fw_layers[layer].navigation_enabled

    def set_layer_navigation_enabled(self, layer: int, enabled: bool) -> None:
        """Sets it."""
        self._fw_layers[layer].navigation_enabled = enabled

    def get_layer_navigation_map(self, layer: int) -> object:
        """The navigation map that a layer's tiles are on."""
        return self._fw_map_of(self._fw_layers[layer])

    def set_layer_navigation_map(self, layer: int, map: object) -> None:
        """Moves them to a map from `map_create`, or with None back to its world's."""
        self._fw_layers[layer]._fw_navigation_map = map
        self._fw_collision_changed()

    def get_layer_for_body_rid(self, rid: Vector2Like) -> int:
        """The layer that was hit, from a collision's `get_collider_rid()` or a query's `rid`."""
        return rid.layer if isinstance(rid, TileRid) else -1

    # Cells

    def set_cell(
        self,
        layer: int,
        coords: Vector2Like,
        source_id: int = -1,
        atlas_coords: Vector2Like = (-1, -1),
        alternative_tile: int = 0,
    ) -> None:
        """Places a tile or, with none named, erases one."""
        self._fw_layers[layer].set_cell(coords, source_id, atlas_coords, alternative_tile)

    def erase_cell(self, layer: int, coords: Vector2Like) -> None:
        """Empties a cell."""
        self._fw_layers[layer].erase_cell(coords)

    def clear_layer(self, layer: int) -> None:
        """Empties one layer."""
        self._fw_layers[layer].clear()

    def clear(self) -> None:
        """Empties every layer."""
        for layer in list(self._fw_grids()):
            layer.clear()

    def fix_invalid_tiles(self) -> None:
        """Erases the cells whose tiles its tile set lacks."""
        for layer in list(self._fw_grids()):
            layer.fix_invalid_tiles()

    def get_cell_source_id(self, layer: int, coords: Vector2Like, use_proxies: bool = False) -> int:
        """The source of a cell's tile, or -1. With `use_proxies`, a missing tile goes through `map_tile_proxy`."""
        return self._fw_cell_at(layer, coords, use_proxies).source_id

    def get_cell_atlas_coords(self, layer: int, coords: Vector2Like, use_proxies: bool = False) -> Vector2i:
        """The place of a cell's tile in its source, or (-1, -1)."""
        return Vector2i(self._fw_cell_at(layer, coords, use_proxies)[1:3])

    def get_cell_alternative_tile(self, layer: int, coords: Vector2Like, use_proxies: bool = False) -> int:
        """The alternative of a cell's tile with its TRANSFORM flags, or -1."""
        return self._fw_cell_at(layer, coords, use_proxies).alternative

    def get_cell_tile_data(self, layer: int, coords: Vector2Like, use_proxies: bool = False) -> TileData | None:
        """The data of a cell's tile. None if it is empty, or holds a scene."""
        return self._fw_layers[layer]._fw_data_of(self._fw_cell_at(layer, coords, use_proxies))

    def is_cell_flipped_h(self, layer: int, coords: Vector2Like) -> bool:
        """Whether a cell has `TRANSFORM_FLIP_H`."""
        return self._fw_layers[layer].is_cell_flipped_h(coords)

    def is_cell_flipped_v(self, layer: int, coords: Vector2Like) -> bool:
        """Whether a cell has `TRANSFORM_FLIP_V`."""
        return self._fw_layers[layer].is_cell_flipped_v(coords)

    def is_cell_transposed(self, layer: int, coords: Vector2Like) -> bool:
        """Whether a cell has `TRANSFORM_TRANSPOSE`."""
        return self._fw_layers[layer].is_cell_transposed(coords)

    def get_used_cells(self, layer: int) -> list[Vector2i]:
        """Every cell of a layer that holds a tile."""
        return self._fw_layers[layer].get_used_cells()

    def get_used_cells_by_id(
        self, layer: int, source_id: int = -1, atlas_coords: Vector2Like = (-1, -1), alternative_tile: int = -1
    ) -> list[Vector2i]:
        """The cells of a layer that hold a certain tile. -1 stands for any."""
        return self._fw_layers[layer].get_used_cells_by_id(source_id, atlas_coords, alternative_tile)

    def get_used_rect(self) -> Rect2i:
        """The smallest rectangle of cells round the tiles of all its layers."""
        return reduce(Rect2i.merge, [each.get_used_rect() for each in self._fw_grids() if each._fw_cells] or [Rect2i()])

    def get_pattern(self, layer: int, coords_array: Iterable[Vector2Like]) -> TileMapPattern:
        """A copy of these cells, moved to start at (0, 0)."""
        return self._fw_layers[layer].get_pattern(coords_array)

    def set_pattern(self, layer: int, position: Vector2Like, pattern: TileMapPattern) -> None:
        """Sets the cells of a pattern, from a position."""
        self._fw_layers[layer].set_pattern(position, pattern)

    def set_cells_terrain_connect(
        self,
        layer: int,
        cells: Iterable[Vector2Like],
        terrain_set: int,
        terrain: int,
        ignore_empty_terrains: bool = True,
    ) -> None:
        """Paints cells with a terrain, so that they join up with each other and their neighbours."""
        self._fw_layers[layer].set_cells_terrain_connect(cells, terrain_set, terrain, ignore_empty_terrains)

    def set_cells_terrain_path(
        self,
        layer: int,
        path: Iterable[Vector2Like],
        terrain_set: int,
        terrain: int,
        ignore_empty_terrains: bool = True,
    ) -> None:
        """The same, but each cell is joined only to the one before it and the one after."""
        self._fw_layers[layer].set_cells_terrain_path(path, terrain_set, terrain, ignore_empty_terrains)

    def update_internals(self) -> None:
        """Adds and frees the scenes of its cells, and runs its hooks, now and not at the end of the frame."""
        for layer in list(self._fw_grids()):
            layer.update_internals()

    def notify_runtime_tile_data_update(self, layer: int = -1) -> None:
        """Has the two hooks below called again for every cell of a layer, or of all."""
        for each in self._fw_grids() if layer < 0 else [self._fw_layers[layer]]:
            each.notify_runtime_tile_data_update()

    def _use_tile_data_runtime_update(self, layer: int, coords: Vector2i) -> bool:
        """Return True for a cell that needs `_tile_data_runtime_update`."""
        return False

    def _tile_data_runtime_update(self, layer: int, coords: Vector2i, tile_data: TileData) -> None:
        """Change `tile_data`, which is a copy, to change how this one cell is drawn and collides."""

    def _fw_has_runtime_data(self) -> bool:
        return type(self)._use_tile_data_runtime_update is not TileMap._use_tile_data_runtime_update

    def _fw_cell_at(self, layer: int, coords: Vector2Like, use_proxies: bool) -> Cell:
        cell = self._fw_layers[layer]._fw_cells.get(as_coords(coords), NO_CELL)
        if not use_proxies or cell is NO_CELL or self.tile_set is None:
            return cell
        source_id, (x, y), alternative = self.tile_set.map_tile_proxy(cell[0], cell[1:3], cell[3])
        return Cell(source_id, x, y, alternative)

    def _fw_set_layers(self, settings: Mapping[int, Mapping[str, Any]]) -> None:
        self._fw_layers.resize(max(self.get_layers_count(), max(settings, default=0) + 1))
        for index, values in settings.items():
            for name, value in values.items():
                setattr(self._fw_layers[index], name, value)

    _fw_layer_settings = property(fset=_fw_set_layers)  # for a scene file, which may name only some

    def _fw_grids(self) -> Sequence[TileGrid]:
        return self._fw_layers.listed

    def _fw_rid_of(self, grid: TileGrid, x: int, y: int) -> Vector2i:
        return TileRid.of(x, y, self._fw_layers.index_of(grid))

    def _fw_copy_from(self, original: Any, copied: Any) -> None:
        super()._fw_copy_from(original, copied)
        self._fw_layers.copy_from(original._fw_layers, copied)

    def _fw_share_settings(self) -> None:
        self._fw_layers.refresh()

    def _fw_tile_set_changed(self) -> None:
        super()._fw_tile_set_changed()
        self._fw_share_settings()

    def _fw_retint(self) -> None:
        super()._fw_retint()
        self._fw_share_settings()

    def _fw_process(self, delta: float) -> None:
        for layer in self._fw_grids():
            layer._fw_process(delta)

    def _fw_enter_tree(self) -> None:
        self._fw_layers.enter()
        super()._fw_enter_tree()

    def _fw_exit_tree(self) -> None:
        self._fw_layers.leave()
        super()._fw_exit_tree()
