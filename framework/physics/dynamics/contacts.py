"""Decides which of pymunk's contacts count, and keeps track of who touches whom."""

from __future__ import annotations

from collections import Counter
from math import hypot
from typing import Any, NamedTuple

import pymunk

from framework.core import Vector2
from framework.physics.grid import Collider
from framework.physics.hull import Hull
from framework.physics.material import PhysicsMaterial
from framework.physics.parts import OneWay
from framework.physics.proxy import Proxy, are_excepted
from framework.physics.queries import holds
from framework.physics.space import Space

_PARTICULAR = 1  # the collision type of shapes whose contacts need a look in every step
_SEAM_DEPTH = 1.5
_PLAIN = PhysicsMaterial()


class Surface(NamedTuple):
    """What a pymunk shape stands for."""

    proxy: Proxy
    one_way: OneWay | None
    fixed: Collider | None = None


def make_shape(body: pymunk.Body, hull: Hull, surface: Surface, x: float = 0.0, y: float = 0.0) -> pymunk.Shape:
    points = [(px + x, py + y) for px, py in hull.points]
    shape: pymunk.Shape
    if len(points) == 1:
        shape = pymunk.Circle(body, hull.radius, points[0])
    elif len(points) == 2 and hull.radius:
        shape = pymunk.Segment(body, points[0], points[1], hull.radius)
    else:
        shape = pymunk.Poly(body, points, radius=hull.radius)
    shape.friction, shape.surface = 1.0, surface
    if not surface.proxy.is_simulated or _material(surface.proxy) is not _PLAIN:
        shape.collision_type = _PARTICULAR
    return shape


def discard(engine: pymunk.Space, *shapes: pymunk.Shape) -> None:
    engine.remove(*shapes)
    for shape in shapes:
        shape.body = None  # or the body would keep it alive


class Contacts:
    """pymunk drops any exception in a callback, so these only take notes and no game code runs until `announce`."""

    def __init__(self, space: Space, engine: pymunk.Space) -> None:
        self._space = space
        self._partners: dict[pymunk.Shape, dict[pymunk.Shape, bool]] = {}
        """For each shape the shapes that it touches, and whether that contact may yet turn out to be a seam."""
        self._touching: dict[Proxy, Counter[Proxy]] = {}
        self._reported: dict[Proxy, dict[Proxy, None]] = {}
        """For each proxy, the bodies that have been told that they touch it."""
        self._unannounced: list[tuple[Proxy, Proxy]] = []
        engine.on_collision(None, None, begin=self._begin, separate=self._separate)
        engine.on_collision(_PARTICULAR, None, pre_solve=self._adjust)

    def announce(self) -> None:
        pairs, self._unannounced = self._unannounced, []
        for body, other in sorted(set(pairs), key=lambda pair: (pair[0].serial, pair[1].serial)):
            self._space.announce(self._report, body, other)

    def forget(self, leaver: Proxy) -> None:
        """Ends contacts with a node that is leaving, while handlers can still look at it."""
        for body in tuple(self._reported.pop(leaver, ())):
            if body.node is not None:
                body.node._fw_report_contact(leaver.node, False)

    def _report(self, body: Proxy, other: Proxy) -> None:
        is_touching = other in self._touching.get(body, ()) and None not in (body.node, other.node)
        if is_touching:
            self._reported.setdefault(other, {})[body] = None
        else:
            self._reported.get(other, {}).pop(body, None)
        if body.node is not None and other.node is not None:
            body.node._fw_report_contact(other.node, is_touching)

    def _begin(self, arbiter: pymunk.Arbiter, *_: Any) -> None:
        one, other = arbiter.shapes
        a, b, normal = one.surface.proxy, other.surface.proxy, arbiter.normal
        is_wanted = (a.is_simulated and a.mask & b.layer) or (b.is_simulated and b.mask & a.layer)
        if (
            not is_wanted
            or are_excepted(a, b)
            or _lets_through(one, other, normal)
            or _lets_through(other, one, -normal)
        ):
            arbiter.process_collision = False
            return
        for shape, partner in ((one, other), (other, one)):
            self._partners.setdefault(shape, {})[partner] = True
            self._count(shape.surface.proxy, partner.surface.proxy, 1)

    def _separate(self, arbiter: pymunk.Arbiter, *_: Any) -> None:
        one, other = arbiter.shapes
        for shape, partner in ((one, other), (other, one)):
            partners = self._partners.get(shape, {})
            if partners.pop(partner, None) is not None:
                self._count(shape.surface.proxy, partner.surface.proxy, -1)
                if not partners:
                    del self._partners[shape]

    def _count(self, body: Proxy, other: Proxy, change: int) -> None:
        touching = self._touching.setdefault(body, Counter())
        touching[other] += change
        if not touching[other]:
            del touching[other]
            if not touching:
                del self._touching[body]
        if getattr(body.node, "contact_monitor", False):
            self._unannounced.append((body, other))

    def _adjust(self, arbiter: pymunk.Arbiter, *_: Any) -> None:
        one, other = arbiter.shapes
        partners = self._partners.get(other, {})
        if one not in partners:
            return
        if one.surface.fixed is not None and (partners[one] or (len(partners) > 1 and other.radius)):
            partners[one] = True  # a round shape also meets the seam that it is leaving
            partners[one] = is_seam = _is_seam(arbiter, partners)
            arbiter.process_collision = not is_seam
        proxy = one.surface.proxy
        a, b = _material(proxy), _material(other.surface.proxy)
        if a is not _PLAIN or b is not _PLAIN:
            arbiter.friction = abs(min(-each.friction if each.rough else each.friction for each in (a, b)))
            bounce = sum(-each.bounce if each.absorbent else each.bounce for each in (a, b))
            arbiter.restitution = min(max(bounce, 0.0), 1.0)
        if proxy.carries and (belt := proxy.node._fw_belt_velocity_at(Vector2(*other.bb.center()))):
            arbiter.surface_velocity = -belt.x, -belt.y


def _material(proxy: Proxy) -> PhysicsMaterial:
    return getattr(proxy.node, "physics_material_override", None) or _PLAIN


def _lets_through(ledge: pymunk.Shape, other: pymunk.Shape, normal: pymunk.Vec2d) -> bool:
    """Whether a shape is one-way, and the other is not coming down on it."""
    way = ledge.surface.one_way
    if way is None or ledge.body is None or other.body is None:
        return False
    down = pymunk.Vec2d(way.x, way.y).rotated(ledge.body.angle)
    return down.dot(normal) > -1e-5 or down.dot(other.body.velocity - ledge.body.velocity) < -1.0


def _is_seam(arbiter: pymunk.Arbiter, partners: dict[pymunk.Shape, bool]) -> bool:
    """Whether a shallow contact is with an edge that is buried in the ground on which the body already lies."""
    ground = [each.surface.fixed for each, is_doubtful in partners.items() if not is_doubtful and each.surface.fixed]
    if not ground:
        return False
    contact = arbiter.contact_point_set
    return all(
        point.distance > -_SEAM_DEPTH and any(_buries(each, point.point_a, contact.normal) for each in ground)
        for point in contact.points
    )


def _buries(ground: Collider, point: pymunk.Vec2d, normal: pymunk.Vec2d) -> bool:
    offsets = ((ground.x + x - point.x, ground.y + y - point.y) for x, y in ground.hull.points)
    return holds(ground, point.x, point.y, 0.01) and any(normal.dot(each) > 1e-3 * hypot(*each) for each in offsets)
