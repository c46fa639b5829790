"""`RayCast2D`."""

from __future__ import annotations

from functools import cached_property
from typing import Any

from framework.canvas.node2d import Node2D
from framework.collision.masked import Masked
from framework.core import Property, Vector2
from framework.core.conversions import finite_vector
from framework.physics.grid import Collider
from framework.physics.queries import cast_ray
from framework.physics.space import Space
from framework.physics.world import InWorld
from framework.scene import SceneTree


class Rays:
    """A tree's rays, for drawing them."""

    def __init__(self, tree: SceneTree) -> None:
        self.casting: dict[RayCast2D, None] = {}


class RayCast2D(InWorld, Node2D, Masked):
    """Finds the first thing between itself and `target_position`, at the start of each tick."""

    target_position = Property(Vector2(0, 50), finite_vector)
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

    _fw_ray_space: Space | None = None
    _fw_ray_hit: Collider | None = None
    _fw_ray_point = _fw_ray_normal = Vector2.ZERO

    def force_raycast_update(self) -> None:
        """Looks now, after moving it or changing its target. Works while it is not enabled, too."""
        space = self._fw_ray_space or self.get_tree().service(Space)
        (across, down, origin), target = self.get_global_transform(), self.target_position
        dx, dy = across.x * target.x + down.x * target.y, across.y * target.x + down.y * target.y
        exclude = (*self._fw_ray_exceptions, self.get_parent()) if self.exclude_parent else self._fw_ray_exceptions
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

    def add_exception(self, node: Node2D) -> None:
        """Passes through this body or area from now on."""
        self._fw_ray_exceptions[node] = None
        node._fw.on_free((self, "ray"), lambda: self.remove_exception(node))
        self._fw.on_free((node, "ray"), lambda: self.remove_exception(node))

    def remove_exception(self, node: Node2D) -> None:
        """Undoes `add_exception`."""
        self._fw_ray_exceptions.pop(node, None)
        node._fw.cancel_on_free((self, "ray"))
        self._fw.cancel_on_free((node, "ray"))

    def clear_exceptions(self) -> None:
        """Removes every exception."""
        for node in list(self._fw_ray_exceptions):
            self.remove_exception(node)

    @cached_property
    def _fw_ray_exceptions(self) -> dict[Any, None]:
        return {}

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
