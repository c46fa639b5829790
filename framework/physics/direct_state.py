"""`PhysicsDirectBodyState2D`."""

from __future__ import annotations

from functools import cached_property
from typing import TYPE_CHECKING, Any

from framework.core import Transform2D, Vector2
from framework.physics.fields import Ambient, ambient_at

if TYPE_CHECKING:
    from framework.physics.dynamics.contacts import Touch
    from framework.physics.rigid import RigidBody2D


def _forwarded(name: str) -> Any:
    return property(
        lambda state: getattr(state._body, name),
        lambda state, value: setattr(state._body, name, value),
        doc=f"The body's `{name}`.",
    )


class PhysicsDirectBodyState2D:
    """What `_integrate_forces` is given. The body's own properties and methods work there too."""

    linear_velocity: Vector2 = _forwarded("linear_velocity")
    angular_velocity: float = _forwarded("angular_velocity")
    transform: Transform2D = _forwarded("global_transform")
    sleeping: bool = _forwarded("sleeping")
    apply_central_force = _forwarded("apply_central_force")
    apply_central_impulse = _forwarded("apply_central_impulse")
    apply_force = _forwarded("apply_force")
    apply_impulse = _forwarded("apply_impulse")
    apply_torque = _forwarded("apply_torque")
    apply_torque_impulse = _forwarded("apply_torque_impulse")

    def __init__(self, body: RigidBody2D, step: float) -> None:
        self._body = body
        self.step = step
        """The length of the step, in seconds."""
        self.total_gravity = body.get_gravity()
        """The gravity that acts on the body."""

    @property
    def total_linear_damp(self) -> float:
        """The damping that acts on the body: its own, with that of the world and of areas."""
        return self._body.linear_damp + (0.0 if self._body.linear_damp_mode else self._ambient.linear_damp)

    @property
    def total_angular_damp(self) -> float:
        """The same for turning."""
        return self._body.angular_damp + (0.0 if self._body.angular_damp_mode else self._ambient.angular_damp)

    def integrate_forces(self) -> None:
        """Applies one step's gravity and damping, for a body with a `custom_integrator` that wants them."""
        velocity = self.linear_velocity + self.total_gravity * self.step
        self.linear_velocity = velocity * max(1.0 - self.total_linear_damp * self.step, 0.0)
        self.angular_velocity *= max(1.0 - self.total_angular_damp * self.step, 0.0)

    def get_contact_count(self) -> int:
        """At how many points the body touched something in the last step."""
        return len(self._touches)

    def get_contact_local_position(self, index: int) -> Vector2:
        """One of those points. As in Godot, it is in global coordinates."""
        return self._touches[index].point

    def get_contact_local_normal(self, index: int) -> Vector2:
        """The normal there, which points towards the body."""
        return self._touches[index].normal

    def get_contact_collider_object(self, index: int) -> Any:
        """The body or tile layer that it touched there."""
        return self._touches[index].node

    def get_contact_collider_velocity_at_position(self, index: int) -> Vector2:
        """How fast that is going there."""
        velocity: Vector2 = self._touches[index].node._fw_velocity_at(self._touches[index].point)
        return velocity

    @cached_property
    def _ambient(self) -> Ambient:
        return ambient_at(self._body._fw_located_proxy())

    @cached_property
    def _touches(self) -> list[Touch]:
        body = self._body
        return [] if body._fw_body is None else body._fw_simulation.contacts.touches_of(body._fw_body)
