"""Sounds, as plain data."""

from __future__ import annotations

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self
from weakref import WeakValueDictionary

from framework.core import AssetError, Resource

if TYPE_CHECKING:
    from numpy import int16
    from numpy.typing import ArrayLike, NDArray

    from framework.mixing.sound import Sound

LOADED: WeakValueDictionary[object, Sound] = WeakValueDictionary()
"""Every sound that is in use. One from a file goes by its path, time and size."""


class AudioStream(Resource):
    """A WAV, Ogg, MP3 or FLAC file from the project. One of over ten seconds is decoded as it plays."""

    loop = False
    """Whether it starts again at its end. A WAV with loop points does, unless you say otherwise."""
    loop_offset = 0.0
    """The time that a loop goes back to, so that an introduction plays once."""
    loop_end = 0.0
    """The time that a loop goes back from. With 0, that is the end."""

    def __init__(self, path: str | os.PathLike[str], **properties: Any) -> None:
        from framework.core import remaps
        from framework.core.assets import find_asset
        from framework.mixing.sound import Sound

        file = remaps.file_for(self, find_asset(path, "sound"), AudioStream.__init__)
        key = file, file.stat().st_mtime_ns, file.stat().st_size
        may_loop = properties.get("loop", self.loop or "_fw_sound" not in vars(self))  # it may be loading again
        with _blaming(file):
            self._fw_sound = LOADED[key] = LOADED.get(key) or Sound.from_file(file)
        if (points := self._fw_sound.loop_points) and may_loop:
            self._fw_loop_over(*points)
        super().__init__(**properties)

    @classmethod
    def from_samples(cls, samples: ArrayLike, mix_rate: int = 44_100, **properties: Any) -> Self:
        """A sound made in code, from numbers between -1 and 1: one for each moment, or a left and a right."""
        import numpy as np

        array = np.asarray(samples, dtype=np.float32)
        if array.ndim not in (1, 2) or not array.size or array.size > 2 * len(array) or not mix_rate > 0:
            raise ValueError("a sound needs a mix_rate above 0, and samples that are numbers or (left, right) pairs")
        stream = cls.__new__(cls)
        stream._fw_hold(np.nan_to_num(array.reshape(len(array), -1)).clip(-1, 1) * 32_768, mix_rate)
        Resource.__init__(stream, **properties)
        return stream

    @property
    def samples(self) -> NDArray[int16]:
        """A row for each moment, with a column for each of one or two channels. A long file is decoded for this."""
        sound = self._fw_sound
        with _blaming(sound.decoder.file if sound.decoder else None):
            return sound.whole()

    @property
    def mix_rate(self) -> int:
        """Rows a second."""
        return self._fw_sound.mix_rate

    def get_length(self) -> float:
        """In seconds."""
        return self._fw_sound.frames / self._fw_sound.mix_rate

    def get_loop_start(self) -> float:
        """`loop_offset`, or 0 if that is not before the loop's end."""
        return self.loop_offset if 0 <= self.loop_offset < self.get_loop_end() else 0.0

    def get_loop_end(self) -> float:
        """`loop_end`, or the length if that is outside the sound."""
        return self.loop_end if 0 < self.loop_end < self.get_length() else self.get_length()

    def _fw_hold(self, samples: NDArray[Any], mix_rate: int) -> None:
        from framework.mixing.sound import Sound, quantized

        self._fw_sound = sound = Sound(quantized(samples), mix_rate)
        LOADED[id(sound)] = sound

    def _fw_loop_over(self, direction: int, begin: int, end: int) -> None:
        """The mixer only plays forwards, so rows that are to be heard backwards are stored so."""
        import numpy as np

        from framework.mixing.headers import FORWARD, PING_PONG

        if direction != FORWARD:
            back = self.samples[begin:end][::-1]
            samples = np.concatenate([self.samples[:end], back]) if direction == PING_PONG else back
            self._fw_hold(samples.astype(np.float32), self.mix_rate)
            begin, end = begin if direction == PING_PONG else 0, len(samples)
        self.loop, self.loop_offset, self.loop_end = True, begin / self.mix_rate, end / self.mix_rate

    def _fw_loop_rows(self) -> tuple[int, int] | None:
        if not self.loop:
            return None
        if not (self.loop_offset or self.loop_end):
            return 0, self._fw_sound.frames
        end = max(round(self.get_loop_end() * self.mix_rate), 1)
        return min(round(self.get_loop_start() * self.mix_rate), end - 1), end


@contextmanager
def _blaming(file: Path | None) -> Iterator[None]:
    from framework.mixing.decoding import DamagedError

    try:
        yield
    except DamagedError as error:
        raise AssetError(f"{file}: {error}") from None
