"""Decides which of pymunk's contacts count, and keeps track of who touches whom."""

from __future__ import annotations

from math import hypot
from typing import Any

import pymunk
from pymunk._chipmunk_cffi import ffi, lib

from framework.core import Vector2
from framework.physics.dynamics.surfaces import PARTICULAR, PLAIN, Surface, Surfaces, material_of
from framework.physics.grid import Collider
from framework.physics.proxy import Proxy, are_excepted
from framework.physics.queries import holds
from framework.physics.space import Space

_SEAM_DEPTH = 1.5


class Contacts:
    """pymunk drops any exception in a callback, so these only take notes and no game code runs until `announce`."""

    def __init__(self, space: Space, engine: pymunk.Space, surfaces: Surfaces) -> None:
        self._space, self._surfaces = space, surfaces.by_pointer
        self._first, self._second = ffi.new("cpShape **"), ffi.new("cpShape **")
        self._touching: dict[tuple[Proxy, Proxy], int] = {}
        self._reported: dict[Proxy, dict[Proxy, None]] = {}
        """For each proxy, the bodies that have been told that they touch it."""
        self.unannounced: set[tuple[Proxy, Proxy]] = set()
        engine.on_collision(None, None, begin=self._begin, separate=self._separate)
        engine.on_collision(PARTICULAR, None, pre_solve=self._adjust)

    def announce(self) -> None:
        pairs, self.unannounced = self.unannounced, set()
        for body, other in sorted(pairs, key=lambda pair: (pair[0].serial, pair[1].serial)):
            self._space.announce(self._report, body, other)

    def forget(self, leaver: Proxy) -> None:
        """Ends contacts with a node that is leaving, while handlers can still look at it."""
        for body in tuple(self._reported.pop(leaver, ())):
            if body.node is not None:
                body.node._fw_report_contact(leaver.node, False)

    def _report(self, body: Proxy, other: Proxy) -> None:
        are_present = body.node is not None and other.node is not None
        is_touching = are_present and (body, other) in self._touching
        if is_touching:
            self._reported.setdefault(other, {})[body] = None
        else:
            self._reported.get(other, {}).pop(body, None)
        if are_present:
            body.node._fw_report_contact(other.node, is_touching)

    def _pair(self, arbiter: pymunk.Arbiter) -> tuple[Surface, Surface]:
        lib.cpArbiterGetShapes(arbiter._arbiter, self._first, self._second)
        return self._surfaces[self._first[0]], self._surfaces[self._second[0]]

    def _begin(self, arbiter: pymunk.Arbiter, _engine: Any, _data: Any) -> None:
        one, other = self._pair(arbiter)
        a, b = one.proxy, other.proxy
        is_wanted = (a.is_simulated and a.mask & b.layer) or (b.is_simulated and b.mask & a.layer)
        if (
            not is_wanted
            or are_excepted(a, b)
            or (one.one_way and _lets_through(one, other, arbiter.normal))
            or (other.one_way and _lets_through(other, one, -arbiter.normal))
        ):
            arbiter.process_collision = False
            return
        one.partners[other] = other.partners[one] = True
        self._count(a, b, 1)
        self._count(b, a, 1)
        ground, body = (other, one) if one.fixed is None else (one, other)
        if ground.fixed is not None:
            if not ground.is_particular:  # so `_adjust` is not called in this step
                _check_seam(arbiter, ground, body, ground is other)
            for each in _grounds(body):
                _reconsider(each, body)

    def _separate(self, arbiter: pymunk.Arbiter, _engine: Any, _data: Any) -> None:
        one, other = self._pair(arbiter)
        for surface, partner in ((one, other), (other, one)):
            if surface.partners.pop(partner, None) is not None:
                self._count(surface.proxy, partner.proxy, -1)
            if partner in surface.doubts:
                del surface.doubts[partner]
                surface.classify()

    def _count(self, body: Proxy, other: Proxy, change: int) -> None:
        pair = body, other
        if count := self._touching.pop(pair, 0) + change:
            self._touching[pair] = count
        if getattr(body.node, "contact_monitor", False):
            self.unannounced.add(pair)

    def _adjust(self, arbiter: pymunk.Arbiter, _engine: Any, _data: Any) -> None:
        one, other = self._pair(arbiter)
        if one not in other.partners:
            return
        if other in one.doubts:
            _check_seam(arbiter, one, other, False)
            _reconsider(one, other)
        proxy = one.proxy
        a, b = material_of(proxy), material_of(other.proxy)
        if a is not PLAIN or b is not PLAIN:
            arbiter.friction = abs(min(-a.friction if a.rough else a.friction, -b.friction if b.rough else b.friction))
            bounce = 0.0 + (-a.bounce if a.absorbent else a.bounce) + (-b.bounce if b.absorbent else b.bounce)
            arbiter.restitution = min(max(bounce, 0.0), 1.0)
        is_belt = proxy.carries and not proxy.is_simulated
        if is_belt and (belt := proxy.node._fw_belt_velocity_at(Vector2(*other.shape.bb.center()))):
            arbiter.surface_velocity = -belt.x, -belt.y


def _lets_through(ledge: Surface, other: Surface, normal: pymunk.Vec2d) -> bool:
    """Whether the other is not coming down on a one-way surface."""
    way, below, above = ledge.one_way, ledge.shape.body, other.shape.body
    assert way is not None and below is not None and above is not None
    down = pymunk.Vec2d(way.x, way.y).rotated(below.angle)
    return down.dot(normal) > -1e-5 or down.dot(above.velocity - below.velocity) < -1.0


def _grounds(body: Surface) -> list[Surface]:
    return [each for each in body.partners if each.fixed is not None]


def _reconsider(ground: Surface, body: Surface) -> None:
    """A contact is watched until it proves to be no seam. A round shape also meets the seam that it is leaving."""
    is_doubtful = body.partners[ground] or (body.is_round and len(_grounds(body)) > 1)
    if is_doubtful != (body in ground.doubts):
        if is_doubtful:
            ground.doubts[body] = None
        else:
            del ground.doubts[body]
        ground.classify()


def _check_seam(arbiter: pymunk.Arbiter, edge: Surface, body: Surface, is_second: bool) -> None:
    """Drops a shallow contact with an edge that is buried in the ground on which the body already lies."""
    partners = body.partners.items()
    ground = [each.fixed for each, is_doubtful in partners if each.fixed and not is_doubtful and each is not edge]
    is_seam = False
    if ground:
        contact = arbiter.contact_point_set
        normal = -contact.normal if is_second else contact.normal
        is_seam = all(
            point.distance > -_SEAM_DEPTH
            and any(_buries(each, point.point_b if is_second else point.point_a, normal) for each in ground)
            for point in contact.points
        )
    body.partners[edge], arbiter.process_collision = is_seam, not is_seam


def _buries(ground: Collider, point: pymunk.Vec2d, normal: pymunk.Vec2d) -> bool:
    offsets = ((ground.x + x - point.x, ground.y + y - point.y) for x, y in ground.hull.points)
    return holds(ground, point.x, point.y, 0.01) and any(normal.dot(each) > 1e-3 * hypot(*each) for each in offsets)
