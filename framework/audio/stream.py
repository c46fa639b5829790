"""Sounds, as plain data."""

from __future__ import annotations

import os
import re
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self
from weakref import WeakValueDictionary

from framework.core import AssetError, Resource

if TYPE_CHECKING:
    from numpy import int16
    from numpy.typing import ArrayLike, NDArray

MAX_SAMPLES = 60_000_000  # ten minutes of stereo at 48 kHz, and 120 MB
_BLOCK_FRAMES = 65_536
_LONGEST_OGG_PAGE = 65_307
_UNKNOWN_SIZE = 0x7FFF_0000  # a WAV that was written to a pipe gives at least this as its size


class _Sound:
    def __init__(self, samples: NDArray[int16], mix_rate: int) -> None:
        self.samples, self.mix_rate = samples, mix_rate


_decoded: WeakValueDictionary[tuple[Path, int, int], _Sound] = WeakValueDictionary()


class AudioStream(Resource):
    """A WAV or Ogg Vorbis file from the project. Streams of one file share its samples."""

    loop = False
    loop_offset = 0.0
    """The time that a loop goes back to, so that an introduction plays once."""

    def __init__(self, path: str | os.PathLike[str], **properties: Any) -> None:
        from framework.core import remaps
        from framework.core.assets import find_asset

        file = remaps.file_for(self, find_asset(path, "sound"), AudioStream.__init__)
        key = file, file.stat().st_mtime_ns, file.stat().st_size
        self._fw_sound = _decoded[key] = _decoded.get(key) or _decode(file)
        super().__init__(**properties)

    @classmethod
    def from_samples(cls, samples: ArrayLike, mix_rate: int = 44_100, **properties: Any) -> Self:
        """A sound made in code, from numbers between -1 and 1: one for each moment, or a left and a right."""
        import numpy as np

        array = np.asarray(samples, dtype=np.float32)
        if array.ndim not in (1, 2) or not array.size or array.size > 2 * len(array) or not mix_rate > 0:
            raise ValueError("a sound needs a mix_rate above 0, and samples that are numbers or (left, right) pairs")
        stream = cls.__new__(cls)
        stream._fw_sound = _Sound(_quantized(array.reshape(len(array), -1)), mix_rate)
        Resource.__init__(stream, **properties)
        return stream

    @property
    def samples(self) -> NDArray[int16]:
        """A row for each moment, with a column for each of one or two channels."""
        return self._fw_sound.samples

    @property
    def mix_rate(self) -> int:
        """Rows a second."""
        return self._fw_sound.mix_rate

    def get_length(self) -> float:
        """In seconds."""
        return len(self._fw_sound.samples) / self._fw_sound.mix_rate

    def get_loop_start(self) -> float:
        """`loop_offset`, or 0 if that is outside the sound."""
        return self.loop_offset if 0 <= self.loop_offset < self.get_length() else 0.0


def _quantized(block: NDArray[Any]) -> NDArray[int16]:
    import numpy as np

    if block.shape[1] > 2:
        block = block.mean(axis=1, keepdims=True)
    return np.rint(np.nan_to_num(block).clip(-1, 32_767 / 32_768) * 32_768).astype(np.int16)  # type: ignore[no-any-return]


def _decode(file: Path) -> _Sound:
    import numpy as np
    import soundfile

    try:
        with soundfile.SoundFile(file) as source:
            if _is_cut_short(file, source.extra_info):
                raise AssetError(f"{file}: the sound is damaged: the file is cut short")
            if source.frames * source.channels > MAX_SAMPLES:
                raise AssetError(
                    f"{file}: the sound is too long: the limit is {MAX_SAMPLES:,} samples, about 10 minutes of stereo"
                )
            blocks = []
            while len(block := source.read(_BLOCK_FRAMES, "float32", always_2d=True)):
                blocks.append(_quantized(block))
            if not blocks or sum(map(len, blocks)) < source.frames:
                raise AssetError(f"{file}: the sound is damaged or empty")
            return _Sound(np.concatenate(blocks), source.samplerate)
    except soundfile.LibsndfileError as error:
        raise AssetError(f"{file}: damaged, or not a WAV or Ogg Vorbis sound: {error.error_string}") from None


def _is_cut_short(file: Path, log: str) -> bool:
    """libsndfile plays what there is of such a file, and says so only in its log."""
    if "Junk after the last page" in log:  # a part of a page, or a harmless tag
        with file.open("rb") as stream:
            stream.seek(max(file.stat().st_size - _LONGEST_OGG_PAGE, 0))
            page = stream.read().rpartition(b"OggS\0")[2]
        table_end = 22 + sum(page[21:22])
        return len(page) < table_end + sum(page[22:table_end])
    sizes = re.search(r"^data : (\d+) \(should be (\d+)\)", log, re.MULTILINE)
    return sizes is not None and int(sizes[2]) < int(sizes[1]) < _UNKNOWN_SIZE
