"""Decides which of pymunk's contacts count, and keeps track of who touches whom."""

from __future__ import annotations

from functools import partial
from typing import Any, NamedTuple

import pymunk
from pymunk._chipmunk_cffi import ffi, lib

from framework.core import Vector2
from framework.physics.dynamics.dynamic_body import DynamicBody
from framework.physics.dynamics.seams import Seam
from framework.physics.dynamics.surfaces import PARTICULAR, PLAIN, Surface, Surfaces, material_of
from framework.physics.grid import Collider
from framework.physics.outline import HAIR, are_one_ledge, height_of
from framework.physics.proxy import Proxy, are_excepted
from framework.physics.space import Calls, Space


class Touch(NamedTuple):
    node: Any
    point: Vector2
    normal: Vector2


class Contacts:
    """pymunk drops any exception in a callback, so these only take notes and no game code runs until `announce`."""

    def __init__(self, space: Space, engine: pymunk.Space, surfaces: Surfaces, bodies: dict[int, DynamicBody]) -> None:
        self._space, self._surfaces, self._bodies = space, surfaces.by_pointer, bodies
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

    def forget(self, leaver: Proxy) -> Calls:
        """Ends contacts with a node that is leaving, while handlers can still look at it."""
        return [partial(_report_parting, body, leaver) for body in self._reported.pop(leaver, ())]

    def stir(self, body: DynamicBody) -> None:
        """Watches the contacts of a body that was gliding."""
        for surface in body.shaped.own:
            _doubt(surface)

    def touches_of(self, body: DynamicBody) -> list[Touch]:
        """As the last step found them."""
        found: list[Touch] = []

        def note(arbiter: pymunk.Arbiter) -> None:
            lib.cpArbiterGetShapes(arbiter._arbiter, self._first, self._second)
            other, points = self._surfaces.get(self._second[0]), arbiter.contact_point_set
            if other is not None and other.proxy.node is not None:
                normal = -Vector2(*points.normal)
                found.extend(Touch(other.proxy.node, Vector2(*each.point_a), normal) for each in points.points)

        body.body.each_arbiter(note)
        return found

    def _report(self, body: Proxy, other: Proxy) -> None:
        are_present = body.node is not None and other.node is not None
        is_touching = are_present and (body, other) in self._touching
        if is_touching:
            self._reported.setdefault(other, {})[body] = None
        else:
            self._reported.get(other, {}).pop(body, None)
        if are_present:
            parts = other.node._fw_proxies if other.is_endless else ()  # a tile map is one body to the game
            body.node._fw_report_contact(
                other.node, is_touching or any((body, each) in self._touching for each in parts)
            )

    def _pair(self, arbiter: pymunk.Arbiter) -> tuple[Surface, Surface]:
        lib.cpArbiterGetShapes(arbiter._arbiter, self._first, self._second)
        return self._surfaces[self._first[0]], self._surfaces[self._second[0]]

    def _begin(self, arbiter: pymunk.Arbiter, _engine: Any, _data: Any) -> None:
        one, other = self._pair(arbiter)
        a, b = one.proxy, other.proxy
        is_wanted = (a.is_simulated and a.mask & b.layer) or (b.is_simulated and b.mask & a.layer)
        ground, body = (other, one) if one.collider is None else (one, other)
        if not is_wanted or are_excepted(a, b):
            arbiter.process_collision = False
        elif _passes(arbiter, ground, body, ground is other):
            arbiter.process_collision = False
            if ground.collider is not None and ground.one_way:
                body.passing[ground] = None
        else:
            one.partners[other] = other.partners[one] = None
            self._count(a, b, 1)
            self._count(b, a, 1)
            if ground.collider is not None:
                is_watched = ground.is_particular  # or else `_adjust` is not called in this step
                _doubt(body)
                if not is_watched:
                    self._mend(arbiter, ground, body, ground is other)

    def _separate(self, arbiter: pymunk.Arbiter, _engine: Any, _data: Any) -> None:
        one, other = self._pair(arbiter)
        for surface, partner in ((one, other), (other, one)):
            surface.passing.pop(partner, None)
            if partner in surface.partners:
                del surface.partners[partner]
                self._count(surface.proxy, partner.proxy, -1)
            if partner in surface.doubts:
                _trust(surface, partner)

    def _mend(self, arbiter: pymunk.Arbiter, ground: Surface, body: Surface, is_swapped: bool) -> None:
        """A contact is watched until its body is clear of the seams, or only glides along what is really there."""
        seam = Seam(arbiter._arbiter, ground, body, is_swapped)
        way = seam.way
        if ground.is_fixed and seam.is_graze():
            self._bodies[body.body_id].glide(way.nx, way.ny, -HAIR, HAIR)
            _trust(ground, body)
            arbiter.process_collision = False
            return
        is_clear = way.is_direct and not ground.proxy.is_endless and len(way.near) < 2
        if is_clear or (ground.is_fixed and self._bodies[body.body_id].glide(way.nx, way.ny, *seam.leeway())):
            _trust(ground, body)
        lib.cpArbiterSetProcessCollision(arbiter._arbiter, seam.mend() or body not in ground.doubts)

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
            self._mend(arbiter, one, other, False)
        proxy = one.proxy
        a, b = material_of(proxy), material_of(other.proxy)
        if a is not PLAIN or b is not PLAIN:
            arbiter.friction = abs(min(-a.friction if a.rough else a.friction, -b.friction if b.rough else b.friction))
            bounce = 0.0 + (-a.bounce if a.absorbent else a.bounce) + (-b.bounce if b.absorbent else b.bounce)
            arbiter.restitution = min(max(bounce, 0.0), 1.0)
        if proxy.carries and not proxy.is_simulated:
            belt = proxy.node._fw_belt_velocity_at(point := Vector2(*other.shape.bb.center()))
            if belt := belt if one.collider is None else belt + proxy.belt_of(one.collider, point):
                arbiter.surface_velocity = -belt.x, -belt.y


def _report_parting(body: Proxy, leaver: Proxy) -> None:
    if body.node is not None:
        body.node._fw_report_contact(leaver.node, False)


def _passes(arbiter: pymunk.Arbiter, ground: Surface, body: Surface, is_swapped: bool) -> bool:
    """Whether a contact that is beginning goes through a one-way surface. What one tile decides holds for its ledge."""
    if not (ground.one_way or body.one_way):
        return False
    normal, is_held = -arbiter.normal if is_swapped else arbiter.normal, False
    if ground.one_way and ground.collider is not None:
        seam = Seam(arbiter._arbiter, ground, body, is_swapped)
        normal, height = pymunk.Vec2d(seam.way.nx, seam.way.ny), seam.way.height
        is_held = any(abs(each - height) <= HAIR for each in _heights(body.partners, ground.collider, normal))
        is_inside = any(each <= height + HAIR for each in _heights(body.passing, ground.collider, normal))
        if not seam.has_way_out or (is_inside and not is_held):
            return True
    return _lets_through(ground, body, normal, is_held) or _lets_through(body, ground, -normal, False)


def _heights(surfaces: dict[Surface, None], piece: Collider, normal: pymunk.Vec2d) -> list[float]:
    """How far those that are pieces of the same ledge reach along a normal."""
    pieces = (each.collider for each in surfaces if each.collider is not None)
    return [height_of(each, normal.x, normal.y) for each in pieces if are_one_ledge(each, piece)]


def _lets_through(ledge: Surface, other: Surface, normal: pymunk.Vec2d, is_held: bool) -> bool:
    """Whether it is one-way, and the other is not coming down on it or lying on it already."""
    way, below, above = ledge.one_way, ledge.shape.body, other.shape.body
    if way is None:
        return False
    assert below is not None and above is not None
    down = pymunk.Vec2d(way.x, way.y).rotated(below.angle)
    return down.dot(normal) > -1e-5 or (not is_held and down.dot(above.velocity - below.velocity) < -1.0)


def _doubt(body: Surface) -> None:
    for ground in body.partners:
        if ground.collider is not None and body not in ground.doubts:
            ground.doubts[body] = None
            ground.classify()


def _trust(ground: Surface, body: Surface) -> None:
    del ground.doubts[body]
    ground.classify()
