"""Scroll bars."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any, ClassVar

from framework.core import Property, Rect2, Signal, Vector2, clamp
from framework.core.conversions import finite
from framework.core.vector2 import vector
from framework.input import InputEvent, InputEventMouseButton, InputEventMouseMotion
from framework.input.devices import WHEEL_DIRECTIONS
from framework.ui.enums import FocusMode, MouseFilter, SizeFlags
from framework.ui.events import is_left_button, is_press_of
from framework.ui.theme.stylebox import StyleBox, draw_part
from framework.ui.theme.theme import Items
from framework.ui.widgets.range import Range

NOTCHES_A_PAGE = 8
_SHORTEST_GRABBER = 24.0
_ARROWS = "decrement", "increment"


class _Parts:
    """What a theme gives a bar. Few have arrows at its ends."""

    def __init__(self, look: Items, axis: int) -> None:
        less, more = (Vector2.ZERO if look[name] is None else look[name].get_size() for name in _ARROWS)
        padding = [max(look[f"padding_{side}"], 0) for side in (("left", "right") if axis else ("top", "bottom"))]
        track = _margins_of(look["scroll"])
        self.before, self.after = less[axis], more[axis]
        self.margins, self.grabber = track[axis], _margins_of(look["grabber"])[axis]
        self.inset, self.padding = padding[0], sum(padding)
        self.thickness = (
            max(track[1 - axis] if look.is_godot else look["bar_width"] or 0, more[1 - axis]) + self.padding
        )


class ScrollBar(Range):
    """Shows which `page` of a range is in view. A click beside its grabber moves a page."""

    scrolling = Signal[()]()
    """Emitted when the player moves it."""

    custom_step = Property(-1.0, finite)
    """How far a direction or an arrow button moves it. If negative, that is `step`."""

    step = 0.0
    focus_mode = FocusMode.ALL
    _fw_chosen_mouse_filter = MouseFilter.STOP
    _fw_axis: ClassVar[int] = 0
    _fw_dragged: tuple[int, float] | None = None  # the device, and where on the grabber
    _fw_lent_items: Mapping[str, Any] = {}  # by a ScrollContainer
    _fw_lent_look: Items | None = None

    @property
    def _fw_look(self) -> Items:
        return self._fw_lent_look or super()._fw_look

    def _fw_lend(self, items: Mapping[str, Any]) -> None:
        if items != self._fw_lent_items:
            self._fw_lent_items = items
            self._fw_look_changed()

    def _fw_look_changed(self) -> None:
        self._fw_lent_look = super()._fw_look.overridden(self._fw_lent_items) if self._fw_lent_items else None
        super()._fw_look_changed()

    def _get_minimum_size(self) -> Vector2:
        parts = self._fw_parts()
        return self._fw_oriented(parts.before + parts.after + parts.margins + parts.grabber, parts.thickness)

    def _fw_set_limits(self, max_value: float, page: float) -> None:
        """Both at once, since either alone might push the value back."""
        if max_value != self.max_value or page != self.page:
            vars(self).update(_fw_max_value=float(max_value), _fw_page=float(page))
            self._fw_limits_changed()

    def _fw_oriented(self, along: float, across: float) -> Vector2:
        return vector(across, along) if self._fw_axis else vector(along, across)

    def _fw_piece(self, start: float, length: float, inset: float, thickness: float) -> Rect2:
        return Rect2(inset, start, thickness, length) if self._fw_axis else Rect2(start, inset, length, thickness)

    def _fw_parts(self) -> _Parts:
        look = self._fw_look
        if (parts := look.derived.get(type(self))) is None:
            parts = look.derived[type(self)] = _Parts(look, self._fw_axis)
        return parts

    def _fw_track(self) -> tuple[float, float, float]:
        """Where the grabber starts at the least value, how far it can travel, and how long it is."""
        parts, span = self._fw_parts(), self.max_value - self.min_value
        room = max(self.size[self._fw_axis] - parts.before - parts.after - parts.margins, 0)
        share = min(self.page / span, 1) if span > 0 else 1
        if self._fw_look.is_godot:
            least = min(parts.grabber, room)
            length = least + share * (room - least)
        else:
            length = clamp(share * room, min(_SHORTEST_GRABBER, room), room)
        return parts.before + parts.margins / 2, room - length, length

    def _fw_grabber(self) -> tuple[float, float]:
        """Where it starts, and how long it is."""
        (start, travel, length), reach = self._fw_track(), self.max_value - self.page - self.min_value
        return start + (travel * clamp((self.value - self.min_value) / reach, 0, 1) if reach > 0 else 0), length

    def _fw_used_directions(self) -> tuple[str, ...]:
        return ("ui_up", "ui_down") if self._fw_axis else ("ui_left", "ui_right")

    def _fw_gui_input(self, event: InputEvent) -> None:
        is_dragger = self._fw_dragged is not None and self._fw_dragged[0] == event.device
        if is_left_button(event):
            if is_dragger:
                self._fw_abandon_press()
            elif event.pressed and self._fw_dragged is None:
                self._fw_press_at(event.position[self._fw_axis], event.device)
        elif isinstance(event, InputEventMouseMotion):
            if is_dragger:
                self._fw_drag_to(event.position[self._fw_axis])
        elif (wanted := self._fw_stepped(event)) is not None:
            self.accept_event()
            self._fw_scroll_to(wanted)

    def _fw_notch(self) -> float:
        return max(self.page / NOTCHES_A_PAGE or (self.max_value - self.min_value) / 16, self.step)

    def _fw_small_step(self) -> float:
        return self.custom_step if self.custom_step >= 0 else self.step or self._fw_notch()

    def _fw_stepped(self, event: InputEvent) -> float | None:
        if isinstance(event, InputEventMouseButton):
            x, y = WHEEL_DIRECTIONS.get(event.button_index, (0, 0))
            return self.value + (x - y) * event.factor * self._fw_notch() if event.pressed and x - y else None
        (less, more), step = self._fw_used_directions(), self._fw_small_step()
        values = {less: self.value - step, more: self.value + step, "ui_home": self.min_value, "ui_end": self.max_value}
        return next((value for action, value in values.items() if is_press_of(event, action)), None)

    def _fw_press_at(self, along: float, device: int) -> None:
        (start, length), parts = self._fw_grabber(), self._fw_parts()
        if start <= along < start + length:
            self._fw_dragged = device, along - start
            self.queue_redraw()
        else:
            is_on_track = parts.before <= along <= self.size[self._fw_axis] - parts.after
            distance = self.page or self._fw_notch() if is_on_track else self._fw_small_step()
            self._fw_scroll_to(self.value + (distance if along > start else -distance))

    def _fw_drag_to(self, along: float) -> None:
        start, travel, _ = self._fw_track()
        if self._fw_dragged is not None and travel > 0:
            share = (along - self._fw_dragged[1] - start) / travel
            self._fw_scroll_to(self.min_value + share * (self.max_value - self.page - self.min_value))

    def _fw_scroll_to(self, value: float) -> None:
        before, self.value = self.value, value
        if self.value != before:
            self.scrolling.emit()

    def _fw_abandon_press(self) -> None:
        if self._fw_dragged is not None:
            self._fw_dragged = None
            self.queue_redraw()

    def _fw_hover_changed(self) -> None:
        self.queue_redraw()

    def _fw_draw(self) -> None:
        look, parts, size, piece = self._fw_look, self._fw_parts(), self.size, self._fw_piece
        length, thickness = size[self._fw_axis], size[1 - self._fw_axis]
        for name, start in zip(_ARROWS, (0, length - parts.after), strict=True) if parts.before or parts.after else ():
            if icon := (self._fw_hover_count and look[f"{name}_highlight"]) or look[name]:
                self.draw_texture(icon, self._fw_oriented(start, 0))
        draw_part(self, look["scroll"], piece(parts.before, length - parts.before - parts.after, 0, thickness))
        state = "grabber_pressed" if self._fw_dragged else "grabber_highlight" if self._fw_hover_count else "grabber"
        draw_part(self, look[state], piece(*self._fw_grabber(), parts.inset, thickness - parts.padding))
        if self._fw_shows_focus():
            self._fw_draw_focus(self._fw_own_rect().grow(0 if look.is_godot else 3))


def _margins_of(part: object) -> Vector2:
    return part.get_minimum_size() if isinstance(part, StyleBox) else Vector2.ZERO


class HScrollBar(ScrollBar):
    """A scroll bar with its least value on the left."""


class VScrollBar(ScrollBar):
    """A scroll bar with its least value at the top."""

    _fw_axis = 1
    size_flags_horizontal = SizeFlags.SHRINK_BEGIN
    size_flags_vertical = SizeFlags.FILL
