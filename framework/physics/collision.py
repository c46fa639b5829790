"""`KinematicCollision2D`."""

from __future__ import annotations

from math import acos
from typing import Any

from framework.core import Vector2, clamp
from framework.core.vector2 import vector
from framework.physics.grid import Collider
from framework.physics.mover import Contact
from framework.physics.proxy import Proxy


def _shape_node(collider: Collider | None) -> Any:
    owners = getattr(collider and collider.proxy.node, "_fw_shape_owners", ())
    return owners[collider.index] if collider and collider.index < len(owners) else None


class KinematicCollision2D:
    """What a body ran into, from `move_and_collide`, `test_move` or `get_slide_collision`."""

    _collider: Any = None
    _normal = Vector2.ZERO

    def _describe(self, contact: Contact, mover: Proxy) -> KinematicCollision2D:
        self._obstacle, nx, ny, self._x, self._y, dx, dy, self._time, self._depth = contact
        self._normal, self._motion = vector(nx + 0.0, ny + 0.0), vector(dx, dy)
        self._collider = self._obstacle.collider.proxy.node
        self._collider_shape = _shape_node(self._obstacle.collider)
        self._local_shape = _shape_node(next((c for c in mover.colliders if c.hull is self._obstacle.moving), None))
        return self

    def __repr__(self) -> str:
        return f"<KinematicCollision2D with {self._collider!r}, normal {self._normal}>"

    def get_collider(self) -> Any:
        """The body or `TileMapLayer` that was hit, or None if it had left the tree by the time this was asked for."""
        return self._collider

    def get_collider_rid(self) -> Any:
        """For a tile, what `TileMapLayer.get_coords_for_body_rid` takes. For a body, the body."""
        return self._obstacle.collider.rid()

    def get_collider_shape(self) -> Any:
        """The shape node that was hit. None for a tile."""
        return self._collider_shape

    def get_collider_shape_index(self) -> int:
        """Which of the collider's shapes that is."""
        return self._obstacle.collider.index

    def get_local_shape(self) -> Any:
        """The moving body's own shape node that touched."""
        return self._local_shape

    def get_collider_velocity(self) -> Vector2:
        """How fast the collider is moving at the point of contact."""
        return Vector2.ZERO if self._collider is None else self._collider._fw_velocity_at(self.get_position())

    def get_normal(self) -> Vector2:
        """Points out of the collider."""
        return self._normal

    def get_angle(self, up_direction: Vector2 = Vector2.UP) -> float:
        """The angle between the normal and `up_direction`: 0 for a level floor."""
        return acos(clamp(self._normal.dot(up_direction), -1.0, 1.0))

    def get_position(self) -> Vector2:
        """The point of contact, in global coordinates."""
        return vector(*self._obstacle.contact(self._x, self._y, self._normal.x, self._normal.y))

    def get_travel(self) -> Vector2:
        """The part of the motion that was done."""
        return self._motion * self._time

    def get_remainder(self) -> Vector2:
        """The part of the motion that was not."""
        return self._motion - self.get_travel()

    def get_depth(self) -> float:
        """How far the body was inside something when the move began."""
        return self._depth
