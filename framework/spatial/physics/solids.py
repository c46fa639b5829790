"""Boxes and balls as they lie in the world, and the geometry of touching them."""

# kernel
from __future__ import annotations

from collections.abc import Iterable
from math import inf, sqrt
from typing import NamedTuple

from framework.core import Basis, Vector3
from framework.core.vector3 import vector3

Bounds = tuple[float, float, float, float, float, float]
"""The lowest x, y and z, and then the highest."""

Contact = tuple[float, Vector3]
"""A fraction of a motion or a depth of overlap, and the surface's normal there."""

TOUCH = 1e-7
"""Overlaps this shallow are rounding, and count as touching."""

_WORLD = Basis.IDENTITY


def bounds_round(center: Vector3, half: Vector3) -> Bounds:
    x, y, z = center.x, center.y, center.z
    return x - half.x, y - half.y, z - half.z, x + half.x, y + half.y, z + half.z


def bounds_merged(a: Bounds, b: Bounds) -> Bounds:
    return min(a[0], b[0]), min(a[1], b[1]), min(a[2], b[2]), max(a[3], b[3]), max(a[4], b[4]), max(a[5], b[5])


def bounds_meet(a: Bounds, b: Bounds) -> bool:
    return a[0] <= b[3] and b[0] <= a[3] and a[1] <= b[4] and b[1] <= a[4] and a[2] <= b[5] and b[2] <= a[5]


class Box(NamedTuple):
    center: Vector3
    half: Vector3
    axes: Basis = _WORLD

    def get_bounds(self) -> Bounds:
        return bounds_round(self.center, self.half if self.axes is _WORLD else vector3(*map(self.reach, _WORLD)))

    def pieces(self, bounds: Bounds) -> tuple[Box]:
        return (self,)

    def grown(self, margin: float) -> Box:
        return self._replace(half=self.half + Vector3.ONE * margin)

    def reach(self, direction: Vector3) -> float:
        """How far it extends from its centre along a unit direction."""
        (x, y, z), half = self.axes, self.half
        return abs(x.dot(direction)) * half.x + abs(y.dot(direction)) * half.y + abs(z.dot(direction)) * half.z

    def cast_ray(self, start: Vector3, motion: Vector3) -> Contact | None:
        return _enter(zip(self.axes, self.half, strict=True), start - self.center, motion, -TOUCH, False)

    def sweep(self, mover: Box, motion: Vector3) -> Contact | None:
        """Where a moving box first touches this one."""
        return _enter(self._slabs(mover), mover.center - self.center, motion, TOUCH, True)

    def push_out(self, other: Convex) -> Contact | None:
        """How far, and which way, the other must go to be clear of this one. None if it is."""
        if isinstance(other, Ball):
            contact = other.push_out(self)
            return contact and (contact[0], -contact[1])
        offset, depth, normal = other.center - self.center, inf, Vector3.UP
        for axis, extent in self._slabs(other):
            along = offset.dot(axis)
            if extent - abs(along) < depth:
                depth, normal = extent - abs(along), axis if along >= 0 else -axis
                if depth <= TOUCH:
                    return None
        return depth, normal

    def nearest_to(self, point: Vector3) -> Vector3:
        local = self.axes.transposed() * (point - self.center)
        return self.center + self.axes * local.clamp(-self.half, self.half)

    def _slabs(self, other: Box) -> Slabs:
        """The axes that could separate two boxes, each with the distance between centres at which they touch."""
        if self.axes is other.axes:
            (x, y, z), a, b = self.axes, self.half, other.half
            return (y, a.y + b.y), (x, a.x + b.x), (z, a.z + b.z)
        edges = (a.cross(b) for a in self.axes for b in other.axes)
        axes = *self.axes, *other.axes, *(edge.normalized() for edge in edges if edge.length_squared() > 1e-10)
        return [(axis, self.reach(axis) + other.reach(axis)) for axis in axes]


class Ball(NamedTuple):
    center: Vector3
    radius: float

    def get_bounds(self) -> Bounds:
        return bounds_round(self.center, Vector3.ONE * self.radius)

    def pieces(self, bounds: Bounds) -> tuple[Ball]:
        return (self,)

    def grown(self, margin: float) -> Ball:
        return self._replace(radius=self.radius + margin)

    def cast_ray(self, start: Vector3, motion: Vector3) -> Contact | None:
        offset, length = start - self.center, motion.length_squared()
        closing, clearance = -offset.dot(motion), offset.length_squared() - self.radius**2
        room = closing * closing - length * clearance
        if clearance < 0 or closing <= 0 or room < 0 or (time := (closing - sqrt(room)) / length) > 1:
            return None
        return time, (offset + motion * time).normalized()

    def sweep(self, mover: Box, motion: Vector3) -> Contact | None:
        """Advances to the plane that separates the two, again and again, which can never overshoot."""
        time = 0.0
        for _ in range(32):
            center = self.center - motion * time
            away = mover.nearest_to(center) - center
            normal, gap = away.normalized(), away.length() - self.radius
            closing = -motion.dot(normal)
            if closing <= TOUCH:
                return None
            if gap < 10 * TOUCH:
                break
            time += gap / closing
            if time > 1:
                return None
        return time, normal

    def push_out(self, other: Convex) -> Contact | None:
        if isinstance(other, Ball):
            away = other.center - self.center
            depth = self.radius + other.radius - away.length()
        else:
            away = other.nearest_to(self.center) - self.center
            depth = self.radius - away.length()
            if away.length() < TOUCH:  # the centre is inside the box
                return Box(self.center, Vector3.ONE * self.radius, other.axes).push_out(other)
        return (depth, away.normalized() or Vector3.UP) if depth > TOUCH else None


Convex = Box | Ball
Slabs = Iterable[tuple[Vector3, float]]


def first_touch(mover: Convex, motion: Vector3, still: Convex) -> Contact | None:
    """When one solid that moves first touches another."""
    if isinstance(mover, Box):
        return still.sweep(mover, motion)
    if isinstance(still, Ball):
        return still.grown(mover.radius).cast_ray(mover.center, motion)
    contact = mover.sweep(still, -motion)
    return contact and (contact[0], -contact[1])


def _enter(slabs: Slabs, offset: Vector3, motion: Vector3, skin: float, from_inside: bool) -> Contact | None:
    """When a point that moves from `offset` is first within every slab. Passing within `skin` of a face is a miss."""
    first, runner_up, last, normal, depth = -inf, -inf, inf, Vector3.ZERO, 0.0
    for axis, extent in slabs:
        along, speed = offset.dot(axis), motion.dot(axis)
        if speed > 0:
            along, speed, axis = -along, -speed, -axis
        if speed > -TOUCH:
            if abs(along) >= extent - skin:
                return None
            continue
        if along + speed > extent + TOUCH:
            return None
        time, last = (extent - along) / speed, min(last, (skin - extent - along) / speed)
        if time > first:
            first, runner_up, normal, depth = time, first, axis, extent - along
        elif time > runner_up:
            runner_up = time
    if first == -inf or max(first, 0) >= last or (depth > TOUCH and not from_inside):
        return None
    # Meeting an edge counts as a hair later than meeting a face, so that the seam of two tiles loses to their top.
    is_edge = from_inside and (max(first, 0) - runner_up) * motion.length() < 10 * TOUCH
    return min(max(first, 0.0), 1.0) + is_edge * 1e-9, normal
