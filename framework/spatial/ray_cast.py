"""`RayCast3D`."""

from __future__ import annotations

from typing import Any

from framework.core import Vector3, is_instance_valid
from framework.scene import Node
from framework.spatial.node3d import Node3D
from framework.spatial.resource import Watched
from framework.spatial.space import RayHit3D


class RayCast3D(Node3D):
    """Casts a ray from its origin at the start of each tick."""

    target_position = Watched(Vector3.DOWN)
    """Where the ray ends, in its own coordinates."""
    enabled = True
    collision_mask = 1
    collide_with_bodies = True
    collide_with_areas = False
    exclude_parent = True

    _ray_hit: RayHit3D | None = None
    _ray_exceptions: tuple[Node, ...] = ()

    def is_colliding(self) -> bool:
        """Whether the ray met anything."""
        return self._ray_hit is not None

    def get_collider(self) -> Any:
        """What it met, or None."""
        collider = self._ray_hit and self._ray_hit.collider
        return collider if is_instance_valid(collider) else None

    def get_collision_point(self) -> Vector3:
        """Where, in the world."""
        return self._ray_hit.position if self._ray_hit else Vector3.ZERO

    def get_collision_normal(self) -> Vector3:
        """The way that the surface faces there."""
        return self._ray_hit.normal if self._ray_hit else Vector3.ZERO

    def add_exception(self, node: Node) -> None:
        """Lets the ray pass through a body or an area."""
        self._ray_exceptions = (*filter(is_instance_valid, self._ray_exceptions), node)

    def remove_exception(self, node: Node) -> None:
        """Undoes `add_exception`."""
        self._ray_exceptions = tuple(each for each in self._ray_exceptions if each is not node)

    def force_raycast_update(self) -> None:
        """Casts the ray now, even if it is not enabled."""
        parent = (self._require_parent(),) if self.exclude_parent else ()
        self._ray_hit = self.get_world_3d().direct_space_state.intersect_ray(
            self.global_position,
            self.to_global(self.target_position),
            self.collision_mask,
            self._ray_exceptions + parent,
            self.collide_with_bodies,
            self.collide_with_areas,
        )

    def _internal_physics_process(self, delta: float) -> None:
        self._ray_hit = None
        if self.enabled:
            self.force_raycast_update()
