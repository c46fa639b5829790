"""Rows and columns that wrap."""

from __future__ import annotations

from typing import NamedTuple

from framework.core import Property, Vector2
from framework.core.vector2 import vector
from framework.ui.containers.container import Container
from framework.ui.enums import AlignmentMode, LastWrapAlignmentMode
from framework.ui.layout.layout import EXPAND, Layout


class _Line(NamedTuple):
    """Lengths are along the line, and breadths across it."""

    cells: list[tuple[Layout, float, float]]  # each with its length and breadth
    length: float
    breadth: float


class FlowContainer(Container):
    """Lines its children up, and starts a new line when one is full. It asks for the room that its lines take."""

    vertical = Property(False, bool, "update_minimum_size")
    """Whether its lines are columns."""
    alignment = Property(AlignmentMode.BEGIN, AlignmentMode, "queue_sort")
    """Where the children of a line go when there is room left over."""
    last_wrap_alignment = Property(LastWrapAlignmentMode.INHERIT, LastWrapAlignmentMode, "queue_sort")
    """Where a last line that is not full goes, against the line before it."""
    reverse_fill = Property(False, bool, "queue_sort")
    """Whether rows pile up from the bottom, and columns from the far side."""

    _fw_wrapped_at = 0.0

    def get_line_count(self) -> int:
        """How many lines its children take."""
        self._fw_layout.require()
        return len(self._fw_lines())

    def _fw_room(self) -> float:
        return (self._fw_layout.height if self.vertical else self._fw_layout.width) // 1

    def _fw_gaps(self) -> tuple[float, float]:
        """Between children, and between lines."""
        across, down = self._fw_look["h_separation"], self._fw_look["v_separation"]
        return (down, across) if self.vertical else (across, down)

    def _fw_lines(self) -> list[_Line]:
        room, gap, is_vertical = self._fw_room(), self._fw_gaps()[0], self.vertical
        lines: list[_Line] = []
        cells: list[tuple[Layout, float, float]] = []
        taken, widest = -gap, 0.0
        for child in self._fw_layout.get_arranged():
            needed = child.get_needed()
            length, breadth = (needed.y, needed.x) if is_vertical else (needed.x, needed.y)
            if cells and taken + gap + length > room:
                lines.append(_Line(cells, taken, widest))
                cells, taken, widest = [], -gap, 0.0
            cells.append((child, length, breadth))
            taken += gap + length
            if breadth > widest:
                widest = breadth
        return [*lines, _Line(cells, max(taken, 0), widest)]

    def _get_minimum_size(self) -> Vector2:
        lines, self._fw_wrapped_at = self._fw_lines(), self._fw_room()
        longest = max([length for line in lines for _, length, _ in line.cells], default=0)
        depth = sum(line.breadth for line in lines) + self._fw_gaps()[1] * (len(lines) - 1)
        return vector(depth, longest) if self.vertical else vector(longest, depth)

    def _fw_size_changed(self) -> None:
        super()._fw_size_changed()
        if self._fw_room() != self._fw_wrapped_at:
            self.update_minimum_size()

    def _fw_indent(self, line: _Line, before: _Line | None) -> float:
        room, share = self._fw_room(), self.alignment / 2
        if before is None or not self.last_wrap_alignment or line.length + line.cells[-1][1] > room:
            return (room - line.length) * share // 1
        return (
            (room - before.length) * share + (before.length - line.length) * (self.last_wrap_alignment - 1) / 2
        ) // 1

    def _sort_children(self) -> None:
        if self._fw_layout.is_stale:  # its new length needs a new depth, and it is about to be sorted again
            return
        layout, lines, (gap, line_gap), is_vertical = self._fw_layout, self._fw_lines(), self._fw_gaps(), self.vertical
        is_rtl, is_reversed, depth = layout.is_rtl, self.reverse_fill, 0.0
        flips_x, flips_y = (is_rtl != is_reversed, False) if is_vertical else (is_rtl, is_reversed)
        for line in lines:
            ratios = {
                child: child.state.node.size_flags_stretch_ratio
                for child, _, _ in line.cells
                if (child.down if is_vertical else child.across) & EXPAND and not child.state.is_freed
            }
            total, spare = sum(ratios.values()), self._fw_room() - line.length
            before = lines[-2] if line is lines[-1] and len(lines) > 1 else None
            start = 0.0 if total else self._fw_indent(line, before)
            for child, length, breadth in line.cells:
                if total and child in ratios:
                    length += spare * ratios[child] // total
                if (child.across if is_vertical else child.down) & ~EXPAND:
                    breadth = line.breadth
                x, y, width, height = (
                    (depth, start, breadth, length) if is_vertical else (start, depth, length, breadth)
                )
                x, y = layout.width - x - width if flips_x else x, layout.height - y - height if flips_y else y
                child.fit(x, y, width, height, is_rtl)
                start += length + gap
            depth += line.breadth + line_gap


class HFlowContainer(FlowContainer):
    """Rows that wrap."""


class VFlowContainer(FlowContainer):
    """Columns that wrap."""

    vertical = True
