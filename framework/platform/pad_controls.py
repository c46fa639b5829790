"""A pad's buttons, axes and hat, numbered as SDL numbers them: its table of mappings is the one that pyglet has."""

from __future__ import annotations

from typing import Any

from pyglet.input import AbsoluteAxis, Button

UP, RIGHT, DOWN, LEFT = 1, 2, 4, 8
_CLOCKWISE = (UP, UP | RIGHT, RIGHT, DOWN | RIGHT, DOWN, DOWN | LEFT, LEFT, UP | LEFT)
_FULL_TURN = 36_000  # DirectInput gives a hat's angle, in hundredths of a degree
_HAT_NAMES = ("hat", "hat_x", "hat_y")

_EVDEV_FIRST_PAD_BUTTON = 0x120
_EVDEV_HATS = range(0x10, 0x18)
_EVDEV_RECORDS = 1024  # all that one readv takes, and more than the kernel keeps for a pad
_DIRECTINPUT_TYPE_AND_INSTANCE = 0xFFFFFF
_HID_AXES = {*((0x01, usage) for usage in range(0x30, 0x3A)), *((0x02, usage) for usage in (0xBA, 0xBB, 0xC4, 0xC5))}
_HID_FIRST_VENDOR_PAGE = 0xFF00


class Controls:
    def __init__(self, controls: list[Any]) -> None:
        self.buttons = [each for each in controls if isinstance(each, Button)]
        axes = [each for each in controls if isinstance(each, AbsoluteAxis)]
        self.axes = [each for each in axes if each.name not in _HAT_NAMES]
        self.hat = [each for each in axes if each.name in _HAT_NAMES]
        """One control, or on Linux an axis for each way."""
        if self.hat and self.hat[0].name == "hat":
            del self.hat[1:]


def in_sdl_order(device: Any) -> list[Any]:
    """pyglet's own order gives some pads' buttons and axes to their neighbours."""
    controls: list[Any] = device.get_controls()
    if hasattr(device, "control_map"):  # evdev: keyboard keys, such as Back and Record, come last
        buttons = [each for each in controls if isinstance(each, Button)]
        buttons.sort(key=lambda each: each.event_code < _EVDEV_FIRST_PAD_BUTTON)
        axes = [each for each in controls if isinstance(each, AbsoluteAxis)]
        return buttons + [each for each in axes if each.name in _HAT_NAMES or each.event_code not in _EVDEV_HATS]
    if hasattr(device, "device_instance"):  # DirectInput: the flag of an axis that has a motor does not count
        return sorted(controls, key=lambda each: each._type & _DIRECTINPUT_TYPE_AND_INSTANCE)
    if hasattr(device, "device_value_changed"):  # macOS: counters, sensors and a vendor's own elements do not count
        usages = {each.cookie: (each.usagePage, each.usage) for each in device.device.elements}
        return [
            each
            for each in controls
            if usages[each._cookie] in _HID_AXES
            or (isinstance(each, Button) and usages[each._cookie][0] < _HID_FIRST_VENDOR_PAGE)
        ]
    return controls


def mend_reading(device: Any) -> None:
    if records := getattr(device, "_event_buffer", None):
        # pyglet reads 64 evdev records at a time, and loses a press that straddles two reads.
        device._event_buffer = (records._type_ * _EVDEV_RECORDS)()
    if pass_on := getattr(device, "device_value_changed", None):
        # On macOS it raises for each element that it has left out, such as the counter in every DualShock report.
        device.device_value_changed = lambda hid, value: (
            value.element.cookie in device._controls and pass_on(hid, value)
        )


def tilt_of(axis: Any, value: float) -> float:
    """From -1 to 1."""
    tilt: float = 2 * (value - axis.min) / (axis.max - axis.min) - 1 if axis.max != axis.min else 0.0
    return -tilt if axis.inverted else tilt


def directions_of(hat: Any, value: int) -> int:
    """The sum of UP, RIGHT, DOWN and LEFT for a value of one of the hat's controls."""
    if hat.name != "hat":
        less, more = (LEFT, RIGHT) if hat.name == "hat_x" else (DOWN, UP)
        return (0, more, less)[round(tilt_of(hat, value))]
    if hat.max >= _FULL_TURN - 1:
        return _CLOCKWISE[round(8 * value / _FULL_TURN) % 8] if 0 <= value < _FULL_TURN else 0
    eighths = (value - hat.min) * (2 if hat.max - hat.min == 3 else 1)  # some have no diagonals
    return _CLOCKWISE[eighths] if 0 <= eighths < 8 else 0
