"""The children of a box or a grid, in their cells."""

from __future__ import annotations

import sys
from bisect import bisect_left
from collections.abc import Iterable
from operator import attrgetter

from framework.ui.layout.joining import rejoin
from framework.ui.layout.lanes import Lanes
from framework.ui.layout.layout import EXPAND, FILL, Layout, slack_before

ONE_ROW = sys.maxsize  # as a number of columns
_MAX_SEARCHES = 8  # more moves than this between two layouts are a sort, for which starting afresh is cheaper
_rank_of = attrgetter("state.rank")


class Table:
    """Children in rows of `column_count`. A box has one column or one row.

    A child's size is kept up to date, but it learns its position only when that is read. So a change above it costs
    nothing, unless somebody has looked at it since the last one.
    """

    def __init__(self, column_count: int, column_gap: float, row_gap: float, alignment: int | None = None) -> None:
        """Only a box has an alignment."""
        self.column_count, self.is_box, self._alignment = column_count, alignment is not None, alignment or 0
        self.columns = Lanes(column_gap, self.is_box and column_count == ONE_ROW)
        self.rows = Lanes(row_gap, self.is_box and column_count == 1)
        self.children: list[Layout] = []
        self.is_outdated = False  # if so, it stays as it is until a new one takes its place
        self.unmeasured: dict[Layout, None] = {}
        self.displaced: dict[Layout, None] = {}  # those that the game has moved
        self._counted = 0  # how many children, from the first, are in the lanes
        self._hidden: dict[Layout, None] = {}
        self._unplaced: dict[Layout, None] = {}
        self._located: dict[Layout, None] = {}
        self._overlaps = column_gap < 0 or row_gap < 0  # if so, picking must hear of each child
        self._searches = 0
        self.right_edge: float | None = None  # where the first column begins, if they run from right to left
        self.is_rearranged = False  # if so, the displaced go back, and all hear of new sizes in tree order

    def add(self, child: Layout) -> None:
        if self.is_outdated:
            return
        index, rank = len(self.children), child.state.rank
        if index and rank < self.children[-1].state.rank:
            index = bisect_left(self.children, rank, key=_rank_of)
            self._make_way(index)
        self.children.insert(index, child)
        child.cell_of, child.index = self, index
        if index < self._counted:
            self._lanes_along().insert(index)
            child.needed_width = child.needed_height = 0.0
            self._count(child, index)

    def remove(self, child: Layout) -> None:
        child.cell_of = None
        if self.is_outdated:
            return
        index = self.index_of(child)
        self._make_way(index)
        if index < self._counted:
            self._uncount(child, index)
        del self.children[index]
        for each in (self.unmeasured, self.displaced, self._hidden, self._unplaced, self._located):
            each.pop(child, None)

    def hide(self, child: Layout) -> None:
        """It keeps its cell until the next layout, so that all that are hidden together stay where they were."""
        child.locate()
        self._hidden[child] = None

    def reorder(self, child: Layout) -> None:
        """For a child that may have changed places with its siblings."""
        index, neighbours = child.index, self.children[max(child.index - 1, 0) : child.index + 2]
        is_in_place = self.children[index : index + 1] == [child] and sorted(neighbours, key=_rank_of) == neighbours
        if not (is_in_place or self.is_outdated):
            self._searches += 1
            self.is_outdated = self._searches > _MAX_SEARCHES
            rejoin(child)

    def index_of(self, child: Layout) -> int:
        children, index = self.children, child.index
        if index >= len(children) or children[index] is not child:
            index = bisect_left(children, child.state.rank, key=_rank_of)
            if index == len(children) or children[index] is not child:  # it has just been moved
                index = children.index(child)
            child.index = index
        return index

    def measure(self) -> None:
        """Measures the children that have changed. A game's code runs here, and may change anything."""
        while self._hidden:
            if not (child := self._hidden.popitem()[0]).is_shown and child.cell_of is self:
                self.remove(child)
        while self._counted < len(self.children) and not self.is_outdated:
            child = self.children[self._counted]
            child.index = self._counted
            row, column = divmod(self._counted, self.column_count)
            if column == len(self.columns.lengths):
                self.columns.insert(column)
            if row == len(self.rows.lengths):
                self.rows.insert(row)
            self._count(child, self._counted)
        children, self.unmeasured = self.unmeasured, {}
        self._unplaced |= children
        self._measure(children)
        for column in list(self.columns.shrunk):
            self.columns.recount(column, [self.children[each].needed_width for each in self.column(column)])
        for row in list(self.rows.shrunk):
            self.rows.recount(row, [self.children[each].needed_height for each in self.row(row)])

    def place(self, width: float, height: float, is_rtl: bool) -> bool:
        """Sizes the children that have changed, or whose lanes have. Returns whether any lanes have moved."""
        columns, rows, is_row = self.columns, self.rows, self.column_count == ONE_ROW
        empty = 0 if is_row else max(self.column_count - self._counted, 0)  # as in Godot, these take their share
        resized = [self.column(each) for each in columns.divide(width, self._alignment if is_row else 0, empty)]
        resized += [self.row(each) for each in rows.divide(height, 0 if is_row else self._alignment, 0)]
        children, self._unplaced, self._searches = self._unplaced, {}, 0
        for indexes in resized if len(children) < self._counted else ():
            for index in indexes:
                child = self.children[index]
                children[child], child.index = None, index
        first = rows.first_moved * self.column_count
        if columns.first_moved < len(columns.lengths):
            first = min(first, columns.first_moved)
        if (right_edge := width if is_rtl else None) != self.right_edge:
            self.right_edge, first = right_edge, 0
        columns.first_moved = rows.first_moved = sys.maxsize
        if has_moved := first < self._counted:
            self._set_adrift(self._located_from(first))
        is_rearranged, self.is_rearranged = self.is_rearranged, False
        self._fit(sorted(children | self.displaced, key=_rank_of) if is_rearranged else children)
        return has_moved

    def locate(self, child: Layout) -> None:
        if (index := self.index_of(child)) < self._counted:
            row, column = divmod(index, self.column_count)
            child.x, child.y = self.columns.start_of(column) + child.inset_x, self.rows.start_of(row) + child.inset_y
            if self.right_edge is not None:
                child.x = self.right_edge - child.x
            child.is_adrift, self._located[child] = False, None

    def finds(self, child: Layout) -> bool:
        """Whether `child_at` gives this child for every point in its rectangle."""
        return child.is_upright and child not in self.displaced and not self._overlaps

    def child_at(self, x: float, y: float) -> Layout | None:
        if self.right_edge is not None:
            x = self.right_edge - x - 1e-6  # a cell still has its left edge, and not its right
        column = self.columns.lane_at(x) if self.column_count > 1 else 0
        row = self.rows.lane_at(y) if self._counted > self.column_count else 0
        index = row * self.column_count + column
        return self.children[index] if column >= 0 and 0 <= index < self._counted else None

    def column(self, column: int) -> range:
        return range(column, self._counted, self.column_count)

    def row(self, row: int) -> range:
        return range(row * self.column_count, min((row + 1) * self.column_count, self._counted))

    def _lanes_along(self) -> Lanes:
        return self.rows if self.column_count == 1 else self.columns

    def _make_way(self, index: int) -> None:
        """Before a child comes or goes. In a grid, all that follow it change lanes."""
        while not self.is_box and self._counted > index:
            self._uncount(self.children[self._counted - 1], self._counted - 1)
        self.is_rearranged = True

    def _ratios_of(self, child: Layout) -> tuple[float, float]:
        across, down = child.ratio if child.across & EXPAND else 0.0, child.ratio if child.down & EXPAND else 0.0
        return (across, down) if not self.is_box else (1.0, down) if self.column_count == 1 else (across, 1.0)

    def _count(self, child: Layout, index: int) -> None:
        child.ratio = child.state.node.size_flags_stretch_ratio if self.is_box else 1.0
        (row, column), (across, down) = divmod(index, self.column_count), self._ratios_of(child)
        self.columns.add_cell(column, child.needed_width, across)
        self.rows.add_cell(row, child.needed_height, down)
        self._counted += 1
        self.unmeasured[child] = self.unmeasured.pop(child, None)  # last, after those that had a cell already

    def _uncount(self, child: Layout, index: int) -> None:
        (row, column), (across, down) = divmod(index, self.column_count), self._ratios_of(child)
        self.columns.remove_cell(column, child.needed_width, across)
        self.rows.remove_cell(row, child.needed_height, down)
        self._counted -= 1
        self._located.pop(child, None)
        if len(self.columns.lengths) > self._counted:
            self.columns.delete(column)
        if (len(self.rows.lengths) - 1) * self.column_count >= self._counted:
            self.rows.delete(row)

    def _measure(self, children: dict[Layout, None]) -> None:
        for child in children:
            if child.cell_of is not self or child.is_measured:
                continue
            child.is_measured = True
            try:
                needed = child.state.node.get_combined_minimum_size()
            except Exception:
                child.is_measured, self.is_outdated = False, True
                raise
            width, height = needed.x, needed.y
            if child.cell_of is self and (index := self.index_of(child)) < self._counted:
                if width != child.needed_width:
                    self.columns.change_cell(index % self.column_count, child.needed_width, width)
                if height != child.needed_height:
                    self.rows.change_cell(index // self.column_count, child.needed_height, height)
            child.needed_width, child.needed_height = width, height

    def _located_from(self, first: int) -> list[Layout]:
        if self._counted - first > len(self._located):
            return [child for child in self._located if child.state.rank >= self.children[first].state.rank]
        for index in range(first, self._counted):  # they will be read again, and this saves searching for each
            self.children[index].index = index
        return [child for child in self.children[first:] if child in self._located]

    def _set_adrift(self, children: list[Layout]) -> None:
        for child in children:
            child.is_adrift = True
            self._located.pop(child, None)
            self.displaced.pop(child, None)
        for child in children:
            if child.cell_of is self:
                child.state.node._fw_placement_changed()

    def _fit(self, children: Iterable[Layout]) -> None:
        widths, heights, count = self.columns.lengths, self.rows.lengths, self.column_count
        is_rtl = self.right_edge is not None
        for child in children:
            if child.cell_of is not self or (index := self.index_of(child)) >= self._counted:
                continue
            width, height, x, y = widths[index % count], heights[index // count], 0.0, 0.0
            if width != child.needed_width and (not child.across & FILL or width < child.needed_width):
                x, width = slack_before(child.across, width - child.needed_width, is_rtl), child.needed_width
            if height != child.needed_height and (not child.down & FILL or height < child.needed_height):
                y, height = slack_before(child.down, height - child.needed_height), child.needed_height
            if is_rtl:
                x = widths[index % count] - x  # from the side that its column begins on
            is_in_place = child.is_adrift or (child in self._located and child not in self.displaced)
            if not is_in_place or x != child.inset_x or y != child.inset_y or self._overlaps:
                child.inset_x, child.inset_y = x, y
                self._set_adrift([child])
            if width != child.width or height != child.height:
                child.resize(width, height)
