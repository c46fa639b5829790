"""`Area2D`."""

from __future__ import annotations

from framework.collision.nodes import Area
from framework.physics.collision_object import CollisionObject2D
from framework.physics.overlaps import Overlaps
from framework.physics.proxy import Proxy


class Area2D(Area, CollisionObject2D):
    """Notices the bodies, tile layers and areas inside it whose layers are in its `collision_mask`.

    Signals fire after each tick's `_physics_process`, and a handler may free or change anything. Each entry has one
    exit, which comes at once if either side leaves the tree.
    """

    input_pickable = True

    def _fw_make_proxy(self) -> Proxy:
        self.get_tree().service(Overlaps)
        return Proxy(self, is_area=True, is_mobile=True)

    def _fw_active_layers(self) -> tuple[int, int]:
        layer, mask = super()._fw_active_layers()
        return layer, mask if self.monitoring else 0

    def _fw_exit_tree(self) -> None:
        try:
            super()._fw_exit_tree()
        finally:
            self._fw_end_overlaps()  # any that a handler freed in the meantime
