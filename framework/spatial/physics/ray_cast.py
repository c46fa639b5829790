"""`RayCast3D`."""

from __future__ import annotations

from typing import Any

from framework.collision.nodes import RayCast
from framework.core import Property, Vector3
from framework.scene.state import NodeState
from framework.spatial.node3d import Node3D
from framework.spatial.physics.queries import PhysicsRayQueryParameters3D

_MISS = None, 0, Vector3.ZERO, Vector3.ZERO


class RayCast3D(RayCast, Node3D):
    """Casts a ray from its origin at the start of each tick."""

    target_position = Property(Vector3.DOWN)
    """Where the ray ends, in its own coordinates."""

    # The collider, by its state, which does not keep a freed one alive; the shape; the point; and the normal.
    _fw_ray_hit: tuple[NodeState | None, int, Vector3, Vector3] = _MISS

    def is_colliding(self) -> bool:
        """Whether the ray met anything."""
        return self._fw_ray_hit is not _MISS

    def get_collider(self) -> Any:
        """What it met, or None."""
        collider = self._fw_ray_hit[0]
        return None if collider is None or collider.is_freed else collider.node

    def get_collider_shape(self) -> int:
        """The index of the shape that it met."""
        return self._fw_ray_hit[1]

    def get_collision_point(self) -> Vector3:
        """Where, in the world."""
        return self._fw_ray_hit[2]

    def get_collision_normal(self) -> Vector3:
        """The way that the surface faces there."""
        return self._fw_ray_hit[3]

    def force_raycast_update(self) -> None:
        """Casts the ray now, even if it is not enabled."""
        passed = {*(self._fw_exceptions or ()), self.get_parent() if self.exclude_parent else None}
        start, end = self.global_position, self.to_global(self.target_position)
        ray = PhysicsRayQueryParameters3D.create(start, end, self.collision_mask, passed)
        ray.collide_with_bodies, ray.collide_with_areas = self.collide_with_bodies, self.collide_with_areas
        ray.hit_from_inside = self.hit_from_inside
        hit = self.get_world_3d().direct_space_state.intersect_ray(ray)
        self._fw_ray_hit = (hit["collider"]._fw, hit["shape"], hit["position"], hit["normal"]) if hit else _MISS

    def _fw_physics_process(self, delta: float) -> None:
        self._fw_ray_hit = _MISS
        if self.enabled:
            self.force_raycast_update()
