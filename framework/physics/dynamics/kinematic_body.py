"""The pymunk bodies of what scripts move."""

from __future__ import annotations

from math import atan2, hypot, remainder, tau

import pymunk

from framework.core import Transform2D, Vector2
from framework.physics.dynamics.shaped_body import ShapedBody
from framework.physics.dynamics.surfaces import Surface, Surfaces
from framework.physics.grid import Collider
from framework.physics.parts import Part
from framework.physics.platform import TELEPORT
from framework.physics.proxy import Proxy
from framework.physics.tile_proxy import TileProxy


class KinematicBody(ShapedBody):
    """Follows a body that a script moves, for as long as a rigid body is near it."""

    __slots__ = ("_pose",)

    def __init__(self, engine: pymunk.Space, surfaces: Surfaces, proxy: Proxy) -> None:
        super().__init__(engine, surfaces, proxy, pymunk.Body(body_type=pymunk.Body.KINEMATIC))
        self._pose: tuple[float, float, float] | None = None

    def lead(self, delta: float, near: list[Collider], drift: Transform2D | None) -> None:
        """Sets it up so that the step takes it to where its node is.

        `drift` is how a parent has just moved the rigid bodies beside it. They need not be carried that way again.
        """
        angle, proxy, body = self.fit(), self.proxy, self.body
        pose = proxy.x, proxy.y, angle
        from_x, from_y, from_angle = self._pose if self._pose and proxy.carries else pose
        if drift is not None and (from_x, from_y, from_angle) != pose:
            (from_x, from_y), from_angle = drift * Vector2(from_x, from_y), from_angle + drift.get_rotation()
        if hypot(proxy.x - from_x, proxy.y - from_y) >= TELEPORT:
            from_x, from_y, from_angle = pose
        turned = remainder(angle - from_angle, tau)
        body.angle, body.position = angle - turned, (from_x, from_y)
        body.velocity, body.angular_velocity = ((proxy.x - from_x) / delta, (proxy.y - from_y) / delta), turned / delta
        self._pose = pose
        self._show(near, angle)

    def _show(self, near: list[Collider], angle: float) -> None:
        """Tells each of its surfaces which piece it is, if there are seams to look out for."""
        if len(self.own) > 1:
            for surface, collider in zip(self.own, self.proxy.colliders, strict=True):
                surface.collider = collider


class KinematicTiles(KinematicBody):
    """The same for a tile layer. It has only the tiles that are near a rigid body."""

    __slots__ = ("_tiles",)
    proxy: TileProxy

    def __init__(self, engine: pymunk.Space, surfaces: Surfaces, proxy: TileProxy) -> None:
        super().__init__(engine, surfaces, proxy)
        self._tiles: dict[tuple[tuple[int, ...], Part], Surface] = {}
        if (departure := proxy.departure()) is not None:  # until then it was part of the level
            x, y, (run, rise, _, _) = departure
            self._pose = x, y, atan2(rise, run)

    def _build(self, parts: list[Part]) -> None:
        super()._build(parts)
        self._tiles = {}

    def _show(self, near: list[Collider], angle: float) -> None:
        assert self.built_for is not None
        proxy, before, self._tiles = self.proxy, self._tiles, {}
        for collider in near:
            key = collider.order, (part := proxy.part_of(collider))
            if key in self._tiles:
                continue
            if (surface := before.pop(key, None)) is None:
                hull, one_way, _ = part.turned(self.built_for[1])
                x, y = Vector2(collider.x - proxy.x, collider.y - proxy.y).rotated(-angle)
                surface = self._surfaces.add(self.body, proxy, (hull, one_way, x, y))
            self._tiles[key], surface.collider = surface, collider
        self._surfaces.remove(before.values())
        self.own = list(self._tiles.values())
