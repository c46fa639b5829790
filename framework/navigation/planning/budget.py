"""How much planning fits in a tick."""

# kernel
from __future__ import annotations

from collections import deque
from collections.abc import Generator
from typing import TypeVar

from framework.core.native import native

Result = TypeVar("Result")
Job = Generator[None, None, Result]
"""Work that yields when the tick's budget is spent, and goes on in a later tick."""

_SLICE = 1100
_LEAST = 330  # for the pawns, and then for jobs, however much has been spent before
_FOR_THOUGHTS = 520
_MOST_FOR_STEERING = 250  # each pawn takes a unit of the slice, since a crowd's ticks are long already
_SPARE_PER_TICK, _MOST_SPARE = 30, 2000
_CROWD = 8  # pawns


@native
class Budget:
    """Counts work and never time, so every run plans alike. A unit is about a microsecond of a slow core."""

    def __init__(self) -> None:
        self.spent = 0.0
        self.limit: float = _SLICE
        self.jobs: deque[Job[None]] = deque()
        self.spare: float = _MOST_SPARE
        """What may be spent on looking better, such as jumping without stopping first. A crowd soon uses it up."""
        self.headcount = 0
        """How many pawns were steered in the last tick."""
        self.idle_ticks = 0
        """For how long no job has had to wait."""
        self._place = self._first_served = self._first_refused = 0
        self._thoughts_limit: float = _FOR_THOUGHTS

    @property
    def is_spent(self) -> bool:
        return self.spent >= self.limit

    @property
    def is_crowded(self) -> bool:
        return self.headcount > _CROWD

    def begin_thoughts(self) -> None:
        self._thoughts_limit = max(_FOR_THOUGHTS, self.spent + _LEAST)

    def next_pawn(self) -> None:
        self._place += 1

    def take_turn(self) -> bool:
        """Whether this pawn may think. When not all can, the next tick starts from the first that could not."""
        if self._place < self._first_served:
            return False
        if self.spent >= self._thoughts_limit and not self._first_refused:
            self._first_refused = self._place
        return self.spent < self._thoughts_limit

    def start(self, job: Job[None]) -> None:
        """Does what it can of a job at once."""
        if self.is_spent or next(job, self) is None:
            self.jobs.append(job)

    def end_tick(self) -> None:
        """Gives what is left to the jobs, in turn."""
        self.limit = max(self.limit, self.spent + _LEAST)
        try:
            while self.jobs and not self.is_spent:
                self.start(self.jobs.popleft())
        finally:
            self.spent, self.limit = 0.0, _SLICE - min(self._place, _MOST_FOR_STEERING)
            self.headcount, self._first_served = self._place, self._first_refused
            self._place = self._first_refused = 0
            self.idle_ticks = 0 if self.jobs else self.idle_ticks + 1
            self.spare = min(self.spare + _SPARE_PER_TICK, _MOST_SPARE)


def finish(job: Job[Result]) -> Result:
    """Does a whole job now, whatever it costs."""
    while True:
        try:
            next(job)
        except StopIteration as end:
            return end.value  # type: ignore[no-any-return]
