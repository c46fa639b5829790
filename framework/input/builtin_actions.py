"""The actions that every input map starts with. They never shadow a game's, and `ui_*` work in every context."""

from framework.input.axes import Axis
from framework.input.devices import XRButton

UI_DEADZONE = 0.5  # high, so that a slightly diagonal stick moves a menu one way only

UI_ACTIONS = {
    "ui_accept": ("enter", "kp_enter", "space", "pad/a"),
    "ui_cancel": ("escape", "pad/b"),
    "ui_focus_next": ("tab",),
    "ui_focus_prev": ("shift+tab",),
    "ui_left": ("left", "pad/dpad_left", "pad/left_stick_left"),
    "ui_right": ("right", "pad/dpad_right", "pad/left_stick_right"),
    "ui_up": ("up", "pad/dpad_up", "pad/left_stick_up"),
    "ui_down": ("down", "pad/dpad_down", "pad/left_stick_down"),
    "ui_page_up": ("page_up",),
    "ui_page_down": ("page_down",),
    "ui_home": ("home",),
    "ui_end": ("end",),
}

XR_ACTIONS = {f"xr_{button.name.lower()}": (f"xr/{button.name.lower()}",) for button in XRButton}

# With no deadzone, so that they report what the controller does.
XR_AXES = {
    f"xr_{hand}_{control}": Axis(bindings=(f"xr/{hand}_{control}",), deadzone=0.0)
    for hand in ("left", "right")
    for control in ("trigger", "grip", "thumbstick")
}


def is_builtin(action: str) -> bool:
    """Whether this is one of the framework's actions, or a part of one of its axes."""
    return action in UI_ACTIONS or action in XR_ACTIONS or action.partition(":")[0] in XR_AXES
