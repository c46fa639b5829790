"""Moves a point among obstacles. A whole path is tested at once, so no speed is too high."""

# kernel
from __future__ import annotations

from collections.abc import Callable
from math import hypot, inf
from typing import final

from framework.core.native import native
from framework.physics.grid import Collider
from framework.physics.hull import SLACK, Hull, difference, entry, separation, thickened
from framework.physics.outline import DEEPEST, HAIR, Intrusion

Finder = Callable[[float, float, float, float], list["Obstacle"]]

_FIRST_STRIDE: float = 128.0
_SLACK: float = SLACK
_INFINITY: float = inf
_HAIR: float = HAIR
_TIE: float = 1e-4
_TOEHOLD: float = 0.1  # as in Godot, a box slips past a ledge that it overlaps by no more than this


@final
@native
class Hit:
    """A motion of (dx, dy) that ended at (x, y), after a fraction `time` of it, on a surface with a normal."""

    obstacle: Obstacle
    nx: float
    ny: float
    x: float
    y: float
    dx: float = 0.0
    dy: float = 0.0
    time: float = 0.0
    depth: float = 0.0
    """How far inside something it began. Negative for the distance to something that it is beside."""


@final
@native
class Obstacle:
    """The places where a moving hull cannot be, because of one collider."""

    is_suspect: bool = False
    """Whether the hull may come to it from inside a neighbour, through an edge that is not on the outline."""

    def __init__(self, collider: Collider, moving: Hull, slack: float = SLACK, is_two_way: bool = False) -> None:
        self.collider, self.moving, self.is_two_way = collider, moving, is_two_way
        self.one_way = None if is_two_way else collider.one_way
        if moving.is_flat and slack > 0.0 and collider.proxy.is_endless:
            moving = thickened(moving)
        self.skin: float = slack if slack < 0.0 and not collider.hull.is_flat else _SLACK
        """How far in a point must be to count as inside. A ray need only touch, unless there is no inside."""
        self.x: float = collider.x
        self.y: float = collider.y
        self.left: float = collider.left - moving.right + slack
        self.top: float = collider.top - moving.bottom + slack
        self.right: float = collider.right - moving.left - slack
        self.bottom: float = collider.bottom - moving.top - slack
        self.hull: Hull | None = None if moving.is_box and collider.hull.is_box else difference(collider.hull, moving)
        """None when the bounds say it all."""

    def touch_at(self, x: float, y: float, nx: float, ny: float, depth: float) -> Hit:
        hit = Hit()
        hit.obstacle, hit.x, hit.y, hit.nx, hit.ny, hit.depth = self, x, y, nx, ny, depth
        return hit

    def depth_of(self, x: float, y: float) -> Hit | None:
        """How far inside a point is and the shortest way out, or None if it is outside."""
        if not (self.left < x < self.right and self.top < y < self.bottom):
            return None
        if self.hull is not None:
            gap, nx, ny = separation(self.hull, x - self.x, y - self.y)
            return self.touch_at(x, y, nx, ny, -gap) if gap < -self.skin else None
        up, down, back, ahead = y - self.top, self.bottom - y, x - self.left, self.right - x
        if min(up, down) <= min(back, ahead):
            return self.touch_at(x, y, 0.0, -1.0 if up <= down else 1.0, min(up, down) + _SLACK)
        return self.touch_at(x, y, -1.0 if back <= ahead else 1.0, 0.0, min(back, ahead) + _SLACK)

    def gap_to(self, x: float, y: float, within: float) -> Hit | None:
        """How far outside a point is and in which direction, or None if that is more than `within`."""
        if not (self.left - within < x < self.right + within and self.top - within < y < self.bottom + within):
            return None
        hull = difference(self.collider.hull, self.moving) if self.hull is None else self.hull
        gap, nx, ny = separation(hull, x - self.x, y - self.y)
        return self.touch_at(x, y, nx, ny, -gap) if -_SLACK <= gap <= within else None

    def intrusion_at(self, x: float, y: float) -> Intrusion:
        return Intrusion(self.collider, self.moving, x, y, self.is_two_way or self.one_way is not None)

    def through_outline(self, inside: Hit, way: Intrusion) -> Hit:
        """Turns a way out of this piece into a way out of the whole solid, if there is one within reach."""
        if way.find_way_out(inside.nx, inside.ny, DEEPEST) and not way.is_direct:
            inside.nx, inside.ny, inside.depth = way.nx, way.ny, way.depth
        return inside

    def box_entry(self, x: float, y: float, dx: float, dy: float) -> tuple[float, float, float]:
        """`entry` for its bounds."""
        time, leaves, across, beyond, nx, ny = -_INFINITY, _INFINITY, -_INFINITY, _INFINITY, 0.0, 0.0
        if dy > 0.0:
            time, leaves, ny = (self.top - y) / dy, (self.bottom - y) / dy, -1.0
        elif dy < 0.0:
            time, leaves, ny = (self.bottom - y) / dy, (self.top - y) / dy, 1.0
        elif not self.top < y < self.bottom:
            return _INFINITY, 0.0, 0.0
        if dx > 0.0:
            across, beyond, nx = (self.left - x) / dx, (self.right - x) / dx, -1.0
        elif dx < 0.0:
            across, beyond, nx = (self.right - x) / dx, (self.left - x) / dx, 1.0
        elif not self.left < x < self.right:
            return _INFINITY, 0.0, 0.0
        if across > time:
            time, ny = across, 0.0
        else:
            nx = 0.0
        return _INFINITY if time >= leaves or time >= beyond else time, nx, ny


def first_hit(
    obstacles: list[Obstacle], x: float, y: float, dx: float, dy: float, margin: float, slack: float = SLACK
) -> Hit | None:
    """What a motion runs into, stopping `margin` short of it.

    The winner is chosen by the true surfaces and the margin is taken off afterwards. So a face that is buried in a
    neighbouring tile can at most tie, and whatever fits through a gap gets through.
    """
    soonest: float = _INFINITY
    normal_x, normal_y = 0.0, 0.0
    is_tied: bool = False
    tie: float = _TIE / (abs(dx) + abs(dy) or 1.0)
    each: Obstacle
    first: Obstacle | None = None
    passed: list[float] | None = None
    time: float
    nx: float
    ny: float
    wedged: Hit | None
    way: Intrusion
    for each in obstacles:
        if each.hull is None:
            time, nx, ny = each.box_entry(x, y, dx, dy)
        else:
            time, nx, ny = entry(each.hull, x - each.x, y - each.y, dx, dy, slack)
        if time >= soonest + tie:
            continue
        if time < 0.0:  # behind us, or else we are wedged in it and may go no deeper
            wedged = each.depth_of(x, y) if each.one_way is None else None
            if wedged is None or (wedged.nx * dx + wedged.ny * dy > -1e-9 and not each.is_suspect):
                continue
            time, nx, ny = 0.0, wedged.nx, wedged.ny
        if each.one_way is not None and not _stops(each, x, dx, dy, time, nx, ny):
            passed = [time] if passed is None else [*passed, time]
            continue
        if each.is_suspect or (each.one_way is not None and _is_in_ledge(obstacles, x + dx * time, y + dy * time)):
            way = each.intrusion_at(x + dx * time, y + dy * time)
            if not way.find_way_out(nx, ny, 32 * abs(slack) + _HAIR):
                continue
            nx, ny, closing = way.nx, way.ny, -way.nx * dx - way.ny * dy
            if closing < 1e-9 or way.depth - closing * time > _TIE:  # it began below that surface
                continue
        is_tied = time > soonest - tie and (is_tied or abs(nx - normal_x) + abs(ny - normal_y) > 1e-9)
        if time < soonest:
            soonest, first, normal_x, normal_y = time, each, nx, ny
    if first is None:
        return None
    if passed is not None:
        rival: float
        for rival in passed:
            is_tied = is_tied or abs(rival - soonest) < tie
    if is_tied:  # where pieces meet, the normal of either may be that of an inner edge
        way = first.intrusion_at(x + dx * soonest, y + dy * soonest)
        if way.find_way_out(normal_x, normal_y, _HAIR) and way.nx * dx + way.ny * dy < 0.0:
            normal_x, normal_y = way.nx, way.ny
    soonest += (margin + slack) / (normal_x * dx + normal_y * dy or -1e-300)
    if soonest > 1.0 - 1e-9 and (margin or soonest > 1.0):
        return None
    time = soonest if soonest > 1e-9 else 0.0
    hit = first.touch_at(x + dx * time, y + dy * time, normal_x, normal_y, 0.0)
    hit.dx, hit.dy, hit.time = dx, dy, time
    return hit


def _stops(ledge: Obstacle, x: float, dx: float, dy: float, time: float, nx: float, ny: float) -> bool:
    """Whether a motion that enters a one-way obstacle comes down on it."""
    assert ledge.one_way is not None
    way_x, way_y = float(ledge.one_way[0]), float(ledge.one_way[1])
    if way_x * nx + way_y * ny > -1e-5 or way_x * dx + way_y * dy < 0.0:
        return False
    left, right = ledge.left + _TOEHOLD, ledge.right - _TOEHOLD
    return ledge.hull is not None or not ny or left < x < right or left < x + dx * time < right


def _is_in_ledge(obstacles: list[Obstacle], x: float, y: float) -> bool:
    each: Obstacle
    for each in obstacles:
        if each.one_way is not None and (inside := each.depth_of(x, y)) is not None and inside.depth > _TIE:
            return True
    return False


def without_start(obstacles: list[Obstacle], x: float, y: float) -> list[Obstacle]:
    """For a motion that ignores what it starts in, and so the rest of that surface too."""
    ahead = []
    each: Obstacle
    for each in obstacles:
        if each.depth_of(x, y) is None:
            each.is_suspect = True
            ahead.append(each)
    return ahead


def distant_hit(
    find: Finder, x: float, y: float, dx: float, dy: float, margin: float, slack: float = SLACK
) -> Hit | None:
    """`first_hit` for a motion of any length. It looks in ever longer strides, and no further than it gets."""
    length, start, stride = length_of(dx, dy), 0.0, _FIRST_STRIDE
    while length:
        end = min(start + stride / length, 1.0)
        left, top, right, bottom = swept_bounds(x, y, dx, dy, start, end, max(margin, 0.0) + _SLACK)
        hit = first_hit(find(left, top, right, bottom), x, y, dx, dy, margin, slack)
        if end == 1.0 or (hit is not None and hit.time - margin / (hit.nx * dx + hit.ny * dy or -1e-300) <= end):
            return hit
        start, stride = end, stride * 1.25
    return None


def length_of(dx: float, dy: float) -> float:
    if not (length := hypot(dx, dy)) < _INFINITY:
        raise ValueError(f"cannot move by ({dx}, {dy})")
    return length


def swept_bounds(
    x: float, y: float, dx: float, dy: float, start: float, end: float, pad: float
) -> tuple[float, float, float, float]:
    """The rectangle round the part of a motion between two fractions of it."""
    ax, ay, bx, by = x + dx * start, y + dy * start, x + dx * end, y + dy * end
    return min(ax, bx) - pad, min(ay, by) - pad, max(ax, bx) + pad, max(ay, by) + pad
