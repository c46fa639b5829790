"""`Handle`: a part of a widget that is dragged about."""

from __future__ import annotations

from framework.core import Vector2
from framework.input import InputEvent, InputEventMouseMotion
from framework.ui.control.control import Control
from framework.ui.enums import FocusMode, MouseFilter
from framework.ui.events import is_left_button, is_press_of

_DIRECTIONS = {"ui_left": Vector2.LEFT, "ui_right": Vector2.RIGHT, "ui_up": Vector2.UP, "ui_down": Vector2.DOWN}


class Handle(Control):
    """A pointer drags it. Directions move the focus past it, until `ui_accept` takes hold; then they move it."""

    focus_mode = FocusMode.ALL
    _fw_chosen_mouse_filter = MouseFilter.STOP
    _fw_is_held = False
    _fw_pointer: int | None = None  # the device that holds it, unless keys do

    def _fw_taken(self, point: Vector2 | None) -> None:
        """Called when it is taken hold of: at a point, if by a pointer."""

    def _fw_dragged_to(self, point: Vector2) -> None:
        raise NotImplementedError

    def _fw_nudged(self, direction: Vector2) -> None:
        raise NotImplementedError

    def _fw_let_go(self) -> None:
        """Called once for each `_fw_taken`."""

    def _fw_is_held_by_keys(self) -> bool:
        return self._fw_is_held and self._fw_pointer is None

    def _fw_used_directions(self) -> tuple[str, ...]:
        return tuple(_DIRECTIONS) if self._fw_is_held_by_keys() else ()

    def _fw_gui_input(self, event: InputEvent) -> None:
        if is_left_button(event):
            if self._fw_pointer in (None, event.device):
                self._fw_abandon_press()
            if event.pressed and not self._fw_is_held:
                self._fw_take(event.device, event.position)
        elif isinstance(event, InputEventMouseMotion):
            if self._fw_pointer == event.device:
                self._fw_dragged_to(event.position)
        elif self._fw_pointer is None and not event.is_released():
            self._fw_obey_keys(event)

    def _fw_obey_keys(self, event: InputEvent) -> None:
        if is_press_of(event, "ui_accept") or (self._fw_is_held and is_press_of(event, "ui_cancel")):
            self.accept_event()
            if not event.is_echo():
                self._fw_abandon_press() if self._fw_is_held else self._fw_take(None, None)
        elif action := next((each for each in self._fw_used_directions() if is_press_of(event, each)), None):
            self.accept_event()
            self._fw_nudged(_DIRECTIONS[action])

    def _fw_take(self, device: int | None, point: Vector2 | None) -> None:
        self._fw_is_held, self._fw_pointer = True, device
        self.queue_redraw()
        self._fw_taken(point)

    def _fw_abandon_press(self) -> None:
        if self._fw_is_held:
            self._fw_is_held, self._fw_pointer = False, None
            self.queue_redraw()
            self._fw_let_go()

    def _fw_hover_changed(self) -> None:
        self.queue_redraw()

    def _fw_focus_changed(self) -> None:
        self.queue_redraw()
        if self._fw_is_held_by_keys() and not self.has_focus():
            self._fw_abandon_press()
