"""The test driver's headset."""

from __future__ import annotations

from collections.abc import Callable

from framework.core import Quaternion, Vector3
from framework.core.vector3 import Vector3Like, as_vector3
from framework.scene import SceneTree
from framework.spatial import Node3D, Panel3D
from framework.ui import Control
from framework.xr import Hand, TrackedPose, XRState, find_xr_rig
from framework.xr.pose import NOT_TRACKED, facing
from framework.xr.virtual import VirtualHeadset

Target = Node3D | Control | Vector3Like


class XRDriver:
    """Poses the head, hands and gaze. Each method sends its events and then runs one frame.

    It starts focused, standing at the rig's origin, with a controller in each hand. Positions are in the play
    area, as a headset reports them. A target is in the world: a point, a `Node3D`, or a Control on a panel.
    For buttons, triggers and sticks, use `driver.press("xr/right_a")` and `driver.tilt("xr/right_trigger", 1)`.
    """

    def __init__(self, tree: SceneTree, finish: Callable[[], object] | None = None) -> None:
        """`finish` runs the frame, in place of `tree.step`."""
        self._tree, self._finish, self._headset = tree, finish or tree.step, VirtualHeadset(tree)
        self._headset.send()

    def connect(self) -> None:
        """Puts the headset on, or returns to the game after `lose_focus` or `kill_runtime`."""
        self._enter(XRState.FOCUSED)

    def pose_head(self, position: Vector3Like | None = None, orientation: Quaternion | None = None) -> None:
        """Moves the head, turns it, or both. The hands stay where they are."""
        self._headset.head = _changed(self._headset.head, position, orientation)
        self._send()

    def pose_hand(self, hand: Hand, position: Vector3Like | None = None, orientation: Quaternion | None = None) -> None:
        """Moves a hand, turns it, or both. One that had lost tracking has it again."""
        virtual = self._headset.hands[hand]
        virtual.pose = _changed(virtual.pose, position, orientation)
        self._send()

    def look_at(self, target: Target) -> None:
        """Turns the head."""
        self.pose_head(orientation=self._towards(self._headset.head, target))

    def point_at(self, hand: Hand, target: Target) -> None:
        """Turns a hand so that its ray meets the target."""
        self.pose_hand(hand, orientation=self._towards(self._headset.hands[hand].pose, target))

    def reach(self, hand: Hand, target: Target) -> None:
        """Moves a hand to the target."""
        self.pose_hand(hand, self._in_play_area(target))

    def gaze_at(self, target: Target | None) -> None:
        """Turns the eyes alone. None stops eye tracking, so that gaze follows the head."""
        head = self._headset.head
        self._headset.eyes = NOT_TRACKED if target is None else _changed(head, None, self._towards(head, target))
        self._send()

    def use_hands(self, bare: bool = True) -> None:
        """Puts both controllers down, so that fingers are tracked; or picks them up again."""
        for virtual in self._headset.hands:
            virtual.is_bare, virtual.is_pinching = bare, virtual.is_pinching and bare
        self._send()

    def pinch(self, hand: Hand) -> None:
        """Brings thumb and index finger together, and leaves them so. That hand is bare from now on."""
        virtual = self._headset.hands[hand]
        virtual.is_bare = virtual.is_pinching = True
        self._send()

    def unpinch(self, hand: Hand) -> None:
        """Parts them."""
        self._headset.hands[hand].is_pinching = False
        self._send()

    def lose_tracking(self, hand: Hand) -> None:
        """Takes a hand out of the headset's sight, until it is next posed."""
        virtual = self._headset.hands[hand]
        virtual.pose, virtual.is_pinching = virtual.pose._replace(is_valid=False), False
        self._send()

    def lose_focus(self) -> None:
        """Opens the headset's own menu."""
        self._enter(XRState.UNFOCUSED)

    def kill_runtime(self) -> None:
        """Ends the session as a crash of the runtime would."""
        self._enter(XRState.LOST, "The test driver stopped the runtime.")

    def _enter(self, state: XRState, reason: str = "") -> None:
        for virtual in self._headset.hands:
            virtual.is_pinching &= state is XRState.FOCUSED
        self._headset.feed.set_state(state, reason)
        self._send()

    def _send(self) -> None:
        self._headset.send()
        self._finish()

    def _towards(self, pose: TrackedPose, target: Target) -> Quaternion:
        return facing(self._in_play_area(target) - pose.position)

    def _in_play_area(self, target: Target) -> Vector3:
        rig, point = find_xr_rig(self._tree.root), _point(target)
        return point if rig is None else rig.to_local(point)


def _changed(pose: TrackedPose, position: Vector3Like | None, orientation: Quaternion | None) -> TrackedPose:
    position = pose.position if position is None else as_vector3(position)
    orientation = pose.orientation if orientation is None else orientation.normalized()
    if not (position.is_finite() and orientation.is_normalized()):
        raise ValueError(f"a pose needs finite numbers, and got {position} and {orientation}")
    return TrackedPose(position, orientation, True)


def _point(target: Target) -> Vector3:
    if isinstance(target, Control):
        panel = target.get_viewport().get_parent()
        if not isinstance(panel, Panel3D):
            raise ValueError(f"{target!r} is not on a Panel3D, so it has no place in the world")
        return panel.point_to_global(target.get_global_rect().get_center())
    return target.global_position if isinstance(target, Node3D) else as_vector3(target)
