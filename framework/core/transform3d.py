"""The immutable 3D affine transform."""

from __future__ import annotations

from typing import ClassVar, NamedTuple, Never, overload

from framework.core.aabb import AABB
from framework.core.basis import Basis, basis_of, matrix_of
from framework.core.native import new_tuple
from framework.core.vector3 import Vector3, Vector3Like, as_vector3


class _Fields(NamedTuple):
    basis: Basis
    origin: Vector3


class Transform3D(_Fields):
    """`Transform3D(basis, origin)`. Multiply it by a point, an AABB or another transform."""

    __slots__ = ()
    IDENTITY: ClassVar[Transform3D]

    def __new__(cls, basis: Basis | Transform3D = Basis.IDENTITY, origin: Vector3Like = Vector3.ZERO) -> Transform3D:
        if type(basis) is not Basis:
            if isinstance(basis, Transform3D):
                return new_tuple(cls, basis)
            raise TypeError(f"Transform3D takes a Basis and an origin, and got {basis!r} for the Basis")
        return new_tuple(cls, (basis, as_vector3(origin)))

    def __setattr__(self, name: str, value: Never) -> None:
        raise AttributeError(
            "Transform3D is immutable. Write `t = Transform3D(t.basis, origin)` or, on a node, set its `position`, "
            "`basis`, `global_position` or `global_basis`."
        )

    @overload  # type: ignore[override]
    def __mul__(self, other: Vector3) -> Vector3: ...
    @overload
    def __mul__(self, other: Transform3D) -> Transform3D: ...
    @overload
    def __mul__(self, other: AABB) -> AABB: ...
    def __mul__(self, other: Vector3 | Transform3D | AABB) -> Vector3 | Transform3D | AABB:
        basis, origin = self
        if type(other) is Vector3:
            return matrix_of(basis).place(other, origin)
        if isinstance(other, Transform3D):
            turn, point = other
            if turn is Basis.IDENTITY and point is Vector3.ZERO:  # as most shapes and meshes are
                return self
            return new_tuple(Transform3D, (basis * turn, matrix_of(basis).place(point, origin)))
        if isinstance(other, AABB):
            size = Basis(basis.x.abs(), basis.y.abs(), basis.z.abs()) * other.size
            return AABB(self * other.get_center() - size * 0.5, size)
        if not (isinstance(other, tuple) and len(other) == 3) or isinstance(other, Basis):
            raise TypeError(f"a Transform3D multiplies a Vector3, a Transform3D or an AABB, and not {other!r}")
        return matrix_of(basis).place(as_vector3(other), origin)

    def affine_inverse(self) -> Transform3D:
        """The transform that undoes this one."""
        inverse = matrix_of(self.basis).inverse()
        return new_tuple(Transform3D, (basis_of(inverse), inverse.apply(-self.origin)))

    inverse = affine_inverse

    def orthonormalized(self) -> Transform3D:
        """Without scale or skew."""
        return Transform3D(self.basis.orthonormalized(), self.origin)

    def translated(self, offset: Vector3) -> Transform3D:
        """Followed by a move."""
        return Transform3D(self.basis, self.origin + offset)

    def translated_local(self, offset: Vector3) -> Transform3D:
        """Moved along its own axes."""
        return Transform3D(self.basis, self * offset)

    def rotated(self, axis: Vector3, angle: float) -> Transform3D:
        """Followed by a turn about (0, 0, 0)."""
        return Transform3D(Basis(axis, angle)) * self

    def rotated_local(self, axis: Vector3, angle: float) -> Transform3D:
        """Turned on the spot, about an axis of its own."""
        return Transform3D(self.basis * Basis(axis, angle), self.origin)

    def scaled(self, scale: Vector3) -> Transform3D:
        """Followed by a scaling about (0, 0, 0)."""
        return Transform3D(self.basis.scaled(scale), self.origin * scale)

    def scaled_local(self, scale: Vector3) -> Transform3D:
        """Scaled on the spot, along its own axes."""
        return Transform3D(self.basis.scaled_local(scale), self.origin)

    def looking_at(self, target: Vector3, up: Vector3 = Vector3.UP) -> Transform3D:
        """In the same place, with -z towards a point, and no scale."""
        return Transform3D(Basis.looking_at(as_vector3(target) - self.origin, up), self.origin)

    def interpolate_with(self, other: Transform3D, weight: float) -> Transform3D:
        """The transform `weight` of the way to the other."""
        return Transform3D(self.basis.slerp(other.basis, weight), self.origin.lerp(other.origin, weight))

    def is_equal_approx(self, other: Transform3D) -> bool:
        """Whether the two differ by no more than rounding."""
        return self.basis.is_equal_approx(other.basis) and self.origin.is_equal_approx(other.origin)


Transform3D.IDENTITY = Transform3D()
