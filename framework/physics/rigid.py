"""`RigidBody2D`."""

from __future__ import annotations

from enum import IntEnum
from typing import TYPE_CHECKING, Any

from framework.collision.limits import bounded, bounded_mass, bounded_size, bounded_vector
from framework.core import Property, Signal, Vector2
from framework.core.vector2 import Vector2Like, as_vector
from framework.physics.bodies import PhysicsBody2D, velocity_at
from framework.physics.collision_object import DisableMode
from framework.physics.direct_state import PhysicsDirectBodyState2D
from framework.physics.material import MaterialHolder
from framework.physics.proxy import Proxy

if TYPE_CHECKING:
    from framework.physics.dynamics.dynamic_body import DynamicBody
    from framework.physics.dynamics.simulation import Simulation


class DampMode(IntEnum):
    """Whether a body's damping is added to the world's, or takes its place."""

    COMBINE = 0
    REPLACE = 1


class CenterOfMassMode(IntEnum):
    """Whether a body's centre of mass follows from its shapes, or is its `center_of_mass`."""

    AUTO = 0
    CUSTOM = 1


class FreezeMode(IntEnum):
    """Whether a frozen body that a script moves jumps there, or carries and flings what it touches."""

    STATIC = 0
    KINEMATIC = 1


class RigidBody2D(PhysicsBody2D, MaterialHolder):
    """A body that gravity, forces and collisions move, after each tick. Setting its position teleports it."""

    body_entered = Signal[Any]()
    """It has touched a body or a tile layer. Needs `contact_monitor`."""
    body_exited = Signal[Any]()
    sleeping_state_changed = Signal[()]()

    mass = Property(1.0, bounded_mass)
    """In kilograms."""
    inertia = Property(0.0, lambda inertia: bounded_mass(inertia) if inertia else 0.0)
    """How hard it is to turn. 0 works it out from its mass and shapes."""
    center_of_mass_mode = Property(CenterOfMassMode.AUTO, CenterOfMassMode)
    """Where it balances."""
    center_of_mass = Property(Vector2.ZERO, bounded_vector)
    """For CUSTOM: from its origin, along its own axes. A low one keeps a car upright."""
    gravity_scale = Property(1.0, bounded)
    """Multiplies the world's gravity."""
    linear_damp = Property(0.0, bounded_size)
    """The share of its speed that it loses each second, on top of the world's `linear_damp`."""
    angular_damp = Property(0.0, bounded_size)
    """The same for turning."""
    linear_damp_mode = Property(DampMode.COMBINE, DampMode)
    """REPLACE leaves out the world's `linear_damp`, as for something that must keep its speed."""
    angular_damp_mode = Property(DampMode.COMBINE, DampMode)
    """The same for turning."""
    lock_rotation = Property(False, bool)
    """Whether nothing can make it turn."""
    freeze = Property(False, bool)
    """Whether it stands still, as solid as a wall, unless a script moves it."""
    freeze_mode = Property(FreezeMode.KINEMATIC, FreezeMode)
    """How it moves while it is frozen."""
    custom_integrator = Property(False, bool)
    """Whether gravity, damping and forces leave it alone, for `_integrate_forces` to set its velocity."""
    constant_force = Property(Vector2.ZERO, bounded_vector)
    """Acts on its centre every tick."""
    constant_torque = Property(0.0, bounded)
    """Turns it every tick."""
    can_sleep = Property(True, bool, "_fw_sleep_rule_changed")
    """Whether it stops being simulated after half a second at rest."""
    continuous_cd = False
    """Has no effect: it never tunnels."""
    contact_monitor = False
    """Whether it reports what it touches."""
    max_contacts_reported = 0
    """Has no effect: with `contact_monitor`, every contact is reported."""

    _fw_simulation: Simulation
    _fw_body: DynamicBody | None = None
    _fw_idle_velocity = Vector2.ZERO  # these two count while it is not simulated
    _fw_idle_spin = 0.0
    _fw_touched_bodies: dict[Any, None] | None = None

    @property
    def linear_velocity(self) -> Vector2:
        """In pixels a second."""
        return self._fw_idle_velocity if self._fw_body is None else self._fw_body.velocity()

    @linear_velocity.setter
    def linear_velocity(self, velocity: Vector2Like) -> None:
        self._fw_idle_velocity = bounded_vector(velocity)
        if body := self._fw_roused_body():
            body.set_velocity(self._fw_idle_velocity)

    @property
    def angular_velocity(self) -> float:
        """In radians a second, clockwise."""
        return self._fw_idle_spin if self._fw_body is None else self._fw_body.body.angular_velocity

    @angular_velocity.setter
    def angular_velocity(self, velocity: float) -> None:
        self._fw_idle_spin = bounded(velocity)
        if body := self._fw_roused_body():
            body.set_spin(self._fw_idle_spin)

    @property
    def sleeping(self) -> bool:
        """Whether it is at rest and not simulated. A touch, a force or a new velocity wakes it."""
        return self._fw_body is not None and self._fw_body.body.is_sleeping

    @sleeping.setter
    def sleeping(self, sleeping: bool) -> None:
        if body := self._fw_roused_body():
            body.trail_node(0.0)
            if sleeping:
                self._fw_simulation.lull(body)
            else:
                body.body.activate()

    def set_axis_velocity(self, axis_velocity: Vector2Like) -> None:
        """Sets its velocity along one direction and keeps the rest, as for a jump."""
        axis = as_vector(axis_velocity)
        self.linear_velocity = self.linear_velocity.slide(axis.normalized()) + axis

    def apply_central_impulse(self, impulse: Vector2Like) -> None:
        """Gives it a kick that does not turn it."""
        self.linear_velocity += as_vector(impulse) / self.mass

    def apply_impulse(self, impulse: Vector2Like, position: Vector2Like = Vector2.ZERO) -> None:
        """Gives it a kick at an offset from its origin, along the global axes."""
        self.apply_central_impulse(impulse)
        self.apply_torque_impulse(self._fw_torque_of(impulse, position))

    def apply_torque_impulse(self, torque: float) -> None:
        """Gives it a spin. Its inertia comes from its shapes, so it must be in a tree."""
        if body := self._fw_roused_body():
            body.follow_node()
            self.angular_velocity += torque / body.body.moment

    def apply_central_force(self, force: Vector2Like) -> None:
        """Pushes it for the next tick."""
        if not self.custom_integrator and (body := self._fw_roused_body()):
            body.add_force(*bounded_vector(force))

    def apply_force(self, force: Vector2Like, position: Vector2Like = Vector2.ZERO) -> None:
        """Pushes it for the next tick at an offset from its origin, along the global axes."""
        self.apply_central_force(force)
        self.apply_torque(self._fw_torque_of(force, position))

    def apply_torque(self, torque: float) -> None:
        """Turns it for the next tick."""
        if not self.custom_integrator and (body := self._fw_roused_body()):
            body.body.torque += bounded(torque)

    def add_constant_central_force(self, force: Vector2Like) -> None:
        """Adds to `constant_force`."""
        self.constant_force += as_vector(force)

    def add_constant_force(self, force: Vector2Like, position: Vector2Like = Vector2.ZERO) -> None:
        """Adds to `constant_force`, and to `constant_torque` what that force gives at an offset."""
        self.add_constant_central_force(force)
        self.add_constant_torque(self._fw_torque_of(force, position))

    def add_constant_torque(self, torque: float) -> None:
        """Adds to `constant_torque`."""
        self.constant_torque += torque

    def get_colliding_bodies(self) -> list[Any]:
        """The bodies and tile layers that it touches. Needs `contact_monitor`."""
        return list(self._fw_touched_bodies or ())

    def get_contact_count(self) -> int:
        """How many of those there are."""
        return len(self._fw_touched_bodies or ())

    def get_gravity(self) -> Vector2:
        """The gravity where it is, times `gravity_scale`."""
        return super().get_gravity() * self.gravity_scale

    def _integrate_forces(self, state: PhysicsDirectBodyState2D) -> Any:
        """Override this to steer it just before each step."""

    def _fw_integrate(self, delta: float) -> None:
        self._integrate_forces(PhysicsDirectBodyState2D(self, delta))

    def _fw_roused_body(self) -> DynamicBody | None:
        """For whatever is about to change it."""
        if self._fw_body is not None:
            self._fw_simulation.rouse(self._fw_body)
        return self._fw_body

    def _fw_sleep_rule_changed(self) -> None:
        if body := self._fw_roused_body():
            body.can_sleep = self.can_sleep

    def _fw_report_contact(self, node: Any, is_touching: bool) -> None:
        touched = self._fw_touched_bodies = self._fw_touched_bodies or {}
        if is_touching and self.contact_monitor and node not in touched:
            touched[node] = None
            self._fw.emit("body_entered", (node,))
        elif not is_touching and node in touched:
            del touched[node]
            self._fw.emit("body_exited", (node,))

    def _fw_torque_of(self, push: Vector2Like, offset: Vector2Like) -> float:
        centre = Vector2.ZERO if self._fw_body is None else self._fw_body.centre_offset()
        return (as_vector(offset) - centre).cross(as_vector(push))

    def _fw_make_proxy(self) -> Proxy:
        return Proxy(self, is_mobile=True)

    def _fw_changed(self) -> None:
        if (proxy := self._fw_physics_proxy) is None:
            return
        is_held = self._fw.is_disabled() and self.disable_mode is not DisableMode.KEEP_ACTIVE
        proxy.is_simulated = not (self.freeze or is_held)
        proxy.carries = not self.freeze or self.freeze_mode is FreezeMode.KINEMATIC
        super()._fw_changed()
        if not proxy.is_simulated:
            self._fw_drop_body()
        elif body := self._fw_roused_body():
            body.reconfigure()
        else:
            from framework.physics.dynamics.simulation import Simulation  # loads pymunk

            is_scripted = type(self)._integrate_forces is not RigidBody2D._integrate_forces
            self._fw_simulation = self.get_tree().service(Simulation)
            body = self._fw_body = self._fw_simulation.add(proxy, is_scripted)
            body.set_velocity(self._fw_idle_velocity)
            body.set_spin(self._fw_idle_spin)

    def _fw_drop_body(self) -> None:
        if (body := self._fw_body) is not None:
            self._fw_idle_velocity, self._fw_idle_spin = self.linear_velocity, self.angular_velocity
            self._fw_simulation.remove(body)
            del self._fw_body, self._fw_simulation

    def _fw_exit_tree(self) -> None:
        self._fw_drop_body()
        self._fw_touched_bodies = None
        super()._fw_exit_tree()

    def _fw_velocity_at(self, point: Vector2) -> Vector2:
        if self._fw_body is None:
            return Vector2.ZERO
        return velocity_at(self, point, self.linear_velocity, self.angular_velocity)
