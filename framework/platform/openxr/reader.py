"""Reads every control and pose once a frame.

Each call and structure is built once, and the answers lie side by side, so one `struct` call unpacks them all.
"""

from __future__ import annotations

import ctypes
from operator import call
from struct import Struct
from typing import Any

import xr

from framework.platform.openxr.actions import BUTTONS, Actions
from framework.platform.openxr.runtime import Runtime, check
from framework.xr import Hand, HandJoint
from framework.xr.feed import HandReading, XRFeed
from framework.xr.hand_model import poses_from_joints

VALID = int(xr.SpaceLocationFlags.ORIENTATION_VALID_BIT | xr.SpaceLocationFlags.POSITION_VALID_BIT)

# The function that reads a control, the structure that it fills, and the layout of the value after its header.
_FLOAT = "xrGetActionStateFloat", xr.ActionStateFloat, "f"
_VECTOR = "xrGetActionStateVector2f", xr.ActionStateVector2f, "2f"
_BOOLEAN = "xrGetActionStateBoolean", xr.ActionStateBoolean, "I"
_CONTROLS = {"trigger": _FLOAT, "grip": _FLOAT, "thumbstick": _VECTOR, **dict.fromkeys(BUTTONS, _BOOLEAN)}
_LOCATION = "Q7f"  # flags, then the pose
_HEADER = "16x"
_JOINTS = Struct("=" + "8x7f4x" * len(HandJoint))


class Answers:
    """Structures for the runtime to fill, in one block of memory."""

    def __init__(self) -> None:
        self._memory = (ctypes.c_uint64 * 256)()
        self._layout = Struct("=")

    def add(self, kind: Any, fields: str) -> Any:
        """A new structure. `fields` are the ones after its header that `unpack` should return."""
        answer = kind.from_buffer(self._memory, self._layout.size)
        answer.type = kind().type
        wanted = _HEADER + fields
        self._layout = Struct(f"{self._layout.format}{wanted}{ctypes.sizeof(kind) - Struct('=' + wanted).size}x")
        return answer

    def unpack(self) -> tuple[Any, ...]:
        return self._layout.unpack_from(self._memory)


class JointReader:
    def __init__(self, runtime: Runtime, session: Any, stage: Any, hand: Hand) -> None:
        tracker = xr.create_hand_tracker_ext(session, xr.HandTrackerCreateInfoEXT(xr.HandEXT[hand.name]))
        self._when = xr.HandJointsLocateInfoEXT(stage)
        self._answer = xr.HandJointLocationsEXT(joint_locations=[xr.HandJointLocationEXT() for _ in HandJoint])
        self._joints = self._answer.joint_locations
        self._locate = runtime.bind("xrLocateHandJointsEXT", tracker, self._when, self._answer)

    def read(self, time: int) -> tuple[float, ...]:
        self._when.time = time
        check(self._locate())
        is_tracked = self._answer.is_active and self._joints[HandJoint.PALM].location_flags & VALID == VALID
        return _JOINTS.unpack_from(self._joints) if is_tracked else ()


class Reader:
    def __init__(self, runtime: Runtime, session: Any, actions: Actions, stage: Any, feed: XRFeed) -> None:
        self._feed, self._answers, self._time = feed, Answers(), ctypes.c_int64()
        self._sync = runtime.bind(
            "xrSyncActions", session, xr.ActionsSyncInfo(active_action_sets=[xr.ActiveActionSet(actions.set)])
        )
        self._calls = []
        for hand in Hand:
            for name, (function, kind, fields) in _CONTROLS.items():
                question = xr.ActionStateGetInfo(actions.by_name[name], actions.hands[hand])
                self._calls.append(runtime.bind(function, session, question, self._answers.add(kind, fields)))
        spaces = [actions.create_space(name, hand) for hand in Hand for name in ("aim_pose", "grip_pose")]
        spaces.append(xr.create_reference_space(session, xr.ReferenceSpaceCreateInfo(xr.ReferenceSpaceType.VIEW)))
        spaces += [actions.create_space("eye_gaze")] if runtime.tracks_eyes else []
        self.spaces = spaces
        for space in spaces:
            answer = self._answers.add(xr.SpaceLocation, _LOCATION)
            self._calls.append(runtime.bind("xrLocateSpace", space, stage, self._time, answer))
        self._joints = [JointReader(runtime, session, stage, hand) for hand in Hand if runtime.tracks_hands]

    def read(self, time: int) -> None:
        """Tells the feed how everything will stand at that time."""
        if result := self._sync():  # focus has just gone, and the event that says so is on its way
            check(result)
            return
        self._time.value = time
        check(min(map(call, self._calls)))
        found = self._answers.unpack()
        poses = [found[at + 1 : at + 8] if found[at] & VALID == VALID else () for at in range(16, len(found), 8)]
        head, eyes = poses[4], poses[5] if len(poses) > 5 else ()
        left = self._hand(Hand.LEFT, found[:8], poses[0], poses[1], head)
        right = self._hand(Hand.RIGHT, found[8:16], poses[2], poses[3], head)
        self._feed.update(head, eyes, left, right)

    def _hand(self, hand: Hand, values: tuple[float, ...], aim: Any, grip: Any, head: Any) -> HandReading:
        joints = self._joints[hand].read(self._time.value) if self._joints else ()
        if joints and not aim:
            aim, grip = poses_from_joints(hand, joints, head)
        if values[3]:  # OpenXR's sticks have y up
            values = (*values[:3], -values[3], *values[4:])
        return HandReading(aim, grip or aim, joints, values)
