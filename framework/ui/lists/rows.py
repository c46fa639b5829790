"""What an ItemList, a Tree and a menu have in common."""

from __future__ import annotations

from functools import cached_property
from typing import Any

from framework.core import Color, Rect2, Vector2
from framework.input import InputEvent, InputEventMouse, InputEventMouseButton, InputEventMouseMotion
from framework.input.devices import WHEEL_DIRECTIONS
from framework.ui.containers.scrolling import Scrolling
from framework.ui.enums import FocusMode
from framework.ui.lists.painter import from_start
from framework.ui.lists.search import Search
from framework.ui.theme.stylebox import StyleBox


class Rows(Scrolling):
    """Lays its rows out once for any number of changes. Sideways, it scrolls from where its text starts."""

    focus_mode = FocusMode.ALL
    _fw_is_outdated = _fw_must_reveal = False
    _fw_pointer: Vector2 | None = None
    _fw_touch: InputEventMouseButton | None = None
    _fw_lit_part: object = None

    @cached_property
    def _fw_search(self) -> Search:
        return Search()

    # For subclasses

    def _fw_forget_sizes(self) -> None:
        """Has every row measured again."""

    def _fw_fits_content(self) -> bool:
        """Whether its minimum size follows its rows."""
        return False

    def _fw_arrange_rows(self, room: Rect2) -> None:
        """Measures what has changed, and calls `_fw_bars.arrange`."""

    def _fw_cursor_rect(self) -> Rect2 | None:
        """Where the keys are at work, from the corner of its content."""

    def _fw_part_at(self, point: Vector2) -> object:
        """What lights up under a pointer there."""

    def _fw_click(self, event: InputEventMouseButton) -> None:
        """A press or a release, but not the wheel."""

    def _fw_take_key(self, event: InputEvent, now: float) -> bool:
        """Returns whether it had a use for an event that is not a pointer's."""
        return False

    # Layout

    def _fw_entries_changed(self) -> None:
        if not self._fw_is_outdated:
            self._fw_is_outdated = True
            self.queue_redraw()
            self._fw_bars.queue_sort()
        if self._fw_layout.needed is not None and self._fw_fits_content():
            self.update_minimum_size()

    def _fw_reveal_cursor(self) -> None:
        self._fw_must_reveal = True
        self._fw_bars.queue_sort()

    def _fw_look_changed(self) -> None:
        self._fw_forget_sizes()
        self._fw_is_outdated = True
        super()._fw_look_changed()

    def _fw_size_changed(self) -> None:
        super()._fw_size_changed()
        self._fw_entries_changed()

    def _fw_room(self) -> Rect2:
        return self.get_theme_stylebox("panel").get_content_rect(self.size)

    def _fw_arrange_view(self) -> None:
        self._fw_is_outdated, bars = False, self._fw_bars
        bars.horizontal.scale = Vector2(-1, 1) if self._fw_layout.is_rtl else Vector2.ONE
        bars.horizontal.pivot_offset_ratio = Vector2(0.5, 0)
        self._fw_arrange_rows(self._fw_room())
        if self._fw_must_reveal and self._fw_gui is not None:
            self._fw_must_reveal = False
            if (cursor := self._fw_cursor_rect()) is not None:
                bars.reveal(cursor)

    def _fw_settled_view(self) -> Rect2:
        """The view as if it were not mirrored, once its rows are laid out."""
        self._fw_bars._fw_layout.require()
        if self._fw_is_outdated:  # outside a tree, or in the midst of a layout
            self._fw_arrange_view()
        return self._fw_as_laid_out(self._fw_bars.view)

    # Input

    def _fw_gui_input(self, event: InputEvent) -> None:
        assert self._fw_gui is not None
        now = self._fw_gui.now
        self._fw_settled_view()
        if self._fw_bars.take(event):
            return
        if isinstance(event, InputEventMouseMotion):
            self._fw_point_at(event.position)
        elif isinstance(event, InputEventMouseButton):
            if event.button_index not in WHEEL_DIRECTIONS:
                self._fw_take_click(event)
        elif not isinstance(event, InputEventMouse) and event.is_pressed():
            root = self.get_tree().root  # since a listener may take it out of the tree
            if self._fw_take_key(event, now):
                root.set_input_as_handled()

    def _fw_take_click(self, event: InputEventMouseButton) -> None:
        """A finger's press waits for its release, since it may be the start of a swipe."""
        if event.pressed and event.device < 0:
            self._fw_touch = event
            return
        touch, self._fw_touch = self._fw_touch, None
        if touch is not None and not (event.pressed or event.canceled):
            self._fw_click(touch)
        if self._fw_gui is not None:
            self._fw_click(event)

    def _fw_abandon_press(self) -> None:
        self._fw_touch = None

    def _fw_point_at(self, point: Vector2) -> None:
        self._fw_pointer = point
        before, self._fw_lit_part = self._fw_lit_part, self._fw_part_at(point)
        if before != self._fw_lit_part:
            self.queue_redraw()

    def _fw_hovered_part(self) -> Any:
        """Asked afresh, since rows move under a pointer that rests."""
        self._fw_lit_part = None if self._fw_pointer is None else self._fw_part_at(self._fw_pointer)
        return self._fw_lit_part

    def _fw_hover_changed(self) -> None:
        if not self._fw_hover_count:
            self._fw_pointer = self._fw_lit_part = None
            self.queue_redraw()

    def _fw_drag_point(self) -> Vector2:
        view = self._fw_settled_view()
        if (cursor := self._fw_cursor_rect()) is None:
            return super()._fw_drag_point()
        return from_start(self, view.position - self._fw_bars.offset + cursor.get_center())

    def _fw_style_for(self, is_selected: bool, is_hovered: bool, has_focus: bool) -> tuple[StyleBox | None, Color]:
        """The box behind a row, and the colour of its text."""
        look = self._fw_look
        state = "_".join(["hovered"] * is_hovered + ["selected"] * is_selected)
        if not state:
            return None, look["font_color"]
        return look[state + "_focus" * (has_focus and is_selected)], look[f"font_{state}_color"] or look["font_color"]
