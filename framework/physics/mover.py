"""Moves one body through the space."""

from __future__ import annotations

from collections.abc import Callable

from framework.core.vector2 import vector
from framework.physics.grid import Collider, Grid
from framework.physics.proxy import Proxy
from framework.physics.space import collect
from framework.physics.sweep import Hit, Obstacle, distant_hit, first_hit

Contact = tuple[Obstacle, float, float, float, float, float, float, float, float]
"""What was hit, the normal, where the body stopped, the motion that it tried, the fraction done, and the depth."""

DEFAULT_MARGIN = 0.08
_LONG_MOTION = 128.0
_ROOM, _TICKS_AHEAD, _MOST_AHEAD = 8.0, 32.0, 96.0
_MOST_PUSHES = 8


class Mover:
    """Remembers the fixed obstacles round a body, so that most moves need not search the space.

    What it remembers changes the cost of a move and never its result.
    """

    __slots__ = (
        *("bottom", "colliders", "fixed", "is_crowded", "left", "margin", "mobile_grids"),
        *("near", "proxy", "right", "top", "version"),
    )

    def __init__(self, proxy: Proxy) -> None:
        self.proxy = proxy
        self.margin = DEFAULT_MARGIN
        self.near: list[Obstacle] | None = None
        """What this move can reach, or None if that is too much to list."""
        self.is_crowded = False
        """Whether the body may be inside something."""
        self.fixed: list[Obstacle] = []
        self.mobile_grids: list[Grid] = []
        self.colliders: list[Collider] = []
        self.left = self.top = self.right = self.bottom = 0.0
        self.version = -1

    def look_around(self, x: float, y: float, dx: float, dy: float, extra: float) -> None:
        """Prepares for any path from (x, y) that is no longer than (dx, dy) and `extra` together."""
        reach = abs(dx) + abs(dy) + extra
        if not reach < _LONG_MOTION:
            self.near, self.is_crowded = None, True
            return
        left, top, right, bottom = x - reach, y - reach, x + reach, y + reach
        proxy = self.proxy
        if not (
            self.left < left
            and right < self.right
            and self.top < top
            and bottom < self.bottom
            and self.version == proxy.space.version
            and self.colliders is proxy.colliders
        ):
            self._survey(left, top, right, bottom, dx, dy)
        candidates = self.fixed
        if self.mobile_grids and (self.mobile_grids != [proxy.grid] or self.mobile_grids[0].population > 1):
            candidates = candidates + self.find(left, top, right, bottom, self.mobile_grids)
        near = self.near = []
        self.is_crowded = False
        for each in candidates:
            if each.left < right and each.right > left and each.top < bottom and each.bottom > top:
                near.append(each)
                if each.top < y and y < each.bottom and each.left < x and x < each.right:
                    self.is_crowded = True

    def find(
        self, left: float, top: float, right: float, bottom: float, grids: list[Grid] | None = None
    ) -> list[Obstacle]:
        """What the body could meet while its origin stays in a rectangle."""
        proxy, found = self.proxy, []
        if grids is None:
            grids = proxy.space.grids_on(proxy.mask)
        for own in proxy.colliders:
            hull = own.hull
            for other in collect(grids, left + hull.left, top + hull.top, right + hull.right, bottom + hull.bottom):
                if other.proxy is not proxy and not are_excepted(proxy, other.proxy):
                    found.append(Obstacle(other, hull))
        return found

    def cast(self, x: float, y: float, dx: float, dy: float) -> Hit | None:
        if self.near is None:
            return distant_hit(self.find, x, y, dx, dy, self.margin)
        return first_hit(self.near, x, y, dx, dy, self.margin) if dx or dy else None

    def recover(self, x: float, y: float, dx: float, dy: float, extra: float) -> Contact | None:
        """Pushes the body out of whatever it is inside, deepest first, and looks around again from there."""
        near, pushed = self.near, None
        for _ in range(_MOST_PUSHES):
            deepest = None
            for each in self.find(x, y, x, y) if near is None else near:
                way_out = each.depth_of(x, y)
                if way_out and (not deepest or way_out[0] > deepest[0]) and self._lifts(each, *way_out, dx, dy):
                    deepest = (*way_out, each)
            if deepest is None:
                break
            depth, nx, ny, obstacle = deepest
            push = depth if pushed else depth + self.margin  # no margin in a squeeze, where there may be no room
            if obstacle.collider.proxy.is_mobile:  # what moves may squeeze it, but not press it through the level
                hit = self.cast_among(lambda other: not other.is_mobile, x, y, nx * push, ny * push, 0.0)
                push *= hit[0] if hit else 1.0
            x, y, near, pushed = x + nx * push, y + ny * push, None, pushed or deepest
        if pushed is None:
            return None
        self.look_around(x, y, dx, dy, extra)
        depth, nx, ny, obstacle = pushed
        return obstacle, nx, ny, x, y, 0.0, 0.0, 0.0, depth

    def collide(
        self, x: float, y: float, dx: float, dy: float, report_recovery: bool
    ) -> tuple[float, float, Contact | None]:
        """Where a straight motion ends, and what ended it."""
        self.look_around(x, y, dx, dy, self.margin)
        contact = self.recover(x, y, dx, dy, self.margin) if self.is_crowded else None
        if contact is not None:
            x, y = contact[3:5]
        if (hit := self.cast(x, y, dx, dy)) is None:
            return x + dx, y + dy, contact if report_recovery else None
        time, nx, ny, obstacle = hit
        x, y = x + dx * time, y + dy * time
        return x, y, (obstacle, nx, ny, x, y, dx, dy, time, contact[8] if contact else 0.0)

    def cast_among(
        self, is_wanted: Callable[[Proxy], bool], x: float, y: float, dx: float, dy: float, margin: float
    ) -> Hit | None:
        """A cast that needs no `look_around`, and meets only some bodies."""

        def find(*box: float) -> list[Obstacle]:
            left, top, right, bottom = box
            return [each for each in self.find(left, top, right, bottom) if is_wanted(each.collider.proxy)]

        return distant_hit(find, x, y, dx, dy, margin)

    def _lifts(self, obstacle: Obstacle, depth: float, nx: float, ny: float, dx: float, dy: float) -> bool:
        """Whether an obstacle pushes back. A ledge does only what has barely sunk in, or what it has risen to meet."""
        way = obstacle.one_way
        if way is None:
            return True
        if way.x * nx + way.y * ny > -1e-5:
            return False
        proxy, rise = obstacle.collider.proxy, 0.0
        if proxy.carries:
            speed = proxy.node._fw_velocity_at(vector(obstacle.x, obstacle.y))
            rise = max(-way.x * speed.x - way.y * speed.y, 0.0) * proxy.space.tree.physics_delta
        return way.x * dx + way.y * dy >= -rise and depth + self.margin < way.margin + rise - 1e-3

    def _survey(self, left: float, top: float, right: float, bottom: float, dx: float, dy: float) -> None:
        dx, dy = dx * _TICKS_AHEAD, dy * _TICKS_AHEAD
        if (ahead := abs(dx) + abs(dy)) > _MOST_AHEAD:
            dx, dy = dx * _MOST_AHEAD / ahead, dy * _MOST_AHEAD / ahead
        self.left, self.right = (left + dx - _ROOM, right + _ROOM) if dx < 0 else (left - _ROOM, right + dx + _ROOM)
        self.top, self.bottom = (top + dy - _ROOM, bottom + _ROOM) if dy < 0 else (top - _ROOM, bottom + dy + _ROOM)
        proxy, fixed_grids = self.proxy, list[Grid]()
        self.mobile_grids = []
        for grid in proxy.space.grids_on(proxy.mask):
            (self.mobile_grids if grid.is_mobile else fixed_grids).append(grid)
        self.fixed = self.find(self.left, self.top, self.right, self.bottom, fixed_grids)
        self.version, self.colliders = proxy.space.version, proxy.colliders


class Probe(Mover):
    """A mover for tests. They point anywhere, so it looks ahead along the way that they have been drifting."""

    __slots__ = ("_blocker", "_last")

    def __init__(self, proxy: Proxy) -> None:
        super().__init__(proxy)
        self._last = proxy.x, proxy.y
        self._blocker: list[Obstacle] = []

    def is_blocked(self, x: float, y: float, dx: float, dy: float) -> bool:
        """Whatever was in the way last time probably still is, so that is tried first."""
        is_current = self.version == self.proxy.space.version and self.colliders is self.proxy.colliders
        if is_current and first_hit(self._blocker, x, y, dx, dy, self.margin):
            return True
        contact = self.collide(x, y, dx, dy, False)[2]
        self._blocker = [contact[0]] if contact and contact[0] in self.fixed else []
        return contact is not None

    def _survey(self, left: float, top: float, right: float, bottom: float, dx: float, dy: float) -> None:
        (last_x, last_y), x, y = self._last, (left + right) / 2, (top + bottom) / 2
        self._last, self._blocker = (x, y), []
        super()._survey(left, top, right, bottom, x - last_x, y - last_y)


def are_excepted(a: Proxy, b: Proxy) -> bool:
    """Whether either body has been told to pass through the other."""
    return b.node in a.exceptions or a.node in b.exceptions
