"""The nodes that follow the player's head and hands."""

from __future__ import annotations

from typing import TYPE_CHECKING

from framework.core import Signal, UnknownNameError, Vector2
from framework.core.errors import unknown
from framework.scene.state import NodeState
from framework.spatial import Camera3D, Node3D
from framework.spatial.camera import was_chosen
from framework.xr.controller_inputs import BUTTONS, CLICKS_ABOVE, read_float, read_vector
from framework.xr.member import RigMember
from framework.xr.pose import from_raw
from framework.xr.tracking import HAND_TRACKERS, Hand, PoseKind, RawPose, XRState

if TYPE_CHECKING:
    from framework.xr.rig import XROrigin3D


def _place(node: Node3D, rig: XROrigin3D, pose: RawPose) -> None:
    if node.get_parent() is rig:
        node.transform = from_raw(pose).transform
    else:
        node.global_transform = rig.global_transform * from_raw(pose).transform


class XRCamera3D(RigMember, Camera3D):
    """The player's head. While that is not tracked, it is an ordinary camera and stays where it is put.

    For as long as a session lasts, it takes over from a camera that is current only because it came first.
    """

    _fw_relieved: NodeState | None = None  # the state of the camera that it took over from
    _fw_is_worn = False

    def _fw_enter_tree(self) -> None:
        super()._fw_enter_tree()
        self._fw_is_worn = False
        self._fw_follow_tracking(self.get_rig())

    def _fw_follow_tracking(self, rig: XROrigin3D) -> None:
        if head := rig._fw_tracking.head:
            _place(self, rig, head)
            if not self._fw_is_worn:
                self._fw_is_worn, viewport = True, self.get_viewport()
                if (other := viewport.camera_3d) is None or not was_chosen(other):
                    self._fw_relieved, viewport.camera_3d = None if other is None else other._fw, self
        elif self._fw_is_worn and rig.server.state in (XRState.LOST, XRState.INACTIVE):
            before, self._fw_relieved, self._fw_is_worn = self._fw_relieved, None, False
            if self.current and before is not None and before.is_inside_tree:
                self.get_viewport().camera_3d = before.node


class XRController3D(RigMember):
    """Follows one hand, whether it holds a controller or is bare. Put interactors and models below it."""

    tracking_changed = Signal[bool]()
    """Emitted when the hand gains or loses tracking."""
    button_pressed = Signal[str]()
    """Emitted at step 6 with a name that `is_button_pressed` takes."""
    button_released = Signal[str]()
    """Likewise, when one is let go."""

    hand: Hand = Hand.RIGHT
    """Which hand it follows."""
    pose: PoseKind = PoseKind.AIM
    """Which of that hand's poses it follows."""
    show_when_tracked: bool = True
    """Whether it hides itself while the hand is not tracked."""

    _fw_has_tracking = _fw_was_shown = False
    _fw_buttons_down: frozenset[str] = frozenset()

    @property
    def tracker(self) -> str:
        """`hand`, as Godot spells it: "left_hand" or "right_hand"."""
        return HAND_TRACKERS[self.hand].value

    @tracker.setter
    def tracker(self, name: str) -> None:
        names = [each.value for each in HAND_TRACKERS]
        if name not in names:
            raise UnknownNameError(unknown("tracker", name, names))
        self.hand = Hand(names.index(name))

    def is_button_pressed(self, name: str) -> bool:
        """By the names of Godot's default action map, such as "trigger_click" and "ax_button"."""
        return self.get_float(name) > CLICKS_ABOVE

    def get_float(self, name: str) -> float:
        """How far its "trigger" or its "grip" is pulled."""
        return read_float(self.input, self.hand, name)

    def get_vector2(self, name: str) -> Vector2:
        """Its "primary" thumbstick. As in Godot, and unlike the actions, forward is +y."""
        return read_vector(self.input, self.hand, name)

    def get_has_tracking_data(self) -> bool:
        """Whether the hand is tracked."""
        return self._fw_xr_rig is not None and bool(self._fw_xr_rig._fw_raw_hand(self.hand, self.pose))

    get_is_active = get_has_tracking_data

    def trigger_haptic_pulse(self, amplitude: float = 0.5, duration: float = 0.05, frequency: float = 0.0) -> None:
        """Shakes the controller, from 0 (which stops it) to 1, for some seconds."""
        self.get_rig().server.trigger_haptic_pulse(self.hand, amplitude, duration, frequency)

    def _fw_enter_tree(self) -> None:
        self.hand, self.pose = Hand(self.hand), PoseKind(self.pose)
        super()._fw_enter_tree()
        if pose := self.get_rig()._fw_raw_hand(self.hand, self.pose):  # so that a new scene's first picture is right
            _place(self, self.get_rig(), pose)
        if self.show_when_tracked:
            self.visible = self._fw_was_shown = bool(pose)
        self._fw_buttons_down = self._fw_read_buttons()

    def _fw_read_buttons(self) -> frozenset[str]:
        return frozenset(filter(self.is_button_pressed, BUTTONS))

    def _fw_tell_of_buttons(self) -> None:
        before, self._fw_buttons_down = self._fw_buttons_down, self._fw_read_buttons()
        for name in sorted(before ^ self._fw_buttons_down):
            (self.button_released if name in before else self.button_pressed).emit(name)

    def _fw_follow_tracking(self, rig: XROrigin3D) -> None:
        if pose := rig._fw_raw_hand(self.hand, self.pose):
            _place(self, rig, pose)
        if self.show_when_tracked and bool(pose) != self._fw_was_shown:
            self.visible = self._fw_was_shown = bool(pose)
        if bool(pose) != self._fw_has_tracking:
            self._fw_has_tracking = bool(pose)
            self.tracking_changed.emit(self._fw_has_tracking)
        if (self.button_pressed.has_connections() or self.button_released.has_connections()) and self.can_process():
            self._fw_tell_of_buttons()
