"""Moves one body through the space."""

# kernel
from __future__ import annotations

from collections.abc import Callable
from functools import partial

from framework.core.native import native
from framework.core.vector2 import Vector2, vector
from framework.physics.grid import Collider, Grid
from framework.physics.hull import SLACK
from framework.physics.outline import Intrusion
from framework.physics.proxy import Proxy, are_excepted
from framework.physics.space import collect
from framework.physics.sweep import Hit, Obstacle, distant_hit, first_hit

DEFAULT_MARGIN = 0.08
_SLACK: float = SLACK
_LONG_MOTION: float = 128.0
_ROOM: float = 8.0
_TICKS_AHEAD: float = 32.0
_MOST_AHEAD: float = 96.0
_MOST_PUSHES: int = 8


@native
class Mover:
    """Remembers the fixed obstacles round a body, so that most moves need not search the space.

    What it remembers changes the cost of a move and never its result.
    """

    is_far: bool = False
    """Whether this move can reach too much to list."""
    is_crowded: bool = False
    """Whether the body may be inside something."""
    colliders: list[Collider] | None = None

    def __init__(self, proxy: Proxy) -> None:
        self.proxy = proxy
        self.margin: float = DEFAULT_MARGIN
        self.near: list[Obstacle] = []
        """What this move can reach."""
        self.fixed: list[Obstacle] = []
        self.mobile_grids: list[Grid] = []
        self.left = self.top = self.right = self.bottom = 0.0
        self.version = -1

    def look_around(self, x: float, y: float, dx: float, dy: float, extra: float) -> None:
        """Prepares for any path from (x, y) that is no longer than (dx, dy) and `extra` together."""
        reach = abs(dx) + abs(dy) + extra
        self.near.clear()
        self.is_far = self.is_crowded = not reach < _LONG_MOTION
        if self.is_far:
            return
        left, top, right, bottom = x - reach, y - reach, x + reach, y + reach
        is_known = self.left < left and right < self.right and self.top < top and bottom < self.bottom
        if not (is_known and self.is_current()):
            self.survey(left, top, right, bottom, dx, dy)
        candidates = self.fixed
        if self.mobile_grids:
            grid: Grid = self.mobile_grids[0]
            if len(self.mobile_grids) > 1 or grid is not self.proxy.grid or grid.population > 1:
                candidates = candidates + self.find(left, top, right, bottom, self.mobile_grids)
        each: Obstacle
        for each in candidates:
            if each.left < right and each.right > left and each.top < bottom and each.bottom > top:
                self.near.append(each)
                if each.top < y < each.bottom and each.left < x < each.right:
                    self.is_crowded = True

    def is_current(self) -> bool:
        return self.version == self.proxy.space.version and self.colliders is self.proxy.colliders

    def find(
        self, left: float, top: float, right: float, bottom: float, grids: list[Grid] | None = None
    ) -> list[Obstacle]:
        """What the body could meet while its origin stays in a rectangle."""
        proxy, found = self.proxy, []
        if grids is None:
            grids = proxy.space.grids_on(proxy.mask)
        own: Collider
        other: Collider
        for own in proxy.colliders:
            if proxy.rays is not None and own.index in proxy.rays:
                continue
            hull = own.hull
            for other in collect(grids, left + hull.left, top + hull.top, right + hull.right, bottom + hull.bottom):
                if other.proxy is not proxy and not are_excepted(proxy, other.proxy):
                    found.append(Obstacle(other, hull))
        return found

    def cast(self, x: float, y: float, dx: float, dy: float) -> Hit | None:
        if self.is_far:
            return self.sweep(x, y, dx, dy, self.margin)
        return first_hit(self.near, x, y, dx, dy, self.margin, _SLACK) if dx or dy else None

    def sweep(self, x: float, y: float, dx: float, dy: float, margin: float) -> Hit | None:
        """A cast that needs no `look_around`."""
        return distant_hit(self.find, x, y, dx, dy, margin)

    def cast_among(
        self, is_wanted: Callable[[Proxy], bool], x: float, y: float, dx: float, dy: float, margin: float
    ) -> Hit | None:
        """A `sweep` that meets only some bodies."""
        return distant_hit(partial(self._find_among, is_wanted), x, y, dx, dy, margin)

    def slide_among(
        self, is_wanted: Callable[[Proxy], bool], x: float, y: float, motion: Vector2, margin: float
    ) -> tuple[float, float]:
        """Where a motion ends that slides along the first of those that it meets."""
        for _ in range(2):
            hit = self.cast_among(is_wanted, x, y, motion.x, motion.y, margin)
            if hit is None:
                return x + motion.x, y + motion.y
            x, y, motion = hit.x, hit.y, (motion * (1.0 - hit.time)).slide(vector(hit.nx, hit.ny))
        return x, y

    def recover(self, x: float, y: float, dx: float, dy: float, extra: float) -> Hit | None:
        """Pushes the body out of whatever it is inside, deepest first, and looks around again from there."""
        pushed: Hit | None = None
        for _ in range(_MOST_PUSHES):
            near = self.near if pushed is None and not self.is_far else self.find(x, y, x, y)
            deepest = self._deepest(near, x, y, dx, dy)
            if deepest is None:
                break
            push = deepest.depth
            if pushed is None:  # no margin in a squeeze, where there may be no room
                push, pushed = push + self.margin, deepest
            pusher: Proxy = deepest.obstacle.collider.proxy
            if pusher.is_mobile and not pusher.is_simulated:  # it may squeeze it, but not press it through the level
                x, y = self.slide_among(_is_fixed, x, y, vector(deepest.nx * push, deepest.ny * push), 0.0)
                continue
            if pusher.is_simulated:  # a rigid body gives way, so there is no need to slide
                hit = self.cast_among(_is_fixed, x, y, deepest.nx * push, deepest.ny * push, 0.0)
                push *= 1.0 if hit is None else hit.time
            x, y = x + deepest.nx * push, y + deepest.ny * push
        if pushed is not None:
            self.look_around(x, y, dx, dy, extra)
            pushed.x, pushed.y = x, y
        return pushed

    def collide(self, x: float, y: float, dx: float, dy: float, report_recovery: bool, is_test: bool) -> Hit | None:
        """Moves the body straight, unless this is a test, and returns what stopped it."""
        self.look_around(x, y, dx, dy, self.margin)
        recovery = self.recover(x, y, dx, dy, self.margin) if self.is_crowded else None
        if recovery is not None:
            x, y = recovery.x, recovery.y
        hit = self.cast(x, y, dx, dy)
        if hit is not None and recovery is not None:
            hit.depth = recovery.depth
        if not is_test:
            self.proxy.move_to(x + dx if hit is None else hit.x, y + dy if hit is None else hit.y)
        return recovery if hit is None and report_recovery else hit

    def survey(self, left: float, top: float, right: float, bottom: float, dx: float, dy: float) -> None:
        dx, dy = dx * _TICKS_AHEAD, dy * _TICKS_AHEAD
        if (ahead := abs(dx) + abs(dy)) > _MOST_AHEAD:
            dx, dy = dx * _MOST_AHEAD / ahead, dy * _MOST_AHEAD / ahead
        self.left, self.right = left + min(dx, 0.0) - _ROOM, right + max(dx, 0.0) + _ROOM
        self.top, self.bottom = top + min(dy, 0.0) - _ROOM, bottom + max(dy, 0.0) + _ROOM
        fixed_grids: list[Grid] = []
        self.mobile_grids = []
        grid: Grid
        for grid in self.proxy.space.grids_on(self.proxy.mask):
            (self.mobile_grids if grid.is_mobile else fixed_grids).append(grid)
        self.fixed = self.find(self.left, self.top, self.right, self.bottom, fixed_grids)
        self.version, self.colliders = self.proxy.space.version, self.proxy.colliders

    def _find_among(
        self, is_wanted: Callable[[Proxy], bool], left: float, top: float, right: float, bottom: float
    ) -> list[Obstacle]:
        return [each for each in self.find(left, top, right, bottom) if is_wanted(each.collider.proxy)]

    def _deepest(self, near: list[Obstacle], x: float, y: float, dx: float, dy: float) -> Hit | None:
        deepest: Hit | None = None
        each: Obstacle
        for each in near:
            inside = each.depth_of(x, y)
            if inside is not None and (deepest is None or inside.depth > deepest.depth):
                if each.one_way is not None and self._lifts(inside, dx, dy):  # but the ledge as a whole may not
                    each.through_outline(inside, self._intrusion(each, x, y))
                if self._lifts(inside, dx, dy):
                    deepest = inside
        if deepest is None or deepest.obstacle.one_way is not None:
            return deepest
        return deepest.obstacle.through_outline(deepest, self._intrusion(deepest.obstacle, x, y))

    def _intrusion(self, obstacle: Obstacle, x: float, y: float) -> Intrusion:
        way = obstacle.intrusion_at(x, y)
        way.body, way.grids = self.proxy, self.proxy.space.grids_on(self.proxy.mask)
        return way

    def _lifts(self, inside: Hit, dx: float, dy: float) -> bool:
        """Whether an obstacle pushes back. A ledge does only what has barely sunk in, or what it has risen to meet."""
        way = inside.obstacle.one_way
        if way is None:
            return True
        if way.x * inside.nx + way.y * inside.ny > -1e-5:
            return False
        proxy, rise = inside.obstacle.collider.proxy, 0.0
        if proxy.carries:
            speed: Vector2 = proxy.node._fw_velocity_at(vector(inside.x, inside.y))
            rise = max(-way.x * speed.x - way.y * speed.y, 0.0) * proxy.space.tree.physics_delta
        return way.x * dx + way.y * dy >= -rise and inside.depth + self.margin < way.margin + rise - 1e-3


@native
class Probe(Mover):
    """A mover for tests. They point anywhere, so it looks ahead along the way that they have been drifting."""

    def __init__(self, proxy: Proxy) -> None:
        Mover.__init__(self, proxy)
        self._last_x: float = proxy.x
        self._last_y: float = proxy.y
        self._blocker: list[Obstacle] = []

    def is_blocked(self, x: float, y: float, dx: float, dy: float) -> bool:
        """Whatever was in the way last time probably still is, so that is tried first."""
        if self.is_current() and first_hit(self._blocker, x, y, dx, dy, self.margin) is not None:
            return True
        hit = self.collide(x, y, dx, dy, False, True)
        self._blocker = [hit.obstacle] if hit is not None and hit.obstacle in self.fixed else []
        return hit is not None

    def survey(self, left: float, top: float, right: float, bottom: float, dx: float, dy: float) -> None:
        x, y = (left + right) / 2, (top + bottom) / 2
        dx, dy, self._last_x, self._last_y, self._blocker = x - self._last_x, y - self._last_y, x, y, []
        Mover.survey(self, left, top, right, bottom, dx, dy)


def mover_of(proxy: Proxy, margin: float) -> Mover:
    mover: Mover = proxy.mover or Mover(proxy)
    proxy.mover, mover.margin = mover, float(margin)
    return mover


def probe_of(proxy: Proxy, margin: float) -> Probe:
    """Tests have a mover of their own, so that looking ahead does not cost a body what it knows of its level."""
    probe: Probe = proxy.probe or Probe(proxy)
    proxy.probe, probe.margin = probe, float(margin)
    return probe


def _is_fixed(proxy: Proxy) -> bool:
    return not proxy.is_mobile
