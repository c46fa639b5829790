"""The immutable 2D vector."""

# kernel
from __future__ import annotations

from collections.abc import Iterator
from math import atan2, cos, hypot, isclose, isfinite, sin
from typing import Any, ClassVar, Never, final, overload

from framework.core.native import constructor, native
from framework.core.scalars import clamp, floored, is_near, rounded, sign, snapped

_IMMUTABLE = (
    "Vector2 is immutable. Write `self.position += Vector2(1, 0)`, `v = v.with_x(1)`, "
    "`v = v.with_y(0)` or, in hot code, `self.translate(velocity, delta)`."
)


@final
@native
class Vector2:
    """An immutable pair of floats with Godot's methods. y points down, and angles are in radians."""

    __slots__ = ("x", "y")
    __match_args__ = ("x", "y")
    x: float
    y: float

    ZERO: ClassVar[Vector2]
    ONE: ClassVar[Vector2]
    LEFT: ClassVar[Vector2]
    RIGHT: ClassVar[Vector2]
    UP: ClassVar[Vector2]
    DOWN: ClassVar[Vector2]

    def __init__(self, x: float | Vector2Like = 0.0, y: float = 0.0) -> None:
        if type(x) is not float and type(x) is not int and hasattr(x, "__len__"):
            x, y = as_vector(x)  # type: ignore[arg-type]
        object.__setattr__(self, "x", float(x * 1.0))
        object.__setattr__(self, "y", float(y * 1.0))

    def __setattr__(self, name: str, value: Never) -> None:
        raise AttributeError(_IMMUTABLE)

    def __delattr__(self, name: str) -> None:
        raise AttributeError(_IMMUTABLE)

    def __repr__(self) -> str:
        return f"Vector2({self.x!r}, {self.y!r})"

    def __reduce__(self) -> tuple[Any, ...]:
        return Vector2, (self.x, self.y)

    def __iter__(self) -> Iterator[float]:
        return iter((self.x, self.y))

    def __len__(self) -> int:
        return 2

    @overload
    def __getitem__(self, index: int) -> float: ...
    @overload
    def __getitem__(self, index: slice) -> tuple[float, ...]: ...
    def __getitem__(self, index: Any) -> Any:
        return (self.x, self.y)[index]

    def __eq__(self, other: object) -> bool:
        if isinstance(other, Vector2):
            to: Vector2 = other
            return self.x == to.x and self.y == to.y
        return (self.x, self.y) == other if isinstance(other, tuple) else NotImplemented

    def __hash__(self) -> int:
        return hash((self.x, self.y))

    def __bool__(self) -> bool:
        return self.x != 0 or self.y != 0

    def __add__(self, other: Vector2Like) -> Vector2:
        to = as_vector(other)
        return vector(self.x + to.x, self.y + to.y)

    def __sub__(self, other: Vector2Like) -> Vector2:
        to = as_vector(other)
        return vector(self.x - to.x, self.y - to.y)

    def __mul__(self, factor: float | Vector2Like) -> Vector2:
        if type(factor) is not float and isinstance(factor, (Vector2, tuple)):
            by = as_vector(factor)
            return vector(self.x * by.x, self.y * by.y)
        number = float(factor)
        return vector(self.x * number, self.y * number)

    def __rmul__(self, factor: float) -> Vector2:
        return self._scaled(float(factor))

    def __truediv__(self, divisor: float | Vector2Like) -> Vector2:
        if isinstance(divisor, (Vector2, tuple)):
            by = as_vector(divisor)
            return vector(self.x / by.x, self.y / by.y)
        number = float(divisor)
        return vector(self.x / number, self.y / number)

    def __neg__(self) -> Vector2:
        return vector(-self.x, -self.y)

    @staticmethod
    def from_angle(angle: float) -> Vector2:
        """The unit vector at `angle` from the x axis."""
        return vector(cos(angle), sin(angle))

    def with_x(self, x: float) -> Vector2:
        """A copy with another x."""
        return vector(x, self.y)

    def with_y(self, y: float) -> Vector2:
        """A copy with another y."""
        return vector(self.x, y)

    def length(self) -> float:
        """The distance from the origin."""
        return hypot(self.x, self.y)

    def length_squared(self) -> float:
        """The length times itself, which is cheaper for comparisons."""
        return self.x * self.x + self.y * self.y

    def normalized(self) -> Vector2:
        """The same direction at length 1. Zero stays zero."""
        length: float = hypot(self.x, self.y)
        return vector(self.x / length, self.y / length) if length else self

    def is_normalized(self) -> bool:
        """Whether the length is about 1."""
        return isclose(self.length_squared(), 1, abs_tol=1e-3)

    def limit_length(self, length: float = 1.0) -> Vector2:
        """The same direction, no longer than `length`."""
        own, limit = self.length(), float(length)
        return self._scaled(limit / own) if own > limit else self

    def dot(self, other: Vector2Like) -> float:
        """The dot product."""
        to = as_vector(other)
        return self.x * to.x + self.y * to.y

    def cross(self, other: Vector2Like) -> float:
        """The signed area of the parallelogram of the two vectors."""
        to = as_vector(other)
        return self.x * to.y - self.y * to.x

    def distance_to(self, other: Vector2Like) -> float:
        """The distance between two points."""
        return self._to(other).length()

    def distance_squared_to(self, other: Vector2Like) -> float:
        """The distance times itself."""
        return self._to(other).length_squared()

    def direction_to(self, other: Vector2Like) -> Vector2:
        """The unit vector from this point to the other."""
        return self._to(other).normalized()

    def angle(self) -> float:
        """The angle from the x axis, clockwise on screen."""
        return atan2(self.y, self.x)

    def angle_to(self, other: Vector2Like) -> float:
        """The signed angle between two directions."""
        return atan2(self.cross(other), self.dot(other))

    def angle_to_point(self, other: Vector2Like) -> float:
        """The angle of the line from this point to the other."""
        return self._to(other).angle()

    def aspect(self) -> float:
        """x over y."""
        return self.x / self.y

    def rotated(self, angle: float) -> Vector2:
        """Turned by `angle`, clockwise on screen."""
        c, s = cos(angle), sin(angle)
        return vector(self.x * c - self.y * s, self.x * s + self.y * c)

    def orthogonal(self) -> Vector2:
        """Turned a quarter anticlockwise."""
        return vector(self.y, -self.x)

    def lerp(self, to: Vector2Like, weight: float) -> Vector2:
        """The point `weight` of the way to `to`."""
        end, share = as_vector(to), float(weight)
        return vector(self.x + (end.x - self.x) * share, self.y + (end.y - self.y) * share)

    def move_toward(self, to: Vector2Like, step: float) -> Vector2:
        """Moved towards `to` by `step`, without passing it."""
        distance, stride = self.distance_to(to), float(step)
        return self.lerp(to, stride / distance) if distance and distance > stride else as_vector(to)

    def project(self, onto: Vector2Like) -> Vector2:
        """The part that lies along `onto`."""
        line = as_vector(onto)
        return line._scaled(self.dot(line) / line.length_squared())

    def slide(self, normal: Vector2Like) -> Vector2:
        """The part that lies along a surface with this unit normal."""
        return self - as_vector(normal)._scaled(self.dot(normal))

    def bounce(self, normal: Vector2Like) -> Vector2:
        """Bounced off a surface with this unit normal."""
        return self - as_vector(normal)._scaled(2 * self.dot(normal))

    def reflect(self, line: Vector2Like) -> Vector2:
        """Mirrored in a line with this unit direction."""
        return -self.bounce(line)

    def clamp(self, low: Vector2Like, high: Vector2Like) -> Vector2:
        """Each component kept between those of `low` and `high`."""
        least, most = as_vector(low), as_vector(high)
        return vector(clamp(self.x, least.x, most.x), clamp(self.y, least.y, most.y))

    def min(self, other: Vector2Like) -> Vector2:
        """The smaller of each component."""
        to = as_vector(other)
        return vector(min(self.x, to.x), min(self.y, to.y))

    def max(self, other: Vector2Like) -> Vector2:
        """The larger of each component."""
        to = as_vector(other)
        return vector(max(self.x, to.x), max(self.y, to.y))

    def abs(self) -> Vector2:
        """Each component made positive."""
        return vector(abs(self.x), abs(self.y))

    def sign(self) -> Vector2:
        """Each component as -1, 0 or 1."""
        return vector(sign(self.x), sign(self.y))

    def floor(self) -> Vector2:
        """Each component rounded down."""
        return vector(floored(self.x), floored(self.y))

    def ceil(self) -> Vector2:
        """Each component rounded up."""
        return vector(0.0 - floored(-self.x), 0.0 - floored(-self.y))

    def round(self) -> Vector2:
        """Each component rounded, halves away from zero."""
        return vector(rounded(self.x), rounded(self.y))

    def snapped(self, step: Vector2Like) -> Vector2:
        """The nearest point of a grid."""
        grid = as_vector(step)
        return vector(snapped(self.x, grid.x), snapped(self.y, grid.y))

    def is_equal_approx(self, other: Vector2Like) -> bool:
        """Whether the two differ by no more than rounding."""
        return all(map(is_near, self, other))

    def is_zero_approx(self) -> bool:
        """Whether it differs from zero by no more than rounding."""
        return self.is_equal_approx(Vector2.ZERO)

    def is_finite(self) -> bool:
        """Whether neither component is infinite or NaN."""
        return isfinite(self.x) and isfinite(self.y)

    def _scaled(self, factor: float) -> Vector2:
        return vector(self.x * factor, self.y * factor)

    def _to(self, other: Vector2Like) -> Vector2:
        to = as_vector(other)
        return vector(to.x - self.x, to.y - self.y)


@constructor
def vector(x: float, y: float) -> Vector2:
    """`Vector2(x, y)` for the engine's own code: it skips the cost of calling a class."""
    made: Vector2 = object.__new__(Vector2)
    object.__setattr__(made, "x", x)
    object.__setattr__(made, "y", y)
    return made


Vector2.ZERO = vector(0.0, 0.0)
Vector2.ONE = vector(1.0, 1.0)
Vector2.LEFT = vector(-1.0, 0.0)
Vector2.RIGHT = vector(1.0, 0.0)
Vector2.UP = vector(0.0, -1.0)
Vector2.DOWN = vector(0.0, 1.0)

Vector2Like = Vector2 | tuple[float, float]


def as_vector(value: Vector2Like) -> Vector2:
    """Lets a property take a plain pair as well."""
    if isinstance(value, Vector2):
        return value
    try:
        x, y = value
        return vector(x * 1.0, y * 1.0)  # which refuses text
    except (TypeError, ValueError):
        raise TypeError(f"expected a Vector2 or a pair such as (2, 2), not {value!r}") from None
