"""`TileMapLayer`."""

from __future__ import annotations

from collections.abc import Sequence

from framework.canvas.tile_grid import TileGrid
from framework.core import Vector2i
from framework.physics.tile_body import TileBody


class TileMapLayer(TileGrid, TileBody):
    """A grid of tiles that are drawn, and that collide by their `TileData.collision_polygons`.

    Bodies, areas and queries see the layer as one body, with no edges between its tiles. While it moves, it carries and
    pushes as an `AnimatableBody2D` does. Its size costs nothing in a frame.
    """

    use_kinematic_bodies = False
    """Has no effect: a layer that moves always carries what stands on it."""

    def get_solid_cells(self) -> list[Vector2i]:
        """The cells whose tiles block from every side, in any physics layer."""
        solid = {
            cell
            for cell in set(self._fw_cells.values())
            for layer_id in self._fw_physics_layer_ids()
            if any(not part.one_way for part in self._fw_shapes_of(cell, layer_id).parts)
        }
        return [Vector2i(x, y) for (x, y), cell in self._fw_cells.items() if cell in solid]

    def get_navigation_map(self) -> object:
        """The map that its tiles are on."""
        return self._fw_map_of(self)

    def set_navigation_map(self, map: object) -> None:
        """Moves its tiles to a map from `map_create`, or with None back to its world's."""
        self._fw_navigation_map = map
        self._fw_collision_changed()

    def _fw_grids(self) -> Sequence[TileGrid]:
        return (self,)

    def _fw_forget_kinds(self) -> None:
        super()._fw_forget_kinds()
        self._fw_collision_changed()
