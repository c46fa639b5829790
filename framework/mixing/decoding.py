"""Reads a sound file in blocks of one or two channels."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from framework.mixing import headers

BLOCK = 16_384
FULL_SCALE = 32_768
Samples = NDArray[np.float32]

_HALF = 0.5**0.5  # of the power
_LEFT, _RIGHT, _MIDDLE, _BACK = (_HALF, 0.0), (0.0, _HALF), (_HALF, _HALF), (0.5, 0.5)
# What each speaker of a WAV's mask gives to the left and the right. As in ITU-R BS.775, the subwoofer is left out.
_SHARES = (1, 0), (0, 1), _MIDDLE, (0, 0), _LEFT, _RIGHT, (1, 0), (0, 1), _BACK, _LEFT, _RIGHT
_USUAL_ORDER = {3: "012", 4: "0145", 5: "01245", 6: "012345", 7: "0123845", 8: "01234545"}
_OGG_ORDER = {3: "021", 4: "0145", 5: "02145", 6: "021453", 7: "0214583", 8: "02145453"}


class DamagedError(Exception):
    """Its message does not name the file."""


class Decoder:
    """libsndfile stops at its guess of an MP3's length, and needs a FLAC to state one, so miniaudio reads those."""

    def __init__(self, file: Path) -> None:
        self.file = file
        start = headers.start_of(file)
        self._is_ogg = start.startswith(b"OggS")
        is_mp3 = start.startswith(b"\xff") or (file.suffix.lower() == ".mp3" and not start[:3].isalpha())
        self._kind = "flac" if start.startswith(b"fLaC") else "mp3" if is_mp3 else ""
        with self._library() as library:
            if self._kind:
                info, log = getattr(library, f"{self._kind}_get_file_info")(str(file)), ""
                facts = info.num_frames, info.nchannels, info.sample_rate
            else:
                info = library.info(file)
                facts, log = (info.frames, info.channels, info.samplerate), info.extra_info
        self.frames, self._channels, self.mix_rate = map(int, facts)
        self.is_surround = self._channels > 2
        if self._kind == "flac" and not self.frames:
            self.frames = sum(map(len, self.blocks()))
        if not self.frames:
            raise DamagedError("the sound is damaged or empty")
        if headers.is_cut_short(file, log) or (self._kind == "flac" and not self._reaches_its_end()):
            raise DamagedError("the sound is damaged: the file is cut short")

    def blocks(self, start: int = 0) -> Iterator[Samples]:
        """Each has `BLOCK` rows but the last, with numbers up to `FULL_SCALE`, which surround sound may go past."""
        shares = self._shares() if self.is_surround else None
        for block in self._read(start):
            yield block if shares is None else block @ shares

    def _reaches_its_end(self) -> bool:
        with suppress(DamagedError):
            return bool(list(self._read(self.frames - 1)))
        return False

    def _read(self, start: int) -> Iterator[Samples]:
        with self._library() as library:
            if self._kind:
                for numbers in getattr(library, f"{self._kind}_stream_file")(str(self.file), BLOCK, start):
                    yield np.array(numbers, np.float32).reshape(-1, self._channels)
                return
            with library.SoundFile(self.file) as source:
                if start:
                    source.seek(start)
                while len(block := source.read(BLOCK, "float32", always_2d=True)):
                    yield np.nan_to_num(block, copy=False).clip(-1, 1) * FULL_SCALE

    def _shares(self) -> Samples:
        usual = (_OGG_ORDER if self._is_ogg else _USUAL_ORDER).get(self._channels, _USUAL_ORDER[8])
        speakers = headers.speakers_of(self.file) or list(map(int, usual))
        shares = [_SHARES[each] if each < len(_SHARES) else _BACK for each in speakers] + [_BACK] * self._channels
        return np.array(shares[: self._channels], np.float32)

    @contextmanager
    def _library(self) -> Iterator[Any]:
        if self._kind:
            import miniaudio as library
        else:
            import soundfile as library
        failure = library.DecodeError if self._kind else library.LibsndfileError
        try:
            yield library
        except failure as error:
            cause = getattr(error, "error_string", error)
            raise DamagedError(f"damaged, or not a WAV, Ogg, MP3 or FLAC sound: {cause}") from None
