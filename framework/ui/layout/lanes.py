"""The sums behind a table's columns or rows. They are kept, so a change costs little however many there are."""

from __future__ import annotations

import sys
from bisect import bisect_right
from math import inf

_BLOCK = 64  # lanes between two of the running totals that are kept


class Lanes:
    """What each column, or each row, needs and is given. Where one starts is worked out only when it is asked for."""

    def __init__(self, gap: float, has_ratios: bool) -> None:
        self.gap = gap
        self.lengths: list[float] = []
        self.shrunk: set[int] = set()  # these may have lost their longest cell
        self.first_moved = sys.maxsize
        self._has_ratios = has_ratios  # if not, the lanes that expand share alike
        self._needs: list[float] = []
        self._ties: list[int] = []  # how many of a lane's cells need all that it does
        self._ratios: list[float] = []
        self._expanding_cells = 0
        self._total = self._spare = self._offset = 0.0
        self._changed: set[int] = set()
        self._totals = [0.0]
        self._starts: dict[int, float] = {}

    def insert(self, lane: int) -> None:
        self._renumber(lane)
        self.lengths.insert(lane, 0.0)
        self._needs.insert(lane, 0.0)
        self._ties.insert(lane, 0)
        self._ratios.insert(lane, 0.0)

    def delete(self, lane: int) -> None:
        self.shrunk.discard(lane)
        self._changed.discard(lane)
        self._total -= self._needs[lane]
        del self.lengths[lane], self._needs[lane], self._ties[lane], self._ratios[lane]
        self._renumber(lane)

    def add_cell(self, lane: int, need: float, ratio: float) -> None:
        self.change_cell(lane, -inf, need)
        self._add_ratio(lane, ratio, 1)

    def remove_cell(self, lane: int, need: float, ratio: float) -> None:
        self.change_cell(lane, need, -inf)
        self._add_ratio(lane, ratio, -1)

    def change_cell(self, lane: int, before: float, need: float) -> None:
        longest = self._needs[lane]
        if need > longest:
            self._set_need(lane, need, 1)
        elif need == longest:
            self._ties[lane] += 1
        elif before == longest:
            self._ties[lane] -= 1
            if not self._ties[lane]:
                self.shrunk.add(lane)

    def recount(self, lane: int, cells: list[float]) -> None:
        longest = max(cells)
        self._set_need(lane, longest, cells.count(longest))

    def needed_length(self) -> float:
        return self._total + self.gap * max(len(self._needs) - 1, 0)

    def divide(self, length: float, alignment: int, empty_lanes: int) -> list[int]:
        """Gives the lanes their lengths, and returns those whose lengths are new."""
        spare = max(length - self.needed_length(), 0.0) if self._expanding_cells or alignment else 0.0
        if spare == self._spare and not self._changed:
            return []
        lengths, count, offset = self._needs, len(self._needs), 0.0
        if spare:
            ratios = {lane: each if self._has_ratios else 1.0 for lane, each in enumerate(self._ratios) if each}
            ratios |= dict.fromkeys(range(count, count + empty_lanes), 1.0)
            lengths = share_out(self._total + spare, lengths + [0.0] * empty_lanes, ratios)[:count]
            offset = max(self._total + spare - sum(lengths), 0) * alignment // 2
        suspects = range(count) if spare or self._spare else sorted(self._changed)
        resized = [lane for lane in suspects if lengths[lane] != self.lengths[lane]]
        for lane in resized:
            self.lengths[lane] = lengths[lane]
        if offset != self._offset:
            self._move_from(0)
        elif resized:
            self._move_from(resized[0] + 1)
        self._spare, self._offset = spare, offset
        self._changed.clear()
        return resized

    def start_of(self, lane: int) -> float:
        start = self._starts.get(lane)
        if start is None:
            totals, block = self._totals, lane // _BLOCK
            for each in range(len(totals) - 1, block):
                totals.append(totals[each] + sum(self.lengths[each * _BLOCK : (each + 1) * _BLOCK]))
            before = totals[block] + sum(self.lengths[block * _BLOCK : lane])
            start = self._starts[lane] = self._offset + before + self.gap * lane
        return start

    def lane_at(self, place: float) -> int:
        """The last lane that starts at or before a place, or -1."""
        count = len(self.lengths)
        guess = int(place * count // (self.needed_length() + self._spare + self.gap or 1))  # right if they are alike
        if 0 <= guess < count and self.start_of(guess) <= place < self.start_of(guess + 1):
            return guess
        return bisect_right(range(count), place, key=self.start_of) - 1

    def _set_need(self, lane: int, need: float, ties: int) -> None:
        self._total += need - self._needs[lane]
        self._needs[lane], self._ties[lane] = need, ties
        self._changed.add(lane)
        self.shrunk.discard(lane)

    def _add_ratio(self, lane: int, ratio: float, count: int) -> None:
        if ratio:
            self._expanding_cells += count
            before, self._ratios[lane] = self._ratios[lane], self._ratios[lane] + ratio * count
            if self._has_ratios or not (before and self._ratios[lane]):  # or else it expands just as it did
                self._changed.add(lane)

    def _renumber(self, lane: int) -> None:
        if self._spare or (self._changed and lane < len(self.lengths)):
            self._spare = -1.0  # no real figure, so that `divide` goes through them all
            self._changed.clear()
        self._move_from(lane)

    def _move_from(self, lane: int) -> None:
        self.first_moved = min(self.first_moved, lane)
        del self._totals[max(lane - 1, 0) // _BLOCK + 1 :]  # the lane before may have a new length
        self._starts.clear()


def share_out(room: float, minimums: list[float], ratios: dict[int, float]) -> list[float]:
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
