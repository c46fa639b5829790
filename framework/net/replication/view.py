"""Which moment of the host's game a client is showing. It travels with the client's input and calls."""

from __future__ import annotations

from struct import Struct
from typing import NamedTuple

_LAYOUT = Struct("<HBBb")
_WRAP, _STEPS = 65_536, 255
VIEW_BYTES = _LAYOUT.size


class View(NamedTuple):
    """A blend of two snapshots. They are named, since a client that has lost some blends across the gap."""

    start: int
    end: int
    weight: float
    told: int
    """The tick of the latest spawn or property change that it has had. Those are shown as they arrive."""

    @classmethod
    def between(cls, start: int, end: int, tick: float, told: int) -> View:
        """As near to that tick as can be sent, so that both ends know exactly the same view."""
        start = max(start, end - _STEPS)
        steps = round(min(max((tick - start) / (end - start or 1), 0.0), 1.0) * _STEPS)
        return cls(start, end, steps / _STEPS, min(max(told, start - 128), start + 127))

    @classmethod
    def unpack(cls, data: bytes, now: int) -> View:
        """Any bytes of the right length give a view, and none starts after `now`."""
        low, gap, steps, lead = _LAYOUT.unpack(data)
        start = now - (now - low) % _WRAP
        return cls(start, start + gap, steps / _STEPS, start + lead)

    def pack(self) -> bytes:
        start = self.start
        return _LAYOUT.pack(start % _WRAP, self.end - start, round(self.weight * _STEPS), self.told - start)

    @property
    def tick(self) -> float:
        return self.start + (self.end - self.start) * self.weight
