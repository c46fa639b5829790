"""The effects of buses, tuned to sound as Godot's do. Each takes and gives a piece, with a row for each side."""

from __future__ import annotations

from math import cos, exp, sin, tau
from typing import Any

import numpy as np
from numpy.typing import NDArray

from framework.mixing.channel import MIX_RATE

Piece = NDArray[Any]

# The delays of Jezar's Freeverb, which was written for 44.1 kHz.
_COMBS = np.rint(np.array([1116, 1188, 1277, 1356, 1422, 1491, 1557, 1617]) * MIX_RATE / 44_100).astype(np.intp)
_ALL_PASSES = [round(each * MIX_RATE / 44_100) for each in (225, 341, 441, 556)]
_SPREAD = 25  # how many frames longer the right side's delays can be


class Filter:
    """Two-pole filters in a row. A complex number carries both sides through each at once."""

    def __init__(self) -> None:
        self._memories = [(0j, 0j, 0j, 0j)] * 4

    def process(self, piece: Piece, is_low_pass: bool, cutoff: float, resonance: float, stages: int) -> Piece:
        angle = tau * min(cutoff / MIX_RATE, 0.499)
        quality = resonance ** (1 / stages) if resonance > 1 else max(resonance, 0.0001)
        scale = 1 / (1 + sin(angle) / (2 * quality))
        b1 = (1 - cos(angle) if is_low_pass else -1 - cos(angle)) * scale
        b0, a1, a2 = abs(b1) / 2, 2 * cos(angle) * scale, 1 - 2 * scale
        numbers = (piece[0] + 1j * piece[1]).tolist()
        for stage in range(stages):
            x1, x2, y1, y2 = self._memories[stage]
            for index, x in enumerate(numbers):
                numbers[index] = y = b0 * (x + x2) + b1 * x1 + a1 * y1 + a2 * y2
                x1, x2, y1, y2 = x, x1, y, y1
            self._memories[stage] = x1, x2, y1, y2
        both = np.array(numbers)
        return np.stack((both.real, both.imag))


class _Delays:
    """Lines that are all longer than a piece, so that a whole one can be read before it is written."""

    def __init__(self, count: int, longest: int) -> None:
        self._lines, self._place = np.zeros((count, 2 * longest)), longest
        self._starts = np.arange(count) * 2 * longest
        self._longest = longest

    def read(self, delays: Any, frames: int) -> Piece:
        firsts: Piece = self._starts + self._place - delays
        return np.asarray(self._lines.take(firsts[:, None] + np.arange(frames)))

    def write(self, piece: Piece) -> None:
        if self._place + piece.shape[1] > 2 * self._longest:
            self._lines[:, : self._longest] = self._lines[:, self._place - self._longest : self._place]
            self._place = self._longest
        self._lines[:, self._place : self._place + piece.shape[1]] = piece
        self._place += piece.shape[1]


class _Smoother:
    """A one-pole filter. Each pass doubles how far back a frame has heard."""

    def __init__(self, count: int) -> None:
        self._last = np.zeros((count, 1))

    def process(self, piece: Piece, pole: float) -> Piece:
        result, reach = np.hstack((self._last, piece)).T.copy(), 1
        while reach < len(result) and pole**reach > 1e-7:
            result[reach:] += pole**reach * result[:-reach]
            reach *= 2
        self._last = result[-1:].T
        return result[1:].T


class Reverb:
    """An echo, into eight combs side by side, into four all-pass filters in a row."""

    def __init__(self) -> None:
        self._echo, self._combs = _Delays(2, MIX_RATE // 2), _Delays(16, 2048)
        self._all_passes = [_Delays(2, 1024) for _ in _ALL_PASSES]
        self._damping, self._high_pass, self._last_echo = _Smoother(16), _Smoother(2), np.zeros((2, 1))

    def process(self, piece: Piece, *settings: float) -> Piece:
        predelay_msec, predelay_feedback, room_size, damping, spread, hipass, dry, wet = settings
        narrowing = round(_SPREAD * (1 - float(np.float32(spread))))  # Godot's precision decides a half
        frames, extra = piece.shape[1], np.array([0, _SPREAD - narrowing])
        echo = piece + predelay_feedback * self._echo.read(round(predelay_msec * MIX_RATE / 1000), frames)
        self._echo.write(echo)
        if hipass > 0:
            pole = exp(-tau * hipass * 6000 / MIX_RATE)
            steps, self._last_echo = np.diff(echo, prepend=self._last_echo), echo[:, -1:]
            echo = self._high_pass.process(steps * (1 + pole) / 2, pole)
        pole = exp(-tau * (damping / 2 + 0.5) ** 2 * 10_000 / MIX_RATE)
        delayed = self._combs.read((_COMBS + extra[:, None]).ravel(), frames)
        ringing = self._damping.process(delayed * ((0.7 + 0.28 * room_size) * (1 - pole)), pole)
        self._combs.write(ringing + echo.repeat(8, axis=0))
        sound = ringing.reshape(2, 8, frames).sum(axis=1)
        for lines, delay in zip(self._all_passes, _ALL_PASSES, strict=True):
            delayed = lines.read(delay + extra, frames)
            lines.write(stored := sound + 0.7 * delayed)
            sound = delayed - 0.7 * stored
        return np.asarray(sound * (0.6 * wet) + piece * dry)


EFFECTS: dict[str, Any] = {"filter": Filter, "reverb": Reverb}
