"""`TileBody`: the collision of a `TileMapLayer` or a `TileMap`."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

from framework.canvas.tile_cells import Cell
from framework.canvas.tile_grid import TileGrid
from framework.canvas.tile_node import TileNode
from framework.collision.layers import layer_bits
from framework.core import Property, Signal, Vector2, Vector2i
from framework.core.errors import call_all
from framework.core.vector2 import Vector2Like
from framework.physics.bodies import velocity_at
from framework.physics.material import MaterialHolder, PhysicsMaterial
from framework.physics.parts import OneWay, Part
from framework.physics.polygons import convex_pieces
from framework.physics.tile_proxy import TileProxy
from framework.physics.world import World2D
from framework.scene import SceneTree


class TileShapes(NamedTuple):
    """A kind of cell, in one physics layer."""

    parts: list[Part]
    velocity: Vector2 = Vector2.ZERO
    spin: float = 0.0


class TileBodies:
    """Those of a tree, for navigation to follow."""

    def __init__(self, tree: SceneTree) -> None:
        self.nodes: dict[TileBody, None] = {}
        self.changed = Signal[TileBody]()
        """Emitted when one comes or goes, or any of its cells may be different. Its grids have lost their listeners."""


class TileBody(TileNode, MaterialHolder):
    """A node whose tiles collide. Bodies, areas and queries see it as one body, with no edges between its tiles."""

    collision_enabled = Property(True, bool, "_fw_collision_changed")
    """Whether its tiles collide."""
    collision_layer = Property(1, layer_bits, "_fw_collision_changed")
    """The layers that its tiles are on, one bit each, unless its tile set has `physics_layers`."""
    every_tile_collides = Property(False, bool, "_fw_collision_changed")
    """Whether a tile with no collision polygons fills its whole cell, in the first physics layer."""

    _fw_proxies: Sequence[TileProxy] = ()  # one for each of its grids in each physics layer
    _fw_collides = False  # from entering a tree until leaving it

    def get_world_2d(self) -> World2D:
        """Its tree's physics."""
        return self.get_tree().service(World2D)

    def get_coords_for_body_rid(self, rid: Vector2Like) -> Vector2i:
        """The cell that was hit, from a collision's `get_collider_rid()` or a query's `rid`."""
        return Vector2i(rid)

    def _fw_grids(self) -> Sequence[TileGrid]:
        raise NotImplementedError

    def _fw_map_of(self, grid: TileGrid) -> object:
        return grid._fw_navigation_map or (self.get_world_2d().navigation_map if self._fw_collides else None)

    def _fw_rid_of(self, grid: TileGrid, x: int, y: int) -> Vector2i:
        return Vector2i(x, y)

    def _fw_physics_layer_ids(self) -> range:
        return range(1 if self.tile_set is None else self.tile_set.get_physics_layers_count() or 1)

    def _fw_shapes_of(self, cell: Cell, layer_id: int) -> TileShapes:
        """About the middle of the cell. A flipped cell's collision turns with its picture."""
        if self.tile_set is None or (data := self.tile_set._fw_data_of(cell)) is None:
            return TileShapes([])
        source, (polygons, velocity, spin) = self.tile_set.get_source(cell.source_id), data._fw_collision_in(layer_id)
        outlines = [
            ([source._fw_flipped(point, data, cell.alternative) for point in points], is_one_way, margin)
            for points, is_one_way, margin in polygons
        ]
        if not (outlines or layer_id) and (self.every_tile_collides or data._fw_fills_cell):
            outlines = [(self.tile_set._fw_lattice.outline, False, 1.0)]
        parts = [
            Part(hull, OneWay(0.0, 1.0, margin) if is_one_way or data.one_way else None)
            for outline, is_one_way, margin in outlines
            for hull in convex_pieces(outline)
        ]
        return TileShapes(parts, velocity, spin)

    def _fw_material_of(self, layer_id: int) -> PhysicsMaterial | None:
        layers = () if self.tile_set is None else self.tile_set._fw_physics_layers
        if self.physics_material_override is None and layer_id < len(layers):
            return layers[layer_id].physics_material  # type: ignore[return-value]
        return self.physics_material_override

    def _fw_bits_of(self, proxy: TileProxy) -> int:
        if not (proxy.tiles.enabled and self.collision_enabled) or self._fw.is_disabled():
            return 0
        layers = () if self.tile_set is None else self.tile_set._fw_physics_layers
        return layers[proxy.layer_id].collision_layer if layers else self.collision_layer

    def _fw_collision_changed(self) -> None:
        if not (self._fw_collides or self._fw_proxies):
            return
        old, self._fw_proxies = {(each.tiles._fw, each.layer_id): each for each in self._fw_proxies}, ()
        for each in old.values():
            each.tiles._fw_cell_listeners = ()
        for grid in self._fw_grids() if self._fw_collides else ():
            keys = [(grid._fw, layer_id) for layer_id in self._fw_physics_layer_ids()]
            own = [old.pop(key) if key in old else TileProxy(self, grid, key[1]) for key in keys]
            grid._fw_cell_listeners, self._fw_proxies = own, [*self._fw_proxies, *own]
        for proxy in self._fw_proxies:
            proxy.set_layers(self._fw_bits_of(proxy), 0)
            proxy.reshape()
        self.get_tree().service(TileBodies).changed.emit(self)
        call_all([partial(TileProxy.remove, each) for each in old.values()])

    def _fw_material_replaced(self) -> None:
        self._fw_collision_changed()

    def _fw_inherited(self, has_new_mode: bool) -> None:
        if any(proxy.layer != self._fw_bits_of(proxy) for proxy in self._fw_proxies):
            self._fw_collision_changed()

    def _fw_top_level_changed(self) -> None:
        super()._fw_top_level_changed()
        for proxy in self._fw_proxies:
            proxy()

    def _fw_enter_tree(self) -> None:
        super()._fw_enter_tree()
        self._fw_collides, self.get_tree().service(TileBodies).nodes[self] = True, None
        self._fw_collision_changed()

    def _fw_exit_tree(self) -> None:
        super()._fw_exit_tree()
        self._fw_collides = False
        self.get_tree().service(TileBodies).nodes.pop(self, None)
        self._fw_collision_changed()

    def _fw_velocity_at(self, point: Vector2) -> Vector2:
        for proxy in self._fw_proxies:
            if proxy.is_mobile:
                return velocity_at(self, point, proxy.platform.velocity, proxy.platform.spin)
        return Vector2.ZERO

    def _fw_belt_velocity_at(self, point: Vector2) -> Vector2:
        return Vector2.ZERO  # it depends on the tile: see `TileProxy.belt_of`
