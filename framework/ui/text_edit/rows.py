"""How many rows each line of a text wraps to. In a long text, a line counts as one until it has been looked at."""

from __future__ import annotations

from bisect import bisect_right
from itertools import accumulate

from framework.ui.widgets.text_buffer import Splice

_UNMEASURED = -1.0


class Rows:
    def __init__(self, line_count: int) -> None:
        self.counts, self.widths = [1] * line_count, [_UNMEASURED] * line_count
        self.total, self.widest = line_count, 0.0
        self._line = self._row = 0  # the last line asked about, and its first row: answers are counted from there

    def forget(self) -> None:
        """The counts stay, as guesses."""
        self.widths, self.widest = [_UNMEASURED] * len(self.widths), 0.0

    def splice(self, splice: Splice) -> None:
        first, end, added = splice.start.line, splice.old_end.line + 1, splice.new_end.line - splice.start.line
        self.first_row_of(min(first, self._line))
        self.total += added - sum(self.counts[first + 1 : end])
        self.counts[first + 1 : end], self.widths[first:end] = [1] * added, [_UNMEASURED] * (added + 1)

    def note(self, line: int, count: int, width: float) -> None:
        more, self.counts[line], self.widths[line] = count - self.counts[line], count, width
        self.total, self.widest = self.total + more, max(self.widest, width)
        if line < self._line:
            self._row += more

    def unmeasured(self, first: int, end: int) -> list[int]:
        widths = self.widths[(first := max(first, 0)) : end]
        return [line for line, width in enumerate(widths, first) if width < 0] if _UNMEASURED in widths else []

    def first_row_of(self, line: int) -> int:
        if self.total == len(self.counts):
            self._row = line
        else:
            self._row += sum(self.counts[self._line : line]) - sum(self.counts[line : self._line])
        self._line = line
        return self._row

    def line_at(self, row: int) -> tuple[int, int]:
        """With which of its rows that is."""
        row = max(0, min(row, self.total - 1))
        if self.total == len(self.counts):
            return row, 0
        first = max(self._line - max(self._row - row, 0), 0)  # no line has less than one row
        base = self.first_row_of(first)
        last = self._line + max(row - base, 0)
        starts = list(accumulate(self.counts[first : last + 1], initial=base))
        index = bisect_right(starts, row) - 1
        self._line, self._row = first + index, starts[index]
        return self._line, row - self._row
