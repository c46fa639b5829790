"""Moves a point among obstacles. A whole path is tested at once, so no speed is too high."""

from __future__ import annotations

from collections.abc import Callable
from math import hypot, inf

from framework.physics.grid import Collider
from framework.physics.hull import SLACK, Hull, Point, contact_point, difference, entry, separation

Hit = tuple[float, float, float, "Obstacle"]
"""When, as a fraction of the motion; the normal; and what was hit."""
Finder = Callable[[float, float, float, float], list["Obstacle"]]

_FIRST_STRIDE = 128.0
_TOEHOLD = 0.1  # as in Godot, a box slips past a ledge that it overlaps by no more than this


class Obstacle:
    """The places where a moving hull cannot be, because of one collider."""

    __slots__ = ("bottom", "collider", "hull", "left", "moving", "one_way", "right", "top", "x", "y")

    def __init__(self, collider: Collider, moving: Hull, slack: float = SLACK, is_two_way: bool = False) -> None:
        self.collider = collider
        self.moving = moving
        self.one_way = None if is_two_way else collider.one_way
        self.x = collider.x
        self.y = collider.y
        self.left = collider.left - moving.right + slack
        self.top = collider.top - moving.bottom + slack
        self.right = collider.right - moving.left - slack
        self.bottom = collider.bottom - moving.top - slack
        self.hull = None if moving.is_box and collider.hull.is_box else difference(collider.hull, moving)
        """None when the bounds say it all."""

    def depth_of(self, x: float, y: float) -> tuple[float, float, float] | None:
        """How far inside a point is and the shortest way out, or None if it is outside."""
        if not (self.left < x < self.right and self.top < y < self.bottom):
            return None
        if self.hull is None:
            vertical = (y - self.top, 0.0, -1.0) if y - self.top <= self.bottom - y else (self.bottom - y, 0.0, 1.0)
            level = (x - self.left, -1.0, 0.0) if x - self.left <= self.right - x else (self.right - x, 1.0, 0.0)
            depth, nx, ny = vertical if vertical[0] <= level[0] else level
            return depth + SLACK, nx, ny
        gap, nx, ny = separation(self.hull, x - self.x, y - self.y)
        return (-gap, nx, ny) if gap < -SLACK else None

    def gap_to(self, x: float, y: float, within: float) -> tuple[float, float, float] | None:
        """How far outside a point is and in which direction, or None if that is more than `within`."""
        if not (self.left - within < x < self.right + within and self.top - within < y < self.bottom + within):
            return None
        gap = separation(self.hull or difference(self.collider.hull, self.moving), x - self.x, y - self.y)
        return gap if -SLACK <= gap[0] <= within else None

    def contact(self, x: float, y: float, nx: float, ny: float) -> Point:
        """Where the moving hull, at (x, y), touches the collider."""
        px, py = contact_point(self.collider.hull, self.moving, x - self.x, y - self.y, nx, ny)
        return self.x + px, self.y + py


def first_hit(
    obstacles: list[Obstacle], x: float, y: float, dx: float, dy: float, margin: float, slack: float = SLACK
) -> Hit | None:
    """What a motion runs into, stopping `margin` short of it.

    The winner is chosen by the true surfaces and the margin is taken off afterwards. So a face that is buried in a
    neighbouring tile never wins, and whatever fits through a gap gets through.
    """
    soonest, first = inf, None
    for each in obstacles:
        if each.hull is None:
            if dy > 0.0:
                time, leaves, ny = (each.top - y) / dy, (each.bottom - y) / dy, -1.0
            elif dy < 0.0:
                time, leaves, ny = (each.bottom - y) / dy, (each.top - y) / dy, 1.0
            elif each.top < y < each.bottom:
                time, leaves, ny = -inf, inf, 0.0
            else:
                continue
            if dx > 0.0:
                across, beyond, nx = (each.left - x) / dx, (each.right - x) / dx, -1.0
            elif dx < 0.0:
                across, beyond, nx = (each.right - x) / dx, (each.left - x) / dx, 1.0
            elif each.left < x < each.right:
                across, beyond, nx = -inf, inf, 0.0
            else:
                continue
            if across > time:
                time, ny = across, 0.0
            else:
                nx = 0.0
            if time >= leaves or time >= beyond:
                continue
        elif (entered := entry(each.hull, x - each.x, y - each.y, dx, dy, slack)) is not None:
            time, nx, ny = entered
        else:
            continue
        if time >= soonest:
            continue
        if (way := each.one_way) is not None:
            if time < 0.0 or way.x * nx + way.y * ny > -1e-5 or way.x * dx + way.y * dy < 0.0:
                continue
            left, right = each.left + _TOEHOLD, each.right - _TOEHOLD
            if each.hull is None and ny and not (left < x < right or left < x + dx * time < right):
                continue
        if time < 0.0:  # behind us, or else we are wedged in it and may go no deeper
            if (wedged := each.depth_of(x, y)) is None or wedged[1] * dx + wedged[2] * dy > -1e-9:
                continue
            time, nx, ny = 0.0, wedged[1], wedged[2]
        soonest, first, normal_x, normal_y = time, each, nx, ny
    if first is None:
        return None
    soonest += (margin + slack) / (normal_x * dx + normal_y * dy or -1e-300)
    if soonest > 1.0 - 1e-9 and (margin or soonest > 1.0):
        return None
    return soonest if soonest > 1e-9 else 0.0, normal_x, normal_y, first


def distant_hit(
    find: Finder, x: float, y: float, dx: float, dy: float, margin: float, slack: float = SLACK
) -> Hit | None:
    """`first_hit` for a motion of any length. It looks in ever longer strides, and no further than it gets."""
    length = hypot(dx, dy)
    if not length < inf:
        raise ValueError(f"cannot move by ({dx}, {dy})")
    start, stride, pad = 0.0, _FIRST_STRIDE, margin + SLACK
    while length:
        end = min(start + stride / length, 1.0)
        left, right = (x + dx * start, x + dx * end) if dx > 0.0 else (x + dx * end, x + dx * start)
        top, bottom = (y + dy * start, y + dy * end) if dy > 0.0 else (y + dy * end, y + dy * start)
        hit = first_hit(find(left - pad, top - pad, right + pad, bottom + pad), x, y, dx, dy, margin, slack)
        if end == 1.0 or (hit and hit[0] - margin / (hit[1] * dx + hit[2] * dy or -1e-300) <= end):
            return hit
        start, stride = end, stride * 1.25
    return None
