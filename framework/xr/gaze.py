"""Gaze mode: the eyes point, and a pinch of either hand selects."""

from __future__ import annotations

from typing import TYPE_CHECKING

from framework.xr.conditions import NoneOf
from framework.xr.detectors import GrabDetector, grabbable
from framework.xr.gestures import Gesture
from framework.xr.grabbable import GrabKind, XRGrabbable3D
from framework.xr.grabber import XRGrabber
from framework.xr.member import RigMember
from framework.xr.pointer import FIRST_POINTER_DEVICE, XRPointer, XRRayInteractor
from framework.xr.pose import from_raw
from framework.xr.tracking import Hand

if TYPE_CHECKING:
    from framework.xr.rig import XROrigin3D


class XRGazeInteractor(XRPointer):
    """The pointer of gaze mode. Each rig makes one: its `gaze_interactor`.

    The first hand to begin a selection owns it, and the other is ignored until that one lets go.
    """

    def _fw_mouse_device(self) -> int:
        return FIRST_POINTER_DEVICE + len(Hand)

    def _fw_follow_tracking(self, rig: XROrigin3D) -> None:
        if rig.get_gaze_mode() and (gaze := rig._fw_raw_gaze()):
            self.transform = from_raw(gaze).transform

    def _fw_is_pointing(self, rig: XROrigin3D) -> bool:
        return rig.get_gaze_mode() and bool(rig._fw_raw_gaze()) and self.is_enabled()

    def _fw_selects_by(self, rig: XROrigin3D, hand: Hand, gesture: Gesture) -> bool:
        return gesture is Gesture.PINCH or (gesture is Gesture.TRIGGER and rig.controllers_select_in_gaze)

    def detect(self, grabber: XRGrabber) -> XRGrabbable3D | None:
        """The detector that gaze mode injects: what the player looks at, if this hand may have it."""
        if (rig := self._fw_xr_rig) is None:
            return None
        may_select = rig.has_hand_joints(grabber.hand) or rig.controllers_select_in_gaze
        grabbers = (each for each in rig._fw_interactors if isinstance(each, XRGrabber))
        owners = {self.get_selecting_hand(), *(each.hand for each in grabbers if each.get_grab_kind() is GrabKind.RAY)}
        if not (may_select and self._fw_is_pointing(rig) and owners <= {None, grabber.hand}):
            return None
        hit = self._fw_cast_ahead()
        return grabbable(hit and hit.node, GrabKind.RAY)


class GazeMode:
    """One rig's switch, and what it has changed on the rig's interactors. Holding the rig would make a cycle."""

    def __init__(self) -> None:
        self.is_on = self.wanted = False
        self._requests: dict[int, bool] = {}  # by the frame in which each is due
        self._saved: dict[XRGrabber, tuple[GrabKind, GrabDetector | None]] = {}

    def request(self, rig: XROrigin3D, on: bool) -> None:
        tree = rig.get_tree() if rig.is_inside_tree() else None
        due = tree.frames + tree.is_in_frame if tree else 0
        self._requests.pop(due, None)
        self._requests[due] = self.wanted = on

    def reconcile(self, rig: XROrigin3D) -> None:
        """Step 3 of each frame."""
        if not self._requests:
            return
        due = [frame for frame in self._requests if frame <= rig.get_tree().frames]
        answers = [self._requests.pop(frame) for frame in due]
        if answers and answers[-1] != self.is_on:
            self._switch(rig, answers[-1])

    def admit(self, rig: XROrigin3D, member: RigMember) -> None:
        if isinstance(member, XRRayInteractor):
            member._fw_gaze_gate = gate = NoneOf(rig.get_gaze_mode)
            member.enabled_when.add(gate)
        elif isinstance(member, XRGrabber) and self.is_on:
            self._adapt(rig, member)
        elif isinstance(member, XRGazeInteractor):  # in place of one that was freed
            for grabber in self._saved:
                grabber.injected_ray_detector = member.detect

    def dismiss(self, member: RigMember) -> None:
        if isinstance(member, XRRayInteractor) and member._fw_gaze_gate is not None:
            member.enabled_when.remove(member._fw_gaze_gate)
            member._fw_gaze_gate = None
        elif isinstance(member, XRGrabber) and member in self._saved:
            self._restore(member)

    def _switch(self, rig: XROrigin3D, on: bool) -> None:
        self.is_on = on
        for each in rig._fw_interactors:
            if isinstance(each, XRGrabber) and on:
                self._adapt(rig, each)
            elif isinstance(each, XRGrabber):
                self._restore(each)
        for each in rig._fw_interactors:  # only now, since these emit signals, and handlers must see a whole rig
            if each._fw_xr_rig is rig:
                each._fw_let_go_if_off(rig)
        rig.gaze_mode_changed.emit(on)

    def _adapt(self, rig: XROrigin3D, grabber: XRGrabber) -> None:
        self._saved[grabber] = grabber.allowed, grabber.injected_ray_detector
        grabber.allowed = (grabber.allowed | GrabKind.RAY) & ~GrabKind.DISTANCE
        grabber.injected_ray_detector = rig.gaze_interactor.detect

    def _restore(self, grabber: XRGrabber) -> None:
        grabber.allowed, grabber.injected_ray_detector = self._saved.pop(grabber)
