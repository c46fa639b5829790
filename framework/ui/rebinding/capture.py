"""The popup that waits for the control to bind."""

from __future__ import annotations

from math import ceil

from framework.core import Signal
from framework.input import (
    Binding,
    DeviceKind,
    InputEvent,
    InputEventAction,
    InputEventAxis,
    InputEventKey,
    InputEventMouseButton,
    InputEventPress,
    InputEventScreen,
    Key,
)
from framework.input.binding import controls_of
from framework.input.controls import DIRECTIONS, MODIFIER_BITS, SHIFT, STICKS, device_of
from framework.scene import ProcessMode, translatable
from framework.ui.enums import FocusMode
from framework.ui.events import is_left_button, is_press_of, key_of, source_of
from framework.ui.widgets.dialogs import AcceptDialog
from framework.ui.words import filled

TIMEOUT = 6.0
_FIRM_TILT = 0.6
_WANTED = {
    DeviceKind.KEYBOARD: translatable("Press a key or a mouse button."),
    DeviceKind.JOYPAD: translatable("Press a gamepad button, or move a stick."),
    DeviceKind.XR: translatable("Press a controller button, or move a stick."),
}


class BindingCapture(AcceptDialog):
    """Swallows the next press and its release, whatever they mean elsewhere: Escape can be bound like any key.

    It is canceled by its button, by `ui_cancel` from another kind of device, or by waiting.
    Another button that goes down before the captured one comes up makes a chord with it.
    """

    captured = Signal[Binding]()
    extended = Signal[Binding]()
    """Emitted with a chord that takes the place of what was last captured."""

    _fw_kind = DeviceKind.KEYBOARD
    _fw_deadline = 0.0
    _fw_modifier: InputEventKey | None = None  # held, and either the binding or the start of one

    def __init__(self) -> None:
        super().__init__(name="Capture", ok_button_text=translatable("Cancel"), process_mode=ProcessMode.ALWAYS)
        self._fw_tilted: set[object] = set()  # sticks that must come back before they count
        self._fw_chord: dict[object, InputEvent] = {}  # by source: what was captured, while all of it is still held
        self._fw_show_text_verbatim()
        cancel = self.get_ok_button()
        cancel.theme_type_variation, cancel.focus_mode = "", FocusMode.NONE  # Enter would be captured, not press it
        self.popup_hide.connect(self._fw_listen)
        self._fw_listen()

    def start(self, title: str, kind: DeviceKind) -> None:
        assert self._fw_gui is not None
        self._fw_tilted, self._fw_chord = set(map(source_of, self.input.get_held_events())), {}
        self.title, self._fw_kind, self._fw_modifier, self._fw_deadline = title, kind, None, self._fw_gui.now + TIMEOUT
        self._fw_process(0)
        self.popup_centered()
        self._fw_listen()

    def _fw_listen(self) -> None:
        self._fw_set_hook("_input", self._fw_is_open or bool(self._fw_chord))
        self._fw_set_hook("_fw_process", self._fw_is_open)

    def _fw_process(self, delta: float) -> None:
        assert self._fw_gui is not None
        left = self._fw_deadline - self._fw_gui.now
        wait = filled(self.atr("Or wait {seconds} s to leave it as it is."), seconds=ceil(left))
        self.dialog_text = "\n".join((self.atr(_WANTED[self._fw_kind]), self.atr("Hold several for a chord."), wait))
        if left <= 0:
            self.hide()

    def _input(self, event: InputEvent) -> None:
        if isinstance(event, InputEventScreen):  # a finger cannot be bound
            return
        if not self._fw_is_open:
            self._fw_watch_chord(event)
        elif isinstance(event, InputEventAxis):
            self._fw_watch_stick(event)
        elif isinstance(event, InputEventKey | InputEventMouseButton) and self._fw_is_for_later(event):
            return
        elif isinstance(event, InputEventPress) and event.pressed and not isinstance(event, InputEventAction):
            self.accept_event()
            if not event.echo:
                self._fw_capture(event)

    def _fw_is_for_later(self, event: InputEventKey | InputEventMouseButton) -> bool:
        """Whether it is a click on Cancel, or a modifier, which counts only if it comes up with no other key."""
        if is_left_button(event):
            return self.get_ok_button().is_hovered()
        if not (isinstance(event, InputEventKey) and _is_modifier(event)):
            return False
        if event.pressed:
            self.accept_event()
            self._fw_modifier = self._fw_modifier if event.echo else event
        elif self._fw_modifier is not None:
            modifier, self._fw_modifier = self._fw_modifier, None
            if not event.canceled:
                self._fw_capture(modifier)
        return True

    def _fw_watch_stick(self, event: InputEventAxis) -> None:
        self.accept_event()
        if abs(event.axis_value) < _FIRM_TILT / 2:
            self._fw_tilted.discard(source_of(event))
        elif abs(event.axis_value) >= _FIRM_TILT and source_of(event) not in self._fw_tilted:
            self._fw_capture(event)

    def _fw_capture(self, event: InputEvent) -> None:
        if (binding := _binding_for([event])) is not None:
            is_wanted = binding.device_kind is self._fw_kind or not is_press_of(event, "ui_cancel")
            self._fw_chord = {source_of(event): event} if is_wanted and _can_join_chord(event) else {}
            self.hide()
            if is_wanted:
                self.captured.emit(binding)

    def _fw_watch_chord(self, event: InputEvent) -> None:
        source, held = source_of(event), set(map(source_of, self.input.get_held_events()))
        rows = self.get_parent_control()
        if not (self._fw_chord.keys() <= held and rows is not None and rows.is_visible_in_tree()):
            self._fw_chord = {}
            self._fw_listen()
        elif source not in self._fw_chord and event.is_pressed() and not event.is_echo() and _can_join_chord(event):
            events = [*self._fw_chord.values(), event]
            if len({(_device_kind(each), each.device) for each in events}) == 1 and (chord := _binding_for(events)):
                self.accept_event()
                self._fw_chord[source] = event
                self.extended.emit(chord)


def _can_join_chord(event: InputEvent) -> bool:
    """Sticks cannot, or a diagonal would be one. Modifiers are a part of the other key's event."""
    if isinstance(event, InputEventAxis):
        return not any(0 <= controls_of(event)[0] - first < len(DIRECTIONS) for first in STICKS.values())
    return isinstance(event, InputEventPress) and not isinstance(event, InputEventAction) and not _is_modifier(event)


def _is_modifier(event: InputEvent) -> bool:
    return isinstance(event, InputEventKey) and (event.physical_keycode or event.keycode) in MODIFIER_BITS


def _device_kind(event: InputEvent) -> DeviceKind:
    return device_of(controls_of(event)[0])


def _binding_for(events: list[InputEvent]) -> Binding | None:
    """None if it cannot be saved."""
    try:
        parts = [Binding.of(_as_bound(each)) for each in events]
        binding = Binding(tuple(part.controls[0] for part in parts), parts[0].modifiers)
        return binding if Binding.of(str(binding)) == binding else None
    except ValueError:  # text from an input method, or a key that has no name
        return None


def _as_bound(event: InputEvent) -> InputEvent:
    """By the rule of project.yaml: a key by its position, or with Ctrl, Alt or Cmd by its letter."""
    if not isinstance(event, InputEventKey):
        return event
    follows_letter = event.get_modifiers_mask() & ~SHIFT and key_of(event) < 128
    position = Key.NONE if follows_letter else event.physical_keycode or event.keycode
    return event.duplicate(keycode=key_of(event), physical_keycode=position)
