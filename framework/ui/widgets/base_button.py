"""What all buttons do."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any, NamedTuple

from framework.core import Property, Signal
from framework.core.conversions import none_or
from framework.input import InputEvent, InputEventMouse, InputEventMouseButton, InputEventMouseMotion
from framework.ui.control.control import Control
from framework.ui.enums import ActionMode, FocusMode, MouseButtonMask, MouseFilter
from framework.ui.events import is_press_of, source_of
from framework.ui.groups import Group, join
from framework.ui.widgets.shortcut import Shortcut


class ButtonGroup(Group["BaseButton"]):
    """Makes toggle buttons a set of which only one is on."""

    pressed = Signal["BaseButton"]()
    """Emitted with the button that was turned on."""

    allow_unpress = False
    """Whether pressing the button that is on turns it off."""

    def get_buttons(self) -> list[BaseButton]:
        """Its buttons, in the order that they joined."""
        return list(self._fw_members)

    def get_pressed_button(self) -> BaseButton | None:
        """The one that is on."""
        return next((each for each in self._fw_members if each.button_pressed), None)

    def _fw_turn_off_all_but(self, button: BaseButton) -> None:
        for other in self.get_buttons():
            if other is not button and not other._fw.is_freed:
                other.button_pressed = False


class Press(NamedTuple):
    device: int
    focus: int | None  # the player whose focus it came through, or None for a pointer
    is_inside: bool = True


def _as_shortcut(shortcut: Shortcut | str | None) -> Shortcut | None:
    return Shortcut(events=shortcut) if isinstance(shortcut, str) else none_or(Shortcut)(shortcut)


class BaseButton(Control):
    """Pressed by a click, by `ui_accept` while it has focus, or by its shortcut. A canceled release presses nothing."""

    pressed = Signal[()]()
    toggled = Signal[bool]()
    button_down = Signal[()]()
    button_up = Signal[()]()

    toggle_mode = False
    """Whether each press flips `button_pressed`."""
    action_mode = ActionMode.BUTTON_RELEASE
    """Whether it acts on the way down or on the way up."""
    button_mask = Property(MouseButtonMask.LEFT, MouseButtonMask)
    """The mouse buttons that press it."""
    keep_pressed_outside = False
    """Whether it still looks pressed when the pointer that holds it has left it."""
    disabled = Property(False, bool, "_fw_disabled_changed")
    """A disabled button gives up its focus and cannot be pressed. It still stops the mouse."""
    button_group = Property[ButtonGroup | None](None, none_or(ButtonGroup), "_fw_join_group")
    """The set of radio buttons that it belongs to."""
    shortcut = Property[Shortcut | str | None](None, _as_shortcut, "_fw_shortcut_changed")
    """A `Shortcut`, or one binding's name. It works while the button is visible and enabled."""

    _fw_focus_mode = FocusMode.ALL
    _fw_chosen_mouse_filter = MouseFilter.STOP
    _fw_is_toggled_on = False
    _fw_presses: Mapping[object, Press] = {}  # by source: several players or pointers can hold it at once
    _fw_pressing_player = 0

    def _pressed(self) -> Any:
        """Override this instead of connecting to `pressed`."""

    def _toggled(self, toggled_on: bool) -> Any:
        """Override this instead of connecting to `toggled`."""

    @property
    def button_pressed(self) -> bool:
        """Whether a toggle is on, or another button is held down. Setting it emits `toggled`."""
        return self._fw_is_toggled_on if self.toggle_mode else bool(self._fw_presses)

    @button_pressed.setter
    def button_pressed(self, on: bool) -> None:
        if bool(on) == self._fw_is_toggled_on:
            return
        self.set_pressed_no_signal(on)
        if on and (group := self.button_group) is not None:
            group._fw_turn_off_all_but(self)
            group.pressed.emit(self)
        self._toggled(bool(on))
        self.toggled.emit(bool(on))

    def is_pressed(self) -> bool:
        """Reads `button_pressed`."""
        return self.button_pressed

    def get_pressing_player(self) -> int:
        """In a `pressed` listener, the local player who pressed it; 0 if the device is nobody's."""
        return self._fw_pressing_player

    def set_pressed_no_signal(self, on: bool) -> None:
        """Sets `button_pressed` quietly."""
        self._fw_is_toggled_on = bool(on)
        self.queue_redraw()

    def _fw_disabled_changed(self) -> None:
        self._fw_grey_out(self.disabled)

    def _fw_join_group(self) -> None:
        if join(self, group := self.button_group):
            self.queue_redraw()
            if group is not None and self._fw_is_toggled_on:
                group._fw_turn_off_all_but(self)

    def _fw_draw_state(self) -> str:
        """The name of the style box for how it is now."""
        if self._fw_is_greyed_out:
            return "disabled"
        presses = self._fw_presses
        if presses and (self.keep_pressed_outside or any(press.is_inside for press in presses.values())):
            return "pressed"
        if self._fw_looks_pressed():
            return "hover_pressed" if self._fw_hover_count else "pressed"
        return "hover" if self._fw_hover_count else "normal"

    def _fw_looks_pressed(self) -> bool:
        return self.toggle_mode and self._fw_is_toggled_on

    def _fw_gui_input(self, event: InputEvent) -> None:
        if isinstance(event, InputEventMouseMotion):
            for source, press in list(self._fw_presses.items()):
                if press.focus is None and press.device == event.device and press.is_inside != self._fw_is_under(event):
                    self._fw_set_presses({**self._fw_presses, source: press._replace(is_inside=not press.is_inside)})
        elif is_press_of(event, "ui_accept") or self._fw_is_click(event):
            self.accept_event()
            if not event.is_echo():
                self._fw_begin_press(event)
        elif (source := source_of(event)) in self._fw_presses and not event.is_pressed():
            is_inside = not isinstance(event, InputEventMouse) or self._fw_is_under(event)
            if is_inside and not event.canceled and self.action_mode is ActionMode.BUTTON_RELEASE:
                self._fw_act_on_press(event)
            self._fw_set_presses({each: press for each, press in self._fw_presses.items() if each != source})

    def _fw_is_click(self, event: InputEvent) -> bool:
        is_press = isinstance(event, InputEventMouseButton) and event.pressed
        return is_press and bool(self.button_mask.value << 1 >> event.button_index & 1)  # type: ignore[attr-defined]

    def _fw_is_under(self, event: InputEventMouse) -> bool:
        return self._fw_own_rect().has_point(event.position) and self._has_point(event.position)

    def _fw_begin_press(self, event: InputEvent) -> None:
        assert self._fw_gui is not None
        focus = None if isinstance(event, InputEventMouse) else self._fw_gui.keys.player
        self._fw_set_presses({**self._fw_presses, source_of(event): Press(event.device, focus)})
        if self.action_mode is ActionMode.BUTTON_PRESS and self._fw_presses:
            self._fw_act_on_press(event)

    def _fw_set_presses(self, presses: Mapping[object, Press]) -> None:
        was_down, self._fw_presses = bool(self._fw_presses), presses
        self.queue_redraw()
        if was_down != bool(presses):
            (self.button_up if was_down else self.button_down).emit()

    def _fw_act_on_press(self, event: InputEvent) -> None:
        through_focus = self._fw_gui.keys.player if self._fw_gui and not isinstance(event, InputEventMouse) else 0
        group, self._fw_pressing_player = self.button_group, next(iter(event.get_players()), through_focus)
        if self.toggle_mode and not (self._fw_is_toggled_on and group is not None and not group.allow_unpress):
            self.button_pressed = not self._fw_is_toggled_on
        self._pressed()
        self.pressed.emit()

    def _fw_abandon_press(self) -> None:
        if self._fw_presses:
            self._fw_set_presses({})

    def _fw_hover_changed(self) -> None:
        self.queue_redraw()

    def _fw_focus_changed(self) -> None:
        kept = (None, *self.get_focus_players())
        self._fw_set_presses({source: press for source, press in self._fw_presses.items() if press.focus in kept})

    def _shortcut_input(self, event: InputEvent) -> Any:
        self._fw_try_shortcut(event)

    def _fw_try_shortcut(self, event: InputEvent) -> bool:
        shortcut = self.shortcut
        if not isinstance(shortcut, Shortcut) or not event.is_pressed() or not shortcut.matches_event(event):
            return False
        if (
            self._fw_gui is None
            or self.disabled
            or not self._fw_is_in_shortcut_context()
            or not (self.is_visible_in_tree() and self._fw_gui.focus.is_live(self))
        ):
            return False
        self.accept_event()
        if not event.is_echo():
            self._fw_act_on_press(event)
        return True

    def _fw_shortcut_changed(self) -> None:
        """Buttons with no shortcut cost a key press nothing."""
        if type(self)._shortcut_input is BaseButton._shortcut_input:
            self._fw_set_hook("_shortcut_input", self.shortcut is not None)

    def _fw_enter_tree(self) -> None:
        super()._fw_enter_tree()
        self._fw_shortcut_changed()
