"""A pymunk body that has a node's shapes."""

from __future__ import annotations

from functools import partial
from math import atan2, cos, hypot, inf, sin

import pymunk

from framework.core import Vector2
from framework.physics.dynamics.surfaces import Surface, Surfaces
from framework.physics.grid import Grid
from framework.physics.hull import SLACK, Basis, Hull, hull_of, separation
from framework.physics.mover import Mover
from framework.physics.parts import Part
from framework.physics.proxy import Proxy
from framework.physics.sweep import Finder, Obstacle, distant_hit, first_hit, without_start

_SINK = 0.5  # how far a fast body is let into what stops it, so that pymunk finds the contact
_WIRE = 0.25  # the radius that pymunk gives a rigid body's segments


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


class MassiveBody(ShapedBody):
    """Spreads a `RigidBody2D`'s mass over its shapes."""

    __slots__ = ("_core", "_core_margin", "_is_wire", "centre", "lever", "radius", "safe_stride")

    _core: Hull | None

    def _build(self, parts: list[Part]) -> None:
        super()._build([part._replace(hull=_with_width(part.hull)) for part in parts])
        node, body, hulls = self.proxy.node, self.body, [part.hull for part in parts]
        # pymunk finds no centre for a polygon with no area, so a segment weighs nothing beside another shape.
        solid = [each.shape for each, hull in zip(self.own, hulls, strict=True) if hull.radius or len(hull.points) != 2]
        areas = [shape.area or 1e-6 for shape in solid]
        total = sum(areas)
        for shape, area in zip(solid, areas, strict=True):
            shape.mass = node.mass * area / total  # from which pymunk finds the centre of mass and the inertia
        moment = body.moment if solid else self._weigh_as_rods(hulls, node.mass) if hulls else 0.0
        if node.center_of_mass_mode:
            moment += (
                node.mass * node.center_of_mass.distance_squared_to(Vector2(*body.center_of_gravity)) * bool(hulls)
            )
            body.center_of_gravity, body.position = tuple(node.center_of_mass), body.position
        elif not hulls:
            body.center_of_gravity, body.position = (0, 0), body.position
        body.mass, body.moment = node.mass, inf if node.lock_rotation else node.inertia or moment or inf
        self.radius = max((hypot(*point) + hull.radius for hull in hulls for point in hull.points), default=0.0)
        self.lever = max((hypot(*point) for hull in hulls for point in hull.points), default=0.0)
        """How far its outline moves for each radian that it turns: not at all, for a ball."""
        sides = (min(hull.right - hull.left, hull.bottom - hull.top) for hull in hulls)
        self.safe_stride = max(min(sides, default=inf) / 2, 1.0)
        self.centre = Vector2(*(round(each, 9) for each in body.center_of_gravity))
        self._is_wire = all(hull.is_flat for hull in hulls)
        self._find_core()

    def _find_core(self) -> None:
        """The middle of its largest solid piece, and a distance within which the piece is sure to be touching."""
        self._core, self._core_margin = None, 0.0
        if blocks := [part.hull for part in self.proxy.parts or () if part.one_way is None]:
            largest, (a, b, c, d) = max(blocks, key=_extent), self.proxy.basis
            x, y = (sum(axis) / len(axis) for axis in zip(*largest.points, strict=True))
            inset = -separation(_with_width(largest), x, y)[0] * min(hypot(a, b), hypot(c, d))
            self._core, self._core_margin = hull_of([(x, y)]), inset / 2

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
        beside = (other.shape.body for each in self.own for other in each.partners if not other.is_fixed)
        return self.body.is_sleeping and any(body is not None and not body.is_sleeping for body in beside)

    def free_share(self, grids: list[Grid], x: float, y: float, dx: float, dy: float) -> float:
        """How much of a long stride ends just inside what it would jump over, or 1 if there is no such thing."""
        return self._share(partial(Mover(self.proxy).find, grids=grids), x, y, dx, dy)

    def share_before(self, other: Proxy, x: float, y: float, dx: float, dy: float) -> float:
        """The same for a stride that is measured from another body."""
        other.settle()
        self.proxy.locate()
        pairs = [Obstacle(theirs, own.hull) for own in self.proxy.colliders for theirs in other.colliders]
        return self._share(lambda *_: pairs, x, y, dx, dy)

    def _share(self, find: Finder, x: float, y: float, dx: float, dy: float) -> float:
        """What it touches already is left to pymunk, but may only have set it spinning: its core must stay outside."""
        seen: list[Obstacle] = []

        def ahead(*box: float) -> list[Obstacle]:
            seen.extend(found := find(*box))
            return without_start([Obstacle(each.collider, each.moving, slack) for each in found], x, y)

        slack = _SINK if self.safe_stride > 2 * _SINK else SLACK  # a thin body would slip between shrunken tiles
        self.proxy.locate()
        hit = distant_hit(ahead, x, y, dx, dy, 0.0 if self._is_wire else -_SINK, slack)
        share = 1.0 if hit is None or not hit.time else hit.time
        if seen and self._core is not None:
            core = self._core.transformed(self.proxy.basis)
            solid = [Obstacle(each.collider, core) for each in seen if each.one_way is None]
            if hit := first_hit(without_start(solid, x, y), x, y, dx, dy, self._core_margin):
                share = min(share, hit.time)
        return share


def _with_width(hull: Hull) -> Hull:
    """pymunk lets things sink in a little. A bare segment would then be wholly inside a wall, and miss the floor."""
    return Hull(hull.points, _WIRE) if hull.is_flat and len(hull.points) == 2 else hull


def _extent(hull: Hull) -> float:
    return hull.right - hull.left + hull.bottom - hull.top
