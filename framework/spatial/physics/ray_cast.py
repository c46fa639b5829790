"""`RayCast3D`."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

from framework.core import Property, Vector3, is_instance_valid
from framework.core.vector3 import as_vector3
from framework.scene import Node
from framework.spatial.node3d import Node3D
from framework.spatial.physics.queries import PhysicsRayQueryParameters3D


class RayCast3D(Node3D):
    """Casts a ray from its origin at the start of each tick."""

    target_position = Property(Vector3.DOWN)
    """Where the ray ends, in its own coordinates."""
    enabled = True
    """Whether it casts in each tick."""
    collision_mask = 1
    """The layers that it finds."""
    collide_with_bodies = True
    """Whether bodies stop it."""
    collide_with_areas = False
    """Whether areas do."""
    exclude_parent = True
    """Whether it passes through its parent."""
    hit_from_inside = False
    """Whether a shape that holds its origin stops it there."""

    _fw_ray_hit: Mapping[str, Any] = {}
    _fw_ray_exceptions: tuple[Node, ...] = ()

    def is_colliding(self) -> bool:
        """Whether the ray met anything."""
        return bool(self._fw_ray_hit)

    def get_collider(self) -> Any:
        """What it met, or None."""
        collider = self._fw_ray_hit.get("collider")
        return collider if is_instance_valid(collider) else None

    def get_collider_shape(self) -> int:
        """The index of the shape that it met."""
        return int(self._fw_ray_hit.get("shape", 0))

    def get_collision_point(self) -> Vector3:
        """Where, in the world."""
        return as_vector3(self._fw_ray_hit.get("position", Vector3.ZERO))

    def get_collision_normal(self) -> Vector3:
        """The way that the surface faces there."""
        return as_vector3(self._fw_ray_hit.get("normal", Vector3.ZERO))

    def add_exception(self, node: Node) -> None:
        """Lets the ray pass through a body or an area."""
        self._fw_ray_exceptions = (*filter(is_instance_valid, self._fw_ray_exceptions), node)

    def remove_exception(self, node: Node) -> None:
        """Undoes `add_exception`."""
        self._fw_ray_exceptions = tuple(each for each in self._fw_ray_exceptions if each is not node)

    def clear_exceptions(self) -> None:
        """Undoes every `add_exception`."""
        self._fw_ray_exceptions = ()

    def force_raycast_update(self) -> None:
        """Casts the ray now, even if it is not enabled."""
        parent = (self._fw_require_parent(),) if self.exclude_parent else ()
        start, end = self.global_position, self.to_global(self.target_position)
        ray = PhysicsRayQueryParameters3D.create(start, end, self.collision_mask, self._fw_ray_exceptions + parent)
        ray.collide_with_bodies, ray.collide_with_areas = self.collide_with_bodies, self.collide_with_areas
        ray.hit_from_inside = self.hit_from_inside
        self._fw_ray_hit = self.get_world_3d().direct_space_state.intersect_ray(ray)

    def _fw_physics_process(self, delta: float) -> None:
        self._fw_ray_hit = {}
        if self.enabled:
            self.force_raycast_update()
