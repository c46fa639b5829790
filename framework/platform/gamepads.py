"""Gamepads, through pyglet's controllers. Its handlers are called by name."""

from __future__ import annotations

import time
import warnings
from collections.abc import Callable
from contextlib import suppress
from itertools import count
from math import inf
from typing import Any

from framework.core.terminal import printable
from framework.input import (
    InputEvent,
    InputEventJoypadButton,
    InputEventJoypadConnection,
    InputEventJoypadMotion,
    JoyAxis,
    JoyButton,
)

_BUTTONS = {button.name.lower().replace("_", ""): button for button in JoyButton}
_TRIGGERS = {"lefttrigger": JoyAxis.TRIGGER_LEFT, "righttrigger": JoyAxis.TRIGGER_RIGHT}
_STICKS = {"leftstick": (JoyAxis.LEFT_X, JoyAxis.LEFT_Y), "rightstick": (JoyAxis.RIGHT_X, JoyAxis.RIGHT_Y)}
_LONGEST_RUMBLE = 30.0  # what Linux can be asked for at once
_EVDEV_RECORDS = 1024  # all that one readv takes, and more than the kernel keeps for a pad


class Gamepad:
    def __init__(self, controller: Any, device: int, send: Callable[[InputEvent], None]) -> None:
        self.controller, self.device, self._send = controller, device, send
        self._buttons: set[JoyButton] = set()
        self._axes: dict[JoyAxis, float] = {}
        self._motors = (0.0, 0.0)
        self._rumble_ends = self._rumble_due = inf

    def on_button_press(self, _: object, name: str) -> None:
        self._on_button(name, True)

    def on_button_release(self, _: object, name: str) -> None:
        self._on_button(name, False)

    def on_dpad_motion(self, _: object, direction: Any) -> None:
        self._set_button(JoyButton.DPAD_LEFT, direction.x < 0)
        self._set_button(JoyButton.DPAD_RIGHT, direction.x > 0)
        self._set_button(JoyButton.DPAD_UP, direction.y > 0)
        self._set_button(JoyButton.DPAD_DOWN, direction.y < 0)

    def on_stick_motion(self, _: object, name: str, tilt: Any) -> None:
        across, down = _STICKS[name]
        self._set_axis(across, tilt.x)
        self._set_axis(down, -tilt.y)

    def on_trigger_motion(self, _: object, name: str, value: float) -> None:
        self._set_axis(_TRIGGERS[name], value)

    def repeat_axes(self) -> None:
        """A stick that is held steady sends nothing by itself."""
        for axis, value in self._axes.items():
            if value:
                self._send(InputEventJoypadMotion(device=self.device, axis=axis, axis_value=value))

    def vibrate(self, weak: float, strong: float, duration: float) -> None:
        self._motors, self._rumble_ends = (weak, strong), time.monotonic() + (duration or inf)
        self._drive_motors()

    def poll(self) -> None:
        if time.monotonic() >= self._rumble_due:
            self._drive_motors()

    def _drive_motors(self) -> None:
        pad, now = self.controller, time.monotonic()
        seconds = min(self._rumble_ends - now, _LONGEST_RUMBLE)
        weak, strong = self._motors if seconds > 0.001 else (0.0, 0.0)  # a length of 0 ms would mean for ever
        self._rumble_due = now + seconds if weak or strong else inf
        with suppress(OSError, TypeError):  # unplugged a moment ago: pyglet may have closed its file already
            pad.rumble_play_weak(weak, seconds) if weak else pad.rumble_stop_weak()
            pad.rumble_play_strong(strong, seconds) if strong else pad.rumble_stop_strong()

    def _on_button(self, name: str, pressed: bool) -> None:
        if name in _TRIGGERS:
            self._set_axis(_TRIGGERS[name], float(pressed))
        elif name in _BUTTONS:
            self._set_button(_BUTTONS[name], pressed)

    def _set_button(self, button: JoyButton, pressed: bool) -> None:
        if pressed != (button in self._buttons):
            self._buttons ^= {button}
            self._send(InputEventJoypadButton(device=self.device, button_index=button, pressed=pressed))

    def _set_axis(self, axis: JoyAxis, value: float) -> None:
        value = round(max(-1.0, min(value, 1.0)), 4) + 0.0  # pyglet's centre is 1/65535, and -0.0 would look odd
        if value != self._axes.get(axis, 0.0):
            self._axes[axis] = value
            self._send(InputEventJoypadMotion(device=self.device, axis=axis, axis_value=value))


class Gamepads:
    """Every pad that is plugged in. Each has the lowest device number that was free, until it is unplugged."""

    def __init__(self, events: list[InputEvent], is_wanted: Callable[[], bool]) -> None:
        self._events, self._is_wanted = events, is_wanted
        self._was_wanted = True
        self._pads: dict[int, Gamepad] = {}
        self._manager: Any = None

    def open(self) -> None:
        from pyglet.input import ControllerManager

        with suppress(OSError):  # a container has no /dev/input
            self._manager = ControllerManager()
            self._manager.push_handlers(self)
            for controller in self._manager.get_controllers():
                self.on_connect(controller)

    def on_connect(self, controller: Any) -> None:
        from pyglet.input import DeviceException

        try:
            controller.open()
        except (DeviceException, OSError) as error:
            warnings.warn(printable(f"cannot open the gamepad {controller.name}: {error}"), stacklevel=1)
            return
        if records := getattr(controller.device, "_event_buffer", None):
            # pyglet reads 64 evdev records at a time, and loses a press that straddles two reads.
            controller.device._event_buffer = (records._type_ * _EVDEV_RECORDS)()
        device = next(number for number in count() if number not in self._pads)
        self._pads[device] = Gamepad(controller, device, self._send)
        controller.push_handlers(self._pads[device])
        self._events.append(
            InputEventJoypadConnection(device=device, name=controller.name or "", guid=controller.guid or "")
        )

    def on_disconnect(self, controller: Any) -> None:
        for pad in [each for each in self._pads.values() if each.controller is controller]:
            controller.remove_handlers(self._pads.pop(pad.device))
            controller.close()
            self._events.append(InputEventJoypadConnection(device=pad.device, connected=False))

    def vibrate(self, device: int, weak: float, strong: float, duration: float) -> None:
        if device in self._pads:
            self._pads[device].vibrate(weak, strong, duration)

    def poll(self) -> None:
        """Call once a frame."""
        was_wanted, self._was_wanted = self._was_wanted, self._is_wanted()
        for pad in self._pads.values():
            pad.poll()
            if self._was_wanted and not was_wanted:
                pad.repeat_axes()

    def close(self) -> None:
        for pad in list(self._pads.values()):
            pad.vibrate(0, 0, 0)
            self.on_disconnect(pad.controller)
        if self._manager is not None:
            self._manager.remove_handlers(self)

    def _send(self, event: InputEvent) -> None:
        if self._is_wanted():
            self._events.append(event)
