"""`PhysicsBody2D`, and the bodies that nothing pushes."""

from __future__ import annotations

from framework.canvas.node2d import Node2D
from framework.collision.limits import bounded, bounded_vector
from framework.collision.nodes import PhysicsBody
from framework.core import Property, Transform2D, Vector2
from framework.core.vector2 import Vector2Like, as_vector
from framework.physics.collision import KinematicCollision2D
from framework.physics.collision_object import CollisionObject2D
from framework.physics.fields import ambient_at
from framework.physics.material import MaterialHolder
from framework.physics.mover import DEFAULT_MARGIN, mover_of, probe_of
from framework.physics.parts import basis_of
from framework.physics.platform import PlatformProxy
from framework.physics.proxy import Proxy


class PhysicsBody2D(PhysicsBody, CollisionObject2D):
    """Something solid. It is stopped by the bodies whose layers are in its `collision_mask`."""

    def move_and_collide(
        self,
        motion: Vector2Like,
        test_only: bool = False,
        safe_margin: float = DEFAULT_MARGIN,
        recovery_as_collision: bool = False,
    ) -> KinematicCollision2D | None:
        """Moves by a global `motion`, in pixels, until something is in the way, and returns that collision.

        A body that starts inside something is pushed out first, which counts if `recovery_as_collision` is true.
        """
        proxy, step = self._fw_located_proxy(), as_vector(motion)
        mover = probe_of(proxy, safe_margin) if test_only else mover_of(proxy, safe_margin)
        hit = mover.collide(proxy.x, proxy.y, step.x, step.y, recovery_as_collision, test_only)
        return None if hit is None else KinematicCollision2D()._describe(hit, proxy)

    def test_move(
        self,
        from_: Transform2D,
        motion: Vector2Like,
        collision: KinematicCollision2D | None = None,
        safe_margin: float = DEFAULT_MARGIN,
        recovery_as_collision: bool = False,
    ) -> bool:
        """Whether it would hit something if it started at a global transform and moved by `motion`.

        If so, it fills in `collision`, an empty `KinematicCollision2D()`.
        """
        proxy = self._fw_located_proxy()
        own, basis = proxy.colliders, basis_of(from_)
        if basis != proxy.basis:
            proxy.settle()
            proxy.colliders = proxy.colliders_for(basis)
        try:
            probe, (x, y), (dx, dy) = probe_of(proxy, safe_margin), from_.origin, as_vector(motion)
            hit = probe.collide(x, y, dx, dy, recovery_as_collision, True)
            if hit is not None and collision is not None:
                collision._describe(hit, proxy)
            return hit is not None
        finally:
            proxy.colliders = own

    def get_gravity(self) -> Vector2:
        """The gravity where it is now, from the world and from areas, in pixels a second squared."""
        proxy = self._fw_physics_proxy
        if proxy is None:
            return self.get_world_2d().gravity
        return ambient_at(proxy).gravity if proxy.space.fields else proxy.space.gravity

    def _fw_exceptions_changed(self, other: PhysicsBody2D) -> None:
        for body in (self, other):
            if body._fw_physics_proxy is not None:
                body._fw_physics_proxy.exception_changes += 1
                body._fw_changed()

    def _fw_located_proxy(self) -> Proxy:
        if self._fw_physics_proxy is None:
            raise RuntimeError(
                f"{self!r} is not in a tree, so it has nothing to move among: do this in _ready or later"
            )
        self._fw_physics_proxy.locate()
        return self._fw_physics_proxy


def is_blocked(body: PhysicsBody2D, offset_x: float, dx: float, dy: float) -> bool:
    """`test_move` from a little to one side of where it is, for an AI to feel its way at every tick."""
    proxy = body._fw_located_proxy()
    return probe_of(proxy, DEFAULT_MARGIN).is_blocked(proxy.x + offset_x, proxy.y, dx, dy)


class StaticBody2D(PhysicsBody2D, MaterialHolder):
    """A floor or a wall. Moving it carries nothing along: for that use `AnimatableBody2D`."""

    constant_linear_velocity = Property(Vector2.ZERO, bounded_vector)
    """Moves what stands on it, like a conveyor belt, while it stays where it is."""
    constant_angular_velocity = Property(0.0, bounded)
    """The same for turning, in radians a second."""

    def _fw_changed(self) -> None:
        super()._fw_changed()
        if (proxy := self._fw_physics_proxy) is not None:
            proxy.carries = self._fw_carries()

    def _fw_carries(self) -> bool:
        return bool(self.constant_linear_velocity or self.constant_angular_velocity)

    def _fw_belt_velocity_at(self, point: Vector2) -> Vector2:
        return velocity_at(self, point, self.constant_linear_velocity, self.constant_angular_velocity)


class AnimatableBody2D(StaticBody2D):
    """A moving platform or door. Move it by script, tween or parent, and it carries and pushes other bodies."""

    sync_to_physics = True
    """Has no effect: riders always keep up, whenever the platform is moved."""

    _fw_physics_proxy: PlatformProxy | None

    def _fw_make_proxy(self) -> Proxy:
        return PlatformProxy(self)

    def _fw_carries(self) -> bool:
        return True

    def _fw_physics_process(self, delta: float) -> None:
        self._fw_located_proxy().settle()
        if (proxy := self._fw_physics_proxy) is not None:
            proxy.platform.measure(proxy, delta)

    def _fw_velocity_at(self, point: Vector2) -> Vector2:
        belt, proxy = self._fw_belt_velocity_at(point), self._fw_physics_proxy
        return belt if proxy is None else belt + velocity_at(self, point, proxy.platform.velocity, proxy.platform.spin)


def velocity_at(body: Node2D, point: Vector2, linear: Vector2, angular: float) -> Vector2:
    return linear - (point - body.global_position).orthogonal() * angular if angular else linear
