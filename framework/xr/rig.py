"""`XROrigin3D`: where the play area is in the world."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from functools import cached_property, partial
from math import radians

from framework.core import Signal, Vector2, Vector3
from framework.core.errors import call_all
from framework.scene import Node, SceneTree
from framework.spatial import Node3D
from framework.ui import Commands
from framework.xr.gaze import GazeMode, XRGazeInteractor
from framework.xr.gestures import Edge, Gesture, Gestures
from framework.xr.interactor import XRInteractor
from framework.xr.member import RigMember
from framework.xr.pose import NOT_TRACKED, TrackedPose, from_raw
from framework.xr.server import InputEventXRTracking, XRServer
from framework.xr.tracking import Hand, HandJoint, PoseKind, RawPose, joint_of
from framework.xr.turning import Turning, TurnMode


class XROrigin3D(Node3D):
    """The middle of the play area's floor. Move it to move the player; scale it to make them a giant.

    Poses resolve at step 6 of the frame. Before that, its getters give the last frame's, on the rig as it now stands.
    """

    gaze_mode_changed = Signal[bool]()
    """Emitted once for each real change, when it is applied."""

    turn_mode: TurnMode = TurnMode.NONE
    """How `turn_action` turns the rig."""
    turn_action: str = "xr_right_thumbstick"
    """A vector action, whose x turns the rig."""
    snap_angle: float = radians(30)
    """Radians for each flick."""
    turn_speed: float = radians(120)
    """Radians a second, at full tilt."""
    controllers_select_in_gaze: bool = False
    """Whether controllers can select and grab by gaze, as bare hands can."""

    _fw_is_xr_rig = True
    _fw_tracking = InputEventXRTracking()
    _fw_own_gaze: XRGazeInteractor | None = None
    _fw_interactors: tuple[XRInteractor, ...] = ()

    @property
    def server(self) -> XRServer:
        """The tree's `XRServer`, with the session's state and signals."""
        return self.get_tree().service(XRServer)

    @property
    def gaze_interactor(self) -> XRGazeInteractor:
        """The one that both hands share in gaze mode. The rig makes it, and adds it as a child."""
        if self._fw_own_gaze is None or self._fw_own_gaze._fw.is_freed:  # a game may free all of a rig's children
            self._fw_own_gaze = XRGazeInteractor(_fw_is_internal=True)
        return self._fw_own_gaze

    def get_head_pose(self) -> TrackedPose:
        """The point between the eyes."""
        return self._fw_in_world(self._fw_tracking.head)

    def get_hand_pose(self, hand: Hand, kind: PoseKind = PoseKind.AIM) -> TrackedPose:
        """A controller's pose, or a bare hand's."""
        return self._fw_in_world(self._fw_raw_hand(Hand(hand), PoseKind(kind)))

    def get_joint_pose(self, hand: Hand, joint: HandJoint) -> TrackedPose:
        """One joint. It is valid only while `has_hand_joints`."""
        return self._fw_in_world(joint_of(self._fw_raw_joints(Hand(hand)), HandJoint(joint)))

    def get_gaze_pose(self) -> TrackedPose:
        """Where the eyes look if they are tracked, and otherwise the head's pose."""
        return self._fw_in_world(self._fw_raw_gaze())

    def has_hand_joints(self, hand: Hand) -> bool:
        """Whether the hand's fingers are tracked, so that it can pinch."""
        return bool(self._fw_raw_joints(Hand(hand)))

    def turn(self, angle: float) -> None:
        """Turns to the left by some radians, about the player's head, which stays where it is."""
        placed, head = self.global_transform, from_raw(self._fw_tracking.head).position
        turned = placed.rotated_local(Vector3.UP, angle)
        self.global_transform = turned.translated(placed * head - turned * head)

    def set_gaze_mode(self, on: bool) -> None:
        """Asks for gaze mode to be on or off from the next frame."""
        self._fw_gaze_mode.request(self, bool(on))

    def toggle_gaze_mode(self) -> None:
        """Asks for the opposite of the last request, so two in one frame change nothing."""
        self._fw_gaze_mode.request(self, not self._fw_gaze_mode.wanted)

    def get_gaze_mode(self) -> bool:
        """Whether gaze mode is on. A request does not show until it has been applied."""
        return self._fw_gaze_mode.is_on

    @cached_property
    def _fw_gaze_mode(self) -> GazeMode:
        return GazeMode()

    @cached_property
    def _fw_rig_members(self) -> dict[RigMember, None]:
        return {}

    @cached_property
    def _fw_stick_turning(self) -> Turning:
        return Turning()

    def _fw_enter_tree(self) -> None:
        super()._fw_enter_tree()
        self.turn_mode = TurnMode(self.turn_mode)
        self.get_tree().service(Rigs).rigs[self] = None
        self._fw_tracking = self.server.tracking
        if self.turn_mode is not TurnMode.NONE:
            self._fw_turn_wanted()  # a stick that is already over is no flick

    def _fw_ready(self) -> None:
        super()._fw_ready()
        self._fw_adopt_gaze_interactor()

    def _fw_adopt_gaze_interactor(self) -> None:
        if self.gaze_interactor.get_parent() is None:
            self.add_child(self.gaze_interactor)

    def _fw_exit_tree(self) -> None:
        del self.get_tree().service(Rigs).rigs[self]
        self._fw_tracking = XROrigin3D._fw_tracking
        super()._fw_exit_tree()

    def _fw_admit(self, member: RigMember) -> None:
        self._fw_rig_members[member] = None
        self._fw_list_interactors()
        self._fw_gaze_mode.admit(self, member)

    def _fw_dismiss(self, member: RigMember) -> None:
        del self._fw_rig_members[member]
        self._fw_list_interactors()
        self._fw_gaze_mode.dismiss(member)

    def _fw_raw_hand(self, hand: Hand, kind: PoseKind = PoseKind.AIM) -> RawPose:
        tracking = self._fw_tracking
        if kind is PoseKind.AIM:
            return tracking.right_aim if hand else tracking.left_aim
        return tracking.right_grip if hand else tracking.left_grip

    def _fw_stick_of(self, hand: Hand) -> Vector2:
        return self.get_tree().service(Rigs).gestures.sticks[hand]

    def _fw_raw_gaze(self) -> RawPose:
        return self._fw_tracking.eyes or self._fw_tracking.head

    def _fw_raw_joints(self, hand: Hand) -> tuple[float, ...]:
        return self._fw_tracking.right_joints if hand else self._fw_tracking.left_joints

    def _fw_in_world(self, pose: RawPose) -> TrackedPose:
        if not pose:
            return NOT_TRACKED
        placed, (position, orientation, _) = self.global_transform, from_raw(pose)
        return TrackedPose(placed * position, placed.basis.get_rotation_quaternion() * orientation, True)

    def _fw_list_interactors(self) -> None:
        found = (member for member in self._fw_rig_members if isinstance(member, XRInteractor))
        self._fw_interactors = tuple(sorted(found, key=lambda each: each._fw_hears_after))

    def _fw_pose_steps(self, tracking: InputEventXRTracking, edges: list[Edge]) -> Iterator[Callable[[], object]]:
        self._fw_tracking = tracking
        self._fw_adopt_gaze_interactor()
        if self.turn_mode is not TurnMode.NONE and (angle := self._fw_turn_wanted()) and self.can_process():
            self.turn(angle)
        # A signal's handler may have removed any of them by its turn.
        for member in tuple(self._fw_rig_members):
            if member._fw_xr_rig is self:
                yield partial(member._fw_follow_tracking, self)
        interactors = self._fw_interactors
        for each in interactors:
            if each._fw_xr_rig is self:
                yield partial(each._fw_seek, self)
        for edge in edges:
            for each in interactors:
                if each._fw_xr_rig is self:
                    yield partial(each._fw_hear, self, edge)

    def _fw_turn_wanted(self) -> float:
        tilt = self.input.get_vec2_action(self.turn_action).x
        if self.turn_mode is TurnMode.SNAP:
            return self._fw_stick_turning.snap(tilt, self.snap_angle)
        return self._fw_stick_turning.smooth(tilt, self.turn_speed * self.get_process_delta_time())


class Rigs:
    """Drives the rigs of one tree."""

    def __init__(self, tree: SceneTree) -> None:
        self.rigs: dict[XROrigin3D, None] = {}
        self._tree, self._server, self.gestures = tree, tree.service(XRServer), Gestures(tree, self._is_for_the_ui)
        tree.frame_started.connect(self._apply_requests)
        self._server.resolved.connect(self._resolve)
        tree.service(Commands).register("toggle_gaze_mode", self._toggle, "Turns XR gaze mode on or off.")

    def _apply_requests(self) -> None:
        for rig in tuple(self.rigs):
            if rig.is_inside_tree():
                rig._fw_gaze_mode.reconcile(rig)

    def _resolve(self) -> None:
        edges = self.gestures.take()
        rigs = (rig for rig in tuple(self.rigs) if rig.is_inside_tree())
        # A handler that raises must not keep the others from hearing that a gesture has ended.
        call_all(step for rig in rigs for step in rig._fw_pose_steps(self._server.tracking, edges))

    def _is_for_the_ui(self, hand: Hand, gesture: Gesture) -> bool:
        return any(each._fw_would_click(rig, hand, gesture) for rig in self.rigs for each in rig._fw_interactors)

    def _toggle(self) -> str:
        if not toggle_gaze_mode(self._tree.root):
            return "There is no XROrigin3D in the scene."
        return f"Gaze mode will be {'on' if next(iter(self.rigs))._fw_gaze_mode.wanted else 'off'}."


def find_xr_rig(node: Node) -> XROrigin3D | None:
    """The rig at or above a node; or else the first in its tree; or None."""
    above = next((each for each in (node, *node.ancestors()) if isinstance(each, XROrigin3D)), None)
    if above is None and node.is_inside_tree():
        return next(iter(node.get_tree().service(Rigs).rigs), None)
    return above


def set_gaze_mode(node: Node, on: bool) -> bool:
    """`XROrigin3D.set_gaze_mode`, from any node. Returns whether there was a rig to ask."""
    if (rig := find_xr_rig(node)) is not None:
        rig.set_gaze_mode(on)
    return rig is not None


def toggle_gaze_mode(node: Node) -> bool:
    """`XROrigin3D.toggle_gaze_mode`, from any node. Returns whether there was a rig to ask."""
    if (rig := find_xr_rig(node)) is not None:
        rig.toggle_gaze_mode()
    return rig is not None


def get_gaze_mode(node: Node) -> bool:
    """`XROrigin3D.get_gaze_mode`, from any node. With no rig it is false."""
    rig = find_xr_rig(node)
    return rig is not None and rig.get_gaze_mode()
