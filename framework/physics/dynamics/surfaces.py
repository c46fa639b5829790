"""pymunk's shapes, and what each one stands for."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any

import pymunk

from framework.physics.grid import Collider
from framework.physics.hull import Hull
from framework.physics.material import PhysicsMaterial
from framework.physics.parts import OneWay
from framework.physics.proxy import Proxy

PARTICULAR = 1
"""The collision type of shapes whose contacts need a look in every step. The others cost no Python."""
PLAIN = PhysicsMaterial()

Piece = tuple[Hull, OneWay | None, float, float]
"""The last two are its offset from its pymunk body."""
Level = dict[tuple[tuple[int, ...], Piece], Collider]
"""Fixed colliders, by what tells them apart."""


def material_of(proxy: Proxy) -> PhysicsMaterial:
    material = proxy.material()
    return PLAIN if material is None else material


def level_of(colliders: list[Collider]) -> Level:
    return {(each.order, (each.hull, each.one_way, each.x, each.y)): each for each in colliders}


class Surface:
    """A convex piece of a body or, if it `is_fixed`, of the level."""

    __slots__ = (
        *("body_id", "body_pointer", "collider", "doubts", "holders", "hull", "is_fixed", "is_particular"),
        *("one_way", "partners", "passing", "proxy", "shape"),
    )

    def __init__(
        self, shape: pymunk.Shape, proxy: Proxy, hull: Hull, one_way: OneWay | None, fixed: Collider | None = None
    ) -> None:
        assert shape.body is not None
        self.shape, self.body_pointer, self.proxy, self.hull, self.one_way = (
            shape,
            shape.body._body,
            proxy,
            hull,
            one_way,
        )
        self.body_id = shape.body.id
        self.is_fixed, self.is_particular, self.holders = fixed is not None, False, 0
        self.collider = fixed
        """Where it is, if it is ground that may have neighbours."""
        self.partners: dict[Surface, None] = {}
        """Those that it touches."""
        self.passing: dict[Surface, None] = {}
        """The ledges in the ground that it is on its way through."""
        self.doubts: dict[Surface, None] = {}
        """For ground, the partners that may meet one of its inner edges."""
        shape.friction = 1.0
        self.classify()

    def classify(self) -> None:
        """This wakes a moving body, so only a fixed surface changes its type once it is made."""
        proxy = self.proxy
        is_special = bool(proxy.carries or self.doubts) if self.is_fixed else not proxy.is_simulated
        if self.is_particular != (is_special or material_of(proxy) is not PLAIN):
            self.is_particular = not self.is_particular
            self.shape.collision_type = PARTICULAR if self.is_particular else 0


class Surfaces:
    """All the shapes in a pymunk space. It is told only of the level near a rigid body, so a large one is free."""

    def __init__(self, engine: pymunk.Space) -> None:
        self.by_pointer: dict[Any, Surface] = {}
        self._engine = engine
        self._fixed: dict[object, Surface] = {}

    def add(self, body: pymunk.Body, proxy: Proxy, piece: Piece, fixed: Collider | None = None) -> Surface:
        hull, one_way, x, y = piece
        points = [(px + x, py + y) for px, py in hull.points]
        shape: pymunk.Shape
        if len(points) == 1:
            shape = pymunk.Circle(body, hull.radius, points[0])
        elif len(points) == 2 and hull.radius:
            shape = pymunk.Segment(body, points[0], points[1], hull.radius)
        else:
            shape = pymunk.Poly(body, points, radius=hull.radius)
        surface = self.by_pointer[shape._shape] = Surface(shape, proxy, hull, one_way, fixed)
        self._engine.add(shape)
        return surface

    def remove(self, surfaces: Iterable[Surface]) -> None:
        for surface in surfaces:
            shape = surface.shape
            self._engine.remove(shape)
            del self.by_pointer[shape._shape], shape._h  # pymunk's handle to a shape is a cycle
            shape.body = None  # or the body would keep it alive

    def hold(self, level: Level, before: Level) -> None:
        """Keeps a body's part of the level in pymunk, in place of the part that it had."""
        for key, collider in level.items():
            if (surface := self._fixed.get(key)) is None:
                surface = self._fixed[key] = self.add(self._engine.static_body, collider.proxy, key[1], collider)
            surface.holders += 1
        for key in before:
            surface = self._fixed[key]
            surface.holders -= 1
            if not surface.holders:
                self.remove([self._fixed.pop(key)])

    def classify_level(self) -> None:
        """Call when a wall may have gained a material, or become a belt."""
        for surface in self._fixed.values():
            surface.classify()
