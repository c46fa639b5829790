"""Panes with bars between them that the player drags."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import Any, cast

from framework.canvas import Texture2D
from framework.core import Property, Rect2, Signal, Vector2
from framework.core.conversions import finite
from framework.core.vector2 import vector
from framework.input import CursorShape
from framework.ui.containers.container import Container
from framework.ui.control.control import Control
from framework.ui.enums import BuiltInTheme, DraggerVisibility, FocusMode, MouseFilter
from framework.ui.layout.layout import Layout
from framework.ui.layout.panes import Panes
from framework.ui.parts import HidesParts
from framework.ui.theme.stylebox import draw_part
from framework.ui.widgets.handle import Handle

_NUDGE = 16
_GRIP = Vector2(4, 32)  # of a grabber that is a style box, between panes that are side by side

_Box = tuple[float, float, float, float]  # x, y, width, height


def _as_offsets(offsets: Iterable[float]) -> tuple[int, ...]:
    return tuple(map(int, map(finite, offsets)))


class _Dragger(Handle):
    _fw_is_internal = True
    index = 0
    bar = Rect2()  # the gap between the panes, which is what shows of it
    grip = 0.0  # from the pointer to the bar's place

    @property
    def split(self) -> SplitContainer:
        return cast(SplitContainer, self.get_parent())

    def _fw_place_of(self, point: Vector2) -> float:
        point += self.position
        return point.y if self.split.vertical else -point.x if self.split.is_layout_rtl() else point.x

    def _fw_taken(self, point: Vector2 | None) -> None:
        if point is not None:
            self.grip = self.split._fw_places()[self.index] - self._fw_place_of(point)
        self.split.drag_started.emit()

    def _fw_dragged_to(self, point: Vector2) -> None:
        self.split._fw_move_bar(self.index, self._fw_place_of(point) + self.grip)

    def _fw_nudged(self, direction: Vector2) -> None:
        shift = self._fw_place_of(direction * _NUDGE) - self._fw_place_of(Vector2.ZERO)
        self.split._fw_move_bar(self.index, self.split._fw_places()[self.index] + shift)

    def _fw_let_go(self) -> None:
        self.split.drag_ended.emit()

    def _fw_draw(self) -> None:
        split, bar = self.split, self.bar
        look = split._fw_look
        look["split_bar_background"].draw(self, bar)
        is_lit = self._fw_is_held or self._fw_hover_count or self._fw_shows_focus()
        if (is_lit or not look["autohide"]) and split.dragging_enabled and not split.dragger_visibility:
            grabber = split._fw_grabber()
            size = grabber.get_size() if isinstance(grabber, Texture2D) else split._fw_oriented(*_GRIP).min(bar.size)
            grabber = (self._fw_is_held and look["grabber_highlight"]) or grabber
            draw_part(self, grabber, Rect2((bar.get_center() - size / 2).floor(), size))
        self._fw_draw_focus(bar)


class SplitContainer(HidesParts, Container):
    """Shares its length among its children, with a bar between each two that the player can drag.

    A bar starts after the children that do not expand, or where the stretch ratios of those that do put it.
    """

    dragged = Signal[int]()
    """Emitted with the new offset of the bar that the player moved."""
    drag_started = Signal[()]()
    drag_ended = Signal[()]()

    split_offsets = Property[Sequence[int]]((0,), _as_offsets, "queue_sort")
    """How far each bar is from where it starts."""
    collapsed = Property(False, bool, "queue_sort")
    """Whether the bars stay where they start, and cannot be dragged."""
    dragging_enabled = Property(True, bool, "queue_sort")
    """Whether the player can move the bars."""
    dragger_visibility = Property(DraggerVisibility.VISIBLE, DraggerVisibility, "update_minimum_size")
    """Whether a bar shows its grabber, and whether it takes any room."""
    vertical = Property(False, bool, "update_minimum_size")
    """Whether its children lie one above another."""
    drag_area_margin_begin = Property(0.0, finite, "queue_sort")
    """How much of the start of a bar cannot be grabbed."""
    drag_area_margin_end = Property(0.0, finite, "queue_sort")
    """How much of its end cannot."""
    drag_area_offset = Property(0.0, finite, "queue_sort")
    """How far what can be grabbed is shifted off the bar, as to keep clear of a scroll bar."""

    _fw_derived = ("split_offset",)
    _fw_last_sort: tuple[Sequence[Layout], Sequence[int]] = (), ()  # its panes and its offsets then

    @property
    def split_offset(self) -> int:
        """The first of `split_offsets`."""
        return self.split_offsets[0] if self.split_offsets else 0

    @split_offset.setter
    def split_offset(self, offset: int) -> None:
        self.split_offsets = offset, *self.split_offsets[1:]

    def clamp_split_offset(self, priority_index: int = 0) -> None:
        """Sets the offsets to where the bars really are. The one at that index pushes its neighbours out of its way."""
        self._fw_layout.require()
        if places := self._fw_places(priority_index):
            self._fw_put_bars(places)

    def get_drag_area_controls(self) -> list[Control]:
        """The Control of each bar. What you add to one moves with it."""
        return list(self._fw_draggers(len(self.get_arranged_children()) - 1))

    def get_drag_area_control(self) -> Control:
        """The first of those."""
        return self.get_drag_area_controls()[0]

    def get_arranged_children(self) -> list[Control]:
        return [child for child in super().get_arranged_children() if not child._fw_is_internal]

    def _fw_draggers(self, wanted: int) -> list[_Dragger]:
        """It keeps any that it has no more use for, since a pane that is hidden often comes back."""
        found = [node for child in self._fw_layout.get_children() if isinstance(node := child.state.node, _Dragger)]
        while not found or len(found) < wanted:
            mode = FocusMode.NONE if self.built_in_theme is BuiltInTheme.GODOT else FocusMode.ALL  # Tab skips Godot's
            found.append(self.add_child(_Dragger(name="Dragger", focus_mode=mode)))
        return found

    def _fw_oriented(self, along: float, across: float) -> Vector2:
        return vector(across, along) if self.vertical else vector(along, across)

    def _fw_grabber(self) -> Any:
        look = self._fw_look
        return look.get("grabber") or look["v_grabber" if self.vertical else "h_grabber"]

    def _fw_gap(self) -> float:
        if self.dragger_visibility is DraggerVisibility.HIDDEN_COLLAPSED:
            return 0
        grabber = self._fw_grabber()
        least = grabber.get_size()[self.vertical] if isinstance(grabber, Texture2D) else 0
        return max(self.get_theme_constant("separation"), least)

    def _fw_panes(self) -> Panes:
        layout, is_vertical = self._fw_layout, self.vertical
        layouts = [child for child in layout.get_arranged() if not child.state.node._fw_is_internal]
        return Panes(layouts, layout.height if is_vertical else layout.width, self._fw_gap(), is_vertical)

    def _fw_places(self, priority: int = 0) -> list[float]:
        return self._fw_panes().places(() if self.collapsed else self.split_offsets, priority)

    def _fw_move_bar(self, bar: int, place: float) -> None:
        if bar < len(before := self._fw_places()):
            self._fw_put_bars([*before[:bar], place, *before[bar + 1 :]])
            self._fw_put_bars(places := self._fw_places(bar))
            if places != before:
                self.dragged.emit(self.split_offsets[bar])

    def _fw_put_bars(self, places: Iterable[float]) -> None:
        starts = self._fw_panes().starts()
        self.split_offsets = [round(place - start) for place, start in zip(places, starts, strict=False)]

    def _get_minimum_size(self) -> Vector2:
        return self._fw_oriented(self._fw_panes().needed_length(), self._fw_largest_child()[not self.vertical] // 1)

    def _fw_slice(self, start: float, length: float, before: float = 0.0, after: float = 0.0) -> _Box:
        layout = self._fw_layout
        if self.vertical:
            x, y, width, height = before, start, max(layout.width - before - after, 0.0), length
        else:
            x, y, width, height = start, before, length, max(layout.height - before - after, 0.0)
        return layout.width - x - width if layout.is_rtl else x, y, width, height

    def _sort_children(self) -> None:
        layout, panes, (before, offsets) = self._fw_layout, self._fw_panes(), self._fw_last_sort
        now, gap, is_collapsed = panes.layouts, panes.gap, self.collapsed
        if now != before and offsets == self.split_offsets and not is_collapsed:
            fewer, more = sorted((len(before), len(now)))
            if fewer > 1 and more > 2:  # one of three or more has come or gone
                self._fw_put_bars(panes.kept_places())
        self._fw_last_sort = now, self.split_offsets
        places, start = panes.places(() if is_collapsed else self.split_offsets), 0.0
        for pane, end in zip(now, [*places, layout.height if self.vertical else layout.width], strict=False):
            pane.fit(*self._fw_slice(start, end - start), layout.is_rtl)
            start = end + gap
        for index, dragger in enumerate(self._fw_draggers(len(places))):
            dragger.index, dragger.visible = index, index < len(places) and not is_collapsed
            if dragger.visible:
                self._fw_fit_dragger(dragger, places[index], gap)

    def _fw_fit_dragger(self, dragger: _Dragger, place: float, gap: float) -> None:
        begin, end, is_free = self.drag_area_margin_begin, self.drag_area_margin_end, self.dragging_enabled
        thickness = max(gap, self._fw_look["minimum_grab_thickness"])
        area = self._fw_slice(place - (thickness - gap) / 2 + self.drag_area_offset, thickness, begin, end)
        x, y, width, height = self._fw_slice(place, gap, begin, end)
        dragger.bar = Rect2(vector(x - area[0], y - area[1]), vector(width, height))
        dragger.mouse_default_cursor_shape = CursorShape.VSPLIT if self.vertical else CursorShape.HSPLIT
        if dragger._fw_is_greyed_out == is_free:
            dragger.mouse_filter = MouseFilter.STOP if is_free else MouseFilter.IGNORE
            dragger._fw_grey_out(not is_free)
        dragger.queue_redraw()
        dragger._fw_layout.fit(*area, self._fw_layout.is_rtl)


class HSplitContainer(SplitContainer):
    """Panes side by side."""


class VSplitContainer(SplitContainer):
    """Panes one above another."""

    vertical = True
