"""Sources of frame time. Each is called once a frame, waits until the frame is due, and gives its delta."""

import time
from collections.abc import Callable

Pacing = Callable[[], float | None]

LONGEST_FRAME = 0.25  # after a stall or a suspended laptop, the game goes on from where it was


class Unpaced:
    """Equal frames, as fast as they can be run."""

    def __init__(self, delta: float = 1 / 60) -> None:
        self.delta = delta

    def __call__(self) -> float:
        return self.delta


class RealTime:
    """Frames by the clock, `rate` a second at most.

    Frames that keep up all get exactly 1/rate, since jitter would give one no physics tick and the next two.
    What that rounds off is carried forward, so the game's time stays the clock's.
    """

    def __init__(
        self,
        rate: float = 60,
        clock: Callable[[], float] = time.perf_counter,
        sleep: Callable[[float], object] = time.sleep,
    ) -> None:
        self.rate = rate
        self.is_limited = True
        """When false, frames never wait."""
        self._clock, self._sleep = clock, sleep
        self._last: float | None = None
        self._owed = 0.0

    def __call__(self) -> float:
        period = 1 / self.rate
        if self._last is None:
            self._last = self._clock()
            return period
        # A quarter of a frame early, so that where vsync works it is vsync that sets the pace.
        early = 0.75 * period - (self._owed + self._clock() - self._last)
        if early > 0 and self.is_limited:
            self._sleep(early)
        now = self._clock()
        elapsed, self._last = now - self._last, now
        self._owed = min(self._owed + elapsed, LONGEST_FRAME)
        is_steady = self.is_limited and elapsed < 1.15 * period and self._owed < 1.5 * period
        delta = period if is_steady else max(self._owed, 0.0)
        self._owed -= delta
        return delta
