"""`KinematicCollision2D`."""

from __future__ import annotations

from math import acos
from typing import Any

from framework.core import Vector2, clamp, is_instance_valid
from framework.core.vector2 import vector
from framework.physics.grid import Collider
from framework.physics.proxy import Proxy
from framework.physics.shape_queries import contact_point
from framework.physics.sweep import Hit


def _shape_node(collider: Collider) -> Any:
    states = getattr(collider.proxy.node, "_fw_shape_states", ())
    return states[collider.index].node if collider.index < len(states) else None


class KinematicCollision2D:
    """What a body ran into, from `move_and_collide`, `test_move` or `get_slide_collision`."""

    _collider: Any = None
    _normal = Vector2.ZERO

    def _describe(self, hit: Hit, mover: Proxy) -> KinematicCollision2D:
        collider, moving = hit.obstacle.collider, hit.obstacle.moving
        self._hit, self._normal, self._collider = hit, vector(hit.nx + 0.0, hit.ny + 0.0), collider.proxy.node
        self._collider_shape, self._local_shape = _shape_node(collider), None
        for own in reversed(mover.colliders):
            if own.hull is moving:
                self._local_shape = _shape_node(own)
        return self

    def __repr__(self) -> str:
        return f"<KinematicCollision2D with {self._collider!r}, normal {self._normal}>"

    def get_collider(self) -> Any:
        """The body or `TileMapLayer` that was hit, or None if it had left the tree by the time this was asked for."""
        return self._collider

    def get_collider_rid(self) -> Any:
        """For a tile, what `TileMapLayer.get_coords_for_body_rid` takes. For a body, the body."""
        return self._hit.obstacle.collider.rid()

    def get_collider_shape(self) -> Any:
        """The shape node that was hit. None for a tile."""
        return self._collider_shape

    def get_collider_shape_index(self) -> int:
        """Which of the collider's shapes that is."""
        return self._hit.obstacle.collider.index

    def get_local_shape(self) -> Any:
        """The moving body's own shape node that touched."""
        return self._local_shape

    def get_collider_velocity(self) -> Vector2:
        """How fast the collider is moving at the point of contact."""
        node, piece, point = self._collider, self._hit.obstacle.collider, self.get_position()
        return (
            node._fw_velocity_at(point) + piece.proxy.belt_of(piece, point) if is_instance_valid(node) else Vector2.ZERO
        )

    def get_normal(self) -> Vector2:
        """Points out of the collider."""
        return self._normal

    def get_angle(self, up_direction: Vector2 = Vector2.UP) -> float:
        """The angle between the normal and `up_direction`: 0 for a level floor."""
        return acos(clamp(self._normal.dot(up_direction), -1.0, 1.0))

    def get_position(self) -> Vector2:
        """The point of contact, in global coordinates."""
        return contact_point(self._hit)

    def get_travel(self) -> Vector2:
        """The part of the motion that was done."""
        return vector(self._hit.dx, self._hit.dy) * self._hit.time

    def get_remainder(self) -> Vector2:
        """The part of the motion that was not."""
        return vector(self._hit.dx, self._hit.dy) - self.get_travel()

    def get_depth(self) -> float:
        """How far the body was inside something when the move began."""
        return self._hit.depth
