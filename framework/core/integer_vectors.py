"""Vectors and rectangles of whole numbers: cells, voxels and pixels."""

# kernel
from __future__ import annotations

from collections.abc import Callable, Iterator
from operator import add, floordiv, mod, mul, neg, sub, truediv
from typing import TYPE_CHECKING, Any, ClassVar, NamedTuple, Self

from framework.core.native import new_tuple
from framework.core.rect2 import Rect2
from framework.core.vector2 import Vector2
from framework.core.vector3 import Vector3


class IntegerVector:
    """What `Vector2i` and `Vector3i` share. Arithmetic with fractions, and `/`, give a vector of floats."""

    __slots__ = ()
    _floats: ClassVar[Any]

    if TYPE_CHECKING:

        def __iter__(self) -> Iterator[int]: ...

    def __getattr__(self, name: str) -> Any:
        """The rest of a float vector's methods, such as `length` and `distance_to`."""
        if name.startswith("_") or not hasattr(self._floats, name):
            raise AttributeError(f"{type(self).__name__} has no attribute {name!r}")
        return getattr(self._floats(*self), name)

    def __setattr__(self, name: str, value: object) -> None:
        kind = type(self).__name__
        raise AttributeError(f"{kind} is immutable. Write `cell += {kind}.RIGHT` or `cell = cell.with_x(1)`.")

    def __repr__(self) -> str:
        return f"{type(self).__name__}{tuple(self)}"

    def __bool__(self) -> bool:
        return any(self)

    def __add__(self, other: Any) -> Any:
        return _combined(self, add, other)

    def __radd__(self, other: Any) -> Any:
        return NotImplemented if isinstance(other, list) else _combined(self, add, other)  # `+=` extends a list

    def __sub__(self, other: Any) -> Any:
        return _combined(self, sub, other)

    def __mul__(self, other: Any) -> Any:
        return _combined(self, mul, other)

    def __rmul__(self, other: Any) -> Any:
        return _combined(self, mul, other)

    def __truediv__(self, other: Any) -> Any:
        return _combined(self, truediv, other)

    def __floordiv__(self, other: Any) -> Any:
        return _combined(self, floordiv, other)

    def __mod__(self, other: Any) -> Any:
        return _combined(self, mod, other)

    def __neg__(self) -> Self:
        return self._of(*map(neg, self))

    def with_x(self, x: int) -> Self:
        """A copy with another x."""
        return self._with(0, x)

    def with_y(self, y: int) -> Self:
        """A copy with another y."""
        return self._with(1, y)

    def length_squared(self) -> int:
        """The length times itself."""
        return sum([each * each for each in self])

    def distance_squared_to(self, other: Any) -> Any:
        """The distance times itself."""
        return (self - other).length_squared()

    def snapped(self, step: Any) -> Self:
        """The nearest point of a grid."""
        return self._of(*map(int, self._floats(*self).snapped(step)))

    def abs(self) -> Self:
        """Each component made positive."""
        return self._of(*map(abs, self))

    def sign(self) -> Self:
        """Each component as -1, 0 or 1."""
        return self._of(*[(each > 0) - (each < 0) for each in self])

    def min(self, other: Any) -> Self:
        """The smaller of each component."""
        return _combined(self, min, other)  # type: ignore[no-any-return]

    def max(self, other: Any) -> Self:
        """The larger of each component."""
        return _combined(self, max, other)  # type: ignore[no-any-return]

    def clamp(self, low: Any, high: Any) -> Self:
        """Each component kept between those of `low` and `high`."""
        return self.max(low).min(high)

    def _with(self, axis: int, value: int) -> Self:
        return self._of(*[value if index == axis else each for index, each in enumerate(self)])

    def _of(self, *parts: float) -> Self:
        return _made(type(self), list(parts))  # type: ignore[no-any-return]


def _combined(vector: Any, operation: Callable[[Any, Any], Any], other: Any) -> Any:
    count: int = len(vector)
    if not hasattr(other, "__len__"):
        return _made(type(vector), [operation(vector[axis], other) for axis in range(count)])
    if len(other) != count:
        raise TypeError(f"{vector!r} cannot be combined with {other!r}")
    return _made(type(vector), [operation(vector[axis], other[axis]) for axis in range(count)])


def _made(kind: Any, parts: list[Any]) -> Any:
    for index in range(len(parts)):
        if type(parts[index]) is not int:
            if not hasattr(parts[index], "__index__"):
                return kind._floats(*parts)
            parts[index] = int(parts[index])
    return new_tuple(kind, parts)


class _Pair(NamedTuple):
    x: int
    y: int


class Vector2i(IntegerVector, _Pair):
    """`Vector2i(x, y)` or `Vector2i(vector)`, which drops fractions. It equals the plain pair, so either finds a key.

    It has the methods of `Vector2` too. Arithmetic with fractions, and `/`, give a `Vector2`; `//` stays whole.
    """

    __slots__ = ()
    _floats = Vector2

    ZERO: ClassVar[Vector2i]
    ONE: ClassVar[Vector2i]
    LEFT: ClassVar[Vector2i]
    RIGHT: ClassVar[Vector2i]
    UP: ClassVar[Vector2i]
    DOWN: ClassVar[Vector2i]

    def __new__(cls, x: Any = 0, y: float = 0) -> Vector2i:
        if type(x) is not int and hasattr(x, "__len__"):
            x, y = x
        return new_tuple(cls, (int(x), int(y)))


class _Triple(NamedTuple):
    x: int
    y: int
    z: int


class Vector3i(IntegerVector, _Triple):
    """`Vector3i(x, y, z)` or `Vector3i(vector)`: to `Vector3` what `Vector2i` is to `Vector2`."""

    __slots__ = ()
    _floats = Vector3

    ZERO: ClassVar[Vector3i]
    ONE: ClassVar[Vector3i]
    LEFT: ClassVar[Vector3i]
    RIGHT: ClassVar[Vector3i]
    UP: ClassVar[Vector3i]
    DOWN: ClassVar[Vector3i]
    FORWARD: ClassVar[Vector3i]
    BACK: ClassVar[Vector3i]

    def __new__(cls, x: Any = 0, y: float = 0, z: float = 0) -> Vector3i:
        if type(x) is not int and hasattr(x, "__len__"):
            x, y, z = x
        return new_tuple(cls, (int(x), int(y), int(z)))

    def with_z(self, z: int) -> Self:
        """A copy with another z."""
        return self._with(2, z)


class Rect2i(Rect2):
    """A `Rect2` of whole numbers, such as a region of cells. `Rect2i(rect)` drops fractions."""

    __slots__ = ()
    position: Vector2i  # type: ignore[assignment]
    size: Vector2i  # type: ignore[assignment]

    def __new__(cls, *arguments: Any, **named: Any) -> Rect2i:
        position, size = Rect2(*arguments, **named)
        return new_tuple(cls, (Vector2i(position), Vector2i(size)))

    @property
    def end(self) -> Vector2i:  # type: ignore[override]
        """The corner just past the last cell."""
        return self.position + self.size  # type: ignore[no-any-return]

    def get_center(self) -> Vector2i:  # type: ignore[override]
        """The middle, rounded towards `position`."""
        return self.position + Vector2i(self.size / 2)  # type: ignore[no-any-return]


for _kind in Vector2i, Vector3i:
    for _name, _value in list(vars(_kind._floats).items()):
        if _name.isupper():
            setattr(_kind, _name, _kind(_value))
