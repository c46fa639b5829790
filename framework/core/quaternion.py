"""The immutable rotation."""

# kernel
from __future__ import annotations

from math import acos, asin, atan2, cos, hypot, isclose, sin
from typing import Any, ClassVar, NamedTuple, Never, overload

from framework.core.native import new_tuple
from framework.core.scalars import clamp, is_near
from framework.core.vector3 import Vector3, Vector3Like, as_vector3, unit_axis, vector3

_length = hypot  # compiled code has no `hypot` of its own for four numbers


class _Parts(NamedTuple):
    x: float
    y: float
    z: float
    w: float


class Quaternion(_Parts):
    """`Quaternion(axis, angle)`, `Quaternion(from_direction, to_direction)` or `Quaternion(x, y, z, w)`.

    Multiply it by a vector to turn that, or by another rotation, which then comes first.
    """

    __slots__ = ()
    IDENTITY: ClassVar[Quaternion]

    @overload
    def __new__(cls, axis: Vector3, angle: float, /) -> Quaternion: ...
    @overload
    def __new__(cls, other: Quaternion, /) -> Quaternion: ...
    @overload
    def __new__(cls, arc_from: Vector3, arc_to: Vector3, /) -> Quaternion: ...
    @overload
    def __new__(cls, x: float = ..., y: float = ..., z: float = ..., w: float = ...) -> Quaternion: ...
    def __new__(cls, x: Any = 0.0, y: Any = 0.0, z: float = 0.0, w: float = 1.0) -> Quaternion:
        if not isinstance(x, Vector3):
            if type(x) is Quaternion:
                x, y, z, w = x
            return new_tuple(cls, (float(x * 1.0), float(y * 1.0), float(z * 1.0), float(w * 1.0)))
        if isinstance(y, Vector3):
            axis = x.cross(y)
            if axis.length() <= 1e-9 * x.length() * y.length():  # in line, so any axis across them will do
                axis = x.cross(Vector3.RIGHT if abs(x.x) <= min(abs(x.y), abs(x.z)) else Vector3.UP)
                axis = axis or Vector3.BACK
            x, y = axis, x.angle_to(y)
        return new_tuple(cls, _about(unit_axis(x), y))

    def __setattr__(self, name: str, value: Never) -> None:
        raise AttributeError("Quaternion is immutable. Write `q = Quaternion(x, q.y, q.z, q.w)`, or `q *= turn`.")

    @classmethod
    def from_euler(cls, angles: Vector3Like) -> Quaternion:
        """From pitch (x), yaw (y) and roll (z) in radians. It rolls first, then pitches, then yaws."""
        given = as_vector3(angles)
        return _about(Vector3.UP, given.y) * _about(Vector3.RIGHT, given.x) * _about(Vector3.BACK, given.z)

    @overload  # type: ignore[override]
    def __mul__(self, other: Vector3) -> Vector3: ...
    @overload
    def __mul__(self, other: Quaternion | float) -> Quaternion: ...
    def __mul__(self, other: Vector3 | Quaternion | float) -> Vector3 | Quaternion:
        x, y, z, w = parts_of(self)
        if isinstance(other, Quaternion):
            a, b, c, d = parts_of(other)
            return quaternion_of(
                w * a + x * d + y * c - z * b,
                w * b + y * d + z * a - x * c,
                w * c + z * d + x * b - y * a,
                w * d - x * a - y * b - z * c,
            )
        if isinstance(other, (Vector3, tuple)):
            given = as_vector3(other)
            a, b, c = given.x, given.y, given.z
            tx, ty, tz = 2 * (y * c - z * b), 2 * (z * a - x * c), 2 * (x * b - y * a)
            return vector3(a + w * tx + y * tz - z * ty, b + w * ty + z * tx - x * tz, c + w * tz + x * ty - y * tx)
        factor: float = other * 1.0
        return quaternion_of(x * factor, y * factor, z * factor, w * factor)

    def __rmul__(self, factor: float) -> Quaternion:  # type: ignore[override]
        return self * factor

    def __add__(self, other: Quaternion) -> Quaternion:  # type: ignore[override]
        return quaternion_of(self.x + other.x, self.y + other.y, self.z + other.z, self.w + other.w)

    def __neg__(self) -> Quaternion:
        return self * -1

    def length(self) -> float:
        """1 for a rotation."""
        return _length(*self)

    def normalized(self) -> Quaternion:
        """At length 1, which undoes the drift of many multiplications."""
        x, y, z, w = parts_of(self)
        x, y, z, w = unit_parts(x, y, z, w)
        return quaternion_of(x, y, z, w)

    def is_normalized(self) -> bool:
        """Whether the length is about 1."""
        return isclose(self.dot(self), 1, abs_tol=1e-3)

    def dot(self, other: Quaternion) -> float:
        """The dot product."""
        return self.x * other.x + self.y * other.y + self.z * other.z + self.w * other.w

    def inverse(self) -> Quaternion:
        """The rotation that undoes this one."""
        return quaternion_of(-self.x, -self.y, -self.z, self.w)

    def angle_to(self, other: Quaternion) -> float:
        """The angle of the shortest turn from this rotation to the other."""
        return 2 * acos(min(abs(self.dot(other)), 1))

    def get_angle(self) -> float:
        """How far it turns about its axis."""
        return 2 * acos(clamp(self.w, -1, 1))

    def get_axis(self) -> Vector3:
        """What it turns about."""
        return vector3(self.x, self.y, self.z).normalized()

    def get_euler(self) -> Vector3:
        """The angles that `from_euler` takes."""
        x, y, z, w = parts_of(self)
        return euler_of(x, y, z, w)

    def slerp(self, to: Quaternion, weight: float) -> Quaternion:
        """The rotation `weight` of the way to `to`, by the shorter way round."""
        x, y, z, w = parts_of(self)
        a, b, c, d = parts_of(to)
        alike = x * a + y * b + z * c + w * d
        angle, share = acos(min(abs(alike), 1.0)), float(weight)
        mine, theirs = 1 - share, share
        if angle >= 1e-4:
            mine, theirs = sin(mine * angle) / sin(angle), sin(theirs * angle) / sin(angle)
        if alike < 0:
            theirs = -theirs
        return quaternion_of(x * mine + a * theirs, y * mine + b * theirs, z * mine + c * theirs, w * mine + d * theirs)

    def is_equal_approx(self, other: Quaternion) -> bool:
        """Whether their parts differ by no more than rounding."""
        return all(map(is_near, self, other))


def quaternion_of(x: float, y: float, z: float, w: float) -> Quaternion:
    """`Quaternion(x, y, z, w)` for the engine's own floats."""
    return new_tuple(Quaternion, (x, y, z, w))


def parts_of(rotation: Quaternion) -> tuple[float, float, float, float]:
    x, y, z, w = rotation
    return x, y, z, w


def unit_parts(x: float, y: float, z: float, w: float) -> tuple[float, float, float, float]:
    factor: float = 1 / _length(x, y, z, w)
    return x * factor, y * factor, z * factor, w * factor


def euler_of(x: float, y: float, z: float, w: float) -> Vector3:
    rise = 2 * (w * x - y * z)
    pitch = asin(max(min(rise, 1.0), -1.0))
    if abs(rise) > 1 - 1e-12:  # straight up or down, where yaw and roll are one
        return vector3(pitch, atan2(2 * (w * y - x * z), 1 - 2 * (y * y + z * z)), 0.0)
    yaw = atan2(2 * (x * z + w * y), 1 - 2 * (x * x + y * y))
    return vector3(pitch, yaw, atan2(2 * (x * y + w * z), 1 - 2 * (x * x + z * z)))


def _about(unit: Vector3, angle: float) -> Quaternion:
    reach = sin(angle / 2)
    return quaternion_of(unit.x * reach, unit.y * reach, unit.z * reach, cos(angle / 2))


Quaternion.IDENTITY = Quaternion()
