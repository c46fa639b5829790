"""The Controls that a `ColorPicker` is made of."""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from typing import TYPE_CHECKING, cast

from framework.core import Color, Signal, Vector2
from framework.core.errors import UnknownNameError
from framework.input import InputEvent, InputEventKey, InputEventMouseButton, JoyButton, Key, MouseButton
from framework.scene import AutoTranslateMode, translatable
from framework.ui.colors.fields import Disc, HueBar, Square, SquareInWheel, ValueBar, Wheel
from framework.ui.colors.painting import RampBox, draw_swatch
from framework.ui.colors.shade import Shade
from framework.ui.containers.box import GridContainer, HBoxContainer, VBoxContainer
from framework.ui.containers.container import MarginContainer
from framework.ui.containers.flow import HFlowContainer
from framework.ui.enums import ColorModeType, LayoutDirection, PickerShapeType, SizeFlags
from framework.ui.events import key_of
from framework.ui.theme.stylebox import StyleBoxEmpty
from framework.ui.widgets.base_button import BaseButton, ButtonGroup
from framework.ui.widgets.button import Button
from framework.ui.widgets.label import Label
from framework.ui.widgets.line_edit import LineEdit
from framework.ui.widgets.slider import HSlider
from framework.ui.widgets.spin_box import SpinBox

if TYPE_CHECKING:
    from framework.ui.colors.picker import ColorPicker

_WIDE = SizeFlags.EXPAND_FILL
_SWATCH_SIZE = Vector2(28, 28)
_RAMP_STOPS = 7  # enough for the six corners of the hues
# For each mode: its name, its channels' letters, and what each shows for 1.
_MODES = {
    ColorModeType.RGB: ("RGB", "RGBA", (255, 255, 255, 255)),
    ColorModeType.HSV: ("HSV", "HSVA", (360, 100, 100, 100)),
    ColorModeType.LINEAR: (translatable("Linear"), "RGBA", (1, 1, 1, 1)),
}


class _Swatch(BaseButton):
    erased = Signal[()]()
    """By the right button, Delete or a gamepad's X."""

    color = Color.WHITE

    def show_color(self, color: Color) -> None:
        self.color = color
        self.queue_redraw()

    def _get_minimum_size(self) -> Vector2:
        return _SWATCH_SIZE

    def _fw_gui_input(self, event: InputEvent) -> None:
        if isinstance(event, InputEventKey):
            is_erasing = key_of(event) == Key.DELETE
        else:
            button = MouseButton.RIGHT if isinstance(event, InputEventMouseButton) else JoyButton.X
            is_erasing = getattr(event, "button_index", None) is button
        if is_erasing and event.is_pressed() and not event.is_echo() and self.erased.has_connections():
            self.accept_event()
            self.erased.emit()
        else:
            super()._fw_gui_input(event)

    def _fw_draw(self) -> None:
        draw_swatch(self, self._fw_own_rect(), self.color)
        self._fw_draw_focus(self._fw_own_rect().grow(2))


class _Swatches(HFlowContainer):
    chosen = Signal[Color]()
    erased = Signal[Color]()

    def show_colors(self, colors: Sequence[Color], can_erase: bool) -> None:
        """The swatches that it has stay, and so does the focus."""
        swatches = [each for each in self.get_children() if isinstance(each, _Swatch)]
        while len(swatches) > len(colors):
            if (spare := swatches.pop()).has_focus() and (heir := spare.find_prev_valid_focus()) is not None:
                heir.grab_focus()
            self.remove_child(spare)
            spare.queue_free()
        while len(swatches) < len(colors):
            swatches.append(swatch := self.add_child(_Swatch()))
            swatch.pressed.connect(partial(self._fw_pass_on, "chosen", len(swatches) - 1))
            if can_erase:
                swatch.erased.connect(partial(self._fw_pass_on, "erased", len(swatches) - 1))
        self.colors = tuple(colors)
        for swatch, color in zip(swatches, colors, strict=True):
            swatch.show_color(color)

    def _fw_pass_on(self, signal: str, index: int) -> None:
        self._fw.emit(signal, (self.colors[index],))


class _Channel:
    """A row of the grid of sliders."""

    def __init__(self, grid: GridContainer) -> None:
        self.ramp = RampBox(content_margin_top=6, content_margin_bottom=6)
        nothing = StyleBoxEmpty()
        look = {"slider": self.ramp, "grabber_area": nothing, "grabber_area_highlight": nothing, "thickness": 12}
        self.label = grid.add_child(Label(auto_translate_mode=AutoTranslateMode.DISABLED))
        self.slider = grid.add_child(HSlider(size_flags_horizontal=_WIDE, theme_overrides=look))
        self.slider.size_flags_vertical = SizeFlags.SHRINK_CENTER
        self.box = grid.add_child(SpinBox(select_all_on_focus=True))
        self.box.get_line_edit().add_theme_override("minimum_character_width", 3)

    def show(self, shade: Shade, mode: ColorModeType, index: int, is_wanted: bool) -> None:
        _, letters, scales = _MODES[mode]
        self.label.text, self.label.visible = letters[index], is_wanted
        for each in (self.slider, self.box):
            each.visible, each.max_value, each.step = is_wanted, scales[index], 0.001 if scales[index] == 1 else 1
            each.set_value_no_signal(shade.channels(mode)[index] * scales[index])
        base = Shade.of_hsv(0, 1, 1, 1) if letters[index] == "H" else shade.with_channel(mode, 3, 1)
        stops = _RAMP_STOPS if letters[index] == "H" or mode is ColorModeType.LINEAR else 2
        self.ramp.colors = tuple(base.with_channel(mode, index, stop / (stops - 1)).color for stop in range(stops))


class PickerPanel(VBoxContainer):
    """It shows its parent's state, and passes on what the player does."""

    _fw_is_showing = False

    def __init__(self) -> None:
        super().__init__(name="Panel", size_flags_vertical=_WIDE)
        self._fw_add_fields()
        self.sample = self.add_child(HBoxContainer(separation=0))
        self.old = self.sample.add_child(_Swatch(name="OldColor", size_flags_horizontal=_WIDE))
        self.new = self.sample.add_child(_Swatch(size_flags_horizontal=_WIDE, disabled=True))
        self.old.pressed.connect(self._fw_revert)
        self.modes, group = self.add_child(HBoxContainer()), ButtonGroup()
        for mode, (title, _, _) in _MODES.items():
            button = Button(text=title, toggle_mode=True, button_group=group, size_flags_horizontal=_WIDE)
            self.modes.add_child(button).pressed.connect(partial(self._fw_choose_mode, mode))
        self.sliders = self.add_child(GridContainer(columns=3))
        self.channels = [_Channel(self.sliders) for _ in range(4)]
        for index, channel in enumerate(self.channels):
            channel.slider.value_changed.connect(partial(self._fw_set_channel, index))
            channel.slider.drag_ended.connect(self._fw_finish)
            channel.box.value_changed.connect(partial(self._fw_set_channel, index))
        self.hex = self.add_child(
            LineEdit(name="Hex", select_all_on_focus=True, max_length=40, layout_direction=LayoutDirection.LTR)
        )
        self.hex.text_submitted.connect(self._fw_read_hex)
        self.hex.focus_exited.connect(self._fw_read_hex)
        self.presets, self.recent = self.add_child(_Swatches(name="Presets")), self.add_child(_Swatches(name="Recent"))
        self.add = self.presets.add_child(Button(name="Add", text="+", tooltip_text="Keep this colour"))
        self.add.pressed.connect(self._fw_add_preset)
        self.presets.erased.connect(self._fw_erase_preset)
        for swatches in (self.presets, self.recent):
            swatches.chosen.connect(self._fw_choose_color)

    def _fw_add_fields(self) -> None:
        self.shapes = self.add_child(HBoxContainer(size_flags_vertical=_WIDE, separation=8))
        self.stack = self.shapes.add_child(MarginContainer(size_flags_horizontal=_WIDE, margin=0))
        self.fields = {
            self.stack.add_child(Square(name="Square")): PickerShapeType.HSV_RECTANGLE,
            self.shapes.add_child(HueBar(name="Hue")): PickerShapeType.HSV_RECTANGLE,
            self.stack.add_child(Wheel(name="Wheel")): PickerShapeType.HSV_WHEEL,
            self.stack.add_child(SquareInWheel(name="SquareInWheel")): PickerShapeType.HSV_WHEEL,
            self.stack.add_child(Disc(name="Disc")): PickerShapeType.VHS_CIRCLE,
            self.shapes.add_child(ValueBar(name="Value")): PickerShapeType.VHS_CIRCLE,
        }
        for field in self.fields:
            field.picked.connect(self._fw_pick)
            field.released.connect(self._fw_finish)

    @property
    def picker(self) -> ColorPicker:
        return cast("ColorPicker", self.get_parent())

    def show_settings(self, picker: ColorPicker) -> None:
        look = picker._fw_look
        self.stack.custom_minimum_size = look["sv_width"], look["sv_height"]
        self.shapes.visible = picker.picker_shape is not PickerShapeType.NONE
        for field, shape in self.fields.items():
            field.visible, field.custom_minimum_size = shape is picker.picker_shape, (look["h_width"], 0)
        self.sample.visible, self.modes.visible = picker.sampler_visible, picker.color_modes_visible
        self.sliders.visible, self.hex.visible = picker.sliders_visible, picker.hex_visible
        cast(Button, self.modes.get_child(picker.color_mode)).button_pressed = True
        self.old.visible = picker._fw_old_color is not None
        self.old.show_color(picker._fw_old_color or picker.color)
        self.presets.show_colors(picker.get_presets(), can_erase=True)
        self.recent.show_colors(picker.get_recent_presets(), can_erase=False)
        self.presets.visible, self.add.visible = picker.presets_visible, picker.can_add_swatches
        self.recent.visible = picker.presets_visible and bool(self.recent.colors)
        self.show_shade(picker)

    def show_shade(self, picker: ColorPicker) -> None:
        shade, self._fw_is_showing = picker._fw_shade, True  # new limits move a slider's value
        for field in self.fields:
            field.show_shade(shade)
        for index, channel in enumerate(self.channels):
            channel.show(shade, picker.color_mode, index, index < 3 or picker.edit_alpha)
        self.new.show_color(shade.color)
        self.hex.text, self._fw_is_showing = self._fw_hex_of(picker), False

    def _fw_hex_of(self, picker: ColorPicker) -> str:
        return "#" + picker.color.to_html(picker.edit_alpha and picker.color.a < 1)

    def _fw_pick(self, shade: Shade) -> None:
        holds = (*(each._fw_is_held for each in self.fields), *(each.slider._fw_dragged for each in self.channels))
        self.picker._fw_pick(shade, is_dragging=any(holds))

    def _fw_finish(self, *_: object) -> None:
        self.picker._fw_finish_drag()

    def _fw_set_channel(self, index: int, value: float) -> None:
        if not self._fw_is_showing:
            mode = self.picker.color_mode
            self._fw_pick(self.picker._fw_shade.with_channel(mode, index, value / _MODES[mode][2][index]))

    def _fw_choose_color(self, color: Color) -> None:
        picker = self.picker
        self._fw_pick(picker._fw_shade.with_color(color if picker.edit_alpha else color.with_alpha(picker.color.a)))

    def _fw_choose_mode(self, mode: ColorModeType) -> None:
        self.picker.color_mode = mode

    def _fw_revert(self) -> None:
        self._fw_choose_color(self.old.color)

    def _fw_add_preset(self) -> None:
        if (color := self.picker.color) not in self.picker.get_presets():
            self.picker.add_preset(color)
            self.picker.preset_added.emit(color)

    def _fw_erase_preset(self, color: Color) -> None:
        self.picker.erase_preset(color)
        self.picker.preset_removed.emit(color)

    def _fw_read_hex(self, *_: object) -> None:
        if not self._fw.is_leaving:
            typed, self.hex.text, color = self.hex.text, self._fw_hex_of(self.picker), None
            with suppress(UnknownNameError):
                color = Color.html(typed.strip())
            if color is not None and typed != self.hex.text:
                self._fw_choose_color(color)
