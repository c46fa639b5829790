"""A headset made of plain attributes, for the simulator and the test driver."""

from __future__ import annotations

from framework.core import Quaternion, Vector3
from framework.scene import SceneTree
from framework.xr.feed import AT_REST, NO_HAND, HandReading, XRFeed
from framework.xr.hand_model import joints_from_pose
from framework.xr.pose import NOT_TRACKED, TrackedPose, to_raw
from framework.xr.server import EYE_HEIGHT
from framework.xr.tracking import Hand, RawPose, XRState

HAND_AT_REST = Vector3(-0.2, -0.25, -0.4), Vector3(0.2, -0.25, -0.4)  # from between the eyes


class VirtualHand:
    def __init__(self, hand: Hand, head: Vector3) -> None:
        self.hand = hand
        self.pose = TrackedPose(head + HAND_AT_REST[hand], Quaternion.IDENTITY, True)
        self.is_bare = self.is_pinching = False
        self.values = AT_REST

    def read(self) -> HandReading:
        if not (pose := _raw(self.pose)):
            return NO_HAND
        joints = joints_from_pose(self.hand, pose, self.is_pinching) if self.is_bare else ()
        return HandReading(pose, pose, joints, self.values)


class VirtualHeadset:
    """It starts focused, standing at the origin, with a controller in each hand. Poses are in the play area."""

    def __init__(self, tree: SceneTree) -> None:
        self.head = TrackedPose(Vector3(0, EYE_HEIGHT, 0), Quaternion.IDENTITY, True)
        self.eyes = NOT_TRACKED
        self.hands = [VirtualHand(hand, self.head.position) for hand in Hand]
        self.feed = XRFeed(tree)
        self.feed.set_state(XRState.FOCUSED)

    def send(self) -> None:
        left, right = self.hands
        self.feed.update(_raw(self.head), _raw(self.eyes), left.read(), right.read())


def _raw(pose: TrackedPose) -> RawPose:
    return to_raw(pose.position, pose.orientation) if pose.is_valid else ()
