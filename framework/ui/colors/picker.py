"""`ColorPicker`, and the button that opens one."""

from __future__ import annotations

from collections.abc import Callable
from math import isfinite
from typing import Any

from framework.core import Color, Property, Signal
from framework.core.color import as_color
from framework.core.conversions import checked
from framework.input import InputEvent
from framework.ui.colors.painting import draw_swatch
from framework.ui.colors.panel import PickerPanel
from framework.ui.colors.shade import Shade
from framework.ui.containers.box import VBoxContainer
from framework.ui.enums import ColorModeType, PickerShapeType
from framework.ui.events import is_press_of
from framework.ui.parts import HidesParts, Part
from framework.ui.widgets.button import Button
from framework.ui.widgets.popup import PopupPanel

MAX_RECENT = 9


def _as_finite_color(value: Any) -> Color:
    if not all(map(isfinite, color := as_color(value))):
        raise ValueError("its channels must be finite")
    return color


class ColorPicker(HidesParts, VBoxContainer):
    """Lets the player choose a colour: from a shape, with sliders, by its hex digits or name, or from swatches."""

    color_changed = Signal[Color]()
    """Emitted when the player changes the colour, and not when code sets it."""
    preset_added = Signal[Color]()
    """Emitted when the player keeps a colour as a swatch."""
    preset_removed = Signal[Color]()
    """Emitted when the player removes one: with the right button, Delete or a gamepad's X."""

    edit_alpha = Property(True, bool, "_fw_show_settings")
    """Whether the player can change its opacity."""
    color_mode = Property(ColorModeType.RGB, ColorModeType, "_fw_show_settings")
    """The channels that its sliders set."""
    picker_shape = Property(PickerShapeType.HSV_RECTANGLE, PickerShapeType, "_fw_show_settings")
    """The shape at its top."""
    deferred_mode = False
    """Whether `color_changed` waits for the end of a drag."""
    can_add_swatches = Property(True, bool, "_fw_show_settings")
    """Whether it has the button that keeps a colour."""
    sampler_visible = Property(True, bool, "_fw_show_settings")
    """Whether it shows the colour in a bar."""
    color_modes_visible = Property(True, bool, "_fw_show_settings")
    """Whether it has the buttons that choose `color_mode`."""
    sliders_visible = Property(True, bool, "_fw_show_settings")
    """Whether it has its sliders."""
    hex_visible = Property(True, bool, "_fw_show_settings")
    """Whether it has the field for hex digits."""
    presets_visible = Property(True, bool, "_fw_show_settings")
    """Whether it shows its swatches and recent colours."""

    _fw_shade = Shade.of_hsv(0, 0, 1, 1)
    _fw_presets: tuple[Color, ...] = ()
    _fw_recent: tuple[Color, ...] = ()
    _fw_old_color: Color | None = None  # what it had as its popup opened
    _fw_was_dragged = False

    @property
    def color(self) -> Color:
        """The chosen colour."""
        return self._fw_shade.color

    @color.setter
    def color(self, color: Color | str | tuple[float, ...]) -> None:
        self._fw_set_shade(self._fw_shade.with_color(checked("color", color, _as_finite_color)))

    def get_presets(self) -> list[Color]:
        """Its swatches."""
        return list(self._fw_presets)

    def add_preset(self, color: Color) -> None:
        """Adds a last swatch, or moves the one of that colour there."""
        self._fw_presets = *_without(self._fw_presets, color), as_color(color)
        self._fw_show_settings()

    def erase_preset(self, color: Color) -> None:
        """Removes a swatch, if it is there."""
        self._fw_presets = _without(self._fw_presets, color)
        self._fw_show_settings()

    def get_recent_presets(self) -> list[Color]:
        """The last nine colours that drags have ended on, from the oldest."""
        return list(self._fw_recent)

    def add_recent_preset(self, color: Color) -> None:
        """Makes a colour the newest of those."""
        self._fw_recent = (*_without(self._fw_recent, color), as_color(color))[-MAX_RECENT:]
        self._fw_show_settings()

    def erase_recent_preset(self, color: Color) -> None:
        """Removes one of those, if it is there."""
        self._fw_recent = _without(self._fw_recent, color)
        self._fw_show_settings()

    @Part
    def _fw_panel(self) -> PickerPanel:
        panel = PickerPanel()
        panel.show_settings(self)
        return panel

    def _fw_ready(self) -> None:
        self._fw_panel.show_settings(self)

    def _fw_retheme(self) -> None:
        super()._fw_retheme()
        self._fw_show_settings()

    def _fw_show_settings(self) -> None:
        if (panel := ColorPicker._fw_panel.existing(self)) is not None:
            panel.show_settings(self)

    def _fw_set_shade(self, shade: Shade) -> None:
        self._fw_shade = shade
        if (panel := ColorPicker._fw_panel.existing(self)) is not None:
            panel.show_shade(self)

    def _fw_pick(self, shade: Shade, is_dragging: bool) -> None:
        before = self.color
        self._fw_set_shade(shade)
        if shade.color != before:
            self._fw_was_dragged = is_dragging
            if not (is_dragging and self.deferred_mode):
                self.color_changed.emit(shade.color)

    def _fw_finish_drag(self) -> None:
        if self._fw_was_dragged and not self._fw.is_leaving:
            self._fw_was_dragged = False
            self.add_recent_preset(self.color)
            if self.deferred_mode:
                self.color_changed.emit(self.color)

    def _fw_copy_from(self, original: Any, copied: Callable[[Any], Any]) -> None:
        super()._fw_copy_from(original, copied)
        self._fw_presets, self._fw_recent = original._fw_presets, original._fw_recent


def _without(colors: tuple[Color, ...], color: Color) -> tuple[Color, ...]:
    return tuple(each for each in colors if each != as_color(color))


class _PickerPopup(PopupPanel):
    canceled = Signal[()]()

    def __init__(self) -> None:
        super().__init__(name="Popup", theme_type_variation="ColorPickerPopup")
        column = self.add_child(VBoxContainer())
        self.picker = column.add_child(ColorPicker(name="ColorPicker"))
        column.add_child(Button(name="OK", text="OK")).pressed.connect(self.hide)

    def _fw_take_leftover(self, event: InputEvent) -> None:
        if is_press_of(event, "ui_accept"):
            self.hide()
        elif is_press_of(event, "ui_cancel") and self.close_on_escape:
            self.canceled.emit()
        else:
            super()._fw_take_leftover(event)


class ColorPickerButton(HidesParts, Button):
    """A button that shows a colour, and opens a `ColorPicker` for it. `ui_cancel` there puts the old colour back."""

    color_changed = Signal[Color]()
    """Emitted when the player changes the colour, and not when code sets it."""
    picker_created = Signal[()]()
    """Emitted when the picker is made, which is when it is first needed."""
    popup_closed = Signal[()]()

    color = Property(Color.BLACK, _as_finite_color, "_fw_update_picker")
    """The chosen colour."""
    edit_alpha = Property(True, bool, "_fw_update_picker")
    """Whether the player can change its opacity."""

    toggle_mode = True

    def get_picker(self) -> ColorPicker:
        """The picker, for you to set up."""
        return self._fw_made_popup().picker

    def get_popup(self) -> PopupPanel:
        """The popup that holds the picker."""
        return self._fw_made_popup()

    @Part
    def _fw_popup(self) -> _PickerPopup:
        popup = _PickerPopup()
        popup.about_to_popup.connect(self._fw_popup_opening)
        popup.popup_hide.connect(self._fw_popup_closed)
        popup.canceled.connect(self._fw_popup_canceled)
        popup.picker.color_changed.connect(self._fw_color_picked)
        return popup

    def _fw_made_popup(self) -> _PickerPopup:
        is_new, popup = ColorPickerButton._fw_popup.existing(self) is None, self._fw_popup
        if is_new:
            self._fw_update_picker()
            self.picker_created.emit()
        return popup

    def _fw_update_picker(self) -> None:
        self.queue_redraw()
        if (popup := ColorPickerButton._fw_popup.existing(self)) is not None:
            popup.picker.edit_alpha = self.edit_alpha
            if popup.picker.color != self.color:
                popup.picker.color = self.color

    def _fw_act_on_press(self, event: InputEvent) -> None:
        super()._fw_act_on_press(event)
        popup = None if self._fw_gui is None else self._fw_made_popup()
        if popup is not None and popup._fw_gui is not None:  # unless a listener has taken it away
            popup._fw_open_below(self.get_global_transform_with_canvas() * self._fw_own_rect())

    def _fw_popup_opening(self) -> None:
        picker = self.get_picker()
        picker._fw_old_color = self.color
        picker._fw_show_settings()

    def _fw_popup_canceled(self) -> None:
        popup = self._fw_popup
        try:
            popup.picker._fw_show_settings()  # or what was typed would be read as the focus leaves
            self._fw_color_picked(popup.picker._fw_old_color or self.color)
        finally:
            popup.hide()

    def _fw_popup_closed(self) -> None:
        self.button_pressed = False
        self.popup_closed.emit()

    def _fw_color_picked(self, color: Color) -> None:
        if color != self.color:
            self.color = color
            self.color_changed.emit(color)

    def _fw_draw(self) -> None:
        super()._fw_draw()
        draw_swatch(self, self.get_theme_stylebox("normal").get_content_rect(self.size), self.color)
