"""Keeps a fast platform from passing through the characters in its way."""

from __future__ import annotations

from framework.canvas.node2d import Node2D
from framework.canvas.placement import Placement
from framework.core import Transform2D, Vector2
from framework.core.vector2 import vector
from framework.physics.proxy import Proxy, are_excepted
from framework.physics.rider import Rider
from framework.physics.space import collect
from framework.physics.sweep import Obstacle, first_hit

_SLOW = 2.0  # after a shorter step than this, a character finds its own way out
_TELEPORT = 128.0


class Pusher(Proxy):
    """Sweeps each step as it is made, so that it does not matter whether platform or character moves first."""

    def __init__(self, node: Node2D) -> None:
        super().__init__(node, is_mobile=True)
        self._last_place = Vector2.ZERO
        self._lineage: list[tuple[Node2D, Transform2D]] = []
        """Its ancestors, and where they were then."""
        self._is_pushing = False
        """Two characters that each carry a platform would otherwise push each other without end."""

    def remove(self) -> None:
        super().remove()
        self._lineage = []

    def place(self) -> None:
        super().place()
        if self.node is None:
            return
        self._last_place = vector(self.x, self.y)
        self._lineage = [(n, n.get_global_transform()) for n in self.node.ancestors() if isinstance(n, Node2D)]

    def moved(self, placement: Placement) -> None:
        super().moved(placement)
        if placement is not self.placement or not self.is_filed or self.node is None:
            return
        start, lineage = self._last_place, self._lineage
        self.place()
        step = self._last_place - start
        if _SLOW < step.length() < _TELEPORT and not self._is_pushing:
            moved = [self.node, *(node for node, transform in lineage if transform != node.get_global_transform())]
            self._is_pushing = True
            try:
                for rider in self._riders_near(step):
                    if not any(node.is_ancestor_of(rider.proxy.node) for node in moved):  # or it has come along
                        self._push(rider, step)
            finally:
                self._is_pushing = False

    def _riders_near(self, step: Vector2) -> list[Rider]:
        grids = [grid for grid in self.space.grids if grid.is_mobile and not grid.is_area]
        reach, near = step.length(), dict[Rider, None]()
        for own in self.colliders:
            for each in collect(grids, own.left - reach, own.top - reach, own.right + reach, own.bottom + reach):
                other = each.proxy
                if other.rider is not None and other.mask & self.layer and not are_excepted(self, other):
                    near[other.rider] = None
        return [rider for rider in near if rider.platform is not self]

    def _push(self, rider: Rider, step: Vector2) -> None:
        """From the platform's side, it is the character that has moved, the other way."""
        rider.ride()
        other = rider.proxy
        obstacles = [Obstacle(own, theirs.hull) for own in self.colliders for theirs in other.colliders]
        if hit := first_hit(obstacles, other.x + step.x, other.y + step.y, -step.x, -step.y, rider.margin):
            rider.shove((step * (1.0 - hit.time)).project(vector(hit.nx, hit.ny)), self)
            rider.ride()  # takes a new hold of whatever it stands on
