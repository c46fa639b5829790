"""Turning with a thumbstick."""

from enum import Enum
from math import copysign

SNAPS_ABOVE, REARMS_BELOW = 0.7, 0.3
SMOOTH_DEADZONE = 0.2


class TurnMode(Enum):
    """SNAP turns by a fixed angle for each flick, which fewer players find sickening than SMOOTH."""

    NONE = "none"
    SNAP = "snap"
    SMOOTH = "smooth"


class Turning:
    """Each method takes a stick's tilt to the right, and gives the turn to the left."""

    def __init__(self) -> None:
        self._side = 0.0  # of the flick that has not yet come back

    def snap(self, tilt: float, angle: float) -> float:
        if tilt * self._side < REARMS_BELOW:
            self._side = 0.0
        if self._side or abs(tilt) < SNAPS_ABOVE:
            return 0.0
        self._side = copysign(1, tilt)
        return -self._side * angle

    def smooth(self, tilt: float, angle: float) -> float:
        return -copysign(max(abs(tilt) - SMOOTH_DEADZONE, 0) / (1 - SMOOTH_DEADZONE), tilt) * angle
