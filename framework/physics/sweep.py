"""Moves a point among obstacles. A whole path is tested at once, so no speed is too high."""

# kernel
from __future__ import annotations

from collections.abc import Callable
from math import hypot, inf
from typing import final

from framework.core.native import native
from framework.physics.grid import Collider
from framework.physics.hull import SLACK, Hull, difference, entry, separation

Finder = Callable[[float, float, float, float], list["Obstacle"]]

_FIRST_STRIDE: float = 128.0
_SLACK: float = SLACK
_INFINITY: float = inf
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

    def __init__(self, collider: Collider, moving: Hull, slack: float = SLACK, is_two_way: bool = False) -> None:
        self.collider, self.moving = collider, moving
        self.one_way = None if is_two_way else collider.one_way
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
            return self.touch_at(x, y, nx, ny, -gap) if gap < -_SLACK else None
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
    neighbouring tile never wins, and whatever fits through a gap gets through.
    """
    soonest, normal_x, normal_y = _INFINITY, 0.0, 0.0
    each: Obstacle
    first: Obstacle | None = None
    for each in obstacles:
        if each.hull is None:
            time, nx, ny = each.box_entry(x, y, dx, dy)
        else:
            time, nx, ny = entry(each.hull, x - each.x, y - each.y, dx, dy, slack)
        if time >= soonest:
            continue
        if each.one_way is not None:
            way_x, way_y = float(each.one_way[0]), float(each.one_way[1])
            if time < 0.0 or way_x * nx + way_y * ny > -1e-5 or way_x * dx + way_y * dy < 0.0:
                continue
            left, right = each.left + _TOEHOLD, each.right - _TOEHOLD
            if each.hull is None and ny and not (left < x < right or left < x + dx * time < right):
                continue
        if time < 0.0:  # behind us, or else we are wedged in it and may go no deeper
            wedged = each.depth_of(x, y)
            if wedged is None or wedged.nx * dx + wedged.ny * dy > -1e-9:
                continue
            time, nx, ny = 0.0, wedged.nx, wedged.ny
        soonest, first, normal_x, normal_y = time, each, nx, ny
    if first is None:
        return None
    soonest += (margin + slack) / (normal_x * dx + normal_y * dy or -1e-300)
    if soonest > 1.0 - 1e-9 and (margin or soonest > 1.0):
        return None
    time = soonest if soonest > 1e-9 else 0.0
    hit = first.touch_at(x + dx * time, y + dy * time, normal_x, normal_y, 0.0)
    hit.dx, hit.dy, hit.time = dx, dy, time
    return hit


def distant_hit(
    find: Finder, x: float, y: float, dx: float, dy: float, margin: float, slack: float = SLACK
) -> Hit | None:
    """`first_hit` for a motion of any length. It looks in ever longer strides, and no further than it gets."""
    length, start, stride = length_of(dx, dy), 0.0, _FIRST_STRIDE
    while length:
        end = min(start + stride / length, 1.0)
        left, top, right, bottom = swept_bounds(x, y, dx, dy, start, end, margin + _SLACK)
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
