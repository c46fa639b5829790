"""Shows what the host moves, a little in the past, so that there are always two snapshots to blend."""

from __future__ import annotations

from bisect import bisect_left, bisect_right
from contextlib import suppress

from framework.net.replication.synced_state import Sample, SyncedState
from framework.net.replication.values import blend

_MAX_SAMPLES = 64


class Interpolator:
    def __init__(self, state: SyncedState, first: Sample, moves_pawn: bool) -> None:
        self._state = state
        self._pawn = state.pawn if moves_pawn else None
        self._ticks: list[int] = [-1]
        self._samples = [first]
        self._is_resting = True
        self.failure: Exception | None = None
        """The latest refusal of a value, for the caller to report and reset. A client may have chosen that value."""
        self._shown: Sample | None = None
        self._show(first)

    def add(self, tick: int, sample: Sample, interval: int, is_rest: bool) -> None:
        ticks, samples = self._ticks, self._samples
        if tick > ticks[-1]:
            if self._is_resting and tick - interval > ticks[-1]:  # it set off only a moment ago
                ticks.append(tick - interval)
                samples.append(samples[-1])
            self._is_resting = is_rest
        index = bisect_left(ticks, tick)
        if index < len(ticks) and ticks[index] == tick:
            samples[index] = sample
        elif index:
            ticks.insert(index, tick)
            samples.insert(index, sample)
        del ticks[:-_MAX_SAMPLES], samples[:-_MAX_SAMPLES]

    def advance(self, tick: float) -> bool:
        """Shows that moment. Returns whether there is more to show."""
        ticks, samples = self._ticks, self._samples
        past = max(bisect_right(ticks, tick) - 1, 0)
        del ticks[:past], samples[:past]
        start = samples[0]
        if len(samples) > 1 and tick > ticks[0] and start.teleports == (end := samples[1]).teleports:
            weight = (tick - ticks[0]) / (ticks[1] - ticks[0])
            values = zip(start.values, end.values, self._state.interpolated, strict=True)
            state = None if self._pawn is None else blend(start.pawn_state, end.pawn_state, weight)
            with suppress(ArithmeticError, TypeError, ValueError):  # a flat basis cannot be blended, so it jumps
                start = Sample(start.teleports, state, tuple([blend(a, b, weight, slot.name) for a, b, slot in values]))
        self._show(start)
        return len(samples) > 1

    def _show(self, sample: Sample) -> None:
        if sample is not self._shown:
            self._shown = sample
            if self._pawn is not None:
                self._pawn.set_state(sample.pawn_state)
            for slot, value in zip(self._state.interpolated, sample.values, strict=True):
                try:
                    slot.write(value)
                except Exception as error:  # a setter may take two values, and refuse what lies between them
                    self.failure = error
