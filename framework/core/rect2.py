"""The immutable axis-aligned rectangle."""

from __future__ import annotations

from typing import Any, NamedTuple, overload

from framework.core.vector2 import Vector2, Vector2Like, as_vector, vector


class _Fields(NamedTuple):
    position: Vector2
    size: Vector2


class Rect2(_Fields):
    """`Rect2(position, size)` or `Rect2(x, y, width, height)`. The right and bottom edges are outside it."""

    __slots__ = ()

    @overload
    def __new__(cls, position: Vector2Like = ..., size: Vector2Like = ...) -> Rect2: ...
    @overload
    def __new__(cls, x: float, y: float, width: float, height: float, /) -> Rect2: ...
    def __new__(cls, position: Any = Vector2.ZERO, size: Any = Vector2.ZERO, *extent: float) -> Rect2:
        if extent:
            return tuple.__new__(cls, (vector(position, size), vector(*extent)))
        return tuple.__new__(cls, (as_vector(position), as_vector(size)))

    @property
    def end(self) -> Vector2:
        """The bottom right corner."""
        return self.position + self.size

    def get_center(self) -> Vector2:
        """The middle."""
        return self.position + self.size * 0.5

    def get_area(self) -> float:
        """Width times height."""
        return self.size.x * self.size.y

    def has_area(self) -> bool:
        """Whether both width and height are above zero."""
        return self.size.x > 0 and self.size.y > 0

    def has_point(self, point: Vector2) -> bool:
        """Whether the point is inside."""
        corner, size = self.position, self.size
        return corner.x <= point.x < corner.x + size.x and corner.y <= point.y < corner.y + size.y

    def intersects(self, other: Rect2, include_borders: bool = False) -> bool:
        """Whether the two overlap or, with `include_borders`, touch."""
        gap: float = max(*(self.position - other.end), *(other.position - self.end))
        return gap <= 0 if include_borders else gap < 0

    def encloses(self, other: Rect2) -> bool:
        """Whether the other lies wholly inside."""
        return all(margin >= 0 for margin in (*(other.position - self.position), *(self.end - other.end)))

    def intersection(self, other: Rect2) -> Rect2:
        """The overlap, or an empty rectangle."""
        if not self.intersects(other):
            return Rect2()
        return _between(self.position.max(other.position), self.end.min(other.end))

    def merge(self, other: Rect2) -> Rect2:
        """The smallest rectangle round both."""
        return _between(self.position.min(other.position), self.end.max(other.end))

    def expand(self, point: Vector2) -> Rect2:
        """The smallest rectangle round this one and the point."""
        return self.merge(Rect2(point))

    def grow(self, amount: float) -> Rect2:
        """Larger by `amount` on every side."""
        return self.grow_individual(amount, amount, amount, amount)

    def grow_individual(self, left: float, top: float, right: float, bottom: float) -> Rect2:
        """Larger by a separate amount on each side."""
        return _between(self.position - vector(left, top), self.end + vector(right, bottom))

    def abs(self) -> Rect2:
        """The same area with a size that is not negative."""
        return Rect2(self.position.min(self.end), self.size.abs())

    def is_equal_approx(self, other: Rect2) -> bool:
        """Whether the two differ by no more than rounding."""
        return self.position.is_equal_approx(other.position) and self.size.is_equal_approx(other.size)


def _between(start: Vector2, end: Vector2) -> Rect2:
    return Rect2(start, end - start)
