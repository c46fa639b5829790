"""The recent snapshots of one synchronizer. The host keeps them too, to work out what a client saw."""

from __future__ import annotations

from bisect import bisect_left, bisect_right

from framework.net.replication.synced_state import Sample
from framework.net.replication.view import View


class Timeline:
    def __init__(self, first: Sample) -> None:
        self._ticks = [-1]
        self._entries = [(first, True)]
        """Each sample, and whether nothing more was sent until it moved again."""

    @property
    def newest_tick(self) -> int:
        return self._ticks[-1]

    def add(self, tick: int, sample: Sample, is_rest: bool, keep: int) -> None:
        """At least the newest `keep` are kept."""
        ticks, entries = self._ticks, self._entries
        if tick > ticks[-1]:
            ticks.append(tick)
            entries.append((sample, is_rest))
        elif ticks[index := bisect_left(ticks, tick)] == tick:
            entries[index] = sample, is_rest
        elif index:
            ticks.insert(index, tick)
            entries.insert(index, (sample, is_rest))
        if len(ticks) > keep + 8:
            del ticks[:-keep], entries[:-keep]

    def at(self, tick: int) -> Sample:
        """The latest sample by then."""
        return self._entries[max(bisect_right(self._ticks, tick) - 1, 0)][0]

    def rests_since(self, tick: int) -> bool:
        return self._entries[-1][1] and self._ticks[-1] <= tick

    def blend_at(self, view: View, earlier: float = 0.0) -> tuple[Sample, Sample, float]:
        """Two samples and a weight. With `earlier`, it is that many ticks back along the same blend."""
        ticks = self._ticks
        first = max(bisect_right(ticks, view.start) - 1, 0)
        last = min(bisect_left(ticks, view.end), len(ticks) - 1)
        (start, is_rest), (end, _) = self._entries[first], self._entries[last]
        began, ended, tick = max(ticks[first], view.start) if is_rest else ticks[first], ticks[last], view.tick
        if tick >= ended and (tick > ended or not earlier or start.teleports != end.teleports):
            return end, end, 0.0
        if ended <= began or start.teleports != end.teleports or (is_rest and ended > view.end):
            return start, start, 0.0
        return start, end, (max(tick, began) - earlier - began) / (ended - began)
