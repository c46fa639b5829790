"""Rows, columns and grids."""

from __future__ import annotations

from framework.core import Property, Vector2
from framework.core.vector2 import vector
from framework.ui.containers.container import Container
from framework.ui.control.control import Control
from framework.ui.control.theming import theme_item
from framework.ui.enums import AlignmentMode, SizeFlags
from framework.ui.layout.table import ONE_ROW, Table


class TableContainer(Container):
    """The base of the containers that give each child a cell. A box has one column or one row."""

    def _fw_new_table(self) -> Table:
        raise NotImplementedError

    def _fw_measured_table(self) -> Table:
        table = self._fw_layout.table
        if table is None or table.is_outdated:
            table = self._fw_layout.table = self._fw_new_table()
            for child in self._fw_layout.get_children():
                child.cell_of = None
                if child.container is not None and child.is_shown:
                    table.add(child)
        table.measure()
        return table

    def _get_minimum_size(self) -> Vector2:
        table = self._fw_measured_table()
        return vector(table.columns.needed_length(), table.rows.needed_length())

    def _sort_children(self) -> None:
        layout = self._fw_layout
        if self._fw_measured_table().place(layout.width, layout.height, layout.is_rtl):
            self._fw_mouse_role_changed()  # another child may be under the pointer now


class BoxContainer(TableContainer):
    """Lines its children up, with the theme's `separation` between them."""

    vertical = Property(False, bool, "update_minimum_size")
    """Whether it is a column."""
    alignment = Property(AlignmentMode.BEGIN, AlignmentMode, "queue_sort")
    """Where the children go when there is room left over."""
    separation: float = theme_item("separation", float, "The gap between children.")

    _fw_derived = ("separation",)

    def add_spacer(self, begin: bool = False) -> Control:
        """Adds an empty child that takes up the spare room, last or at the beginning, and returns it."""
        spacer = self.add_child(Control(size_flags_horizontal=SizeFlags.EXPAND, size_flags_vertical=SizeFlags.EXPAND))
        if begin:
            self.move_child(spacer, 0)
        return spacer

    def _fw_new_table(self) -> Table:
        return Table(1 if self.vertical else ONE_ROW, self.separation, self.separation, self.alignment)


class HBoxContainer(BoxContainer):
    """A row."""


class VBoxContainer(BoxContainer):
    """A column."""

    vertical = True


def _as_column_count(columns: int) -> int:
    if not isinstance(columns, int) or columns < 1:
        raise ValueError(f"a grid has a whole number of columns from 1 up, and cannot have {columns!r}")
    return columns


class GridContainer(TableContainer):
    """Fills rows of `columns` cells, with the theme's `h_separation` and `v_separation` between them."""

    columns = Property[int](1, _as_column_count, "update_minimum_size")
    """How many children go in a row."""

    def _fw_new_table(self) -> Table:
        return Table(self.columns, self._fw_look["h_separation"], self._fw_look["v_separation"])
