"""The pymunk bodies that stand for nodes."""

from __future__ import annotations

from math import atan2, copysign, cos, hypot, inf, isfinite, remainder, sin, tau
from typing import TYPE_CHECKING

import pymunk

from framework.core import Vector2
from framework.physics.dynamics.contacts import Surface, discard, make_shape
from framework.physics.hull import Basis
from framework.physics.mover import Mover
from framework.physics.parts import Part
from framework.physics.proxy import Proxy
from framework.physics.sweep import Obstacle, distant_hit

if TYPE_CHECKING:
    from framework.physics.dynamics.simulation import Simulation

_RESTING_SPIN = 0.02
_SINK = 0.5  # how far a fast body is let into what stops it, so that pymunk finds the contact


class Twin:
    """A pymunk body with a node's shapes. The body takes the node's rotation, and the shapes its scale."""

    def __init__(self, simulation: Simulation, proxy: Proxy, body: pymunk.Body) -> None:
        self.simulation, self.proxy, self.body = simulation, proxy, body
        self.shapes: list[pymunk.Shape] = []
        self._built_for: tuple[list[Part] | None, Basis] | None = None
        simulation.engine.add(body)

    def remove(self) -> None:
        self.simulation.engine.remove(*self.shapes, self.body)

    def _fit(self) -> float:
        """Builds its shapes again if they have changed, and returns the node's global rotation."""
        proxy = self.proxy
        proxy.locate()
        a, b, c, d = proxy.basis
        angle = atan2(b, a)
        run, rise = cos(angle), sin(angle)
        stretch = round(hypot(a, b), 9), 0.0, round(c * run + d * rise, 9), round(d * run - c * rise, 9)
        if self._built_for != (proxy.parts, stretch):
            self._built_for = proxy.parts, stretch
            self._build([part.turned(stretch) for part in proxy.parts or ()])
        return angle

    def _build(self, parts: list[Part]) -> None:
        discard(self.simulation.engine, *self.shapes)
        self.shapes = [make_shape(self.body, part.hull, Surface(self.proxy, part.one_way)) for part in parts]
        self.simulation.engine.add(*self.shapes)


class KinematicTwin(Twin):
    """Follows a body that a script moves, for as long as a rigid body is near it."""

    def __init__(self, simulation: Simulation, proxy: Proxy) -> None:
        super().__init__(simulation, proxy, pymunk.Body(body_type=pymunk.Body.KINEMATIC))
        self._pose: tuple[float, float, float] | None = None

    def lead(self, delta: float) -> None:
        """Sets it up so that the step takes it to where its node is."""
        angle, proxy, body = self._fit(), self.proxy, self.body
        from_x, from_y, from_angle = self._pose if self._pose and proxy.carries else (proxy.x, proxy.y, angle)
        turned = remainder(angle - from_angle, tau)
        body.angle, body.position = angle - turned, (from_x, from_y)
        body.velocity, body.angular_velocity = ((proxy.x - from_x) / delta, (proxy.y - from_y) / delta), turned / delta
        self._pose = proxy.x, proxy.y, angle


class DynamicTwin(Twin):
    """Leads a `RigidBody2D`.

    A pymunk step moves bodies and then finds their new velocities, where Godot does the reverse. So the body is kept
    one step behind its node, and a velocity that a script sets meets the walls before it moves anything.
    """

    def __init__(self, simulation: Simulation, proxy: Proxy) -> None:
        super().__init__(simulation, proxy, pymunk.Body(1.0, 1.0))
        self.radius = self._safe_stride = 0.0
        self.lag: float | None = None
        """How far its body is behind its node in seconds, or None if that has to be put right."""
        self._centre = Vector2.ZERO
        self.is_asleep = False
        self.surveyed = (inf, inf, -inf, -inf)
        """The rectangle within which pymunk knows of everything fixed that it could hit."""
        self._make: object = None
        self._angle = 0.0
        self._left_at: object = None
        self._has_own_fall = False
        self.reconfigure()

    def reconfigure(self) -> None:
        """Call when its node's settings have changed."""
        node, proxy = self.proxy.node, self.proxy
        self._push = (*node.constant_force, node.constant_torque) if node.constant_force or node.constant_torque else ()
        if (node.gravity_scale != 1 or node.linear_damp or node.linear_damp_mode) and not self._has_own_fall:
            self.body.velocity_func, self._has_own_fall = self._fall, True
        filters = proxy.layer, proxy.mask, proxy.exception_changes
        make = node.mass, node.inertia, node.lock_rotation, node.physics_material_override, filters
        if self._make != make:
            self._make, self._built_for, self._left_at = make, None, None
            self.surveyed = (inf, inf, -inf, -inf)
        self.body.activate()

    def follow_node(self) -> None:
        """Takes on whatever a script has done to its node's place or shapes."""
        proxy = self.proxy
        if proxy.scale is None or self._left_at != self._place():
            self._angle = self._fit()
            if not isfinite(proxy.x + proxy.y + self._angle):
                raise ValueError(f"{proxy.node!r} is at ({proxy.x}, {proxy.y}), which is no place in the world")
            self._left_at, self.lag = self._place(), None

    def centre_offset(self) -> Vector2:
        """From its origin to its centre of mass, along the global axes."""
        self.follow_node()
        return self._centre.rotated(self._angle)

    def trail_node(self, delta: float) -> None:
        """Puts its body where a step of `delta` will bring it to its node."""
        self.follow_node()
        if self.lag is None or (self.lag != delta and not self.body.is_sleeping):
            x, y, self.body.angle = self._coast(self.proxy.x, self.proxy.y, self._angle, -delta)
            self.body.position, self.lag = (x, y), delta
        if self._push and delta:
            self.body.force += self._push[:2]
            self.body.torque += self._push[2]

    def lead_node(self, delta: float) -> None:
        """Puts its node where the velocity that the step has found will take it."""
        body, proxy, node = self.body, self.proxy, self.proxy.node
        if delta and abs(spin := body.angular_velocity) > _RESTING_SPIN:  # any write would keep a resting body awake
            turning = node.angular_damp + (0.0 if node.angular_damp_mode else proxy.space.angular_damp)
            extra = turning - node.linear_damp - (0.0 if node.linear_damp_mode else proxy.space.linear_damp)
            body.angular_velocity = spin * max(1.0 - extra * delta, 0.0)
        start_x, start_y = body.position
        x, y, angle = self._coast(start_x, start_y, body.angle, delta)
        dx, dy = x - start_x, y - start_y
        if dx * dx + dy * dy > self._safe_stride**2 and (share := self._free_share(start_x, start_y, dx, dy)):
            x, y, self.lag = start_x + dx * share, start_y + dy * share, None
        a, b, c, d, _, _ = proxy.frame
        node._fw.rotation = remainder(node._fw.rotation + (angle - self._angle) * copysign(1.0, a * d - b * c), tau)
        proxy.move_to(x, y)
        node._fw.turn_to(node._fw.rotation, node._fw.scale)
        proxy.x, proxy.y, self._angle, self._left_at = x, y, angle, self._place()

    def _coast(self, x: float, y: float, angle: float, seconds: float) -> tuple[float, float, float]:
        (vx, vy), turned = self.body.velocity, angle + self.body.angular_velocity * seconds
        if self._centre:
            x, y = Vector2(x, y) + self._centre.rotated(angle) - self._centre.rotated(turned)
        return x + vx * seconds, y + vy * seconds, turned

    def _free_share(self, x: float, y: float, dx: float, dy: float) -> float:
        """How much of a long stride ends just inside what it would jump over, or 0 if there is no such thing."""
        proxy = self.proxy
        proxy.locate()
        grids = [each for each in proxy.space.grids_on(proxy.mask) if proxy.node.continuous_cd or not each.is_simulated]

        def ahead(left: float, top: float, right: float, bottom: float) -> list[Obstacle]:
            near = Mover(proxy).find(left, top, right, bottom, grids)
            return [each for each in (Obstacle(o.collider, o.moving, _SINK) for o in near) if not each.depth_of(x, y)]

        hit = distant_hit(ahead, x, y, dx, dy, -_SINK, _SINK)
        return hit.time if hit else 0.0

    def _place(self) -> object:
        proxy, node = self.proxy, self.proxy.node
        return node._fw.x, node._fw.y, node._fw.rotation, node._fw.scale, proxy.frame, proxy.parts

    def _fall(self, body: pymunk.Body, gravity: pymunk.Vec2d, damping: float, delta: float) -> None:
        node = self.proxy.node
        damping = (1.0 if node.linear_damp_mode else damping) * max(1.0 - node.linear_damp * delta, 0.0)
        pymunk.Body.update_velocity(body, gravity * node.gravity_scale, damping, delta)

    def _build(self, parts: list[Part]) -> None:
        super()._build(parts)
        node, body, hulls = self.proxy.node, self.body, [part.hull for part in parts]
        areas = [shape.area or 1e-6 for shape in self.shapes]
        total = sum(areas)
        for shape, area in zip(self.shapes, areas, strict=True):
            shape.mass = node.mass * area / total  # from which pymunk finds the centre of mass and the inertia
        moment = body.moment if self.shapes else 0.0
        body.mass, body.moment = node.mass, inf if node.lock_rotation else node.inertia or moment or inf
        self.radius = max((hypot(*point) + hull.radius for hull in hulls for point in hull.points), default=0.0)
        sides = (min(hull.right - hull.left, hull.bottom - hull.top) for hull in hulls)
        self._safe_stride = max(min(sides, default=inf) / 2, 1.0)
        self._centre = Vector2(*(round(each, 9) for each in body.center_of_gravity)) if hulls else Vector2.ZERO
