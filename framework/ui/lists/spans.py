"""Sizes that lie end to end, such as the heights of rows."""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Iterable
from itertools import accumulate
from typing import Any


class Spans:
    """Where each starts is worked out only as far as is asked, and by multiplying while all are the same."""

    def __init__(self) -> None:
        self.sizes: list[float] = []
        self.total = 0.0
        self.counts: dict[float, int] = {}  # of each size
        self._starts = [0.0]

    @property
    def largest(self) -> float:
        return max(self.counts, default=0.0)

    def set(self, index: int, size: float) -> bool:
        """Returns whether that is new."""
        if size == (old := self.sizes[index]):
            return False
        self.sizes[index] = size
        self._count(index, old, -1)
        self._count(index, size, 1)
        return True

    def insert(self, index: int, size: float) -> None:
        self.sizes.insert(index, size)
        self._count(index, size, 1)

    def pop(self, index: int) -> None:
        self._count(index, self.sizes.pop(index), -1)

    def replace_from(self, index: int, sizes: Iterable[float]) -> None:
        counts, old, new = self.counts, self.sizes[index:], list(sizes)
        self.sizes[index:] = new
        self.total += sum(new) - sum(old)
        del self._starts[index + 1 :]
        for size in new:
            counts[size] = counts.get(size, 0) + 1
        for size in old:
            tally(counts, size, -1)

    def start_of(self, index: int) -> float:
        if len(self.counts) == 1:
            return index * self.sizes[0]
        starts = self._starts
        if index >= len(starts):
            starts[-1:] = accumulate(self.sizes[len(starts) - 1 : index], initial=starts[-1])
        return starts[index]

    def index_at(self, place: float) -> int:
        """Of the one that covers a place, or else is nearest to it. It is -1 if there are none."""
        count, place = len(self.sizes), min(max(place, 0), self.total)
        if len(self.counts) == 1:
            return min(int(place // (self.sizes[0] or 1)), count - 1)
        while self._starts[-1] <= place and len(self._starts) <= count:
            self.start_of(min(2 * len(self._starts), count))
        return min(bisect_right(self._starts, place), count) - 1

    def between(self, start: float, end: float) -> range:
        """The indexes of those that reach into a stretch."""
        return range(max(self.index_at(start), 0), self.index_at(end) + 1)

    def _count(self, index: int, size: float, change: int) -> None:
        self.total += size * change
        del self._starts[index + 1 :]
        tally(self.counts, size, change)


def tally(counts: dict[Any, int], key: object, change: int) -> None:
    if count := counts.get(key, 0) + change:
        counts[key] = count
    else:
        del counts[key]
