"""A client's idea of the host's time."""

from __future__ import annotations

from collections import deque

from framework.core import clamp, move_toward

_WINDOW = 20
_JUMP_SECONDS = 0.25  # a greater change is a stall, not drift: start afresh
_DEAD_ZONE = 2.0  # ticks
_GAIN = 0.6  # of the error, each second: slow enough to be stable with the window's lag
_MAX_HURRY = 0.1


class HostClock:
    """Learns from the ticks on snapshots which tick to show, and how to keep this tree's ticks at the host's rate."""

    def __init__(self, ticks_per_second: int, interval: int) -> None:
        self._interval = interval  # ticks between snapshots
        self.newest_tick = -1
        self.shown_tick = 0.0
        """The moment that interpolated nodes are at: far enough back that a lost snapshot leaves no gap."""
        self._rate = ticks_per_second
        self._offsets = deque[float](maxlen=_WINDOW)
        self._early = self._late = 0.0  # the offsets of the quickest packet, and of a slow one
        self._shown_offset: float | None = None
        self._usual_lag: float | None = None
        self._time = 0.0

    def observe(self, tick: int, now: float) -> None:
        if tick > self.newest_tick:
            self.newest_tick = tick
            self._offsets.append(tick - now * self._rate)
            ordered = sorted(self._offsets)
            self._early, self._late = ordered[-1], ordered[len(ordered) // 4]

    def advance(self, now: float, own_ticks: float) -> float:
        """Moves `shown_tick` on. Returns the part of a tick by which this tree should hurry, or wait if negative."""
        before, self._time = self._time, now
        if not self._offsets:
            return 0.0
        elapsed, jump = (now - before) * self._rate, _JUMP_SECONDS * self._rate
        wanted = max(self._late, self._early - jump) - 2 * self._interval - 1
        if self._shown_offset is None or abs(wanted - self._shown_offset) > jump:
            self._shown_offset = wanted
        slew = min(0.05 * abs(wanted - self._shown_offset), 0.2) * elapsed
        self._shown_offset = move_toward(self._shown_offset, wanted, slew)
        self.shown_tick = now * self._rate + self._shown_offset

        lag = before * self._rate + self._early - own_ticks
        if self._usual_lag is None or abs(lag - self._usual_lag) > jump or len(self._offsets) < _WINDOW:
            self._usual_lag = lag
        error = move_toward(lag - self._usual_lag, 0.0, _DEAD_ZONE)
        return clamp(error * _GAIN / self._rate, -_MAX_HURRY, _MAX_HURRY) * min(elapsed, jump)
