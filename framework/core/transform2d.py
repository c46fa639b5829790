"""The immutable 2D affine transform."""

# kernel
from __future__ import annotations

from math import atan2, copysign, cos, sin
from typing import Any, ClassVar, NamedTuple, overload

from framework.core.native import new_tuple
from framework.core.rect2 import Rect2
from framework.core.scalars import lerp, lerp_angle
from framework.core.vector2 import Vector2, as_vector, vector


class _Columns(NamedTuple):
    x: Vector2
    y: Vector2
    origin: Vector2


class Transform2D(_Columns):
    """`Transform2D(rotation, position)` or `Transform2D(x, y, origin)`.

    Multiply it by a point, a rectangle or another transform.
    """

    __slots__ = ()
    IDENTITY: ClassVar[Transform2D]

    @overload
    def __new__(cls, other: Transform2D, /) -> Transform2D: ...
    @overload
    def __new__(cls, rotation: float, position: Vector2, /) -> Transform2D: ...
    @overload
    def __new__(cls, x: Vector2 = ..., y: Vector2 = ..., origin: Vector2 = ...) -> Transform2D: ...
    def __new__(cls, x: Any = Vector2.RIGHT, y: Vector2 = Vector2.DOWN, origin: Vector2 = Vector2.ZERO) -> Transform2D:
        if isinstance(x, (Vector2, tuple)):
            if isinstance(x, Transform2D):
                x, y, origin = x
            return new_tuple(cls, (as_vector(x), as_vector(y), as_vector(origin)))
        return cls.compose(y, x, Vector2.ONE)

    @classmethod
    def compose(cls, position: Vector2, rotation: float, scale: Vector2, skew: float = 0.0) -> Transform2D:
        """The transform that scales, then skews and rotates, then moves."""
        c, s = cos(rotation), sin(rotation)
        x, y = vector(c * scale.x, s * scale.x), vector(-s * scale.y, c * scale.y)
        return new_tuple(cls, (x, y.rotated(skew) if skew else y, as_vector(position)))

    @overload  # type: ignore[override]
    def __mul__(self, other: Vector2) -> Vector2: ...
    @overload
    def __mul__(self, other: Transform2D) -> Transform2D: ...
    @overload
    def __mul__(self, other: Rect2) -> Rect2: ...
    def __mul__(self, other: Vector2 | Transform2D | Rect2) -> Vector2 | Transform2D | Rect2:
        if isinstance(other, Transform2D):
            columns = self.basis_xform(other.x), self.basis_xform(other.y), self * other.origin
            return new_tuple(Transform2D, columns)
        if isinstance(other, Rect2):
            half = (self.x * other.size.x).abs() * 0.5 + (self.y * other.size.y).abs() * 0.5
            return Rect2(self * other.get_center() - half, half * 2)
        x, y, origin, point = as_vector(self[0]), as_vector(self[1]), as_vector(self[2]), as_vector(other)
        return vector(x.x * point.x + y.x * point.y + origin.x, x.y * point.x + y.y * point.y + origin.y)

    def basis_xform(self, direction: Vector2) -> Vector2:
        """A direction scaled and rotated, but not moved."""
        x, y, way = as_vector(self[0]), as_vector(self[1]), as_vector(direction)
        return vector(x.x * way.x + y.x * way.y, x.y * way.x + y.y * way.y)

    def determinant(self) -> float:
        """How much areas grow: negative when mirrored, zero when there is no inverse."""
        return self.x.cross(self.y)

    def affine_inverse(self) -> Transform2D:
        """The transform that undoes this one."""
        factor = 1 / self.determinant()
        x, y = vector(self.y.y, -self.x.y) * factor, vector(-self.y.x, self.x.x) * factor
        return Transform2D(x, y, -(x * self.origin.x + y * self.origin.y))

    inverse = affine_inverse

    def get_origin(self) -> Vector2:
        """Where it moves (0, 0) to."""
        return self.origin

    def get_rotation(self) -> float:
        """Its rotation, in radians."""
        return as_vector(self[0]).angle()

    def get_scale(self) -> Vector2:
        """Its scale. A mirror shows as a negative y."""
        return scale_of(as_vector(self[0]), as_vector(self[1]))

    def get_skew(self) -> float:
        """How far its y axis is turned from a right angle with its x axis, in radians."""
        return skew_of(as_vector(self[0]), as_vector(self[1]))

    def translated(self, offset: Vector2) -> Transform2D:
        """Followed by a move."""
        return Transform2D(self.x, self.y, self.origin + offset)

    def rotated(self, angle: float) -> Transform2D:
        """Followed by a turn about (0, 0)."""
        return Transform2D(angle, Vector2.ZERO) * self

    def scaled(self, scale: Vector2) -> Transform2D:
        """Followed by a scaling about (0, 0)."""
        return Transform2D(self.x * scale, self.y * scale, self.origin * scale)

    def interpolate_with(self, other: Transform2D, weight: float) -> Transform2D:
        """The transform `weight` of the way to the other."""
        return Transform2D.compose(
            self.origin.lerp(other.origin, weight),
            lerp_angle(self.get_rotation(), other.get_rotation(), weight),
            self.get_scale().lerp(other.get_scale(), weight),
            lerp(self.get_skew(), other.get_skew(), weight),
        )

    def is_equal_approx(self, other: Transform2D) -> bool:
        """Whether the two differ by no more than rounding."""
        return all(a.is_equal_approx(b) for a, b in zip(self, other, strict=True))


Transform2D.IDENTITY = Transform2D()


def scale_of(x: Vector2, y: Vector2) -> Vector2:
    """That of a transform with these axes."""
    return vector(x.length(), copysign(y.length(), x.x * y.y - x.y * y.x))


def skew_of(x: Vector2, y: Vector2) -> float:
    area: float = x.x * y.y - x.y * y.x
    angle: float = atan2(-(x.x * y.x + x.y * y.y) * copysign(1.0, area), abs(area))
    return angle if abs(angle) > 1e-12 else 0.0  # less is rounding
