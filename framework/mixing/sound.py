"""`Sound`: samples in memory, or a file that is decoded as it plays."""

from __future__ import annotations

from pathlib import Path
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from framework.mixing.decoding import FULL_SCALE, DamagedError, Decoder
from framework.mixing.headers import LoopPoints, loop_points_of

STREAMED_SECONDS = 10
MAX_SAMPLES = 60_000_000  # ten minutes of stereo at 48 kHz, and 120 MB


class Sound:
    def __init__(self, rows: NDArray[Any], mix_rate: int) -> None:
        self.rows, self.mix_rate, self.frames = rows, mix_rate, len(rows)
        """All of them; or, with a `decoder`, the first block, so that it starts without a wait."""
        self.decoder: Decoder | None = None
        self.loop_points: LoopPoints | None = None
        self._whole: NDArray[np.int16] | None = None

    @classmethod
    def from_file(cls, file: Path) -> Self:
        decoder = Decoder(file)
        if decoder.frames <= min(STREAMED_SECONDS * decoder.mix_rate, MAX_SAMPLES // 2):
            sound = cls(_decode(decoder), decoder.mix_rate)
        elif (first := next(decoder.blocks(), None)) is None:
            raise DamagedError("the sound is damaged or empty")
        else:
            sound = cls(first, decoder.mix_rate)
            sound.decoder, sound.frames = decoder, decoder.frames
        sound.loop_points = loop_points_of(file, sound.frames)
        return sound

    def whole(self) -> NDArray[np.int16]:
        if self.decoder is None:
            return self.rows
        if self.frames * self.rows.shape[1] > MAX_SAMPLES:
            raise DamagedError(f"the sound is too long to hold in memory: the limit is {MAX_SAMPLES:,} samples")
        if self._whole is None:
            self._whole = _decode(self.decoder)
        return self._whole

    def __getstate__(self) -> dict[str, Any]:
        return vars(self) | {"_whole": None}


def quantized(samples: NDArray[Any]) -> NDArray[np.int16]:
    return np.asarray(np.rint(samples.clip(-FULL_SCALE, FULL_SCALE - 1)), np.int16)


def _decode(decoder: Decoder) -> NDArray[np.int16]:
    blocks: list[NDArray[Any]] = [each if decoder.is_surround else quantized(each) for each in decoder.blocks()]
    if sum(map(len, blocks)) < decoder.frames:
        raise DamagedError("the sound is damaged or empty")
    rows = np.concatenate(blocks)
    return quantized(rows / max(abs(rows).max() / FULL_SCALE, 1)) if decoder.is_surround else rows
