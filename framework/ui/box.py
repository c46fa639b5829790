"""Rows, columns and grids."""

from __future__ import annotations

from itertools import accumulate

from framework.canvas.tracked import Tracked
from framework.core import Vector2
from framework.core.vector2 import vector
from framework.ui.container import EXPAND, Container, fit, share_out
from framework.ui.control import Control
from framework.ui.enums import AlignmentMode, SizeFlags


class BoxContainer(Container):
    """Lines its children up, with the theme's `separation` between them."""

    vertical = Tracked(False, bool, "update_minimum_size")
    """Whether it is a column."""
    alignment = Tracked(AlignmentMode.BEGIN, AlignmentMode, "queue_sort")
    """Where the children go when there is room left over."""

    @property
    def separation(self) -> float:
        """The gap between children. Setting it overrides the theme's."""
        return self.get_theme_constant("separation")

    @separation.setter
    def separation(self, separation: float) -> None:
        self.add_theme_override("separation", separation)

    def add_spacer(self) -> Control:
        """Adds an empty child that takes up the spare room, and returns it."""
        return self.add_child(Control(size_flags_horizontal=SizeFlags.EXPAND, size_flags_vertical=SizeFlags.EXPAND))

    def _get_minimum_size(self) -> Vector2:
        sizes = [child._needed_size or child.get_combined_minimum_size() for child in self.get_arranged_children()]
        if not sizes:
            return Vector2.ZERO
        widths, heights = [each.x for each in sizes], [each.y for each in sizes]
        gaps = self.separation * (len(sizes) - 1)
        return vector(max(widths), sum(heights) + gaps) if self.vertical else vector(sum(widths) + gaps, max(heights))

    def _sort_children(self) -> None:
        children, vertical, gap = self.get_arranged_children(), self.vertical, self.separation
        sizes = [child._needed_size or child.get_combined_minimum_size() for child in children]
        width, height = self._rect_w, self._rect_h
        ratios = {
            index: child.size_flags_stretch_ratio
            for index, child in enumerate(children)
            if (child._tracked_size_flags_vertical if vertical else child._tracked_size_flags_horizontal)._value_
            & EXPAND
        }
        room = (height if vertical else width) - gap * (len(children) - 1)
        lengths = share_out(room, [each.y if vertical else each.x for each in sizes], ratios)
        at = max(room - sum(lengths), 0) * self.alignment // 2
        for child, length in zip(children, lengths, strict=True):
            if vertical:
                fit(child, 0, at, width, length)
            else:
                fit(child, at, 0, length, height)
            at += length + gap


class HBoxContainer(BoxContainer):
    """A row."""


class VBoxContainer(BoxContainer):
    """A column."""

    _tracked_vertical = True


def _as_column_count(columns: int) -> int:
    if not isinstance(columns, int) or columns < 1:
        raise ValueError(f"a grid has a whole number of columns from 1 up, and cannot have {columns!r}")
    return columns


class GridContainer(Container):
    """Fills rows of `columns` cells, with the theme's `h_separation` and `v_separation` between them."""

    columns = Tracked(1, _as_column_count, "update_minimum_size")
    """How many children go in a row."""

    def _get_minimum_size(self) -> Vector2:
        widths, heights = self._minimums(self.get_arranged_children())
        gaps = self._gaps(len(widths), len(heights))
        return vector(sum(widths), sum(heights)) + gaps

    def _sort_children(self) -> None:
        children, columns = self.get_arranged_children(), self.columns
        widths, heights = self._minimums(children)
        room = self.size - self._gaps(len(widths), len(heights))
        wide = {
            n % columns for n, child in enumerate(children) if child._tracked_size_flags_horizontal._value_ & EXPAND
        }
        tall = {n // columns for n, child in enumerate(children) if child._tracked_size_flags_vertical._value_ & EXPAND}
        empty = range(len(widths), columns)  # as in Godot, these take their share
        widths = share_out(room.x, widths + [0.0] * len(empty), dict.fromkeys([*sorted(wide), *empty], 1.0))
        heights = share_out(room.y, heights, dict.fromkeys(sorted(tall), 1.0))
        lefts = list(accumulate((each + self._look["h_separation"] for each in widths), initial=0))
        tops = list(accumulate((each + self._look["v_separation"] for each in heights), initial=0))
        for index, child in enumerate(children):
            row, column = divmod(index, columns)
            fit(child, lefts[column], tops[row], widths[column], heights[row])

    def _minimums(self, children: list[Control]) -> tuple[list[float], list[float]]:
        sizes, columns = [child._needed_size or child.get_combined_minimum_size() for child in children], self.columns
        xs, ys = [each.x for each in sizes], [each.y for each in sizes]
        widths = [max(xs[column::columns]) for column in range(min(columns, len(sizes)))]
        return widths, [max(ys[first : first + columns]) for first in range(0, len(sizes), columns)]

    def _gaps(self, columns: int, rows: int) -> Vector2:
        return vector(self._look["h_separation"] * max(columns - 1, 0), self._look["v_separation"] * max(rows - 1, 0))
