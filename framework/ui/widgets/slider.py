"""Sliders."""

from __future__ import annotations

from typing import ClassVar

from framework.core import Property, Rect2, Signal, Vector2, clamp
from framework.core.vector2 import vector
from framework.input import InputEvent, InputEventMouseButton, InputEventMouseMotion, MouseButton
from framework.ui.enums import FocusMode, MouseFilter, SizeFlags
from framework.ui.events import is_left_button, is_press_of
from framework.ui.widgets.range import Range

_WHEEL_STEPS = {MouseButton.WHEEL_UP: 1, MouseButton.WHEEL_DOWN: -1}
_MAX_TICKS = 10_000


def _as_tick_count(count: int) -> int:
    if count > _MAX_TICKS:
        raise ValueError(f"the limit is {_MAX_TICKS:,}")
    return int(count)


class Slider(Range):
    """A value to drag, or to step with two directions, Home and End. The wheel steps it while it has focus."""

    drag_started = Signal[()]()
    drag_ended = Signal[bool]()
    """Emitted with whether the value changed."""

    scrollable = True
    """Whether the wheel works it. It needs the focus too, so that scrolling a page changes no setting."""
    editable = Property(True, bool, "_fw_editable_changed")
    """If false, it gives up its focus and ignores the player."""
    tick_count = Property[int](0, _as_tick_count)
    """How many evenly spaced marks there are, counting one at each end."""
    ticks_on_borders = Property(False, bool)
    """Whether the marks at the ends are drawn."""

    focus_mode = FocusMode.ALL
    _fw_chosen_mouse_filter = MouseFilter.STOP
    _fw_is_vertical: ClassVar[bool] = False
    _fw_dragged: tuple[int, float, float] | None = None  # the device, where on the grabber, and the value before

    def _fw_editable_changed(self) -> None:
        self._fw_grey_out(not self.editable)

    def _fw_used_directions(self) -> tuple[str, ...]:
        return ("ui_down", "ui_up") if self._fw_is_vertical else ("ui_left", "ui_right")

    def _get_minimum_size(self) -> Vector2:
        return Vector2.ONE * self.get_theme_constant("grabber_size")

    def _fw_gui_input(self, event: InputEvent) -> None:
        if is_left_button(event):
            if event.pressed and self._fw_dragged is None:
                self._fw_start_drag(event)
            elif not event.pressed and self._fw_dragged is not None and self._fw_dragged[0] == event.device:
                self._fw_abandon_press()
        elif isinstance(event, InputEventMouseMotion):
            if self._fw_dragged is not None and self._fw_dragged[0] == event.device:
                self._fw_drag_to(event.position)
        elif (wanted := self._fw_stepped(event)) is not None:
            self.accept_event()
            self.value = wanted

    def _fw_stepped(self, event: InputEvent) -> float | None:
        step = self.step or (self.max_value - self.min_value) / 100
        if isinstance(event, InputEventMouseButton):
            is_wheel = event.pressed and event.button_index in _WHEEL_STEPS and self.scrollable and self.has_focus()
            return self.value + step * _WHEEL_STEPS[event.button_index] if is_wheel else None
        less, more = self._fw_used_directions()
        values = {less: self.value - step, more: self.value + step, "ui_home": self.min_value, "ui_end": self.max_value}
        return next((value for action, value in values.items() if is_press_of(event, action)), None)

    def _fw_start_drag(self, event: InputEventMouseButton) -> None:
        """Taking hold of the grabber off its centre does not move it."""
        off_centre = self._fw_along(event.position) - self.ratio * self._fw_travel()
        is_on_grabber = abs(off_centre) <= self._fw_look["grabber_size"] / 2
        self._fw_dragged = event.device, off_centre if is_on_grabber else 0.0, self.value
        self.drag_started.emit()
        self._fw_drag_to(event.position)

    def _fw_drag_to(self, point: Vector2) -> None:
        if self._fw_dragged is not None and self._fw_travel() > 0:
            self.ratio = (self._fw_along(point) - self._fw_dragged[1]) / self._fw_travel()

    def _fw_abandon_press(self) -> None:
        if self._fw_dragged is not None:
            before, self._fw_dragged = self._fw_dragged[2], None
            self.queue_redraw()
            self.drag_ended.emit(self.value != before)

    def _fw_hover_changed(self) -> None:
        self.queue_redraw()

    def _fw_travel(self) -> float:
        return self.size[self._fw_is_vertical] - self.get_theme_constant("grabber_size")

    def _fw_along(self, point: Vector2) -> float:
        """How far a point is past the grabber's centre at the least value."""
        distance = self.size.y - point.y if self._fw_is_vertical else point.x
        return distance - self.get_theme_constant("grabber_size") / 2

    def _fw_stretch(self, start: float, length: float, thickness: float) -> Rect2:
        """A piece of the track, measured from the end with the least value."""
        size = self.size
        thickness = clamp(thickness, 0, size[not self._fw_is_vertical])
        if self._fw_is_vertical:
            return Rect2(vector((size.x - thickness) // 2, size.y - start - length), vector(thickness, length))
        return Rect2(vector(start, (size.y - thickness) // 2), vector(length, thickness))

    def _fw_draw(self) -> None:
        look, length = self._fw_look, self.size[self._fw_is_vertical]
        knob, at = look["grabber_size"], self.ratio * self._fw_travel()
        for tick in range(self.tick_count) if self.tick_count > 1 else ():
            if self.ticks_on_borders or 0 < tick < self.tick_count - 1:
                place = round(knob / 2 + self._fw_travel() * tick / (self.tick_count - 1))
                self.draw_rect(self._fw_stretch(place - 1, 2, knob - 4), look["tick_color"])
        look["slider"].draw(self, self._fw_stretch(0, length, look["thickness"]))
        if self.editable:
            look["grabber_area"].draw(self, self._fw_stretch(0, at + knob / 2, look["thickness"]))
        is_lit = self.editable and (self._fw_hover_count or self._fw_dragged)
        look["grabber_highlight" if is_lit else "grabber"].draw(self, self._fw_stretch(at, knob, knob))
        self._fw_draw_focus(self._fw_stretch(0, length, knob).grow(3))


class HSlider(Slider):
    """A slider with its least value on the left."""


class VSlider(Slider):
    """A slider with its least value at the bottom."""

    _fw_is_vertical = True
    size_flags_horizontal = SizeFlags.SHRINK_BEGIN
    size_flags_vertical = SizeFlags.FILL
