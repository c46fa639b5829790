"""A `Basis` as nine plain numbers, for the engine's own arithmetic."""

# kernel
from __future__ import annotations

from math import cos, hypot, sin
from typing import final

from framework.core.native import native
from framework.core.quaternion import euler_of, unit_parts
from framework.core.vector3 import Vector3, vector3


@final
@native
class Matrix:
    """`xy` is the y of the x axis. One is never changed, so it can be shared; and the collector never sees it."""

    __slots__ = ("xx", "xy", "xz", "yx", "yy", "yz", "zx", "zy", "zz")
    xx: float
    xy: float
    xz: float
    yx: float
    yy: float
    yz: float
    zx: float
    zy: float
    zz: float

    def axis(self, index: int) -> Vector3:
        if index == 0:
            return vector3(self.xx, self.xy, self.xz)
        return vector3(self.yx, self.yy, self.yz) if index == 1 else vector3(self.zx, self.zy, self.zz)

    def columns(self) -> tuple[Vector3, Vector3, Vector3]:
        return self.axis(0), self.axis(1), self.axis(2)

    def apply(self, to: Vector3) -> Vector3:
        m, x, y, z = self, to.x, to.y, to.z
        return vector3(m.xx * x + m.yx * y + m.zx * z, m.xy * x + m.yy * y + m.zy * z, m.xz * x + m.yz * y + m.zz * z)

    def place(self, point: Vector3, origin: Vector3) -> Vector3:
        """Where the transform with this basis and that origin puts a point."""
        m, x, y, z = self, point.x, point.y, point.z
        x, y, z = m.xx * x + m.yx * y + m.zx * z, m.xy * x + m.yy * y + m.zy * z, m.xz * x + m.yz * y + m.zz * z
        return vector3(x + origin.x, y + origin.y, z + origin.z)

    def times(self, other: Matrix) -> Matrix:
        if self is _UNIT or other is _UNIT:
            return other if self is _UNIT else self
        return self._product(other, object.__new__(Matrix))

    def turned(self, unit_axis: Vector3, angle: float) -> Matrix:
        turn = turn_matrix(unit_axis, angle)
        return turn if self is _UNIT else turn._product(self, turn)

    def _product(self, other: Matrix, m: Matrix) -> Matrix:
        """Fills in `m`, which nothing else has yet."""
        a, b, c, d, e, f, g, h, i = self.xx, self.xy, self.xz, self.yx, self.yy, self.yz, self.zx, self.zy, self.zz
        x, y, z = other.xx, other.xy, other.xz
        m.xx, m.xy, m.xz = a * x + d * y + g * z, b * x + e * y + h * z, c * x + f * y + i * z
        x, y, z = other.yx, other.yy, other.yz
        m.yx, m.yy, m.yz = a * x + d * y + g * z, b * x + e * y + h * z, c * x + f * y + i * z
        x, y, z = other.zx, other.zy, other.zz
        m.zx, m.zy, m.zz = a * x + d * y + g * z, b * x + e * y + h * z, c * x + f * y + i * z
        return m

    def scaled(self, by: Vector3) -> Matrix:
        """With each of its own axes scaled."""
        m, x, y, z = self, by.x, by.y, by.z
        return matrix(m.xx * x, m.xy * x, m.xz * x, m.yx * y, m.yy * y, m.yz * y, m.zx * z, m.zy * z, m.zz * z)

    def inverse(self) -> Matrix:
        if self is _UNIT:
            return self
        m = self
        a, b, c = m.yy * m.zz - m.yz * m.zy, m.yz * m.zx - m.yx * m.zz, m.yx * m.zy - m.yy * m.zx
        d, e, f = m.zy * m.xz - m.zz * m.xy, m.zz * m.xx - m.zx * m.xz, m.zx * m.xy - m.zy * m.xx
        g, h, i = m.xy * m.yz - m.xz * m.yy, m.xz * m.yx - m.xx * m.yz, m.xx * m.yy - m.xy * m.yx
        size = m.xx * a + m.xy * b + m.xz * c
        if not size:
            raise ValueError("a basis with a scale of zero has no inverse")
        return matrix(a / size, d / size, g / size, b / size, e / size, h / size, c / size, f / size, i / size)

    def determinant(self) -> float:
        m = self
        a, b, c = m.yy * m.zz - m.yz * m.zy, m.yz * m.zx - m.yx * m.zz, m.yx * m.zy - m.yy * m.zx
        return m.xx * a + m.xy * b + m.xz * c

    def orthonormalized(self) -> Matrix:
        m = self
        xx, xy, xz = _unit(m.xx, m.xy, m.xz)
        along = m.yx * xx + m.yy * xy + m.yz * xz
        yx, yy, yz = _unit(m.yx - xx * along, m.yy - xy * along, m.yz - xz * along)
        along = m.zx * xx + m.zy * xy + m.zz * xz
        zx, zy, zz = m.zx - xx * along, m.zy - xy * along, m.zz - xz * along
        along = zx * yx + zy * yy + zz * yz
        zx, zy, zz = _unit(zx - yx * along, zy - yy * along, zz - yz * along)
        return matrix(xx, xy, xz, yx, yy, yz, zx, zy, zz)

    def scale(self) -> Vector3:
        m, sign = self, -1.0 if self.determinant() < 0 else 1.0
        return vector3(hypot(m.xx, m.xy, m.xz) * sign, hypot(m.yx, m.yy, m.yz) * sign, hypot(m.zx, m.zy, m.zz) * sign)

    def rotation(self) -> tuple[float, float, float, float]:
        """As the parts of a quaternion."""
        m = self.orthonormalized()
        if self.determinant() < 0:
            m = m.scaled(vector3(-1.0, -1.0, -1.0))
        # Each is the answer times four times one of its parts. The largest part loses least to rounding.
        x, y, z = 1 + m.xx - m.yy - m.zz, 1 - m.xx + m.yy - m.zz, 1 - m.xx - m.yy + m.zz
        if m.xx + m.yy + m.zz > 0:
            return unit_parts(m.yz - m.zy, m.zx - m.xz, m.xy - m.yx, 1 + m.xx + m.yy + m.zz)
        if x >= y and x >= z:
            return unit_parts(x, m.xy + m.yx, m.zx + m.xz, m.yz - m.zy)
        if y >= z:
            return unit_parts(m.xy + m.yx, y, m.yz + m.zy, m.zx - m.xz)
        return unit_parts(m.zx + m.xz, m.yz + m.zy, z, m.xy - m.yx)

    def angles(self) -> Vector3:
        x, y, z, w = self.rotation()
        return euler_of(x, y, z, w)


def matrix(xx: float, xy: float, xz: float, yx: float, yy: float, yz: float, zx: float, zy: float, zz: float) -> Matrix:
    m: Matrix = object.__new__(Matrix)
    m.xx, m.xy, m.xz, m.yx, m.yy, m.yz, m.zx, m.zy, m.zz = xx, xy, xz, yx, yy, yz, zx, zy, zz
    return m


def matrix_with(x: Vector3, y: Vector3, z: Vector3) -> Matrix:
    return matrix(x.x, x.y, x.z, y.x, y.y, y.z, z.x, z.y, z.z)


def quaternion_matrix(a: float, b: float, c: float, w: float) -> Matrix:
    s = 2 / (a * a + b * b + c * c + w * w)
    xx, xy, xz = 1 - s * (b * b + c * c), s * (a * b + w * c), s * (a * c - w * b)
    yx, yy, yz = s * (a * b - w * c), 1 - s * (a * a + c * c), s * (b * c + w * a)
    zx, zy, zz = s * (a * c + w * b), s * (b * c - w * a), 1 - s * (a * a + b * b)
    return matrix(xx, xy, xz, yx, yy, yz, zx, zy, zz)


def turn_matrix(unit: Vector3, angle: float) -> Matrix:
    half = float(angle) / 2
    reach = sin(half)
    return quaternion_matrix(unit.x * reach, unit.y * reach, unit.z * reach, cos(half))


def euler_matrix(angles: Vector3) -> Matrix:
    sx, cx, sy, cy, sz, cz = sin(angles.x), cos(angles.x), sin(angles.y), cos(angles.y), sin(angles.z), cos(angles.z)
    xx, xy, xz = cy * cz + sy * sx * sz, cx * sz, cy * sx * sz - sy * cz
    yx, yy, yz = sy * sx * cz - cy * sz, cx * cz, sy * sz + cy * sx * cz
    return matrix(xx, xy, xz, yx, yy, yz, sy * cx, -sx, cy * cx)


def looking_matrix(direction: Vector3, up: Vector3) -> Matrix:
    if not direction:
        raise ValueError("there is no direction to look in: the target is where the looker is")
    a, b, c = _unit(-direction.x, -direction.y, -direction.z)
    z = vector3(a, b, c)
    x = up.cross(z)
    if x.length_squared() < 1e-18:  # looking along `up`, where every roll is as good
        x = Vector3.RIGHT.slide(z) if abs(z.x) < 0.9 else Vector3.BACK.slide(z)
    x = x.normalized()
    return matrix_with(x, z.cross(x), z)


def _unit(x: float, y: float, z: float) -> tuple[float, float, float]:
    length: float = hypot(x, y, z) or 1.0
    return x / length, y / length, z / length


_UNIT: Matrix = matrix(1.0, 0.0, 0.0, 0.0, 1.0, 0.0, 0.0, 0.0, 1.0)
UNIT = _UNIT
"""Stands for `Basis.IDENTITY`. Multiplying by it is skipped."""
