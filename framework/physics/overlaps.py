"""Works out who is inside which area. Only what has moved is looked at."""

# kernel
from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING, final

from framework.core.native import native
from framework.physics.grid import Collider, Grid
from framework.physics.hull import SLACK, Hull, is_inside
from framework.physics.outline import is_buried
from framework.physics.proxy import Proxy
from framework.physics.space import Calls, Space, Stage, collect

if TYPE_CHECKING:
    from framework.scene import SceneTree

Pair = tuple[int, int, "Proxy", "Proxy"]
"""An area and what it sees, after their serials, by which pairs sort."""

_SLACK: float = SLACK
_SHAPE_SIGNALS = frozenset(("body_shape_entered", "body_shape_exited", "area_shape_entered", "area_shape_exited"))


def overlap(hull: Hull, x: float, y: float, other: Collider) -> bool:
    """Whether a hull at (x, y) is inside a collider, and does not merely touch it."""
    if hull.is_box and other.hull.is_box:
        return (
            other.left + _SLACK < x + hull.right
            and x + hull.left < other.right - _SLACK
            and other.top + _SLACK < y + hull.bottom
            and y + hull.top < other.bottom - _SLACK
        )
    if is_inside(other.hull, hull, x - other.x, y - other.y):
        return True
    return hull.is_flat and other.proxy.is_endless and is_buried(other, hull, x, y)


@final
@native
class Overlaps:
    """Keeps each proxy's `seen` and `seen_by`. An area's own list follows as each change is announced."""

    def __init__(self, tree: SceneTree) -> None:
        self._space: Space = tree.service(Space)
        self._space.add_stage(Stage.OVERLAPS, self._step)
        self._space.leaving.append(self._forget)
        self._space.moved = moved = list[Proxy]()
        for proxy in self._space.proxies:
            proxy.join_moved(moved)
        self._found: list[Collider] = []
        self._exits: list[Pair] = []
        self._entries: list[Pair] = []
        self._parted: dict[Proxy, list[Pair]] = {}
        """This step's exits, in case a handler frees one side before the exit has had its turn."""

    def _forget(self, proxy: Proxy) -> Calls:
        """Ends its overlaps at once, while handlers can still look at its node."""
        pairs: list[Pair] = self._parted.pop(proxy, [])
        for area in list(proxy.seen_by) if proxy.seen_by else ():
            pairs.append(_part(area, proxy))
        for other in list(proxy.seen) if proxy.seen else ():
            pairs.append(_part(proxy, other))
        return [partial(_announce, pair[2], pair[3]) for pair in sorted(pairs)]

    def _step(self) -> None:
        self._parted.clear()
        moved = self._space.moved
        if not moved:
            return
        self._space.moved = []
        watchers = self._grids_with_still_areas(moved)
        proxy: Proxy
        for proxy in moved:
            if proxy.grid is not None and proxy.grid.is_due(proxy):
                proxy.place()  # filing can wait until someone looks for it
            if proxy.is_area and (proxy.mask or proxy.seen):
                self._look(proxy)
            if (watchers or proxy.seen_by) and not proxy.is_endless:
                self._show(proxy, watchers, moved)
        for _, _, area, other in sorted(self._exits) + sorted(self._entries):
            self._space.announce(_announce, area, other)
        self._exits, self._entries = [], []

    def _grids_with_still_areas(self, moved: list[Proxy]) -> list[Grid]:
        """An area that has moved looks for itself, so only the others need to be shown what has moved."""
        watchers: list[Grid] = []
        grid: Grid
        proxy: Proxy
        for grid in self._space.grids:
            grid.still = grid.population
            if grid.mask:
                watchers.append(grid)
        for proxy in moved:  # which grows: the areas where tiles have changed count as moved
            if proxy.grid is not None:
                proxy.grid.still -= 1
            if proxy.is_endless:
                for left, top, right, bottom in proxy.take_changed_bounds():
                    for each in collect(watchers, left, top, right, bottom):
                        each.proxy.join_moved(moved)
        return [grid for grid in watchers if grid.still]

    def _look(self, area: Proxy) -> None:
        inside = self._touching(area, self._space.grids, True)
        if inside is not None:
            for other in inside:
                if area.seen is None or other not in area.seen:
                    self._entries.append(_meet(area, other))
        if area.seen and (inside is None or len(area.seen) > len(inside)):
            for other in list(area.seen):
                if inside is None or other not in inside:
                    self._exit(area, other)

    def _show(self, proxy: Proxy, grids: list[Grid], moved: list[Proxy]) -> None:
        around = self._touching(proxy, grids, False)
        area: Proxy
        if around is not None:
            for area in around:
                if (proxy.seen_by is None or area not in proxy.seen_by) and not area.is_among(moved):
                    self._entries.append(_meet(area, proxy))
        if proxy.seen_by:
            for area in list(proxy.seen_by):
                if not area.is_among(moved) and (around is None or area not in around):
                    self._exit(area, proxy)

    def _touching(self, proxy: Proxy, grids: list[Grid], is_looking: bool) -> dict[Proxy, None] | None:
        """What it would see in these grids, or else what would see it. None if there is nothing."""
        touching: dict[Proxy, None] | None = None
        own: Collider
        each: Collider
        grid: Grid
        for own in proxy.colliders:
            if self._found:
                self._found.clear()
            for grid in grids:
                if grid.layer & proxy.mask if is_looking else grid.mask & proxy.layer:
                    grid.collect(own.left, own.top, own.right, own.bottom, self._found)
            for each in self._found:
                if each.proxy is not proxy and overlap(own.hull, own.x, own.y, each):
                    seen: Proxy = each.proxy if is_looking else proxy
                    if not seen.is_area or seen.node.monitorable:
                        touching = {} if touching is None else touching
                        touching[each.proxy] = None
        return touching

    def _exit(self, area: Proxy, other: Proxy) -> None:
        self._exits.append(pair := _part(area, other))
        for side in (area, other):
            self._parted.setdefault(side, []).append(pair)


def _meet(area: Proxy, other: Proxy) -> Pair:
    if area.seen is None:
        area.seen = {}
    if other.seen_by is None:
        other.seen_by = {}
    area.seen[other] = other.seen_by[area] = None
    return area.serial, other.serial, area, other


def _part(area: Proxy, other: Proxy) -> Pair:
    assert area.seen is not None and other.seen_by is not None
    del area.seen[other], other.seen_by[area]
    return area.serial, other.serial, area, other


def _announce(area: Proxy, other: Proxy) -> None:
    if area.node is not None and other.node is not None:
        is_seen: bool = area.seen is not None and other in area.seen
        if other.is_endless and area.seen and not is_seen:  # a tile map is one body to the game
            is_seen = not area.seen.keys().isdisjoint(other.node._fw_proxies)
        if area.placement.signals is None or _SHAPE_SIGNALS.isdisjoint(area.placement.signals):
            area.node._fw_report_overlap(other.node, other.is_area, is_seen)
        else:
            area.node._fw_report_with_shapes(area.space, other.node, other.is_area, is_seen)
