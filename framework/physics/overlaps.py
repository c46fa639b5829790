"""Works out who is inside which area. Only what has moved is looked at."""

from __future__ import annotations

from framework.physics.grid import Collider, Grid
from framework.physics.hull import SLACK, Hull, difference, separation
from framework.physics.proxy import Proxy
from framework.physics.space import Space, Stage
from framework.scene import SceneTree

Pair = tuple[Proxy, Proxy]


def overlap(hull: Hull, x: float, y: float, other: Collider) -> bool:
    """Whether a hull at (x, y) is inside a collider, and does not merely touch it."""
    if hull.is_box and other.hull.is_box:
        return (
            other.left + SLACK < x + hull.right
            and x + hull.left < other.right - SLACK
            and other.top + SLACK < y + hull.bottom
            and y + hull.top < other.bottom - SLACK
        )
    return separation(difference(other.hull, hull), x - other.x, y - other.y)[0] < -SLACK


class Overlaps:
    """Keeps each proxy's `seen` and `seen_by`. An area's own list follows as each change is announced."""

    def __init__(self, tree: SceneTree) -> None:
        self._space = tree.service(Space)
        self._space.add_stage(Stage.OVERLAPS, self._step)
        self._space.leaving.connect(self.forget)
        self._changes: list[Pair] = []
        self._parted: dict[Proxy, list[Pair]] = {}
        """This step's exits, in case a handler frees one side before the exit has had its turn."""

    def forget(self, proxy: Proxy) -> None:
        """Ends its overlaps at once, while handlers can still look at its node."""
        pairs = [(area, proxy) for area in proxy.seen_by] + [(proxy, other) for other in proxy.seen]
        for area, other in pairs:
            self._unlink(area, other)
        pairs += self._parted.pop(proxy, ())
        for area, other in sorted(pairs, key=_by_serials):
            self._announce(area, other)

    def _step(self) -> None:
        space = self._space
        self._parted.clear()
        if not space.moved:
            return
        moved, space.moved = space.moved, {}
        if any(proxy.is_endless for proxy in moved):
            moved.update({proxy: None for proxy in space.proxies if proxy.is_area})
        still_areas = self._grids_with_still_areas(moved)
        targets: dict[int, list[Grid]] = {}
        watchers: dict[int, list[Grid]] = {}
        for proxy in moved:
            if proxy in proxy.grid.unfiled:  # type: ignore[union-attr]
                proxy.place()  # filing can wait until someone looks for it
            if proxy.is_area:
                if proxy.mask not in targets:
                    targets[proxy.mask] = space.grids_on(proxy.mask, areas=True)
                self._look(proxy, targets[proxy.mask])
            if not proxy.is_endless:
                if proxy.layer not in watchers:
                    watchers[proxy.layer] = [grid for grid in still_areas if grid.mask & proxy.layer]
                if watchers[proxy.layer] or proxy.seen_by:
                    self._show(proxy, watchers[proxy.layer], moved)
        changes, self._changes = self._changes, []
        for area, other in sorted(changes, key=lambda pair: (pair[1] in pair[0].seen, _by_serials(pair))):
            space.announce(self._announce, area, other)  # exits first

    def _grids_with_still_areas(self, moved: dict[Proxy, None]) -> list[Grid]:
        """An area that has moved looks for itself, so only the others need to be shown what has moved."""
        still = {grid: grid.population for grid in self._space.grids if grid.is_area}
        for proxy in moved:
            if proxy.is_area and proxy.grid is not None:
                still[proxy.grid] -= 1
        return [grid for grid, count in still.items() if count]

    def _look(self, area: Proxy, grids: list[Grid]) -> None:
        inside = _touching(area, grids)
        if inside or area.seen:
            inside = {other: None for other in inside if not other.is_area or other.node.monitorable}
            for other in inside.keys() ^ area.seen.keys():
                self._toggle(area, other)

    def _show(self, proxy: Proxy, grids: list[Grid], moved: dict[Proxy, None]) -> None:
        around = _touching(proxy, grids)
        if around or proxy.seen_by:
            if proxy.is_area and not proxy.node.monitorable:
                around = {}
            for area in around.keys() ^ proxy.seen_by.keys():
                if area not in moved:
                    self._toggle(area, proxy)

    def _toggle(self, area: Proxy, other: Proxy) -> None:
        if other in area.seen:
            self._unlink(area, other)
            for side in (area, other):
                self._parted.setdefault(side, []).append((area, other))
        else:
            area.seen[other] = other.seen_by[area] = None
        self._changes.append((area, other))

    def _unlink(self, area: Proxy, other: Proxy) -> None:
        del area.seen[other], other.seen_by[area]

    def _announce(self, area: Proxy, other: Proxy) -> None:
        if area.node is not None and other.node is not None:
            area.node._fw_report_overlap(other.node, other.is_area, other in area.seen)


def _touching(proxy: Proxy, grids: list[Grid]) -> dict[Proxy, None]:
    touching: dict[Proxy, None] = {}
    for own in proxy.colliders:
        found: list[Collider] = []
        for grid in grids:
            grid.collect(own.left, own.top, own.right, own.bottom, found)
        for other in found:
            if other.proxy is not proxy and other.proxy not in touching and overlap(own.hull, own.x, own.y, other):
                touching[other.proxy] = None
    return touching


def _by_serials(pair: Pair) -> tuple[int, int]:
    return pair[0].serial, pair[1].serial
