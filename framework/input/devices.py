"""The buttons and axes of mice, gamepads and XR controllers."""

from enum import Enum, IntEnum


class DeviceKind(Enum):
    """What a player is using. The mouse counts as part of the keyboard."""

    KEYBOARD = "keyboard"
    JOYPAD = "joypad"
    XR = "xr"


class MouseMode(Enum):
    """CAPTURED hides and confines the pointer, and reports movement only."""

    VISIBLE = "visible"
    HIDDEN = "hidden"
    CAPTURED = "captured"


class CursorShape(IntEnum):
    """What the mouse pointer looks like."""

    ARROW = 0
    IBEAM = 1
    POINTING_HAND = 2
    CROSS = 3
    WAIT = 4
    BUSY = 5
    DRAG = 6
    CAN_DROP = 7
    FORBIDDEN = 8
    VSIZE = 9
    HSIZE = 10
    BDIAGSIZE = 11
    FDIAGSIZE = 12
    MOVE = 13
    VSPLIT = 14
    HSPLIT = 15
    HELP = 16


class MouseButton(IntEnum):
    """Eight buttons and the four directions of the wheel."""

    NONE = 0
    LEFT = 1
    RIGHT = 2
    MIDDLE = 3
    WHEEL_UP = 4
    WHEEL_DOWN = 5
    WHEEL_LEFT = 6
    WHEEL_RIGHT = 7
    XBUTTON1 = 8
    XBUTTON2 = 9
    XBUTTON3 = 10
    XBUTTON4 = 11
    XBUTTON5 = 12


WHEEL_DIRECTIONS: dict[int, tuple[int, int]] = {
    MouseButton.WHEEL_UP: (0, 1),
    MouseButton.WHEEL_DOWN: (0, -1),
    MouseButton.WHEEL_LEFT: (-1, 0),
    MouseButton.WHEEL_RIGHT: (1, 0),
}


class JoyButton(IntEnum):
    """A gamepad button by its place on an Xbox pad: A is always the bottom one."""

    A = 0
    B = 1
    X = 2
    Y = 3
    BACK = 4
    GUIDE = 5
    START = 6
    LEFT_STICK = 7
    RIGHT_STICK = 8
    LEFT_SHOULDER = 9
    RIGHT_SHOULDER = 10
    DPAD_UP = 11
    DPAD_DOWN = 12
    DPAD_LEFT = 13
    DPAD_RIGHT = 14


class JoyAxis(IntEnum):
    """Sticks run from -1 to 1 with y down, and triggers from 0 to 1."""

    LEFT_X = 0
    LEFT_Y = 1
    RIGHT_X = 2
    RIGHT_Y = 3
    TRIGGER_LEFT = 4
    TRIGGER_RIGHT = 5


class XRButton(IntEnum):
    """A button of an XR controller. SELECT is a tracked hand's pinch."""

    LEFT_X = 0
    LEFT_Y = 1
    LEFT_MENU = 2
    LEFT_THUMBSTICK_CLICK = 3
    LEFT_SELECT = 4
    RIGHT_A = 5
    RIGHT_B = 6
    RIGHT_MENU = 7
    RIGHT_THUMBSTICK_CLICK = 8
    RIGHT_SELECT = 9


class XRAxis(IntEnum):
    """Thumbsticks run from -1 to 1 with y down, as a gamepad's do; triggers and grips from 0 to 1."""

    LEFT_THUMBSTICK_X = 0
    LEFT_THUMBSTICK_Y = 1
    RIGHT_THUMBSTICK_X = 2
    RIGHT_THUMBSTICK_Y = 3
    LEFT_TRIGGER = 4
    RIGHT_TRIGGER = 5
    LEFT_GRIP = 6
    RIGHT_GRIP = 7
