"""The XR rig, its interactors and gaze mode. They need no headset: poses and buttons arrive as input events."""

from framework.xr.conditions import AllOf, AnyOf, ConditionGroup, NoneOf
from framework.xr.gaze import XRGazeInteractor
from framework.xr.gestures import Gesture
from framework.xr.grabbable import GrabKind, XRGrabbable3D
from framework.xr.grabber import XRGrabber
from framework.xr.hand_mesh import XRHandMesh3D
from framework.xr.interactor import XRInteractor
from framework.xr.nodes import XRCamera3D, XRController3D
from framework.xr.pointer import XRPointer, XRRayInteractor
from framework.xr.pointing import XRHit
from framework.xr.pose import TrackedPose
from framework.xr.rig import XROrigin3D, find_xr_rig, get_gaze_mode, set_gaze_mode, toggle_gaze_mode
from framework.xr.server import InputEventXRSession, InputEventXRTracking, XRServer, XRUnavailableError
from framework.xr.tracking import Hand, HandJoint, PoseKind, Tracker, XRState
from framework.xr.turning import TurnMode

__all__ = [
    "AllOf",
    "AnyOf",
    "ConditionGroup",
    "Gesture",
    "GrabKind",
    "Hand",
    "HandJoint",
    "InputEventXRSession",
    "InputEventXRTracking",
    "NoneOf",
    "PoseKind",
    "TrackedPose",
    "Tracker",
    "TurnMode",
    "XRCamera3D",
    "XRController3D",
    "XRGazeInteractor",
    "XRGrabbable3D",
    "XRGrabber",
    "XRHandMesh3D",
    "XRHit",
    "XRInteractor",
    "XROrigin3D",
    "XRPointer",
    "XRRayInteractor",
    "XRServer",
    "XRState",
    "XRUnavailableError",
    "find_xr_rig",
    "get_gaze_mode",
    "set_gaze_mode",
    "toggle_gaze_mode",
]
