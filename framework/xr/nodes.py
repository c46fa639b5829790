"""The nodes that follow the player's head and hands."""

from __future__ import annotations

from framework.core import Signal
from framework.spatial import Camera3D, Node3D
from framework.xr.member import RigMember
from framework.xr.pose import from_raw
from framework.xr.rig import XROrigin3D
from framework.xr.tracking import Hand, PoseKind, RawPose


def _place(node: Node3D, rig: XROrigin3D, pose: RawPose) -> None:
    if node.get_parent() is rig:
        node.transform = from_raw(pose).transform
    else:
        node.global_transform = rig.global_transform * from_raw(pose).transform


class XRCamera3D(RigMember, Camera3D):
    """The player's head. While that is not tracked, it is an ordinary camera and stays where it is put."""

    def _follow_tracking(self, rig: XROrigin3D) -> None:
        if head := rig._tracking.head:
            _place(self, rig, head)


class XRController3D(RigMember):
    """Follows one hand, whether it holds a controller or is bare. Put interactors and models below it."""

    tracking_changed = Signal[bool]()
    """Emitted when the hand gains or loses tracking."""

    hand: Hand = Hand.RIGHT
    """Which hand it follows."""
    pose: PoseKind = PoseKind.AIM
    """Which of that hand's poses it follows."""
    show_when_tracked: bool = True
    """Whether it hides itself while the hand is not tracked."""

    _has_tracking = False

    def get_has_tracking_data(self) -> bool:
        """Whether the hand is tracked."""
        return self._has_tracking

    def trigger_haptic_pulse(self, amplitude: float = 0.5, duration: float = 0.05, frequency: float = 0.0) -> None:
        """Shakes the controller, from 0 (which stops it) to 1, for some seconds."""
        self.get_rig().server.trigger_haptic_pulse(self.hand, amplitude, duration, frequency)

    def _internal_enter_tree(self) -> None:
        self.hand, self.pose = Hand(self.hand), PoseKind(self.pose)
        super()._internal_enter_tree()
        if self.show_when_tracked:
            self.visible = self._has_tracking

    def _follow_tracking(self, rig: XROrigin3D) -> None:
        if pose := rig._raw_hand(self.hand, self.pose):
            _place(self, rig, pose)
        if bool(pose) != self._has_tracking:
            self._has_tracking = bool(pose)
            if self.show_when_tracked:
                self.visible = self._has_tracking
            self.tracking_changed.emit(self._has_tracking)
