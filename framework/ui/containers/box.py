"""Rows, columns and grids."""

from __future__ import annotations

import sys

from framework.core import Property, Vector2
from framework.core.vector2 import vector
from framework.ui.containers.container import EXPAND, Container
from framework.ui.containers.table import Table
from framework.ui.control.control import Control
from framework.ui.control.layout import LaidOut
from framework.ui.control.theming import theme_item
from framework.ui.enums import AlignmentMode, SizeFlags


class TableContainer(Container):
    """The base of the containers that give each child a cell. A box has one column or one row."""

    _fw_cell_table: Table | None = None

    def _fw_new_table(self) -> Table:
        raise NotImplementedError

    def _fw_ratios_of(self, child: Control) -> tuple[float | None, float | None]:
        """The share of spare room that a child asks for its column and for its row, if it does."""
        across, down = child._fw_size_flags
        return 1.0 if across & EXPAND else None, 1.0 if down & EXPAND else None

    def _fw_measured_table(self) -> Table:
        table = self._fw_cell_table
        if table is None:
            table = self._fw_cell_table = self._fw_new_table()
        for child in self._fw_children_missing_from(table):
            table.append(child, *self._fw_ratios_of(child))
        table.measure()
        return table

    def _get_minimum_size(self) -> Vector2:
        table = self._fw_measured_table()
        return vector(table.columns.needed_length(), table.rows.needed_length())

    def _fw_children_missing_from(self, table: Table) -> list[Control]:
        """Children are only ever added last, so this looks back from the end to one that the table has."""
        found = []
        for child in map(self.get_child, reversed(range(self.get_child_count()))):
            if child in table.places:
                break
            if isinstance(child, Control) and child._fw_is_arranged():
                found.append(child)
        return found[::-1]

    def _fw_child_went_stale(self, child: LaidOut) -> None:
        self._fw_is_layout_stale, self._fw_needed_size = True, None
        self._fw_unsettled_children[child] = None
        if (table := self._fw_cell_table) is not None and child in table.places:
            table.unmeasured[child] = None

    def _fw_child_flags_changed(self, child: LaidOut) -> None:
        if self._fw_cell_table is not None and child in self._fw_cell_table.places:
            self._fw_invalidate_layout()

    def _fw_invalidate_layout(self) -> None:
        self._fw_cell_table = None
        super()._fw_invalidate_layout()


class BoxContainer(TableContainer):
    """Lines its children up, with the theme's `separation` between them."""

    vertical = Property(False, bool, "update_minimum_size")
    """Whether it is a column."""
    alignment = Property(AlignmentMode.BEGIN, AlignmentMode, "queue_sort")
    """Where the children go when there is room left over."""
    separation: float = theme_item("separation", "The gap between children.")

    def add_spacer(self, begin: bool = False) -> Control:
        """Adds an empty child that takes up the spare room, last or at the beginning, and returns it."""
        spacer = self.add_child(Control(size_flags_horizontal=SizeFlags.EXPAND, size_flags_vertical=SizeFlags.EXPAND))
        if begin:
            self.move_child(spacer, 0)
        return spacer

    def _fw_new_table(self) -> Table:
        return Table(1 if self.vertical else sys.maxsize, self.separation, self.separation)

    def _fw_ratios_of(self, child: Control) -> tuple[float | None, float | None]:
        along = child.size_flags_stretch_ratio if child._fw_size_flags[self.vertical] & EXPAND else None
        return (1.0, along) if self.vertical else (along, 1.0)

    def _sort_children(self) -> None:
        table, (across, down) = self._fw_measured_table(), (0, self.alignment) if self.vertical else (self.alignment, 0)
        table.place(table.columns.divide(self._fw_rect_w, across), table.rows.divide(self._fw_rect_h, down))


class HBoxContainer(BoxContainer):
    """A row."""


class VBoxContainer(BoxContainer):
    """A column."""

    _fw_vertical = True


def _as_column_count(columns: int) -> int:
    if not isinstance(columns, int) or columns < 1:
        raise ValueError(f"a grid has a whole number of columns from 1 up, and cannot have {columns!r}")
    return columns


class GridContainer(TableContainer):
    """Fills rows of `columns` cells, with the theme's `h_separation` and `v_separation` between them."""

    columns = Property(1, _as_column_count, "update_minimum_size")
    """How many children go in a row."""

    def _fw_new_table(self) -> Table:
        return Table(self.columns, self._fw_theme_look["h_separation"], self._fw_theme_look["v_separation"])

    def _sort_children(self) -> None:
        table = self._fw_measured_table()
        empty = max(self.columns - len(table.children), 0)  # as in Godot, these take their share
        table.place(table.columns.divide(self._fw_rect_w, empty_lanes=empty), table.rows.divide(self._fw_rect_h))
