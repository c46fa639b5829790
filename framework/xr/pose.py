"""`TrackedPose`: where something tracked is, in the world."""

from __future__ import annotations

from math import atan2, hypot
from typing import NamedTuple

from framework.core import Basis, Quaternion, Transform3D, Vector3
from framework.xr.tracking import RawPose


class TrackedPose(NamedTuple):
    """A position and an orientation in world space. They mean nothing unless `is_valid`."""

    position: Vector3 = Vector3.ZERO
    orientation: Quaternion = Quaternion.IDENTITY
    is_valid: bool = False

    @property
    def forward(self) -> Vector3:
        """The way it points: its -z, one unit long."""
        return self.orientation * Vector3.FORWARD

    @property
    def transform(self) -> Transform3D:
        """The same pose, to give to a node."""
        return Transform3D(Basis(self.orientation), self.position)


NOT_TRACKED = TrackedPose()


def from_raw(pose: RawPose) -> TrackedPose:
    return TrackedPose(Vector3(*pose[4:]), Quaternion(*pose[:4]), True) if pose else NOT_TRACKED


def to_raw(position: Vector3, orientation: Quaternion) -> RawPose:
    return (*orientation, *position)


def facing(direction: Vector3) -> Quaternion:
    """The upright orientation whose -z is this direction."""
    x, y, z = direction
    return Quaternion.from_euler(Vector3(atan2(y, hypot(x, z)), atan2(-x, -z), 0))
