"""The sums behind rows, columns and grids. They are kept, so a change costs only as much as it moves."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import accumulate

from framework.ui.containers.container import fit
from framework.ui.control.control import Control

Span = tuple[float, float]  # a start and a length


class Lanes:
    """A table's columns, or its rows: what each needs, and what it was given."""

    def __init__(self, gap: float) -> None:
        self.cells: list[list[float]] = []  # for each lane, what each of its children needs
        self.ratios: dict[int, float] = {}  # of the lanes that expand
        self.spans: list[Span] = []
        self._gap = gap
        self._needs: list[float] = []
        self._total = self._spare = 0.0
        self._shrunk: set[int] = set()  # their longest cell got shorter
        self._unchanged = 0  # how many lanes, from the first, need what they did when they got their spans

    def add_cell(self, lane: int, ratio: float | None) -> None:
        if lane == len(self.cells):
            self.cells.append([])
            self._needs.append(0.0)
        self.cells[lane].append(0.0)
        if ratio is not None and lane not in self.ratios:
            self.ratios[lane], self._unchanged = ratio, min(self._unchanged, lane)

    def set_cell(self, lane: int, place: int, need: float) -> None:
        cells, longest = self.cells[lane], self._needs[lane]
        if need > longest:
            self._set_need(lane, need)
        elif cells[place] == longest:
            self._shrunk.add(lane)
        cells[place] = need

    def needed_length(self) -> float:
        while self._shrunk:
            lane = self._shrunk.pop()
            self._set_need(lane, max(self.cells[lane]))
        return self._total + self._gap * max(len(self._needs) - 1, 0)

    def divide(self, length: float, alignment: int = 0, empty_lanes: int = 0) -> list[int]:
        """Gives the lanes their spans, and returns those whose spans are new."""
        spare, count = max(length - self.needed_length(), 0.0), len(self._needs)
        spare = spare if self.ratios or alignment else 0.0
        if spare == self._spare and self._unchanged == count:
            return []
        first = 0 if spare or self._spare else self._unchanged
        lengths, start = self._needs[first:], sum(self.spans[first - 1]) + self._gap if first else 0.0
        if spare:
            ratios = dict(sorted(self.ratios.items())) | dict.fromkeys(range(count, count + empty_lanes), 1.0)
            lengths = share_out(self._total + spare, lengths + [0.0] * empty_lanes, ratios)[:count]
            start = max(self._total + spare - sum(lengths), 0) * alignment // 2
        starts = accumulate((each + self._gap for each in lengths), initial=start)
        before, self.spans[first:] = dict(enumerate(self.spans[first:], first)), zip(starts, lengths, strict=False)
        self._spare, self._unchanged = spare, count
        return [lane for lane in range(first, count) if self.spans[lane] != before.get(lane)]

    def _set_need(self, lane: int, need: float) -> None:
        if need != self._needs[lane]:
            self._total += need - self._needs[lane]
            self._needs[lane], self._unchanged = need, min(self._unchanged, lane)


class Table:
    """Children in rows of `column_count`."""

    def __init__(self, column_count: int, column_gap: float, row_gap: float) -> None:
        self.columns, self.rows = Lanes(column_gap), Lanes(row_gap)
        self.children: list[Control] = []
        self.places: dict[Control, tuple[int, int]] = {}  # a row and a column
        self.unmeasured: dict[Control, None] = {}
        self._column_count = column_count
        self._unplaced: dict[Control, None] = {}

    def append(self, child: Control, column_ratio: float | None, row_ratio: float | None) -> None:
        row, column = self.places[child] = divmod(len(self.children), self._column_count)
        self.children.append(child)
        self.columns.add_cell(column, column_ratio)
        self.rows.add_cell(row, row_ratio)
        self.unmeasured[child] = None

    def column(self, column: int) -> list[Control]:
        return self.children[column :: self._column_count]

    def row(self, row: int) -> list[Control]:
        return self.children[row * self._column_count : (row + 1) * self._column_count]

    def measure(self) -> None:
        children, self.unmeasured = self.unmeasured, {}
        self._unplaced |= children
        places, columns, rows = self.places, self.columns, self.rows
        for child in children:
            needed, (row, column) = child.get_combined_minimum_size(), places[child]
            if needed.x != columns.cells[column][row]:
                columns.set_cell(column, row, needed.x)
            if needed.y != rows.cells[row][column]:
                rows.set_cell(row, column, needed.y)

    def place(self, moved_columns: list[int], moved_rows: list[int]) -> None:
        """Places the children of these lanes, and those that have changed."""
        children, self._unplaced = self._unplaced, {}
        for members in (*map(self.column, moved_columns), *map(self.row, moved_rows)):
            children |= dict.fromkeys(members)
        places, across, down = self.places, self.columns.spans, self.rows.spans
        for child in children:
            row, column = places[child]
            (x, width), (y, height) = across[column], down[row]
            fit(child, x, y, width, height)


def share_out(room: float, minimums: Sequence[float], ratios: dict[int, float]) -> list[float]:
    """Lengths in whole pixels. Those with a ratio share what the rest leave, but none gets less than its minimum."""
    lengths = list(minimums)
    room -= sum(lengths) - sum(lengths[index] for index in ratios)
    while total := sum(ratios.values()):
        cramped = [index for index, ratio in ratios.items() if room * ratio / total < lengths[index]]
        if not cramped:
            exact = given = 0.0
            for index, ratio in ratios.items():
                exact += room * ratio / total
                lengths[index] = max((exact + 1e-6) // 1 - given, lengths[index])
                given += lengths[index]
            break
        ratios = dict(ratios)
        for index in cramped:
            room -= lengths[index]
            del ratios[index]
    return lengths
