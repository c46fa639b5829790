"""The immutable 3×3 matrix of rotation and scale."""

from __future__ import annotations

from math import copysign, cos, sin
from typing import Any, ClassVar, NamedTuple, overload

from framework.core.quaternion import Quaternion
from framework.core.vector3 import Vector3, Vector3Like, as_vector3, vector3


class _Columns(NamedTuple):
    x: Vector3
    y: Vector3
    z: Vector3


class Basis(_Columns):
    """`Basis(axis, angle)`, `Basis(quaternion)` or `Basis(x, y, z)`: where each axis ends up. `-basis.z` is forward.

    Multiply it by a vector or another basis.
    """

    __slots__ = ()
    IDENTITY: ClassVar[Basis]

    @overload
    def __new__(cls, rotation: Quaternion, /) -> Basis: ...
    @overload
    def __new__(cls, axis: Vector3, angle: float, /) -> Basis: ...
    @overload
    def __new__(cls, x: Vector3Like = ..., y: Vector3Like = ..., z: Vector3Like = ...) -> Basis: ...
    def __new__(cls, x: Any = Vector3.RIGHT, y: Any = Vector3.UP, z: Any = Vector3.BACK) -> Basis:
        if isinstance(y, int | float):
            x = Quaternion(as_vector3(x), y)
        if not isinstance(x, Quaternion):
            return tuple.__new__(cls, (as_vector3(x), as_vector3(y), as_vector3(z)))
        a, b, c, w = x
        s = 2 / (a * a + b * b + c * c + w * w)
        columns = (
            vector3(1 - s * (b * b + c * c), s * (a * b + w * c), s * (a * c - w * b)),
            vector3(s * (a * b - w * c), 1 - s * (a * a + c * c), s * (b * c + w * a)),
            vector3(s * (a * c + w * b), s * (b * c - w * a), 1 - s * (a * a + b * b)),
        )
        return tuple.__new__(cls, columns)

    @classmethod
    def from_euler(cls, angles: Vector3Like) -> Basis:
        """From pitch (x), yaw (y) and roll (z) in radians. It rolls first, then pitches, then yaws."""
        x, y, z = angles
        sx, cx, sy, cy, sz, cz = sin(x), cos(x), sin(y), cos(y), sin(z), cos(z)
        columns = (
            vector3(cy * cz + sy * sx * sz, cx * sz, cy * sx * sz - sy * cz),
            vector3(sy * sx * cz - cy * sz, cx * cz, sy * sz + cy * sx * cz),
            vector3(sy * cx, -sx, cy * cx),
        )
        return tuple.__new__(cls, columns)

    @classmethod
    def from_scale(cls, scale: Vector3Like) -> Basis:
        """A basis that only scales."""
        return cls.IDENTITY.scaled_local(as_vector3(scale))

    @classmethod
    def looking_at(cls, direction: Vector3, up: Vector3 = Vector3.UP) -> Basis:
        """The rotation whose -z points along `direction`, and whose y is as near `up` as can be."""
        if not direction:
            raise ValueError("there is no direction to look in: the target is where the looker is")
        z = -direction.normalized()
        x = up.cross(z)
        if x.length() < 1e-9:  # looking along `up`, where every roll is as good
            x = Vector3.RIGHT.slide(z) if abs(z.x) < 0.9 else Vector3.BACK.slide(z)
        x = x.normalized()
        return tuple.__new__(cls, (x, z.cross(x), z))

    @overload  # type: ignore[override]
    def __mul__(self, other: Vector3) -> Vector3: ...
    @overload
    def __mul__(self, other: Basis) -> Basis: ...
    def __mul__(self, other: Vector3 | Basis) -> Vector3 | Basis:
        if type(other) is Vector3:
            x, y, z = self
            a, b, c = other.x, other.y, other.z
            return vector3(x.x * a + y.x * b + z.x * c, x.y * a + y.y * b + z.y * c, x.z * a + y.z * b + z.z * c)
        if not isinstance(other, Basis):
            raise TypeError(f"a Basis multiplies a Vector3 or a Basis, and not {other!r}")
        if self is _IDENTITY or other is _IDENTITY:
            return other if self is _IDENTITY else self
        return tuple.__new__(Basis, (self * other.x, self * other.y, self * other.z))

    def determinant(self) -> float:
        """How much volumes grow: negative when mirrored, zero when there is no inverse."""
        return self.x.dot(self.y.cross(self.z))

    def transposed(self) -> Basis:
        """With rows and columns swapped. For a pure rotation, this is the inverse."""
        x, y, z = self
        return tuple.__new__(Basis, (vector3(x.x, y.x, z.x), vector3(x.y, y.y, z.y), vector3(x.z, y.z, z.z)))

    def inverse(self) -> Basis:
        """The basis that undoes this one."""
        if self is _IDENTITY:
            return self
        x, y, z = self
        if not (volume := self.determinant()):
            raise ValueError("a basis with a scale of zero has no inverse")
        return Basis(y.cross(z) / volume, z.cross(x) / volume, x.cross(y) / volume).transposed()

    def orthonormalized(self) -> Basis:
        """Without scale or skew."""
        x = self.x.normalized()
        y = self.y.slide(x).normalized()
        return tuple.__new__(Basis, (x, y, self.z.slide(x).slide(y).normalized()))

    def rotated(self, axis: Vector3, angle: float) -> Basis:
        """Followed by a turn."""
        return Basis(axis, angle) * self

    def scaled(self, scale: Vector3) -> Basis:
        """Followed by a scaling."""
        return tuple.__new__(Basis, (self.x * scale, self.y * scale, self.z * scale))

    def scaled_local(self, scale: Vector3) -> Basis:
        """With each of its own axes scaled."""
        return tuple.__new__(Basis, (self.x * scale.x, self.y * scale.y, self.z * scale.z))

    def get_scale(self) -> Vector3:
        """The length of each axis. A mirror makes all three negative."""
        return vector3(self.x.length(), self.y.length(), self.z.length()) * copysign(1, self.determinant() or 1)

    def get_rotation_quaternion(self) -> Quaternion:
        """Its rotation, without its scale."""
        x, y, z = self.orthonormalized().scaled(Vector3.ONE * copysign(1, self.determinant() or 1))
        # Each is the answer times four times one of its parts. The largest part loses least to rounding.
        candidates = (
            (1 + x.x - y.y - z.z, x.y + y.x, z.x + x.z, y.z - z.y),
            (x.y + y.x, 1 - x.x + y.y - z.z, y.z + z.y, z.x - x.z),
            (z.x + x.z, y.z + z.y, 1 - x.x - y.y + z.z, x.y - y.x),
            (y.z - z.y, z.x - x.z, x.y - y.x, 1 + x.x + y.y + z.z),
        )
        best = 3 if x.x + y.y + z.z > 0 else max(range(3), key=lambda index: candidates[index][index])
        return Quaternion(*candidates[best]).normalized()

    def get_euler(self) -> Vector3:
        """Its rotation as the angles that `from_euler` takes."""
        return self.get_rotation_quaternion().get_euler()

    def slerp(self, to: Basis, weight: float) -> Basis:
        """The rotation and scale `weight` of the way to the other's."""
        rotation = self.get_rotation_quaternion().slerp(to.get_rotation_quaternion(), weight)
        return Basis(rotation).scaled_local(self.get_scale().lerp(to.get_scale(), weight))

    def is_equal_approx(self, other: Basis) -> bool:
        """Whether the two differ by no more than rounding."""
        return all(map(Vector3.is_equal_approx, self, other))


Basis.IDENTITY = _IDENTITY = Basis()
