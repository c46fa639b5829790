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
    Key,
)
from framework.input.controls import MODIFIER_BITS, SHIFT
from framework.scene import ProcessMode
from framework.ui.dialogs import AcceptDialog
from framework.ui.enums import FocusMode
from framework.ui.events import is_left_button, is_press_of, source_of

TIMEOUT = 6.0
_FIRM_TILT = 0.6
_WANTED = {
    DeviceKind.KEYBOARD: "a key or a mouse button",
    DeviceKind.JOYPAD: "a gamepad button, or move a stick",
    DeviceKind.XR: "a controller button, or move a stick",
}


class BindingCapture(AcceptDialog):
    """Swallows the next press and its release, whatever they mean elsewhere: Escape can be bound like any key.

    It is canceled by its button, by `ui_cancel` from another kind of device, or by waiting.
    """

    captured = Signal[Binding]()

    _kind = DeviceKind.KEYBOARD
    _deadline = 0.0
    _modifier: InputEventKey | None = None  # held, and either the binding or the start of one

    def __init__(self) -> None:
        super().__init__(name="Capture", ok_button_text="Cancel", process_mode=ProcessMode.ALWAYS)
        self._tilted: set[object] = set()  # sticks that must come back before they count
        cancel = self.get_ok_button()
        cancel.theme_type_variation, cancel.focus_mode = "", FocusMode.NONE  # Enter would be captured, not press it
        self.popup_hide.connect(self._listen)
        self._listen()

    def start(self, title: str, kind: DeviceKind) -> None:
        assert self._gui is not None
        held = self.get_tree()._pipeline.router.ledger.holds.values()
        self._tilted = {source_of(hold.event) for hold in held if hold.is_down()}
        self.title, self._kind, self._modifier, self._deadline = title, kind, None, self._gui.now + TIMEOUT
        self._internal_process(0)
        self.popup_centered()
        self._listen()

    def _listen(self) -> None:
        self._set_hook("_input", self._is_open)
        self._set_hook("_internal_process", self._is_open)

    def _internal_process(self, delta: float) -> None:
        assert self._gui is not None
        left = self._deadline - self._gui.now
        self.dialog_text = f"Press {_WANTED[self._kind]}.\nOr wait {ceil(left)} s to leave it as it is."
        if left <= 0:
            self.hide()

    def _input(self, event: InputEvent) -> None:
        if isinstance(event, InputEventAxis):
            self._watch_stick(event)
        elif isinstance(event, InputEventKey | InputEventMouseButton) and self._is_for_later(event):
            return
        elif isinstance(event, InputEventPress) and event.pressed and not isinstance(event, InputEventAction):
            self.accept_event()
            if not event.echo:
                self._capture(event)

    def _is_for_later(self, event: InputEventKey | InputEventMouseButton) -> bool:
        """Whether it is a click on Cancel, or a modifier, which counts only if it comes up with no other key."""
        if is_left_button(event):
            return self.get_ok_button().is_hovered()
        if not isinstance(event, InputEventKey) or (event.physical_keycode or event.keycode) not in MODIFIER_BITS:
            return False
        if event.pressed:
            self.accept_event()
            self._modifier = self._modifier if event.echo else event
        elif self._modifier is not None:
            modifier, self._modifier = self._modifier, None
            if not event.canceled:
                self._capture(modifier)
        return True

    def _watch_stick(self, event: InputEventAxis) -> None:
        self.accept_event()
        if abs(event.axis_value) < _FIRM_TILT / 2:
            self._tilted.discard(source_of(event))
        elif abs(event.axis_value) >= _FIRM_TILT and source_of(event) not in self._tilted:
            self._capture(event)

    def _capture(self, event: InputEvent) -> None:
        if (binding := _binding_for(event)) is not None:
            self.hide()
            if binding.device_kind is self._kind or not is_press_of(event, "ui_cancel"):
                self.captured.emit(binding)


def _binding_for(event: InputEvent) -> Binding | None:
    """By the rule of project.yaml: by position, or with Ctrl, Alt or Cmd by letter. None if it cannot be saved."""
    if isinstance(event, InputEventKey):
        position, letter = event.physical_keycode or event.keycode, event.keycode or event.physical_keycode
        follows_letter = event.get_modifiers_mask() & ~SHIFT and letter < 128
        event = event.duplicate(keycode=letter, physical_keycode=Key.NONE if follows_letter else position)
    try:
        binding = Binding.of(event)
        return binding if Binding.of(str(binding)) == binding else None
    except ValueError:  # text from an input method, or a key that has no name
        return None
