"""Joints, which tie two bodies together."""

from __future__ import annotations

from typing import TYPE_CHECKING

from framework.canvas.node2d import Node2D
from framework.collision.limits import bounded, bounded_size
from framework.core import NodePath, Property, Vector2
from framework.physics.bodies import PhysicsBody2D

if TYPE_CHECKING:
    from framework.physics.dynamics.links import Link, Links


def _share(value: float) -> float:
    if not 0 <= value <= 1:
        raise ValueError("it is from 0 to 1")
    return float(value)


class Joint2D(Node2D):
    """The base of joints. One takes hold of its bodies where they and it are when it is ready, or is given a path.

    Moving it after that changes nothing. It lets go for good when either body leaves the tree.
    """

    node_a = Property[str](NodePath(), NodePath, "_fw_reconnect")
    """The path of one body. While either path leads to no body, it does nothing."""
    node_b = Property[str](NodePath(), NodePath, "_fw_reconnect")
    """The path of the other."""
    bias = Property(0.0, _share)
    """The share of any gap that it closes in a tick. 0 stands for 0.2."""
    disable_collision = Property(True, bool)
    """Whether the two bodies pass through each other."""

    _fw_links: Links | None = None
    _fw_link: Link | None = None

    def _fw_anchors(self) -> list[Vector2]:
        """In its own coordinates: the points that are fixed to A, and last the one that is fixed to B."""
        return [Vector2.ZERO, Vector2.ZERO]

    def _fw_bodies(self) -> tuple[PhysicsBody2D, PhysicsBody2D] | None:
        a, b = (self.get_node_or_null(path) if path else None for path in (self.node_a, self.node_b))
        if isinstance(a, PhysicsBody2D) and isinstance(b, PhysicsBody2D) and a is not b:
            return None if a._fw_physics_proxy is None or b._fw_physics_proxy is None else (a, b)
        return None

    def _fw_reconnect(self) -> None:
        if self._fw_links is not None:
            self._fw_links.connect(self)

    def _fw_changed(self) -> None:
        super()._fw_changed()
        if self._fw_link is not None:
            self._fw_link.refresh()

    def _fw_enter_tree(self) -> None:
        from framework.physics.dynamics.links import Links  # loads pymunk

        super()._fw_enter_tree()
        self._fw_links = self.get_tree().service(Links)
        self._fw_links.waiting[self] = None

    def _fw_ready(self) -> None:
        super()._fw_ready()
        self._fw_reconnect()

    def _fw_exit_tree(self) -> None:
        super()._fw_exit_tree()
        if (links := self._fw_links) is not None:
            self._fw_links = None
            links.disconnect(self)


class PinJoint2D(Joint2D):
    """A hinge at its own position."""

    softness = Property(0.0, bounded_size)
    """How far it gives under a load. 0 is rigid."""
    angular_limit_enabled = Property(False, bool)
    """Whether B can turn only so far from where it started, as seen from A."""
    angular_limit_lower = Property(0.0, bounded)
    """In radians, clockwise."""
    angular_limit_upper = Property(0.0, bounded)
    """In radians, clockwise."""
    motor_enabled = Property(False, bool)
    """Whether it turns B against A, towards a speed."""
    motor_target_velocity = Property(0.0, bounded)
    """In radians a second, clockwise."""
    motor_strength = Property(0.0, bounded_size)
    """Its torque for each radian a second that it falls short. 0 stands for whatever torque it takes."""


class GrooveJoint2D(Joint2D):
    """Lets a point of B slide along a groove in A, which runs down its own y axis."""

    length = Property(50.0, bounded, "_fw_reconnect")
    """Of the groove."""
    initial_offset = Property(25.0, bounded, "_fw_reconnect")
    """How far along the groove that point starts."""

    def _fw_anchors(self) -> list[Vector2]:
        return [Vector2.ZERO, Vector2(0, self.length), Vector2(0, self.initial_offset)]


class DampedSpringJoint2D(Joint2D):
    """A spring from its own position on A, down its y axis to a point on B."""

    length = Property(50.0, bounded, "_fw_reconnect")
    """How far away that point starts."""
    rest_length = Property(0.0, bounded_size)
    """The length that it pulls or pushes towards. 0 stands for the one that it starts with."""
    stiffness = Property(20.0, bounded_size)
    """Its force for each pixel that it is stretched. One that is too stiff for its bodies to follow is eased."""
    damping = Property(1.0, bounded_size)
    """How soon it stops bouncing."""

    def _fw_anchors(self) -> list[Vector2]:
        return [Vector2.ZERO, Vector2(0, self.length)]
