"""`RayCast2D`."""

# kernel
from __future__ import annotations

from typing import Any

from framework.canvas.node2d import Node2D
from framework.collision.nodes import RayCast
from framework.core import Property, Vector2
from framework.core.conversions import finite_vector
from framework.physics.queries import Ray
from framework.physics.space import Space
from framework.physics.world import World2D

_UNCAST = Ray()


class RayCast2D(RayCast, Node2D):
    """Finds the first thing between itself and `target_position`, at the start of each tick."""

    target_position = Property(Vector2(0, 50), finite_vector)
    """The end of the ray, in its own coordinates."""

    _fw_ray = _UNCAST  # until it enters a tree

    def force_raycast_update(self) -> None:
        """Looks now, after moving it or changing its target. Works while it is not enabled, too."""
        self.get_tree()  # which explains, if there is none
        self._fw_ray.update(self)

    def is_colliding(self) -> bool:
        """Whether it hit something."""
        ray: Ray = self._fw_ray
        return ray.collider is not None

    def get_collider(self) -> Any:
        """What it hit. None if there was nothing, or if that has since left the tree."""
        return self._fw_ray.collider and self._fw_ray.collider.proxy.node

    def get_collider_rid(self) -> Any:
        """For a tile, what `TileMapLayer.get_coords_for_body_rid` takes. For a body, the body."""
        return self._fw_ray.collider and self._fw_ray.collider.rid()

    def get_collider_shape(self) -> int:
        """The index of the shape that it hit."""
        return self._fw_ray.collider.index if self._fw_ray.collider else 0

    def get_collision_point(self) -> Vector2:
        """Where it last hit something, in global coordinates."""
        return self._fw_ray.hit_position()

    def get_collision_normal(self) -> Vector2:
        """The normal of the surface there."""
        return self._fw_ray.hit_normal()

    def get_world_2d(self) -> World2D:
        """Its tree's physics."""
        return self.get_tree().service(World2D)

    def _fw_changed(self) -> None:
        super()._fw_changed()
        ray: Ray = self._fw_ray
        if ray is not _UNCAST:
            ray.mask, ray.exclude, ray.version = self.collision_mask, self._fw_exceptions, -1
            ray.target_x, ray.target_y = self.target_position

    def _fw_enter_tree(self) -> None:
        super()._fw_enter_tree()
        if self._fw_ray is _UNCAST:
            self._fw_ray = Ray()
        self._fw_ray.origin, self._fw_ray.space = self._fw, self.get_tree().service(Space)
        self._fw_changed()

    def _fw_exit_tree(self) -> None:
        super()._fw_exit_tree()
        self._fw_ray.forget()

    def _fw_physics_process(self, delta: float) -> None:
        ray: Ray = self._fw_ray
        if self.enabled:
            ray.update(self)
        else:
            ray.collider = None
