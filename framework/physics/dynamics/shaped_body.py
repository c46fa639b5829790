"""A pymunk body that has a node's shapes."""

from __future__ import annotations

from math import atan2, cos, hypot, inf, remainder, sin, tau

import pymunk

from framework.core import Vector2
from framework.physics.dynamics.surfaces import Surface, Surfaces
from framework.physics.grid import Grid
from framework.physics.hull import Basis, Hull
from framework.physics.mover import Mover
from framework.physics.parts import Part
from framework.physics.proxy import Proxy
from framework.physics.sweep import Obstacle, distant_hit

_SINK = 0.5  # how far a fast body is let into what stops it, so that pymunk finds the contact


class ShapedBody:
    """The body takes its node's rotation, and the shapes its scale."""

    __slots__ = ("_surfaces", "body", "built_for", "own", "proxy")

    def __init__(self, engine: pymunk.Space, surfaces: Surfaces, proxy: Proxy, body: pymunk.Body) -> None:
        self._surfaces, self.proxy, self.body = surfaces, proxy, body
        self.own: list[Surface] = []
        self.built_for: tuple[list[Part] | None, Basis] | None = None
        engine.add(body)

    def remove(self) -> None:
        body = self.body
        self._surfaces.remove(self.own)
        assert body.space is not None
        body.space.remove(body)
        del body._data_handle  # pymunk's handle to a body is a cycle

    def fit(self) -> float:
        """Builds its shapes again if they have changed, and returns the node's global rotation."""
        proxy = self.proxy
        proxy.locate()
        a, b, c, d = proxy.basis
        angle = atan2(b, a)
        run, rise = cos(angle), sin(angle)
        stretch = round(hypot(a, b), 9), 0.0, round(c * run + d * rise, 9), round(d * run - c * rise, 9)
        if self.built_for != (proxy.parts, stretch):
            self.built_for = proxy.parts, stretch
            self._build([part.turned(stretch) for part in proxy.parts or ()])
        return angle

    def _build(self, parts: list[Part]) -> None:
        self._surfaces.remove(self.own)
        self.own = [self._surfaces.add(self.body, self.proxy, (part.hull, part.one_way, 0.0, 0.0)) for part in parts]


class KinematicBody(ShapedBody):
    """Follows a body that a script moves, for as long as a rigid body is near it."""

    __slots__ = ("_pose",)

    def __init__(self, engine: pymunk.Space, surfaces: Surfaces, proxy: Proxy) -> None:
        super().__init__(engine, surfaces, proxy, pymunk.Body(body_type=pymunk.Body.KINEMATIC))
        self._pose: tuple[float, float, float] | None = None

    def lead(self, delta: float) -> None:
        """Sets it up so that the step takes it to where its node is."""
        angle, proxy, body = self.fit(), self.proxy, self.body
        from_x, from_y, from_angle = self._pose if self._pose and proxy.carries else (proxy.x, proxy.y, angle)
        turned = remainder(angle - from_angle, tau)
        body.angle, body.position = angle - turned, (from_x, from_y)
        body.velocity, body.angular_velocity = ((proxy.x - from_x) / delta, (proxy.y - from_y) / delta), turned / delta
        self._pose = proxy.x, proxy.y, angle


class MassiveBody(ShapedBody):
    """Spreads a `RigidBody2D`'s mass over its shapes."""

    __slots__ = ("centre", "radius", "safe_stride")

    def _build(self, parts: list[Part]) -> None:
        super()._build(parts)
        node, body, hulls = self.proxy.node, self.body, [part.hull for part in parts]
        # pymunk finds no centre for a polygon with no area, so a segment weighs nothing beside another shape.
        solid = [each.shape for each, hull in zip(self.own, hulls, strict=True) if hull.radius or len(hull.points) != 2]
        areas = [shape.area or 1e-6 for shape in solid]
        total = sum(areas)
        for shape, area in zip(solid, areas, strict=True):
            shape.mass = node.mass * area / total  # from which pymunk finds the centre of mass and the inertia
        moment = body.moment if solid else self._weigh_as_rods(hulls, node.mass) if hulls else 0.0
        body.mass, body.moment = node.mass, inf if node.lock_rotation else node.inertia or moment or inf
        self.radius = max((hypot(*point) + hull.radius for hull in hulls for point in hull.points), default=0.0)
        sides = (min(hull.right - hull.left, hull.bottom - hull.top) for hull in hulls)
        self.safe_stride = max(min(sides, default=inf) / 2, 1.0)
        self.centre = Vector2(*(round(each, 9) for each in body.center_of_gravity)) if hulls else Vector2.ZERO

    def _weigh_as_rods(self, segments: list[Hull], mass: float) -> float:
        """Spreads the mass along their lengths, and returns the inertia."""
        ends = [(Vector2(*hull.points[0]), Vector2(*hull.points[1])) for hull in segments]
        rods = [(a.lerp(b, 0.5), a.distance_to(b)) for a, b in ends]
        total = sum(length for _, length in rods) or 1.0
        centre = sum((middle * (length / total) for middle, length in rods), Vector2.ZERO)
        position = self.body.position  # which moving the centre would shift
        self.body.center_of_gravity, self.body.position = (centre.x, centre.y), position
        return (
            mass
            / total
            * sum(length * (length**2 / 12 + middle.distance_squared_to(centre)) for middle, length in rods)
        )

    def is_touching(self) -> bool:
        return any(each.partners for each in self.own)

    def is_jostled(self) -> bool:
        """Whether it sleeps against something that is awake. pymunk corrupts its memory if it steps like that."""
        beside = (other.shape.body for each in self.own for other in each.partners if other.fixed is None)
        return self.body.is_sleeping and any(body is not None and not body.is_sleeping for body in beside)

    def free_share(self, grids: list[Grid], x: float, y: float, dx: float, dy: float) -> float:
        """How much of a long stride ends just inside what it would jump over, or 0 if there is no such thing."""

        def ahead(left: float, top: float, right: float, bottom: float) -> list[Obstacle]:
            near = Mover(self.proxy).find(left, top, right, bottom, grids)
            return [each for each in (Obstacle(o.collider, o.moving, _SINK) for o in near) if not each.depth_of(x, y)]

        self.proxy.locate()
        hit = distant_hit(ahead, x, y, dx, dy, -_SINK, _SINK)
        return 0.0 if hit is None else hit.time
