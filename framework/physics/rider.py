"""Carries characters on the platforms that they stand on."""

from __future__ import annotations

from framework.core import Vector2
from framework.core.vector2 import vector
from framework.physics.hull import Basis
from framework.physics.mover import Mover
from framework.physics.proxy import Proxy
from framework.physics.space import Space, Stage
from framework.scene import SceneTree


class Riders:
    """Catches riders up after each tick, so that it does not matter whether platform or rider moved first."""

    def __init__(self, tree: SceneTree) -> None:
        self.aboard: dict[Rider, None] = {}
        tree.service(Space).add_stage(Stage.RIDERS, self._step)

    def _step(self) -> None:
        for rider in tuple(self.aboard):
            rider.ride()


class Rider(Mover):
    """A mover that follows its platform by exactly as much as the platform has moved."""

    __slots__ = ("anchor", "passengers", "platform", "platform_velocity")

    def __init__(self, proxy: Proxy) -> None:
        super().__init__(proxy)
        proxy.rider = self
        self.platform: Proxy | None = None
        self.platform_velocity = Vector2.ZERO
        self.passengers: dict[Proxy, Rider] = {}
        """The characters that stand on this one."""
        self.anchor: tuple[float, float, float, float, Basis]
        """Where it and its platform were when they last moved together."""

    def board(self, normal_x: float, normal_y: float, layers: int) -> None:
        """Takes hold of the platform behind the surface with this normal, if there is one."""
        proxy, reach = self.proxy, 2 * self.margin + 0.5
        proxy.locate()
        dx, dy = -normal_x * reach, -normal_y * reach
        hit = self.cast_among(lambda other: other.carries and other.layer & layers != 0, proxy.x, proxy.y, dx, dy, 0.0)
        if hit is not None and not self._bears(platform := hit[3].collider.proxy):
            self.platform, self.platform_velocity = platform, platform.node._fw_velocity_at(vector(proxy.x, proxy.y))
            self.anchor = proxy.x, proxy.y, platform.x, platform.y, platform.basis
            proxy.space.tree.service(Riders).aboard[self] = None
            if platform.rider is not None:
                platform.rider.passengers[proxy] = self

    def alight(self) -> None:
        if self.platform is not None:
            del self.proxy.space.tree.service(Riders).aboard[self]
            if self.platform.rider is not None:
                del self.platform.rider.passengers[self.proxy]
        self.platform, self.platform_velocity = None, Vector2.ZERO

    def ride(self) -> None:
        """Makes up for however the platform has moved, unless something else has moved the rider meanwhile."""
        proxy, platform = self.proxy, self.platform
        if platform is None or platform.node is None:
            self.alight()
            return
        proxy.locate()
        platform.locate()
        x, y, from_x, from_y, basis = self.anchor
        if x == proxy.x and y == proxy.y:
            dx, dy = platform.x - from_x, platform.y - from_y
            if basis != platform.basis and (turned := _turned(x - from_x, y - from_y, basis, platform.basis)):
                dx, dy = dx + turned[0], dy + turned[1]
            self.shove(vector(dx, dy), platform)
        self.anchor = proxy.x, proxy.y, platform.x, platform.y, platform.basis

    def shove(self, motion: Vector2, pusher: Proxy) -> None:
        """Moves with its passengers, sliding along whatever else is in the way."""
        if not motion:
            return
        proxy = self.proxy

        def blocks(other: Proxy) -> bool:
            return other is not pusher and not self._bears(other)

        place = vector(proxy.x, proxy.y)
        for _attempt in range(2):
            if (hit := self.cast_among(blocks, place.x, place.y, motion.x, motion.y, self.margin)) is None:
                place += motion
                break
            time, nx, ny, _ = hit
            place, motion = place + motion * time, (motion * (1.0 - time)).slide(vector(nx, ny))
        proxy.move_to(place.x, place.y)
        proxy.locate()
        for passenger in tuple(self.passengers.values()):
            passenger.ride()

    def _bears(self, other: Proxy) -> bool:
        return any(proxy is other or rider._bears(other) for proxy, rider in self.passengers.items())


def _turned(x: float, y: float, before: Basis, after: Basis) -> tuple[float, float] | None:
    """How far an offset moves as its basis changes. A platform that flips, to face the other way, moves nothing."""
    a, b, c, d = before
    area = a * d - b * c
    if area * (after[0] * after[3] - after[1] * after[2]) <= 0:
        return None
    u, v = (d * x - c * y) / area, (a * y - b * x) / area
    return after[0] * u + after[2] * v - x, after[1] * u + after[3] * v - y
