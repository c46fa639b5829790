"""The immutable 3D vector."""

# kernel
from __future__ import annotations

from collections.abc import Iterator
from math import atan2, cos, hypot, isclose, isfinite, sin
from typing import Any, ClassVar, Never, final, overload

from framework.core.native import constructor, native
from framework.core.scalars import clamp, floored, is_near, rounded, sign, snapped

_IMMUTABLE = (
    "Vector3 is immutable. Write `self.position += Vector3(1, 0, 0)`, `v = v.with_x(1)`, "
    "`v = v.with_y(0)` or, in hot code, `self.translate(velocity, delta)`."
)


@final
@native
class Vector3:
    """An immutable triple of floats with Godot's methods. x is right, y is up and -z is forward."""

    __slots__ = ("x", "y", "z")
    __match_args__ = ("x", "y", "z")
    x: float
    y: float
    z: float

    ZERO: ClassVar[Vector3]
    ONE: ClassVar[Vector3]
    LEFT: ClassVar[Vector3]
    RIGHT: ClassVar[Vector3]
    UP: ClassVar[Vector3]
    DOWN: ClassVar[Vector3]
    FORWARD: ClassVar[Vector3]
    BACK: ClassVar[Vector3]

    def __init__(self, x: float | Vector3Like = 0.0, y: float = 0.0, z: float = 0.0) -> None:
        if type(x) is not float and type(x) is not int and hasattr(x, "__len__"):
            x, y, z = as_vector3(x)  # type: ignore[arg-type]
        object.__setattr__(self, "x", float(x * 1.0))
        object.__setattr__(self, "y", float(y * 1.0))
        object.__setattr__(self, "z", float(z * 1.0))

    def __setattr__(self, name: str, value: Never) -> None:
        raise AttributeError(_IMMUTABLE)

    def __delattr__(self, name: str) -> None:
        raise AttributeError(_IMMUTABLE)

    def __repr__(self) -> str:
        return f"Vector3({self.x!r}, {self.y!r}, {self.z!r})"

    def __reduce__(self) -> tuple[Any, ...]:
        return Vector3, (self.x, self.y, self.z)

    def __iter__(self) -> Iterator[float]:
        return iter((self.x, self.y, self.z))

    def __len__(self) -> int:
        return 3

    @overload
    def __getitem__(self, index: int) -> float: ...
    @overload
    def __getitem__(self, index: slice) -> tuple[float, ...]: ...
    def __getitem__(self, index: Any) -> Any:
        return (self.x, self.y, self.z)[index]

    def __eq__(self, other: object) -> bool:
        if isinstance(other, Vector3):
            to: Vector3 = other
            return self.x == to.x and self.y == to.y and self.z == to.z
        return (self.x, self.y, self.z) == other if isinstance(other, tuple) else NotImplemented

    def __hash__(self) -> int:
        return hash((self.x, self.y, self.z))

    def __bool__(self) -> bool:
        return self.x != 0 or self.y != 0 or self.z != 0

    def __add__(self, other: Vector3Like) -> Vector3:
        to = as_vector3(other)
        return vector3(self.x + to.x, self.y + to.y, self.z + to.z)

    def __sub__(self, other: Vector3Like) -> Vector3:
        to = as_vector3(other)
        return vector3(self.x - to.x, self.y - to.y, self.z - to.z)

    def __mul__(self, factor: float | Vector3Like) -> Vector3:
        if type(factor) is not float and isinstance(factor, (Vector3, tuple)):
            by = as_vector3(factor)
            return vector3(self.x * by.x, self.y * by.y, self.z * by.z)
        number = float(factor)
        return vector3(self.x * number, self.y * number, self.z * number)

    def __rmul__(self, factor: float) -> Vector3:
        return self._scaled(float(factor))

    def __truediv__(self, divisor: float | Vector3Like) -> Vector3:
        if isinstance(divisor, (Vector3, tuple)):
            by = as_vector3(divisor)
            return vector3(self.x / by.x, self.y / by.y, self.z / by.z)
        number = float(divisor)
        return vector3(self.x / number, self.y / number, self.z / number)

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
        length: float = hypot(self.x, self.y, self.z)
        return vector3(self.x / length, self.y / length, self.z / length) if length else self

    def is_normalized(self) -> bool:
        """Whether the length is about 1."""
        return isclose(self.dot(self), 1, abs_tol=1e-3)

    def limit_length(self, length: float = 1.0) -> Vector3:
        """The same direction, no longer than `length`."""
        own, limit = self.length(), float(length)
        return self._scaled(limit / own) if own > limit else self

    def dot(self, other: Vector3Like) -> float:
        """The dot product."""
        to = as_vector3(other)
        return self.x * to.x + self.y * to.y + self.z * to.z

    def cross(self, other: Vector3Like) -> Vector3:
        """The right-handed cross product."""
        to = as_vector3(other)
        return vector3(self.y * to.z - self.z * to.y, self.z * to.x - self.x * to.z, self.x * to.y - self.y * to.x)

    def distance_to(self, other: Vector3Like) -> float:
        """The distance between two points."""
        return self._to(other).length()

    def distance_squared_to(self, other: Vector3Like) -> float:
        """The distance times itself."""
        return self._to(other).length_squared()

    def direction_to(self, other: Vector3Like) -> Vector3:
        """The unit vector from this point to the other."""
        return self._to(other).normalized()

    def angle_to(self, other: Vector3Like) -> float:
        """The angle between two directions, from 0 to pi."""
        return atan2(self.cross(other).length(), self.dot(other))

    def signed_angle_to(self, other: Vector3Like, axis: Vector3Like) -> float:
        """`angle_to`, negative when the turn is clockwise as seen from the tip of `axis`."""
        return -self.angle_to(other) if self.cross(other).dot(axis) < 0 else self.angle_to(other)

    def rotated(self, axis: Vector3Like, angle: float) -> Vector3:
        """Turned by `angle` radians, anticlockwise as seen from the tip of `axis`."""
        unit, c = unit_axis(as_vector3(axis)), cos(angle)
        return self * c + unit.cross(self) * sin(angle) + unit * (unit.dot(self) * (1 - c))

    def lerp(self, to: Vector3Like, weight: float) -> Vector3:
        """The point `weight` of the way to `to`."""
        end, share = as_vector3(to), float(weight)
        return vector3(
            self.x + (end.x - self.x) * share, self.y + (end.y - self.y) * share, self.z + (end.z - self.z) * share
        )

    def slerp(self, to: Vector3Like, weight: float) -> Vector3:
        """`lerp` for directions: it turns and grows at a steady rate."""
        axis = self.cross(to)
        if not axis:
            return self.lerp(to, weight)
        return self.rotated(axis, self.angle_to(to) * weight) * (
            1 + (as_vector3(to).length() / self.length() - 1) * weight
        )

    def move_toward(self, to: Vector3Like, step: float) -> Vector3:
        """Moved towards `to` by `step`, without passing it."""
        distance, stride = self.distance_to(to), float(step)
        return self.lerp(to, stride / distance) if distance and distance > stride else as_vector3(to)

    def project(self, onto: Vector3Like) -> Vector3:
        """The part that lies along `onto`."""
        line = as_vector3(onto)
        return line._scaled(self.dot(line) / line.length_squared())

    def slide(self, normal: Vector3Like) -> Vector3:
        """The part that lies along a surface with this unit normal."""
        return self - as_vector3(normal)._scaled(self.dot(normal))

    def bounce(self, normal: Vector3Like) -> Vector3:
        """Bounced off a surface with this unit normal."""
        return self.slide(normal) * 2 - self

    def reflect(self, line: Vector3Like) -> Vector3:
        """Mirrored in a line with this unit direction."""
        return -self.bounce(line)

    def clamp(self, low: Vector3Like, high: Vector3Like) -> Vector3:
        """Each component kept between those of `low` and `high`."""
        least, most = as_vector3(low), as_vector3(high)
        return vector3(clamp(self.x, least.x, most.x), clamp(self.y, least.y, most.y), clamp(self.z, least.z, most.z))

    def min(self, other: Vector3Like) -> Vector3:
        """The smaller of each component."""
        to = as_vector3(other)
        return vector3(min(self.x, to.x), min(self.y, to.y), min(self.z, to.z))

    def max(self, other: Vector3Like) -> Vector3:
        """The larger of each component."""
        to = as_vector3(other)
        return vector3(max(self.x, to.x), max(self.y, to.y), max(self.z, to.z))

    def max_axis_index(self) -> int:
        """0, 1 or 2: which component is largest. A tie gives the first."""
        return max(range(3), key=tuple(self).__getitem__)

    def min_axis_index(self) -> int:
        """Which is smallest. A tie gives the last."""
        return min((2, 1, 0), key=tuple(self).__getitem__)

    def abs(self) -> Vector3:
        """Each component made positive."""
        return vector3(abs(self.x), abs(self.y), abs(self.z))

    def sign(self) -> Vector3:
        """Each component as -1, 0 or 1."""
        return vector3(sign(self.x), sign(self.y), sign(self.z))

    def floor(self) -> Vector3:
        """Each component rounded down."""
        return vector3(floored(self.x), floored(self.y), floored(self.z))

    def ceil(self) -> Vector3:
        """Each component rounded up."""
        return vector3(0.0 - floored(-self.x), 0.0 - floored(-self.y), 0.0 - floored(-self.z))

    def round(self) -> Vector3:
        """Each component rounded, halves away from zero."""
        return vector3(rounded(self.x), rounded(self.y), rounded(self.z))

    def snapped(self, step: Vector3Like) -> Vector3:
        """The nearest point of a grid."""
        grid = as_vector3(step)
        return vector3(snapped(self.x, grid.x), snapped(self.y, grid.y), snapped(self.z, grid.z))

    def is_equal_approx(self, other: Vector3Like) -> bool:
        """Whether the two differ by no more than rounding."""
        return all(map(is_near, self, other))

    def is_zero_approx(self) -> bool:
        """Whether it differs from zero by no more than rounding."""
        return self.is_equal_approx(Vector3.ZERO)

    def is_finite(self) -> bool:
        """Whether no component is infinite or NaN."""
        return isfinite(self.x) and isfinite(self.y) and isfinite(self.z)

    def _scaled(self, factor: float) -> Vector3:
        return vector3(self.x * factor, self.y * factor, self.z * factor)

    def _to(self, other: Vector3Like) -> Vector3:
        to = as_vector3(other)
        return vector3(to.x - self.x, to.y - self.y, to.z - self.z)


@constructor
def vector3(x: float, y: float, z: float) -> Vector3:
    """`Vector3(x, y, z)` for the engine's own code: it skips the cost of calling a class."""
    made: Vector3 = object.__new__(Vector3)
    object.__setattr__(made, "x", x)
    object.__setattr__(made, "y", y)
    object.__setattr__(made, "z", z)
    return made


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
        x, y, z = value
        return vector3(x * 1.0, y * 1.0, z * 1.0)  # which refuses text
    except (TypeError, ValueError):
        raise TypeError(f"expected a Vector3 or three numbers, and got {value!r}") from None


def unit_axis(axis: Vector3) -> Vector3:
    """An axis of rotation at length 1."""
    if not axis:
        raise ValueError("an axis of rotation cannot be zero")
    return axis.normalized()
