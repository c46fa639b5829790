"""`RayCast2D`."""

from __future__ import annotations

from typing import Any

from framework.canvas.node2d import Node2D
from framework.collision.nodes import RayCast
from framework.core import Property, Vector2
from framework.core.conversions import finite_vector
from framework.physics.grid import Collider
from framework.physics.queries import cast_ray
from framework.physics.space import Space
from framework.physics.world import World2D
from framework.scene import SceneTree


class Rays:
    """A tree's rays, for drawing them."""

    def __init__(self, tree: SceneTree) -> None:
        self.casting: dict[RayCast2D, None] = {}


class RayCast2D(RayCast, Node2D):
    """Finds the first thing between itself and `target_position`, at the start of each tick."""

    target_position = Property(Vector2(0, 50), finite_vector)
    """The end of the ray, in its own coordinates."""

    _fw_ray_space: Space | None = None
    _fw_ray_hit: Collider | None = None
    _fw_ray_point = _fw_ray_normal = Vector2.ZERO

    def force_raycast_update(self) -> None:
        """Looks now, after moving it or changing its target. Works while it is not enabled, too."""
        space = self._fw_ray_space or self.get_tree().service(Space)
        (across, down, origin), target = self.get_global_transform(), self.target_position
        dx, dy = across.x * target.x + down.x * target.y, across.y * target.x + down.y * target.y
        exclude = (*(self._fw_exceptions or ()), self.get_parent() if self.exclude_parent else None)
        grids = space.grids_on(self.collision_mask, self.collide_with_bodies, self.collide_with_areas)
        if hit := cast_ray(grids, origin.x, origin.y, dx, dy, exclude, self.hit_from_inside):
            self._fw_ray_hit, self._fw_ray_point, self._fw_ray_normal = hit
        else:
            self._fw_ray_hit = None

    def is_colliding(self) -> bool:
        """Whether it hit something."""
        return self._fw_ray_hit is not None

    def get_collider(self) -> Any:
        """What it hit. None if there was nothing, or if that has since left the tree."""
        return self._fw_ray_hit and self._fw_ray_hit.proxy.node

    def get_collider_rid(self) -> Any:
        """For a tile, what `TileMapLayer.get_coords_for_body_rid` takes. For a body, the body."""
        return self._fw_ray_hit and self._fw_ray_hit.rid()

    def get_collider_shape(self) -> int:
        """The index of the shape that it hit."""
        return self._fw_ray_hit.index if self._fw_ray_hit else 0

    def get_collision_point(self) -> Vector2:
        """Where it last hit something, in global coordinates."""
        return self._fw_ray_point

    def get_collision_normal(self) -> Vector2:
        """The normal of the surface there."""
        return self._fw_ray_normal

    def get_world_2d(self) -> World2D:
        """Its tree's physics."""
        return self.get_tree().service(World2D)

    def _fw_enter_tree(self) -> None:
        super()._fw_enter_tree()
        self.get_tree().service(Rays).casting[self] = None
        self._fw_ray_space = self.get_tree().service(Space)

    def _fw_exit_tree(self) -> None:
        super()._fw_exit_tree()
        del self.get_tree().service(Rays).casting[self]
        self._fw_ray_hit = self._fw_ray_space = None

    def _fw_physics_process(self, delta: float) -> None:
        if self.enabled:
            self.force_raycast_update()
        else:
            self._fw_ray_hit = None
