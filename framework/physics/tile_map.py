"""`TileMapLayer`."""

from __future__ import annotations

from framework.canvas.tile_chunks import Cell
from framework.canvas.tile_grid import TileGrid
from framework.collision.layers import layer_bits
from framework.core import Property, Vector2, Vector2i
from framework.core.vector2 import Vector2Like, as_vector
from framework.physics.bodies import velocity_at
from framework.physics.material import MaterialHolder
from framework.physics.parts import OneWay, Part
from framework.physics.polygons import convex_pieces
from framework.physics.tile_proxy import TileProxy
from framework.physics.world import World2D

_LEDGE = OneWay(0.0, 1.0, 1.0)


class TileMapLayer(TileGrid, MaterialHolder):
    """A grid of tiles that are drawn, and that collide by their `TileData.collision_polygons`.

    Bodies, areas and queries see the layer as one body, with no edges between its tiles. While it moves, it carries and
    pushes as an `AnimatableBody2D` does. Its size costs nothing in a frame.
    """

    collision_enabled = Property(True, bool, "_fw_collision_changed")
    """Whether its tiles collide."""
    collision_layer = Property(1, layer_bits, "_fw_collision_changed")
    """The layers that its tiles are on, one bit each."""
    every_tile_collides = Property(False, bool, "_fw_collision_changed")
    """Whether a tile with no collision polygons fills its whole cell."""

    _fw_physics_proxy: TileProxy | None = None

    def get_world_2d(self) -> World2D:
        """Its tree's physics."""
        return self.get_tree().service(World2D)

    def get_coords_for_body_rid(self, rid: Vector2Like) -> Vector2i:
        """The cell that was hit, from a collision's `get_collider_rid()` or a query's `rid`."""
        return Vector2i(rid)

    def get_solid_cells(self) -> list[Vector2i]:
        """The cells whose tiles block from every side."""
        solid = {
            cell for cell in set(self._fw_cells.values()) if any(not part.one_way for part in self._fw_parts_of(cell))
        }
        return [Vector2i(x, y) for (x, y), cell in self._fw_cells.items() if cell in solid]

    def _fw_parts_of(self, cell: Cell) -> list[Part]:
        """About the middle of the cell. A flipped tile's collision turns with its picture."""
        if self.tile_set is None:
            return []
        source = self.tile_set.get_source(cell.source_id)
        data = source.get_tile_data((cell.atlas_x, cell.atlas_y))
        pivot = -data.texture_origin
        outlines = [
            [pivot + source._fw_flipped(as_vector(point) - pivot, cell.alternative) for point in outline]
            for outline in data.collision_polygons
        ]
        if not outlines and (self.every_tile_collides or data._fw_fills_cell):
            outlines = [self.tile_set._fw_lattice.outline]
        return [
            Part(hull, _LEDGE if data.is_collision_polygon_one_way(0, index) else None)
            for index, each in enumerate(outlines)
            for hull in convex_pieces(each)
        ]

    def _fw_active_layer(self) -> int:
        is_active = self.enabled and self.collision_enabled and not self._fw.is_disabled()
        return self.collision_layer if is_active else 0

    def _fw_material_replaced(self) -> None:
        self._fw_collision_changed()

    def _fw_collision_changed(self) -> None:
        if (proxy := self._fw_physics_proxy) is not None:
            proxy.set_layers(self._fw_active_layer(), 0)
            proxy.reshape()

    def _fw_inherited(self, has_new_mode: bool) -> None:
        if self._fw_physics_proxy is not None and self._fw_physics_proxy.layer != self._fw_active_layer():
            self._fw_collision_changed()

    def _fw_enabled_changed(self) -> None:
        super()._fw_enabled_changed()
        self._fw_collision_changed()

    def _fw_top_level_changed(self) -> None:
        super()._fw_top_level_changed()
        if self._fw_physics_proxy is not None:
            self._fw_physics_proxy()

    def _fw_tile_set_changed(self) -> None:
        self._fw_collision_changed()

    def _fw_cell_changed(self, x: int, y: int) -> None:
        if self._fw_physics_proxy is not None:
            self._fw_physics_proxy.cell_changed(x, y)

    def _fw_enter_tree(self) -> None:
        super()._fw_enter_tree()
        self._fw_physics_proxy = TileProxy(self)
        self._fw_collision_changed()

    def _fw_exit_tree(self) -> None:
        super()._fw_exit_tree()
        proxy, self._fw_physics_proxy = self._fw_physics_proxy, None
        if proxy is not None:
            proxy.remove()

    def _fw_velocity_at(self, point: Vector2) -> Vector2:
        proxy = self._fw_physics_proxy
        return Vector2.ZERO if proxy is None else velocity_at(self, point, proxy.platform.velocity, proxy.platform.spin)

    def _fw_belt_velocity_at(self, point: Vector2) -> Vector2:
        return Vector2.ZERO
