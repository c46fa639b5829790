"""A Tree's items and columns, and which cells are selected."""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Iterable, Iterator
from itertools import accumulate, takewhile
from typing import Any

from framework.ui.lists.branches import Branch
from framework.ui.lists.cells import Cell, Column
from framework.ui.lists.enums import TreeSelectMode


class Outline:
    """A listener may free any item, so each is asked whether it still `has` one after a signal."""

    def __init__(self, tree: Any) -> None:
        self.root: Branch | None = None
        self.entries = [Column()]
        self.edges = [0.0, 0.0]  # of the columns
        self.wrapped: dict[Branch, None] = {}  # those whose height depends on the columns' widths
        self.is_measured = False
        self.selected: dict[Branch, set[int]] = {}
        self.cursor: Branch | None = None
        self.column = self.button = -1  # the cursor's
        self._in_order: list[Branch] | None = None
        self._state = tree._fw  # which lets go of the Tree when that is freed, so there is no cycle
        tree._fw.on_free(self, "release")

    def __reduce__(self) -> tuple[Any, ...]:
        return Outline, (self.tree,), {"entries": self.entries}

    @property
    def tree(self) -> Any:
        return self._state.node

    def has(self, branch: Branch | None) -> bool:
        return branch is not None and branch.outline is self

    def touch(self, _column: int = 0) -> None:
        self._state.node._fw_entries_changed()

    def release(self) -> None:
        root, self.root = self.root, None
        self.wrapped, self.selected, self.cursor, self.column, self._in_order = {}, {}, None, -1, None
        if root is not None:
            root.release()

    def set_column_count(self, count: int) -> None:
        self.entries = self.entries[:count] + [Column() for _ in range(count - len(self.entries))]
        self.selected = {branch: kept for branch, each in self.selected.items() if (kept := each & {*range(count)})}
        self.column = min(self.column, count - 1)
        if self.root is not None:
            self.adopt(self.root)

    def adopt(self, top: Branch) -> None:
        count = len(self.entries)
        for branch in top.walk():
            branch.outline = self
            branch.entries = branch.entries[:count] + [Cell() for _ in range(count - len(branch.entries))]
        top.forget_sizes()

    def disown(self, top: Branch) -> None:
        for branch in top.walk():
            branch.outline = None
            self.selected.pop(branch, None)
            self.wrapped.pop(branch, None)
        if not self.has(self.cursor):
            self.cursor, self.column = None, -1
        if top is self.root:
            self.root = None
        self._in_order = None
        self.touch()

    def share_width(self, least: list[float], room: float) -> bool:
        """Among the columns. Returns whether any has changed."""
        spare, shares = room - sum(least), [each.ratio * each.expand for each in self.entries]
        extras = [spare * each // sum(shares) if spare >= sum(shares) > 0 else 0 for each in shares]
        before, self.edges = self.edges, list(accumulate(map(sum, zip(least, extras, strict=True)), initial=0.0))
        return before != self.edges

    def rows_from(self, y: float, step: int = 1) -> Iterator[tuple[Branch, float, int]]:
        while self.root is not None and (row := self.root.row_at(y)) is not None:
            yield row
            branch, top, depth = row
            while step > 0 and branch.total == branch.height and (after := branch.sibling(1)) and after.height:
                branch, top = after, top + branch.height  # which is quicker than coming down from the root
                yield branch, top, depth
            y = top + branch.height if step > 0 else top - 1

    # The selection

    def is_selected(self, branch: Branch, column: int) -> bool:
        return column in self.selected.get(branch, ())

    def next_selected(self, after: Branch | None) -> Branch | None:
        if self._in_order is None:
            self._in_order = sorted(self.selected, key=Branch.path)
        order = self._in_order
        start = 0 if after is None else bisect_right(order, after.path(), key=Branch.path)
        return next((order[at] for at in range(start, len(order)) if order[at] in self.selected), None)

    def forget_order(self) -> None:
        self._in_order = None

    def place_cursor(self, branch: Branch | None, column: int) -> None:
        self.cursor, self.column, self.button = branch, column, -1
        self.tree.queue_redraw()

    def select(self, branch: Branch, column: int) -> None:
        """As a game does it: where several can be selected, it adds one quietly."""
        if self.tree.select_mode is not TreeSelectMode.MULTI:
            self.select_only(branch, column)
        elif branch.entries[column].selectable:
            self._add(branch, [column])
            self.place_cursor(branch, column)

    def deselect(self, branch: Branch, column: int) -> None:
        mode = self.tree.select_mode
        if mode is TreeSelectMode.MULTI:
            self.place_cursor(branch, column)
        elif branch is self.cursor and (mode is TreeSelectMode.ROW or column == self.column):
            self.place_cursor(None, -1)
        if mode is TreeSelectMode.ROW or not (kept := self.selected.get(branch, set()) - {column}):
            self.selected.pop(branch, None)
        else:
            self.selected[branch] = kept

    def select_only(self, branch: Branch, column: int) -> None:
        tree, mode, before = self.tree, self.tree.select_mode, self.selected
        columns = self._selectable(branch, range(len(self.entries)) if mode is TreeSelectMode.ROW else [column])
        is_new = bool(columns) and (tree.allow_reselect or not before.get(branch, set()) >= {*columns})
        has_moved = bool(columns) and (branch is not self.cursor or column != self.column)
        self.selected = {}
        self._add(branch, columns)
        self.place_cursor(*((branch, column) if columns else (self.cursor, self.column)))
        if mode is not TreeSelectMode.MULTI:
            if is_new and mode is TreeSelectMode.SINGLE:
                tree.cell_selected.emit()
            if is_new:
                tree.item_selected.emit()
            return
        cells = {(each, at) for each, were in before.items() for at in were} | {(branch, at) for at in columns}
        for each, at in sorted(cells, key=lambda cell: (cell[0].path(), cell[1])):
            is_chosen = each is branch and at in columns
            if is_chosen and (is_new or has_moved):
                tree.cell_selected.emit()
            if self.has(each) and (is_new or not is_chosen):
                tree.multi_selected.emit(each.item, at, is_chosen)

    def toggle(self, branch: Branch, column: int) -> None:
        is_selected = self.is_selected(branch, column)
        if is_selected or branch.entries[column].selectable:
            (self.deselect if is_selected else self.select)(branch, column)
            self.tree.multi_selected.emit(branch.item, column, not is_selected)

    def select_rows(self, one: float, other: float, only: bool = False) -> None:
        """Every cell of the rows that start between two heights."""
        top, bottom = sorted((one, other))
        rows = [branch for branch, _, _ in takewhile(lambda row: row[1] <= bottom, self.rows_from(top))]
        wanted = {(branch, at): True for branch in rows for at in self._selectable(branch, range(len(self.entries)))}
        if only:
            wanted = {(branch, at): False for branch, each in self.selected.items() for at in sorted(each)} | wanted
        changes = [(*cell, is_on) for cell, is_on in wanted.items() if is_on != self.is_selected(*cell)]
        for branch, column, is_on in changes:
            self._add(branch, [column])
            if not is_on:
                self.selected[branch].remove(column)
        self.selected = {branch: each for branch, each in self.selected.items() if each}
        self.tree.queue_redraw()
        for branch, column, is_on in changes:
            if self.has(branch):
                self.tree.multi_selected.emit(branch.item, column, is_on)

    def _add(self, branch: Branch, columns: list[int]) -> None:
        if columns:
            self.selected.setdefault(branch, set()).update(columns)
        self._in_order = None

    @staticmethod
    def _selectable(branch: Branch, columns: Iterable[int]) -> list[int]:
        return [each for each in columns if branch.entries[each].selectable]
