"""What the settings of Godot's Import dock do to a sound."""

from __future__ import annotations

from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from framework.audio import AudioStream
from framework.project.godot.syntax import Section

_FORWARD, _PING_PONG, _BACKWARD = 2, 3, 4
_SILENCE = 10 ** (-50 / 20)
_FADE_FRAMES = 500


def import_sound(file: Path, settings: Section) -> AudioStream:
    stream = AudioStream(file, loop=bool(settings.get("loop")), loop_offset=float(settings.get("loop_offset", 0)))
    samples: NDArray[Any] = stream.samples
    mode = settings.get("edit/loop_mode", 0)
    if settings.get("edit/normalize") and samples.any():
        samples = samples * np.float32(32_768 / max(int(samples.max()), -int(samples.min())))
    if mode >= _FORWARD:
        samples, start = _looped(samples, mode, settings.get("edit/loop_begin", 0), settings.get("edit/loop_end", -1))
        stream.loop, stream.loop_offset = True, start / stream.mix_rate
    elif settings.get("edit/trim"):
        samples = _trimmed(samples)
    if stream.loop and settings.get("bpm", 0) > 0 and settings.get("beat_count", 0) > 0:
        samples = samples[
            : max(round(min(settings.get("beat_count") * 60 / settings.get("bpm") * stream.mix_rate, len(samples))), 1)
        ]
    if settings.get("force/mono") and samples.shape[1] > 1:
        samples = samples.mean(axis=1, keepdims=True, dtype=np.float32)
    if samples is stream.samples:
        return stream
    scaled = samples / np.float32(32_768)
    return AudioStream.from_samples(scaled, stream.mix_rate, loop=stream.loop, loop_offset=stream.loop_offset)


def _looped(samples: NDArray[Any], mode: int, begin: int, end: int) -> tuple[NDArray[Any], int]:
    """The samples up to the loop's end, and the row where it starts. Negative rows count from the end."""
    begin, end = (min(max(row + len(samples) + 1 if row < 0 else row, 0), len(samples)) for row in (begin, end))
    if end <= begin:
        begin, end = 0, len(samples)
    if mode in (_PING_PONG, _BACKWARD):
        back = samples[begin:end][::-1]
        return (np.concatenate([samples[:end], back]), begin) if mode == _PING_PONG else (back, 0)
    return samples if end == len(samples) else samples[:end], begin


def _trimmed(samples: NDArray[Any]) -> NDArray[Any]:
    heard = np.flatnonzero(abs(samples.astype(np.float32)).mean(axis=1) > _SILENCE * 32_768)
    if len(heard) < 2:
        return samples
    kept = samples[heard[0] : heard[-1]]
    return np.asarray(kept * np.minimum(np.arange(len(kept), dtype=np.float32)[::-1] / _FADE_FRAMES, 1)[:, None])
