"""What a bus can do to the sound that goes through it."""

from __future__ import annotations

from collections.abc import Callable
from enum import IntEnum
from typing import Any

from framework.core import Property, Resource, clamp
from framework.core.conversions import not_nan


def _within(low: float, high: float) -> Callable[[float], float]:
    """A tween may overshoot, which is no mistake."""
    return lambda value: float(clamp(not_nan(value), low, high))


class FilterDB(IntEnum):
    """How steep a filter is. Each step puts one more stage in a row."""

    FILTER_6DB = 0
    FILTER_12DB = 1
    FILTER_18DB = 2
    FILTER_24DB = 3


class AudioEffect(Resource):
    """The base of the effects that a bus can have. Their properties can be changed or tweened as they play."""

    def _fw_describe(self) -> tuple[str, tuple[Any, ...]] | None:
        """Its name in the mixer, and its settings."""
        return None


class AudioEffectFilter(AudioEffect):
    """The base of the filters. By itself it is a low-pass filter."""

    cutoff_hz = Property(2000.0, _within(1, 24_000))
    """The frequency where it starts to cut."""
    resonance = Property(0.5, _within(0, 100))
    """How much stays near the cutoff. Above about 0.7, that part is made louder."""
    db = Property(FilterDB.FILTER_6DB, FilterDB)
    """How steeply it cuts."""

    _fw_is_low_pass = True

    def _fw_describe(self) -> tuple[str, tuple[Any, ...]]:
        return "filter", (self._fw_is_low_pass, self.cutoff_hz, self.resonance, self.db + 1)


class AudioEffectLowPassFilter(AudioEffectFilter):
    """Cuts what is above `cutoff_hz`, as if heard under water or through a wall."""


class AudioEffectHighPassFilter(AudioEffectFilter):
    """Cuts what is below `cutoff_hz`, as if heard from a small radio."""

    _fw_is_low_pass = False


class AudioEffectReverb(AudioEffect):
    """The sound of a room, a hall or a cave."""

    predelay_msec = Property(150.0, _within(20, 500))
    """The time between its first echoes."""
    predelay_feedback = Property(0.4, _within(0, 0.98))
    """How much of each of those echoes is in the next."""
    room_size = Property(0.8, _within(0, 1))
    """From 0 to 1. A larger room rings for longer."""
    damping = Property(0.5, _within(0, 1))
    """From 0 to 1: how well the walls reflect high sounds."""
    spread = Property(1.0, _within(0, 1))
    """From 0 to 1: how much the left and the right differ."""
    hipass = Property(0.0, _within(0, 1))
    """From 0 to 1: how much of the low sounds is kept out of the room."""
    dry = Property(1.0, _within(0, 1))
    """How much of the original is heard."""
    wet = Property(0.5, _within(0, 1))
    """How much of the room is heard."""

    def _fw_describe(self) -> tuple[str, tuple[Any, ...]]:
        room = self.room_size, self.damping, self.spread, self.hipass
        return "reverb", (self.predelay_msec, self.predelay_feedback, *room, self.dry, self.wet)
