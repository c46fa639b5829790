"""Bindings: frozen values that say which controls press an action."""

from __future__ import annotations

import re
import sys
from functools import lru_cache
from typing import NamedTuple

from framework.core.errors import UnknownNameError
from framework.input import controls
from framework.input.controls import LETTER, MODIFIER_BITS, POSITION, index_of, kind_of
from framework.input.devices import DeviceKind, JoyAxis, JoyButton, MouseButton, XRAxis, XRButton
from framework.input.events import (
    InputEvent,
    InputEventJoypadButton,
    InputEventJoypadMotion,
    InputEventKey,
    InputEventMouseButton,
    InputEventWithModifiers,
    InputEventXRButton,
    InputEventXRMotion,
    modifier_properties,
)
from framework.input.keys import SPECIAL, Key, KeyLocation


class Binding(NamedTuple):
    """One way to press an action: a control, a control with modifiers, or a chord of several."""

    controls: tuple[int, ...]
    modifiers: int = 0

    @staticmethod
    def of(source: BindingLike) -> Binding:
        """From a name such as `"ctrl+s"`, or from an event. An event's device is ignored."""
        if isinstance(source, Binding):
            return source
        if isinstance(source, str):
            return _parse(source)
        modifiers = source.get_modifiers_mask() if isinstance(source, InputEventWithModifiers) else 0
        control = controls_of(source)[0]
        if isinstance(source, InputEventKey):
            control = key_control(source.physical_keycode or source.keycode, by_letter=not source.physical_keycode)
            modifiers &= ~MODIFIER_BITS.get(control, 0)
        return Binding((control,), modifiers)

    @property
    def specificity(self) -> int:
        """How many things must be held. Of the bindings that a press satisfies, the highest win."""
        return len(self.controls) + self.modifiers.bit_count()

    @property
    def device_kind(self) -> DeviceKind:
        """The kind of device that it is pressed on."""
        return controls.device_of(self.controls[-1])

    def __str__(self) -> str:
        """The name that project.yaml uses, which `Binding.of` reads back."""
        names = [controls.control_name(key) for key, bit in MODIFIER_BITS.items() if self.modifiers & bit]
        for control in self.controls:
            prefix = ""
            if kind_of(control) in (POSITION, LETTER):
                usual = key_control(index_of(control), _follows_letter(index_of(control), self.modifiers))
                prefix = "" if control == usual else "letter/" if control >= LETTER else "position/"
            names.append(prefix + controls.control_name(control).replace("+", "plus"))
        return "+".join(names)

    def to_event(self) -> InputEvent:
        """An event that stands for it, as Godot's `InputMap` keeps. A chord gives its last control."""
        kind, index = kind_of(self.controls[-1]), index_of(self.controls[-1])
        modifiers = modifier_properties(self.modifiers)
        axis, value = index // 2, 1.0 if index % 2 else -1.0
        match kind:
            case controls.MOUSE:
                return InputEventMouseButton(button_index=MouseButton(index), **modifiers)
            case controls.PAD_BUTTON:
                return InputEventJoypadButton(button_index=JoyButton(index))
            case controls.PAD_AXIS:
                return InputEventJoypadMotion(axis=JoyAxis(axis), axis_value=value)
            case controls.XR_BUTTON:
                return InputEventXRButton(button_index=XRButton(index))
            case controls.XR_AXIS:
                return InputEventXRMotion(axis=XRAxis(axis), axis_value=value)
        key = Key._value2member_map_.get(index, index)
        if kind == LETTER:
            return InputEventKey(keycode=key, **modifiers)
        return InputEventKey(physical_keycode=key, location=KeyLocation(kind // controls.LEFT_KEY), **modifiers)


BindingLike = Binding | str | InputEvent


def controls_of(event: InputEvent) -> tuple[int, ...]:
    """The controls that an event operates. A key is several: a position, a letter, and perhaps a side."""
    match event:
        case InputEventKey():
            position = event.physical_keycode or event.keycode
            both = (int(position), key_control(event.keycode or position, by_letter=True))
            side = (controls.LEFT_KEY * event.location + position,) if event.location else ()
            return tuple(dict.fromkeys(both + side))
        case InputEventMouseButton():
            return (controls.MOUSE + event.button_index,)
        case InputEventJoypadButton():
            return (controls.PAD_BUTTON + event.button_index,)
        case InputEventJoypadMotion():
            return (controls.half_axis(controls.PAD_AXIS, event.axis, event.axis_value),)
        case InputEventXRButton():
            return (controls.XR_BUTTON + event.button_index,)
        case InputEventXRMotion():
            return (controls.half_axis(controls.XR_AXIS, event.axis, event.axis_value),)
    raise TypeError(f"{event!r} cannot be bound: use a key, button or axis event, or a name such as 'space'")


def key_control(code: int, by_letter: bool) -> int:
    """Keys such as Space and Enter have no letter, so either way of naming them gives one control."""
    return LETTER + code if by_letter and Key.SPACE < code < SPECIAL else int(code)


def _follows_letter(code: int, modifiers: int) -> bool:
    is_on_us_keyboard = code < 128 and chr(code) not in '!"#$%&()*+:<>?@^_{|}~'
    return bool(modifiers & ~controls.SHIFT) or not is_on_us_keyboard


@lru_cache(maxsize=1024)
def _parse(text: str) -> Binding:
    parts = re.split(r"(?<=[^+])\+", re.sub(r"\s*([+/])\s*", r"\1", text.strip().lower()))
    if not all(parts):
        raise UnknownNameError(f'binding "{text}" is incomplete; the + key is called "plus"')
    named = [_parse_part(part) for part in parts]
    modifiers = sum({MODIFIER_BITS.get(code, 0) for code, _ in named})
    main = [part for part in named if part[0] not in MODIFIER_BITS] or named[-1:]
    modifiers &= ~MODIFIER_BITS.get(main[0][0], 0)
    codes = [
        key_control(code, _follows_letter(code, modifiers) if rule is None else rule == "letter") for code, rule in main
    ]
    return Binding(tuple(dict.fromkeys(codes)), modifiers)


def _parse_part(part: str) -> tuple[int, str | None]:
    """A control, and the rule (letter or position) that its prefix asks for."""
    name = re.sub(r"(?<=\w)[\s-]+(?=\w)", "_", part)
    if name == "cmd_or_ctrl":
        return Key.META if sys.platform == "darwin" else Key.CTRL, None
    rule, _, key = name.partition("/")
    if rule not in ("letter", "position"):
        return controls.control_named(name), None
    code = controls.control_named(key)
    if kind_of(code) != POSITION:
        raise UnknownNameError(f'"{rule}/" goes before a key, and "{key}" is not one')
    return code, rule
