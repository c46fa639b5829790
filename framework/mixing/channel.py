"""One playing of a sound, by the clock of the sound device."""

from __future__ import annotations

from typing import Any, NamedTuple

import numpy as np

from framework.mixing.decoding import FULL_SCALE, Samples
from framework.mixing.sound import Sound
from framework.mixing.streaming import Loop, Streamer

MIX_RATE = 48_000
PIECE = 240
"""The most frames that are mixed at once. A reverb's shortest delay is a little longer."""
SILENT = (0.0, 0.0)

Gains = tuple[float, float]


class Settings(NamedTuple):
    bus: str
    gains: Gains
    pitch: float
    loop: Loop
    is_held: bool


class Fader:
    """Spreads a change of volume over a piece, or it would click."""

    def __init__(self, gains: Gains) -> None:
        self.gains, self._column = gains, np.array(gains, np.float32)[:, None]

    def apply(self, sound: Samples, gains: Gains) -> Samples:
        if gains == self.gains:
            return sound * self._column
        before, self.gains, self._column = self._column, gains, np.array(gains, np.float32)[:, None]
        shares = np.arange(1, sound.shape[1] + 1, dtype=np.float32) / max(sound.shape[1], 1)
        return np.asarray(sound * (before + (self._column - before) * shares))


class Channel:
    """It resamples several pieces at once, since a call to numpy costs more than a piece's arithmetic."""

    def __init__(self, sound: Sound, row: float, settings: Settings, pieces: int, is_live: bool) -> None:
        self.settings, self.is_ending, self.is_over = settings, False, False
        self._sound, self._row, self._pieces = sound, row, pieces
        self._streamer = sound.decoder and Streamer(sound.decoder, sound.rows, is_live)
        self._fader = Fader(SILENT if settings.is_held else settings.gains)
        self._ahead = _NOTHING  # what is heard from `_row` on

    def change(self, settings: Settings) -> None:
        if (settings.pitch, settings.loop) != (self.settings.pitch, self.settings.loop):
            self._ahead = _NOTHING
        self.settings = settings

    def render(self, frames: int) -> Samples | None:
        """A row for the left and one for the right, which are short if the sound ends; or None, for silence."""
        _, gains, pitch, loop, is_held = self.settings
        if is_held or self.is_ending:
            gains, self.is_over = SILENT, self.is_ending
            if self._fader.gains == SILENT:
                return None
        step, row, heard = pitch * self._sound.mix_rate / MIX_RATE, _looped(self._row, loop), None
        if self._streamer:
            self._streamer.prepare(row, loop)
        if gains != SILENT or self._fader.gains != SILENT:
            if self._ahead.shape[1] < frames:
                self._ahead = self._resample(row, step, loop)
            heard = self._fader.apply(self._ahead[:, :frames], gains)
        self._ahead, self._row = self._ahead[:, frames:], row + step * frames
        self.is_over |= loop is None and self._row >= self._sound.frames
        return heard

    def _resample(self, row: float, step: float, loop: Loop) -> Samples:
        rows = row + np.arange(self._pieces * PIECE) * step
        if loop is None:
            rows = rows[: rows.searchsorted(self._sound.frames)]
        elif rows[-1] >= loop[1]:
            rows = np.where(rows < loop[1], rows, loop[0] + (rows - loop[1]) % (loop[1] - loop[0]))
        whole = rows.astype(np.intp)
        following = whole + 1
        if loop is not None:
            following[following == loop[1]] = loop[0]
        first, second = self._take(whole), self._take(following)
        first += (second - first) * (rows - whole).astype(np.float32)
        return first / np.float32(FULL_SCALE)

    def _take(self, rows: Any) -> Samples:
        found = self._streamer.take(rows) if self._streamer else self._sound.rows.take(rows, axis=0, mode="clip")
        return np.ascontiguousarray(found.T, np.float32)


_NOTHING = np.zeros((1, 0), np.float32)


def _looped(row: float, loop: Loop) -> float:
    return row if loop is None or row < loop[1] else loop[0] + (row - loop[1]) % (loop[1] - loop[0])
