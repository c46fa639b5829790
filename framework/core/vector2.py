"""The immutable 2D vector."""

from __future__ import annotations

from collections.abc import Iterator
from math import atan2, ceil, copysign, cos, floor, hypot, isclose, isfinite, sin
from typing import TYPE_CHECKING, Any, ClassVar

from framework.core.scalars import clamp


class _Draft:
    """A vector that can still be written. Filling one and changing its class is the fastest way to
    build an immutable object, and leaves `x` and `y` as plain slots, the fastest to read."""

    __slots__ = ("x", "y")
    x: float
    y: float


def vector(x: float, y: float) -> Vector2:
    """`Vector2(x, y)` for hot code: it skips the cost of calling a class."""
    draft = _Draft()
    draft.x = x
    draft.y = y
    draft.__class__ = Vector2
    return draft  # type: ignore[return-value]


class Vector2(_Draft):
    """An immutable pair of floats with Godot's methods. y points down, and angles are in radians."""

    __slots__ = ()
    __match_args__ = ("x", "y")

    ZERO: ClassVar[Vector2]
    ONE: ClassVar[Vector2]
    LEFT: ClassVar[Vector2]
    RIGHT: ClassVar[Vector2]
    UP: ClassVar[Vector2]
    DOWN: ClassVar[Vector2]

    def __new__(cls, x: float = 0.0, y: float = 0.0) -> Vector2:
        return vector(x, y)

    if not TYPE_CHECKING:  # a visible __setattr__ would make type checkers accept any attribute

        def __setattr__(self, name, value):
            raise AttributeError(
                "Vector2 is immutable. Write `self.position += Vector2(1, 0)`, `v = v.with_x(1)`, "
                "`v = v.with_y(0)` or, in hot code, `self.translate(velocity, delta)`."
            )

        def __delattr__(self, name):
            self.__setattr__(name, None)

    def __repr__(self) -> str:
        return f"Vector2({self.x!r}, {self.y!r})"

    def __reduce__(self) -> tuple[Any, ...]:
        return Vector2, (self.x, self.y)

    def __iter__(self) -> Iterator[float]:
        return iter((self.x, self.y))

    def __len__(self) -> int:
        return 2

    def __getitem__(self, index: int) -> float:
        return (self.x, self.y)[index]

    def __eq__(self, other: object) -> bool:
        if isinstance(other, Vector2):
            return self.x == other.x and self.y == other.y
        return (self.x, self.y) == other if isinstance(other, tuple) else NotImplemented

    def __hash__(self) -> int:
        return hash((self.x, self.y))

    def __bool__(self) -> bool:
        return self.x != 0 or self.y != 0

    # `+` and `*` run for every moving node in every frame, so they spell out `vector()` to save a call.

    def __add__(self, other: Vector2) -> Vector2:
        draft = _Draft()
        draft.x = self.x + other.x
        draft.y = self.y + other.y
        draft.__class__ = Vector2
        return draft  # type: ignore[return-value]

    def __sub__(self, other: Vector2) -> Vector2:
        return vector(self.x - other.x, self.y - other.y)

    def __mul__(self, factor: float | Vector2) -> Vector2:
        if type(factor) is Vector2:
            return vector(self.x * factor.x, self.y * factor.y)
        draft = _Draft()
        draft.x = self.x * factor  # type: ignore[assignment]
        draft.y = self.y * factor  # type: ignore[assignment]
        draft.__class__ = Vector2
        return draft  # type: ignore[return-value]

    __rmul__ = __mul__

    def __truediv__(self, divisor: float | Vector2) -> Vector2:
        if isinstance(divisor, Vector2):
            return vector(self.x / divisor.x, self.y / divisor.y)
        return vector(self.x / divisor, self.y / divisor)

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
        length = hypot(self.x, self.y)
        return vector(self.x / length, self.y / length) if length else self

    def is_normalized(self) -> bool:
        """Whether the length is about 1."""
        return isclose(self.length_squared(), 1, abs_tol=1e-3)

    def limit_length(self, length: float = 1.0) -> Vector2:
        """The same direction, no longer than `length`."""
        own = hypot(self.x, self.y)
        return self * (length / own) if own > length else self

    def dot(self, other: Vector2) -> float:
        """The dot product."""
        return self.x * other.x + self.y * other.y

    def cross(self, other: Vector2) -> float:
        """The signed area of the parallelogram of the two vectors."""
        return self.x * other.y - self.y * other.x

    def distance_to(self, other: Vector2) -> float:
        """The distance between two points."""
        return hypot(other.x - self.x, other.y - self.y)

    def distance_squared_to(self, other: Vector2) -> float:
        """The distance times itself."""
        return (other - self).length_squared()

    def direction_to(self, other: Vector2) -> Vector2:
        """The unit vector from this point to the other."""
        return (other - self).normalized()

    def angle(self) -> float:
        """The angle from the x axis, clockwise on screen."""
        return atan2(self.y, self.x)

    def angle_to(self, other: Vector2) -> float:
        """The signed angle between two directions."""
        return atan2(self.cross(other), self.dot(other))

    def angle_to_point(self, other: Vector2) -> float:
        """The angle of the line from this point to the other."""
        return (other - self).angle()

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

    def lerp(self, to: Vector2, weight: float) -> Vector2:
        """The point `weight` of the way to `to`."""
        return vector(self.x + (to.x - self.x) * weight, self.y + (to.y - self.y) * weight)

    def move_toward(self, to: Vector2, step: float) -> Vector2:
        """Moved towards `to` by `step`, without passing it."""
        distance = self.distance_to(to)
        return to if distance <= step or not distance else self.lerp(to, step / distance)

    def project(self, onto: Vector2) -> Vector2:
        """The part that lies along `onto`."""
        return onto * (self.dot(onto) / onto.length_squared())

    def slide(self, normal: Vector2) -> Vector2:
        """The part that lies along a surface with this unit normal."""
        return self - normal * self.dot(normal)

    def bounce(self, normal: Vector2) -> Vector2:
        """Bounced off a surface with this unit normal."""
        return self - normal * (2 * self.dot(normal))

    def reflect(self, line: Vector2) -> Vector2:
        """Mirrored in a line with this unit direction."""
        return -self.bounce(line)

    def clamp(self, low: Vector2, high: Vector2) -> Vector2:
        """Each component kept between those of `low` and `high`."""
        return vector(clamp(self.x, low.x, high.x), clamp(self.y, low.y, high.y))

    def min(self, other: Vector2) -> Vector2:
        """The smaller of each component."""
        return vector(min(self.x, other.x), min(self.y, other.y))

    def max(self, other: Vector2) -> Vector2:
        """The larger of each component."""
        return vector(max(self.x, other.x), max(self.y, other.y))

    def abs(self) -> Vector2:
        """Each component made positive."""
        return vector(abs(self.x), abs(self.y))

    def sign(self) -> Vector2:
        """Each component as -1, 0 or 1."""
        return vector((self.x > 0) - (self.x < 0), (self.y > 0) - (self.y < 0))

    def floor(self) -> Vector2:
        """Each component rounded down."""
        return vector(floor(self.x), floor(self.y))

    def ceil(self) -> Vector2:
        """Each component rounded up."""
        return vector(ceil(self.x), ceil(self.y))

    def round(self) -> Vector2:
        """Each component rounded, halves away from zero."""
        return vector(int(self.x + copysign(0.5, self.x)), int(self.y + copysign(0.5, self.y)))

    def snapped(self, step: Vector2) -> Vector2:
        """The nearest point of a grid."""
        return vector(*(floor(v / s + 0.5) * s if s else v for v, s in zip(self, step, strict=True)))

    def is_equal_approx(self, other: Vector2) -> bool:
        """Whether the two differ by no more than rounding."""
        return all(isclose(a, b, rel_tol=1e-5, abs_tol=1e-5) for a, b in zip(self, other, strict=True))

    def is_zero_approx(self) -> bool:
        """Whether it differs from zero by no more than rounding."""
        return self.is_equal_approx(Vector2.ZERO)

    def is_finite(self) -> bool:
        """Whether neither component is infinite or NaN."""
        return isfinite(self.x) and isfinite(self.y)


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
        return vector(*value)
    except TypeError:
        raise TypeError(f"expected a Vector2 or a pair such as (2, 2), not {value!r}") from None
