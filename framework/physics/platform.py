"""What an `AnimatableBody2D` and a moving tile layer share: they know their speed, and push what is in their way."""

from __future__ import annotations

from math import atan2, remainder, tau

from framework.canvas.node2d import Node2D
from framework.canvas.placement import Placement
from framework.core import Transform2D, Vector2
from framework.core.vector2 import vector
from framework.physics.grid import Collider
from framework.physics.hull import UPRIGHT, Basis
from framework.physics.proxy import Proxy, are_excepted
from framework.physics.rider import Rider, Riders, turned_by
from framework.physics.space import collect
from framework.physics.sweep import Obstacle, first_hit

TELEPORT = 128.0
_SLOW = 2.0  # after a shorter step than this, a character finds its own way out

Pose = tuple[float, float, Basis]
"""A global position, and the axes there."""


class Platform:
    """Sweeps each step as it is made, so that it does not matter whether platform or character moves first."""

    def __init__(self) -> None:
        self.pose: Pose = 0.0, 0.0, UPRIGHT
        self.velocity, self.spin = Vector2.ZERO, 0.0
        self.measured_from: Pose | None = None
        self._lineage: list[tuple[Node2D, Transform2D]] = []
        """Its ancestors, and where they were when it was at `pose`."""
        self._is_pushing = False
        """Two characters that each carry a platform would otherwise push each other without end."""

    def forget(self) -> None:
        self._lineage = []

    def note(self, proxy: Proxy) -> None:
        """Takes where it is as the start of its next step."""
        self.pose = proxy.x, proxy.y, proxy.basis
        self._lineage = [(n, n.get_global_transform()) for n in proxy.node.ancestors() if isinstance(n, Node2D)]

    def measure(self, proxy: Proxy, delta: float) -> None:
        """Call as each tick starts."""
        x, y, basis = self.measured_from or (proxy.x, proxy.y, proxy.basis)
        if delta:
            self.velocity = vector(proxy.x - x, proxy.y - y) / delta
            self.spin = remainder(atan2(proxy.xy, proxy.xx) - atan2(basis[1], basis[0]), tau) / delta
        self.measured_from = proxy.x, proxy.y, proxy.basis

    def get_measures(self) -> tuple[Vector2, float, Pose | None]:
        return self.velocity, self.spin, self.measured_from

    def set_measures(self, measures: tuple[Vector2, float, Pose | None]) -> None:
        self.velocity, self.spin, self.measured_from = measures

    def follow(self, proxy: Proxy) -> None:
        """Call when it has moved, and been placed."""
        (x, y, basis), lineage = self.pose, self._lineage
        self.note(proxy)
        step = vector(proxy.x - x, proxy.y - y)
        if self._is_pushing or step.length() >= TELEPORT:
            return

        def step_at(place_x: float, place_y: float) -> Vector2:
            turn = None if basis == proxy.basis else turned_by(place_x - x, place_y - y, basis, proxy.basis)
            return step if turn is None else step + vector(*turn)

        left, top, right, bottom = proxy.bounds()
        if (
            not left <= right
            or (reach := max(step_at(i, j).length() for i in (left, right) for j in (top, bottom))) <= _SLOW
        ):
            return
        reach = min(reach, TELEPORT)
        moved = [proxy.node, *(node for node, transform in lineage if transform != node.get_global_transform())]
        self._is_pushing = True
        try:
            for rider in _riders_in(proxy, left - reach, top - reach, right + reach, bottom + reach):
                own = step_at(rider.proxy.x, rider.proxy.y)
                has_come_along = any(node.is_ancestor_of(rider.proxy.node) for node in moved)
                if _SLOW < own.length() < TELEPORT and not has_come_along:
                    _push(proxy, rider, own)
        finally:
            self._is_pushing = False


class PlatformProxy(Proxy):
    """An `AnimatableBody2D`'s."""

    def __init__(self, node: Node2D) -> None:
        super().__init__(node, is_mobile=True)
        self.platform = Platform()

    def remove(self) -> None:
        self.platform.forget()
        super().remove()

    def place(self) -> None:
        was_filed = self.is_filed
        super().place()
        if self.node is not None and not was_filed:
            self.platform.note(self)

    def moved(self, placement: Placement) -> None:
        super().moved(placement)
        if placement is self.placement and self.is_filed and self.node is not None:
            self.place()
            if self.node is not None:
                self.platform.follow(self)


def _riders_in(proxy: Proxy, left: float, top: float, right: float, bottom: float) -> list[Rider]:
    grids = [
        grid for grid in proxy.space.grids if grid.is_mobile and not (grid.is_area or grid.is_simulated or grid.source)
    ]
    near = dict[Rider, None]()
    for each in collect(grids, left, top, right, bottom):
        other = each.proxy
        if other.rider is not None and other.mask & proxy.layer and not are_excepted(proxy, other):
            near[other.rider] = None
    only = proxy.space.tree.service(Riders).only if near else None
    return [rider for rider in near if rider.platform is not proxy and (only is None or rider in only)]


def _push(proxy: Proxy, rider: Rider, step: Vector2) -> None:
    """From the platform's side, it is the character that has moved, the other way."""
    rider.ride()
    other, reach, obstacles = rider.proxy, step.length() + rider.margin, list[Obstacle]()
    for theirs in other.colliders:
        hull, x, y, near = theirs.hull, other.x, other.y, list[Collider]()
        proxy.collect(
            x + hull.left - reach, y + hull.top - reach, x + hull.right + reach, y + hull.bottom + reach, near
        )
        obstacles += [Obstacle(own, hull) for own in near]
    if hit := first_hit(obstacles, other.x + step.x, other.y + step.y, -step.x, -step.y, rider.margin):
        rider.shove((step * (1.0 - hit.time)).project(vector(hit.nx, hit.ny)), proxy)
        rider.ride()  # takes a new hold of whatever it stands on
