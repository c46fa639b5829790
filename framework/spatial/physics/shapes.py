"""The shapes of bodies and areas."""

from __future__ import annotations

from typing import Any

from framework.core import Basis, Transform3D, Vector3
from framework.core.vector3 import vector3
from framework.spatial.physics.solids import Ball, Box
from framework.spatial.physics.voxels import Voxels
from framework.spatial.resource import Resource3D

Solid = Box | Ball | Voxels


class Shape3D(Resource3D):
    """The base of 3D collision shapes. They follow their node's rotation and scale."""

    def _fw_placed(self, transform: Transform3D) -> Solid | None:
        raise NotImplementedError("use BoxShape3D, SphereShape3D or VoxelShape3D")


class BoxShape3D(Shape3D):
    """A box about its centre."""

    size: Vector3 = Vector3.ONE

    def _fw_placed(self, transform: Transform3D) -> Box | None:
        (basis, origin), size = transform, self.size
        half = vector3(abs(size.x) / 2, abs(size.y) / 2, abs(size.z) / 2)
        if basis is Basis.IDENTITY:
            return Box(origin, half)
        if _is_aligned(basis):
            return Box(origin, (basis * half).abs())
        return Box(origin, half * basis.get_scale().abs(), basis.orthonormalized()) if basis.determinant() else None


class SphereShape3D(Shape3D):
    """A ball. Under an uneven scale it takes the largest."""

    radius: float = 0.5

    def _fw_placed(self, transform: Transform3D) -> Ball:
        return Ball(transform.origin, abs(self.radius) * max(map(Vector3.length, transform.basis)))


class VoxelShape3D(Shape3D):
    """A grid of cubes that starts at its node's origin and cannot be turned. Any size costs the same to touch."""

    cells: Any = None
    """A numpy array indexed `[x, y, z]`, solid where it is not zero. It is not copied, so writes count at once."""
    cell_size: float = 1.0

    def _fw_placed(self, transform: Transform3D) -> Voxels | None:
        if self.cells is None:
            return None
        if len(getattr(self.cells, "shape", ())) != 3:
            raise ValueError("the cells of a VoxelShape3D are a numpy array with three dimensions")
        size = transform.basis * Vector3.ONE * self.cell_size
        if not transform.basis.is_equal_approx(Basis.from_scale(transform.basis * Vector3.ONE)) or min(size) <= 0:
            raise ValueError("a VoxelShape3D cannot be turned or mirrored, and its cell_size is above 0")
        return Voxels(self.cells, transform.origin, size) if min(self.cells.shape) else None


def _is_aligned(basis: Basis) -> bool:
    """Whether each of its axes lies along one of the world's, as after any number of quarter turns."""
    return all(sum(axis.abs()) - max(axis.abs()) < 1e-9 for axis in basis)
