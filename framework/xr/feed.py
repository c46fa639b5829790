"""Turns the state of XR devices into input events. The runtime, the simulator and the test driver all use it."""

from __future__ import annotations

from collections.abc import Sequence
from math import dist
from typing import NamedTuple

from framework.input import InputEvent, InputEventXRButton, InputEventXRMotion, XRAxis
from framework.scene import SceneTree
from framework.xr.server import InputEventXRSession, InputEventXRTracking, XRServer
from framework.xr.tracking import CONTROLS, Hand, HandJoint, RawPose, XRState, joint_of

PINCH_BEGINS, PINCH_ENDS = 0.02, 0.035  # metres between the tips of thumb and index finger
AT_REST: tuple[float, ...] = (0.0,) * 8


class HandReading(NamedTuple):
    """One hand at one moment. With no `aim` it is not tracked, and its controls count for nothing."""

    aim: RawPose = ()
    grip: RawPose = ()
    joints: tuple[float, ...] = ()
    values: Sequence[float] = AT_REST
    """In the order of `HandControls`, but for the pinch, which comes from the joints."""


NO_HAND = HandReading()


class XRFeed:
    """Is told how things stand, and sends events for what changed."""

    def __init__(self, tree: SceneTree) -> None:
        tree.service(XRServer)  # which has to be listening before the first event
        self.state = XRState.INACTIVE
        self._send = tree.input.parse_input_event
        self._hands = [NO_HAND, NO_HAND]
        self._is_pinching = [False, False]
        self._poses: dict[str, RawPose] = {}

    def set_state(self, state: XRState, reason: str = "") -> None:
        """Leaving FOCUSED cancels what is held, and invalidates every pose."""
        if state is not self.state:
            self.update((), (), NO_HAND, NO_HAND)
            self.state = state
            self._send(InputEventXRSession(state=state, reason=reason))

    def update(self, head: RawPose, eyes: RawPose, left: HandReading, right: HandReading) -> None:
        """States everything at once. It is ignored unless the session is focused."""
        if self.state is not XRState.FOCUSED:
            return
        poses = {
            "head": head,
            "eyes": eyes,
            "left_aim": left.aim,
            "left_grip": left.grip,
            "left_joints": left.joints,
            "right_aim": right.aim,
            "right_grip": right.grip,
            "right_joints": right.joints,
        }
        if poses != self._poses:
            self._poses, event = poses, InputEventXRTracking()
            vars(event).update(poses)  # keyword arguments would check each name, every frame
            self._send(event)
        self._update_hand(Hand.LEFT, left)
        self._update_hand(Hand.RIGHT, right)

    def _update_hand(self, hand: Hand, now: HandReading) -> None:
        before = self._hands[hand]
        if not now.aim:
            if before.aim:
                self._cancel(hand)
            return
        self._hands[hand] = now
        if now.values != before.values:
            for control, value, last in zip(CONTROLS[hand], now.values, before.values, strict=False):
                if value != last:
                    self._send(_event(control, value))
        if now.joints or self._is_pinching[hand]:
            self._update_pinch(hand, now.joints)

    def _update_pinch(self, hand: Hand, joints: tuple[float, ...]) -> None:
        gap = dist(joint_of(joints, HandJoint.THUMB_TIP)[4:], joint_of(joints, HandJoint.INDEX_TIP)[4:])
        is_pinching = bool(joints) and gap < (PINCH_ENDS if self._is_pinching[hand] else PINCH_BEGINS)
        if is_pinching != self._is_pinching[hand]:
            self._is_pinching[hand] = is_pinching
            self._send(_event(CONTROLS[hand].select, is_pinching, canceled=not joints))

    def _cancel(self, hand: Hand) -> None:
        # Every control, since a script may have pressed some without this feed.
        self._hands[hand], self._is_pinching[hand] = NO_HAND, False
        for control in CONTROLS[hand]:
            self._send(_event(control, 0.0, canceled=True))


def _event(control: int, value: float, canceled: bool = False) -> InputEvent:
    if isinstance(control, XRAxis):
        return InputEventXRMotion(axis=control, axis_value=value, canceled=canceled)
    return InputEventXRButton(button_index=control, pressed=bool(value), canceled=canceled)
