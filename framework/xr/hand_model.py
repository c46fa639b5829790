"""Between a hand's joints and its pose, in both directions."""

from __future__ import annotations

from math import pi, sin

from framework.core import Quaternion, Vector3
from framework.xr.pose import facing, from_raw, to_raw
from framework.xr.tracking import Hand, HandJoint, RawPose, joint_of

_PALM_TO_GRIP = Quaternion(0.5, -0.5, -0.5, 0.5), Quaternion(0.5, 0.5, 0.5, 0.5)  # OpenXR's two conventions
_SHOULDER = Vector3(0.15, -0.15, 0.05)  # the right one, from between the eyes

# A right hand, palm down, about its palm: where each finger starts and ends, from the thumb on.
_WRIST = Vector3(0, 0, 0.06)
_FINGERS = (
    (Vector3(-0.025, -0.01, 0.04), Vector3(-0.085, -0.03, -0.035)),
    (Vector3(-0.018, 0, 0.02), Vector3(-0.035, -0.01, -0.12)),
    (Vector3(-0.004, 0, 0.02), Vector3(-0.005, -0.01, -0.13)),
    (Vector3(0.01, 0, 0.02), Vector3(0.022, -0.01, -0.12)),
    (Vector3(0.022, 0, 0.025), Vector3(0.048, -0.01, -0.095)),
)
_PINCH = Vector3(-0.045, -0.045, -0.065)


def poses_from_joints(hand: Hand, joints: tuple[float, ...], head: RawPose) -> tuple[RawPose, RawPose]:
    """Aim and grip for a bare hand. It aims from the shoulder through a knuckle, which a pinch does not move."""
    palm, eyes = from_raw(joint_of(joints, HandJoint.PALM)), from_raw(head)
    knuckle = from_raw(joint_of(joints, HandJoint.INDEX_PROXIMAL)).position
    shoulder = eyes.position + facing(eyes.forward.with_y(0)) * _mirrored(hand, _SHOULDER)
    aim = facing(knuckle - shoulder) if head else palm.orientation
    return to_raw(knuckle, aim), to_raw(palm.position, palm.orientation * _PALM_TO_GRIP[hand])


def joints_from_pose(hand: Hand, palm: RawPose, is_pinching: bool) -> tuple[float, ...]:
    """A make-believe hand, for where there is no tracker."""
    points = [Vector3.ZERO, _WRIST]
    for finger, (base, tip) in enumerate(_FINGERS):
        bones = 4 if finger else 3
        end, arch = (_PINCH, 0.03 * finger) if is_pinching and finger < 2 else (tip, 0.01)
        points += (base.lerp(end, at / bones) + Vector3.UP * (arch * sin(pi * at / bones)) for at in range(bones + 1))
    position, orientation, _ = from_raw(palm)
    poses = (to_raw(position + orientation * _mirrored(hand, point), orientation) for point in points)
    return tuple(number for pose in poses for number in pose)


def _mirrored(hand: Hand, right: Vector3) -> Vector3:
    return right if hand is Hand.RIGHT else right.with_x(-right.x)
