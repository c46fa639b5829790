"""The immutable axis-aligned rectangle."""

# kernel
from __future__ import annotations

from typing import Any, NamedTuple, Never, Self, overload

from framework.core.native import new_tuple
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
    def __new__(cls, rect: Rect2, /) -> Rect2: ...
    @overload
    def __new__(cls, x: float, y: float, width: float, height: float, /) -> Rect2: ...
    def __new__(cls, position: Any = Vector2.ZERO, size: Any = Vector2.ZERO, *extent: float) -> Rect2:
        if extent:
            return new_tuple(cls, (Vector2(position, size), Vector2(*extent)))
        if isinstance(position, Rect2):
            position, size = position
        return new_tuple(cls, (as_vector(position), as_vector(size)))

    def __setattr__(self, name: str, value: Never) -> None:
        raise AttributeError("a rectangle is immutable. Write a new one, such as `Rect2(rect.position, (64, 64))`.")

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

    def has_point(self, point: Vector2Like) -> bool:
        """Whether the point is inside."""
        corner, size, at = as_vector(self[0]), as_vector(self[1]), as_vector(point)
        return corner.x <= at.x < corner.x + size.x and corner.y <= at.y < corner.y + size.y

    def intersects(self, other: Rect2, include_borders: bool = False) -> bool:
        """Whether the two overlap or, with `include_borders`, touch."""
        gap: float = max(*(self.position - other.end), *(other.position - self.end))
        return gap <= 0 if include_borders else gap < 0

    def encloses(self, other: Rect2) -> bool:
        """Whether the other lies wholly inside."""
        return all(margin >= 0 for margin in (*(other.position - self.position), *(self.end - other.end)))

    def intersection(self, other: Rect2) -> Self:
        """The overlap, or an empty rectangle."""
        if not self.intersects(other):
            return type(self)()
        return self._between(self.position.max(other.position), self.end.min(other.end))

    def merge(self, other: Rect2) -> Self:
        """The smallest rectangle round both."""
        return self._between(self.position.min(other.position), self.end.max(other.end))

    def expand(self, point: Vector2) -> Self:
        """The smallest rectangle round this one and the point."""
        return self.merge(Rect2(point))

    def grow(self, amount: float) -> Self:
        """Larger by `amount` on every side."""
        return self.grow_individual(amount, amount, amount, amount)

    def grow_individual(self, left: float, top: float, right: float, bottom: float) -> Self:
        """Larger by a separate amount on each side."""
        return self._between(self.position - vector(left, top), self.end + vector(right, bottom))

    def abs(self) -> Self:
        """The same area with a size that is not negative."""
        return type(self)(self.position.min(self.end), self.size.abs())

    def is_equal_approx(self, other: Rect2) -> bool:
        """Whether the two differ by no more than rounding."""
        return self.position.is_equal_approx(other.position) and self.size.is_equal_approx(other.size)

    def _between(self, start: Vector2, end: Vector2) -> Self:
        return type(self)(start, end - start)


def as_rect(value: Rect2 | tuple[Any, ...]) -> Rect2:
    """Lets a property take four numbers, or two pairs, as well."""
    return value if type(value) is Rect2 else Rect2(*value)
