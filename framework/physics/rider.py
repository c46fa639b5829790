"""Carries characters on the platforms that they stand on."""

# kernel
from __future__ import annotations

from collections.abc import Collection
from functools import partial
from typing import TYPE_CHECKING

from framework.core.native import native
from framework.core.vector2 import Vector2, vector
from framework.physics.hull import Basis, axes
from framework.physics.mover import Mover
from framework.physics.proxy import Proxy
from framework.physics.separation import ground_below
from framework.physics.space import Space, Stage

if TYPE_CHECKING:
    from framework.scene import SceneTree


class Riders:
    """Catches riders up after each tick and frame, so that it does not matter when their platforms move."""

    def __init__(self, tree: SceneTree) -> None:
        self.aboard: dict[Rider, None] = {}
        self.only: Collection[Rider] | None = None
        """While platforms are put back in time, the only riders that they carry and push."""
        self._tree = tree
        tree.service(Space).add_stage(Stage.RIDERS, self._step)
        tree.frame_ended.connect(self._step)

    def _step(self) -> None:
        for rider in () if self._tree.paused else tuple(self.aboard):
            rider.ride()


@native
class Rider(Mover):
    """A mover that follows its platform by exactly as much as the platform has moved."""

    riders: Riders | None = None
    """Its tree's, once it has been aboard anything."""
    carried_x: float = 0.0
    carried_y: float = 0.0
    """How far platforms have moved it in all, in its parent's coordinates."""
    platform: Proxy | None = None
    platform_velocity: Vector2 | None = None
    tile_belt: Vector2 | None = None
    """The constant velocity of the tile that it stands on, which `platform_velocity` includes."""
    passengers: dict[Proxy, Rider] | None = None
    """The characters that stand on this one."""
    anchor: tuple[float, float, float, float, Basis]
    """Where it and its platform were when they last moved together."""

    def configure(self) -> None:
        """Reads its body's settings, if they are new."""

    def leave(self) -> None:
        """Lets go of all that is in the tree."""
        self.alight()
        self.proxy = self.riders = self.passengers = self.colliders = None  # type: ignore[assignment]
        self.near, self.fixed, self.mobile_grids = [], [], []

    def board(self, normal_x: float, normal_y: float, layers: int) -> None:
        """Takes hold of the platform behind the surface with this normal, if there is one."""
        self.configure()
        proxy, reach = self.proxy, 2 * self.margin + 0.5
        proxy.locate()
        hit = self.cast_among(partial(_carries, layers), proxy.x, proxy.y, -normal_x * reach, -normal_y * reach, 0.0)
        if hit is None and proxy.rays is not None:
            hit = ground_below(proxy, partial(_carries, layers), reach)
        if hit is not None and not self.bears(hit.obstacle.collider.proxy):
            platform: Proxy = hit.obstacle.collider.proxy
            self.step_aboard(platform, platform.x, platform.y, platform.basis)
            if platform.is_endless and self.platform_velocity is not None:
                self.tile_belt = platform.belt_of(hit.obstacle.collider, vector(proxy.x, proxy.y))
                self.platform_velocity += self.tile_belt

    def step_aboard(self, platform: Proxy, x: float, y: float, basis: Basis) -> None:
        """Takes hold of a platform as it was at some pose."""
        proxy = self.proxy
        self.platform, self.platform_velocity = platform, platform.node._fw_velocity_at(vector(proxy.x, proxy.y))
        self.anchor, self.tile_belt = (proxy.x, proxy.y, x, y, basis), None
        self.riders = riders = self.riders or proxy.space.tree.service(Riders)
        riders.aboard[self] = None
        if platform.rider is not None:
            platform.rider.passengers = platform.rider.passengers or {}
            platform.rider.passengers[proxy] = self

    def catch(self, ground: Proxy, x: float, y: float, basis: Basis) -> None:
        """Some ground has begun to move, from this pose. If that is what it stands on, it goes along."""

    def alight(self) -> None:
        if self.platform is not None and self.riders is not None:
            del self.riders.aboard[self]
            if self.platform.rider is not None and self.platform.rider.passengers:
                self.platform.rider.passengers.pop(self.proxy, None)
        self.platform = self.platform_velocity = None

    def ride(self) -> None:
        """Makes up for however the platform has moved, unless something else has moved the rider meanwhile."""
        self.configure()
        proxy, platform = self.proxy, self.platform
        if platform is None or platform.node is None:
            self.alight()
            return
        if self.riders is not None and self.riders.only is not None and self not in self.riders.only:
            return
        proxy.locate()
        platform.locate()
        x, y, from_x, from_y, basis = self.anchor
        if x == proxy.x and y == proxy.y:
            dx, dy = platform.x - from_x, platform.y - from_y
            if basis != platform.basis and (turned := turned_by(x - from_x, y - from_y, basis, platform.basis)):
                dx, dy = dx + turned[0], dy + turned[1]
            self.shove(vector(dx, dy), platform)
        self.anchor = proxy.x, proxy.y, platform.x, platform.y, platform.basis

    def shove(self, motion: Vector2, pusher: Proxy | None) -> None:
        """Moves with its passengers, sliding along whatever else is in the way."""
        if not motion:
            return
        x, y = self.slide_among(partial(self._blocks, pusher), self.proxy.x, self.proxy.y, motion, self.margin)
        own = self.proxy.placement
        from_x, from_y = own.x, own.y
        self.proxy.move_to(x, y)
        self.proxy.locate()
        self.carried_x, self.carried_y = self.carried_x + (own.x - from_x), self.carried_y + (own.y - from_y)
        for passenger in list(self.passengers.values()) if self.passengers else ():
            passenger.ride()

    def bears(self, other: Proxy) -> bool:
        if not self.passengers:
            return False
        return other in self.passengers or True in [rider.bears(other) for rider in self.passengers.values()]

    def _blocks(self, pusher: Proxy | None, other: Proxy) -> bool:
        return other is not pusher and not self.bears(other)


def _carries(layers: int, other: Proxy) -> bool:
    return other.carries and other.layer & layers != 0


def turned_by(x: float, y: float, before: Basis, after: Basis) -> tuple[float, float] | None:
    """How far an offset moves as its basis changes. A platform that flips, to face the other way, moves nothing."""
    a, b, c, d = axes(before)
    area = a * d - b * c
    if area * (after[0] * after[3] - after[1] * after[2]) <= 0:
        return None
    u, v = (d * x - c * y) / area, (a * y - b * x) / area
    return after[0] * u + after[2] * v - x, after[1] * u + after[3] * v - y
