"""Gamepads. pyglet finds them, and calls `on_connect` and `on_disconnect` by name."""

from __future__ import annotations

import time
import warnings
from collections import defaultdict
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from itertools import count
from math import inf
from typing import TYPE_CHECKING, Any

from framework.core.terminal import printable
from framework.input import (
    InputEvent,
    InputEventJoypadButton,
    InputEventJoypadConnection,
    InputEventJoypadMotion,
    JoyAxis,
    JoyButton,
)

if TYPE_CHECKING:
    from framework.platform.pad_mapping import Link

_LONGEST_RUMBLE = 30.0  # what Linux can be asked for at once
_PRESSED_AT = 0.55  # past half way, so that an axis that rests in the middle presses nothing
_DIRECTINPUT_READS = 32  # of 64 changes each, which is all that it keeps


class Gamepad:
    def __init__(self, controller: Any, device: int, send: Callable[[InputEvent], None]) -> None:
        from framework.platform.pad_mapping import links_of

        self.controller, self.device, self._send = controller, device, send
        self._buttons: set[JoyButton] = set()
        self._axes: dict[JoyAxis, float] = {}
        self._motors = (0.0, 0.0)
        self._rumble_ends = self._rumble_due = inf
        self._changes = 0
        self._amounts: dict[tuple[type, int], dict[Link, float]] = defaultdict(dict)
        self._links: dict[Any, list[Link]] = defaultdict(list)
        for link in links_of(controller):
            self._links[link.control].append(link)
        for control in controller.device.get_controls():
            control.push_handlers(on_change=partial(self._on_change, control))

    def close(self) -> None:
        for control in self.controller.device.get_controls():
            control.pop_handlers()
        self.controller.close()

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
        if read := getattr(self.controller.device, "_dispatch_events", None):
            for _ in range(_DIRECTINPUT_READS):  # with one read a frame, a fast pad would fall behind
                before = self._changes
                read()
                if self._changes == before:
                    break

    def _drive_motors(self) -> None:
        pad, now = self.controller, time.monotonic()
        seconds = min(self._rumble_ends - now, _LONGEST_RUMBLE)
        weak, strong = self._motors if seconds > 0.001 else (0.0, 0.0)  # a length of 0 ms would mean for ever
        self._rumble_due = now + seconds if weak or strong else inf
        with suppress(OSError, TypeError):  # unplugged a moment ago: pyglet may have closed its file already
            pad.rumble_play_weak(weak, seconds) if weak else pad.rumble_stop_weak()
            pad.rumble_play_strong(strong, seconds) if strong else pad.rumble_stop_strong()

    def _on_change(self, control: Any, value: float | None) -> bool:
        """Returns true, which keeps pyglet's controller from doing the same work."""
        self._changes += 1
        for link in self._links[control] if value is not None else ():
            amounts = self._amounts[type(link.target), link.target]  # a button and an axis can be equal numbers
            amounts[link] = link.amount(value)
            if isinstance(link.target, JoyButton):
                self._set_button(link.target, sum(amounts.values()) >= _PRESSED_AT)
            else:
                self._set_axis(link.target, sum(amounts.values()))
        return True

    def _set_button(self, button: JoyButton, pressed: bool) -> None:
        if pressed != (button in self._buttons):
            self._buttons ^= {button}
            self._send(InputEventJoypadButton(device=self.device, button_index=button, pressed=pressed))

    def _set_axis(self, axis: JoyAxis, value: float) -> None:
        value = round(max(-1.0, min(value, 1.0)), 4) + 0.0  # a centre may be 1/65535, and -0.0 would look odd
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

        from framework.platform.pad_controls import mend_reading

        try:
            controller.open()
        except (DeviceException, OSError) as error:
            warnings.warn(printable(f"cannot open the gamepad {controller.name}: {error}"), stacklevel=1)
            return
        mend_reading(controller.device)
        device = next(number for number in count() if number not in self._pads)
        self._pads[device] = Gamepad(controller, device, self._send)
        self._events.append(
            InputEventJoypadConnection(device=device, name=controller.name or "", guid=controller.guid or "")
        )

    def on_disconnect(self, controller: Any) -> None:
        for pad in [each for each in self._pads.values() if each.controller is controller]:
            self._pads.pop(pad.device).close()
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
