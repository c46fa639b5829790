"""Rows, columns and grids."""

from __future__ import annotations

from itertools import accumulate

from framework.canvas.tracked import Tracked
from framework.core import Vector2
from framework.core.vector2 import vector
from framework.ui.container import EXPAND, Container, fit, share_out
from framework.ui.control import Control
from framework.ui.enums import AlignmentMode, SizeFlags
from framework.ui.layout import LaidOut


class Line:
    """What a box's children ask of it, and what each was given.

    It stays good while they change only across the line, so new text in one row of a long list moves no other.
    """

    def __init__(self, children: list[Control], is_vertical: bool) -> None:
        self._is_vertical = is_vertical
        self.breadths: dict[Control, float] = {}
        self.demands = {child: self._measure(child) for child in children}
        self.length = sum(length for length, _ in self.demands.values())
        self.changed: dict[Control, None] = {}
        self.size: tuple[float, float] | None = None  # of the box, when `spans` was worked out
        self.spans: dict[Control, tuple[float, float]] = {}

    def still_holds(self) -> bool:
        return all(self._measure(child) == self.demands[child] for child in self.changed)

    def divide(self, total: float, gap: float, alignment: AlignmentMode) -> None:
        room = total - gap * (len(self.demands) - 1)
        ratios = {index: ratio for index, (_, ratio) in enumerate(self.demands.values()) if ratio is not None}
        lengths = share_out(room, [length for length, _ in self.demands.values()], ratios)
        starts = accumulate((each + gap for each in lengths), initial=max(room - sum(lengths), 0) * alignment // 2)
        self.spans = dict(zip(self.demands, zip(starts, lengths, strict=False), strict=True))

    def _measure(self, child: Control) -> tuple[float, float | None]:
        """The length that it needs and, if it expands, its ratio."""
        needed = child.get_combined_minimum_size()
        if self._is_vertical:
            length, self.breadths[child], flags = needed.y, needed.x, child.size_flags_vertical
        else:
            length, self.breadths[child], flags = needed.x, needed.y, child.size_flags_horizontal
        return length, child.size_flags_stretch_ratio if flags._value_ & EXPAND else None


class BoxContainer(Container):
    """Lines its children up, with the theme's `separation` between them."""

    vertical = Tracked(False, bool, "update_minimum_size")
    """Whether it is a column."""
    alignment = Tracked(AlignmentMode.BEGIN, AlignmentMode, "queue_sort")
    """Where the children go when there is room left over."""

    _box_line: Line | None = None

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
        line = self._survey()
        length = line.length + self.separation * max(len(line.demands) - 1, 0)
        breadth = max(line.breadths.values(), default=0.0)
        return vector(breadth, length) if self.vertical else vector(length, breadth)

    def _sort_children(self) -> None:
        line, vertical, width, height = self._survey(), self.vertical, self._rect_w, self._rect_h
        changed, line.changed = line.changed, {}
        if line.size != (width, height):
            line.size, changed = (width, height), dict.fromkeys(line.demands)
            line.divide(height if vertical else width, self.separation, self.alignment)
        for child in changed:
            start, length = line.spans[child]
            if vertical:
                fit(child, 0, start, width, length)
            else:
                fit(child, start, 0, length, height)

    def _survey(self) -> Line:
        if self._box_line is None or not self._box_line.still_holds():
            self._box_line = Line(self.get_arranged_children(), self.vertical)
        return self._box_line

    def _child_went_stale(self, child: LaidOut) -> None:
        super()._child_went_stale(child)
        if self._box_line is not None and isinstance(child, Control) and child in self._box_line.demands:
            self._box_line.changed[child] = None

    def _invalidate_layout(self) -> None:
        self._box_line = None
        super()._invalidate_layout()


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
        wide = {n % columns for n, child in enumerate(children) if child.size_flags_horizontal._value_ & EXPAND}
        tall = {n // columns for n, child in enumerate(children) if child.size_flags_vertical._value_ & EXPAND}
        empty = range(len(widths), columns)  # as in Godot, these take their share
        widths = share_out(room.x, widths + [0.0] * len(empty), dict.fromkeys([*sorted(wide), *empty], 1.0))
        heights = share_out(room.y, heights, dict.fromkeys(sorted(tall), 1.0))
        lefts = list(accumulate((each + self._look["h_separation"] for each in widths), initial=0))
        tops = list(accumulate((each + self._look["v_separation"] for each in heights), initial=0))
        for index, child in enumerate(children):
            row, column = divmod(index, columns)
            fit(child, lefts[column], tops[row], widths[column], heights[row])

    def _minimums(self, children: list[Control]) -> tuple[list[float], list[float]]:
        sizes, columns = [child.get_combined_minimum_size() for child in children], self.columns
        xs, ys = [each.x for each in sizes], [each.y for each in sizes]
        widths = [max(xs[column::columns]) for column in range(min(columns, len(sizes)))]
        return widths, [max(ys[first : first + columns]) for first in range(0, len(sizes), columns)]

    def _gaps(self, columns: int, rows: int) -> Vector2:
        return vector(self._look["h_separation"] * max(columns - 1, 0), self._look["v_separation"] * max(rows - 1, 0))
