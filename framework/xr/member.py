"""What the nodes below a rig have in common."""

from __future__ import annotations

from typing import TYPE_CHECKING, cast

from framework.spatial import Node3D

if TYPE_CHECKING:
    from framework.xr.rig import XROrigin3D


class RigMember(Node3D):
    """A node that its `XROrigin3D` updates at step 6 of each frame, paused or not."""

    _fw_xr_rig: XROrigin3D | None = None

    def get_rig(self) -> XROrigin3D:
        """The `XROrigin3D` above it."""
        if self._fw_xr_rig is not None:
            return self._fw_xr_rig
        for node in self.ancestors():
            if hasattr(node, "_fw_is_xr_rig"):
                return cast("XROrigin3D", node)
        raise ValueError(f"{self!r} has to be below an XROrigin3D")

    def _fw_enter_tree(self) -> None:
        super()._fw_enter_tree()
        self._fw_xr_rig = self.get_rig()
        self._fw_xr_rig._fw_admit(self)

    def _fw_exit_tree(self) -> None:
        if self._fw_xr_rig is not None:
            self._fw_xr_rig._fw_dismiss(self)
            self._fw_xr_rig = None
        super()._fw_exit_tree()

    def _fw_follow_tracking(self, rig: XROrigin3D) -> None:
        """Runs for every member, parents first, before any interactor looks for a target."""
