"""`RayCast2D`."""

from __future__ import annotations

from functools import cached_property
from typing import Any

from framework.canvas.node2d import Node2D
from framework.core import Vector2
from framework.physics.queries import PhysicsRayQueryParameters2D
from framework.physics.setting import Masked, Setting, finite_vector
from framework.physics.world import InWorld
from framework.scene import SceneTree


class Rays:
    """A tree's rays, for drawing them."""

    def __init__(self, tree: SceneTree) -> None:
        self.casting: dict[RayCast2D, None] = {}


class RayCast2D(InWorld, Node2D, Masked):
    """Finds the first thing between itself and `target_position`, at the start of each tick."""

    target_position = Setting(Vector2(0, 50), finite_vector)
    """The end of the ray, in its own coordinates."""
    enabled = True
    """Whether it looks each tick."""
    exclude_parent = True
    """Whether it passes through its parent."""
    collide_with_bodies = True
    """Whether it finds bodies and tiles."""
    collide_with_areas = False
    """Whether it finds areas."""
    hit_from_inside = False
    """Whether it hits a shape that it starts in, with a normal of zero."""

    _ray_hit: dict[str, Any] | None = None
    _ray_point = _ray_normal = Vector2.ZERO

    def force_raycast_update(self) -> None:
        """Looks now, after moving it or changing its target. Works while it is not enabled, too."""
        transform = self.get_global_transform()
        exclude = {**self._ray_exceptions, self._parent: None} if self.exclude_parent else self._ray_exceptions
        ray = PhysicsRayQueryParameters2D.create(
            transform.origin, transform * self.target_position, self.collision_mask, exclude
        )
        ray.collide_with_bodies, ray.collide_with_areas = self.collide_with_bodies, self.collide_with_areas
        ray.hit_from_inside = self.hit_from_inside
        self._ray_hit = hit = self.get_world_2d().direct_space_state.intersect_ray(ray)
        if hit:
            self._ray_point, self._ray_normal = hit["position"], hit["normal"]

    def is_colliding(self) -> bool:
        """Whether it hit something."""
        return bool(self._ray_hit)

    def get_collider(self) -> Any:
        """What it hit. None if there was nothing, or if that has since been freed."""
        return self._ray_hit["collider"] if self._ray_hit and not self._ray_hit["collider"]._freed else None

    def get_collider_shape(self) -> int:
        """The index of the shape that it hit."""
        return self._ray_hit["shape"] if self._ray_hit else 0

    def get_collision_point(self) -> Vector2:
        """Where it last hit something, in global coordinates."""
        return self._ray_point

    def get_collision_normal(self) -> Vector2:
        """The normal of the surface there."""
        return self._ray_normal

    def add_exception(self, node: Node2D) -> None:
        """Passes through this body or area from now on."""
        self._ray_exceptions[node] = None
        node._on_free((self, "ray"), lambda: self.remove_exception(node))
        self._on_free((node, "ray"), lambda: self.remove_exception(node))

    def remove_exception(self, node: Node2D) -> None:
        """Undoes `add_exception`."""
        self._ray_exceptions.pop(node, None)
        node._cancel_on_free((self, "ray"))
        self._cancel_on_free((node, "ray"))

    def clear_exceptions(self) -> None:
        """Removes every exception."""
        for node in list(self._ray_exceptions):
            self.remove_exception(node)

    @cached_property
    def _ray_exceptions(self) -> dict[Any, None]:
        return {}

    def _internal_enter_tree(self) -> None:
        super()._internal_enter_tree()
        self.get_tree().service(Rays).casting[self] = None

    def _internal_exit_tree(self) -> None:
        super()._internal_exit_tree()
        del self.get_tree().service(Rays).casting[self]
        self._ray_hit = None

    def _internal_physics_process(self, delta: float) -> None:
        if self.enabled:
            self.force_raycast_update()
        else:
            self._ray_hit = None
