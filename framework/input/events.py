"""Input events. Each takes its properties as keyword arguments."""

from __future__ import annotations

import sys
from typing import Any, ClassVar, Self

from framework.core import Object, Vector2
from framework.input import controls
from framework.input.devices import JoyAxis, JoyButton, MouseButton, XRAxis, XRButton
from framework.input.keys import Key, KeyLocation
from framework.input.match import UNDISPATCHED, Match


class InputEvent(Object):
    """Something a device did. Do not change an event between sending it and its dispatch."""

    DEVICE_ID_EMULATION: ClassVar[int] = -1
    """The `device` of a mouse event that a finger made, and of a touch that the mouse made."""

    device: int = 0
    canceled: bool = False
    """True for a release that the player did not make: focus was lost, say, or the pad unplugged."""

    _fw_match: Match = UNDISPATCHED

    def __repr__(self) -> str:
        fields = ", ".join(f"{name}={value!r}" for name, value in self.get_properties().items())
        return f"{type(self).__name__}({fields})"

    def get_properties(self) -> dict[str, Any]:
        """The keyword arguments that would build this event again."""
        kind = type(self)
        public = ((name, value) for name, value in vars(self).items() if not name.startswith("_"))
        return {name: value for name, value in public if value != getattr(kind, name, None)}

    def duplicate(self, **changes: Any) -> Self:
        """A copy, with some properties changed."""
        copy = Object.__new__(type(self))
        copy.__dict__ = self.__dict__.copy()
        for name, value in changes.items():
            copy.set(name, value)
        return copy

    def is_pressed(self) -> bool:
        """Whether a key or button is down, or an axis is at least half way."""
        return False

    def is_released(self) -> bool:
        """Whether a key or button came up."""
        return False

    def is_echo(self) -> bool:
        """Whether this repeats a press that is still held."""
        return False

    def is_canceled(self) -> bool:
        """Whether this is a release that the player did not make."""
        return self.canceled

    def is_action(self, action: str) -> bool:
        """Whether this event concerns the action."""
        match = self._fw_match
        if action in match.actions:
            return True
        match.require(action)
        return False

    def is_action_pressed(self, action: str, allow_echo: bool = False) -> bool:
        """Whether this event presses the action. A stick does so once for each crossing of the deadzone."""
        return self.is_action(action) and action in self._fw_match.pressed and (allow_echo or not self.is_echo())

    def is_action_released(self, action: str) -> bool:
        """Whether this event lets go of one of the action's bindings."""
        return self.is_action(action) and action in self._fw_match.released

    def get_action_strength(self, action: str) -> float:
        """How hard this event presses the action, from 0 to 1."""
        return self._fw_match.actions[action] if self.is_action(action) else 0.0

    def get_actions(self) -> list[str]:
        """Every action that this event concerns."""
        return list(self._fw_match.actions)

    def get_pressed_actions(self) -> tuple[str, ...]:
        """Every action that this event presses, or repeats the press of."""
        return self._fw_match.pressed

    def as_echo(self, action: str) -> InputEvent:
        """A repeat of this press, with the same meaning. A stick cannot repeat, so it gives a press of `action`."""
        press = self if isinstance(self, InputEventPress) else InputEventAction(action=action, pressed=True)
        echo = press.duplicate(echo=True)
        echo._fw_match = self._fw_match
        return echo

    def get_players(self) -> list[int]:
        """The local players whose device this came from."""
        return [self._fw_match.player] if self._fw_match.player else list(self._fw_match.players)

    def for_player(self, player: int) -> Self | None:
        """The event as that player's bindings and contexts see it, or None if it is not from their device."""
        match = self._fw_match.players.get(player)
        if match is None:
            return self if player and player == self._fw_match.player else None
        copy = self.duplicate()
        copy._fw_match = match
        return copy


class InputEventPress(InputEvent):
    """The base of the events that go down and come up again."""

    pressed: bool = False
    echo: bool = False

    def is_pressed(self) -> bool:
        return self.pressed

    def is_released(self) -> bool:
        return not self.pressed

    def is_echo(self) -> bool:
        return self.echo


class InputEventWithModifiers(InputEvent):
    """The base of key and mouse events."""

    shift_pressed: bool = False
    ctrl_pressed: bool = False
    alt_pressed: bool = False
    meta_pressed: bool = False

    def is_command_or_control_pressed(self) -> bool:
        """Cmd on macOS, and Ctrl elsewhere."""
        return self.meta_pressed if sys.platform == "darwin" else self.ctrl_pressed

    def get_modifiers_mask(self) -> int:
        """The four modifiers as the bits of one number, for comparing."""
        return (
            self.shift_pressed * controls.SHIFT
            | self.ctrl_pressed * controls.CTRL
            | self.alt_pressed * controls.ALT
            | self.meta_pressed * controls.META
        )


def modifier_properties(mask: int) -> dict[str, bool]:
    """The keyword arguments that give an event this modifiers mask."""
    return {f"{Key(key).name.lower()}_pressed": True for key, bit in controls.MODIFIER_BITS.items() if mask & bit}


class InputEventKey(InputEventPress, InputEventWithModifiers):
    """A key. If only one of `keycode` and `physical_keycode` is given, it serves for both."""

    keycode: int = Key.NONE
    """The key by its label in the player's layout."""
    physical_keycode: int = Key.NONE
    """The key by its position, named as on a US keyboard."""
    location: KeyLocation = KeyLocation.UNSPECIFIED
    unicode: int = 0
    """The character it types, or 0."""


class InputEventComposition(InputEvent):
    """The unfinished text of an input method, which the field being edited shows at its caret.

    Each one replaces the last, and empty text ends it. What the player then chooses arrives as keys with `unicode`.
    """

    text: str = ""
    caret: int = 0
    """How many of its characters are before the caret, or before the selection."""
    selection_length: int = 0
    """How many characters from `caret` on are being converted."""


class InputEventMouse(InputEventWithModifiers):
    """The base of mouse events."""

    position: Vector2 = Vector2.ZERO
    """In the viewport's coordinates, whatever the window's size. In `_gui_input`, in the Control's."""
    global_position: Vector2 = Vector2.ZERO
    """In the viewport's coordinates always. It is filled in at dispatch."""
    surface: int = 0
    """The viewport pointed at: 0 is the window, and others are panels in a 3D world."""


class InputEventMouseButton(InputEventPress, InputEventMouse):
    """A mouse button, or a turn of the wheel, which is a press that releases itself."""

    button_index: MouseButton = MouseButton.NONE
    double_click: bool = False
    factor: float = 1.0
    """How many notches the wheel turned."""


class InputEventMouseMotion(InputEventMouse):
    """The mouse moved. If only one of `relative` and `screen_relative` is given, it serves for both."""

    relative: Vector2 = Vector2.ZERO
    """The movement in the viewport's coordinates, for dragging."""
    screen_relative: Vector2 = Vector2.ZERO
    """The movement before any stretch, for looking round."""


class InputEventScreen(InputEvent):
    """The base of a finger's events."""

    index: int = 0
    """Which finger: each takes the lowest free number as it comes down, and keeps it until it lifts."""
    position: Vector2 = Vector2.ZERO
    """In the viewport's coordinates, whatever the window's size. In `_gui_input`, in the Control's."""
    surface: ClassVar[int] = 0

    _fw_has_mouse = False  # whether a mouse event goes with it


class InputEventScreenTouch(InputEventPress, InputEventScreen):
    """A finger came down on the screen, or lifted."""

    double_tap: bool = False


class InputEventScreenDrag(InputEventScreen):
    """A finger moved. It goes where its touch went."""

    relative: Vector2 = Vector2.ZERO
    """The movement in the viewport's coordinates."""
    screen_relative: Vector2 = Vector2.ZERO
    """The movement before any stretch."""
    velocity: Vector2 = Vector2.ZERO
    """In the viewport's coordinates, for each second."""


class InputEventJoypadButton(InputEventPress):
    """A gamepad button."""

    button_index: JoyButton = JoyButton.A


class InputEventXRButton(InputEventPress):
    """A button of an XR controller, or a hand's pinch."""

    button_index: XRButton = XRButton.RIGHT_A


class InputEventAxis(InputEvent):
    """The base of analog events."""

    axis_value: float = 0.0

    def is_pressed(self) -> bool:
        return abs(self.axis_value) >= 0.5


class InputEventJoypadMotion(InputEventAxis):
    """A gamepad's stick or trigger moved."""

    axis: JoyAxis = JoyAxis.LEFT_X


class InputEventXRMotion(InputEventAxis):
    """An XR controller's thumbstick, trigger or grip moved."""

    axis: XRAxis = XRAxis.LEFT_THUMBSTICK_X


class InputEventAction(InputEventPress):
    """Presses or releases an action by name. Triggers and derived actions also report through these."""

    action: str = ""
    strength: float = 1.0
    player: int = 0
    """The local player who does it, or 0 for nobody in particular."""


class InputEventJoypadConnection(InputEvent):
    """A gamepad was plugged in or unplugged. Nodes hear of it through `Input.joy_connection_changed`."""

    connected: bool = True
    name: str = ""
    guid: str = ""


class InputEventFocusLost(InputEvent):
    """The window lost focus, so what is held is canceled. Nodes see only the releases."""

    keep_joypads: bool = False


class InputEventReleaseAll(InputEvent):
    """What `Input.release_all` leaves in the queue and in a recording. Nodes see only the releases."""

    player: int = 0
