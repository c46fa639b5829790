"""The plain data behind a tree's physics nodes, and the step that follows each tick."""

# kernel
from __future__ import annotations

from collections import deque
from collections.abc import Callable, Iterator
from enum import IntEnum
from functools import partial
from typing import TYPE_CHECKING, Any, final

from framework.core import Vector2
from framework.core.errors import call_all
from framework.core.native import native
from framework.physics.grid import Collider, Grid

if TYPE_CHECKING:
    from framework.physics.proxy import Proxy
    from framework.scene import SceneTree

Calls = list[Callable[[], object]]


class Stage(IntEnum):
    """The parts of a step, in order. Each joins when a game first needs it."""

    DYNAMICS = 0
    RIDERS = 1
    OVERLAPS = 2
    SHAPE_OVERLAPS = 3
    PICKING = 4


@final
@native
class Space:
    def __init__(self, tree: SceneTree) -> None:
        self.tree = tree
        self.gravity = Vector2(0.0, 980.0)
        self.linear_damp, self.angular_damp = 0.1, 1.0
        self.fields: dict[Proxy, None] = {}
        """The areas that change gravity or damping."""
        self.grids: list[Grid] = []
        self.proxies: dict[Proxy, None] = {}
        self.serials = 0
        self.version = 0
        """Goes up when anything changes that is not mobile, so that a body can keep what it knows of its level."""
        self.edits: list[tuple[float, float, float, float]] | None = None
        """Where tiles have changed, once there are rigid bodies. Each of these accounts for one step of `version`."""
        self.moved: list[Proxy] | None = None
        """What areas have yet to look at, once there are areas."""
        self.leaving: list[Callable[[Proxy], Calls]] = []
        """Each forgets a proxy, and returns the signals that its node's leaving calls for."""
        self.announcements: deque[Callable[[], object]] = deque()
        """Signals wait here for the end of the step, when a handler can safely do anything."""
        self._shared_grids: dict[tuple[int, ...], Grid] = {}
        self._stages: dict[Stage, Callable[[], None]] = {}

    def join(self, kind: tuple[int, int, bool, bool, bool], is_shared: bool) -> Grid:
        """The grid for one more of a kind, which is what `Grid` takes."""
        grid: Grid | None = self._shared_grids.get(kind) if is_shared else None
        if grid is None:
            grid = Grid(*kind)
            self.grids.append(grid)
            self.version += 1
            if is_shared:
                self._shared_grids[kind] = grid
        grid.population += 1
        return grid

    def part(self, grid: Grid) -> None:
        grid.population -= 1
        if not grid.population:
            self.grids.remove(grid)
            if grid.source is None:
                del self._shared_grids[grid.layer, grid.mask, grid.is_area, grid.is_mobile, grid.is_simulated]
            self.version += 1

    def grids_on(self, mask: int, bodies: bool = True, areas: bool = False) -> list[Grid]:
        grids = []
        grid: Grid
        for grid in self.grids:
            if grid.layer & mask and (areas if grid.is_area else bodies):
                grids.append(grid)
        return grids

    def add_stage(self, stage: Stage, run: Callable[[], None]) -> None:
        self._stages = dict(sorted({**self._stages, stage: run}.items()))
        self.tree.physics_stepped.connect(self._step)

    def announce(self, function: Callable[..., object], *arguments: Any) -> None:
        self.announcements.append(partial(function, *arguments))

    def _step(self) -> None:
        if not self.tree.paused:
            try:
                for run in self._stages.values():
                    run()
            finally:
                if self.announcements:
                    call_all(_drained(self.announcements))


def _drained(queue: deque[Callable[[], object]]) -> Iterator[Callable[[], object]]:
    while queue:
        yield queue.popleft()


def collect(grids: list[Grid], left: float, top: float, right: float, bottom: float) -> list[Collider]:
    """The colliders whose bounds touch a rectangle, oldest first."""
    found: list[Collider] = []
    grid: Grid
    for grid in grids:
        grid.collect(left, top, right, bottom, found)
    if len(found) > 1:
        found.sort()
    return found
