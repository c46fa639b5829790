"""What an XR system tracks."""

from __future__ import annotations

from enum import Enum, IntEnum
from typing import NamedTuple

from framework.input import XRAxis, XRButton

RawPose = tuple[float, ...]
"""A quaternion (x, y, z, w) and a position in metres, in the play area; or empty while not tracked."""

POSE_SIZE = 7


class Hand(IntEnum):
    """One of the player's hands, whether it is bare or holds a controller."""

    LEFT = 0
    RIGHT = 1


class PoseKind(Enum):
    """AIM points where the hand points. GRIP is in the palm, where a held thing belongs."""

    AIM = "aim"
    GRIP = "grip"


class Tracker(Enum):
    """Something that can gain and lose tracking."""

    HEAD = "head"
    LEFT_HAND = "left_hand"
    RIGHT_HAND = "right_hand"
    EYES = "eyes"


class XRState(Enum):
    """How far the session has got. Input and poses arrive only while it is FOCUSED."""

    INACTIVE = "inactive"
    UNFOCUSED = "unfocused"
    FOCUSED = "focused"
    LOST = "lost"


class HandJoint(IntEnum):
    """The 26 joints of a tracked hand, numbered as in OpenXR."""

    PALM = 0
    WRIST = 1
    THUMB_METACARPAL = 2
    THUMB_PROXIMAL = 3
    THUMB_DISTAL = 4
    THUMB_TIP = 5
    INDEX_METACARPAL = 6
    INDEX_PROXIMAL = 7
    INDEX_INTERMEDIATE = 8
    INDEX_DISTAL = 9
    INDEX_TIP = 10
    MIDDLE_METACARPAL = 11
    MIDDLE_PROXIMAL = 12
    MIDDLE_INTERMEDIATE = 13
    MIDDLE_DISTAL = 14
    MIDDLE_TIP = 15
    RING_METACARPAL = 16
    RING_PROXIMAL = 17
    RING_INTERMEDIATE = 18
    RING_DISTAL = 19
    RING_TIP = 20
    LITTLE_METACARPAL = 21
    LITTLE_PROXIMAL = 22
    LITTLE_INTERMEDIATE = 23
    LITTLE_DISTAL = 24
    LITTLE_TIP = 25


class HandControls(NamedTuple):
    """One hand's axes and buttons."""

    trigger: XRAxis
    grip: XRAxis
    stick_x: XRAxis
    stick_y: XRAxis
    primary: XRButton
    secondary: XRButton
    menu: XRButton
    stick_click: XRButton
    select: XRButton


def _controls(side: str, primary: str, secondary: str) -> HandControls:
    axes = (XRAxis[f"{side}_{name}"] for name in ("TRIGGER", "GRIP", "THUMBSTICK_X", "THUMBSTICK_Y"))
    buttons = (XRButton[f"{side}_{name}"] for name in (primary, secondary, "MENU", "THUMBSTICK_CLICK", "SELECT"))
    return HandControls._make((*axes, *buttons))


CONTROLS = _controls("LEFT", "X", "Y"), _controls("RIGHT", "A", "B")
HAND_TRACKERS = Tracker.LEFT_HAND, Tracker.RIGHT_HAND


def joint_of(joints: tuple[float, ...], joint: HandJoint) -> RawPose:
    return joints[joint * POSE_SIZE : (joint + 1) * POSE_SIZE]
