"""`XRGrabber`: a hand that picks things up."""

from __future__ import annotations

from functools import partial
from math import exp, radians
from typing import TYPE_CHECKING, NamedTuple

from framework.core import Signal, Transform3D, Vector3
from framework.core.errors import call_all
from framework.xr.detectors import GrabDetector, detect_by_ray, detect_in_cone, detect_near
from framework.xr.gestures import Edge, Gesture
from framework.xr.grabbable import GrabKind, XRGrabbable3D
from framework.xr.interactor import HandInteractor

if TYPE_CHECKING:
    from framework.xr.rig import XROrigin3D

_THROW_SMOOTHING = 0.03  # seconds; one frame's movement is too shaky to throw by


class _Find(NamedTuple):
    thing: XRGrabbable3D
    kind: GrabKind
    detector: GrabDetector


class XRGrabber(HandInteractor):
    """Holds an `XRGrabbable3D`. Put it below an `XRController3D`. It tries near, then ray, then distance.

    A hold is canceled when the hand loses tracking, the grabber is disabled, or its way of grabbing is taken away.
    """

    grabbed = Signal[XRGrabbable3D]()
    """Emitted with what it took."""
    released = Signal[XRGrabbable3D, bool]()
    """Emitted with what it let go, and whether the hold was canceled."""
    candidate_changed = Signal[XRGrabbable3D | None]()
    """Emitted with what it would grab now, or None: the time to highlight it."""

    allowed: GrabKind = GrabKind.ALL
    """The ways in which it may grab."""
    injected_ray_detector: GrabDetector | None = None
    """A function of the grabber that finds what a RAY grab takes, in place of the hand's own ray."""
    grab_with: Gesture = Gesture.GRIP | Gesture.PINCH
    """The gestures that grab."""
    near_radius: float = 0.08
    """How far a NEAR grab reaches, in metres."""
    cone_angle: float = radians(8)
    """How far off its aim a DISTANCE grab looks, in radians."""
    pull_speed: float = 12.0
    """How fast a DISTANCE grab brings its thing to the hand, in metres a second."""

    _fw_hold: _Find | None = None
    _fw_held_by: Gesture | None = None
    _fw_held_at = Transform3D.IDENTITY  # relative to the grabber
    # In the play area, so that a snap turn or a teleport throws nothing.
    _fw_held_velocity = _fw_held_in_rig = Vector3.ZERO
    _fw_candidate: object = None  # by its state, which does not keep a freed one alive

    def get_held(self) -> XRGrabbable3D | None:
        """What it holds, or None."""
        return self._fw_hold.thing if self._fw_hold else None

    def get_grab_kind(self) -> GrabKind:
        """How it took what it holds, or NONE."""
        return self._fw_hold.kind if self._fw_hold else GrabKind.NONE

    def is_holding(self) -> bool:
        """Whether it holds anything."""
        return self._fw_hold is not None

    def get_candidate(self) -> XRGrabbable3D | None:
        """What it would grab now, or None."""
        found = self._fw_find()
        return found.thing if found else None

    def grab(self) -> bool:
        """Grabs what it finds now, as a gesture would, until `release`. Returns whether it took anything."""
        return self._fw_take(None)

    def release(self, canceled: bool = False) -> None:
        """Lets go, if it holds anything."""
        hold, self._fw_hold, self._fw_held_by = self._fw_hold, None, None
        if hold is not None:
            thing = hold.thing
            thing._fw.lag_with(None)
            thing._fw_holder, thing.release_velocity = None, Vector3.ZERO
            if not canceled:
                thing.release_velocity = self.get_rig().global_basis * self._fw_held_velocity
            call_all((partial(thing.released.emit, self, canceled), partial(self.released.emit, thing, canceled)))

    def _fw_exit_tree(self) -> None:
        call_all((partial(self.release, canceled=True), partial(self._fw_propose, None), super()._fw_exit_tree))

    def _fw_in_hand(self) -> XRGrabbable3D | None:
        return None if self.get_grab_kind() is GrabKind.RAY else self.get_held()

    def _fw_detectors(self) -> dict[GrabKind, GrabDetector]:
        """Those that may be used now, in the order that they are tried."""
        if self._fw_xr_rig is None or not (self._fw_xr_rig._fw_raw_hand(self.hand) and self.is_enabled()):
            return {}
        every = {
            GrabKind.NEAR: detect_near,
            GrabKind.RAY: self.injected_ray_detector or detect_by_ray,
            GrabKind.DISTANCE: detect_in_cone,
        }
        return {kind: detector for kind, detector in every.items() if kind in self.allowed}

    def _fw_find(self) -> _Find | None:
        if self._fw_hold is None and self.can_process():
            for kind, detector in self._fw_detectors().items():
                if (thing := detector(self)) is not None:
                    return _Find(thing, kind, detector)
        return None

    def _fw_seek(self, rig: XROrigin3D) -> None:
        self._fw_let_go_if_off(rig)
        if self._fw_hold is not None:
            self._fw_carry(self._fw_hold, self.get_process_delta_time())
        if self.candidate_changed.has_connections():  # the search is the costly part of a frame
            self._fw_propose(self.get_candidate())

    def _fw_let_go_if_off(self, rig: XROrigin3D) -> None:
        if self._fw_hold is not None and self._fw_detectors().get(self._fw_hold.kind) != self._fw_hold.detector:
            self.release(canceled=True)

    def _fw_hear(self, rig: XROrigin3D, edge: Edge) -> None:
        if edge.hand is not self.hand:
            return
        if not edge.begins:
            if edge.gesture is self._fw_held_by:
                self.release(edge.canceled)
        elif edge.gesture in self.grab_with and not edge.is_taken and self._fw_take(edge.gesture):
            edge.is_taken = self.get_grab_kind() is not GrabKind.RAY  # which is also a selection of that thing

    def _fw_take(self, gesture: Gesture | None) -> bool:
        if (found := self._fw_find()) is None:
            return False
        thing = found.thing
        if thing._fw_holder is not None:
            thing._fw_holder.release(canceled=True)
        if any(each._fw.is_leaving or not each._fw.is_inside_tree for each in (thing, self)):  # as by a handler
            return False
        self._fw_hold, self._fw_held_by, self._fw_held_velocity, thing._fw_holder = found, gesture, Vector3.ZERO, self
        self._fw_held_at = self.global_transform.affine_inverse() * thing.global_transform
        self._fw_held_in_rig = self.get_rig().to_local(thing.global_position)
        thing._fw.lag_with(self._fw)
        call_all((partial(thing.grabbed.emit, self), partial(self.grabbed.emit, thing)))
        self._fw_propose(None)
        return True

    def _fw_carry(self, hold: _Find, delta: float) -> None:
        if hold.kind is GrabKind.DISTANCE and self._fw_held_at.origin:
            basis, offset = self._fw_held_at
            self._fw_held_at = Transform3D(basis, offset.move_toward(Vector3.ZERO, self.pull_speed * delta))
            delta = 0  # its flight to the hand is no part of a throw
        hold.thing.global_transform = placed = self.global_transform * self._fw_held_at
        before, self._fw_held_in_rig = self._fw_held_in_rig, self.get_rig().to_local(placed.origin)
        if delta:
            velocity = (self._fw_held_in_rig - before) / delta
            self._fw_held_velocity = velocity.lerp(self._fw_held_velocity, exp(-delta / _THROW_SMOOTHING))

    def _fw_propose(self, thing: XRGrabbable3D | None) -> None:
        if (state := None if thing is None else thing._fw) is not self._fw_candidate:
            self._fw_candidate = state
            self.candidate_changed.emit(thing)
