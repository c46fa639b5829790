"""Which part of each make of controller drives each of our controls."""

from collections.abc import Mapping

Profile = Mapping[str, str | tuple[str, str]]
"""For each action, a path below /user/hand/*/; or the left hand's and the right hand's, if they differ."""

_POSES_AND_HAPTICS = {"aim_pose": "input/aim/pose", "grip_pose": "input/grip/pose", "haptic": "output/haptic"}
_ANALOG = {
    "trigger": "input/trigger/value",
    "grip": "input/squeeze/value",
    "thumbstick": "input/thumbstick",
    "thumbstick_click": "input/thumbstick/click",
}

PROFILES: dict[str, Profile] = {
    "valve/index_controller": {
        **_POSES_AND_HAPTICS,
        **_ANALOG,
        "primary": "input/a/click",
        "secondary": "input/b/click",
        "menu": "input/system/click",
    },
    "oculus/touch_controller": {
        **_POSES_AND_HAPTICS,
        **_ANALOG,
        "primary": ("input/x/click", "input/a/click"),
        "secondary": ("input/y/click", "input/b/click"),
        "menu": ("input/menu/click", "input/system/click"),
    },
    "htc/vive_controller": {
        **_POSES_AND_HAPTICS,
        "trigger": "input/trigger/value",
        "grip": "input/squeeze/click",
        "thumbstick": "input/trackpad",
        "thumbstick_click": "input/trackpad/click",
        "menu": "input/menu/click",
    },
    "khr/simple_controller": {**_POSES_AND_HAPTICS, "trigger": "input/select/click", "menu": "input/menu/click"},
}

EYE_GAZE_PROFILE, EYE_GAZE_PATH = "ext/eye_gaze_interaction", "/user/eyes_ext/input/gaze_ext/pose"
