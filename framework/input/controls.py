"""A control is one thing that can be pressed, on any device. Here are their codes and their names.

A code is a kind plus an index, so that plain ints serve as keys in the tables of the hot path.
"""

import re
from functools import cache

from framework.core.errors import UnknownNameError, unknown
from framework.input.devices import DeviceKind, JoyAxis, JoyButton, MouseButton, XRAxis, XRButton
from framework.input.keys import Key

_STEP = 1 << 24
POSITION, LEFT_KEY, RIGHT_KEY, LETTER, MOUSE, MOTION, PAD_BUTTON, PAD_AXIS, XR_BUTTON, XR_AXIS = range(
    0, 10 * _STEP, _STEP
)

SHIFT, CTRL, ALT, META = 1, 2, 4, 8
MODIFIER_BITS: dict[int, int] = {Key.CTRL: CTRL, Key.ALT: ALT, Key.META: META, Key.SHIFT: SHIFT}


def kind_of(control: int) -> int:
    return control - control % _STEP


def index_of(control: int) -> int:
    return control % _STEP


def device_of(control: int) -> DeviceKind:
    if control < PAD_BUTTON:
        return DeviceKind.KEYBOARD
    return DeviceKind.JOYPAD if control < XR_BUTTON else DeviceKind.XR


def half_axis(kind: int, axis: int, value: float) -> int:
    """Each direction of an axis is a control of its own; `^ 1` gives the opposite one."""
    return kind + 2 * axis + (value >= 0)


STICKS = {
    "pad/left_stick": half_axis(PAD_AXIS, JoyAxis.LEFT_X, -1),
    "pad/right_stick": half_axis(PAD_AXIS, JoyAxis.RIGHT_X, -1),
    "xr/left_thumbstick": half_axis(XR_AXIS, XRAxis.LEFT_THUMBSTICK_X, -1),
    "xr/right_thumbstick": half_axis(XR_AXIS, XRAxis.RIGHT_THUMBSTICK_X, -1),
}
DIRECTIONS = ("left", "right", "up", "down")  # the order of a stick's four controls

_KEY_RENAMES = {
    "pageup": "page_up",
    "pagedown": "page_down",
    "capslock": "caps_lock",
    "numlock": "num_lock",
    "scrolllock": "scroll_lock",
    "bracketleft": "left_bracket",
    "bracketright": "right_bracket",
    "quoteleft": "grave",
    "print": "print_screen",
}
_ALIASES = {
    **_KEY_RENAMES,
    **{f"digit_{digit}": str(digit) for digit in range(10)},
    **{f"numpad_{digit}": f"kp_{digit}" for digit in range(10)},
    **{f"arrow_{direction}": direction for direction in DIRECTIONS},
    **{f"{direction}_arrow": direction for direction in DIRECTIONS},
    **dict.fromkeys(("cmd", "command", "super", "win", "windows"), "meta"),
    **dict.fromkeys(("backtick", "backquote", "tilde"), "grave"),
    **{f"{side[0]}{name}": f"{side}_{name}" for side in ("left", "right") for name in ("shift", "ctrl", "alt")},
    "esc": "escape",
    "return": "enter",
    "control": "ctrl",
    "option": "alt",
    "opt": "alt",
    "spacebar": "space",
    "del": "delete",
    "ins": "insert",
    "pgup": "page_up",
    "pgdn": "page_down",
    "equals": "equal",
    "dash": "minus",
    "dot": "period",
    "quote": "apostrophe",
    "mouse/back": "mouse/xbutton1",
    "mouse/forward": "mouse/xbutton2",
    "pad/select": "pad/back",
    "pad/south": "pad/a",
    "pad/east": "pad/b",
    "pad/west": "pad/x",
    "pad/north": "pad/y",
    "pad/lb": "pad/left_shoulder",
    "pad/rb": "pad/right_shoulder",
    "pad/left_bumper": "pad/left_shoulder",
    "pad/right_bumper": "pad/right_shoulder",
    "pad/lt": "pad/left_trigger",
    "pad/rt": "pad/right_trigger",
    "pad/l3": "pad/left_stick_click",
    "pad/r3": "pad/right_stick_click",
}
_OTHER_SPELLINGS = {
    r"^(key[_./]?|k_)": "",
    r"^num(pad)?_?": "kp_",
    r"^(joy|joypad|gamepad|controller)(_button)?[_/]": "pad/",
    r"^mouse(_button)?_": "mouse/",
    r"(ctrl|control|shift|alt|cmd|meta)_": r"\1+",
    **{f"^{side[0]}mb$": f"mouse/{side}" for side in ("left", "right", "middle")},
    "/cross$": "/a",
    "/circle$": "/b",
    "/square$": "/x",
    "/triangle$": "/y",
}


@cache
def _names() -> dict[int, str]:
    keys = {int(key): key.name.lower().removeprefix("digit_") for key in Key if key}
    names = {code: _KEY_RENAMES.get(name, name) for code, name in keys.items()}
    for key in MODIFIER_BITS:
        names[LEFT_KEY + key], names[RIGHT_KEY + key] = f"left_{keys[key]}", f"right_{keys[key]}"
    names |= {MOUSE + button: f"mouse/{button.name.lower()}" for button in MouseButton if button}
    names |= {PAD_BUTTON + button: f"pad/{button.name.lower()}" for button in JoyButton}
    names[PAD_BUTTON + JoyButton.LEFT_STICK] += "_click"
    names[PAD_BUTTON + JoyButton.RIGHT_STICK] += "_click"
    names[half_axis(PAD_AXIS, JoyAxis.TRIGGER_LEFT, 1)] = "pad/left_trigger"
    names[half_axis(PAD_AXIS, JoyAxis.TRIGGER_RIGHT, 1)] = "pad/right_trigger"
    names |= {XR_BUTTON + button: f"xr/{button.name.lower()}" for button in XRButton}
    names |= {half_axis(XR_AXIS, axis, 1): f"xr/{axis.name.lower()}" for axis in XRAxis}
    for stick, first in STICKS.items():
        names |= {first + offset: f"{stick}_{direction}" for offset, direction in enumerate(DIRECTIONS)}
    return names


@cache
def _codes() -> dict[str, int]:
    codes = {name: code for code, name in _names().items()}
    return codes | {alias: codes[name] for alias, name in _ALIASES.items()}


def control_name(control: int) -> str:
    """The name of a control. A letter has the name of the key at its US position."""
    code = index_of(control) if kind_of(control) == LETTER else control
    if code in _names():
        return _names()[code]
    if 0 < code < 0x110000:
        return chr(code).lower()
    raise UnknownNameError(f"control {control} has no name")


def key_of_character(character: str) -> int:
    """The keycode of the key that is labelled with this character."""
    upper = character.upper()
    return ord(upper if len(upper) == 1 else character)


def control_named(name: str) -> int:
    """The control with this lower-case name or alias. Keys come back as positions."""
    if name in _codes():
        return _codes()[name]
    if len(name) == 1 and name.isprintable():
        return key_of_character(name)
    if name in STICKS:
        raise UnknownNameError(f'"{name}" is a whole stick: bind it to an axis, or use "{name}_left" and so on')
    if name.startswith(("mouse/motion", "mouse/wheel_x")) or name == "mouse/wheel":
        raise UnknownNameError(f'"{name}" is a movement: bind it to an axis, or use a button such as "mouse/wheel_up"')
    kind = "control" if "/" in name else "key"
    if meant := _respelt(name):
        raise UnknownNameError(f'unknown {kind} "{name}"; did you mean "{meant}"?')
    raise UnknownNameError(unknown(kind, name, _names().values()))


def _respelt(name: str) -> str | None:
    """Our name for a control or chord that was written in another engine's manner."""
    for pattern, replacement in _OTHER_SPELLINGS.items():
        name = re.sub(pattern, replacement, name)
    return name if all(part in _codes() for part in name.split("+")) else None
