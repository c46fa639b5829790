"""A plain model of a tracked hand."""

from __future__ import annotations

from functools import cached_property

from framework.core import Color
from framework.spatial import CylinderMesh, Mesh, MultiMesh, MultiMeshInstance3D, SphereMesh, StandardMaterial3D
from framework.xr.member import RigMember
from framework.xr.rig import XROrigin3D
from framework.xr.tracking import POSE_SIZE, Hand, HandJoint

_RADIUS = 0.008
_BONE_ENDS = list(HandJoint)[HandJoint.THUMB_METACARPAL :]
_BONE_STARTS = [HandJoint.WRIST if end.name.endswith("METACARPAL") else end - 1 for end in _BONE_ENDS]
_ASKEW = 0.267, 0.535, 0.802  # any direction will do that no bone is likely to have exactly


class XRHandMesh3D(RigMember):
    """Draws a hand as joints and bones, while its fingers are tracked. Put it directly below the rig."""

    hand: Hand = Hand.RIGHT
    """Which hand it shows."""
    color: Color = Color("#b9c6dc")
    """Set it before the node enters the tree."""

    @cached_property
    def _fw_joint_balls(self) -> MultiMesh:
        return self._fw_add_crowd("Joints", SphereMesh(radius=_RADIUS))

    @cached_property
    def _fw_bone_rods(self) -> MultiMesh:
        return self._fw_add_crowd("Bones", CylinderMesh(top_radius=_RADIUS, bottom_radius=_RADIUS, height=1.0))

    def _fw_add_crowd(self, name: str, mesh: Mesh) -> MultiMesh:
        crowd, material = MultiMesh(mesh=mesh), StandardMaterial3D(albedo_color=self.color)
        self.add_child(
            MultiMeshInstance3D(name=name, multimesh=crowd, material_override=material, _fw_is_internal=True)
        )
        return crowd

    def _fw_follow_tracking(self, rig: XROrigin3D) -> None:
        if joints := rig._fw_raw_joints(self.hand):
            self._fw_pose_hand(joints)
        self.visible = bool(joints)

    def _fw_pose_hand(self, joints: tuple[float, ...]) -> None:
        import numpy as np

        points = np.array(joints).reshape(-1, POSE_SIZE)[:, 4:]
        self._fw_joint_balls.set_instance_positions(points)
        along = points[_BONE_ENDS] - points[_BONE_STARTS]
        across = np.cross(along, _ASKEW)
        sides = np.stack((across, np.cross(across, along)))
        sides /= np.linalg.norm(sides, axis=2, keepdims=True) + 1e-12
        columns = np.stack((sides[0], along, sides[1], points[_BONE_STARTS] + along / 2), axis=2)
        rods = self._fw_bone_rods
        if not rods.instance_count:
            rods.instance_count = len(columns)
        rods.buffer[:, :12] = columns.reshape(-1, 12)
        rods.emit_changed()
