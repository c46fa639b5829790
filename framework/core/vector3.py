"""The immutable 3D vector."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from math import atan2, ceil, copysign, cos, floor, hypot, isclose, isfinite, sin
from typing import TYPE_CHECKING, Any, ClassVar

from framework.core.scalars import clamp


class _Draft:
    """A vector that can still be written: see the one in `vector2`."""

    __slots__ = ("x", "y", "z")
    x: float
    y: float
    z: float


def vector3(x: float, y: float, z: float) -> Vector3:
    """`Vector3(x, y, z)` for hot code: it skips the cost of calling a class."""
    draft = _Draft()
    draft.x = x
    draft.y = y
    draft.z = z
    draft.__class__ = Vector3
    return draft  # type: ignore[return-value]


class Vector3(_Draft):
    """An immutable triple of floats with Godot's methods. x is right, y is up and -z is forward."""

    __slots__ = ()
    __match_args__ = ("x", "y", "z")

    ZERO: ClassVar[Vector3]
    ONE: ClassVar[Vector3]
    LEFT: ClassVar[Vector3]
    RIGHT: ClassVar[Vector3]
    UP: ClassVar[Vector3]
    DOWN: ClassVar[Vector3]
    FORWARD: ClassVar[Vector3]
    BACK: ClassVar[Vector3]

    def __new__(cls, x: float = 0.0, y: float = 0.0, z: float = 0.0) -> Vector3:
        return vector3(x, y, z)

    if not TYPE_CHECKING:

        def __setattr__(self, name, value=None):
            raise AttributeError(
                "Vector3 is immutable. Write `self.position += Vector3(1, 0, 0)`, `v = v.with_y(0)` "
                "or, in hot code, `self.translate(velocity, delta)`."
            )

        __delattr__ = __setattr__

    def __repr__(self) -> str:
        return f"Vector3({self.x!r}, {self.y!r}, {self.z!r})"

    def __reduce__(self) -> tuple[Any, ...]:
        return Vector3, (self.x, self.y, self.z)

    def __iter__(self) -> Iterator[float]:
        return iter((self.x, self.y, self.z))

    def __len__(self) -> int:
        return 3

    def __getitem__(self, index: int) -> float:
        return (self.x, self.y, self.z)[index]

    def __eq__(self, other: object) -> bool:
        if isinstance(other, Vector3):
            return self.x == other.x and self.y == other.y and self.z == other.z
        return (self.x, self.y, self.z) == other if isinstance(other, tuple) else NotImplemented

    def __hash__(self) -> int:
        return hash((self.x, self.y, self.z))

    def __bool__(self) -> bool:
        return self.x != 0 or self.y != 0 or self.z != 0

    def __add__(self, other: Vector3) -> Vector3:
        return vector3(self.x + other.x, self.y + other.y, self.z + other.z)

    def __sub__(self, other: Vector3) -> Vector3:
        return vector3(self.x - other.x, self.y - other.y, self.z - other.z)

    def __mul__(self, factor: float | Vector3) -> Vector3:
        if type(factor) is Vector3:
            return vector3(self.x * factor.x, self.y * factor.y, self.z * factor.z)
        return vector3(self.x * factor, self.y * factor, self.z * factor)  # type: ignore[arg-type]

    __rmul__ = __mul__

    def __truediv__(self, divisor: float | Vector3) -> Vector3:
        if isinstance(divisor, Vector3):
            return vector3(self.x / divisor.x, self.y / divisor.y, self.z / divisor.z)
        return vector3(self.x / divisor, self.y / divisor, self.z / divisor)

    def __neg__(self) -> Vector3:
        return vector3(-self.x, -self.y, -self.z)

    def with_x(self, x: float) -> Vector3:
        """A copy with another x."""
        return vector3(x, self.y, self.z)

    def with_y(self, y: float) -> Vector3:
        """A copy with another y."""
        return vector3(self.x, y, self.z)

    def with_z(self, z: float) -> Vector3:
        """A copy with another z."""
        return vector3(self.x, self.y, z)

    def length(self) -> float:
        """The distance from the origin."""
        return hypot(self.x, self.y, self.z)

    def length_squared(self) -> float:
        """The length times itself, which is cheaper for comparisons."""
        return self.dot(self)

    def normalized(self) -> Vector3:
        """The same direction at length 1. Zero stays zero."""
        length = hypot(self.x, self.y, self.z)
        return vector3(self.x / length, self.y / length, self.z / length) if length else self

    def is_normalized(self) -> bool:
        """Whether the length is about 1."""
        return isclose(self.dot(self), 1, abs_tol=1e-3)

    def limit_length(self, length: float = 1.0) -> Vector3:
        """The same direction, no longer than `length`."""
        own = self.length()
        return self * (length / own) if own > length else self

    def dot(self, other: Vector3) -> float:
        """The dot product."""
        return self.x * other.x + self.y * other.y + self.z * other.z

    def cross(self, other: Vector3) -> Vector3:
        """The right-handed cross product."""
        x, y, z = self.x, self.y, self.z
        return vector3(y * other.z - z * other.y, z * other.x - x * other.z, x * other.y - y * other.x)

    def distance_to(self, other: Vector3) -> float:
        """The distance between two points."""
        return hypot(other.x - self.x, other.y - self.y, other.z - self.z)

    def distance_squared_to(self, other: Vector3) -> float:
        """The distance times itself."""
        return (other - self).length_squared()

    def direction_to(self, other: Vector3) -> Vector3:
        """The unit vector from this point to the other."""
        return (other - self).normalized()

    def angle_to(self, other: Vector3) -> float:
        """The angle between two directions, from 0 to pi."""
        return atan2(self.cross(other).length(), self.dot(other))

    def signed_angle_to(self, other: Vector3, axis: Vector3) -> float:
        """`angle_to`, negative when the turn is clockwise as seen from the tip of `axis`."""
        return -self.angle_to(other) if self.cross(other).dot(axis) < 0 else self.angle_to(other)

    def rotated(self, axis: Vector3, angle: float) -> Vector3:
        """Turned by `angle` radians, anticlockwise as seen from the tip of `axis`."""
        axis, c = unit_axis(axis), cos(angle)
        return self * c + axis.cross(self) * sin(angle) + axis * (axis.dot(self) * (1 - c))

    def lerp(self, to: Vector3, weight: float) -> Vector3:
        """The point `weight` of the way to `to`."""
        x, y, z = self.x, self.y, self.z
        return vector3(x + (to.x - x) * weight, y + (to.y - y) * weight, z + (to.z - z) * weight)

    def slerp(self, to: Vector3, weight: float) -> Vector3:
        """`lerp` for directions: it turns and grows at a steady rate."""
        axis = self.cross(to)
        if not axis:
            return self.lerp(to, weight)
        return self.rotated(axis, self.angle_to(to) * weight) * (1 + (to.length() / self.length() - 1) * weight)

    def move_toward(self, to: Vector3, step: float) -> Vector3:
        """Moved towards `to` by `step`, without passing it."""
        distance = self.distance_to(to)
        return self.lerp(to, step / distance) if distance and distance > step else to

    def project(self, onto: Vector3) -> Vector3:
        """The part that lies along `onto`."""
        return onto * (self.dot(onto) / onto.dot(onto))

    def slide(self, normal: Vector3) -> Vector3:
        """The part that lies along a surface with this unit normal."""
        depth = self.dot(normal)
        return vector3(self.x - normal.x * depth, self.y - normal.y * depth, self.z - normal.z * depth)

    def bounce(self, normal: Vector3) -> Vector3:
        """Bounced off a surface with this unit normal."""
        return self.slide(normal) * 2 - self

    def reflect(self, line: Vector3) -> Vector3:
        """Mirrored in a line with this unit direction."""
        return -self.bounce(line)

    def clamp(self, low: Vector3, high: Vector3) -> Vector3:
        """Each component kept between those of `low` and `high`."""
        return vector3(*map(clamp, self, low, high))

    def min(self, other: Vector3) -> Vector3:
        """The smaller of each component."""
        return vector3(min(self.x, other.x), min(self.y, other.y), min(self.z, other.z))

    def max(self, other: Vector3) -> Vector3:
        """The larger of each component."""
        return vector3(max(self.x, other.x), max(self.y, other.y), max(self.z, other.z))

    def max_axis_index(self) -> int:
        """0, 1 or 2: which component is largest. A tie gives the first."""
        return max(range(3), key=self.__getitem__)

    def min_axis_index(self) -> int:
        """Which is smallest. A tie gives the last."""
        return min((2, 1, 0), key=self.__getitem__)

    def abs(self) -> Vector3:
        """Each component made positive."""
        return vector3(abs(self.x), abs(self.y), abs(self.z))

    def sign(self) -> Vector3:
        """Each component as -1, 0 or 1."""
        return self._each(lambda value: (value > 0) - (value < 0))

    def floor(self) -> Vector3:
        """Each component rounded down."""
        return self._each(floor)

    def ceil(self) -> Vector3:
        """Each component rounded up."""
        return self._each(ceil)

    def round(self) -> Vector3:
        """Each component rounded, halves away from zero."""
        return self._each(lambda value: int(value + copysign(0.5, value)))

    def snapped(self, step: Vector3) -> Vector3:
        """The nearest point of a grid."""
        return vector3(*(floor(v / s + 0.5) * s if s else v for v, s in zip(self, step, strict=True)))

    def is_equal_approx(self, other: Vector3) -> bool:
        """Whether the two differ by no more than rounding."""
        return all(map(is_near, self, other))

    def is_zero_approx(self) -> bool:
        """Whether it differs from zero by no more than rounding."""
        return self.is_equal_approx(Vector3.ZERO)

    def is_finite(self) -> bool:
        """Whether no component is infinite or NaN."""
        return isfinite(self.x) and isfinite(self.y) and isfinite(self.z)

    def _each(self, function: Callable[[float], float]) -> Vector3:
        return vector3(function(self.x), function(self.y), function(self.z))


Vector3.ZERO = vector3(0.0, 0.0, 0.0)
Vector3.ONE = vector3(1.0, 1.0, 1.0)
Vector3.LEFT = vector3(-1.0, 0.0, 0.0)
Vector3.RIGHT = vector3(1.0, 0.0, 0.0)
Vector3.UP = vector3(0.0, 1.0, 0.0)
Vector3.DOWN = vector3(0.0, -1.0, 0.0)
Vector3.FORWARD = vector3(0.0, 0.0, -1.0)
Vector3.BACK = vector3(0.0, 0.0, 1.0)

Vector3Like = Vector3 | tuple[float, float, float]


def as_vector3(value: Vector3Like) -> Vector3:
    """Lets a property take a plain triple as well."""
    if isinstance(value, Vector3):
        return value
    try:
        return vector3(*value)
    except TypeError:
        raise TypeError(f"expected a Vector3 or three numbers, and got {value!r}") from None


def unit_axis(axis: Vector3) -> Vector3:
    """An axis of rotation at length 1."""
    if not axis:
        raise ValueError("an axis of rotation cannot be zero")
    return axis.normalized()


def is_near(a: float, b: float) -> bool:
    """Whether two numbers differ by no more than rounding."""
    return isclose(a, b, rel_tol=1e-5, abs_tol=1e-5)
