"""What every widget that scrolls has: a pair of bars round a view."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from framework.core import Property, Rect2, Signal, Vector2
from framework.core.conversions import not_negative
from framework.core.vector2 import vector
from framework.input import InputEvent, InputEventMouseButton
from framework.input.devices import WHEEL_DIRECTIONS
from framework.ui.containers.container import Container
from framework.ui.control.control import Control
from framework.ui.enums import FocusMode, MouseFilter, ScrollMode
from framework.ui.parts import HidesParts, Part
from framework.ui.widgets.scroll_bar import NOTCHES_A_PAGE, HScrollBar, VScrollBar

NOTCH = 48.0
Modes = Sequence[ScrollMode]  # across, and down
BOTH_WAYS = ScrollMode.AUTO, ScrollMode.AUTO
ONLY_DOWN = ScrollMode.DISABLED, ScrollMode.AUTO
_SHOWS_IF_NEEDED = ScrollMode.AUTO, ScrollMode.RESERVE
_ALWAYS_HAS_ROOM = ScrollMode.SHOW_ALWAYS, ScrollMode.RESERVE


class ScrollBars(Container):
    """Lies over a `Scrolling` widget, and keeps how far that has scrolled. `queue_sort` has it arranged again."""

    _fw_chosen_mouse_filter = MouseFilter.IGNORE

    def __init__(self) -> None:
        super().__init__(name="ScrollBars", anchor_right=1.0, anchor_bottom=1.0)
        self.view = Rect2()  # the room that the bars leave
        self.limit = Vector2.ZERO
        self.unit = Vector2.ONE  # how many pixels a bar counts as 1, such as the height of a line
        self._fw_arranged_for: object = None
        self._fw_placed_for: object = None
        self._fw_wanted: Vector2 | None = None  # asked for outside a tree, where there is no limit yet
        self.horizontal, self.vertical = self.pair = HScrollBar(name="_h_scroll"), VScrollBar(name="_v_scroll")
        for bar in self.pair:
            bar.visible, bar.focus_mode, bar.max_value = False, FocusMode.NONE, 0.0
            self.add_child(bar).value_changed.connect(self._fw_bar_moved)

    @property
    def offset(self) -> Vector2:
        """How far it has scrolled, in whole pixels."""
        self._fw_layout.require()
        if self._fw_wanted is not None:
            return self._fw_wanted
        return (vector(self.horizontal._fw_range_value, self.vertical._fw_range_value) * self.unit).round()

    @offset.setter
    def offset(self, offset: Vector2) -> None:
        self._fw_layout.require()
        self._fw_wanted = offset if self._fw_gui is None else None
        if self._fw_gui is not None:
            across, down = offset / self.unit
            if across != self.horizontal._fw_range_value:
                self.horizontal.value = across
            if down != self.vertical._fw_range_value and not self._fw.is_freed:  # by a listener of the other
                self.vertical.value = down

    def reveal(self, rect: Rect2) -> None:
        """Scrolls as little as shows a rectangle of the content."""
        self.offset = self.offset.max(rect.end - self.view.size).min(rect.position)

    def can_scroll(self, by: Vector2) -> bool:
        offset = self.offset
        return (offset + by.sign()).clamp(Vector2.ZERO, self.limit).round() != offset

    def take(self, event: InputEvent) -> bool:
        """Scrolls by the wheel, and accepts it, unless it is at that end already."""
        if not (isinstance(event, InputEventMouseButton) and event.pressed and event.button_index in WHEEL_DIRECTIONS):
            return False
        x, y = WHEEL_DIRECTIONS[event.button_index]
        by = vector(x - y, 0) if event.shift_pressed or not self.limit.y else vector(x, -y)
        if not self.can_scroll(by := by * self.horizontal.scale):  # which a mirrored list turns round
            return False
        self.accept_event()
        self.offset += by * event.factor * (self.view.size / NOTCHES_A_PAGE if self._fw_look.is_godot else NOTCH)
        return True

    def gutters(self, content: Vector2, view: Vector2, modes: Modes, gap: float = 0.0) -> Vector2:
        """The room that the bars take from a view."""
        across, down = modes
        has_width = down in _ALWAYS_HAS_ROOM or (content.y > view.y and down in _SHOWS_IF_NEEDED)
        has_height = across in _ALWAYS_HAS_ROOM or (content.x > view.x and across in _SHOWS_IF_NEEDED)
        return vector(self.thickness(1) + gap if has_width else 0, self.thickness(0) + gap if has_height else 0)

    def thickness(self, axis: int) -> float:
        return self.pair[axis]._fw_layout.get_needed()[1 - axis]

    def arrange(
        self, room: Rect2, content: Vector2, modes: Modes = BOTH_WAYS, gap: float = 0.0, looks_twice: bool = True
    ) -> Rect2:
        """Puts the bars that the content needs at the edges of the room, and returns the view that is left."""
        frame = room, modes, gap, self._fw_layout.is_rtl, self.thickness(0), self.thickness(1)
        asked = frame, content, looks_twice, self.unit
        if asked == self._fw_arranged_for and self._fw_wanted is None:
            return self.view
        self._fw_arranged_for = asked
        # One bar can take the room that makes the other necessary.
        left_over = room.size - self.gutters(content, room.size, modes, gap) if looks_twice else room.size
        shown = _is_shown(modes[0], content.x, left_over.x), _is_shown(modes[1], content.y, left_over.y)
        if (frame, shown) != self._fw_placed_for:  # which seldom follows from more content
            self._fw_placed_for = frame, shown
            self._fw_place(room, (room.size - self.gutters(content, left_over, modes, gap)).max(Vector2.ZERO))
        self.limit = (content - self.view.size).max(Vector2.ZERO)
        lengths, pages = content / self.unit, content.min(self.view.size) / self.unit
        for axis, bar in enumerate(self.pair):
            if not self._fw.is_freed:
                bar.visible = shown[axis]
                bar._fw_set_limits(lengths[axis], pages[axis])
        if self._fw_wanted is not None and self._fw_gui is not None:
            self.offset = self._fw_wanted
        return self.view

    def _fw_place(self, room: Rect2, size: Vector2) -> None:
        is_rtl = self._fw_layout.is_rtl
        self.view = Rect2(room.position.with_x(room.end.x - size.x) if is_rtl else room.position, size)
        width, height = min(self.thickness(1), room.size.x), min(self.thickness(0), room.size.y)
        self.horizontal._fw_layout.move_to(self.view.position.x, room.end.y - height)
        self.horizontal._fw_layout.resize(size.x, height)
        self.vertical._fw_layout.move_to(room.position.x if is_rtl else room.end.x - width, room.position.y)
        self.vertical._fw_layout.resize(width, size.y)

    def _sort_children(self) -> None:
        holder: Any = self.get_parent()
        holder._fw_arrange_view()

    def _fw_bar_moved(self, _: float) -> None:
        holder: Any = self.get_parent()
        holder._fw_scrolled()


def _is_shown(mode: ScrollMode, needed: float, room: float) -> bool:
    return mode is ScrollMode.SHOW_ALWAYS or (needed > room and mode in _SHOWS_IF_NEEDED)


class Scrolling(HidesParts, Control):
    """A Control with scroll bars of its own. A finger can swipe it, and it then glides to a stop."""

    scroll_started = Signal[()]()
    """Emitted when a finger starts to move it."""
    scroll_ended = Signal[()]()
    """Emitted when it has come to rest after that."""

    scroll_deadzone = Property(0.0, not_negative)
    """How far a finger moves before it scrolls, if that is more than the viewport's `gui_drag_threshold`."""

    clip_contents = True
    _fw_chosen_mouse_filter = MouseFilter.STOP

    @Part
    def _fw_bars(self) -> ScrollBars:
        return ScrollBars()

    def get_h_scroll_bar(self) -> HScrollBar:
        """Its horizontal bar, which is hidden while there is no need for it."""
        self._fw_bars._fw_layout.require()
        return self._fw_bars.horizontal

    def get_v_scroll_bar(self) -> VScrollBar:
        """Its vertical bar, which is hidden while there is no need for it."""
        self._fw_bars._fw_layout.require()
        return self._fw_bars.vertical

    def _fw_arrange_view(self) -> None:
        """Call `_fw_bars.arrange` here. It follows a change of size or look, and `_fw_bars.queue_sort()`."""

    def _fw_scrolled(self) -> None:
        self.queue_redraw()

    def _fw_look_changed(self) -> None:
        super()._fw_look_changed()
        if (bars := Scrolling._fw_bars.existing(self)) is not None:
            bars.queue_sort()

    def _fw_enter_tree(self) -> None:
        super()._fw_enter_tree()
        self._fw_bars.queue_sort()
