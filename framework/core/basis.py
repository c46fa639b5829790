"""The immutable 3×3 matrix of rotation and scale."""

# kernel
from __future__ import annotations

from typing import Any, ClassVar, NamedTuple, Never, overload

from framework.core.matrix import (
    UNIT,
    Matrix,
    euler_matrix,
    looking_matrix,
    matrix_with,
    quaternion_matrix,
    turn_matrix,
)
from framework.core.native import new_tuple
from framework.core.quaternion import Quaternion, parts_of, quaternion_of
from framework.core.vector3 import Vector3, Vector3Like, as_vector3, unit_axis, vector3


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
    def __new__(cls, rotation: Quaternion | Basis, /) -> Basis: ...
    @overload
    def __new__(cls, axis: Vector3, angle: float, /) -> Basis: ...
    @overload
    def __new__(cls, x: Vector3Like = ..., y: Vector3Like = ..., z: Vector3Like = ...) -> Basis: ...
    def __new__(cls, x: Any = Vector3.RIGHT, y: Any = Vector3.UP, z: Any = Vector3.BACK) -> Basis:
        if isinstance(y, (int, float)):
            return new_tuple(cls, turn_matrix(unit_axis(as_vector3(x)), y).columns())
        if isinstance(x, Quaternion):
            a, b, c, w = parts_of(x)
            return new_tuple(cls, quaternion_matrix(a, b, c, w).columns())
        if isinstance(x, Basis):
            x, y, z = x
        return new_tuple(cls, (as_vector3(x), as_vector3(y), as_vector3(z)))

    def __setattr__(self, name: str, value: Never) -> None:
        raise AttributeError("Basis is immutable. Write `b = Basis(x, b.y, b.z)`, or `b = b.rotated(axis, angle)`.")

    @classmethod
    def from_euler(cls, angles: Vector3Like) -> Basis:
        """From pitch (x), yaw (y) and roll (z) in radians. It rolls first, then pitches, then yaws."""
        return new_tuple(cls, euler_matrix(as_vector3(angles)).columns())

    @classmethod
    def from_scale(cls, scale: Vector3Like) -> Basis:
        """A basis that only scales."""
        return cls.IDENTITY.scaled_local(as_vector3(scale))

    @classmethod
    def looking_at(cls, direction: Vector3, up: Vector3 = Vector3.UP) -> Basis:
        """The rotation whose -z points along `direction`, and whose y is as near `up` as can be."""
        return new_tuple(cls, looking_matrix(as_vector3(direction), as_vector3(up)).columns())

    @overload  # type: ignore[override]
    def __mul__(self, other: Vector3) -> Vector3: ...
    @overload
    def __mul__(self, other: Basis) -> Basis: ...
    def __mul__(self, other: Vector3 | Basis) -> Vector3 | Basis:
        if type(other) is not Vector3:
            if isinstance(other, Basis):
                if self is _IDENTITY or other is _IDENTITY:
                    return other if self is _IDENTITY else self
                return basis_of(matrix_of(self).times(matrix_of(other)))
            if not (isinstance(other, tuple) and len(other) == 3):
                raise TypeError(f"a Basis multiplies a Vector3 or a Basis, and not {other!r}")
        x: Vector3 = self.x
        y: Vector3 = self.y
        z: Vector3 = self.z
        given = as_vector3(other)
        a, b, c = given.x, given.y, given.z
        return vector3(x.x * a + y.x * b + z.x * c, x.y * a + y.y * b + z.y * c, x.z * a + y.z * b + z.z * c)

    def determinant(self) -> float:
        """How much volumes grow: negative when mirrored, zero when there is no inverse."""
        return matrix_of(self).determinant()

    def transposed(self) -> Basis:
        """With rows and columns swapped. For a pure rotation, this is the inverse."""
        m = matrix_of(self)
        return new_tuple(Basis, (vector3(m.xx, m.yx, m.zx), vector3(m.xy, m.yy, m.zy), vector3(m.xz, m.yz, m.zz)))

    def inverse(self) -> Basis:
        """The basis that undoes this one."""
        return basis_of(matrix_of(self).inverse())

    def orthonormalized(self) -> Basis:
        """Without scale or skew."""
        return basis_of(matrix_of(self).orthonormalized())

    def rotated(self, axis: Vector3, angle: float) -> Basis:
        """Followed by a turn."""
        return basis_of(matrix_of(self).turned(unit_axis(as_vector3(axis)), angle))

    def scaled(self, scale: Vector3) -> Basis:
        """Followed by a scaling."""
        return new_tuple(Basis, (self.x * scale, self.y * scale, self.z * scale))

    def scaled_local(self, scale: Vector3) -> Basis:
        """With each of its own axes scaled."""
        return basis_of(matrix_of(self).scaled(as_vector3(scale)))

    def get_scale(self) -> Vector3:
        """The length of each axis. A mirror makes all three negative."""
        return matrix_of(self).scale()

    def get_rotation_quaternion(self) -> Quaternion:
        """Its rotation, without its scale."""
        x, y, z, w = matrix_of(self).rotation()
        return quaternion_of(x, y, z, w)

    def get_euler(self) -> Vector3:
        """Its rotation as the angles that `from_euler` takes."""
        return matrix_of(self).angles()

    def slerp(self, to: Basis, weight: float) -> Basis:
        """The rotation and scale `weight` of the way to the other's."""
        rotation = self.get_rotation_quaternion().slerp(to.get_rotation_quaternion(), weight)
        return Basis(rotation).scaled_local(self.get_scale().lerp(to.get_scale(), weight))

    def is_equal_approx(self, other: Basis) -> bool:
        """Whether the two differ by no more than rounding."""
        return all(map(Vector3.is_equal_approx, self, other))


def matrix_of(basis: Basis) -> Matrix:
    return UNIT if basis is _IDENTITY else matrix_with(basis.x, basis.y, basis.z)


def basis_of(numbers: Matrix) -> Basis:
    return _IDENTITY if numbers is UNIT else new_tuple(Basis, numbers.columns())


Basis.IDENTITY = _IDENTITY = Basis()
