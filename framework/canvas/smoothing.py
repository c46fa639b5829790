"""Follows a moving number by the same path at any frame rate."""

from __future__ import annotations

from functools import lru_cache
from typing import NamedTuple

_RATE = 60.0


class Pace(NamedTuple):
    """What smoothing does in some length of time."""

    closed: float
    """The share that it closes of a gap that was there at the start."""
    late: float
    """How much more is left of a gap that opened steadily meanwhile, as a share of that gap."""

    @classmethod
    @lru_cache(maxsize=8)
    def over(cls, delta: float, speed: float) -> Pace:
        """Each sixtieth of a second closes `speed / 60` of the gap."""
        steps, share = delta * _RATE, min(speed * (1 / _RATE), 1.0)
        if steps == 1.0:
            return cls(share, 0.0)
        if share * steps < 1e-9:
            return cls(0.0, 0.0)
        left = (1.0 - share) ** steps
        return cls(1.0 - left, (1.0 - share) * (1.0 - left) / (share * steps) - left)


class Follower:
    """What the target does in ticks is followed in ticks, and the rest in frames. The two lags add up."""

    def __init__(self, target: float, way_back: float = 0.0) -> None:
        self._place = self.target = target
        self._way_back = way_back  # to where it was before the last tick
        self._frame_lag = 0.0

    def tick(self, target: float, pace: Pace) -> None:
        """A tick has passed, and left the target here."""
        place = self._place + (target - self._place) * pace.closed - (target - self.target) * pace.late
        self._way_back, self._place, self.target = self._place - place, place, target

    def begin_frame(self, pace: Pace) -> None:
        self._frame_lag *= 1.0 - pace.closed

    def move(self, target: float, pace: Pace, is_jump: bool) -> None:
        """The target has moved outside a tick: all at once as this frame began, or else in the course of it."""
        move, self.target = target - self.target, target
        self._place += move
        self._frame_lag += move * (1.0 - pace.closed + (0.0 if is_jump else pace.late))

    def shown(self, weight: float) -> float:
        """Where it is, when this share of the last tick is yet to be shown."""
        return self._place + self._way_back * weight - self._frame_lag
