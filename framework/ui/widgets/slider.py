"""Sliders."""

from __future__ import annotations

from typing import ClassVar

from framework.canvas import Texture2D
from framework.core import Property, Rect2, Signal, Vector2, clamp
from framework.core.vector2 import vector
from framework.input import InputEvent, InputEventMouseButton, InputEventMouseMotion, MouseButton
from framework.ui.enums import FocusMode, MouseFilter, SizeFlags, TickPosition
from framework.ui.events import is_left_button, is_press_of
from framework.ui.theme.stylebox import draw_part
from framework.ui.widgets.range import Range

_WHEEL_STEPS = {MouseButton.WHEEL_UP: 1, MouseButton.WHEEL_DOWN: -1}
_MAX_TICKS = 10_000
_TICK_SIDES = {
    TickPosition.BOTTOM_RIGHT: (1,),
    TickPosition.TOP_LEFT: (-1,),
    TickPosition.BOTH: (-1, 1),
    TickPosition.CENTER: (0,),
}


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
    ticks_position = Property(TickPosition.CENTER, TickPosition)
    """Where the marks are."""

    focus_mode = FocusMode.ALL
    _fw_chosen_mouse_filter = MouseFilter.STOP
    _fw_is_vertical: ClassVar[bool] = False
    _fw_dragged: tuple[int, float, float] | None = None  # the device, where on the grabber, and the value before

    def _fw_editable_changed(self) -> None:
        self._fw_grey_out(not self.editable)

    def _fw_used_directions(self) -> tuple[str, ...]:
        """The one that lowers it, and the one that raises it."""
        if self._fw_is_vertical:
            return "ui_down", "ui_up"
        return ("ui_right", "ui_left") if self._fw_layout.is_rtl else ("ui_left", "ui_right")

    def _get_minimum_size(self) -> Vector2:
        knob = self._fw_size_of(self._fw_look["grabber"])
        if not self._fw_look.is_godot:
            return knob
        track = self.get_theme_stylebox("slider").get_minimum_size().floor()
        return track.max(knob.with_y(0) if self._fw_is_vertical else knob.with_x(0))

    def _fw_size_of(self, grabber: object) -> Vector2:
        return grabber.get_size() if isinstance(grabber, Texture2D) else Vector2.ONE * self._fw_look["grabber_size"]

    def _fw_knob_length(self) -> float:
        return self._fw_size_of(self._fw_look["grabber"])[self._fw_is_vertical]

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
        is_on_grabber = abs(off_centre) <= self._fw_knob_length() / 2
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
        return self.size[self._fw_is_vertical] - 2 * self._fw_end_gap()

    def _fw_end_gap(self) -> float:
        """How far the grabber's centre stays from each end."""
        return 0.0 if self._fw_look["center_grabber"] else self._fw_knob_length() / 2

    def _fw_along(self, point: Vector2) -> float:
        """How far a point is past the grabber's centre at the least value."""
        distance = self.size.y - point.y if self._fw_is_vertical else self._fw_as_laid_out(Rect2(point, (0, 0))).end.x
        return distance - self._fw_end_gap()

    def _fw_stretch(self, start: float, length: float, thickness: float, shift: float = 0.0) -> Rect2:
        """A piece of the track, measured from the end with the least value."""
        size = self.size
        across = (size[not self._fw_is_vertical] - thickness) // 2 + shift
        if self._fw_is_vertical:
            return Rect2(vector(across, size.y - start - length), vector(thickness, length))
        return self._fw_as_laid_out(Rect2(vector(start, across), vector(length, thickness)))

    def _fw_draw_ticks(self, track: float) -> None:
        look, is_vertical = self._fw_look, self._fw_is_vertical
        icon = look["tick"]
        size = icon.get_size() if icon else vector(2, look["grabber_size"] - 4)
        length, thickness = (size.y, size.x) if icon and is_vertical else size
        for side in _TICK_SIDES[self.ticks_position]:
            shift = side * (track + thickness) / 2 + (side or 1) * look["tick_offset"]
            for tick in range(self.tick_count) if self.ticks_on_borders else range(1, self.tick_count - 1):
                place = round(self._fw_end_gap() + self._fw_travel() * tick / (self.tick_count - 1))
                rect = self._fw_stretch(place - length // 2, length, thickness, shift)
                if icon is None:
                    self.draw_rect(rect, look["tick_color"])
                else:  # one on the far side is mirrored
                    flip = vector(side or 1, 1) if is_vertical else vector(1, side or 1)
                    self.draw_texture_rect(icon, Rect2(rect.position, rect.size * flip))

    def _fw_draw(self) -> None:
        look, is_vertical = self._fw_look, self._fw_is_vertical
        length, centre = self.size[is_vertical], self._fw_end_gap() + self.ratio * self._fw_travel()
        track = look["slider"].get_minimum_size()[not is_vertical] if look.is_godot else look["thickness"]
        track = clamp(track, 0, self.size[not is_vertical])
        is_lit = self.editable and (
            self._fw_hover_count or self._fw_dragged or (look.is_godot and self._fw_shows_focus())
        )
        if self.tick_count > 1:
            self._fw_draw_ticks(track)
        look["slider"].draw(self, self._fw_stretch(0, length, track))
        if self.editable or look.is_godot:
            area = (is_lit and look["grabber_area_highlight"]) or look["grabber_area"]
            area.draw(self, self._fw_stretch(0, centre, track))
        grabber = look["grabber_highlight" if is_lit else "grabber" if self.editable else "grabber_disabled"]
        knob = self._fw_size_of(grabber := grabber or look["grabber"])
        start = centre - knob[is_vertical] / 2
        start = start // 1 if isinstance(grabber, Texture2D) else start
        draw_part(
            self, grabber, self._fw_stretch(start, knob[is_vertical], knob[not is_vertical], look["grabber_offset"])
        )
        if not look.is_godot:
            self._fw_draw_focus(self._fw_stretch(0, length, knob[not is_vertical]).grow(3))


class HSlider(Slider):
    """A slider with its least value on the left, or in a mirrored layout on the right."""


class VSlider(Slider):
    """A slider with its least value at the bottom."""

    _fw_is_vertical = True
    size_flags_horizontal = SizeFlags.SHRINK_BEGIN
    size_flags_vertical = SizeFlags.FILL
