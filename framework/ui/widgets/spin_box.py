"""`SpinBox`."""

from __future__ import annotations

from math import ceil, copysign, floor
from typing import NamedTuple, cast

from framework.core import Property, Rect2, Vector2
from framework.core.conversions import not_negative
from framework.core.vector2 import vector
from framework.input import InputEvent, InputEventKey, InputEventMouseButton, InputEventMouseMotion, MouseButton
from framework.ui.enums import HorizontalAlignment, LayoutPreset, MouseFilter, SizeFlags
from framework.ui.events import is_left_button, is_press_of
from framework.ui.parts import HidesParts, Part
from framework.ui.theme.arrows import draw_arrow
from framework.ui.theme.text import as_text
from framework.ui.widgets.line_edit import LineEdit
from framework.ui.widgets.range import Range
from framework.ui.widgets.typed_numbers import decimals_of, read_number, write_number

REPEAT_DELAY, REPEAT_INTERVAL = 0.6, 0.075
_WHEEL_STEPS = {MouseButton.WHEEL_UP: 1, MouseButton.WHEEL_DOWN: -1}
_ARROWS = {"up": 1, "down": -1}
_FREE_DECIMALS = 6  # with no step


class _Press(NamedTuple):
    device: int
    arrow: str
    y: float
    value: float  # before it
    due: float | None  # when it next steps, until it becomes a drag


class _Field(LineEdit):
    """It tells its box what it cannot see for itself."""

    @property
    def box(self) -> SpinBox:
        return cast(SpinBox, self.get_parent())

    def update_minimum_size(self) -> None:
        super().update_minimum_size()
        if self.get_parent() is not None:
            self.box.update_minimum_size()

    def _fw_used_directions(self) -> tuple[str, ...]:
        return ("ui_left", "ui_right") if self.editable else ()

    def _fw_gui_input(self, event: InputEvent) -> None:
        if self.editable and (steps := self._fw_steps_of(event)):
            self.accept_event()
            self.box._fw_step_by(steps)
        else:
            super()._fw_gui_input(event)

    def _fw_steps_of(self, event: InputEvent) -> int:
        """Left and Right are the caret's, and a gamepad needs up and down to get away."""
        if isinstance(event, InputEventMouseButton):
            return _WHEEL_STEPS.get(event.button_index, 0) if event.pressed and self.has_focus() else 0
        if isinstance(event, InputEventKey):
            return 0 if event.unicode else is_press_of(event, "ui_up") - is_press_of(event, "ui_down")
        return (is_press_of(event, "ui_right") - is_press_of(event, "ui_left")) * (-1 if self.is_layout_rtl() else 1)

    def _fw_focus_changed(self) -> None:
        if not self.box._fw.is_leaving:
            self.box.apply()
        super()._fw_focus_changed()

    def _fw_tick_focused(self, now: float) -> None:
        super()._fw_tick_focused(now)
        self.box._fw_repeat_press(now)


class SpinBox(HidesParts, Range):
    """A field for a number, with arrows that step it. So do Up and Down, and a gamepad's left and right."""

    editable = Property(True, bool, "_fw_style_field")
    """Whether the player can change it."""
    alignment = Property(HorizontalAlignment.LEFT, HorizontalAlignment, "_fw_style_field")
    """Where the number sits."""
    select_all_on_focus = Property(False, bool, "_fw_style_field")
    """Whether typing replaces the number that it had on getting the focus."""
    prefix = Property("", as_text, "_fw_show_value")
    """Shown before the number, unless it has the focus."""
    suffix = Property("", as_text, "_fw_show_value")
    """Shown after it: a unit, say."""
    update_on_text_changed = False
    """Whether `value` follows each key. If not, it waits for Enter or for the focus to leave."""
    custom_arrow_step = Property(0.0, not_negative)
    """How far an arrow steps it, if not by `step`."""
    custom_arrow_round = False
    """Whether an arrow goes to the next multiple of `custom_arrow_step`."""

    size_flags_vertical = SizeFlags.FILL
    _fw_chosen_mouse_filter = MouseFilter.STOP
    _fw_press: _Press | None = None
    _fw_lit_arrow = _fw_shown_text = ""
    _fw_is_typing = False

    def get_line_edit(self) -> LineEdit:
        """The field inside it, which is what has the focus."""
        return self._fw_field

    def apply(self) -> None:
        """Reads the field now, as Enter does. Text that is no number gives way to the value."""
        try:
            self._fw_read_field()
        finally:
            if not self._fw.is_freed:
                self._fw_show_value()

    def grab_focus(self, player: int | None = None) -> None:
        self._fw_field.grab_focus(player)

    def release_focus(self, player: int | None = None) -> None:
        self._fw_field.release_focus(player)

    def get_focus_players(self) -> list[int]:
        return self._fw_field.get_focus_players()

    # Its field

    @Part
    def _fw_field(self) -> _Field:
        field = _Field(
            name="LineEdit", anchors_preset=LayoutPreset.FULL_RECT, theme_type_variation="SpinBoxInnerLineEdit"
        )
        field.text_submitted.connect(self._fw_submitted)
        field.text_changed.connect(self._fw_typed)
        self._fw_fill_field(field)
        return field

    def _fw_fill_field(self, field: _Field) -> None:
        field.editable, field.alignment = self.editable, self.alignment
        field.select_all_on_focus, field.offset_right = self.select_all_on_focus, -self._fw_buttons_block()
        field.text = self._fw_shown_text = self._fw_text_for(field)

    def _fw_style_field(self) -> None:
        self.queue_redraw()
        if (field := SpinBox._fw_field.existing(self)) is not None:
            self._fw_fill_field(field)

    def _fw_decimals(self) -> int:
        return 0 if self.rounded else decimals_of(self.step, self.min_value) if self.step > 0 else _FREE_DECIMALS

    def _fw_text_for(self, field: _Field) -> str:
        value, decimals = self.value, self._fw_decimals()
        number = write_number(value, max(decimals, decimals_of(value)) if value == self.max_value else decimals)
        words = (number,) if field.is_editing() else (self.atr(self.prefix), number, self.atr(self.suffix))
        return " ".join(filter(None, words))

    def _fw_show_value(self) -> None:
        if not self._fw_is_typing and (field := SpinBox._fw_field.existing(self)) is not None:
            field.text = self._fw_shown_text = self._fw_text_for(field)

    def _fw_read_field(self) -> None:
        if (text := self._fw_field.text) != self._fw_shown_text:  # which may be rounded
            self._fw_shown_text = text
            text = text.strip().removeprefix(self.atr(self.prefix)).removesuffix(self.atr(self.suffix))
            if (number := read_number(text, self._fw_decimals())) is not None:
                self.value = number

    def _fw_submitted(self, text: str) -> None:
        self.apply()

    def _fw_typed(self, text: str) -> None:
        if self.update_on_text_changed:
            self._fw_is_typing = True  # so that "1." is not put back to "1"
            try:
                self._fw_read_field()
            finally:
                self._fw_is_typing = False

    def _fw_look_changed(self) -> None:
        super()._fw_look_changed()
        if (field := SpinBox._fw_field.existing(self)) is not None:
            field.offset_right = -self._fw_buttons_block()
            if not field.has_focus():
                self._fw_show_value()

    def _fw_ready(self) -> None:
        self._fw_fill_field(self._fw_field)

    def _get_minimum_size(self) -> Vector2:
        return self._fw_field.get_combined_minimum_size() + vector(self._fw_buttons_block(), 0)

    # Its arrows

    def _fw_step_by(self, steps: int) -> None:
        self._fw_read_field()
        step = self.custom_arrow_step or self.step or (1 if self.rounded else (self.max_value - self.min_value) / 100)
        value = self.value
        if self.custom_arrow_round and step:
            value = self.min_value + step * (floor if steps > 0 else ceil)(round((value - self.min_value) / step, 9))
        self.value = value + steps * step

    def _fw_buttons_width(self) -> float:
        look = self._fw_look
        icons = (look["up"], look["down"]) if look["set_min_buttons_width_from_icons"] else ()
        return max([self.get_theme_constant("buttons_width")] + [each.get_width() for each in icons if each])

    def _fw_buttons_block(self) -> float:
        return self._fw_buttons_width() + self.get_theme_constant("field_and_buttons_separation")

    def _fw_arrow_rects(self) -> dict[str, Rect2]:
        size, width = self.size, self._fw_buttons_width()
        each = vector(width, (size.y - self._fw_look["buttons_vertical_separation"]) / 2)
        x = 0 if self._fw_layout.is_rtl else size.x - width
        return {"up": Rect2(vector(x, 0), each), "down": Rect2(vector(x, size.y - each.y), each)}

    def _fw_arrow_at(self, point: Vector2) -> str:
        return next((arrow for arrow, rect in self._fw_arrow_rects().items() if rect.has_point(point)), "")

    def _fw_gui_input(self, event: InputEvent) -> None:
        if isinstance(event, InputEventMouseMotion):
            self._fw_pointer_moved(event)
        elif isinstance(event, InputEventMouseButton) and event.pressed and self.editable:
            if event.button_index in _WHEEL_STEPS:
                self._fw_field._fw_gui_input(event)
            elif self._fw_press is None and (arrow := self._fw_arrow_at(event.position)):
                self._fw_press_arrow(arrow, event)
        elif is_left_button(event) and self._fw_press is not None and self._fw_press.device == event.device:
            self._fw_abandon_press()

    def _fw_press_arrow(self, arrow: str, event: InputEventMouseButton) -> None:
        if self._fw_field.focus_mode:
            self.grab_focus()
        if event.button_index == MouseButton.RIGHT:
            self.value = self.max_value if arrow == "up" else self.min_value
        elif event.button_index == MouseButton.LEFT and self._fw_gui is not None:
            self._fw_press = _Press(event.device, arrow, event.position.y, self.value, self._fw_gui.now + REPEAT_DELAY)
            self.queue_redraw()
            self._fw_step_by(_ARROWS[arrow])

    def _fw_repeat_press(self, now: float) -> None:
        if (press := self._fw_press) is not None and press.due is not None and now + 1e-6 >= press.due:
            self._fw_press = press._replace(due=max(press.due, now - REPEAT_INTERVAL) + REPEAT_INTERVAL)
            self._fw_step_by(_ARROWS[press.arrow])

    def _fw_pointer_moved(self, event: InputEventMouseMotion) -> None:
        """Dragging an arrow up or down runs through the values, ever faster."""
        self._fw_light(self._fw_arrow_at(event.position))
        if (press := self._fw_press) is not None and press.device == event.device:
            rise = press.y - event.position.y
            if press.due is None or abs(rise) > self.get_viewport().gui_drag_threshold:
                self._fw_press = press._replace(due=None)
                self.value = press.value + copysign(abs(rise) ** 1.8 / 100, rise) * (self.step or 1)

    def _fw_abandon_press(self) -> None:
        if self._fw_press is not None:
            self._fw_press = None
            self.queue_redraw()

    def _fw_hover_changed(self) -> None:
        self._fw_light("")

    def _fw_light(self, arrow: str) -> None:
        if arrow != self._fw_lit_arrow:
            self._fw_lit_arrow = arrow
            self.queue_redraw()

    def _fw_arrow_state(self, arrow: str) -> str:
        if arrow == "up":
            is_at_end = self.value >= self.max_value - self.page and not self.allow_greater
        else:
            is_at_end = self.value <= self.min_value and not self.allow_lesser
        if is_at_end or not self.editable:
            return "_disabled"
        if self._fw_press is not None and self._fw_press.arrow == arrow:
            return "_pressed"
        return "_hover" if self._fw_lit_arrow == arrow else ""

    def _fw_draw(self) -> None:
        look = self._fw_look
        for arrow, rect in self._fw_arrow_rects().items():
            state = self._fw_arrow_state(arrow)
            look[f"{arrow}_background{state.replace('hover', 'hovered')}"].draw(self, rect)
            icon, ink = look[arrow + state] or look[arrow], look[f"{arrow}{state}_icon_modulate"]
            draw_arrow(self, icon, Vector2.UP * _ARROWS[arrow], rect, ink)
