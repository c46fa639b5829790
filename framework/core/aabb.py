"""The immutable axis-aligned box."""

from __future__ import annotations

from typing import NamedTuple, Never

from framework.core.vector3 import Vector3, Vector3Like, as_vector3


class _Fields(NamedTuple):
    position: Vector3
    size: Vector3


class AABB(_Fields):
    """`AABB(position, size)`: a box from its lowest corner, with its sides along the axes."""

    __slots__ = ()

    def __new__(cls, position: Vector3Like | AABB = Vector3.ZERO, size: Vector3Like = Vector3.ZERO) -> AABB:
        if isinstance(position, AABB):
            position, size = position
        return tuple.__new__(cls, (as_vector3(position), as_vector3(size)))

    def __setattr__(self, name: str, value: Never) -> None:
        raise AttributeError("AABB is immutable. Write `box = AABB(position, box.size)`, or `box = box.grow(1)`.")

    @property
    def end(self) -> Vector3:
        """The highest corner."""
        return self.position + self.size

    def get_center(self) -> Vector3:
        """The middle."""
        return self.position + self.size * 0.5

    def get_volume(self) -> float:
        """Width times height times depth."""
        return self.size.x * self.size.y * self.size.z

    def has_volume(self) -> bool:
        """Whether every side is above zero."""
        return min(self.size) > 0

    def has_point(self, point: Vector3) -> bool:
        """Whether the point is inside, or on a face."""
        return min(as_vector3(point) - self.position) >= 0 and min(self.end - point) >= 0

    def intersects(self, other: AABB) -> bool:
        """Whether the two overlap. Touching is not enough."""
        return min(other.end - self.position) > 0 and min(self.end - other.position) > 0

    def encloses(self, other: AABB) -> bool:
        """Whether the other is wholly inside."""
        return self.has_point(other.position) and self.has_point(other.end)

    def intersection(self, other: AABB) -> AABB:
        """The part that they share, or an empty box."""
        low = self.position.max(other.position)
        size = self.end.min(other.end) - low
        return AABB(low, size) if min(size) >= 0 else AABB()

    def merge(self, other: AABB) -> AABB:
        """The smallest box that holds both."""
        low = self.position.min(other.position)
        return AABB(low, self.end.max(other.end) - low)

    def expand(self, point: Vector3) -> AABB:
        """The smallest box that holds this one and the point."""
        return self.merge(AABB(point))

    def grow(self, by: float) -> AABB:
        """With every face moved outwards."""
        return AABB(self.position - Vector3.ONE * by, self.size + Vector3.ONE * (2 * by))

    def abs(self) -> AABB:
        """The same box, with no negative size."""
        return AABB(self.position.min(self.end), self.size.abs())

    def intersects_ray(self, origin: Vector3, direction: Vector3) -> Vector3 | None:
        """Where a ray enters it (its origin, if that is inside), or None."""
        return self._entry(origin, direction, float("inf"))

    def intersects_segment(self, start: Vector3, end: Vector3) -> Vector3 | None:
        """`intersects_ray` for a ray that stops at `end`."""
        return self._entry(start, as_vector3(end) - start, 1.0)

    def is_equal_approx(self, other: AABB) -> bool:
        """Whether the two differ by no more than rounding."""
        return all(map(Vector3.is_equal_approx, self, other))

    def _entry(self, origin: Vector3, direction: Vector3, far: float) -> Vector3 | None:
        near, origin, direction = 0.0, as_vector3(origin), as_vector3(direction)
        for low, high, speed in zip(self.position - origin, self.end - origin, direction, strict=True):
            if speed:
                first, last = sorted((low / speed, high / speed))
                near, far = max(near, first), min(far, last)
            elif not low <= 0 <= high:
                return None
        return origin + direction * near if near <= far else None
